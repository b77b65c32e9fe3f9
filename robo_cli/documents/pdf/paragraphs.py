"""Joins a PDF's lines into paragraphs, by where they stand and how full they are.

Lines of one size that follow each other at the usual spacing make a stack. Within a stack, a line
runs on if the next one's first word would not have fitted on it. A paragraph that a column, a page
or a figure has cut is put together once the roles of what stands between its halves are known.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from robo_cli.documents.model import PROSE, Block, Role
from robo_cli.documents.pdf.lines import TextBox
from robo_cli.documents.roles import is_known_heading
from robo_cli.text.punctuation import ends_sentence
from robo_cli.text.wrapping import WordHalves, hyphenated_words, separator, word_halves

_BULLET = r"[•◦▪■●‣\uf0a7\uf0b7]"  # The last two are in Word's own fonts.
_ITEM = re.compile(rf"{_BULLET}|\[\d+\] [A-Z]")
_NOTE_MARK = re.compile(r"(?:[*∗†‡]|\d{1,2}) ?[^\W\d]")
_SAME_SIZE = 0.92  # the smaller of two lines, as a share of the larger
_SMALL_PRINT, _NOTE_PRINT, _LARGE_PRINT = 0.85, 0.95, 1.1  # as shares of the body's size
_WIDER_SPACING = 1.3  # times the usual spacing, above which a new stack starts
_FULL_LINE = 0.85  # of the neighbouring lines' width, which leaves room for an indent
_CUT_LINE = 0.75  # of its column's width, above which a last line may go on elsewhere
_MAX_GAP = 4  # ems between two paragraphs
_MIN_COLUMN_WIDTH = 8  # ems
_MAX_HEADING_LENGTH = 20  # words
_MAX_NOTE_LENGTH = 500  # characters
_MAX_INTERRUPTIONS = 200  # paragraphs between the two halves of one


class Paragraph(NamedTuple):
    text: str
    role: Role
    is_small_print: bool = False
    is_cut: bool = False  # It stops mid-sentence at the end of a column or a page.


def join_lines(lines: list[TextBox]) -> list[Paragraph]:
    if not lines:
        return []
    body_size = _body_size(lines)
    body_width = median(line.width for line in lines if round(line.size, 1) == body_size)
    runs = [run for stack in _stacks(lines) for run in _paragraph_lines(stack)]
    openings = [run[0] for run in runs if not run[0].is_margin]
    next_opening = dict(pairwise(openings))
    paragraphs = []
    for run in runs:
        if run[0].is_margin:
            paragraphs.append(Paragraph(run[0].text, "running head"))
            continue
        text = "".join(_with_separator(a.text, b.text) for a, b in pairwise(run)) + run[-1].text
        size = median(line.size for line in run) / body_size
        is_heading = size > _LARGE_PRINT and len(text.split()) <= _MAX_HEADING_LENGTH
        is_small = size < (_NOTE_PRINT if _NOTE_MARK.match(text) else _SMALL_PRINT)
        column = max(line.width for line in run) if len(run) > 1 else body_width
        following = next_opening.get(run[0])
        is_cut = following is not None and not is_heading and _is_cut(run[-1], following, column)
        role: Role = "list item" if re.match(_BULLET, text) else "body"
        paragraphs.append(Paragraph(text, "heading" if is_heading else role, is_small, is_cut))
    return paragraphs


def _is_cut(last: TextBox, following: TextBox, column: float) -> bool:
    """Whether a paragraph's last line stops mid-sentence for lack of room."""
    if ends_sentence(last.text) or last.text.endswith(":"):
        return False
    if last.text.endswith(("-", ",")):
        return True
    is_just_under = (_spacing(last, following) or math.inf) < _MAX_GAP
    return last.width >= _CUT_LINE * column and (following.text[0].islower() or not is_just_under)


def _with_separator(line: str, following: str) -> str:
    """The line and what joins it to the next. After a hyphen that is a newline, for now."""
    is_in_word = line[-2:-1].isalpha() and line.endswith("-") and following[0].isalpha()
    return line + ("\n" if is_in_word else separator(line, following))


def _body_size(lines: list[TextBox]) -> float:
    """The size of most of the lower-case words, which a bibliography has few of."""
    words = Counter[float]()
    for line in lines:
        words[round(line.size, 1)] += 1 + sum(map(str.islower, line.text.split()))
    return words.most_common(1)[0][0]


