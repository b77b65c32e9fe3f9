"""A table in GitHub's Markdown."""

import re

from robo_cli.reporting.tables import Cell, Table
from robo_cli.text.safety import visible

_MARKUP = re.compile(r"[\\`*_<>|$&~#!]|(?<=\])[(\[]")


def render(table: Table) -> str:
    header, *rows = (f"| {' | '.join(map(_shown, row))} |" for row in table.cells())
    body = "\n".join([header, "|---" * len(table.header) + "|", *rows])
    return "\n\n".join(filter(None, [_escaped(table.title), body, *map(_escaped, table.notes)]))


def _shown(cell: Cell) -> str:
    text = f"**{_escaped(cell.text)}**" if cell.best else _escaped(cell.text)
    return f"{text} †" if cell.significant else text


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", visible(text))
