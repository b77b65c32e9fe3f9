"""The one word splitter, for summaries, pairs and ROUGE's Unicode tokens, in every language."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import TypeVar

from icu4py.breakers import WordBreaker

from robo_cli._kernel.numbering import Numbering

Token = TypeVar("Token")

# Thai, Lao, Myanmar, Khmer, kana and Han: scripts that put no space between words.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
has_unspaced = re.compile(f"[{UNSPACED}]").search
has_thai = re.compile("[\u0e01-\u0eff]").search  # or Lao
_has_letter = re.compile(r"[^\W_]").search
_APOSTROPHES = str.maketrans("'’‘", "   ")
# NFKC takes Thai and Lao "am" apart, which hides words from ICU's dictionaries. Folding gives the
# Turkish capital İ a second dot. I is the capital of both i and Turkish ı, so all are one letter.
_REPAIRS = (("\u0e4d\u0e32", "\u0e33"), ("\u0ecd\u0eb2", "\u0eb3"), ("i\u0307", "i"), ("ı", "i"))
# A writer may leave these out: Arabic's tatweel, and the vowel marks of Arabic and of Hebrew.
OPTIONAL_MARK = re.compile(
    "[\u0640\u064b-\u0652\u0670\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7]"
)
# ICU keeps these within a word, though they only stand where a space was lost, or mark emphasis.
GLUE = re.compile(
    r"""
    (?<=[^\W\d_]) : (?=[^\W\d_])
      # Initials stay whole, as in U.S., Ph.D. and W.Bush, and so does the name of a site.
    | (?: (?<=[^\W\d_]{3}) \. (?=[^\W\d_]) | (?<=[^\W\d_]{2}) \. (?=[^\W\d_]{2}) )
      (?! (?:[\w-]{1,40}\.){0,3} (?:com|net|org|edu|gov|io|br|cn|fr|jp|ru|uk|vn) \b )
    | (?<!\w) _++ | (?<!_) _++ (?!\w)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_has_inner_mark = re.compile("[:._'’‘]").search
# ICU never cuts a run of Latin or Cyrillic letters and digits, and always cuts at these marks.
_RUN = "[0-9a-z\\xdf-\\xf6\\xf8-\\u024f\\u0430-\\u045f\\u1e00-\\u1eff]++"
_EDGE = r"""[-.,;:!?"'()\[\]«»“”‘’—–$%]*+"""
_match_simple_word = re.compile(f"{_EDGE}({_RUN})(?:[-'’]({_RUN}))?{_EDGE}").fullmatch
_SPACES = bytes(code for code in range(128) if chr(code).isspace())
PLAIN_SPACES = bytes.maketrans(_SPACES, b" " * len(_SPACES))


def fold(text: str) -> str:
    """Normalise and case-fold, without invisible characters or optional marks."""
    if text.isascii():
        return text.lower()
    if not text.isprintable():
        text = "".join(char for char in text if unicodedata.category(char) not in ("Cf", "Cs"))
    text = unicodedata.normalize("NFKC", text).casefold()
    text = unicodedata.normalize("NFKC", OPTIONAL_MARK.sub("", text))
    for broken, whole in _REPAIRS:
        text = text.replace(broken, whole)
    return text


def chunk_words(chunk: str) -> tuple[str, ...]:
    """The words of a text that has no space."""
    folded = fold(chunk)
    if simple := _match_simple_word(folded):  # Starting ICU takes ten times as long as this test.
        first, second = simple.groups()
        return (first, second) if second else (first,)
    if _has_inner_mark(folded):  # Most Chinese and Japanese has none, and its chunks are long.
        folded = GLUE.sub(" ", folded.translate(_APOSTROPHES))
    return tuple(filter(_has_letter, WordBreaker(folded, "und")))


def cached_tokenizer(split_chunk: Callable[[str], Iterable[Token]]) -> Callable[[str], list[Token]]:
    """A tokenizer that splits each distinct chunk between spaces only once."""

    def split(chunk: str) -> list[Token]:  # The kernel's chunks end only at ASCII spaces.
        return [token for part in chunk.split() for token in split_chunk(part)]

    return Numbering(PLAIN_SPACES, split).tokenize


_tokenize = cached_tokenizer(chunk_words)


def words(text: str) -> list[str]:
    """The case-folded words of a text. An apostrophe ends a word."""
    return _tokenize(text)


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
