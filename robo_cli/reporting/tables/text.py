"""A table for the terminal."""

import math

from rich.cells import cell_len

from robo_cli.reporting.tables import Cell, Table, blocks
from robo_cli.text.safety import visible

_ROOM = 110
_GAP = 2


def render(table: Table) -> str:
    widths = table.widths(lambda cell: cell_len(_shown(cell)) + _GAP)
    parts = []
    for columns in blocks(widths, table.labels, _ROOM if table.labels else math.inf):
        lines = ("".join(_padded(row[c], widths[c]) for c in columns) for row in table.cells())
        parts.append("\n".join(line.rstrip() for line in lines))
    body = "\n\n".join(parts)
    return "\n".join(filter(None, [visible(table.title), body, *map(visible, table.notes)]))


def _shown(cell: Cell) -> str:
    return f"{visible(cell.text)} *" if cell.significant else visible(cell.text)


def _padded(cell: Cell, width: float) -> str:
    text = _shown(cell)
    return text + " " * (int(width) - cell_len(text))
