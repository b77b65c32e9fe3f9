"""Many texts at once as word ids over one vocabulary, with no Python object for each token."""

import re
import string
from collections.abc import Callable, Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from robo_cli._kernel.numbering import count_chunks, number_chunks, substitute, texts_holding
from robo_cli.text.words import UNSPACED, count_words, words

# The vocabulary, in order of first appearance; the ids; and where each text's ids start.
Rows = tuple[list[str], NDArray[np.int32], NDArray[np.int64]]

_SPACES = bytes(code for code in range(128) if chr(code).isspace())
_KEEP_CASE = bytes.maketrans(_SPACES, b" " * len(_SPACES))
_LOWER_CASE = _KEEP_CASE.translate(
    bytes.maketrans(string.ascii_uppercase.encode(), string.ascii_lowercase.encode())
)
_CLOSING_MARKS = b'.,;:!?")'


def number_texts(texts: Iterable[str], split: Callable[[str], Iterable[str]]) -> Rows:
    """What `split` finds in each text, provided that none of its tokens spans white space.

    It is called once for each distinct chunk between ASCII spaces, which may hold other spaces.
    """
    chunks, ids, starts = number_chunks(texts, _KEEP_CASE)
    return substitute(ids, starts, map(split, chunks))


def number_words(texts: Iterable[str]) -> Rows:
    """The same as `number_texts(texts, words)`, but faster."""
    # Capitals and closing marks change no word, and without them fewer chunks are distinct.
    chunks, ids, starts = number_chunks(texts, _LOWER_CASE, _CLOSING_MARKS)
    found = ((chunk,) if chunk.isascii() and chunk.isalpha() else words(chunk) for chunk in chunks)
    return substitute(ids, starts, found)


def count_each(texts: list[str]) -> NDArray[np.int64]:
    """`count_words` of each text."""
    counts = count_chunks(texts)
    for index in unspaced_among(texts):
        counts[index] = count_words(texts[index])
    return counts


def unspaced_among(texts: list[str]) -> list[int]:
    """The index of each text that holds a script with no space between its words."""
    return texts_holding(texts, _is_unspaced())


@cache
def _is_unspaced() -> bytes:
    flags = np.zeros(ord(max(UNSPACED)) + 1, np.uint8)
    for first, last in re.findall("(.)-(.)", UNSPACED):
        flags[ord(first) : ord(last) + 1] = True
    return flags.tobytes()
