"""Corpora: their layouts on disk, the catalog of installed ones, and how to install one."""
