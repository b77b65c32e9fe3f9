"""Budgeted coverage by greedy search from several first sentences."""

import heapq
from collections.abc import Callable
from functools import cache

import numpy as np

from robo_cli._kernel import Edits, Sentences
from robo_cli.settings import Settings
from robo_cli.summarizers.best.concepts import Concepts, Floats
from robo_cli.summarizers.pool import Pool

REPEAT = 0.7  # from this ROBO similarity up, one sentence repeats another
_STARTS = 32
_FEWEST_CANDIDATES = 2_000
# How much a sentence's length counts against it. Each value gives a search from each start.
_THRIFTS = (1.0, 0.7)


def cover(
    pool: Pool,
    settings: Settings,
    concepts: Concepts,
    worth: Floats,
    factors: Floats,
    gains: Floats,
    headlines: set[int],
    repeat: float,
) -> list[int]:
    """`gains` is each sentence's worth alone, with its factor, or 0 if it may not be chosen."""
    most = min(settings.word_budget / 5, settings.sentence_budget)  # sentences, roughly
    ranked = np.argsort(-gains / np.power(pool.lengths, min(_THRIFTS)), kind="stable")[
        : np.count_nonzero(gains)
    ]
    distinct = ranked[np.sort(np.unique(np.take(pool.twins, ranked), return_index=True)[1])]
    candidates = distinct[: int(max(_FEWEST_CANDIDATES, 10 * most))].tolist()
    held = {n: concepts.of(n) for n in candidates}
    values, lengths, scale = worth.tolist(), pool.lengths, factors.tolist()

    @cache
    def repeats(first: int, second: int) -> bool:
        pair = Sentences([pool.terms[first], pool.terms[second]], pool.weights)
        return Edits(pair, Settings.k).pairs([(0, 1)])[0] >= repeat

    def search(
        start: int, queue: list[tuple[float, int]], cost: Callable[[int], float]
    ) -> tuple[float, list[int]]:
        covered: dict[int, int] = {}  # by concept, the sentence that brought it
        chosen, total, room = list[int](), 0.0, settings.word_budget
        queue = queue.copy()
        heapq.heappush(queue, (-np.inf, start))
        while queue and len(chosen) < settings.sentence_budget:
            _, sentence = heapq.heappop(queue)
            # One headline reads as a title; several read as fragments.
            if lengths[sentence] > room or (
                sentence in headlines and not headlines.isdisjoint(chosen)
            ):
                continue
            gain = scale[sentence] * sum(values[c] for c in held[sentence] if c not in covered)
            # Gains only fall, so one that still leads once it is brought up to date is the best.
            if gain and chosen and queue and -gain / cost(sentence) > queue[0][0]:
                heapq.heappush(queue, (-gain / cost(sentence), sentence))
            elif gain and not any(
                repeats(sentence, covered[c]) for c in held[sentence] if c in covered
            ):
                chosen.append(sentence)
                total, room = total + gain, room - lengths[sentence]
                covered |= {c: sentence for c in held[sentence] if c not in covered}
        return total, chosen

    found = []
    for thrift in _THRIFTS:
        costs = np.power(pool.lengths, thrift)
        queue = sorted(zip((-gains / costs)[candidates].tolist(), candidates, strict=True))
        # The start matters little to a long summary, and each search takes longer.
        starts = candidates[: max(1, min(_STARTS, int(50 * _STARTS / most)))]
        found += [search(start, queue, costs.item) for start in starts]
    return max(found, key=lambda result: result[0], default=(0, []))[1]
