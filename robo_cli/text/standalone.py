"""Which sentences can stand in a summary, away from their neighbours."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from robo_cli.text.lexicon import every_lexicon, lexicon
from robo_cli.text.marks import ends_sentence
from robo_cli.text.words import words

# A test that fewer sentences pass, as with capitals in a lower-case corpus, tells nothing.
_TELLING_SHARE = 0.25
_FEWEST_WORDS = 5
_FEWEST_IN_HEADLINE = 7  # shorter ones are mostly labels, with no verb
_WIRE = r"\((?:AFP|ANSA|AP|CNN|dpa|EFE|Lusa|Reuters|TTXVN|UPI|VNA|Xinhua|رويترز)\)"
_SOURCE = r"\([^()]{2,25}\)"
_PLACE = r"(?:[\w'.-]+,? ){1,5}"
_CAPITALS = r"[A-ZÀ-Ý][A-ZÀ-Ý'-]{2,}(?: [A-ZÀ-Ý'-]+)*(?:,(?: [\w.]+){1,3}){0,2}"
_DATED = r"[\w -]{3,25}, (?:\d\d?(?: \w+\.?)?|\w+\.? \d\d?)"
_DASH = r"(?:\s+[-_–]\s|\s*--|\s*—|\.-)\s*"
_DATELINES = (
    rf"(?:{_PLACE})?{_WIRE}{_DASH}",  # San Jose, Calif. (AP) -
    r"(?:[A-Z]\w+,? ){0,2}\(CNN\)\s*",
    rf"{_CAPITALS}(?: {_SOURCE})?{_DASH}",  # PARIS, March 3 (Agency) -
    rf"(?:{_DATED} )?{_SOURCE}{_DASH}",  # Brasília, 3 mar (Agency) -
    r"【[^】]{2,20}】\s*|\w{2,20}日电\s*(?:（[^）]{2,30}）)?\s*",
)
_DATELINE = re.compile(rf"(?:{'|'.join(_DATELINES)})(?=[\w\"“«'`])")
_FURNITURE = re.compile("|".join([*every_lexicon().furniture, r"\(.*\)\.?$"]))
_NOT_PROSE = ("://", "www.", "@", "©", " | ", "(Photo", "(Crédit", "•")
_QUOTATION = re.compile("(?:[\"“„«「]|``).*?(?:[\"”“»」]|'')")
_ATTRIBUTION_WORDS = 3  # enough for "a-t-elle"
_PAIRS = ("()", "[]", "«»", "「」")


def without_dateline(sentence: str, position: int) -> str:
    """A story's opening sentence is its best, so the dateline goes and the sentence stays."""
    found = _DATELINE.match(sentence) if position < 4 else None
    rest = sentence[found.end() :] if found else sentence
    return rest if found and not rest[0].islower() and words(rest) else sentence


def headlines(sentences: Sequence[str], positions: Sequence[int]) -> set[int]:
    """The first lines that lack a full stop, in a text whose other sentences have one."""
    if not _punctuated(sentences):
        return set()
    return {n for n, text in enumerate(sentences) if positions[n] == 0 and not ends_sentence(text)}


def _punctuated(sentences: Sequence[str]) -> bool:
    return sum(map(ends_sentence, sentences)) >= _TELLING_SHARE * len(sentences)


def _is_whole(text: str, position: int) -> bool:
    """A finished statement, or a headline that is long enough to be one."""
    if text.rstrip('"»” \xa0').endswith(("?", "？", "...", "…", ":", ",", ";")):
        return False
    return ends_sentence(text) or (position == 0 and len(words(text)) >= _FEWEST_IN_HEADLINE)


def _balanced(text: str) -> bool:
    curly = text.count("“") + text.count("”") + text.count("„")
    straight = text.count('"') + text.count("``") + text.count("''")
    return not (curly % 2 or straight % 2) and all(
        text.count(pair[0]) == text.count(pair[1]) for pair in _PAIRS
    )


def _is_prose(text: str) -> bool:
    """Bylines, credits and dates are nearly all capitalised."""
    chunks = text.split()
    names = sum(map(str.islower, chunks)) < 2 and sum(chunk[0].isupper() for chunk in chunks) >= 3
    return not (names or _FURNITURE.match(text) or any(map(text.__contains__, _NOT_PROSE)))


def _has_speaker(text: str, leaning: frozenset[str]) -> bool:
    """A sentence that opens with a quotation must say whose it is, and not by a pronoun."""
    quotation = _QUOTATION.match(text)
    after = words(text[quotation.end() :]) if quotation else None
    return after is None or (bool(after) and leaning.isdisjoint(after[:_ATTRIBUTION_WORDS]))


def standalone(
    sentences: Sequence[str], positions: Sequence[int], language: str, fitting: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """Those of the fitting sentences that read well alone."""
    leaning, tokens = lexicon(language).leaning, list(map(words, sentences))
    tests = [
        [not text[0].islower() for text in sentences],
        [_balanced(text) for text in sentences],
        [_is_prose(text) for text in sentences],
        [len(found) >= _FEWEST_WORDS for found in tokens],
        [leaning.isdisjoint(found[:1]) for found in tokens],
        [_has_speaker(text, leaning) for text in sentences],
    ]
    if _punctuated(sentences):
        tests.insert(0, list(map(_is_whole, sentences, positions)))
    allowed = fitting
    for passed in map(np.array, tests):
        if passed.mean() >= _TELLING_SHARE and (allowed & passed).any():
            allowed = allowed & passed
    return allowed
