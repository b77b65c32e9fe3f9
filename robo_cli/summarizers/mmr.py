"""Maximal marginal relevance (Carbonell and Goldstein 1998), under a budget."""

import numpy as np
from numpy.typing import NDArray

from robo_cli.settings import Settings
from robo_cli.summarizers.budget import Budget
from robo_cli.summarizers.pool import Pool, Selection
from robo_cli.text.prepared import Floats

_TIE = 1e-9  # scores that are equal in theory differ by less
_MOST_CELLS_KEPT = 10_000_000


def mmr(pool: Pool, scores: Floats, settings: Settings) -> Selection:
    """A sentence that scores 0 is never taken."""
    # Raw LexRank scores are about 1/N, which the redundancy term would drown.
    scores = scores / (scores.max() or 1)
    budget, redundancy = Budget(pool, settings), np.zeros(len(pool))
    while (fitting := budget.fitting() & (scores > 0)).any():
        merits = settings.lambda_ * scores - (1 - settings.lambda_) * redundancy
        leading = fitting & (merits >= merits[fitting].max() - _TIE)
        earliest = int(leading.argmax())
        budget.take(earliest)
        redundancy = np.maximum(redundancy, _similarities(pool, earliest, settings))
    return Selection(budget.chosen, scores)


def _similarities(pool: Pool, sentence: int, settings: Settings) -> NDArray[np.float32]:
    rows: dict[int, NDArray[np.float32]] = pool.memo("rows", settings.key("measure"), dict)
    if sentence in rows:
        return rows[sentence]
    row = np.empty(len(pool), np.float32)
    pool.scorer(settings).fill(sentence, 0, row[np.newaxis])
    if len(rows) * len(pool) < _MOST_CELLS_KEPT:  # A sweep asks again at each lambda.
        rows[sentence] = row
    return row
