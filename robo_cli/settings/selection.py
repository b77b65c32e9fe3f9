"""Settings for choosing a summary's sentences."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from robo_cli.settings.kinds import COUNT, FRACTION, NAME, choice, number, setting, text

CustomMethod = Callable[[list[str], int], str]


@dataclass(frozen=True, kw_only=True)
class SelectionSettings:
    method: str | CustomMethod = setting("selection", "lexrank", NAME, "How sentences are chosen.")
    words: int | None = setting(
        "selection", None, COUNT, "Budget in words; 100 if neither this nor max-sentences is given."
    )
    max_sentences: int | None = setting("extraction", None, COUNT, "Budget in sentences.")
    order: str = setting(
        "extraction", "reading", choice("reading", "rank"), "Order of the summary's sentences."
    )
    query: str | None = setting("context", None, text("TEXT"), "A question to lean towards.")
    known_documents: str = setting(
        "context",
        "use",
        choice("use", "ignore"),
        "Whether an update split's earlier documents count.",
    )
    lambda_: float = setting("mmr", 0.8, FRACTION, "MMR's weight on score against redundancy.")
    damping: float = setting(
        "walk", 0.15, number(0.01, 1), "LexRank's probability of a random jump."
    )
    epsilon: float = setting("walk", 1e-6, number(1e-12, 1), "LexRank stops below this change.")
    seed: int = setting("chance", 0, number(0, 2**32 - 1, whole=True), "Seed of the random method.")

    @property
    def word_budget(self) -> float:
        return self.words or (math.inf if self.max_sentences else 100)

    @property
    def sentence_budget(self) -> float:
        return self.max_sentences or math.inf
