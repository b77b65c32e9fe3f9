"""Summaries that were made elsewhere, paired with their clusters."""
