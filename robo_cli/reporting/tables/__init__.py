"""A table of text cells, as plain text, Markdown or LaTeX. Every cell is escaped."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from typing import NamedTuple

from robo_cli.statistics.resampling import Estimate

STYLES = ("text", "markdown", "latex")


class Cell(NamedTuple):
    text: str
    best: bool = False
    significant: bool = False


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    notes: Sequence[str] = ()
    labels: int = 0  # If it may be cut into narrower blocks, the columns that each one repeats.

    def render(self, style: str) -> str:
        return str(import_module(f"{__name__}.{style}").render(self))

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
    value, low, high = (f"{number:{sign}.{digits}f}" for number in estimate)
    return f"{value} [{low}, {high}]"
