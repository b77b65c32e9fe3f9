"""A cluster's sentences, with the arrays that every method needs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np

from robo_cli.inputs.model import Cluster
from robo_cli.measures.vectors import Embed
from robo_cli.settings import Settings
from robo_cli.summarizers.reading import ClusterSentences
from robo_cli.summarizers.resources import ClusterResources
from robo_cli.text.numbering import count_each
from robo_cli.text.prepared import Floats, Ints, PreparedText
from robo_cli.text.sentence_flags import SentenceFlags, depths_of
from robo_cli.text.signs import signed_words

Value = TypeVar("Value")


class Selection(NamedTuple):
    chosen: list[int]  # best first
    scores: Floats  # of every sentence


class Memo:
    """Keeps each step's last result, so that a sweep redoes only what its next settings change."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[object, Any]] = {}

    def __call__(self, step: str, key: object, compute: Callable[[], Value]) -> Value:
        if step not in self._last or self._last[step][0] != key:
            self._last.pop(step, None)  # Free the old result before the new one is built.
            self._last[step] = key, compute()
        value: Value = self._last[step][1]
        return value


@dataclass
class Pool:
    cluster: Cluster
    reading: ClusterSentences
    text: PreparedText  # the sentences, with the terms and weights that the settings give them
    resources: ClusterResources
    threads: int = 1
    memo: Memo = field(default_factory=Memo)

    def __len__(self) -> int:
        return len(self.text)

    @property
    def flags(self) -> SentenceFlags:
        return self.reading.flags

    def printed(self, chosen: list[int]) -> str:
        return "\n".join(self.reading.sentences[sentence].attributed for sentence in chosen)

    @cached_property
    def lengths(self) -> Ints:
        """Each sentence's length in words, with the name of its speaker."""
        return np.array(count_each([sentence.attributed for sentence in self.reading.sentences]))

    @cached_property
    def depths(self) -> Ints:
        return depths_of(self.text, self.flags)

    @cached_property
    def first_duplicate(self) -> Ints:
        """For each sentence, the index of the first sentence that has the same words and signs."""
        texts, copies = self.text.texts, self.text.words.duplicate_groups()
        _, firsts = np.unique(copies, return_index=True)
        first_duplicate = firsts[copies].tolist()
        first_with: dict[tuple[str, ...], int] = {}
        for sentence, first in enumerate(first_duplicate):
            if texts[sentence] == texts[first]:
                continue
            if (signed := signed_words(texts[sentence])) != signed_words(texts[first]):
                first_duplicate[sentence] = first_with.setdefault(tuple(signed), sentence)
        return np.array(first_duplicate)

    @cached_property
    def centroid_similarity(self) -> Floats:
        """Each sentence's cosine to the sum of all their vectors, times that sum's norm."""
        text = self.text
        size = len(text.weights)
        centre = np.bincount(text.terms.ids, minlength=size) * text.weights
        token_cells = text.terms.sentence_indices * size + text.terms.ids
        cells, counts = np.unique(token_cells, return_counts=True)
        sentences, terms = np.divmod(cells, size)
        values = counts * text.weights[terms]
        norms = np.sqrt(np.bincount(sentences, values**2))
        return np.bincount(sentences, values * centre[terms]) / norms

    def vectors(self, settings: Settings) -> Embed | None:
        return self.resources.vectors.get(settings.vectors) if settings.vectors else None
