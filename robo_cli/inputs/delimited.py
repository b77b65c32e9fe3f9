"""The header and the cells of a CSV or TSV file, as spreadsheets and scripts save it."""

import csv
import io
from collections.abc import Collection
from itertools import dropwhile
from typing import NamedTuple

from robo_cli.documents.decoding import MAX_FILE_BYTES
from robo_cli.errors import RoboError, notice
from robo_cli.inputs.cells import is_missing, number_in
from robo_cli.inputs.field_names import is_usual_name
from robo_cli.text.punctuation import ends_sentence
from robo_cli.text.words import count_words

_ONE_COLUMN = "\0"  # No decoded text holds this, so as a delimiter it gives one column.
_DELIMITERS = _ONE_COLUMN + "\t;,|"  # The first wins a tie, as prose and decimals hold commas.
_SAMPLED_LINES = 200
_MAX_TITLE_LINES = 6
_MAX_NAME_WORDS = 3


class CsvLine(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


def split_table(
    text: str, table: str, named: Collection[str]
) -> tuple[str, list[str], list[CsvLine]]:
    """The delimiter, the header and the lines under it."""
    csv.field_size_limit(MAX_FILE_BYTES)
    try:
        delimiter = _delimiter(text, named)
        if delimiter in ";,|":
            lines = _split(text, delimiter)
        else:
            lines = _split_with_optional_quotes(text, delimiter, table)
    except csv.Error as error:
        raise RoboError(f"{table} is not valid CSV ({error}); is a quote left open?") from None
    return delimiter, *under_header(lines, named)


def under_header(lines: list[CsvLine], named: Collection[str]) -> tuple[list[str], list[CsvLine]]:
    """The header, and the lines under it. With no header, every name is blank."""
    if not lines:
        return [], []
    if (top := _header(lines[:_SAMPLED_LINES], named)) is None:
        return [""] * len(lines[0].cells), lines
    return lines[top].cells, lines[top + 1 :]


def without_blank_lines(lines: list[CsvLine]) -> list[CsvLine]:
    return [line for line in lines if line.filled]


def _delimiter(text: str, named: Collection[str]) -> str:
    """The delimiter that splits a header, or most lines alike, into several cells."""
    sample = "\n".join(text.split("\n", _SAMPLED_LINES)[:_SAMPLED_LINES])

    def fitting_lines(delimiter: str) -> int:
        if not (lines := _split(sample, delimiter, strict=False)):
            return 0
        top = _header(lines, named)
        widths = [len(line.cells) for line in lines[top or 0 :]]
        alike = widths.count(widths[0])
        is_named = top is not None and _has_known_name(lines[top], named)
        return alike if widths[0] > 1 and (is_named or 2 * alike > len(widths)) else 0

    return max(_DELIMITERS, key=fitting_lines)


def _split(text: str, delimiter: str, *, quoted: bool = True, strict: bool = True) -> list[CsvLine]:
    """The lines that are not blank. Within a table of one column, a blank one is an empty cell."""
    reader = csv.reader(
        io.StringIO(text),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        strict=strict,
        skipinitialspace=True,
    )
    lines = (CsvLine(reader.line_num, [cell.strip() for cell in cells]) for cells in reader)
    kept = list(dropwhile(lambda line: not line.filled, lines))
    if delimiter != _ONE_COLUMN:
        return without_blank_lines(kept)
    while kept and not kept[-1].cells:
        kept.pop()
    return [CsvLine(line.number, line.cells or [""]) for line in kept]


def _split_with_optional_quotes(text: str, delimiter: str, table: str) -> list[CsvLine]:
    """Spreadsheets quote the cells of a TSV. People do not, but a cell may start with a quote."""
    plain = _split(text, delimiter, quoted=False)
    try:
        quoted = _split(text, delimiter)
    except csv.Error:
        return plain
    # Stray quotes give a cell that swallows whole rows, each with all of its tabs.
    joins_rows = any("\t" in c and c.count("\n") > 1 for line in quoted for c in line.cells)
    if _is_even(plain) and (joins_rows or not _is_even(quoted)):
        return plain
    if joined := [line for line in quoted if any("\t" in c and "\n" in c for c in line.cells)]:
        notice(f"{table}, line {joined[0].number}: quotes join several lines into one row")
    return quoted


def _is_even(lines: list[CsvLine]) -> bool:
    return len({len(line.cells) for line in lines}) == 1


def _header(lines: list[CsvLine], named: Collection[str]) -> int | None:
    """The index of the header line. A line above it is skipped only if it is clearly a title."""
    first, *rest = lines
    if len(first.cells) == 1 and first.cells[0].lower() in named:
        return 0
    most_title_cells = max(first.filled, 1)
    for index, line in enumerate(rest, 1):
        if line.filled > most_title_cells:
            # A spreadsheet pads its titles to the table's width.
            is_set_off = len(first.cells) > 1 or _is_above_a_number(lines[index:])
            under_titles = is_set_off and _are_names(lines[index:])
            if _has_known_name(line, named) or (under_titles and not _has_known_name(first, named)):
                return index
            most_title_cells = line.filled
    if most_title_cells == 1:  # A lone column's name may stand under titles too.
        for index, line in enumerate(lines[:_MAX_TITLE_LINES]):
            if _has_known_name(line, named):
                return index
    numbered = [str(number) for number in range(first.filled)]
    if first.filled > 1 and list(filter(None, first.cells)) == numbered:  # So pandas numbers them.
        return 0
    is_header = _has_known_name(first, named) or _is_above_a_number(lines) or _are_names(lines)
    return 0 if is_header else None


def _has_known_name(line: CsvLine, named: Collection[str]) -> bool:
    names = (cell.lower() for cell in line.cells if not cell.isdecimal())
    return any(name in named or is_usual_name(name) for name in names)


def _is_above_a_number(lines: list[CsvLine]) -> bool:
    """Whether the first line holds no number, and has a word above a number of the second."""
    if len(lines) < 2 or any(number_in(cell) is not None for cell in lines[0].cells):
        return False
    pairs = zip(lines[0].cells, lines[1].cells, strict=False)
    return any(not is_missing(above) and number_in(below) is not None for above, below in pairs)


def _are_names(lines: list[CsvLine]) -> bool:
    """Whether each cell of the first line reads as the name of the column under it."""
    for index, cell in enumerate(lines[0].cells):
        below = {line.cells[index] for line in lines[1:] if index < len(line.cells)} - {""}
        if not cell and (index == 0 or not below):  # pandas leaves its index unnamed.
            continue
        is_short = count_words(cell) <= _MAX_NAME_WORDS and not ends_sentence(cell)
        is_value = is_missing(cell) or number_in(cell) is not None or cell in below
        if is_value or not (is_short or cell.endswith(("?", ":"))):  # A survey asks questions.
            return False
    return True
