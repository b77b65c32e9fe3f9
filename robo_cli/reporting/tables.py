"""A table of text cells, as plain text, Markdown or LaTeX. Every cell is escaped."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from robo_cli.statistics.resampling import Estimate
from robo_cli.text.safety import visible

_LATEX = {char: f"\\{char}" for char in "#$%&_{}"} | {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}",
    "*": "{*}", "\ufffd": "?",
} | dict.fromkeys(map(chr, range(0x2400, 0x2420)), "?")  # fmt: skip


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()

    def render(self, style: str) -> str:
        return {"text": _text, "markdown": _markdown, "latex": _latex}[style](self)


def with_interval(estimate: Estimate, *, sign: str = "", digits: int = 4) -> str:
    value, low, high = (f"{number:{sign}.{digits}f}" for number in estimate)
    return f"{value} [{low}, {high}]"


def _text(table: Table) -> str:
    from rich.cells import cell_len

    rows = [list(map(visible, row)) for row in (table.header, *table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]
    return "\n".join([*filter(None, [visible(table.title)]), *lines, *map(visible, table.notes)])


def _markdown(table: Table) -> str:
    def escape(text: str) -> str:
        return re.sub(r"[\\`*_<>|$&~#!]|(?<=\])[(\[]", r"\\\g<0>", visible(text))

    header, *rows = (f"| {' | '.join(map(escape, row))} |" for row in (table.header, *table.rows))
    body = "\n".join([header, "|---" * len(table.header) + "|", *rows])
    return "\n\n".join(filter(None, [escape(table.title), body, *map(escape, table.notes)]))


def _latex(table: Table) -> str:
    def escape(text: str) -> str:
        escaped = "".join(_LATEX.get(char, char) for char in visible(text))
        return re.sub(r"(?<=[-!?`'])(?=[-`'])", "{}", escaped)  # no ligatures

    header, *rows = (" & ".join(map(escape, row)) + r" \\" for row in (table.header, *table.rows))
    # A signature is one long word, which may break at its bars.
    caption = escape(" ".join([f"{table.title}.", *table.notes])).replace(
        "bar{}", r"bar\allowbreak{}"
    )
    return "\n".join(
        [
            r"\begin{table}",
            r"\centering\small",
            rf"\begin{{tabular}}{{l{'r' * (len(table.header) - 1)}}}",
            r"\hline",
            header,
            r"\hline",
            *rows,
            r"\hline",
            r"\end{tabular}",
            rf"\caption{{{caption}}}",
            r"\end{table}",
        ]
    )
