"""Settings for getting from words to weighted terms."""

from dataclasses import dataclass

from robo_cli.settings.kinds import SWITCH, choice, setting


@dataclass(frozen=True, kw_only=True)
class TermSettings:
    stop_words: str = setting(
        "terms", "drop", choice("keep", "drop"), "What to do with stop words."
    )
    stem: bool = setting("terms", True, SWITCH, "Reduce words to their stems.")
    idf: str = setting(
        "terms",
        "sentences",
        choice("sentences", "documents", "corpus", "none"),
        "What idf counts over.",
    )
