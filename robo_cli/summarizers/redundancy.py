"""How far each sentence repeats those that a summary has so far."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from robo_cli.measures.scorers import scorer_of
from robo_cli.settings import Settings
from robo_cli.summarizers.pool import Pool
from robo_cli.text.prepared import Floats, Mask

_MAX_CACHED_CELLS = 10_000_000
# With `--redundancy themes`, the penalty sums a sentence's similarities to this many chosen ones.
# A sum over all would outgrow the scores in a long summary, which would then fill up with asides.
_THEME_SENTENCES = 3


class Redundancy:
    """In the paper, it is a sentence's largest similarity to a chosen one."""

    def __init__(self, pool: Pool, settings: Settings) -> None:
        themes = settings.redundancy == "themes"
        # A theme's own words are the commonest, so idf would hide that it is being repeated.
        self._repetitions = _similarities(pool, settings, weighted=not themes)
        self._similarities = _similarities(pool, settings, weighted=True)
        self._largest = np.zeros((_THEME_SENTENCES if themes else 1, len(pool)))

    def add(self, chosen: int) -> None:
        _keep_largest(self._largest, self._repetitions(chosen))

    def of_each_sentence(self) -> Floats:
        totals: Floats = self._largest.sum(axis=0)
        return totals

    def are_closer(self, chosen: int, limit: float) -> Mask:
        """Whether each sentence's similarity to a chosen one is over the limit."""
        return self._similarities(chosen) > limit


def _keep_largest(largest: Floats, new: NDArray[np.floating]) -> None:
    """Put each new value into its column, which is in falling order, and drop the smallest."""
    columns = np.flatnonzero(new > largest[-1])
    new = new[columns]
    for row in largest:
        held = row[columns]
        row[columns], new = np.maximum(held, new), np.minimum(held, new)


def _similarities(
    pool: Pool, settings: Settings, *, weighted: bool
) -> Callable[[int], NDArray[np.float32]]:
    """A function from a sentence to its similarity with every sentence."""

    def build() -> Callable[[int], NDArray[np.float32]]:
        text = pool.text
        if not weighted:
            text = replace(text, weights=np.ones_like(text.weights))
        scorer = scorer_of(text, settings, pool.vectors(settings))

        @lru_cache(_MAX_CACHED_CELLS // len(text))  # A sweep asks again at each lambda.
        def row(sentence: int) -> NDArray[np.float32]:
            cells = np.empty((1, len(text)), np.float32)
            scorer.fill(sentence, 0, cells)
            return cells.ravel()

        return row

    return pool.memo(f"similarities, {weighted=}", settings.key("measure"), build)
