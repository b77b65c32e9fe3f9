"""Maximal marginal relevance (Carbonell and Goldstein 1998), under a budget."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from robo_cli.measures.scorers import scorer_of
from robo_cli.settings import Settings
from robo_cli.summarizers.budget import Budget
from robo_cli.summarizers.novelty import novelty
from robo_cli.summarizers.pool import Pool, Selection
from robo_cli.summarizers.relevance import relevance
from robo_cli.text.prepared import Floats

_TIE = 1e-9  # Scores that are equal in theory differ by less.
_MAX_CACHED_CELLS = 10_000_000
# With `--redundancy themes`, the penalty sums a sentence's similarities to this many chosen ones.
# A sum over all would outgrow the scores in a long summary, which would then fill up with asides.
_THEME_SENTENCES = 3
# A weak sentence is padding once the summary is nearly full.
_NEARLY_FULL = 0.8  # of the budget in words
_WEAK = 0.7  # of the median score of the chosen sentences


def mmr(pool: Pool, scores: Floats, settings: Settings) -> Selection:
    """Choose sentences by these scores, less a penalty for repeating those already chosen.

    A sentence loses score if the known documents say it, and gains if it answers the question.
    """
    budget = Budget(pool, settings)
    factors = novelty(pool, settings) * budget.open
    preferences, bonuses = (values * factors for values in relevance(pool, settings))
    # Raw LexRank scores are about 1/N, which the redundancy term would drown.
    scores = scores * factors / ((scores * factors).max() or 1) + preferences
    full_scores = scores + bonuses
    themes = settings.redundancy == "themes"
    # A theme's own words are the commonest, so idf would hide that it is being repeated.
    redundancies = _similarities(pool, settings, weighted=not themes)
    similarities = _similarities(pool, settings, weighted=True)
    largest = np.zeros((_THEME_SENTENCES if themes else 1, len(pool)))
    while (fitting := budget.fitting()).any():
        penalties = (1 - settings.lambda_) * largest.sum(axis=0)
        # A run has the mean score of its sentences, but the whole bonus of the sentence that
        # answers the question. Otherwise an answer would be penalised for needing the sentences
        # before it.
        mmr_scores = budget.mean(settings.lambda_ * scores - penalties) + settings.lambda_ * bonuses
        available = np.where(fitting, mmr_scores, -np.inf)
        earliest = int((available >= available.max() - _TIE).argmax())
        if settings.padding == "refuse" and _is_padding(earliest, mmr_scores, full_scores, budget):
            break
        for sentence in budget.take(earliest):
            _keep_largest(largest, redundancies(sentence))
            if settings.max_similarity < 1:
                budget.close(similarities(sentence) > settings.max_similarity)
    return Selection(budget.chosen, full_scores)


def _is_padding(sentence: int, mmr_scores: Floats, scores: Floats, budget: Budget) -> bool:
    """Whether a weak sentence is next only because the better ones no longer fit."""
    used = budget.words_used
    if used < _NEARLY_FULL * (used + budget.words):
        return False
    better_but_too_long = budget.open & (mmr_scores > mmr_scores[sentence] + _TIE)
    if not better_but_too_long.any():
        return False
    return bool(scores[sentence] < _WEAK * np.median(scores[budget.chosen]))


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
