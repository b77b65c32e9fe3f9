"""ROUGE, the signature of its settings, and statistics."""
