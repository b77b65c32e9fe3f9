"""Joins the lines of hard-wrapped text, without joining a title to its first paragraph."""

import re
from itertools import pairwise
from typing import NamedTuple

from robo_cli.text.languages import ends_mid_phrase, opens_sentence
from robo_cli.text.punctuation import LIST_MARKER, ends_sentence
from robo_cli.text.words import has_unspaced

_QUOTED_LINE = re.compile(r">(?:(?: ?>)* |>*$)")
_ADDRESS_OR_ITEM = re.compile(r"\S*(?:://|@)|www\.|\w\)")
_MIN_WIDTH, _MIN_UNSPACED_WIDTH, _MAX_WIDTH = 25, 15, 200  # margins, in characters
_OVERRUN = 1.25  # times the margin: a longer line was not wrapped
_NEARLY_FULL = 0.9  # of the margin
# If this share of the breaks are mid-sentence and short of the margin, all lines count as wrapped.
_RAGGED_SHARE = 0.2
_MAX_TITLE_LINES = 2
_LINE_END_HYPHEN = re.compile(r"-\n(?<=[^\W\d_]-\n)\s*")
_WORDS = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
# "self-care" shows that "self-" makes compounds, but "in-depth" shows nothing of "in-".
_MIN_PREFIX_LENGTH = 4
_MIN_HYPHENATED_WORDS = 2  # A single one may be a compound that is also spelled as one word.

WordHalves = tuple[str, str]  # of a word, on each side of a hyphen at a line's end


class _LineBreak(NamedTuple):
    """The place between two lines."""

    line: str
    following: str
    length: int  # of the line
    needed_width: int  # the width at which the next word would have stayed on it
    unfinished: bool  # no sentence ends here
    continued: bool  # the next line starts in lower case


class _Wrapping(NamedTuple):
    width: int  # the margin that the lines reach, or 0 if there is none
    flowing: bool  # sentences run on from line to line, with or without a margin
    ragged: bool  # sentences run on at many lines, and no margin explains where


def paragraphs(text: str, language: str, *, prose: bool) -> list[str]:
    """The text's lines, with those that wrapping broke joined again."""
    lines = [line.rstrip() for line in text.splitlines()]
    if text.count("\n>") > 1:
        lines = list(map(unquoted, lines))
    adjacent = [n for n in range(len(lines) - 1) if lines[n] and lines[n + 1]]
    double_spaced = not adjacent and not prose
    if double_spaced:  # The blank lines of such a text do not mark paragraphs.
        lines = [line for line in lines if line]
        adjacent = list(range(len(lines) - 1))
    pairs = ((n, lines[n], lines[n + 1].lstrip()) for n in adjacent)
    breaks = {n: _line_break(a, b) for n, a, b in pairs if not _starts_item(a, b)}
    if not any(line_break.unfinished or line_break.continued for line_break in breaks.values()):
        return [line.lstrip() for line in lines if line]
    filled = [line for line in lines if line]
    wrapping = _detect_wrapping(filled, list(breaks.values()), double_spaced, prose)
    return _join(lines, breaks, wrapping, language)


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


def _line_break(line: str, following: str) -> _LineBreak:
    length, word = len(line.expandtabs()), following.partition(" ")[0]
    return _LineBreak(
        line,
        following,
        length,
        needed_width=length + 1 + (1 if _is_unspaced(word[0]) else len(word)),
        unfinished=not ends_sentence(line),
        continued=word[0].islower() and word[:2].islower() and not _ADDRESS_OR_ITEM.match(word),
    )


