"""Reads labelled pairs from CSV, TSV or JSON Lines."""

import csv
import io
import math
import re
from collections.abc import Sequence
from itertools import dropwhile, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from robo_cli.corpus.decoding import LARGEST_FILE, clean, read_text
from robo_cli.corpus.records import SUFFIXES, read_records
from robo_cli.errors import RoboError, listing
from robo_cli.text.marks import ends_sentence

_SENTENCE = r"(?:sentence|sent|text|question|phrase|string|s|q)"
_ROLES = (
    re.compile(rf"{_SENTENCE}?[1a]|1string|premise|first"),
    re.compile(rf"{_SENTENCE}?[2b]|2string|hypothesis|second"),
    re.compile(
        r"(gold|similarity|relatedness)?(label|score|rating)|similarity|gold|isduplicate|quality"
    ),
)
_YES = "true yes vrai oui paraphrase duplicate equivalent".split()
_NO = "false no faux non notparaphrase nonparaphrase notduplicate notequivalent".split()
_ANSWERS = dict.fromkeys(_YES, 1.0) | dict.fromkeys(_NO, 0.0)
_ROW_NUMBERS = re.compile(r"(pair|row)?id|idx|index|row|n|num|number|unnamed0")
_SNIFFED_ROWS, _HIGHEST_RATING = 200, 10

Row = tuple[int, list[str]]  # line number, cells


class Pair(NamedTuple):
    first: str
    second: str
    value: float


def read_pairs(path: Path, encoding: str | None = None, columns: Sequence[str] = ()) -> list[Pair]:
    """`columns` gives the two sentences' and the value's, by name or by number from 1."""
    rows = (
        _json_rows(path, encoding)
        if path.suffix.lower() in SUFFIXES
        else _table_rows(path, encoding)
    )
    if not rows:
        raise RoboError(
            f"{path} holds no pairs: expected two sentences and a label or rating a row"
        )
    places, has_header = _places(rows, columns, path)
    width, pairs = max(len(rows[0][1]), max(places) + 1), []
    for line, cells in rows[has_header:]:
        if len(cells) <= max(places) or any(cells[width:]):
            raise RoboError(
                f"{path}, line {line}: {len(cells)} fields where {width} were expected; "
                "is a quote or a decimal comma out of place?"
            )
        first, second, given = (cells[place] for place in places)
        if (value := _value(given)) is None:
            raise RoboError(
                f"{path}, line {line}: {given[:40]!r} is not a label or a rating (1, yes, 3.5)"
            )
        if not (first and second):
            raise RoboError(f"{path}, line {line}: a sentence is missing; fill or remove the row")
        pairs.append(Pair(first, second, value))
    if len({pair.value for pair in pairs}) < 2:
        raise RoboError(f"{path} needs pairs with at least two different labels or ratings")
    return pairs


def _value(cell: str) -> float | None:
    try:
        value = float(cell.replace(",", ".").replace("\u2212", "-"))
    except ValueError:
        return _ANSWERS.get(_squeezed(cell))
    return value if math.isfinite(value) else None


def _squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _has_value(cells: list[str]) -> bool:
    return any(_value(cell) is not None for cell in cells)


def _json_rows(path: Path, encoding: str | None) -> list[Row]:
    records = list(read_records(path, encoding))
    keys = list(records[0].fields) if records else []
    rows = [(record.line, [_cell(record.get(key)) for key in keys]) for record in records]
    return [(0, keys), *rows] if rows else []


def _cell(value: object) -> str:
    parts = value if isinstance(value, list) else [] if value is None else [value]
    return clean(" ".join(map(str, parts))).strip()


