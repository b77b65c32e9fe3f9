"""Budgeted coverage by greedy search from several first sentences."""

import heapq
from functools import cache

import numpy as np

from robo_cli.measures.scorers import scorer_of
from robo_cli.settings import Settings
from robo_cli.summarizers.budget import Budget
from robo_cli.summarizers.methods.best.concepts import Concepts
from robo_cli.text.prepared import Floats

REPEAT_SIMILARITY = 0.7  # From this ROBO similarity up, one sentence repeats another.
_RESTARTS = 32
_MIN_CANDIDATES = 2_000
# A gain is divided by the sentence's length to this power. Each exponent has its own searches.
_LENGTH_EXPONENTS = (1.0, 0.7)


class Cover:
    """A sentence's gain is the weight of the concepts that it adds, times the sentence's factor."""

    def __init__(
        self, budget: Budget, concepts: Concepts, weights: Floats, factors: Floats, repeat: float
    ) -> None:
        self.budget, self.pool = budget, budget.pool
        self.weights: list[float] = weights.tolist()
        self.factors: list[float] = factors.tolist()
        self.lengths, self.starts = self.pool.lengths.tolist(), budget.starts.tolist()
        self.headlines = set(np.flatnonzero(self.pool.flags.headline).tolist())
        self.concepts_of = cache(concepts.of)
        scorer = scorer_of(self.pool.text, Settings())
        self.repeats = cache(lambda first, second: scorer.pairs([(first, second)])[0] >= repeat)

    def best(self, gains: Floats) -> list[int]:
        """`gains` is what each sentence would gain alone."""
        gains = np.where(self.budget.fitting(), self.budget.total(gains), 0)
        lengths = self.budget.total(self.pool.lengths)
        max_sentences = min(self.budget.words / 5, self.budget.sentences)
        candidates = self._ranked_distinct(gains / lengths ** min(_LENGTH_EXPONENTS))
        candidates = candidates[: int(max(_MIN_CANDIDATES, 10 * max_sentences))]
        # A long summary or many candidates make each search slow, so fewer starts are tried.
        restart_share = min(1, 50 / max_sentences, 500 / max(len(candidates), 1))
        firsts = candidates[: max(1, int(restart_share * _RESTARTS))]
        found = []
        for exponent in _LENGTH_EXPONENTS:
            priorities = (-gains / lengths**exponent)[candidates].tolist()
            queue = sorted(zip(priorities, candidates, strict=True))
            found += [self._search([(-np.inf, first), *queue], exponent) for first in firsts]
        return max(found, key=lambda result: result[0], default=(0, []))[1]

    def _ranked_distinct(self, densities: Floats) -> list[int]:
        """The sentences that gain anything, best first, without duplicates."""
        ranked = np.argsort(-densities, kind="stable")
        ranked = ranked[densities[ranked] > 0]
        _, firsts = np.unique(self.pool.first_duplicate[ranked], return_index=True)
        distinct: list[int] = ranked[np.sort(firsts)].tolist()
        return distinct

    def _search(self, queue: list[tuple[float, int]], exponent: float) -> tuple[float, list[int]]:
        """Lazy greedy search over a heap of minus density. Gives the total gain and the choice."""
        covered: dict[int, int] = {}  # for each concept, the sentence that added it
        chosen: dict[int, None] = {}
        weights, total, words_left = self.weights.copy(), 0.0, self.budget.words
        while queue and len(chosen) < self.budget.sentences:
            _, last = heapq.heappop(queue)
            second_headline = last in self.headlines and not self.headlines.isdisjoint(chosen)
            if self.lengths[last] > words_left or second_headline:
                continue
            run = [n for n in range(self.starts[last], last + 1) if n not in chosen]
            length, gain = 0, 0.0
            for sentence in run:
                length += self.lengths[sentence]
                gain += self._gain(sentence, weights)
            if not gain or length > words_left or len(chosen) + len(run) > self.budget.sentences:
                continue
            # Gains only fall as more is covered. So a sentence whose updated gain still leads the
            # queue is the best one.
            if chosen and queue and -gain / length**exponent > queue[0][0]:
                heapq.heappush(queue, (-gain / length**exponent, last))
            elif not any(self._repeats_any(sentence, covered) for sentence in run):
                words_left -= length
                for sentence in run:
                    chosen[sentence] = None
                    total += self._gain(sentence, weights)
                    for concept in self.concepts_of(sentence):
                        covered.setdefault(concept, sentence)
                        weights[concept] = 0
        return total, list(chosen)

    def _gain(self, sentence: int, weights: list[float]) -> float:
        return self.factors[sentence] * sum(map(weights.__getitem__, self.concepts_of(sentence)))

    def _repeats_any(self, sentence: int, covered: dict[int, int]) -> bool:
        sharing = {covered[concept] for concept in self.concepts_of(sentence) if concept in covered}
        return any(self.repeats(sentence, other) for other in sharing)
