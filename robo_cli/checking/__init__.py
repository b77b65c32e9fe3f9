"""Checks a summary against its sources: each sentence's evidence, what that lacks, and a score."""
