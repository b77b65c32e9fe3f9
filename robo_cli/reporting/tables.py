"""A table of text cells, as plain text, Markdown or LaTeX. Every cell is escaped."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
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
    groups: Sequence[str] = ()  # If there are any: for each column, the heading above its own.

    def render(self, style: str) -> str:
        from robo_cli.reporting.latex import as_latex

        return {"text": _as_text, "markdown": _as_markdown, "latex": as_latex}[style](self)

    def cells(self) -> list[list[Cell]]:
        """The header and the rows."""
        rows = [self.header, *self.rows]
        return [[Cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]

    def widths(self, width: Callable[[Cell], float]) -> list[float]:
        """The columns of a group are widened to hold its heading."""
        widths = [max(map(width, column)) for column in zip(*self.cells(), strict=True)]
        for heading, columns in self.spans(range(len(widths))):
            room = sum(widths[column] for column in columns)
            widths[columns[-1]] += max(0, width(Cell(heading)) - room) if heading else 0
        return widths

    def spans(self, columns: Iterable[int]) -> list[tuple[str, list[int]]]:
        """These columns by their group's heading. Those in no group have an empty heading."""
        by_group = groupby(columns, lambda column: self.groups[column] if self.groups else "")
        return [(heading, list(some)) for heading, some in by_group]

    def blocks(self, widths: Sequence[float], labels: int, room: float) -> Iterator[list[int]]:
        """The columns of each block that the table is cut into. A group stays whole if it fits."""

        def fits(*columns: int) -> bool:
            return sum(widths[column] for column in columns) <= room

        block = first_columns = list(range(labels))
        for heading, group in self.spans(range(labels, len(widths))):
            is_whole = heading and fits(*first_columns, *group)
            for columns in [group] if is_whole else [[column] for column in group]:
                if len(block) > labels and not fits(*block, *columns):
                    yield block
                    block = first_columns
                block = block + columns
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
    for columns in table.blocks(
        widths, table.labels, _TERMINAL_WIDTH if table.labels else math.inf
    ):
        lines = ["".join(padded(row[c], widths[c]) for c in columns) for row in table.cells()]
        if table.groups:
            spans = (
                (Cell(name), sum(widths[c] for c in some)) for name, some in table.spans(columns)
            )
            lines.insert(0, "".join(padded(*span) for span in spans))
        parts.append("\n".join(line.rstrip() for line in lines))
    body = "\n\n".join(parts)
    return "\n".join(filter(None, [visible(table.title), body, *map(visible, table.notes)]))


def _as_markdown(table: Table) -> str:
    def escaped(text: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", visible(text))

    def shown(cell: Cell) -> str:
        text = f"**{escaped(cell.text)}**" if cell.best else escaped(cell.text)
        return f"{text} †" if cell.significant else text

    if table.groups:  # Markdown has only one line of headings.
        headings = zip(table.groups, table.header, strict=True)
        table = table._replace(header=[f"{group} {own}".strip() for group, own in headings])
    header, *rows = (f"| {' | '.join(map(shown, row))} |" for row in table.cells())
    body = "\n".join([header, "|---" * len(table.header) + "|", *rows])
    return "\n\n".join(filter(None, [escaped(table.title), body, *map(escaped, table.notes)]))
