"""Joins a PDF's lines into paragraphs, by where they stand and how full they are.

Lines of one size that follow each other at the usual spacing make a block. Within a block, a line
runs on if the next one's first word would not have fitted on it. Between blocks, a paragraph that
a column, a page or a figure has cut is put together once the apparatus is out of the way.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from robo_cli.corpus.formats.body import Paragraph, names_a_section
from robo_cli.corpus.formats.pdf.lines import Line
from robo_cli.text.hyphens import cut_words, halves
from robo_cli.text.marks import ends_sentence
from robo_cli.text.wrapping import glue

_ITEM = re.compile(r"[•◦▪■●‣\uf0a7\uf0b7]|\[\d+\] [A-Z]")
_SAME_SIZE = 0.88  # the smaller of two lines, as a share of the larger
_SMALL_PRINT, _LARGE_PRINT = 0.8, 1.1  # as shares of the body's size
_WIDER_SPACING = 1.3  # times the usual, which parts two blocks
_FULL = 0.85  # of the neighbouring lines' width, which leaves room for an indent
_NARROWEST_COLUMN = 8  # in heights of the type
_LONGEST_HEADING = 20  # words
_MOST_INTERRUPTIONS = 5  # paragraphs between the two halves of one


def join_lines(lines: list[Line]) -> list[Paragraph]:
    if not lines:
        return []
    body_size = _body_size(lines)
    cuts = cut_words("\n".join(line.text for line in lines), typeset=True)
    paragraphs = []
    for block in _blocks(lines):
        for run in _runs(block):
            text = "".join(_runs_on(a.text, b.text, cuts) for a, b in pairwise(run)) + run[-1].text
            size = median(line.size for line in run)
            is_heading = size > _LARGE_PRINT * body_size and len(text.split()) <= _LONGEST_HEADING
            paragraphs.append(Paragraph(text, is_heading, size < _SMALL_PRINT * body_size))
    return paragraphs


def _runs_on(line: str, following: str, cuts: set[tuple[str, str]]) -> str:
    """A line, ready for the one that follows to be added."""
    if halves(line, following) in cuts:
        return line.removesuffix("-")
    return line + glue(line, following)


def _body_size(lines: list[Line]) -> float:
    """The size of most of the lower-case words, which a bibliography has few of."""
    words = Counter[float]()
    for line in lines:
        words[round(line.size, 1)] += 1 + sum(map(str.islower, line.text.split()))
    return words.most_common(1)[0][0]


def _spacing(line: Line, following: Line) -> float | None:
    """How far a line is under another of its size and column, in heights of the type."""
    smaller, larger = sorted((line.size, following.size))
    overlap = min(line.right, following.right) > max(line.left, following.left)
    if overlap and smaller > _SAME_SIZE * larger and following.bottom < line.bottom:
        return (line.bottom - following.bottom) / larger
    return None


def _blocks(lines: list[Line]) -> list[list[Line]]:
    spacings = [_spacing(line, following) for line, following in pairwise(lines)]
    usual = median([spacing for spacing in spacings if spacing] or [0])
    blocks = [[lines[0]]]
    for line, spacing in zip(lines[1:], spacings, strict=True):
        if spacing and spacing <= _WIDER_SPACING * usual:
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _runs(block: list[Line]) -> Iterator[list[Line]]:
    """The lines of each paragraph of a block."""
    # The items of a list may be equally long, but only prose has lines that start mid-sentence.
    is_prose = any(not line.text[0].isupper() or ends_sentence(line.text) for line in block[1:])
    start = 0
    for place, (line, following) in enumerate(pairwise(block)):
        column = max(neighbour.width for neighbour in block[max(start, place - 2) : place + 3])
        if not (is_prose and _continues(line, following, column, is_top=place == 0)):
            yield block[start : place + 1]
            start = place + 1
    yield block[start:]


def _continues(line: Line, following: Line, column: float, *, is_top: bool) -> bool:
    if names_a_section(following.text) and following.text[0].isupper():
        return False
    if _ITEM.match(following.text) and (ends_sentence(line.text) or following.text[0] != "["):
        return False
    if ends_sentence(line.text):
        if following.left > line.left + line.size / 2 and following.text[0].isupper():
            return False  # The indent of a new paragraph.
    elif following.text[0].islower() or line.text.endswith("-"):
        return True
    first_word = following.width * len(following.text.split()[0]) / len(following.text)
    is_wide = line.width >= _NARROWEST_COLUMN * line.size
    # A title may come close to the margin by chance.
    may_be_title = is_top and following.text[0].isupper() and line.left <= following.left
    full = column if may_be_title else _FULL * column
    return is_wide and line.width + min(first_word, 6 * line.size) + line.size / 2 >= full


def rejoin(paragraphs: list[Paragraph]) -> list[str]:
    """The paragraphs' texts, with each one that stops mid-sentence joined to its rest."""
    cuts = cut_words("\n".join(paragraph.text for paragraph in paragraphs), typeset=True)
    joined: list[Paragraph] = []
    for paragraph in paragraphs:
        if (place := _first_half(joined, paragraph)) is None:
            joined.append(paragraph)
        else:
            start = _runs_on(joined[place].text, paragraph.text, cuts)
            joined[place] = joined[place]._replace(text=start + paragraph.text)
    return [paragraph.text for paragraph in joined]


def _first_half(earlier: list[Paragraph], rest: Paragraph) -> int | None:
    """The place of the paragraph that `rest` goes on with, if there is one."""
    if rest.is_heading or _ITEM.match(rest.text):
        return None
    mid_sentence = rest.text[0].islower()
    # Only a lower-case start is proof enough to reach over a footnote or a table.
    reach = _MOST_INTERRUPTIONS if mid_sentence else 1
    for place in reversed(range(len(earlier))[-reach:]):
        first = earlier[place]
        if first.is_heading or first.is_small_print != rest.is_small_print:
            continue
        if _is_cut(first.text) and (mid_sentence or _holds_sentence(rest.text)):
            return place
    return None


def _is_cut(text: str) -> bool:
    """Whether prose stops mid-sentence, as opposed to a heading, an item or a cell."""
    if ends_sentence(text) or text.endswith(":"):
        return False
    return text.endswith(("-", ",")) or len(text) > 100 or ". " in text[10:]


def _holds_sentence(text: str) -> bool:
    return ends_sentence(text) or len(text) > 100
