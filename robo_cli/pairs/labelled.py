"""Reads labelled pairs from CSV, TSV or JSON Lines."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile, pairwise
from pathlib import Path
from typing import NamedTuple

from robo_cli.corpus.tables import Row, read_table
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
_MOST_STRAYS = 0.2  # With a larger share of other values, the two commonest are not labels.


class Pair(NamedTuple):
    first: str
    second: str
    value: float
    line: int


def read_pairs(path: Path, encoding: str | None = None, columns: Sequence[str] = ()) -> list[Pair]:
    """`columns` gives the two sentences' and the value's, by name or by number from 1."""
    table = read_table(path, encoding, fewest_columns=3)
    rows = list(dropwhile(lambda row: _is_title(row.cells), table))
    if not rows:
        raise RoboError(
            f"{path} holds no pairs: expected two sentences and a label or rating a row"
        )
    places, has_header = _places(rows, columns, path)
    width, pairs = max(len(rows[0].cells), max(places) + 1), []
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
        pairs.append(Pair(first, second, value, line))
    if len({pair.value for pair in pairs}) < 2:
        raise RoboError(f"{path} needs pairs with at least two different labels or ratings")
    return pairs


def are_labelled(pairs: Sequence[Pair], path: Path) -> bool:
    """Whether there are just two values. A few strays must not turn two labels into ratings."""
    (first, _), (second, rarer_count) = Counter(pair.value for pair in pairs).most_common(2)
    strays = [pair for pair in pairs if pair.value not in (first, second)]
    if strays and rarer_count > 1 and len(strays) <= _MOST_STRAYS * len(pairs):
        raise RoboError(
            f"{path}, line {strays[0].line}: {strays[0].value:g} is neither of the labels "
            f"{min(first, second):g} and {max(first, second):g}; mend or remove such rows "
            f"({len(strays):,} in all), or give --ratings"
        )
    return not strays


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


def _is_title(cells: list[str]) -> bool:
    """A title above the table fills fewer cells than a pair does, and none with a value."""
    filled = [cell for cell in cells if cell]
    if len(filled) == 2 < len(cells):
        sentences = all(" " in cell or ends_sentence(cell) for cell in filled)
        if sentences or _ROLES[1].fullmatch(_squeezed(filled[1])):
            return False  # a pair or a header that lacks its value
    return len(filled) + _has_value(filled) < 3


def _places(rows: list[Row], columns: Sequence[str], path: Path) -> tuple[list[int], bool]:
    """The three columns, and whether the first row is a header."""
    top = rows[0].cells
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
