"""From documents to a summary: the one path that `summarize` and every evaluation take."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from itertools import compress
from typing import TYPE_CHECKING, Any, NamedTuple

from robo_cli.corpus.catalog import Corpus
from robo_cli.corpus.decoding import clean
from robo_cli.corpus.files import gather
from robo_cli.corpus.model import Cluster, Document
from robo_cli.errors import RoboError, listing, look_up
from robo_cli.measures import MEASURES
from robo_cli.measures.scorers import require_use_of_vectors
from robo_cli.settings import Settings
from robo_cli.summarizers import METHODS
from robo_cli.summarizers.pool import (
    Line,
    Memo,
    Pool,
    Selection,
    by_document,
    has_more_sentences,
    line_terms,
    line_weights,
    read_lines,
)
from robo_cli.text.languages import language_code, language_of
from robo_cli.text.weights import Idf, idf
from robo_cli.text.words import count_words

if TYPE_CHECKING:
    from robo_cli.measures.vectors import Embed

Documents = str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | Mapping[str, str]


class Sentence(NamedTuple):
    text: str
    document: str
    index: int  # type: ignore[assignment]  # within its document, from 0
    score: float


@dataclass(frozen=True)
class Summary:
    _pool: Pool
    _selection: Selection
    _order: str

    @property
    def language(self) -> str:
        return self._pool.language

    @cached_property
    def sentences(self) -> list[Sentence]:
        chosen = self._selection.chosen
        return list(map(self._sentence, chosen if self._order == "rank" else sorted(chosen)))

    @cached_property
    def candidates(self) -> list[Sentence]:
        """Every sentence that could have been chosen, in reading order."""
        return list(map(self._sentence, range(len(self._pool))))

    @property
    def text(self) -> str:
        return "\n".join(sentence.text for sentence in self.sentences)

    def _sentence(self, number: int) -> Sentence:
        line = (self._selection.lines or self._pool.lines)[number]
        document = self._pool.cluster.documents[line.document]
        return Sentence(line.text, document.name, line.position, self._selection.scores[number])

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Summary(language={self.language!r}, sentences={self.sentences!r})"


def check(settings: Settings) -> None:
    """Refuse, before any work, names that no table holds and settings that cannot go together."""
    if isinstance(settings.measure, str):
        look_up("measure", settings.measure, MEASURES)
    if settings.language != "auto":
        language_code(settings.language)
    if not look_up("method", settings.method, METHODS).takes_context and settings.query:
        raise _no_context("a query")


def _no_context(what: str) -> RoboError:
    able = [name for name, method in METHODS.items() if method.takes_context]
    return RoboError(f"{what} needs one of these methods: {listing(able)}")


def weighting_key(settings: Settings) -> tuple[str, str, str, bool]:
    """The settings that decide a cluster's terms."""
    return settings.language, settings.sentences, settings.stop_words, settings.stem


def pool_key(settings: Settings) -> tuple[object, ...]:
    """The settings that decide a cluster's pool."""
    return weighting_key(settings), settings.idf, settings.known_documents, settings.vectors


def cluster_language(cluster: Cluster, setting: str) -> str:
    return language_of([d.text for d in cluster.documents] or sorted(cluster.references), setting)


def cluster_lines(cluster: Cluster, settings: Settings) -> tuple[list[Line], str]:
    """A cluster's sentences, and its language."""
    language = cluster_language(cluster, settings.language)
    return list(read_lines(cluster.documents, language, settings.sentences)), language


def document_terms(cluster: Cluster, settings: Settings) -> list[list[str]]:
    lines, language = cluster_lines(cluster, settings)
    return by_document(lines, line_terms(lines, language, settings))


def corpus_idf(corpus: Corpus, settings: Settings) -> Idf:
    """idf over every document of a corpus, whatever its split."""
    clusters = (entry.load() for entry in corpus.entries())
    return idf(terms for cluster in clusters for terms in document_terms(cluster, settings))


