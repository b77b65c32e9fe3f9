"""A table as LaTeX that needs only booktabs, and fits the text width of the article class."""

import re

from robo_cli.reporting.tables import Cell, Table
from robo_cli.text.safety import visible

_ESCAPES = {char: f"\\{char}" for char in "#$%&_{}"} | {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}",
    "*": "{*}", "†": r"$^\dagger$", "\ufffd": "?",
} | dict.fromkeys(map(chr, range(0x2400, 0x2420)), "?")  # fmt: skip

# Lengths are in points, for \small in a 10-point article. Larger classes widen the text with it.
_ROOM = 340
_EM = 9.25
_WIDEST_CELL = 125  # A longer name wraps.
_LETTERS = {".,": 2.7, "ijlft:;'![]() -/": 4.0, "mwMW%@&#+=<>": 9.5, "0123456789": 4.7}
_ROWS_PER_FLOAT = 25
_RUN = re.compile(r"[^|/_]+[|/_]?|.")  # the characters up to a separator


def as_latex(table: Table) -> str:
    widths = table.widths(_width)
    wrapped = [width > _WIDEST_CELL for width in table._replace(groups=()).widths(_width)]
    taken = [min(width, _WIDEST_CELL) + 2 * _padding(table) for width in widths]
    header, *rows = table.cells()
    # A name that wraps takes the height of several rows.
    wrapped_lines = int(sum(_width(row[0]) // _WIDEST_CELL for row in rows))
    most_rows = max(_ROWS_PER_FLOAT - wrapped_lines, _ROWS_PER_FLOAT // 3)
    floats: list[list[str]] = [[]]
    filled = 0
    for columns in table.blocks(taken, max(table.labels, 1), _ROOM):
        for start in range(0, len(rows), most_rows):
            some = rows[start : start + most_rows]
            if filled and filled + len(some) > most_rows:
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
        return " & ".join(_shown(row[c], wrapped[c]) for c in columns) + r" \\"

    kinds = "".join("l" if c == 0 or wrapped[c] else "r" for c in columns)
    top = [r"\toprule", *_group_headings(spans), line(header), r"\midrule"]
    body = [*top, *map(line, rows), r"\bottomrule"]
    return "\n".join([rf"\begin{{tabular}}{{{kinds}}}", *body, r"\end{tabular}"])


def _group_headings(spans: list[tuple[str, list[int]]]) -> list[str]:
    """A line of headings that span their columns, and a line of rules under them."""
    cells, rules, end = [], [], 0
    for heading, columns in spans:
        start, end = end + 1, end + len(columns)
        cells.append(rf"\multicolumn{{{len(columns)}}}{{c}}{{{_shown(Cell(heading), True)}}}")
        rules += [rf"\cmidrule(lr){{{start}-{end}}}"] if heading else []
    return [" & ".join(cells) + r" \\", " ".join(rules)] if rules else []


def _shown(cell: Cell, wrapped: bool) -> str:
    if wrapped and _width(cell) > _WIDEST_CELL:
        width = f"{_WIDEST_CELL / _EM:.1f}em"
        return rf"\parbox[t]{{{width}}}{{\raggedright {_breakable(cell.text, _WIDEST_CELL)}\strut}}"
    text = rf"\textbf{{{_escaped(cell.text)}}}" if cell.best else _escaped(cell.text)
    # The mark takes no room, so that the digits stay in line.
    return rf"{text}\rlap{{$^\dagger$}}" if cell.significant else text


def _width(cell: Cell) -> float:
    """A little more than the cell's width in Computer Modern."""

    def letter(char: str) -> float:
        known = (width for letters, width in _LETTERS.items() if char in letters)
        return next(known, 5.2 if char.islower() else 7.3)

    return sum(map(letter, cell.text)) * (1.15 if cell.best else 1)


def _breakable(text: str, room: float = _ROOM) -> str:
    """A long name or a signature is one word to TeX, so it may break after a separator.

    Letters are parted only where a run of them is wider than the room.
    """
    words = []
    for word in visible(text).split(" "):
        pieces = [word]
        if _width(Cell(word)) > _WIDEST_CELL:
            runs = _RUN.findall(word)
            pieces = [
                piece for run in runs for piece in (run if _width(Cell(run)) > room else [run])
            ]
        words.append(r"\allowbreak{}".join(map(_escaped, pieces)))
    return " ".join(words)


def _escaped(text: str) -> str:
    escaped = "".join(_ESCAPES.get(char, char) for char in visible(text))
    return re.sub(r"(?<=[-!?`'])(?=[-`'])", "{}", escaped)  # Ligatures would change a name.
