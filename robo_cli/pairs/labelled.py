"""Reads labelled or rated pairs of sentences from a table."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from robo_cli.errors import RoboError
from robo_cli.inputs.cells import number_in
from robo_cli.inputs.field_names import PAIR
from robo_cli.inputs.rows import Row
from robo_cli.inputs.tables import read_rows

_YES = "true yes vrai oui paraphrase duplicate equivalent".split()
_NO = "false no faux non notparaphrase nonparaphrase notduplicate notequivalent".split()
_ANSWERS = dict.fromkeys(_YES, 1.0) | dict.fromkeys(_NO, 0.0)
_ROW_NUMBERS = re.compile(r"(pair|row)?id|idx|index|row|n|num|number|unnamed0")
_SAMPLED_ROWS, _MAX_RATING = 200, 10
_MAX_OUTLIER_SHARE = 0.2  # With a larger share of other values, the two commonest are not labels.


class LabelledPair(NamedTuple):
    first: str
    second: str
    value: float
    line: int


def read_pairs(
    path: Path, encoding: str | None = None, columns: Sequence[str] = ()
) -> list[LabelledPair]:
    """`columns` gives the two sentences' and the value's, by name or by number from 1."""
    if not (rows := list(read_rows(path, encoding, named=columns))):
        raise RoboError(
            f"{path} holds no pairs: expected two sentences and a label or rating a row"
        )
    first, second, value = map(rows[0].named, columns) if columns else _columns(rows)
    pairs = []
    for row in rows:
        if (number := _value(written := row.label(value) or "")) is None:
            raise RoboError(
                f"{row.where}: {written[:40]!r} is not a label or a rating (1, yes, 3.5)"
            )
        if not ((a := row.label(first)) and (b := row.label(second))):
            raise RoboError(f"{row.where}: a sentence is missing; fill or remove the row")
        pairs.append(LabelledPair(a, b, number, row.position))
    if len({pair.value for pair in pairs}) < 2:
        raise RoboError(f"{path} needs pairs with at least two different labels or ratings")
    return pairs


def are_labelled(pairs: Sequence[LabelledPair], path: Path) -> bool:
    """Whether there are just two values. A few stray values must not turn labels into ratings."""
    (first, _), (second, rarer_count) = Counter(pair.value for pair in pairs).most_common(2)
    outliers = [pair for pair in pairs if pair.value not in (first, second)]
    if outliers and rarer_count > 1 and len(outliers) <= _MAX_OUTLIER_SHARE * len(pairs):
        raise RoboError(
            f"{path}, line {outliers[0].line}: {outliers[0].value:g} is neither of the labels "
            f"{min(first, second):g} and {max(first, second):g}; mend or remove such rows "
            f"({len(outliers):,} in all), or give --ratings"
        )
    return not outliers


def _value(cell: str) -> float | None:
    return _ANSWERS.get(_letters(cell), number_in(cell))


def _letters(name: str) -> str:
    """The name's letters and digits, in lower case."""
    return re.sub(r"[\W_]", "", name.lower())


def _columns(rows: list[Row]) -> list[str]:
    """Those with the usual names, or else the only two columns of text and the one of values."""
    names = list(rows[0].fields)
    named = [[name for name in names if role.fullmatch(_letters(name))] for role in PAIR]
    if all(len(found) == 1 for found in named):
        return [found[0] for found in named]
    cells = {name: [row.label(name) or "" for row in rows[:_SAMPLED_ROWS]] for name in names}
    values = {name: list(map(_value, cells[name])) for name in names if any(cells[name])}
    texts = [name for name, found in values.items() if 2 * found.count(None) >= len(found)]
    others = [name for name in values if name not in texts]
    if len(texts) != 2 or len(others) != 1 or _is_index(others[0], values[others[0]]):
        raise RoboError(
            f"cannot tell which columns of {rows[0].table} hold the two sentences and their "
            "label; give their names or numbers with --columns A B LABEL"
        )
    return [*texts, *others]


def _is_index(name: str, values: list[float | None]) -> bool:
    """Whether a column is an index, by its name or because it counts up."""
    counts_up = all((after or 0) - (before or 0) == 1 for before, after in pairwise(values))
    return bool(_ROW_NUMBERS.fullmatch(_letters(name))) or (
        counts_up and (len(values) > _MAX_RATING or name == "1")
    )