def _join(
    lines: list[str], breaks: dict[int, _LineBreak], wrapping: _Wrapping, language: str
) -> list[str]:
    cuts = hyphenated_words("\n".join(lines)) if wrapping.flowing else set()
    joined: list[list[str]] = []  # each paragraph's lines, each after the space that joins it
    for number, line in enumerate(map(str.lstrip, lines)):
        before = breaks.get(number - 1)
        near_top = len(joined) == 1 and len(joined[0]) <= _MAX_TITLE_LINES
        if before and _was_wrapped(before, wrapping, language, near_top):
            if cuts and word_halves(before.line, line) in cuts:
                joined[-1][-1] = joined[-1][-1].removesuffix("-")
            joined[-1].append(separator(before.line, line) + line)
        elif line:
            joined.append([line])
    return ["".join(pieces) for pieces in joined]


def _was_wrapped(
    line_break: _LineBreak, wrapping: _Wrapping, language: str, near_top: bool
) -> bool:
    if not wrapping.flowing:
        return False
    if line_break.unfinished and line_break.continued:
        return True
    line, following, width = line_break.line, line_break.following, wrapping.width
    is_full = line_break.length <= _OVERRUN * width and line_break.needed_width > width
    if is_full or wrapping.ragged:
        # A title can reach the margin by chance.
        is_title = near_top and line_break.unfinished and opens_sentence(following, language)
        return not is_title or ends_mid_phrase(line, language)
    if not line_break.unfinished:  # Lower case follows an abbreviation, so the splitter decides.
        return line_break.continued
    return ends_mid_phrase(line, language, max_length=3) and not opens_sentence(following, language)


def _detect_wrapping(
    lines: list[str], breaks: list[_LineBreak], double_spaced: bool, prose: bool
) -> _Wrapping:
    width = _margin(lines, breaks, prose)
    if width and not any(map(ends_sentence, lines)):
        width = width if _all_reach(breaks, width) else 0
    elif width:
        is_wrapped = _is_wrapped_at(width, lines, breaks, double_spaced, prose)
        width = _narrowed(width, breaks) if is_wrapped else 0
    inside = [] if double_spaced else _inside_sentences(lines, breaks)
    unexplained = sum(not width or one.needed_width < _NEARLY_FULL * width for one in inside)
    ragged = unexplained >= max(2, _RAGGED_SHARE * len(breaks))
    return _Wrapping(width, flowing=prose or bool(inside or width), ragged=ragged)


def _inside_sentences(lines: list[str], breaks: list[_LineBreak]) -> list[_LineBreak]:
    """The breaks before lower case, if the text's sentences start with capitals."""
    if lines[0].lstrip()[0].islower() or not any(map(ends_sentence, lines)):
        return []
    inside = [line_break for line_break in breaks if line_break.unfinished and line_break.continued]
    after_stop = [line_break.continued for line_break in breaks if not line_break.unfinished]
    return inside if sum(after_stop) <= len(after_stop) / 2 else []


