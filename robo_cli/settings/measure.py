"""Settings for comparing two sentences."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from robo_cli.settings.kinds import NAME, number, setting, text

CustomMeasure = Callable[[Sequence[Any], Sequence[Any]], float]

# For pairs of sentences every word counts as it is written: "not" matters.
PAIR_DEFAULTS = {"stop-words": "keep", "stem": False}
THRESHOLD = 0.8
MIN_WORDS = 4  # Shorter lines are mostly labels and the cells of tables.


@dataclass(frozen=True, kw_only=True)
class MeasureSettings:
    measure: str | CustomMeasure = setting("measure", "robo", NAME, "Similarity between sentences.")
    k: float = setting(
        "measure", 1.5, number(0), "Cost of a replacement in ROBO; all k >= 2 are alike."
    )
    ngram: int = setting("measure", 1, number(1, 10, whole=True), "Compare runs of N words.")
    vectors: str | None = setting(
        "measure",
        None,
        text("SOURCE"),
        "Make close words cheaper to replace: a word2vec or fastText text file, "
        "or a sentence-transformers model.",
    )
