"""Settings for getting from words to weighted terms."""

from dataclasses import dataclass

from robo_cli.settings.kinds import SWITCH, choice, setting


@dataclass(frozen=True, kw_only=True)
class TermSettings:
    stop_words: str = setting(
        "terms",
        "drop",
        choice("keep", "drop", "broad"),
        "Keep stop words, drop them, or drop a broader list of common words.",
    )
    stem: bool = setting("terms", True, SWITCH, "Reduce words to their stems.")
    idf: str = setting(
        "terms",
        "sentences",
        choice("sentences", "documents", "corpus", "none"),
        "What idf counts over.",
    )
