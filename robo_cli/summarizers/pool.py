"""A cluster's sentences, ready for any method."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from robo_cli.corpus.model import Cluster, Document
from robo_cli.measures.scorers import Scorer, make_scorer
from robo_cli.settings import Settings
from robo_cli.text.languages import terms
from robo_cli.text.sentences import split_sentences
from robo_cli.text.weights import Idf, idf
from robo_cli.text.words import words

if TYPE_CHECKING:
    from robo_cli.measures.vectors import Embed

Value = TypeVar("Value")

_SLICE = 1_000_000  # characters


class Line(NamedTuple):
    text: str
    document: int
    position: int  # among its document's sentences
    words: list[str]


class Selection(NamedTuple):
    chosen: list[int]  # best first
    scores: Sequence[float]  # of every candidate
    lines: list[Line] | None = None  # if the method quotes less than the pool's whole sentences


class Memo:
    """Keeps each step's last result, so that a sweep redoes only what its next point changes."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[object, Any]] = {}

    def __call__(self, step: str, key: object, compute: Callable[[], Value]) -> Value:
        if step not in self._last or self._last[step][0] != key:
            self._last.pop(step, None)  # free it before its successor is built
            self._last[step] = key, compute()
        value: Value = self._last[step][1]
        return value


@dataclass
class Pool:
    cluster: Cluster
    language: str
    lines: list[Line]  # the candidates, in reading order
    terms: list[list[str]]
    lengths: list[int]
    twins: list[int]  # equal for sentences that have the same words
    known_words: list[list[str]]
    known_terms: list[list[str]]
    weights: Idf | None
    embed: Embed | None = None
    workers: int = 1
    memo: Memo = field(default_factory=Memo)

    def __len__(self) -> int:
        return len(self.lines)

    def scorer(self, settings: Settings) -> Scorer:
        return self.memo(
            "scorer",
            measure_key(settings),
            lambda: make_scorer(self.terms, self.weights, settings, self.embed),
        )


def measure_key(settings: Settings) -> tuple[object, ...]:
    return settings.measure, settings.k, settings.ngram, settings.vectors


def _split(document: Document, language: str, layout: str) -> list[str]:
    return split_sentences(document.text, language, document.layout if layout == "auto" else layout)


def read_lines(documents: Iterable[Document], language: str, layout: str) -> Iterator[Line]:
    for number, document in enumerate(documents):
        found = enumerate(_split(document, language, layout))
        yield from (Line(text, number, position, words(text)) for position, text in found)


def has_more_sentences(
    documents: Sequence[Document], language: str, layout: str, most: int
) -> bool:
    """Splits only if there are enough marks to matter, and stops once the answer is known."""
    if sum(1 + sum(map(d.text.count, "\n.!?…。！？।؟")) for d in documents) <= most:
        return False
    slices = (
        document._replace(text=document.text[start : start + _SLICE])
        for document in documents
        for start in range(0, len(document.text), _SLICE)
    )
    return any(
        count > most for count in accumulate(len(_split(s, language, layout)) for s in slices)
    )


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


class Budget:
    """What is chosen so far, and what may still be added."""

    def __init__(self, pool: Pool, settings: Settings) -> None:
        self.pool, self.chosen, self.taken = pool, list[int](), set[int]()
        self.words, self.sentences = settings.word_budget, settings.sentence_budget

    def fitting(self, candidates: Iterable[int]) -> list[int]:
        if len(self.chosen) >= self.sentences:
            return []
        lengths, twins = self.pool.lengths, self.pool.twins
        return [n for n in candidates if lengths[n] <= self.words and twins[n] not in self.taken]

    def take(self, index: int) -> None:
        self.chosen.append(index)
        self.taken.add(self.pool.twins[index])
        self.words -= self.pool.lengths[index]

    def take_best(self, scores: Sequence[float]) -> list[int]:
        """Take whatever fits, from the highest score down."""
        for index in sorted(range(len(scores)), key=scores.__getitem__, reverse=True):
            if self.fitting([index]):
                self.take(index)
        return self.chosen
