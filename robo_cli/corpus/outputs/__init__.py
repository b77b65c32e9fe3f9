"""Summaries that were made elsewhere. Each input is read as a `Side`, and one join pairs them."""