class Summarizer:
    """Summarizes one cluster under any number of settings, sharing what they have in common."""

    def __init__(
        self,
        cluster: Cluster,
        *,
        corpus_weights: Mapping[object, Idf] = {},  # by weighting_key
        vectors: Mapping[str, Embed] = {},  # by source, if already at hand
        workers: int = 1,
    ) -> None:
        self.cluster, self.corpus_weights, self.vectors = cluster, corpus_weights, vectors
        self.workers, self.memo = workers, Memo()

    def summarize(self, settings: Settings) -> Summary:
        self.memo(
            "size", (settings.method, settings.sentences), lambda: self._require_size(settings)
        )
        pool = self.pool(settings)
        if (shortest := min(pool.lengths)) > settings.word_budget:
            raise RoboError(
                f"no sentence of {self.cluster.id} fits {settings.word_budget} words: "
                f"the shortest has {shortest}. Raise --words or, if each line is a sentence, "
                "give --sentences lines"
            )
        method = import_module(f"robo_cli.summarizers.{METHODS[settings.method].module}")
        return Summary(pool, method.select(pool, settings), settings.order)

    def pool(self, settings: Settings) -> Pool:
        return self.memo("pool", pool_key(settings), lambda: self._build_pool(settings))

    def language(self, settings: Settings) -> str:
        setting = settings.language
        return self.memo("language", setting, lambda: cluster_language(self.cluster, setting))

    def _require_size(self, settings: Settings) -> None:
        most, cluster = METHODS[settings.method].most_sentences, self.cluster
        if has_more_sentences(cluster.documents, self.language(settings), settings.sentences, most):
            larger = most < METHODS["best"].most_sentences
            raise RoboError(
                f"{cluster.id} has over {most:,} sentences, the limit of {settings.method}; "
                + ("use --method best" if larger else "summarize it in parts")
            )

    def _lines(self, step: str, documents: Sequence[Document], settings: Settings) -> list[Line]:
        key = self.language(settings), settings.sentences
        return self.memo(step, key, lambda: list(read_lines(documents, *key)))

    def _build_pool(self, settings: Settings) -> Pool:
        cluster, language = self.cluster, self.language(settings)
        lines = self._lines("lines", cluster.documents, settings)
        known = (
            self._lines("known", cluster.known, settings)
            if settings.known_documents == "use"
            else []
        )
        terms, known_terms = (line_terms(some, language, settings) for some in (lines, known))
        if not any(terms):
            remedy = "; try --stop-words keep" if any(line.words for line in lines) else ""
            raise RoboError(f"no sentence was found in {cluster.id}{remedy}")
        lines, terms = list(compress(lines, terms)), list(filter(None, terms))
        first_with: dict[tuple[str, ...], int] = {}
        twins = [first_with.setdefault(tuple(line.words), n) for n, line in enumerate(lines)]
        return Pool(
            cluster,
            language,
            lines,
            terms,
            [count_words(line.text) for line in lines],
            twins,
            [line.words for line in known],
            known_terms,
            self._weights(lines, terms, settings),
            self._vectors(lines, settings),
            self.workers,
        )

    def _vectors(self, lines: list[Line], settings: Settings) -> Embed | None:
        if not settings.vectors:
            return None
        from robo_cli.measures.vectors import embed_terms  # which loads numpy

        sentences, at_hand = (line.words for line in lines), self.vectors.get(settings.vectors)
        return embed_terms(settings, sentences, self.language(settings), at_hand)

    def _weights(self, lines: list[Line], terms: list[list[str]], settings: Settings) -> Idf | None:
        if settings.idf == "corpus" and self.corpus_weights:
            return self.corpus_weights[weighting_key(settings)]
        return line_weights(lines, terms, settings)


def summarize_cluster(cluster: Cluster, settings: Settings, **options: Any) -> Summary:
    """One summary for a reader, as opposed to one among those of an evaluation."""
    check(settings)
    require_use_of_vectors([settings])
    if METHODS[settings.method].ceiling:
        raise RoboError(f"{settings.method} reads the references, so only evaluate can run it")
    if cluster.known and not METHODS[settings.method].takes_context:
        raise _no_context("summarizing what is new")
    return Summarizer(cluster, **options).summarize(settings)


def summarize(
    documents: Documents, *, known: Documents = (), workers: int = 1, **settings: Any
) -> Summary:
    """Summarize texts, a mapping of names to texts, or the files and folders at some `Path`s.

    With `known`, only what is new since those documents. Other keywords are settings.
    """
    chosen = Settings.named(settings)
    new, old = (_documents(given, chosen.encoding) for given in (documents, known))
    return summarize_cluster(Cluster("the documents", new, known=old), chosen, workers=workers)


def _documents(given: Documents, encoding: str | None) -> tuple[Document, ...]:
    items = [given] if isinstance(given, str | os.PathLike) else given
    named = items.items() if isinstance(items, Mapping) else enumerate(items, 1)
    documents: list[Document] = []
    for name, item in named:
        if isinstance(item, os.PathLike):
            documents += gather([item], encoding)
        elif isinstance(item, str):
            if not isinstance(items, Mapping) and len(item) < 1_000 and os.path.exists(item):  # noqa: PTH110
                raise RoboError(f"{item!r} is taken as text; to read that path, give it as a Path")
            documents.append(Document(str(name), clean(item)))
        else:
            raise TypeError(f"a document is a string or a Path, not {type(item).__name__}")
    return tuple(documents)
