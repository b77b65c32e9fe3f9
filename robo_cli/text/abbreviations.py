"""What the word before a full stop says about whether a sentence ends there."""

import re
from enum import Enum, auto
from functools import lru_cache

from robo_cli.text.lexicon import SHARED, lexicon
from robo_cli.text.words import has_thai

_BEFORE_WORD = re.compile(r"""[\s(\["“„‘«`/—–-]|(?<!\w)'""")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]{1,2}")  # U.S, a.m, Ph.D


class Kind(Enum):
    PLAIN = auto()
    TITLE = auto()  # never ends a sentence: "Dr."
    ABBREVIATION = auto()  # ends one if another plainly starts: "St."
    LABEL = auto()  # ends one unless a number follows: "No."


@lru_cache(maxsize=1 << 16)
def classify(chunk: str, language: str, *, any_case: bool) -> Kind:
    """The kind of the word that ends a chunk. `any_case` is for a text that is all in one case."""
    word, known = _BEFORE_WORD.split(chunk)[-1], lexicon(language)
    spellings = {word, word.capitalize()} if any_case and len(word) > 1 else {word}
    # Thai has no other use for a full stop.
    if spellings & known.titles or has_thai(word[-1:]):
        return Kind.TITLE
    if word.isdigit():
        return Kind.ABBREVIATION if known.dotted_ordinals and len(word) <= 2 else Kind.PLAIN
    is_initial = len(word) == 1 and word.lower() != word.upper()
    if is_initial or word in known.abbreviations or _DOTTED.fullmatch(word):
        return Kind.ABBREVIATION
    if spellings & known.before_numbers:
        return Kind.LABEL
    has_own_list = known.abbreviations != lexicon(SHARED).abbreviations
    if not has_own_list and word.isalpha() and _sentencex_lists(word, language):
        return Kind.ABBREVIATION
    return Kind.PLAIN


def _sentencex_lists(word: str, language: str) -> bool:
    """sentencex has many languages' abbreviations, and shows them by not cutting after one."""
    import sentencex

    return len(sentencex.segment(language, f"x {word}. Xx")) == 1
