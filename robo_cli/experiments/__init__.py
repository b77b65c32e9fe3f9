"""Configs, the grid runner, and results on disk."""
