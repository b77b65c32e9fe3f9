"""Undoes hard wrapping, without gluing a title to what follows it."""

import re
from itertools import pairwise
from typing import NamedTuple

from robo_cli.text.languages import closes_nothing, opens_sentence
from robo_cli.text.marks import LIST_MARKER, ends_sentence
from robo_cli.text.words import has_unspaced

_QUOTED_LINE = re.compile(r">(?:(?: ?>)* |>*$)")
_ADDRESS_OR_ITEM = re.compile(r"\S*(?:://|@)|www\.|\w\)")
_NARROWEST, _NARROWEST_UNSPACED, _WIDEST = 25, 15, 200  # margins, in characters
_OVERRUN = 1.25  # times the margin: a longer line was not wrapped
_NEARLY_FULL = 0.9  # of the margin
_RAGGED_SHARE = 0.2  # of all breaks: so many inside sentences, and short of a margin
_LONGEST_TITLE = 2  # lines
_LINE_END_HYPHEN = re.compile(r"-\n(?<=[^\W\d_]-\n)\s*")
_WORDS = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_SHORTEST_HEAD = 4  # "self-care" shows that "self-" makes compounds, but "in-depth" shows nothing
_FEWEST_CUTS = 2  # one may be a compound that the text also spells as one word

Halves = tuple[str, str]  # of a word, on each side of a hyphen at a line's end


class _Break(NamedTuple):
    """The place between two lines."""

    line: str
    following: str
    length: int  # of the line
    needed: int  # the width at which the next word would have stayed on it
    unfinished: bool  # no sentence ends here
    continued: bool  # the next line starts in lower case


class _Wrap(NamedTuple):
    width: int  # the margin that the lines reach, or 0 if there is none
    flowing: bool  # sentences run on from line to line, with or without a margin
    ragged: bool  # they do so at many lines, and no margin says where


def paragraphs(text: str, language: str, *, prose: bool) -> list[str]:
    """The text's lines, with those that wrapping broke joined again."""
    lines = [line.rstrip() for line in text.splitlines()]
    if text.count("\n>") > 1:
        lines = list(map(unquoted, lines))
    touching = [n for n in range(len(lines) - 1) if lines[n] and lines[n + 1]]
    double_spaced = not touching and not prose
    if double_spaced:  # Its blank lines say nothing about paragraphs.
        lines = [line for line in lines if line]
        touching = list(range(len(lines) - 1))
    pairs = ((n, lines[n], lines[n + 1].lstrip()) for n in touching)
    breaks = {n: _examine(a, b) for n, a, b in pairs if not _starts_item(a, b)}
    if not any(found.unfinished or found.continued for found in breaks.values()):
        return [line.lstrip() for line in lines if line]
    filled = [line for line in lines if line]
    wrap = _wrap_of(filled, list(breaks.values()), double_spaced, prose)
    return _join(lines, breaks, wrap, language)


def unquoted(line: str) -> str:
    """A line of an e-mail's reply, with spaces for its marks so that it keeps its length."""
    marks = _QUOTED_LINE.match(line)
    return (" " * marks.end() + line[marks.end() :]).rstrip() if marks else line


def _starts_item(line: str, following: str) -> bool:
    """Whether the next line starts an item of a list. Prose can wrap before a dash or a number."""
    marker = LIST_MARKER.match(following)
    if not marker:
        return False
    is_bullet = not following[0].isdigit() and not following[marker.end()].islower()
    return is_bullet or line.endswith(":") or bool(LIST_MARKER.match(line.lstrip()))


def _examine(line: str, following: str) -> _Break:
    length, word = len(line.expandtabs()), following.partition(" ")[0]
    return _Break(
        line,
        following,
        length,
        needed=length + 1 + (1 if _is_tight(word[0]) else len(word)),
        unfinished=not ends_sentence(line),
        continued=word[0].islower() and word[:2].islower() and not _ADDRESS_OR_ITEM.match(word),
    )


