"""The extract that scores most in ROUGE-2, or in ROUGE-1, when it is printed in reading order."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import chain, pairwise

import numpy as np

from robo_cli.errors import RoboError
from robo_cli.metrics.rouge.tokens import scored_parts, tokenize
from robo_cli.settings import Settings
from robo_cli.summarizers.budget import Budget
from robo_cli.summarizers.integer_program import IntegerProgram
from robo_cli.summarizers.pool import Pool, Selection

Gram = tuple[str, ...]
Supply = defaultdict[Gram, dict[int, float]]  # by n-gram: how many copies each variable brings


def select(pool: Pool, settings: Settings) -> Selection:
    if settings.order != "reading":
        raise RoboError("oracle finds the best extract only with `order=reading`")
    language = pool.text.language
    wanted = scored_parts(sorted(pool.cluster.references), settings)
    references = tokenize(wanted, settings, language).to_lists()
    texts = scored_parts(pool.text.texts, replace(settings, limit_words=None))
    sentences = tokenize(texts, settings, language).to_lists()
    # Where only the best reference counts, the best extract is the best for one of them.
    groups = [references] if settings.pooling == "all" else [[one] for one in references]
    problems = (_Problem(sentences, group, settings.oracle_target) for group in groups)
    solutions = [problem.solve(Budget(pool, settings)) for problem in problems]
    return max(solutions, key=lambda solution: solution[0])[1]


class _Problem:
    """Each statistic is the hits over a divisor, which grows with the extract or is constant."""

    def __init__(
        self, sentences: list[list[str]], references: list[list[str]], target: tuple[str, str]
    ) -> None:
        metric, statistic = target
        self.sentences, self.is_bigrams = sentences, metric == "rouge2"
        self.references = list(map(self._grams, references))
        wanted = sum(reference.total() for reference in self.references)
        self.fixed_divisor = 0 if statistic == "precision" else wanted
        self.divisor_per_token = 0 if statistic == "recall" else len(references)

    def _grams(self, tokens: list[str]) -> Counter[Gram]:
        return Counter(pairwise(tokens) if self.is_bigrams else zip(tokens))

    def _hits(self, tokens: list[str]) -> int:
        grams = self._grams(tokens)
        return sum((grams & reference).total() for reference in self.references)

    def _ratio(self, chosen: list[int]) -> float:
        tokens = list(chain.from_iterable(self.sentences[index] for index in chosen))
        divisor = self.fixed_divisor + self.divisor_per_token * self._grams(tokens).total()
        return self._hits(tokens) / max(divisor, 1)

    def solve(self, budget: Budget) -> tuple[float, Selection]:
        """The highest ratio and its extract, by Dinkelbach's method.

        Tokens are charged for at the best ratio so far. An extract that still makes a profit has a
        higher ratio, and the search ends when there is none.
        """
        program, hits = self._program(budget)
        best = program.solve()
        # An extract with no hit costs little, and so would hide those that have a higher ratio.
        program.at_most(-1, dict.fromkeys(hits, -1))
        while self.divisor_per_token and self._ratio(best):
            price = self._ratio(best) * self.divisor_per_token
            program.set_gains({n: -price * len(tokens) for n, tokens in enumerate(self.sentences)})
            chosen = program.solve()
            if self._ratio(chosen) <= self._ratio(best):
                break
            best = chosen
        scores = np.array(list(map(self._hits, self.sentences)), float)
        return self._ratio(best), Selection(best, scores)

    def _program(self, budget: Budget) -> tuple[IntegerProgram, list[int]]:
        """The program whose gain is the extract's hits, and the variables that earn them."""
        # The n-th copy of an n-gram earns a hit from each reference that has n copies.
        gains = defaultdict[Gram, Counter[int]](Counter)
        for reference in self.references:
            for gram, count in reference.items():
                gains[gram].update(range(count))
        program = IntegerProgram(budget, np.array([bool(tokens) for tokens in self.sentences]))
        supply = Supply(dict)
        for index, tokens in enumerate(self.sentences):
            for gram, count in self._grams(tokens).items():
                if gram in gains:
                    supply[gram][index] = count
        if self.is_bigrams:
            _add_joins(program, self.sentences, set(gains), supply)
        hits = []
        for gram, sources in supply.items():
            copies = [program.variable(gain) for gain in gains[gram].values()]
            program.bound_by(copies, limit_terms=sources)
            hits += copies
        return program, hits


def _add_joins(
    program: IntegerProgram, sentences: list[list[str]], wanted: set[Gram], supply: Supply
) -> None:
    """Count the bigrams that span two chosen sentences with none chosen between them.

    This is a flow. Each chosen sentence emits its last word, which passes over the sentences that
    are not chosen. The next chosen sentence may receive the word, to complete a bigram.
    """
    firsts = {tokens[0] for tokens in sentences if tokens}
    lasts = dict.fromkeys(tokens[-1] for tokens in sentences if tokens)
    useful = {last for last in lasts if any((last, first) in wanted for first in firsts)}
    carried: dict[str, int] = {}  # for each word, the variable that says that it is flowing
    for index, tokens in enumerate(sentences):
        if not tokens:
            continue
        received = []
        for word in [word for word in carried if (word, tokens[0]) in wanted]:
            taken, passed = program.variable(), program.variable()
            program.bound_by([taken, passed], limit_terms={carried[word]: 1})
            carried[word] = passed
            received.append(taken)
            supply[word, tokens[0]][taken] = 1
        program.bound_by(received, limit_terms={index: 1})
        program.at_most(1, dict.fromkeys([*carried.values(), index], 1))
        if (word := tokens[-1]) in useful:
            sources = [index, carried[word]] if word in carried else [index]
            carried[word] = program.variable()
            program.bound_by([carried[word]], limit_terms=dict.fromkeys(sources, 1))
