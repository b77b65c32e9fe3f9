"""The one prepared form of text: sentences as word ids, with their terms, weights and places."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, pairwise
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from robo_cli.settings import Settings
from robo_cli.text.languages import broad_stop_words, language_of, stems, stop_words
from robo_cli.text.numbering import number_texts, number_words
from robo_cli.text.sentences import split_sentences
from robo_cli.text.signs import signed_words
from robo_cli.text.weights import Idf, idf_of

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]


class Source(Protocol):
    """What preparing needs of a document."""

    @property
    def text(self) -> str: ...
    @property
    def form(self) -> str: ...


@dataclass(frozen=True)
class Numbered:
    """Sentences of tokens. Sentence n is `ids[starts[n]:starts[n + 1]]`, in the vocabulary."""

    vocabulary: list[str]
    ids: NDArray[np.int32]
    starts: Ints

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def lengths(self) -> Ints:
        return self.starts[1:] - self.starts[:-1]

    @cached_property
    def owners(self) -> Ints:
        """The sentence that each of the ids is in."""
        return np.repeat(np.arange(len(self)), self.lengths)

    def spelled(self) -> list[list[str]]:
        """Each sentence as a list of strings."""
        tokens = [self.vocabulary[token] for token in self.ids.tolist()]
        return [tokens[start:end] for start, end in pairwise(self.starts.tolist())]

    def take(self, sentences: Ints) -> "Numbered":
        """These sentences, in this order, over the same vocabulary."""
        lengths = self.lengths[sentences]
        starts = _starts(lengths)
        shifts = np.repeat(self.starts[sentences] - starts[:-1], lengths)
        return Numbered(self.vocabulary, self.ids[np.arange(starts[-1]) + shifts], starts)

    def keep(self, kept: Mask) -> "Numbered":
        """The same sentences with only some of their tokens; `kept` runs along the ids."""
        lengths = np.bincount(self.owners[kept], minlength=len(self))
        return Numbered(self.vocabulary, self.ids[kept], _starts(lengths))

    def copy_numbers(self) -> Ints:
        """A number for each sentence, in order of first appearance, which its copies share."""
        packed, ends = self.ids.tobytes(), (self.starts * self.ids.itemsize).tolist()
        numbers = defaultdict[bytes, int](count().__next__)
        return np.array([numbers[packed[start:end]] for start, end in pairwise(ends)], np.int64)

    def stemmed(self, language: str) -> "Numbered":
        roots = number([stems(self.vocabulary, language)])
        return Numbered(roots.vocabulary, roots.ids[self.ids], self.starts)

    def frequencies(self, groups: Ints) -> Ints:
        """For each id, how many groups hold it, given the group of each sentence."""
        _, held = distinct_pairs(groups[self.owners], self.ids, len(self.vocabulary))
        return np.bincount(held, minlength=len(self.vocabulary))


@dataclass(frozen=True)
class Prepared:
    """The sentences of some documents, in reading order."""

    language: str
    texts: list[str]  # as they are written
    documents: Ints  # the document that each is in
    positions: Ints  # among its document's sentences, from 0
    words: Numbered
    terms: Numbered  # the words as a measure sees them
    weights: Floats  # of each term of the vocabulary

    def __len__(self) -> int:
        return len(self.texts)

    def take(self, sentences: Ints) -> "Prepared":
        """These sentences, which keep their places and weights."""
        words = self.words.take(sentences)
        return replace(
            self,
            texts=[self.texts[sentence] for sentence in sentences.tolist()],
            documents=self.documents[sentences],
            positions=self.positions[sentences],
            words=words,
            terms=words if self.terms is self.words else self.terms.take(sentences),
        )

    def with_terms(self, settings: Settings, corpus_idf: Idf | None = None) -> "Prepared":
        """Make the terms and weigh them. Without `corpus_idf`, the text is its own corpus."""
        terms = self.words
        if settings.stop_words != "keep":
            telling = ~self.is_stop_word(broad=settings.stop_words == "broad")[terms.ids]
            # A sentence of nothing but stop words keeps them, or it could not be told from another.
            is_bare = np.bincount(terms.owners[telling], minlength=len(self)) == 0
            terms = terms.keep(telling | is_bare[terms.owners])
        if settings.stem:
            terms = terms.stemmed(self.language)
        if settings.idf == "none":
            weights = np.ones(len(terms.vocabulary))
        elif settings.idf == "sentences":
            weights = idf_over(terms, np.arange(len(self)))
        elif corpus_idf is None:
            weights = idf_over(terms, self.documents)
        else:
            weights = np.array([corpus_idf[term] for term in terms.vocabulary])
        return replace(self, terms=terms, weights=weights)

    def is_stop_word(self, *, broad: bool = False) -> Mask:
        """Whether each word of the vocabulary is on the language's stop list."""
        listed = broad_stop_words(self.language) if broad else stop_words(self.language)
        return np.array([word in listed for word in self.words.vocabulary], bool)

    def term_weights(self) -> dict[str, float]:
        return dict(zip(self.terms.vocabulary, self.weights.tolist(), strict=True))


