"""Settings for scoring a summary."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from robo_cli.errors import RoboError
from robo_cli.settings.kinds import COUNT, NAME, SWITCH, Kind, choice, setting

CustomMetric = Callable[[str, list[str], list[str]], float]

# The defaults that `rouge-like` brings. Any setting that is given overrides them.
ROUGE_TOOLS: dict[str, dict[str, Any]] = {
    "perl": {"rouge-tokens": "ascii", "pooling": "all"},
    "rouge-score": {"rouge-tokens": "ascii", "pooling": "best-f1"},
}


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
    rouge_like: str | None = setting(
        "rouge",
        None,
        choice(*ROUGE_TOOLS),
        "Give this tool's numbers, with its tokens, sentences, stemmer and pooling.",
    )
    rouge_tokens: str = setting(
        "rouge",
        "unicode",
        choice("unicode", "ascii", "characters", "spaces"),
        "Whole words; runs of a-z and 0-9; single letters and digits; or what spaces part.",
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
    rouge_engine: str | None = setting(
        "rouge",
        None,
        choice("rouge-score", "kernel"),
        "Who counts, which changes no score. By default the kernel, but rouge-score for the "
        "ROUGE-N of summaries that robo makes.",
    )