def _margin(lines: list[str], breaks: list[_LineBreak], prose: bool) -> int:
    """The width that the text is wrapped at if it is wrapped at all, or 0 if it cannot be."""
    lengths = sorted(line_break.length for line_break in breaks if line_break.unfinished)
    if not lengths:
        return 0
    # An address or a paragraph left unwrapped can overrun the margin by any amount.
    usual = lengths[(len(lengths) - 1) * 3 // 4]
    width = max(line_break.length for line_break in breaks if line_break.length <= _OVERRUN * usual)
    narrowest = _MIN_UNSPACED_WIDTH if has_unspaced(lines[0]) else _MIN_WIDTH
    overrunning = sum(len(line) for line in lines if len(line) > _OVERRUN * width)
    mostly_overrun = not prose and overrunning > 0.7 * sum(map(len, lines))
    return width if narrowest <= width <= _MAX_WIDTH and not mostly_overrun else 0


def _all_reach(breaks: list[_LineBreak], width: int) -> bool:
    """Without punctuation, only lines that all reach the margin tell a transcript from a list."""
    reaching = sum(line_break.length <= width < line_break.needed_width for line_break in breaks)
    return reaching >= max(5, 0.9 * len(breaks))


def _is_wrapped_at(
    width: int, lines: list[str], breaks: list[_LineBreak], double_spaced: bool, prose: bool
) -> bool:
    """Whether the lines that come near this margin mostly stop in mid-sentence."""
    full = _full_lines(breaks, width)
    broken = [line_break for line_break in full if line_break.unfinished]
    initials = "".join(line.lstrip()[0] for line in lines)
    is_caseless = initials.lower() == initials.upper()
    only_the_title = all(line_break.line == lines[0] for line_break in broken)
    if not broken or (only_the_title and (is_caseless or double_spaced)):
        return False
    runs_on_in_lower_case = any(line_break.continued for line_break in broken)
    if prose and runs_on_in_lower_case:
        return True
    if not (runs_on_in_lower_case or is_caseless or len(broken) >= 3):
        return False
    unfinished = sum(line_break.unfinished for line_break in breaks)
    return len(broken) >= len(full) / 2 and len(broken) >= unfinished / 3


def _narrowed(width: int, breaks: list[_LineBreak]) -> int:
    """The widest margin at which nearly every word that starts a line would still have wrapped."""
    broken = [line_break for line_break in _full_lines(breaks, width) if line_break.unfinished]
    surely_wrapped = [line_break for line_break in broken if line_break.continued] or broken
    needed_widths = sorted(line_break.needed_width for line_break in surely_wrapped)
    outliers = len(needed_widths) // 20  # One line in twenty may have been broken early by hand.
    return min(width, needed_widths[outliers] - 1)


def _full_lines(breaks: list[_LineBreak], width: int) -> list[_LineBreak]:
    return [line_break for line_break in breaks if line_break.needed_width > 0.8 * width]


def _is_unspaced(char: str) -> bool:
    """Whether a character takes no space around it, as Chinese and its punctuation do."""
    return "\u3000" <= char <= "\u303f" or "\uff01" <= char <= "\uff65" or bool(has_unspaced(char))


def separator(line: str, following: str) -> str:
    """What stood between two lines before they were wrapped."""
    hyphenated = line[-1] == "-" and line[-2:-1].isalnum()
    return "" if hyphenated or (_is_unspaced(line[-1]) and _is_unspaced(following[0])) else " "


def unwrapped(lines: list[str]) -> str:
    """Lines that are known to run on, as one."""
    later = (separator(before, line) + line for before, line in pairwise(lines))
    return "".join([*lines[:1], *later])


def hyphenated_words(text: str, *, typeset: bool = False) -> set[WordHalves]:
    """The words that a line's end cuts, as in "gov-ernment" but not in "well-known".

    The evidence is how the text spells such a word elsewhere. Without evidence, a word counts as
    cut if the text is `typeset`, or if most of its other line-end hyphens cut words.
    """
    pieces = _LINE_END_HYPHEN.split(text)
    cuts = {word_halves(a + "-", b) for a, b in pairwise(pieces) if b[:1].islower()}
    if not cuts:
        return cuts
    # A null character marks each word that is cut, as its spelling is what is in doubt.
    chunks = [chunk for chunk in set("\0".join(pieces).split()) if "\0" not in chunk]
    whole = set(_WORDS.findall(" ".join(chunks).casefold()))
    joined = {(a, b) for a, b in cuts if a + b in whole}
    prefixes = {word.partition("-")[0] for word in whole if word.find("-") >= _MIN_PREFIX_LENGTH}
    kept = {
        (a, b) for a, b in cuts - joined if a in prefixes or f"{a}-{b}" in whole or {a, b} <= whole
    }
    hyphenates = typeset or (len(joined) >= _MIN_HYPHENATED_WORDS and len(joined) > len(kept))
    return cuts - kept if hyphenates else joined


def word_halves(line: str, following: str) -> WordHalves:
    """The letters on each side of the hyphen that ends a line."""
    before, after = re.search(r"[^\W\d_]*(?=-$)", line[-50:]), re.match(r"[^\W\d_]*", following)
    return (before[0].casefold(), after[0].casefold()) if before and after else ("", "")