def _table_rows(path: Path, encoding: str | None) -> list[Row]:
    text = read_text(path, encoding)
    csv.field_size_limit(LARGEST_FILE)
    head = "\n".join(text.split("\n", _SNIFFED_ROWS)[:_SNIFFED_ROWS])

    def fit(delimiter: str) -> int:
        rows = _split(head, delimiter, csv.QUOTE_NONE if delimiter == "\t" else csv.QUOTE_MINIMAL)
        widths = [len(cells) for _, cells in rows if _has_value(cells)]
        return max((widths.count(width) for width in set(widths) if width >= 3), default=0)

    try:
        delimiter = max("\t;,|", key=lambda mark: (fit(mark), head.count(mark)))
        try:
            rows = _split(text, delimiter, csv.QUOTE_MINIMAL, strict=True)
        except csv.Error:
            if delimiter != "\t":
                raise
            rows = []
        # Spreadsheets quote the cells of a TSV. PAWS does not, and a sentence can start with one.
        if delimiter == "\t" and (not rows or any("\t" in c for _, cells in rows for c in cells)):
            rows = _split(text, delimiter, csv.QUOTE_NONE)
    except csv.Error as error:
        raise RoboError(f"{path} is not valid CSV ({error}); is a quote left open?") from None
    return list(dropwhile(lambda row: _is_title(row[1]), rows))


def _is_title(cells: list[str]) -> bool:
    """A title above the table fills fewer cells than a pair does, and none with a value."""
    filled = [cell for cell in cells if cell]
    if len(filled) == 2 < len(cells):
        sentences = all(" " in cell or ends_sentence(cell) for cell in filled)
        if sentences or _ROLES[1].fullmatch(_squeezed(filled[1])):
            return False  # a pair or a header that lacks its value
    return len(filled) + _has_value(filled) < 3


def _split(text: str, delimiter: str, quoting: Any, *, strict: bool = False) -> list[Row]:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=delimiter,
        quoting=quoting,
        strict=strict,
        skipinitialspace=True,
    )
    rows = ((reader.line_num, [cell.strip() for cell in cells]) for cells in reader)
    return [(line, cells) for line, cells in rows if any(cells)]


def _places(rows: list[Row], columns: Sequence[str], path: Path) -> tuple[list[int], bool]:
    """The three columns, and whether the first row is a header."""
    top = rows[0][1]
    names = list(map(_squeezed, top))
    if columns:
        wanted = list(map(_squeezed, columns))
        if all(name.isdecimal() and 0 < int(name) <= len(top) for name in wanted):
            places = [int(name) - 1 for name in wanted]
            return places, _is_header(top, places)
        if not set(wanted) <= set(names):
            raise RoboError(f"{path} lacks one of those columns; it has {listing(top, most=12)}")
        return [names.index(name) for name in wanted], True
    named = [[n for n, name in enumerate(names) if role.fullmatch(name)] for role in _ROLES]
    if all(len(found) == 1 for found in named):
        return [found[0] for found in named], True
    # With no names to go by: two columns of text and one of values.
    body = [cells for _, cells in rows[1:_SNIFFED_ROWS]] or [top]
    filled = [n for n in range(len(top)) if any(any(cells[n : n + 1]) for cells in body)]
    valued = [
        n
        for n in filled
        if 2 * sum(_value("".join(c[n : n + 1])) is None for c in body) < len(body)
    ]
    if len(filled) != 3 or len(valued) != 1 or _numbers_rows(valued[0], names, body):
        raise RoboError(
            f"cannot tell which columns of {path} hold the two sentences and their label; "
            "give their names or numbers with --columns A B LABEL"
        )
    places = [*(n for n in filled if n not in valued), *valued]
    return places, _is_header(top, places)


def _numbers_rows(column: int, names: list[str], body: list[list[str]]) -> bool:
    """Whether a column is an index, by its name or because it counts up."""
    values = [_value("".join(cells[column : column + 1])) or 0 for cells in body]
    counting = all(after - before == 1 for before, after in pairwise(values))
    return bool(_ROW_NUMBERS.fullmatch(names[column])) or (
        counting and (len(body) > _HIGHEST_RATING or not names[column])
    )


def _is_header(row: list[str], places: list[int]) -> bool:
    *sentences, value = cells = [row[place] for place in places]
    if all(cell.isdecimal() for cell in cells):  # pandas numbers columns that have no name
        return True
    missing = re.sub(r"\W", "", value.lower()) in ("", "na", "nan", "null", "none")
    return _value(value) is None and not missing and all(len(s.split()) <= 3 for s in sentences)
