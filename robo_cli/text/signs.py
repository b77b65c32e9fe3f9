"""Words together with the signs that carry meaning, so that -18 is not 18, nor $40 €40."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from icu4py.breakers import CharacterBreaker

from robo_cli.text.words import UNSPACED, cached_tokenizer, chunk_words, fold

_CURRENCIES = "$¢£¤¥֏؋৲৳฿៛\u20a0-\u20c0"
_SIGNS = _CURRENCIES + "%‰‱٪+−±∓×÷<>=≠≈~∼≃≅≤≥≦≧⩽⩾≪≫≲≳↑↓√∞°′"
_may_hold_sign = re.compile(rf"[-‐‒–#{_SIGNS}]|\.\d").search
_SIGN = re.compile(rf"[<>!]=|([{_SIGNS}])\1*")
_SPELLINGS = {"<=": "≤", ">=": "≥", "⩽": "≤", "⩾": "≥", "!=": "≠", "−": "-"}
# A dash is a minus before a number, unless it joins the number to what precedes: 10-20, COVID-19.
_MINUS = re.compile(
    rf"""
    (?: ^\W{{0,3}}? | [(\[=<>^:;,/{UNSPACED}] ) (?<![-–]) [-‐‒–−] (?= \.?\d | [{_CURRENCIES}]\d )
    | \b(?:[a-z]|ab) - (?![\w-])  # a grade, a blood type
    """,
    re.VERBOSE,
)
_SUFFIX = re.compile(r"(?<=[a-z])(?:\+\+|#)(?![a-z])")  # C++, F#
_BARE_POINT = re.compile(rf"(?:^[^\w.]*|[-(\[{_SIGNS}])\.(?=\d)")  # .5, p<.05
# Folding would run these into the digit before them, and so make 10² into 102.
_SMALL_DIGITS = "¹²³⁰⁴-⁻₀-₋¼-¾⅐-⅞"
_PART = re.compile(rf"\S+?(?:(?<=\d)(?=[{_SMALL_DIGITS}])|(?!\S))")


class Span(NamedTuple):
    """A token, and where the original text has it."""

    word: str
    start: int
    end: int


def signed_words(text: str) -> list[str]:
    """What `words` gives, with minus, plus, currency, percent and comparison signs.

    A minus is part of its number, and a suffix part of its word. Any other sign is a token, so
    that the space beside it does not matter. An exponent is a number of its own, and .5 is 0.5.

    >>> signed_words("C++ costs -18% or $4-5")
    ['c++', 'costs', '-18', '%', 'or', '$', '4', '5']
    """
    return _tokenize(text)


def is_sign(token: str) -> bool:
    """Whether the token is only a sign, with no letter or digit."""
    return not any(map(str.isalnum, token))


def word_spans(text: str) -> list[Span]:
    """The tokens of `signed_words`, each with its place in the text."""
    spans = []
    for part in _PART.finditer(text):
        ranges = _original_ranges(part[0])
        for word, start, end in _folded_spans(part[0]):
            first, last = ranges[min(start, len(ranges) - 1)], ranges[min(end, len(ranges)) - 1]
            spans.append(Span(word, part.start() + first.start, part.start() + last.stop))
    return spans


def _original_ranges(chunk: str) -> list[range]:
    """For each character of the folded chunk, the original characters that it came from."""
    ranges: list[range] = []
    start = 0
    for letter in chunk if chunk.isascii() else CharacterBreaker(chunk, "und"):
        ranges += [range(start, start + len(letter))] * len(fold(letter))
        start += len(letter)
    return ranges


def _folded_spans(chunk: str) -> list[Span]:
    """The chunk's tokens, with their offsets in the folded chunk."""
    folded = fold(chunk)
    minuses = {found.end() - 1 for found in _MINUS.finditer(folded)}
    points = {found.end() - 1 for found in _BARE_POINT.finditer(folded)}
    spans: list[Span] = []
    done = 0
    for word in chunk_words(chunk):
        start = folded.index(word, done)
        end = start + len(word)
        if start - 1 in points:
            word, start = "0." + word, start - 1
        if start - 1 in minuses:
            word, start = "-" + word, start - 1
        if suffix := _SUFFIX.match(folded, end):
            word, end = word + suffix[0], suffix.end()
        spans += _signs_between(folded, done, start, minuses)
        spans.append(Span(word, start, end))
        done = end
    return [*spans, *_signs_between(folded, done, len(folded), minuses)]


def _signs_between(folded: str, start: int, end: int, minuses: set[int]) -> Iterator[Span]:
    while start < end:
        found = _SIGN.match(folded, start, end)
        sign = found[0] if found else folded[start]
        if start in minuses:
            yield Span("-", start, start + 1)
        elif found:
            yield Span(_SPELLINGS.get(sign, sign), start, found.end())
        start += len(sign)


def _signed_chunk(chunk: str) -> tuple[str, ...]:
    tokens: list[str] = []
    for part in _PART.findall(chunk):
        if _may_hold_sign(fold(part)):
            tokens += [span.word for span in _folded_spans(part)]
        else:
            tokens += chunk_words(part)
    return tuple(tokens)


_tokenize = cached_tokenizer(_signed_chunk)