def _spacing(line: TextBox, following: TextBox) -> float | None:
    """How many ems a line is under another, if they have the same size and column."""
    if line.is_margin or following.is_margin:
        return None
    smaller, larger = sorted((line.size, following.size))
    overlap = min(line.right, following.right) > max(line.left, following.left)
    if overlap and smaller > _SAME_SIZE * larger and following.baseline < line.baseline:
        return (line.baseline - following.baseline) / larger
    return None


def _stacks(lines: list[TextBox]) -> list[list[TextBox]]:
    spacings = [_spacing(line, following) for line, following in pairwise(lines)]
    usual = median([spacing for spacing in spacings if spacing] or [0])
    stacks = [[lines[0]]]
    for line, spacing in zip(lines[1:], spacings, strict=True):
        if spacing and spacing <= _WIDER_SPACING * usual:
            stacks[-1].append(line)
        else:
            stacks.append([line])
    return stacks


def _paragraph_lines(stack: list[TextBox]) -> Iterator[list[TextBox]]:
    """The lines of each paragraph of a stack."""
    # The items of a list may be equally long, but only prose has lines that start mid-sentence.
    is_prose = any(not line.text[0].isupper() or ends_sentence(line.text) for line in stack[1:])
    start = 0
    for index, (line, following) in enumerate(pairwise(stack)):
        column = max(neighbour.width for neighbour in stack[max(start, index - 2) : index + 3])
        if not (is_prose and _continues(line, following, column, is_top=index == 0)):
            yield stack[start : index + 1]
            start = index + 1
    yield stack[start:]


def _continues(line: TextBox, following: TextBox, column: float, *, is_top: bool) -> bool:
    if is_known_heading(following.text) and following.text[0].isupper():
        return False
    if _ITEM.match(following.text) and (ends_sentence(line.text) or following.text[0] != "["):
        return False
    if ends_sentence(line.text):
        if following.left > line.left + line.size / 2 and following.text[0].isupper():
            return False  # The indent of a new paragraph.
    elif following.text[0].islower() or line.text.endswith("-"):
        return True
    first_word = following.width * len(following.text.split()[0]) / len(following.text)
    is_wide = line.width >= _MIN_COLUMN_WIDTH * line.size
    # A title may come close to the margin by chance.
    may_be_title = is_top and following.text[0].isupper() and line.left <= following.left
    full = column if may_be_title else _FULL_LINE * column
    return is_wide and line.width + min(first_word, 6 * line.size) + line.size / 2 >= full


def rejoin(paragraphs: list[Paragraph]) -> list[Block]:
    """The blocks, with each paragraph that stops mid-sentence joined to its rest."""
    joined: list[Paragraph] = []
    for paragraph in paragraphs:
        if (index := _first_half(joined, paragraph)) is None:
            joined.append(paragraph)
        else:
            start = _with_separator(joined[index].text, paragraph.text)
            joined[index] = paragraph._replace(text=start + paragraph.text, role=joined[index].role)
    cuts = hyphenated_words("\n\n".join(paragraph.text for paragraph in joined), typeset=True)
    return [
        Block(_without_hyphenation(paragraph.text, cuts), paragraph.role) for paragraph in joined
    ]


def _without_hyphenation(text: str, cuts: set[WordHalves]) -> str:
    """A paragraph without its bullet, or the hyphens at which its lines cut a word."""
    lines = re.sub(f"^{_BULLET} ?", "", text).split("\n")
    mended = (a.removesuffix("-") if word_halves(a, b) in cuts else a for a, b in pairwise(lines))
    return "".join(mended) + lines[-1]


def _first_half(earlier: list[Paragraph], rest: Paragraph) -> int | None:
    """The index of the paragraph that `rest` continues, if there is one."""
    mid_sentence = rest.text[0].islower()
    if rest.role != "body" or _ITEM.match(rest.text) or not (mid_sentence or _is_prose(rest.text)):
        return None
    for index in reversed(range(len(earlier))[-_MAX_INTERRUPTIONS:]):
        first = earlier[index]
        if first.role not in PROSE or first.is_small_print != rest.is_small_print:
            continue
        if first.is_cut and (mid_sentence or _is_prose(first.text)):
            return index
        # A lower-case start may reach back over a footnote. Any other, only over labels and cells.
        is_barrier = first.role == "heading" or ends_sentence(first.text) or _is_prose(first.text)
        if is_barrier and (not mid_sentence or len(first.text) > _MAX_NOTE_LENGTH):
            return None
    return None


def _is_prose(text: str) -> bool:
    """Whether the text is prose, and not a heading, a label or a row of a table."""
    words = text.split()
    is_worded = sum(word[0].isalpha() and not word[0].isupper() for word in words) > len(words) / 3
    return ends_sentence(text) or (is_worded and (len(text) > 40 or not text.isascii()))
