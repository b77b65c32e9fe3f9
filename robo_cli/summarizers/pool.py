"""A cluster's sentences, ready for any method."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np

from robo_cli.inputs.model import Cluster
from robo_cli.measures.vectors import Embed
from robo_cli.settings import Settings
from robo_cli.summarizers.reading import Reading
from robo_cli.summarizers.resources import ClusterResources
from robo_cli.text.numbering import count_each
from robo_cli.text.prepared import Floats, Ints, Prepared
from robo_cli.text.signs import signed_words
from robo_cli.text.standalone import Standing

Value = TypeVar("Value")


class Selection(NamedTuple):
    chosen: list[int]  # best first
    scores: Floats  # of every sentence


class Memo:
    """Keeps each step's last result, so that a sweep redoes only what its next point changes."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[object, Any]] = {}

    def __call__(self, step: str, key: object, compute: Callable[[], Value]) -> Value:
        if step not in self._last or self._last[step][0] != key:
            self._last.pop(step, None)  # Free it before its successor is built.
            self._last[step] = key, compute()
        value: Value = self._last[step][1]
        return value


@dataclass
class Pool:
    cluster: Cluster
    reading: Reading
    text: Prepared  # the reading's text, with the terms and weights that the settings give it
    resources: ClusterResources
    threads: int = 1
    memo: Memo = field(default_factory=Memo)

    def __len__(self) -> int:
        return len(self.text)

    @property
    def standing(self) -> Standing:
        return self.reading.standing

    def printed(self, chosen: list[int]) -> str:
        return "\n".join(self.reading.sentences[sentence].attributed for sentence in chosen)

    @cached_property
    def lengths(self) -> Ints:
        """What each sentence takes of a budget in words, with the name of its speaker."""
        return np.array(count_each([sentence.attributed for sentence in self.reading.sentences]))

    @cached_property
    def depths(self) -> Ints:
        """How many sentences of prose come before each one in its document."""
        is_prose = ~(self.standing.debris | self.standing.headline)
        before: Ints = np.cumsum(is_prose) - is_prose
        return before - before[np.searchsorted(self.text.documents, self.text.documents)]

    @cached_property
    def twins(self) -> Ints:
        """For each sentence, the first that has the same words and signs."""
        texts, copies = self.text.texts, self.text.words.copy_numbers()
        _, firsts = np.unique(copies, return_index=True)
        twins = firsts[copies].tolist()
        first_with: dict[tuple[str, ...], int] = {}
        for sentence, twin in enumerate(twins):
            if texts[sentence] == texts[twin]:
                continue
            if (signed := signed_words(texts[sentence])) != signed_words(texts[twin]):
                twins[sentence] = first_with.setdefault(tuple(signed), sentence)
        return np.array(twins)

    @cached_property
    def closeness(self) -> Floats:
        """Each sentence's cosine to the sum of all their vectors, times that sum's norm."""
        text = self.text
        size = len(text.weights)
        centre = np.bincount(text.terms.ids, minlength=size) * text.weights
        cells, counts = np.unique(text.terms.owners * size + text.terms.ids, return_counts=True)
        sentences, terms = np.divmod(cells, size)
        values = counts * text.weights[terms]
        norms = np.sqrt(np.bincount(sentences, values**2))
        return np.bincount(sentences, values * centre[terms]) / norms

    def vectors(self, settings: Settings) -> Embed | None:
        return self.resources.vectors.get(settings.vectors)