def prepare(documents: Sequence[Source], settings: Settings, *, signs: bool = False) -> Prepared:
    """Read documents as the settings say: their language, sentences, terms and weights."""
    language = language_of([document.text for document in documents], settings.language)
    return read_sentences(documents, language, settings.sentences, signs=signs).with_terms(settings)


def read_sentences(
    documents: Iterable[Source], language: str, form: str, *, signs: bool = False
) -> Prepared:
    """Split documents into sentences. Every word is a term, and weighs 1."""
    sentences = [split(document, language, form) for document in documents]
    return from_sentences(sentences, language, signs=signs)


def split(document: Source, language: str, form: str) -> list[str]:
    return split_sentences(document.text, language, document.form if form == "auto" else form)


def from_sentences(
    documents: Sequence[Sequence[str]], language: str, *, signs: bool = False
) -> Prepared:
    """Prepare documents that are already split. Every word is a term, and weighs 1.

    With `signs`, the words include those that carry meaning, such as the minus of -18.
    """
    texts = [text for document in documents for text in document]
    sizes = np.array([len(document) for document in documents], np.int64)
    owners = np.repeat(np.arange(len(documents)), sizes)
    positions = np.arange(len(texts)) - _starts(sizes)[owners]
    found = Numbered(*(number_texts(texts, signed_words) if signs else number_words(texts)))
    weights = np.ones(len(found.vocabulary))
    return Prepared(language, texts, owners, positions, found, found, weights)


def number(sentences: Iterable[Sequence[str]]) -> Numbered:
    """Number tokens in the order in which they first appear."""
    vocabulary = defaultdict[str, int](count().__next__)
    ids: list[int] = []
    starts = [0]
    for tokens in sentences:
        ids.extend(map(vocabulary.__getitem__, tokens))
        starts.append(len(ids))
    return Numbered(list(vocabulary), np.array(ids, np.int32), np.array(starts, np.int64))


def idf_over(tokens: Numbered, groups: Ints) -> Floats:
    """The idf of each id, over the groups of sentences that hold any token."""
    total = int(np.count_nonzero(np.bincount(groups[tokens.owners])))
    by_frequency = np.array([idf_of(frequency, total) for frequency in range(total + 1)])
    return by_frequency[tokens.frequencies(groups)]


def distinct_pairs(first: Ints, second: NDArray[np.integer], size: int) -> tuple[Ints, Ints]:
    """Each (first, second) once, sorted. Every second is under `size`."""
    keys = np.sort(first * size + second)
    is_new = np.ones(len(keys), bool)
    is_new[1:] = keys[1:] != keys[:-1]
    return np.divmod(keys[is_new], max(size, 1))


def _starts(lengths: Ints) -> Ints:
    return np.concatenate([[0], np.cumsum(lengths)]).astype(np.int64)
