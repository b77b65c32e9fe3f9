"""Undoes hard wrapping, without gluing a title to what follows it."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from robo_cli.text.hyphens import cut_words, halves
from robo_cli.text.languages import opens_sentence
from robo_cli.text.words import has_unspaced

_ENDS_SENTENCE = re.compile(r"[.!?…。！？؟।۔][\s\"'’”»)\]」』]*$")
_WIDTHS = range(30, 201)
_OVERRUN = 1.25  # times the margin: a longer line was not wrapped


class _Break(NamedTuple):
    length: int  # of the line before it
    needed: int  # the width at which the next word would have stayed on that line
    unfinished: bool  # no sentence ends here
    continued: bool  # the next line starts in lower case


def paragraphs(text: str, language: str, *, prose: bool) -> list[str]:
    """The text's lines, with those that wrapping broke joined again."""
    lines = [line.rstrip() for line in text.splitlines()]
    touching = [n for n in range(len(lines) - 1) if lines[n] and lines[n + 1]]
    if not touching and not prose:  # double spacing says nothing about paragraphs
        lines = list(filter(None, lines))
        touching = list(range(len(lines) - 1))
    breaks = {n: _examine(lines[n], lines[n + 1].lstrip()) for n in touching}
    width = _wrap_width(list(filter(None, lines)), list(breaks.values()))
    joined: list[list[str]] = []
    cuts = cut_words("\n".join(lines)) if width or prose else set()
    for number, line in enumerate(map(str.lstrip, lines)):
        before = breaks.get(number - 1)
        near_top = len(joined) == 1 and len(joined[0]) <= 3
        if before and _was_wrapped(
            before, width, prose, near_top, partial(opens_sentence, line, language)
        ):
            if cuts and halves(lines[number - 1], line) in cuts:
                joined[-1][-1] = joined[-1][-1].removesuffix("-")
            joined[-1] += _glue(lines[number - 1], line), line
        elif line:
            joined.append([line])
    return ["".join(pieces) for pieces in joined]


def _was_wrapped(
    found: _Break, width: int, prose: bool, near_top: bool, fresh_start: Callable[[], bool]
) -> bool:
    if found.unfinished and found.continued:
        return prose or width > 0
    if not width or found.length > _OVERRUN * width:
        return False
    if found.needed > width:
        return not (near_top and fresh_start())  # a title can reach the margin by chance
    # In a proportional font, as in a PDF, a full line may have fewer letters than most.
    return prose and found.unfinished and found.needed > 0.9 * width and not fresh_start()


def ends_sentence(line: str) -> bool:
    return bool(_ENDS_SENTENCE.search(line[-8:]))


def _examine(line: str, following: str) -> _Break:
    length = len(line.expandtabs())
    word = 1 if _is_tight(following[0]) else len(following.partition(" ")[0])
    return _Break(length, length + 1 + word, not ends_sentence(line), following[0].islower())


def _wrap_width(lines: list[str], breaks: list[_Break]) -> int:
    """The width that the text is wrapped at, or 0 if it is not."""
    unfinished = [found for found in breaks if found.unfinished]
    if not unfinished:
        return 0
    # An address or a paragraph left unwrapped can overrun the margin by any amount.
    usual = sorted(found.length for found in unfinished)[(len(unfinished) - 1) * 3 // 4]
    width = max(found.length for found in breaks if found.length <= _OVERRUN * usual)
    narrowest = _WIDTHS.start // 2 if has_unspaced(lines[0]) else _WIDTHS.start
    if not narrowest <= width < _WIDTHS.stop:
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
    evident = certain or len(broken) >= (1 if caseless else 3)
    if not evident or 2 * len(broken) < len(full) or 3 * len(broken) < len(unfinished):
        return 0
    needs = certain or sorted(found.needed for found in broken)
    return min(width, needs[len(needs) // 20] - 1)


def _is_tight(char: str) -> bool:
    """Whether a character takes no space around it, as Chinese and its punctuation do."""
    return "\u3000" <= char <= "\u303f" or "\uff01" <= char <= "\uff65" or bool(has_unspaced(char))


def _glue(line: str, following: str) -> str:
    hyphenated = line[-1] == "-" and line[-2:-1].isalnum()
    return "" if hyphenated or (_is_tight(line[-1]) and _is_tight(following[0])) else " "
