"""A table of scores that were computed elsewhere, as a `Run` for `correlate`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from robo_cli.errors import RoboError, listing, notice
from robo_cli.inputs.columns import Columns, rows_with_columns
from robo_cli.inputs.from_table import read_table
from robo_cli.inputs.model import Input, bare_name
from robo_cli.inputs.rows import INDEX
from robo_cli.inputs.tables import TableSource
from robo_cli.results.run import Run, Scale, SystemScores
from robo_cli.results.signature import CorpusStamp


def run_of_table(
    table: TableSource, named: Columns, criteria: Sequence[str], metrics: Sequence[str]
) -> Run:
    """Without `metrics`, every other column of numbers is one. No direction of those is known."""
    lower = {name.lower() for name in criteria}
    others = [
        name for name in metrics or _numeric_columns(table, named) if name.lower() not in lower
    ]
    records = read_table(table, (), named._replace(ratings=[*criteria, *others]), None)
    if not records.ids and len(records.ratings) > 1 and records.size > 1:
        raise RoboError(f"which field of {records.name} names each input? Give it as `id_column=`")
    _refuse_totals(records)
    scales = {
        name: Scale(name, ("value",), "higher" if name in criteria else "neither", False, True)
        for name in [*criteria, *others]
    }
    systems = [
        SystemScores(
            name=system or "system",
            lengths=np.full(records.size, np.nan),
            scoring={name: {} for name in scales},
            scores={name: np.array(scores[name])[:, None] for name in scales},
        )
        for system, scores in records.ratings.items()
    ]
    corpus = CorpusStamp(bare_name(table) if isinstance(table, Path) else "the table", "all", "")
    return Run("table", corpus, {}, {}, list(records.names), scales, systems, scored_only=True)


def _refuse_totals(records: Input) -> None:
    """A last row that is the sum of the others would, by itself, make any two columns agree."""
    by_system = [np.array(list(own.values())).T for own in records.ratings.values()]
    rows = np.concatenate(by_system)
    *others, last = rows[~np.isnan(rows).all(axis=1)]
    if len(others) > 2 and last.all() and np.allclose(np.nansum(others, axis=0), last, rtol=0.005):
        raise RoboError(f"the last row of {records.name} is the total of the others; remove it")


def _numeric_columns(table: TableSource, named: Columns) -> list[str]:
    """The columns that hold only numbers and gaps, under their names as they were written."""
    numbers, faults, spellings = Counter[str](), dict[str, str](), dict[str, str]()
    where = str(table) if isinstance(table, Path) else "the table"
    for row, columns in rows_with_columns(table, where, named, (), None):
        for name in (name for name in columns.unused if name != INDEX):
            if name not in spellings:
                written = (title.strip() for title in row.header if title.strip().lower() == name)
                spellings[name] = next(written, name)
            try:
                numbers[name] += not np.isnan(row.rating(name))
            except RoboError as error:
                faults.setdefault(name, str(error))
    if mixed := [faults[name] for name in faults if numbers[name]]:
        notice(f"left out, as not all of the column is numbers: {listing(mixed, most=2)}")
    return [spellings[name] for name in spellings if numbers[name] and name not in faults]
