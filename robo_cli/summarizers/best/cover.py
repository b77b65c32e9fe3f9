"""Budgeted coverage by greedy search from several first sentences."""

import heapq
from functools import cache

import numpy as np

from robo_cli.settings import Settings
from robo_cli.summarizers.best.concepts import Concepts
from robo_cli.summarizers.pool import Pool
from robo_cli.text.prepared import Floats

REPEAT = 0.7  # from this ROBO similarity up, one sentence repeats another
_STARTS = 32
_FEWEST_CANDIDATES = 2_000
# How much a sentence's length counts against it. Each value gives a search from each start.
_THRIFTS = (1.0, 0.7)


class Cover:
    """A sentence gains the worth of the concepts that it adds, times its factor."""

    def __init__(
        self,
        pool: Pool,
        settings: Settings,
        concepts: Concepts,
        worth: Floats,
        factors: Floats,
        headlines: set[int],
        repeat: float,
    ) -> None:
        self.pool, self.settings, self.headlines = pool, settings, headlines
        self.worth, self.factors = worth.tolist(), factors.tolist()
        self.concepts_of = cache(concepts.of)
        scorer = pool.scorer(Settings())
        self.repeats = cache(lambda first, second: scorer.pairs([(first, second)])[0] >= repeat)

    def best(self, gains: Floats) -> list[int]:
        """`gains` is each sentence's gain alone, or 0 if it may not be chosen."""
        most_sentences = min(self.settings.word_budget / 5, self.settings.sentence_budget)
        candidates = self._promising(gains)[: int(max(_FEWEST_CANDIDATES, 10 * most_sentences))]
        # The start matters little to a long summary, and each search takes longer.
        starts = candidates[: max(1, min(_STARTS, int(50 * _STARTS / most_sentences)))]
        found = []
        for thrift in _THRIFTS:
            costs = self.pool.lengths**thrift
            queue = sorted(zip((-gains / costs)[candidates].tolist(), candidates, strict=True))
            found += [self._search([(-np.inf, start), *queue], costs) for start in starts]
        return max(found, key=lambda result: result[0], default=(0, []))[1]

    def _promising(self, gains: Floats) -> list[int]:
        """The sentences that gain anything, best first, and one of each set of twins."""
        ranked = np.argsort(-gains / self.pool.lengths ** min(_THRIFTS), kind="stable")
        ranked = ranked[gains[ranked] > 0]
        _, firsts = np.unique(self.pool.twins[ranked], return_index=True)
        distinct: list[int] = ranked[np.sort(firsts)].tolist()
        return distinct

    def _search(self, queue: list[tuple[float, int]], costs: Floats) -> tuple[float, list[int]]:
        """The total gain and the sentences. The queue is a heap of minus gain over cost."""
        covered: dict[int, int] = {}  # by concept, the sentence that brought it
        chosen, total, room = list[int](), 0.0, self.settings.word_budget
        while queue and len(chosen) < self.settings.sentence_budget:
            _, sentence = heapq.heappop(queue)
            # One headline reads as a title; several read as fragments.
            second_headline = sentence in self.headlines and not self.headlines.isdisjoint(chosen)
            if self.pool.lengths[sentence] > room or second_headline:
                continue
            concepts = self.concepts_of(sentence)
            new = [concept for concept in concepts if concept not in covered]
            gain = self.factors[sentence] * sum(self.worth[concept] for concept in new)
            if not gain:
                continue
            # Gains only fall, so one that still leads once it is brought up to date is the best.
            if chosen and queue and -gain / costs[sentence] > queue[0][0]:
                heapq.heappush(queue, (-gain / costs[sentence], sentence))
            elif not any(self.repeats(sentence, covered[c]) for c in concepts if c in covered):
                chosen.append(sentence)
                covered.update(dict.fromkeys(new, sentence))
                total += gain
                room -= self.pool.lengths[sentence]
        return total, chosen
