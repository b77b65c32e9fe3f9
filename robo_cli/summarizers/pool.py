"""A cluster's sentences, ready for any method."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np

from robo_cli.corpus.model import Cluster, Document
from robo_cli.measures.scorers import Scorer, make_scorer
from robo_cli.measures.vectors import embed_terms
from robo_cli.settings import Settings
from robo_cli.summarizers.resources import ClusterResources
from robo_cli.text.languages import terms
from robo_cli.text.prepared import Floats, Ints, Prepared
from robo_cli.text.prepared import split as _split
from robo_cli.text.weights import Idf, idf
from robo_cli.text.words import count_words, words

Value = TypeVar("Value")


class Selection(NamedTuple):
    chosen: list[int]  # best first
    scores: Floats  # of every candidate
    texts: list[str] | None = None  # if the method quotes less than whole sentences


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
    text: Prepared  # the candidates, in reading order
    resources: ClusterResources
    threads: int = 1
    memo: Memo = field(default_factory=Memo)

    def __len__(self) -> int:
        return len(self.text)

    @cached_property
    def lengths(self) -> Ints:
        """What each sentence takes of a budget in words."""
        return np.array([count_words(text) for text in self.text.texts])

    @cached_property
    def twins(self) -> Ints:
        """For each sentence, the first that has the same words."""
        words, first_with = self.text.words, dict[bytes, int]()
        spellings = (words.ids[start:end].tobytes() for start, end in pairwise(words.starts))
        return np.array([first_with.setdefault(ids, n) for n, ids in enumerate(spellings)])

    def scorer(self, settings: Settings) -> Scorer:
        return self.memo("scorer", settings.key("measure"), lambda: self._scorer(settings))

    def _scorer(self, settings: Settings) -> Scorer:
        text, vectors = self.text, self.resources.vectors.get(settings.vectors)
        embed = embed_terms(settings, [text.words.vocabulary], text.language, vectors)
        return make_scorer(text.terms.spelled(), text.term_weights(), settings, embed)


# What pairs and align use, until they call text.prepared.
class Line(NamedTuple):
    text: str
    document: int
    position: int  # among its document's sentences
    words: list[str]


def read_lines(documents: Iterable[Document], language: str, layout: str) -> Iterator[Line]:
    for number, document in enumerate(documents):
        found = enumerate(_split(document, language, layout))
        yield from (Line(text, number, position, words(text)) for position, text in found)


def line_terms(lines: Iterable[Line], language: str, settings: Settings) -> list[list[str]]:
    sentences = [line.words for line in lines]
    return terms(
        sentences, language, drop_stop_words=settings.stop_words == "drop", stem=settings.stem
    )


def by_document(lines: Iterable[Line], sentences: Iterable[Iterable[Value]]) -> list[list[Value]]:
    """The items of each document's sentences, end to end."""
    documents: dict[int, list[Value]] = {}
    for line, items in zip(lines, sentences, strict=True):
        documents.setdefault(line.document, []).extend(items)
    return list(documents.values())


def line_weights(lines: list[Line], sentences: list[list[str]], settings: Settings) -> Idf | None:
    """idf as the settings count it, with these lines standing for the corpus."""
    if settings.idf == "none":
        return None
    by_sentence = settings.idf == "sentences"
    return idf(filter(None, sentences) if by_sentence else by_document(lines, sentences))
