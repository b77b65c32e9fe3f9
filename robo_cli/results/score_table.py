"""Tables of ratings, or of scores that were computed elsewhere, as a `Run` for `correlate`."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from robo_cli.errors import RoboError, listing, notice
from robo_cli.inputs.columns import Columns, rows_with_columns
from robo_cli.inputs.field_names import IDS, MODELS, RATING_HOLDERS
from robo_cli.inputs.from_table import read_table
from robo_cli.inputs.model import Input, bare_name
from robo_cli.inputs.paths import paths_in
from robo_cli.inputs.rows import Row
from robo_cli.inputs.spool import MISSING
from robo_cli.inputs.tables import TableSource
from robo_cli.results.run import Run, Scale, SystemScores
from robo_cli.results.signature import CorpusStamp, Scoring
from robo_cli.text.prepared import Floats

_ONLY_SYSTEM = "system"
_ROW = "\0row "  # before the number of a row that has no id
_MIN_SUMMED_ROWS = 3
_MAX_FOOTER_ROWS = 3  # such as Total, Mean and SD
_NAMES_SOMETHING = re.compile(r"(.*[._ -])?((?i:id|uid|idx|index|seed|epoch|fold))|.*[a-z]I[dD]")


def run_of_table(
    table: TableSource, named: Columns, criteria: Sequence[str], metrics: Sequence[str]
) -> Run:
    """The table's part of the criteria and the metrics. Without `metrics`, all other numbers."""
    numeric, first_row = _numeric_columns(table, named)
    own_criteria = [name for name in criteria if first_row.has(name) or name in numeric]
    taken = {f"{above}{name}".lower() for name in criteria for above in ("", *_holders())}
    wanted = [name for name in metrics if first_row.has(name) or name in numeric]
    others = [name for name in (wanted if metrics else numeric) if name.lower() not in taken]
    if not (names := [*own_criteria, *others]):
        asked = listing([*criteria, *metrics])
        raise RoboError(f"{first_row.table} has no {asked}; it has {first_row.offered()}")
    records = read_table(table, (), named._replace(ratings=names), None)
    if not records.ids and len(records.ratings) > 1 and records.size > 1:
        raise RoboError(f"which field of {records.name} names each input? Give it as `id_column=`")
    _refuse_totals(records)
    # A metric's direction is unknown.
    scales = {
        name: Scale(name, ("value",), "higher" if name in criteria else "neither", False, True)
        for name in names
    }
    systems = [
        SystemScores(
            name=system or _ONLY_SYSTEM,
            lengths=np.full(records.size, np.nan),
            scoring={name: {} for name in scales},
            scores={name: np.array(scores[name])[:, None] for name in scales},
        )
        for system, scores in records.ratings.items()
    ]
    corpus = CorpusStamp(bare_name(table) if isinstance(table, Path) else "the table", "all", "")
    clusters = list(records.names)
    if not records.ids and records.size > 1:  # These must never be taken for another input's ids.
        clusters = [f"{_ROW}{number}" for number in clusters]
    return Run("table", corpus, {}, {}, clusters, scales, systems, scored_only=True)


def _holders() -> list[str]:
    return [f"{holder}." for holder in RATING_HOLDERS]


def with_table(run: Run, table: Run) -> Run:
    """The run with the table's columns too, joined by system and id."""
    name = table.corpus.name
    for one in run, table:
        if one.clusters[0].startswith(_ROW):
            raise RoboError(f"which field of {one.corpus.name} names each input? Give `id_column=`")
    if shared := [metric for metric in table.metrics if metric in run.metrics]:
        raise RoboError(f"two inputs have {listing(shared)}; rename one, or choose with `metric=`")
    by_name = dict(zip(table.names, table.systems, strict=True))
    if len(run.systems) == len(table.systems) == 1 and _ONLY_SYSTEM in (*run.names, *table.names):
        by_name = {run.names[0]: table.systems[0]}
    for kind, ours, theirs in ("system", run.names, by_name), ("id", run.clusters, table.clusters):
        known = set(ours)
        if known.isdisjoint(theirs):
            raise RoboError(
                f"{name} has the {kind}s {listing(theirs)}, and {run.corpus.name} has "
                f"{listing(ours)}; write them alike"
            )
        if others := [one for one in theirs if one not in known]:
            notice(
                f"left out of {name}, as {run.corpus.name} has no such {kind}: {listing(others)}"
            )
    row_of = {cluster: row for row, cluster in enumerate(table.clusters)}
    rows = np.array([row_of.get(cluster, MISSING) for cluster in run.clusters])
    systems = []
    for system in run.systems:
        added = {metric: np.full((len(rows), 1), np.nan) for metric in table.metrics}
        for metric, values in by_name[system.name].scores.items() if system.name in by_name else ():
            added[metric][rows != MISSING] = values[rows[rows != MISSING]]
        scoring: Scoring = system.scoring | {metric: {} for metric in added}
        systems.append(replace(system, scores=system.scores | added, scoring=scoring))
    return replace(run, metrics=run.metrics | table.metrics, systems=systems)


def _refuse_totals(records: Input) -> None:
    """A row that is the sum of the others would, by itself, make any two columns agree."""
    by_system = [np.array(list(own.values())).T for own in records.ratings.values()]
    # Among a few small ratings, one system's may add up by chance.
    if _has_total(np.concatenate(by_system)) or all(map(_has_total, by_system)):
        raise RoboError(f"a row of {records.name} is the total of the others; remove any such row")


def _has_total(rows: Floats) -> bool:
    """Whether, in two columns or more, a row near either end sums the rows on its other side."""
    rows = np.nan_to_num(rows[~np.isnan(rows).all(axis=1)])
    for ordered in rows, rows[::-1]:
        for end in range(len(rows))[_MIN_SUMMED_ROWS:][-_MAX_FOOTER_ROWS:]:
            is_sum = np.isclose(ordered[:end].sum(axis=0), ordered[end], rtol=0.005)
            is_largest = abs(ordered[end]) > abs(ordered[:end]).max(axis=0)
            if np.count_nonzero(is_sum & is_largest) > 1:
                return True
    return False


def _numeric_columns(table: TableSource, named: Columns) -> tuple[list[str], Row]:
    """The fields and paths that hold only numbers and gaps, as written; and the first row."""
    numbers, faults, spellings = Counter[str](), dict[str, str](), dict[str, str]()
    where, rows = str(table) if isinstance(table, Path) else "the table", list[Row]()
    for row, columns in rows_with_columns(table, where, named, (), None):
        rows = rows or [row]
        for path in paths_in({name: row.fields[name] for name in columns.unused}, indexed=False):
            if path not in spellings:
                written = (title.strip() for title in row.header if title.strip().lower() == path)
                spellings[path] = next(written, path)
            try:
                numbers[path] += not np.isnan(row.rating(path))
            except RoboError as error:
                faults.setdefault(path, str(error))
    if mixed := [faults[path] for path in faults if numbers[path]]:
        notice(f"left out, as not all of the column is numbers: {listing(mixed, most=2)}")
    found = [spellings[path] for path in spellings if numbers[path] and path not in faults]
    return [name for name in found if not _is_id(name)], rows[0]


def _is_id(name: str) -> bool:
    return name.lower() in (*IDS, *MODELS) or bool(_NAMES_SOMETHING.fullmatch(name))
