"""The one word splitter, for summaries, pairs and ROUGE's Unicode tokens, in every language."""

import re
import sys
import unicodedata
from collections.abc import Callable
from typing import TypeVar

from icu4py.breakers import WordBreaker

Token = TypeVar("Token")

# Thai, Lao, Myanmar, Khmer, kana and Han: scripts that put no space between words.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
has_unspaced = re.compile(f"[{UNSPACED}]").search
has_thai = re.compile("[\u0e01-\u0eff]").search  # or Lao
_has_letter = re.compile(r"[^\W_]").search
_APOSTROPHES = str.maketrans("'’‘", "   ")
# NFKC takes Thai and Lao "am" apart, which hides words from ICU's dictionaries. Folding gives the
# Turkish capital İ a second dot.
_REPAIRS = (("\u0e4d\u0e32", "\u0e33"), ("\u0ecd\u0eb2", "\u0eb3"), ("i\u0307", "i"))
# ICU never cuts a run of Latin or Cyrillic letters and digits, and always cuts at these marks.
_RUN = "[0-9a-z\\xdf-\\xf6\\xf8-\\u024f\\u0430-\\u045f\\u1e00-\\u1eff]++"
_EDGE = r"""[-.,;:!?"'()\[\]«»“”‘’—–$%]*+"""
_match_simple_word = re.compile(f"{_EDGE}({_RUN})(?:[-'’]({_RUN}))?{_EDGE}").fullmatch
_MAX_CACHED_LENGTH = 40  # characters
_MAX_CACHE_SIZE = 1 << 18  # chunks


def fold(text: str) -> str:
    """Normalise and case-fold, without invisible characters."""
    if text.isascii():
        return text.lower()
    if not text.isprintable():
        text = "".join(char for char in text if unicodedata.category(char) not in ("Cf", "Cs"))
    text = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    for broken, whole in _REPAIRS:
        text = text.replace(broken, whole)
    return text


def chunk_words(chunk: str) -> tuple[str, ...]:
    """The words of a text that has no space."""
    folded = fold(chunk)
    if simple := _match_simple_word(folded):  # Starting ICU takes ten times as long as this test.
        first, second = simple.groups()
        return (sys.intern(first), sys.intern(second)) if second else (sys.intern(first),)
    pieces = WordBreaker(folded.translate(_APOSTROPHES), "und")
    return tuple(map(sys.intern, filter(_has_letter, pieces)))


class ChunkCache(dict[str, tuple[Token, ...]]):
    """Splits texts chunk by chunk: no token spans a space, and most chunks were seen before.

    Threads may share one, since at worst they split a chunk twice.
    """

    def __init__(self, split: Callable[[str], tuple[Token, ...]]) -> None:
        self._split = split

    def __missing__(self, chunk: str) -> tuple[Token, ...]:
        tokens = self._split(chunk)
        if len(self) >= _MAX_CACHE_SIZE:
            self.clear()
        if len(chunk) <= _MAX_CACHED_LENGTH:
            self[chunk] = tokens
        return tokens

    def tokens(self, text: str) -> list[Token]:
        found: list[Token] = []
        for chunk in text.split():
            found += self[chunk]
        return found


_cache = ChunkCache(chunk_words)


def words(text: str) -> list[str]:
    """The case-folded words of a text. An apostrophe ends a word."""
    return _cache.tokens(text)


def count_words(text: str) -> int:
    """The length that a budget counts: chunks between spaces, or words in unspaced scripts."""
    if text.isascii() or not has_unspaced(text):
        return len(text.split())
    return sum(len(chunk_words(chunk)) if has_unspaced(chunk) else 1 for chunk in text.split())


def first_words(text: str, limit: int) -> str:
    """The longest start of a text that `count_words` finds within the limit."""
    for chunk in re.finditer(r"\S+", text):
        length = count_words(chunk[0])
        if length > limit:
            end = chunk.start()
            for piece in WordBreaker(chunk[0], "und"):
                if not limit:
                    break
                end += len(piece)
                limit -= bool(_has_letter(piece))
            return text[:end]
        limit -= length
    return text
