"""Sentences as the terms that checking compares."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from robo_cli.text.facts import number_value, states_fact
from robo_cli.text.languages import stems, stop_words
from robo_cli.text.lexicon import lexicon
from robo_cli.text.signs import Span, signed_words, word_spans

NEGATION = "¬"  # The term of every negation, so that "didn't" agrees with "did not".
# Aligning takes the product of two lengths, and a model reads only so much at once.
_MOST_CHARACTERS, _PIECE_WORDS = 1_000, 200
_WITH_UNIT = re.compile(r"(-?\d+(?:[.,]\d+)*)([^\W\d_]+)")
_LIST_MARKER = re.compile(r"^[#*\s]*(?:\(?\d{1,2}[.)]|[-+*•])\s")


class Sentence(NamedTuple):
    """A text with its words. The three lists run side by side."""

    text: str
    spans: list[Span]
    terms: list[str]
    content: list[bool]  # False for a stop word that states no fact

    @property
    def words(self) -> list[str]:
        return [span.word for span in self.spans]

    @property
    def statement(self) -> str:
        """The text without its place in a list."""
        return _LIST_MARKER.sub("", self.text)

    def written(self, first: int, last: int) -> str:
        """The words from the first to the last, as the text has them."""
        return self.text[self.spans[first].start : self.spans[last].end]

    def before(self, word: int) -> str:
        """The spaces and punctuation between a word and the one before it."""
        return self.text[self.spans[word - 1].end : self.spans[word].start]


def read_sentence(text: str, language: str) -> Sentence:
    marker = _LIST_MARKER.match(text)
    spans = [span for span in _spans(text) if not marker or span.start >= marker.end()]
    words = [span.word for span in spans]
    return Sentence(text, spans, terms_of(words, language), carry_content(words, language))


def split_words(text: str) -> list[str]:
    """`signed_words`, with a unit parted from its number, so that 5km is 5 km."""
    return [part for word in signed_words(text) for part in _part_unit(word)]


def _spans(text: str) -> Iterator[Span]:
    """The words of `split_words`, each with its place in the text."""
    for span in word_spans(text):
        first, *rest = _part_unit(span.word)
        if rest:
            cut = min(span.start + len(first), span.end - 1)
            yield from (Span(first, span.start, cut), Span(rest[0], cut, span.end))
        else:
            yield span


def _part_unit(word: str) -> tuple[str, ...]:
    return found.groups() if (found := _WITH_UNIT.fullmatch(word)) else (word,)


def terms_of(words: Sequence[str], language: str) -> list[str]:
    """Each word's stem, with one spelling for each number and one for all negations."""
    negations = lexicon(language).negations
    return [
        NEGATION if word in negations else number_value(word, language) or stem
        for word, stem in zip(words, stems(words, language), strict=True)
    ]


def carry_content(words: Sequence[str], language: str) -> list[bool]:
    listed = stop_words(language)
    return [word not in listed or states_fact(word, language) for word in words]


def pieces(sentence: str) -> Iterator[str]:
    """The sentence, in runs of words if it is very long."""
    start = 0
    if len(sentence) > _MOST_CHARACTERS:
        for span in word_spans(sentence)[_PIECE_WORDS::_PIECE_WORDS]:
            yield sentence[start : span.start].rstrip()
            start = span.start
    yield sentence[start:]
