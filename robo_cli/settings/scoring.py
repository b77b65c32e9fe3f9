"""Settings for scoring a summary."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from robo_cli.errors import RoboError
from robo_cli.settings.kinds import COUNT, NAME, SWITCH, Kind, choice, setting

CustomMetric = Callable[[str, list[str], list[str]], float]


def _metrics(given: Any) -> tuple[Any, ...]:
    if isinstance(given, str):
        given = given.split(",")
    if not (chosen := [given] if callable(given) else list(given)):
        raise RoboError("name at least one metric")
    return tuple(map(NAME.parse, chosen))


@dataclass(frozen=True, kw_only=True)
class ScoringSettings:
    metric: tuple[str | CustomMetric, ...] = setting(
        "metrics", ("rouge1", "rouge2"), Kind("NAME", _metrics), "What to score; repeatable."
    )
    rouge_tokens: str = setting(
        "rouge",
        "unicode",
        choice("unicode", "ascii"),
        "Whole words, or runs of a-z and 0-9 as in Perl.",
    )
    rouge_stem: bool = setting(
        "rouge",
        False,
        SWITCH,
        "Stem for ROUGE: Porter on ASCII tokens, else the language's stemmer.",
    )
    pooling: str = setting(
        "rouge", "all", choice("all", "best-recall", "best-f1"), "How several references combine."
    )
    limit_words: int | None = setting(
        "rouge", None, COUNT, "Score only the first N words of the summary and of each reference."
    )
