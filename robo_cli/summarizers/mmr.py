"""Maximal marginal relevance (Carbonell and Goldstein 1998), under a budget."""

from collections.abc import Iterable, Sequence

from robo_cli.measures.tiles import blank
from robo_cli.settings import Settings
from robo_cli.summarizers.pool import Budget, Pool, Selection, measure_key

_TIE = 1e-9  # scores that are equal in theory differ by less
_MOST_CELLS_KEPT = 10_000_000


def mmr(
    pool: Pool, scores: Sequence[float], candidates: Iterable[int], settings: Settings
) -> Selection:
    # Raw LexRank scores are about 1/N, which the redundancy term would drown.
    highest = max(scores) or 1
    scores = [score / highest for score in scores]
    budget, penalty = Budget(pool, settings), 1 - settings.lambda_
    gains = [settings.lambda_ * score for score in scores]
    merits = {n: gains[n] for n in budget.fitting(candidates)}
    while merits:
        enough = max(merits.values()) - _TIE
        budget.take(best := next(n for n, merit in merits.items() if merit >= enough))
        similar = _similarities(pool, best, settings)
        merits = {
            n: min(merits[n], gains[n] - penalty * similar[n]) for n in budget.fitting(merits)
        }
    return Selection(budget.chosen, scores)


def _similarities(pool: Pool, sentence: int, settings: Settings) -> Sequence[float]:
    rows: dict[int, Sequence[float]] = pool.memo("rows", measure_key(settings), dict)
    if (row := rows.get(sentence)) is None:
        pool.scorer(settings).fill(sentence, 0, cells := blank(1, len(pool)))
        row = cells.cast("B").cast("f")
        if len(rows) * len(pool) < _MOST_CELLS_KEPT:  # a sweep asks again at each lambda
            rows[sentence] = row
    return row
