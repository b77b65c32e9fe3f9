"""Maximal marginal relevance (Carbonell and Goldstein 1998), under a budget.

The paper's method is `marginal_relevance`, and the loop that takes the best sentence until none
fits. The rest serves the `reader` preset, questions and known documents, and is idle without them.
"""

import numpy as np

from robo_cli.settings import Settings
from robo_cli.summarizers.budget import Budget
from robo_cli.summarizers.novelty import novelty
from robo_cli.summarizers.pool import Pool, Selection
from robo_cli.summarizers.redundancy import Redundancy
from robo_cli.summarizers.relevance import relevance
from robo_cli.text.prepared import Floats, Mask

_TIE = 1e-9  # Scores that are equal in theory differ by less.
# A weak sentence is padding once the summary is nearly full.
_NEARLY_FULL = 0.8  # of the budget in words
_WEAK = 0.7  # of the median score of the chosen sentences


def marginal_relevance(scores: Floats, redundancies: Floats, lambda_: float) -> Floats:
    return lambda_ * scores - (1 - lambda_) * redundancies


def mmr(pool: Pool, scores: Floats, settings: Settings) -> Selection:
    """Choose sentences by these scores, less a penalty for repeating those already chosen."""
    budget, redundancy = Budget(pool, settings), Redundancy(pool, settings)
    scores, bonuses = _scores_and_bonuses(scores, budget, settings)
    while (fitting := budget.fitting()).any():
        gains = marginal_relevance(scores, redundancy.of_each_sentence(), settings.lambda_)
        # A run has the mean gain of its sentences, but the whole bonus of the sentence that answers
        # the question. Otherwise an answer would be penalised for needing the sentences before it.
        gains = budget.mean(gains) + settings.lambda_ * bonuses
        best = _earliest_best(gains, fitting)
        if settings.padding == "refuse" and _is_padding(best, gains, scores + bonuses, budget):
            break
        for sentence in budget.take(best):
            redundancy.add(sentence)
            if settings.max_similarity < 1:
                budget.close(redundancy.are_closer(sentence, settings.max_similarity))
    return Selection(budget.chosen, scores + bonuses)


def _earliest_best(gains: Floats, fitting: Mask) -> int:
    available = np.where(fitting, gains, -np.inf)
    return int((available >= available.max() - _TIE).argmax())


def _scores_and_bonuses(
    scores: Floats, budget: Budget, settings: Settings
) -> tuple[Floats, Floats]:
    """A sentence loses score if the known documents say it, and gains if it answers a question."""
    factors = novelty(budget.pool, settings) * budget.open
    preferences, bonuses = (values * factors for values in relevance(budget.pool, settings))
    # Raw LexRank scores are about 1/N, which the redundancy term would drown.
    scaled = scores * factors / ((scores * factors).max() or 1)
    return scaled + preferences, bonuses


def _is_padding(sentence: int, gains: Floats, scores: Floats, budget: Budget) -> bool:
    """Whether a weak sentence is next only because the better ones no longer fit."""
    used = budget.words_used
    if used < _NEARLY_FULL * (used + budget.words):
        return False
    better_but_too_long = budget.open & (gains > gains[sentence] + _TIE)
    if not better_but_too_long.any():
        return False
    return bool(scores[sentence] < _WEAK * np.median(scores[budget.chosen]))
