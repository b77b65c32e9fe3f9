"""Intervals, tests and correlations. Every result is seeded."""
