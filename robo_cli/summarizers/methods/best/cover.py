"""Budgeted coverage by greedy search from several first sentences."""

import heapq
from functools import cache

import numpy as np

from robo_cli.measures.scorers import scorer_of
from robo_cli.settings import Settings
from robo_cli.summarizers.budget import Budget
from robo_cli.summarizers.methods.best.concepts import Concepts
from robo_cli.text.prepared import Floats

REPEAT = 0.7  # From this ROBO similarity up, one sentence repeats another.
_STARTS = 32
_FEWEST_CANDIDATES = 2_000
# How much a sentence's length counts against it. Each value gives a search from each start.
_THRIFTS = (1.0, 0.7)


class Cover:
    """A sentence gains the worth of the concepts that it adds, times its factor."""

    def __init__(
        self, budget: Budget, concepts: Concepts, worth: Floats, factors: Floats, repeat: float
    ) -> None:
        self.budget, self.pool = budget, budget.pool
        self.worth: list[float] = worth.tolist()
        self.factors: list[float] = factors.tolist()
        self.lengths, self.starts = self.pool.lengths.tolist(), budget.starts.tolist()
        self.headlines = set(np.flatnonzero(self.pool.standing.headline).tolist())
        self.concepts_of = cache(concepts.of)
        scorer = scorer_of(self.pool.text, Settings())
        self.repeats = cache(lambda first, second: scorer.pairs([(first, second)])[0] >= repeat)

    def best(self, gains: Floats) -> list[int]:
        """`gains` is what each sentence would gain alone."""
        gains = np.where(self.budget.fitting(), self.budget.total(gains), 0)
        lengths = self.budget.total(self.pool.lengths)
        most_sentences = min(self.budget.words / 5, self.budget.sentences)
        candidates = self._promising(gains / lengths ** min(_THRIFTS))
        candidates = candidates[: int(max(_FEWEST_CANDIDATES, 10 * most_sentences))]
        # A long summary or many candidates make each search slow, so fewer starts are tried.
        effort = min(1, 50 / most_sentences, 500 / max(len(candidates), 1))
        firsts = candidates[: max(1, int(effort * _STARTS))]
        found = []
        for thrift in _THRIFTS:
            queue = sorted(
                zip((-gains / lengths**thrift)[candidates].tolist(), candidates, strict=True)
            )
            found += [self._search([(-np.inf, first), *queue], thrift) for first in firsts]
        return max(found, key=lambda result: result[0], default=(0, []))[1]

    def _promising(self, yields: Floats) -> list[int]:
        """The sentences that yield anything, best first, and one of each set of twins."""
        ranked = np.argsort(-yields, kind="stable")
        ranked = ranked[yields[ranked] > 0]
        _, firsts = np.unique(self.pool.twins[ranked], return_index=True)
        distinct: list[int] = ranked[np.sort(firsts)].tolist()
        return distinct

    def _search(self, queue: list[tuple[float, int]], thrift: float) -> tuple[float, list[int]]:
        """The total gain and the sentences. The queue is a heap of minus gain over cost."""
        covered: dict[int, int] = {}  # by concept, the sentence that brought it
        chosen: dict[int, None] = {}
        worth, total, room = self.worth.copy(), 0.0, self.budget.words
        while queue and len(chosen) < self.budget.sentences:
            _, last = heapq.heappop(queue)
            second_headline = last in self.headlines and not self.headlines.isdisjoint(chosen)
            if self.lengths[last] > room or second_headline:
                continue
            run = [n for n in range(self.starts[last], last + 1) if n not in chosen]
            length, gain = 0, 0.0
            for sentence in run:
                length += self.lengths[sentence]
                gain += self._gain(sentence, worth)
            if not gain or length > room or len(chosen) + len(run) > self.budget.sentences:
                continue
            # Gains only fall as more is covered. So if this one, brought up to date, still leads
            # the queue, no other can beat it.
            if chosen and queue and -gain / length**thrift > queue[0][0]:
                heapq.heappush(queue, (-gain / length**thrift, last))
            elif not any(self._repeats_any(sentence, covered) for sentence in run):
                room -= length
                for sentence in run:
                    chosen[sentence] = None
                    total += self._gain(sentence, worth)
                    for concept in self.concepts_of(sentence):
                        covered.setdefault(concept, sentence)
                        worth[concept] = 0
        return total, list(chosen)

    def _gain(self, sentence: int, worth: list[float]) -> float:
        return self.factors[sentence] * sum(map(worth.__getitem__, self.concepts_of(sentence)))

    def _repeats_any(self, sentence: int, covered: dict[int, int]) -> bool:
        sharing = {covered[concept] for concept in self.concepts_of(sentence) if concept in covered}
        return any(self.repeats(sentence, other) for other in sharing)
