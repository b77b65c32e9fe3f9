"""The one word splitter, for summaries, pairs and ROUGE's Unicode tokens, in every language."""

import re
import sys
import unicodedata
from functools import lru_cache
from itertools import chain

from icu4py.breakers import WordBreaker

# Thai, Lao, Myanmar, Khmer, kana and Han: scripts that put no space between words.
has_unspaced = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff]"
).search
_has_letter = re.compile(r"[^\W_]").search
_APOSTROPHES = str.maketrans("'’‘", "   ")
# NFKC takes Thai and Lao "am" apart, which hides words from ICU's dictionaries. Folding gives the
# Turkish capital İ a second dot.
_REPAIRS = (("\u0e4d\u0e32", "\u0e33"), ("\u0ecd\u0eb2", "\u0eb3"), ("i\u0307", "i"))
# ICU never cuts a run of Latin letters, and always cuts at these marks.
_LATIN, _EDGE = "[a-z\xdf-\xf6\xf8-\u024f]+", '[.,;:!?"()«»“”]*'
_plain_latin = re.compile(f"{_EDGE}({_LATIN})(?:[-'’]({_LATIN}))?{_EDGE}").fullmatch
_LONGEST_CACHED = 40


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


def _segment(chunk: str) -> tuple[str, ...]:
    folded = fold(chunk)
    if plain := _plain_latin(folded):  # starting ICU takes ten times as long as this test
        first, second = plain.groups()
        return (sys.intern(first), sys.intern(second)) if second else (sys.intern(first),)
    pieces = WordBreaker(folded.translate(_APOSTROPHES), "und")
    return tuple(map(sys.intern, filter(_has_letter, pieces)))


_segment_cached = lru_cache(maxsize=1 << 17)(_segment)


def words(text: str) -> list[str]:
    """The case-folded words of a text. An apostrophe ends a word."""
    # No word spans a space, and most chunks between spaces have been seen before.
    chunks = text.split()
    short = max(map(len, chunks), default=0) <= _LONGEST_CACHED
    return list(chain.from_iterable(map(_segment_cached if short else _segment, chunks)))


def count_words(text: str) -> int:
    """Length under a budget: chunks between spaces, or words where the script has no spaces."""
    if text.isascii() or not has_unspaced(text):
        return len(text.split())
    return sum(len(_segment(chunk)) if has_unspaced(chunk) else 1 for chunk in text.split())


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