def _join(lines: list[str], breaks: dict[int, _Break], wrap: _Wrap, language: str) -> list[str]:
    cuts = cut_words("\n".join(lines)) if wrap.flowing else set()
    joined: list[list[str]] = []  # each paragraph's lines, each after the space that joins it
    for number, line in enumerate(map(str.lstrip, lines)):
        before = breaks.get(number - 1)
        near_top = len(joined) == 1 and len(joined[0]) <= _LONGEST_TITLE
        if before and _was_wrapped(before, wrap, language, near_top):
            if cuts and halves(before.line, line) in cuts:
                joined[-1][-1] = joined[-1][-1].removesuffix("-")
            joined[-1].append(glue(before.line, line) + line)
        elif line:
            joined.append([line])
    return ["".join(pieces) for pieces in joined]


def _was_wrapped(found: _Break, wrap: _Wrap, language: str, near_top: bool) -> bool:
    if not wrap.flowing:
        return False
    if found.unfinished and found.continued:
        return True
    is_full = found.length <= _OVERRUN * wrap.width and found.needed > wrap.width
    if is_full or wrap.ragged:
        # A title can reach the margin by chance.
        title = near_top and found.unfinished and opens_sentence(found.following, language)
        return not title or closes_nothing(found.line, language)
    if not found.unfinished:
        return found.continued  # After an abbreviation; the splitter has the last word.
    starts_anew = opens_sentence(found.following, language)
    return closes_nothing(found.line, language, longest=3) and not starts_anew


def _wrap_of(lines: list[str], breaks: list[_Break], double_spaced: bool, prose: bool) -> _Wrap:
    width = _margin(lines, breaks, prose)
    if width and not any(map(ends_sentence, lines)):
        width = width if _all_reach(breaks, width) else 0
    elif width:
        is_wrapped = _is_wrapped_at(width, lines, breaks, double_spaced, prose)
        width = _narrowed(width, breaks) if is_wrapped else 0
    inside = [] if double_spaced else _inside_sentences(lines, breaks)
    unexplained = [found for found in inside if not width or found.needed < _NEARLY_FULL * width]
    ragged = len(unexplained) >= max(2, _RAGGED_SHARE * len(breaks))
    return _Wrap(width, flowing=prose or bool(inside or width), ragged=ragged)


def _inside_sentences(lines: list[str], breaks: list[_Break]) -> list[_Break]:
    """The breaks before lower case, if the text's sentences start with capitals."""
    if lines[0].lstrip()[0].islower() or not any(map(ends_sentence, lines)):
        return []
    inside = [found for found in breaks if found.unfinished and found.continued]
    after_stop = [found.continued for found in breaks if not found.unfinished]
    return inside if sum(after_stop) <= len(after_stop) / 2 else []


