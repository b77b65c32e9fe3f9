"""Sentences as arrays of token ids, with their terms, weights and positions."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import count, pairwise
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from robo_cli._kernel.numbering import Numbering
from robo_cli.settings import Settings
from robo_cli.text.languages import broad_stop_words, language_of, stems, stop_words
from robo_cli.text.numbering import SIGNED_WORDS, WORDS, IdArrays
from robo_cli.text.sentences import split_sentences
from robo_cli.text.weights import Idf, idf_of
from robo_cli.text.words import PLAIN_SPACES

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]


class HasText(Protocol):
    """The part of a `Document` that this module reads."""

    @property
    def text(self) -> str: ...
    @property
    def form(self) -> str: ...


@dataclass(frozen=True)
class TokenIds:
    """Sentences in CSR form: sentence n is `ids[starts[n]:starts[n + 1]]`, in the vocabulary."""

    vocabulary: list[str]
    ids: NDArray[np.int32]
    starts: Ints

    @classmethod
    def from_arrays(cls, arrays: IdArrays) -> "TokenIds":
        vocabulary, ids, starts = arrays
        return cls(vocabulary, np.frombuffer(ids, np.int32), np.frombuffer(starts, np.int64))

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def lengths(self) -> Ints:
        return self.starts[1:] - self.starts[:-1]

    @cached_property
    def sentence_indices(self) -> Ints:
        """For each token, the index of its sentence."""
        return np.repeat(np.arange(len(self)), self.lengths)

    def to_lists(self) -> list[list[str]]:
        """Each sentence as a list of strings."""
        tokens = [self.vocabulary[token] for token in self.ids.tolist()]
        return [tokens[start:end] for start, end in pairwise(self.starts.tolist())]

    def take(self, sentences: Ints) -> "TokenIds":
        """These sentences, in this order, over the same vocabulary."""
        lengths = self.lengths[sentences]
        starts = _starts(lengths)
        shifts = np.repeat(self.starts[sentences] - starts[:-1], lengths)
        return TokenIds(self.vocabulary, self.ids[np.arange(starts[-1]) + shifts], starts)

    def keep(self, kept: Mask) -> "TokenIds":
        """The same sentences with only some tokens. `kept` has a flag for each token."""
        return TokenIds(self.vocabulary, self.ids[kept], _starts(self.count_by_sentence(kept)))

    def count_by_sentence(self, flagged: Mask) -> Ints:
        """How many flagged tokens each sentence has."""
        return np.bincount(self.sentence_indices[flagged], minlength=len(self))

    def is_in(self, listed: Container[str]) -> Mask:
        """Whether each token is one of these."""
        return np.array([word in listed for word in self.vocabulary], bool)[self.ids]

    def duplicate_groups(self) -> Ints:
        """A group number for each sentence, which identical sentences share."""
        packed, ends = self.ids.tobytes(), (self.starts * self.ids.itemsize).tolist()
        numbers = defaultdict[bytes, int](count().__next__)
        return np.array([numbers[packed[start:end]] for start, end in pairwise(ends)], np.int64)

    def stemmed(self, language: str) -> "TokenIds":
        every_word = " ".join(self.vocabulary)
        roots = TokenIds.from_arrays(_stem_numbering(language).number([every_word]))
        return TokenIds(roots.vocabulary, roots.ids[self.ids], self.starts)

    def frequencies(self, groups: Ints) -> Ints:
        """For each id, how many groups hold it, given the group of each sentence."""
        _, held = distinct_pairs(groups[self.sentence_indices], self.ids, len(self.vocabulary))
        return np.bincount(held, minlength=len(self.vocabulary))


@dataclass(frozen=True)
class PreparedText:
    """The sentences of some documents, in reading order."""

    language: str
    texts: list[str]
    documents: Ints  # the index of each sentence's document
    positions: Ints  # each sentence's index within its document
    words: TokenIds
    terms: TokenIds  # the words as a measure sees them
    weights: Floats  # of each term of the vocabulary

    def __len__(self) -> int:
        return len(self.texts)

    def take(self, sentences: Ints) -> "PreparedText":
        """These sentences, which keep their positions and weights."""
        words = self.words.take(sentences)
        return replace(
            self,
            texts=[self.texts[sentence] for sentence in sentences.tolist()],
            documents=self.documents[sentences],
            positions=self.positions[sentences],
            words=words,
            terms=words if self.terms is self.words else self.terms.take(sentences),
        )

    def with_terms(self, settings: Settings, corpus_idf: Idf | None = None) -> "PreparedText":
        """Make the terms and weigh them. Without `corpus_idf`, the text is its own corpus."""
        terms = self.words
        if settings.stop_words != "keep":
            stop_list = broad_stop_words if settings.stop_words == "broad" else stop_words
            is_content = ~terms.is_in(stop_list(self.language))
            # A sentence of only stop words keeps them, as it would otherwise be empty.
            has_only_stop_words = terms.count_by_sentence(is_content) == 0
            terms = terms.keep(is_content | has_only_stop_words[terms.sentence_indices])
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

    def term_weights(self) -> dict[str, float]:
        return dict(zip(self.terms.vocabulary, self.weights.tolist(), strict=True))


def prepare(
    documents: Sequence[HasText], settings: Settings, *, signs: bool = False
) -> PreparedText:
    """Read documents as the settings say: their language, sentences, terms and weights."""
    language = language_of([document.text for document in documents], settings.language)
    return read_sentences(documents, language, settings.sentences, signs=signs).with_terms(settings)


def read_sentences(
    documents: Iterable[HasText], language: str, form: str, *, signs: bool = False
) -> PreparedText:
    """Split documents into sentences. Every word is a term, and weighs 1."""
    sentences = [split_document(document, language, form) for document in documents]
    return from_sentences(sentences, language, signs=signs)


def split_document(document: HasText, language: str, form: str) -> list[str]:
    return split_sentences(document.text, language, document.form if form == "auto" else form)


def from_sentences(
    documents: Sequence[Sequence[str]], language: str, *, signs: bool = False
) -> PreparedText:
    """Prepare documents that are already split. Every word is a term, and weighs 1.

    With `signs`, the words include those that carry meaning, such as the minus of -18.
    """
    texts = [text for document in documents for text in document]
    sizes = np.array([len(document) for document in documents], np.int64)
    document_of = np.repeat(np.arange(len(documents)), sizes)
    positions = np.arange(len(texts)) - _starts(sizes)[document_of]
    numbering = SIGNED_WORDS if signs else WORDS
    words = TokenIds.from_arrays(numbering.number(texts))
    weights = np.ones(len(words.vocabulary))
    return PreparedText(language, texts, document_of, positions, words, words, weights)


@lru_cache(maxsize=4)
def _stem_numbering(language: str) -> "Numbering[str]":
    return Numbering(PLAIN_SPACES, stem=partial(stems, language=language))


def to_token_ids(sentences: Iterable[Sequence[str]]) -> TokenIds:
    """Number tokens in the order in which they first appear."""
    vocabulary = defaultdict[str, int](count().__next__)
    ids: list[int] = []
    starts = [0]
    for tokens in sentences:
        ids.extend(map(vocabulary.__getitem__, tokens))
        starts.append(len(ids))
    return TokenIds(list(vocabulary), np.array(ids, np.int32), np.array(starts, np.int64))


def idf_over(tokens: TokenIds, groups: Ints) -> Floats:
    """The idf of each id, over the groups of sentences that hold any token."""
    total = int(np.count_nonzero(np.bincount(groups[tokens.sentence_indices])))
    by_frequency = np.array([idf_of(frequency, total) for frequency in range(total + 1)])
    return by_frequency[tokens.frequencies(groups)]


def distinct_pairs(first: Ints, second: NDArray[np.integer], size: int) -> tuple[Ints, Ints]:
    """The distinct (first, second) pairs, sorted. Every value of `second` is under `size`."""
    keys = np.sort(first * size + second)
    is_new = np.ones(len(keys), bool)
    is_new[1:] = keys[1:] != keys[:-1]
    return np.divmod(keys[is_new], max(size, 1))


def _starts(lengths: Ints) -> Ints:
    return np.concatenate([[0], np.cumsum(lengths)]).astype(np.int64)
