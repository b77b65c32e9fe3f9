"""Checks a summary against its sources: its claims, their evidence, marks, and verdicts."""
