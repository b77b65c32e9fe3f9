"""The text layer of a PDF. `lines` reads where the words stand, and `paragraphs` joins them."""

import re
from collections import defaultdict

from robo_cli.documents.model import PROSE, Block, is_paper
from robo_cli.documents.pdf.lines import TextBox, read_pages
from robo_cli.documents.pdf.paragraphs import Paragraph, join_lines, rejoin
from robo_cli.documents.roles import start_of_body, with_roles
from robo_cli.text.punctuation import ends_sentence

_EDGE_LINES = 3  # lines at each end of a page that may be a running head or foot
_PAGE_NUMBER = re.compile(r"^\d{1,5}(?= |$)|(?<= )\d{1,5}$", re.MULTILINE)
_HEAD_SPACING = 1.8  # ems from the baseline of a running head to the next line's
_MAX_NOTE_WORDS = 80  # Some journals set whole sections in small print.


def read(source: bytes, name: str) -> list[Block]:
    pages = read_pages(source, name)
    margins = _running_heads(pages)
    lines = [
        line._replace(is_margin=True) if (number, line) in margins else line
        for number, page in enumerate(pages)
        for line in page
    ]
    return rejoin(_labelled(join_lines(lines)))


def _running_heads(pages: list[list[TextBox]]) -> set[tuple[int, TextBox]]:
    """The (page, line) pairs at the top or bottom of a page that recur on many pages."""
    by_shape = defaultdict[str, set[tuple[int, TextBox]]](set)
    by_first_page = defaultdict[int, set[tuple[int, TextBox]]](set)
    for number, page in enumerate(pages):
        by_height = sorted(page, key=lambda line: line.baseline)
        for line in by_height[:_EDGE_LINES] + by_height[-_EDGE_LINES:]:
            by_shape[_shape(line.text)].add((number, line))
        # Heads that change from page to page are alike in that their numbers count the pages.
        for row in _outer_rows(page):
            for printed in _PAGE_NUMBER.findall("\n".join(line.text for line in row)):
                by_first_page[int(printed) - number].update((number, line) for line in row)
    by_chance = max(1, len(pages) / 3)
    alike = [*by_shape.values(), *by_first_page.values()]
    running = (lines for lines in alike if len({page for page, _ in lines}) > by_chance)
    return set().union(*running)


def _shape(line: str) -> str:
    """The line without its numbers. Sentences keep theirs, as two that differ state two facts."""
    return line if ends_sentence(line) else re.sub(r"\d+", "#", line.strip(" -–"))


def _outer_rows(page: list[TextBox]) -> list[list[TextBox]]:
    """The lines at the very top of a page, and at the very bottom, if they are set apart."""
    rows = []
    for outermost in (min, max) if page else ():
        edge = outermost(page, key=lambda line: line.baseline)
        reach = _HEAD_SPACING * edge.size
        near = [line for line in page if abs(line.baseline - edge.baseline) < reach]
        if all(abs(line.baseline - edge.baseline) < edge.size / 2 for line in near):
            rows.append(near)
    return rows


def _labelled(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """The paragraphs with their roles. In a paper, small print is a note or a figure's label."""
    blocks = with_roles([Block(paragraph.text, paragraph.role) for paragraph in paragraphs])
    # An abstract, under its heading, may be in small print too.
    start = start_of_body(blocks)
    has_notes = is_paper(blocks)
    labelled = []
    for index, (paragraph, block) in enumerate(zip(paragraphs, blocks, strict=True)):
        is_small = paragraph.is_small_print and len(block.text.split()) <= _MAX_NOTE_WORDS
        is_note = has_notes and is_small and block.role in PROSE and index not in (start, start + 1)
        labelled.append(paragraph._replace(role="note" if is_note else block.role))
    return labelled
