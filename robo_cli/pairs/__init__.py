"""Pairs of sentences: finding the close ones, and judging measures on labelled ones."""
