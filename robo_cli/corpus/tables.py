"""The rows of a CSV, TSV or JSON Lines file, as spreadsheets and scripts save them."""

import csv
import io
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from robo_cli.corpus.records import Record, is_json_lines, read_records
from robo_cli.documents.decoding import LARGEST_FILE, clean, read_text, suffix_of
from robo_cli.errors import RoboError

_DELIMITERS = "\t;,|"  # The first wins a tie, as prose and decimals hold commas.
_SNIFFED_LINES = 200


class Row(NamedTuple):
    line: int
    cells: list[str]


def is_table(path: Path) -> bool:
    return suffix_of(path) in (".csv", ".tsv") or is_json_lines(path)


def read_table(path: Path, encoding: str | None = None, *, fewest_columns: int = 2) -> list[Row]:
    """Every row that is not blank, titles and header included, with its cells stripped.

    The delimiter is the one that parts the most rows alike, into at least `fewest_columns`.
    The keys of JSON Lines come as a header on line 0.
    """
    if is_json_lines(path):
        return _rows_of_records(list(read_records(path, encoding)))
    return rows_of_text(read_text(path, encoding), path, fewest_columns)


def _rows_of_records(records: list[Record]) -> list[Row]:
    keys = list(dict.fromkeys(key for record in records for key in record.fields))
    rows = [Row(record.line, [_cell(record.fields.get(key)) for key in keys]) for record in records]
    return [Row(0, keys), *rows] if rows else []


def _cell(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(_cell, value))
    return "" if value is None else clean(str(value)).strip()


def rows_of_text(text: str, name: object, fewest_columns: int = 2) -> list[Row]:
    csv.field_size_limit(LARGEST_FILE)
    head = "\n".join(text.split("\n", _SNIFFED_LINES)[:_SNIFFED_LINES])

    def fit(delimiter: str) -> int:
        quoted = delimiter != "\t"
        widths = Counter(len(row.cells) for row in _split(head, delimiter, quoted=quoted))
        return max((rows for width, rows in widths.items() if width >= fewest_columns), default=0)

    try:
        delimiter = max(_DELIMITERS, key=fit)
        if fit(delimiter) == 0:  # No row is wide enough, so the caller will say what it lacks.
            delimiter = max(_DELIMITERS, key=head.count)
        if delimiter == "\t":
            return split_at_tabs(text)
        return _split(text, delimiter, strict=True)
    except csv.Error as error:
        raise RoboError(f"{name} is not valid CSV ({error}); is a quote left open?") from None


def split_at_tabs(text: str) -> list[Row]:
    """Spreadsheets quote the cells of a TSV. Corpora do not, yet a cell may open with a quote."""
    try:
        rows = _split(text, "\t", strict=True)
    except csv.Error:
        return _split(text, "\t", quoted=False)
    swallowed_a_tab = any("\t" in cell for row in rows for cell in row.cells)
    return _split(text, "\t", quoted=False) if swallowed_a_tab else rows


def _split(text: str, delimiter: str, *, quoted: bool = True, strict: bool = False) -> list[Row]:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        strict=strict,
        skipinitialspace=True,
    )
    rows = (Row(reader.line_num, [cell.strip() for cell in cells]) for cells in reader)
    return [row for row in rows if any(row.cells)]
