"""The text layer of a PDF. `lines` reads where the words stand, and `paragraphs` joins them."""

import re
from collections import Counter

from robo_cli.documents.body import body
from robo_cli.documents.pdf.lines import Line, read_pages
from robo_cli.documents.pdf.paragraphs import join_lines, rejoin
from robo_cli.text.marks import ends_sentence

_EDGE = 3  # lines at each end of a page that may be a running head or foot


def extract(source: bytes, name: str) -> str:
    lines = _without_running_heads(read_pages(source, name))
    return rejoin(body(join_lines(lines)))


def _without_running_heads(pages: list[list[Line]]) -> list[Line]:
    edges = [_edges(page) for page in pages]
    counts = Counter(shape for edge in edges for shape in {_shape(line.text) for line in edge})
    running = {shape for shape, count in counts.items() if count > max(1, len(pages) / 3)}
    return [
        line
        for page, edge in zip(pages, edges, strict=True)
        for line in page
        if line not in edge or _shape(line.text) not in running
    ]


def _edges(page: list[Line]) -> set[Line]:
    by_height = sorted(page, key=lambda line: line.baseline)
    return {*by_height[:_EDGE], *by_height[-_EDGE:]}


def _shape(line: str) -> str:
    """A running head changes only in its numbers. Two sentences that do are two facts."""
    return line if ends_sentence(line) else re.sub(r"\d+", "#", line.strip(" -–"))
