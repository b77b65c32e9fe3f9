"""ROUGE, as ROUGE-1.5.5 defines it."""

STATISTICS = ("recall", "precision", "f1")
