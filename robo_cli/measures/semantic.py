"""Semantic ROBO: replacing a word costs less the closer its replacement is in meaning."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, product
from typing import cast

import numpy as np
from numpy.typing import NDArray

from robo_cli._kernel import Edits, Sentences
from robo_cli.errors import RoboError
from robo_cli.measures import Measure
from robo_cli.measures.tiles import spans
from robo_cli.measures.vectors import Embed, open_vectors, unit_rows
from robo_cli.settings import Settings
from robo_cli.text.weights import Tokens, Weights

# Up to this cosine, words are unrelated. Above it, the cost falls linearly to 0 at a cosine of 1.
UNRELATED_COSINE = 0.4
MAX_WORD_PAIRS = 250_000_000
_TILE_SIDE, _PAIRS_AT_ONCE = 256, 16


class SemanticScorer:
    """Scores a few sentences at a time, since it needs a cost for every pair of their words."""

    def __init__(
        self,
        sentences: Sequence[Tokens],
        weights: Weights | None,
        measure: Measure,
        settings: Settings,
        embed: Embed | None = None,
    ) -> None:
        self.sentences, self.measure, self.k = sentences, measure, settings.k
        self.weights = Sentences(sentences, weights).vocabulary()
        self.rows = {token: row for row, token in enumerate(self.weights)}
        self.cancelled = False
        embed = embed or open_vectors(str(settings.vectors))
        # An n-gram's vector is the sum of its words' vectors.
        runs = [token if settings.ngram > 1 else (token,) for token in self.rows]
        vectors = unit_rows(embed([str(word) for run in runs for word in run]))
        if settings.ngram > 1 and runs:
            vectors = unit_rows(np.add.reduceat(vectors, np.cumsum([0, *map(len, runs)])[:-1]))
        self.vectors = vectors

    def between(self, first: Sequence[Tokens], second: Sequence[Tokens]) -> Edits:
        """A kernel scorer of the first sentences, then the second."""
        if self.cancelled:
            raise KeyboardInterrupt
        sentences = Sentences([*first, *second], self.weights)
        vectors = self.vectors[[self.rows[token] for token in sentences.vocabulary()]]
        leading = len(set(chain.from_iterable(first)))  # Their words have the lowest ids.
        if leading * len(vectors) > MAX_WORD_PAIRS:
            raise RoboError("these sentences have too many different words for vectors; split them")
        dissimilarity = vectors[:leading] @ vectors.T
        np.subtract(1, dissimilarity, out=dissimilarity)
        dissimilarity /= 1 - UNRELATED_COSINE
        dissimilarity.clip(0, 1, out=dissimilarity)
        return cast(Edits, self.measure.build(sentences, self.k, dissimilarity=dissimilarity))

    def fill(self, top: int, left: int, out: NDArray[np.float32]) -> None:
        for rows, columns in product(*(spans(0, side, _TILE_SIDE) for side in out.shape)):
            first = self.sentences[top + rows.start : top + rows.stop]
            second = self.sentences[left + columns.start : left + columns.stop]
            self.between(first, second).fill(0, len(first), out[rows, columns])

    def pairs(self, indices: list[tuple[int, int]]) -> list[float]:
        found: list[float] = []
        for part in spans(0, len(indices), _PAIRS_AT_ONCE):
            first = [self.sentences[p] for p, _ in indices[part]]
            second = [self.sentences[q] for _, q in indices[part]]
            paired = [(n, len(first) + n) for n in range(len(first))]
            found += self.between(first, second).pairs(paired)
        return found

    def cancel(self) -> None:
        self.cancelled = True
