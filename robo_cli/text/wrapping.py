"""Undoes hard wrapping, without gluing a title to what follows it."""

import re
from typing import NamedTuple

from robo_cli.text.hyphens import cut_words, halves
from robo_cli.text.languages import closes_nothing, opens_sentence
from robo_cli.text.marks import ends_sentence
from robo_cli.text.words import has_unspaced

_QUOTED_LINE = re.compile(r"^(?:> ?)+(?<!>)|^>+$", re.MULTILINE)  # as in a reply to an e-mail
_WIDTHS = range(25, 201)
_OVERRUN = 1.25  # times the margin: a longer line was not wrapped


class _Break(NamedTuple):
    line: str
    following: str
    length: int  # of the line
    needed: int  # the width at which the next word would have stayed on it
    unfinished: bool  # no sentence ends here
    continued: bool  # the next line starts in lower case


def paragraphs(text: str, language: str, *, prose: bool) -> list[str]:
    """The text's lines, with those that wrapping broke joined again."""
    if text.count("\n>") > 1:
        text = _QUOTED_LINE.sub(lambda marks: " " * len(marks[0]), text)
    lines = [line.rstrip() for line in text.splitlines()]
    touching = [n for n in range(len(lines) - 1) if lines[n] and lines[n + 1]]
    if spaced := not touching and not prose:  # double spacing says nothing about paragraphs
        lines = list(filter(None, lines))
        touching = list(range(len(lines) - 1))
    breaks = {n: _examine(lines[n], lines[n + 1].lstrip()) for n in touching}
    width = _wrap_width(list(filter(None, lines)), list(breaks.values()), spaced, prose)
    cuts = cut_words("\n".join(lines)) if width or prose else set()
    joined: list[list[str]] = []
    for number, line in enumerate(map(str.lstrip, lines)):
        before = breaks.get(number - 1)
        near_top = len(joined) == 1 and len(joined[0]) <= 3
        if before and _was_wrapped(before, width, language, prose, near_top):
            if cuts and halves(before.line, line) in cuts:
                joined[-1][-1] = joined[-1][-1].removesuffix("-")
            joined[-1] += glue(before.line, line), line
        elif line:
            joined.append([line])
    return ["".join(pieces) for pieces in joined]


def _was_wrapped(found: _Break, width: int, language: str, prose: bool, near_top: bool) -> bool:
    if found.unfinished and found.continued:
        return prose or width > 0
    if found.length <= _OVERRUN * width and found.needed > width:
        # A title can reach the margin by chance.
        title = near_top and opens_sentence(found.following, language)
        return not title or closes_nothing(found.line, language)
    if not (prose and found.unfinished):
        return False
    if found.length >= _WIDTHS.start and closes_nothing(found.line, language, longest=3):
        return True  # whatever the margin, as a PDF's columns differ
    # In a proportional font, a full line may have fewer letters than most.
    full = found.length <= _OVERRUN * width and found.needed > 0.9 * width
    return full and not opens_sentence(found.following, language)


def _examine(line: str, following: str) -> _Break:
    length = len(line.expandtabs())
    word = 1 if _is_tight(following[0]) else len(following.partition(" ")[0])
    unfinished, continued = not ends_sentence(line), following[0].islower()
    return _Break(line, following, length, length + 1 + word, unfinished, continued)


def _wrap_width(lines: list[str], breaks: list[_Break], spaced: bool, prose: bool) -> int:
    """The width that the text is wrapped at, or 0 if it is not."""
    unfinished = [found for found in breaks if found.unfinished]
    if not unfinished:
        return 0
    # An address or a paragraph left unwrapped can overrun the margin by any amount.
    usual = sorted(found.length for found in unfinished)[(len(unfinished) - 1) * 3 // 4]
    width = max(found.length for found in breaks if found.length <= _OVERRUN * usual)
    narrowest = 15 if has_unspaced(lines[0]) else _WIDTHS.start
    overrunning = sum(len(line) for line in lines if len(line) > _OVERRUN * width)
    if not narrowest <= width < _WIDTHS.stop or (
        not prose and overrunning > 0.7 * sum(map(len, lines))
    ):
        return 0
    if not any(map(ends_sentence, lines)):
        # Without punctuation, only lines that all reach the margin tell a transcript from a list.
        exact = sum(found.length <= width < found.needed for found in unfinished)
        return width if exact >= max(5, 0.9 * len(unfinished)) else 0
    full = [found for found in breaks if found.needed > 0.8 * width]
    broken = [found for found in full if found.unfinished]
    certain = sorted(found.needed for found in broken if found.continued)
    caseless = not any(
        first.isupper() or first.islower() for first in (s.lstrip()[0] for s in lines)
    )
    if (caseless or spaced) and all(found.line == lines[0] for found in broken):
        return 0  # that is a title
    evident = certain or caseless or len(broken) >= 3
    mostly = 2 * len(broken) >= len(full) and 3 * len(broken) >= len(unfinished)
    if not ((evident and mostly) or (prose and certain)):
        return 0
    needs = certain or sorted(found.needed for found in broken)
    return min(width, needs[len(needs) // 20] - 1)


def _is_tight(char: str) -> bool:
    """Whether a character takes no space around it, as Chinese and its punctuation do."""
    return "\u3000" <= char <= "\u303f" or "\uff01" <= char <= "\uff65" or bool(has_unspaced(char))


def glue(line: str, following: str) -> str:
    """What stood between two lines before they were wrapped."""
    hyphenated = line[-1] == "-" and line[-2:-1].isalnum()
    return "" if hyphenated or (_is_tight(line[-1]) and _is_tight(following[0])) else " "
