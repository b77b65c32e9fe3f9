"""Sentences as the terms that checking compares: stems, the values of numbers, and negations."""

import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache, partial
from itertools import chain
from typing import NamedTuple

from robo_cli.text.facts import number_value, numerals, scales, states_fact, written_by_icu
from robo_cli.text.languages import stems, stop_words
from robo_cli.text.lexicon import lexicon
from robo_cli.text.signs import signed_words, word_spans
from robo_cli.text.words import ChunkCache, chunk_words, fold, has_unspaced

NEGATION = "¬"  # The term of every negation, so that "didn't" agrees with "did not".
CLAUSE_END = re.compile(r"[,;:.!?，、。；](?!(?<=\d[,.:])\d)")  # not the comma of 5,000
# Aligning takes the product of two lengths, and a model reads only so much at once.
_MOST_CHARACTERS, _PIECE_WORDS = 1_000, 200
_CHUNK = re.compile(r"\S+")
_WITH_UNIT = re.compile(r"(-?\d+(?:[.,]\d+)*)([^\W\d_]+)")
_DOTTED = re.compile(r"(?:[^\W\d]\.)+[^\W\d]")  # U.S., p.m.
_PUNCTUATION = '.,;:!?"()«»“”…'
_APOSTROPHE = re.compile("['’]")


class _Word(NamedTuple):
    word: str
    term: str
    content: bool
    capital: bool
    start: int  # within its chunk
    end: int


class Wording:
    """A text with its words. Each tuple has an item for each word."""

    words: tuple[str, ...]  # case-folded
    terms: tuple[str, ...]
    content: tuple[bool, ...]  # False for a stop word that states no fact
    capitals: tuple[bool, ...]  # whether it has content, and starts with a capital

    def __init__(self, text: str, language: str) -> None:
        self.text = text
        self._chunks = list(map(_words_of_chunks(language).__getitem__, text.split()))
        columns = list(zip(*chain.from_iterable(self._chunks), strict=True)) or [()] * 4
        self.words, self.terms, self.content, self.capitals = columns[:4]

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        """Where each word starts and ends. Most sentences of a source are never asked."""
        starts = map(re.Match.start, _CHUNK.finditer(self.text))
        chunks = zip(starts, self._chunks, strict=True)
        return [(at + word.start, at + word.end) for at, words in chunks for word in words]

    def written(self, first: int, last: int) -> str:
        """The words from the first to the last, as the text has them."""
        return self.text[self.spans[first][0] : self.spans[last][1]]

    def before(self, word: int) -> str:
        """The spaces and punctuation before a word. One past the last gives the text's end."""
        start = self.spans[word - 1][1] if word else 0
        return self.text[start : self.spans[word][0] if word < len(self.words) else None]


@cache
def _words_of_chunks(language: str) -> ChunkCache[_Word]:
    return ChunkCache(lambda chunk: tuple(_read_chunk(chunk, language)))


def _read_chunk(chunk: str, language: str) -> Iterator[_Word]:
    for token, start, end in word_spans(chunk):
        parts = _parts(token, language, bool(_APOSTROPHE.search(chunk)))
        for number, (word, term, content) in enumerate(parts, 1):
            cut = min(start + len(word), end - 1) if number < len(parts) else end
            is_telling = content or chunk[start + 1 : cut].isupper()  # "US" is no stop word.
            capital = chunk[start].isupper() and is_telling and term != NEGATION
            yield _Word(word, term, content, capital and not term.isdigit(), start, cut)
            start = cut


@cache
def terms_of_chunks(language: str) -> ChunkCache[str]:
    """The terms of a `Wording`, which are much quicker to find without their places."""
    return ChunkCache(partial(_chunk_terms, language=language))


def _chunk_terms(chunk: str, language: str) -> tuple[str, ...]:
    elides = bool(_APOSTROPHE.search(chunk))
    # Most chunks are only letters, with no sign to look for.
    is_plain = chunk.strip(_PUNCTUATION).replace("'", "").replace("’", "").isalpha()
    tokens = chunk_words(chunk) if is_plain else signed_words(chunk)
    return tuple([term for token in tokens for _, term, _ in _parts(token, language, elides)])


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
    for thousand in _thousands(language):
        if thousand in token and token not in numerals(language):
            count, _, rest = token.partition(thousand)
            one_word = count + thousand in numerals(language)
            parts = [count + thousand] if one_word else [count, thousand]
            parts += [rest] if rest else []
            if all(part in numerals(language) for part in parts):
                return parts
    is_numeral = token[0] in numerals(language) or token[0] == "一"
    if is_numeral and token[1:] and has_unspaced(token) and token not in stop_words(language):
        return [token[0], *split_numerals(token[1:], language)]
    return [token]


@cache
def _thousands(language: str) -> tuple[str, ...]:
    """The words for a thousand, which some languages write inside a number: "zweitausend"."""
    return tuple(word for word, value in scales(language, "long").items() if value == 1000)


@cache
def _ordinal_endings(language: str) -> frozenset[str]:
    ordinals = written_by_icu("ordinal", range(1, 11), language)
    return frozenset(fold(text).removeprefix(str(value)) for value, text in ordinals)


@cache
def stop_terms(language: str) -> frozenset[str]:
    idle = [word for word in stop_words(language) if not states_fact(word, language)]
    return frozenset(stems(idle, language))


def pieces(sentence: str, language: str) -> list[str]:
    """The sentence, in runs of words if it is very long."""
    if len(sentence) <= _MOST_CHARACTERS:
        return [sentence]
    cuts = [start for start, _ in Wording(sentence, language).spans[_PIECE_WORDS::_PIECE_WORDS]]
    ends = zip([0, *cuts], [*cuts, None], strict=True)
    return [sentence[start:end].rstrip() for start, end in ends]
