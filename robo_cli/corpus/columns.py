"""A column of a table as documents: each row is one, cited by its id."""

import re
from itertools import dropwhile
from pathlib import Path
from statistics import fmean

from robo_cli.corpus.records import is_json_lines
from robo_cli.corpus.tables import Row, read_table, rows_of_text, split_at_tabs
from robo_cli.documents.decoding import read_text
from robo_cli.documents.model import Document
from robo_cli.errors import RoboError, listing
from robo_cli.text.marks import ends_sentence
from robo_cli.text.words import count_words

_ID_NAME = re.compile(r"(.*[\W_])?(id|ID|Id)|.*[a-z](Id|ID)|idx|uuid")
_NUMBER = re.compile(r"[-+]?\d[\d.,]*")
_NOT_PROSE = re.compile(r"\S*[\d@/]\S*")  # dates, addresses and codes
_FEWEST_WORDS = 3  # in the average cell of a column of prose
_LONGEST_NAME = 3  # words
_SAMPLED_CELLS = 200


def read_column(path: Path, encoding: str | None, column: str | None) -> list[Document]:
    """`column` is a name or a number from 1. Without it, the only column of prose is read."""
    if is_json_lines(path):
        rows = read_table(path, encoding)
    else:
        rows = _rows(read_text(path, encoding), path)
    return _documents(rows, column, path)


def _rows(text: str, path: Path) -> list[Row]:
    """The table from its header on. A table of one column keeps the commas of its prose."""
    rows = rows_of_text(text, path)
    table = list(dropwhile(lambda row: _filled(row) < 2, rows))
    if rows and len(rows[0].cells) == 1 and not (table and _has_header(table)):
        return split_at_tabs(text)
    if rows and len(rows[0].cells) == 2 and not rows[0].cells[0]:  # pandas leaves its index unnamed
        return rows
    # A row that names groups of columns may stand above the header.
    is_grouped = len(table) > 2 and not all(table[0].cells[1:]) and all(table[1].cells)
    return table[1:] if is_grouped and _has_header(table[1:]) else table or rows


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _has_header(rows: list[Row]) -> bool:
    """Whether the first row names the columns. pandas numbers those that have no name."""
    top = [cell for cell in rows[0].cells if cell]
    if top == [str(number) for number in range(len(top))]:
        return True
    if any(map(_NUMBER.fullmatch, top)):
        return False
    if any(_NUMBER.fullmatch(cell) for row in rows[1:2] for cell in row.cells):
        return True
    return all(map(_is_name, top))


def _is_name(cell: str) -> bool:
    """A survey names a column by its question."""
    is_short = count_words(cell) <= _LONGEST_NAME and not ends_sentence(cell)
    return is_short or cell.endswith(("?", ":"))


def _documents(rows: list[Row], column: str | None, table: object) -> list[Document]:
    """The documents of some rows. Those with no id of their own go by their line."""
    if not rows:
        raise RoboError(f"{table} has no rows")
    top = rows[0].cells
    named = column is not None and column.strip().casefold() in map(str.casefold, top)
    if named or rows[0].line == 0 or _has_header(rows):
        header, rows = top, rows[1:]
    else:
        header = [str(number) for number in range(1, len(top) + 1)]
    if not rows:
        raise RoboError(f"{table} has a header and no rows")
    for line, cells in rows:
        if any(cells[len(header) :]):
            raise RoboError(
                f"{table}, line {line}: {len(cells)} fields where {len(header)} were expected; "
                "is a quote out of place?"
            )
    columns = [[_cell(row, place) for row in rows] for place in range(len(header))]
    place = _prose(header, columns, table) if column is None else _place(header, column, table)
    filled = [number for number, text in enumerate(columns[place]) if text]
    if not filled:
        raise RoboError(f"column {header[place]} of {table} is empty")
    names = _ids(header, columns, filled) or [f"line {row.line}" for row in rows]
    return [Document(names[number], columns[place][number], "prose") for number in filled]


def _cell(row: Row, place: int) -> str:
    return row.cells[place] if place < len(row.cells) else ""


def _place(header: list[str], column: str, table: object) -> int:
    wanted = column.strip().casefold()
    places = [place for place, name in enumerate(header) if name.casefold() == wanted]
    if len(places) > 1:
        raise RoboError(f"{table} has several columns named {column}; give --column its number")
    if places:
        return places[0]
    if wanted.isdecimal() and 1 <= int(wanted) <= len(header):
        return int(wanted) - 1
    raise RoboError(f"{table} has no column {column}; it has {listing(header, most=12)}")


def _prose(header: list[str], columns: list[list[str]], table: object) -> int:
    places = [place for place, cells in enumerate(columns) if _is_prose(cells)]
    if len(places) == 1:
        return places[0]
    if len(header) == 1:
        return 0
    choices = listing([header[place] for place in places] or header, most=12)
    raise RoboError(f"which column of {table} holds the text? Give --column one of {choices}")


def _is_prose(cells: list[str]) -> bool:
    sample = [cell for cell in cells if cell][:_SAMPLED_CELLS]
    lengths = [count_words(_NOT_PROSE.sub(" ", cell[:200])) for cell in sample]
    return bool(lengths) and fmean(lengths) >= _FEWEST_WORDS


def _ids(header: list[str], columns: list[list[str]], filled: list[int]) -> list[str] | None:
    """The column that is named as an id and tells the filled rows apart, `id` itself first."""
    places = [place for place, name in enumerate(header) if _ID_NAME.fullmatch(name)]
    for place in sorted(places, key=lambda place: header[place].lower() != "id"):
        if len({columns[place][number] for number in filled} - {""}) == len(filled):
            return columns[place]
    return None
