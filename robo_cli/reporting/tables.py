"""A table of text cells, as plain text, Markdown or LaTeX. Every cell is escaped."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from robo_cli.statistics.resampling import Estimate
from robo_cli.text.safety import visible

TABLE_FORMATS = ("text", "markdown", "latex")
NO_SCORE = "n/a"

_TERMINAL_WIDTH = 110
_MARKUP = re.compile(r"[\\`*_<>|$&~#!]|(?<=\])[(\[]")

_LATEX_ESCAPES = {char: f"\\{char}" for char in "#$%&_{}"} | {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}",
    "*": "{*}", "†": r"$^\dagger$", "±": r"$\pm$", "\ufffd": "?",
} | dict.fromkeys(map(chr, range(0x2400, 0x2420)), "?")  # fmt: skip

# Lengths are in points, for \small in a 10-point article. Larger classes widen the text with it.
_TEXT_WIDTH = 340
_EM = 9.25
_MAX_CELL_WIDTH = 125  # A longer name wraps.
_LETTER_WIDTHS = {".,": 2.7, "ijlft:;'![]() -/": 4.0, "mwMW%@&#+=<>": 9.5, "0123456789": 4.7}
_ROWS_PER_FLOAT = 25
_UP_TO_SEPARATOR = re.compile(r"[^|/_]+[|/_]?|.")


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
        return {"text": _as_text, "markdown": _as_markdown, "latex": _as_latex}[style](self)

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
    value, low, high = (f"{number:{sign}z.{digits}f}" for number in estimate)
    return f"{value} [{low}, {high}]"


def _as_text(table: Table) -> str:
    from rich.cells import cell_len

    def shown(cell: Cell) -> str:
        return f"{visible(cell.text)} *" if cell.significant else visible(cell.text)

    def padded(cell: Cell, width: float) -> str:
        return shown(cell) + " " * (int(width) - cell_len(shown(cell)))

    widths, parts = table.widths(lambda cell: cell_len(shown(cell)) + 2), []
    room = _TERMINAL_WIDTH if table.labels else math.inf
    for columns in table.blocks(widths, table.labels, room):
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


def _as_latex(table: Table) -> str:
    """LaTeX that needs only booktabs, and fits the text width of the article class."""
    widths = table.widths(_latex_width)
    wrapped = [width > _MAX_CELL_WIDTH for width in table._replace(groups=()).widths(_latex_width)]
    taken = [min(width, _MAX_CELL_WIDTH) + 2 * _padding(table) for width in widths]
    header, *rows = table.cells()
    # A name that wraps takes the height of several rows.
    wrapped_lines = int(sum(_latex_width(row[0]) // _MAX_CELL_WIDTH for row in rows))
    max_rows = max(_ROWS_PER_FLOAT - wrapped_lines, _ROWS_PER_FLOAT // 3)
    floats: list[list[str]] = [[]]
    filled = 0
    for columns in table.blocks(taken, max(table.labels, 1), _TEXT_WIDTH):
        for start in range(0, len(rows), max_rows):
            some = rows[start : start + max_rows]
            if filled and filled + len(some) > max_rows:
                floats.append([])
                filled = 0
            floats[-1].append(_tabular(header, some, table.spans(columns), wrapped))
            filled += len(some) + 3
    return "\n\n".join(_float(table, tabulars) for tabulars in floats)


def _padding(table: Table) -> int:
    """On each side of a cell. Three corpora by three metrics fit only with less than usual."""
    return 3 if table.groups else 4


def _float(table: Table, tabulars: list[str]) -> str:
    lines = [
        r"% Needs \usepackage{booktabs}",
        r"\begin{table}",
        rf"\centering\small\setlength{{\tabcolsep}}{{{_padding(table)}pt}}",
        "\n\\par\\medskip\n".join(tabulars),
        rf"\caption{{{_breakable(table.title)}.}}",
        r"\smallskip\raggedright\footnotesize",
        *(rf"{_breakable(note)}\par" for note in table.notes),
        r"\end{table}",
    ]
    return "\n".join(lines)


def _tabular(
    header: list[Cell],
    rows: list[list[Cell]],
    spans: list[tuple[str, list[int]]],
    wrapped: list[bool],
) -> str:
    columns = [column for _, some in spans for column in some]

    def line(row: list[Cell]) -> str:
        return " & ".join(_latex_cell(row[c], wrapped[c]) for c in columns) + r" \\"

    kinds = "".join("l" if c == 0 or wrapped[c] else "r" for c in columns)
    top = [r"\toprule", *_group_headings(spans), line(header), r"\midrule"]
    body = [*top, *map(line, rows), r"\bottomrule"]
    return "\n".join([rf"\begin{{tabular}}{{{kinds}}}", *body, r"\end{tabular}"])


def _group_headings(spans: list[tuple[str, list[int]]]) -> list[str]:
    """A line of headings that span their columns, and a line of rules under them."""
    cells, rules, end = [], [], 0
    for heading, columns in spans:
        start, end = end + 1, end + len(columns)
        cells.append(rf"\multicolumn{{{len(columns)}}}{{c}}{{{_latex_cell(Cell(heading), True)}}}")
        rules += [rf"\cmidrule(lr){{{start}-{end}}}"] if heading else []
    return [" & ".join(cells) + r" \\", " ".join(rules)] if rules else []


def _latex_cell(cell: Cell, wrapped: bool) -> str:
    if wrapped and _latex_width(cell) > _MAX_CELL_WIDTH:
        width, text = f"{_MAX_CELL_WIDTH / _EM:.1f}em", _breakable(cell.text, _MAX_CELL_WIDTH)
        return rf"\parbox[t]{{{width}}}{{\raggedright {text}\strut}}"
    text = rf"\textbf{{{_latex_escaped(cell.text)}}}" if cell.best else _latex_escaped(cell.text)
    # The mark takes no room, so that the digits stay in line.
    return rf"{text}\rlap{{$^\dagger$}}" if cell.significant else text


def _latex_width(cell: Cell) -> float:
    """A little more than the cell's width in Computer Modern."""

    def letter(char: str) -> float:
        known = (width for letters, width in _LETTER_WIDTHS.items() if char in letters)
        return next(known, 5.2 if char.islower() else 7.3)

    return sum(map(letter, cell.text)) * (1.15 if cell.best else 1)


def _breakable(text: str, room: float = _TEXT_WIDTH) -> str:
    """A long name or a signature is one word to TeX, so it may break after a separator.

    Letters are parted only where a run of them is wider than the room.
    """
    words = []
    for word in visible(text).split(" "):
        pieces = [word]
        if _latex_width(Cell(word)) > _MAX_CELL_WIDTH:
            pieces = []
            for run in _UP_TO_SEPARATOR.findall(word):
                pieces += list(run) if _latex_width(Cell(run)) > room else [run]
        words.append(r"\allowbreak{}".join(map(_latex_escaped, pieces)))
    return " ".join(words)


def _latex_escaped(text: str) -> str:
    escaped = "".join(_LATEX_ESCAPES.get(char, char) for char in visible(text))
    return re.sub(r"(?<=[-!?`'])(?=[-`'])", "{}", escaped)  # Ligatures would change a name.