def _margin(lines: list[str], breaks: list[_Break], prose: bool) -> int:
    """The width that the text is wrapped at if it is wrapped at all, or 0 if it cannot be."""
    lengths = sorted(found.length for found in breaks if found.unfinished)
    if not lengths:
        return 0
    # An address or a paragraph left unwrapped can overrun the margin by any amount.
    usual = lengths[(len(lengths) - 1) * 3 // 4]
    width = max(found.length for found in breaks if found.length <= _OVERRUN * usual)
    narrowest = _NARROWEST_UNSPACED if has_unspaced(lines[0]) else _NARROWEST
    overrunning = sum(len(line) for line in lines if len(line) > _OVERRUN * width)
    mostly_overrun = not prose and overrunning > 0.7 * sum(map(len, lines))
    return width if narrowest <= width <= _WIDEST and not mostly_overrun else 0


def _all_reach(breaks: list[_Break], width: int) -> bool:
    """Without punctuation, only lines that all reach the margin tell a transcript from a list."""
    reaching = sum(found.length <= width < found.needed for found in breaks)
    return reaching >= max(5, 0.9 * len(breaks))


def _is_wrapped_at(
    width: int, lines: list[str], breaks: list[_Break], double_spaced: bool, prose: bool
) -> bool:
    """Whether the lines that come near this margin mostly stop in mid-sentence."""
    full = _full_lines(breaks, width)
    broken = [found for found in full if found.unfinished]
    initials = "".join(line.lstrip()[0] for line in lines)
    is_caseless = initials.lower() == initials.upper()
    only_the_title = all(found.line == lines[0] for found in broken)
    if not broken or (only_the_title and (is_caseless or double_spaced)):
        return False
    runs_on_in_lower_case = any(found.continued for found in broken)
    if prose and runs_on_in_lower_case:
        return True
    if not (runs_on_in_lower_case or is_caseless or len(broken) >= 3):
        return False
    unfinished = sum(found.unfinished for found in breaks)
    return len(broken) >= len(full) / 2 and len(broken) >= unfinished / 3


def _narrowed(width: int, breaks: list[_Break]) -> int:
    """The widest margin that would have moved down nearly every word that was moved."""
    broken = [found for found in _full_lines(breaks, width) if found.unfinished]
    surely_wrapped = [found for found in broken if found.continued] or broken
    needed = sorted(found.needed for found in surely_wrapped)
    outliers = len(needed) // 20  # One line in twenty may have been broken early by hand.
    least_needed = needed[outliers]
    return min(width, least_needed - 1)


def _full_lines(breaks: list[_Break], width: int) -> list[_Break]:
    return [found for found in breaks if found.needed > 0.8 * width]


def _is_tight(char: str) -> bool:
    """Whether a character takes no space around it, as Chinese and its punctuation do."""
    return "\u3000" <= char <= "\u303f" or "\uff01" <= char <= "\uff65" or bool(has_unspaced(char))


def glue(line: str, following: str) -> str:
    """What stood between two lines before they were wrapped."""
    hyphenated = line[-1] == "-" and line[-2:-1].isalnum()
    return "" if hyphenated or (_is_tight(line[-1]) and _is_tight(following[0])) else " "


def unwrapped(lines: list[str]) -> str:
    """Lines that are known to run on, as one."""
    later = (glue(before, line) + line for before, line in pairwise(lines))
    return "".join([*lines[:1], *later])


def cut_words(text: str, *, typeset: bool = False) -> set[Halves]:
    """The words that a line's end cuts, as in "gov-ernment" but not in "well-known".

    The evidence is how the text spells them elsewhere. Where there is none, a word counts as cut if
    the text is `typeset`, or if most of its other hyphens cut words.
    """
    pieces = _LINE_END_HYPHEN.split(text)
    cuts = {halves(a + "-", b) for a, b in pairwise(pieces) if b[:1].islower()}
    if not cuts:
        return cuts
    # A word that holds a line's end shows no spelling, and has a null character there.
    chunks = [chunk for chunk in set("\0".join(pieces).split()) if "\0" not in chunk]
    whole = set(_WORDS.findall(" ".join(chunks).casefold()))
    joined = {(a, b) for a, b in cuts if a + b in whole}
    heads = {word.partition("-")[0] for word in whole if word.find("-") >= _SHORTEST_HEAD}
    kept = {
        (a, b) for a, b in cuts - joined if a in heads or f"{a}-{b}" in whole or {a, b} <= whole
    }
    hyphenates = typeset or (len(joined) >= _FEWEST_CUTS and len(joined) > len(kept))
    return cuts - kept if hyphenates else joined


def halves(line: str, following: str) -> Halves:
    """The letters on each side of the hyphen that ends a line."""
    before, after = re.search(r"[^\W\d_]*(?=-$)", line[-50:]), re.match(r"[^\W\d_]*", following)
    return (before[0].casefold(), after[0].casefold()) if before and after else ("", "")
