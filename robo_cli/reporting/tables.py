"""A table of text cells, as plain text, Markdown or LaTeX. Every cell is escaped."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from robo_cli.statistics.resampling import Estimate
from robo_cli.text.safety import visible

STYLES = ("text", "markdown", "latex")
NO_SCORE = "n/a"

_TERMINAL_WIDTH = 110
_MARKUP = re.compile(r"[\\`*_<>|$&~#!]|(?<=\])[(\[]")


class Cell(NamedTuple):
    text: str
    best: bool = False
    significant: bool = False


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    notes: Sequence[str] = ()
    labels: int = 0  # A wide table is cut into blocks, which each repeat this many first columns.

    def render(self, style: str) -> str:
        from robo_cli.reporting.latex import as_latex

        return {"text": _as_text, "markdown": _as_markdown, "latex": as_latex}[style](self)

    def cells(self) -> list[list[Cell]]:
        """The header and the rows."""
        rows = [self.header, *self.rows]
        return [[Cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]

    def widths(self, width: Callable[[Cell], float]) -> list[float]:
        return [max(map(width, column)) for column in zip(*self.cells(), strict=True)]


def blocks(widths: Sequence[float], labels: int, room: float) -> Iterator[list[int]]:
    """The columns of each of the blocks that a table is cut into, so that it fits the room."""
    block = list(range(labels))
    for column in range(labels, len(widths)):
        if len(block) > labels and sum(widths[c] for c in (*block, column)) > room:
            yield block
            block = list(range(labels))
        block.append(column)
    yield block


def with_interval(estimate: Estimate, *, sign: str = "", digits: int = 4) -> str:
    if math.isnan(estimate.value):
        return NO_SCORE
    value, low, high = (f"{number:{sign}.{digits}f}" for number in estimate)
    return f"{value} [{low}, {high}]"


def _as_text(table: Table) -> str:
    from rich.cells import cell_len

    def shown(cell: Cell) -> str:
        return f"{visible(cell.text)} *" if cell.significant else visible(cell.text)

    def padded(cell: Cell, width: float) -> str:
        return shown(cell) + " " * (int(width) - cell_len(shown(cell)))

    widths, parts = table.widths(lambda cell: cell_len(shown(cell)) + 2), []
    for columns in blocks(widths, table.labels, _TERMINAL_WIDTH if table.labels else math.inf):
        lines = ("".join(padded(row[c], widths[c]) for c in columns) for row in table.cells())
        parts.append("\n".join(line.rstrip() for line in lines))
    body = "\n\n".join(parts)
    return "\n".join(filter(None, [visible(table.title), body, *map(visible, table.notes)]))


def _as_markdown(table: Table) -> str:
    def escaped(text: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", visible(text))

    def shown(cell: Cell) -> str:
        text = f"**{escaped(cell.text)}**" if cell.best else escaped(cell.text)
        return f"{text} †" if cell.significant else text

    header, *rows = (f"| {' | '.join(map(shown, row))} |" for row in table.cells())
    body = "\n".join([header, "|---" * len(table.header) + "|", *rows])
    return "\n\n".join(filter(None, [escaped(table.title), body, *map(escaped, table.notes)]))
