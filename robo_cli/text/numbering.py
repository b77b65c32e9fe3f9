"""Tokenizes many texts into ids over one vocabulary, with no Python object for each token."""

from __future__ import annotations

import string
from array import array
from collections.abc import Callable, Iterable, Sequence

from robo_cli._kernel.numbering import Numbering
from robo_cli._kernel.strings import count_chunks, texts_holding
from robo_cli.text.signs import signed_words
from robo_cli.text.words import PLAIN_SPACES, count_words, words

# The vocabulary, in order of first appearance; the ids; and where each text's ids start.
IdArrays = tuple[list[str], "array[int]", "array[int]"]
Stem = Callable[[list[str]], list[str]]

_LOWER_CASE = PLAIN_SPACES.translate(
    bytes.maketrans(string.ascii_uppercase.encode(), string.ascii_lowercase.encode())
)
# These ranges hold the spaces beyond ASCII, and the scripts that put no space between words.
_HARD_TO_COUNT = "\x85-\xa0\u0e00-\u200a\u2028-\uffff"
_CLOSING_MARKS = b'.,;:!?")'


def chunk_numbering(
    split: Callable[[str], Iterable[str]], stem: Stem | None = None
) -> Numbering[str]:
    """Gives ids to the tokens that `split` finds, none of which may span white space.

    `split` is called once for each distinct chunk between ASCII spaces.
    """
    return Numbering(PLAIN_SPACES, split, stem)


def word_numbering(stem: Stem | None = None) -> Numbering[str]:
    """The same as `chunk_numbering(words)`, but faster."""
    # Capitals and closing marks change no word, and without them fewer chunks are distinct.
    return Numbering(_LOWER_CASE, _lower_case_words, stem, _CLOSING_MARKS)


def _lower_case_words(chunk: str) -> Sequence[str]:
    return (chunk,) if chunk.isascii() and chunk.isalpha() else words(chunk)


# A numbering remembers the words that it has met, and text after text has much the same ones.
WORDS = word_numbering()
SIGNED_WORDS = chunk_numbering(signed_words)


def count_each(texts: Sequence[str]) -> list[int]:
    """`count_words` of each text."""
    counts = count_chunks(texts)
    for index in texts_holding(texts, _HARD_TO_COUNT):
        counts[index] = count_words(texts[index])
    return counts
