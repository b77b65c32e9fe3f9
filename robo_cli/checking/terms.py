"""Sentences as the terms that checking compares: stems, the values of numbers, and negations."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from typing import NamedTuple

from robo_cli.text.facts import number_value, number_words, states_fact, written_by_icu
from robo_cli.text.languages import stems, stop_words
from robo_cli.text.lexicon import lexicon
from robo_cli.text.signs import signed_words, word_spans
from robo_cli.text.words import ChunkCache, fold, has_unspaced

NEGATION = "¬"  # The term of every negation, so that "didn't" agrees with "did not".
# Aligning takes the product of two lengths, and a model reads only so much at once.
_MOST_CHARACTERS, _PIECE_WORDS = 1_000, 200
_CHUNK = re.compile(r"\S+")
_WITH_UNIT = re.compile(r"(-?\d+(?:[.,]\d+)*)([^\W\d_]+)")
_DOTTED = re.compile(r"(?:[^\W\d]\.)+[^\W\d]")  # U.S., p.m.
_APOSTROPHE = re.compile("['’]")


class Wording(NamedTuple):
    """A text with its words. All fields but the first have an item for each word."""

    text: str
    words: tuple[str, ...] = ()  # case-folded
    terms: tuple[str, ...] = ()
    content: tuple[bool, ...] = ()  # False for a stop word that states no fact
    starts: tuple[int, ...] = ()
    ends: tuple[int, ...] = ()

    def written(self, first: int, last: int) -> str:
        """The words from the first to the last, as the text has them."""
        return self.text[self.starts[first] : self.ends[last]]

    def before(self, word: int) -> str:
        """The spaces and punctuation before a word. One past the last gives the text's end."""
        start = self.ends[word - 1] if word else 0
        return self.text[start : self.starts[word] if word < len(self.words) else None]


class _Word(NamedTuple):
    word: str
    term: str
    content: bool
    start: int  # within its chunk
    end: int


def read_wording(text: str, language: str) -> Wording:
    words_of = _words_of_chunks(language)
    rows = [
        (word, term, content, chunk.start() + start, chunk.start() + end)
        for chunk in _CHUNK.finditer(text)
        for word, term, content, start, end in words_of[chunk[0]]
    ]
    return Wording(text, *zip(*rows, strict=True))


@cache
def _words_of_chunks(language: str) -> ChunkCache[_Word]:
    return ChunkCache(lambda chunk: tuple(_read_chunk(chunk, language)))


def _read_chunk(chunk: str, language: str) -> Iterator[_Word]:
    for token, start, end in word_spans(chunk):
        *leading, last = _parts(token, language, bool(_APOSTROPHE.search(chunk)))
        for word, term, content in leading:
            cut = min(start + len(word), end - 1)
            yield _Word(word, term, content, start, cut)
            start = cut
        yield _Word(*last, start, end)


@cache
def terms_of_chunks(language: str) -> ChunkCache[str]:
    """The terms of `read_wording`, which are much quicker to find without their places."""
    return ChunkCache(partial(_chunk_terms, language=language))


def _chunk_terms(chunk: str, language: str) -> tuple[str, ...]:
    elides = bool(_APOSTROPHE.search(chunk))
    parts = (part for token in signed_words(chunk) for part in _parts(token, language, elides))
    return tuple(term for _, term, _ in parts)


@lru_cache(maxsize=1 << 16)
def _parts(token: str, language: str, elides: bool) -> tuple[tuple[str, str, bool], ...]:
    """The words that a token holds, each with its term and whether it has content."""
    parts = []
    for word in split_numerals(token, language):
        # The "t" of "isn't" denies, and that of "T-shirt" does not.
        is_letter = len(word) == 1 and word.isascii()
        if word in lexicon(language).negations and (elides or not is_letter):
            parts.append((word, NEGATION, True))
        else:
            word = word.replace(".", "") if _DOTTED.fullmatch(word) else word
            [term] = [value] if (value := number_value(word, language)) else stems([word], language)
            content = word not in stop_words(language) or states_fact(word, language)
            parts.append((word, term, content))
    return tuple(parts)


def split_numerals(token: str, language: str) -> list[str]:
    """A token with its numerals set apart: 5km is 5 and km, 3rd is 3, and 八十万元 is four."""
    if found := _WITH_UNIT.fullmatch(token):
        number, rest = found.groups()
        if rest in _ordinal_endings(language):
            return [number]
        return [number, *split_numerals(rest, language)]
    is_numeral = token[0] in number_words(language) or token[0] == "一"
    if is_numeral and token[1:] and has_unspaced(token) and token not in stop_words(language):
        return [token[0], *split_numerals(token[1:], language)]
    return [token]


@cache
def _ordinal_endings(language: str) -> frozenset[str]:
    ordinals = written_by_icu("ordinal", range(1, 11), language)
    return frozenset(fold(text).removeprefix(str(value)) for value, text in ordinals)


@cache
def stop_terms(language: str) -> frozenset[str]:
    idle = [word for word in stop_words(language) if not states_fact(word, language)]
    return frozenset(stems(idle, language))


def pieces(sentence: str) -> list[str]:
    """The sentence, in runs of words if it is very long."""
    if len(sentence) <= _MOST_CHARACTERS:
        return [sentence]
    cuts = [span.start for span in word_spans(sentence)[_PIECE_WORDS::_PIECE_WORDS]]
    ends = zip([0, *cuts], [*cuts, None], strict=True)
    return [sentence[start:end].rstrip() for start, end in ends]
