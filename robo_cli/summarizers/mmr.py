"""Maximal marginal relevance (Carbonell and Goldstein 1998), under a budget."""

import numpy as np
from numpy.typing import NDArray

from robo_cli.settings import Settings
from robo_cli.summarizers.pool import Budget, Pool, Selection, measure_key

_TIE = 1e-9  # scores that are equal in theory differ by less
_MOST_CELLS_KEPT = 10_000_000


def mmr(
    pool: Pool,
    scores: NDArray[np.float64],
    settings: Settings,
    barred: NDArray[np.bool_] | None = None,
) -> Selection:
    # Raw LexRank scores are about 1/N, which the redundancy term would drown.
    scores = scores / (scores.max() or 1)
    scorer = pool.scorer(settings)
    rows: dict[int, NDArray[np.float32]] = pool.memo("rows", measure_key(settings), dict)
    budget, redundancy = Budget(pool, settings), np.zeros(len(pool))
    if barred is not None:
        budget.open &= ~barred
    while budget.open.any():
        merit = settings.lambda_ * scores - (1 - settings.lambda_) * redundancy
        merit[~budget.open] = -np.inf
        budget.take(best := int(np.argmax(merit >= merit.max() - _TIE)))
        if (row := rows.get(best)) is None:
            scorer.fill(best, 0, row := np.empty((1, len(pool)), np.float32))
            if len(rows) * len(pool) < _MOST_CELLS_KEPT:  # a sweep asks again at each lambda
                rows[best] = row
        np.maximum(redundancy, row[0], out=redundancy)
    return Selection(budget.chosen, scores)
