"""The one reader of tables. Each format gives it rows, which it names alike."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from robo_cli.documents.decoding import read_text, suffix_of
from robo_cli.errors import RoboError, WrongTypeError
from robo_cli.inputs import frames, json_files
from robo_cli.inputs.delimited import CsvLine, split_table
from robo_cli.inputs.field_names import INDEX, REFERENCES, is_usual_name, may_be_read
from robo_cli.inputs.paths import as_nested
from robo_cli.inputs.rows import Row
from robo_cli.inputs.shards import ARROW_SUFFIXES, is_sharded, require_whole, shards_by_split

TableSource = Path | Iterable[Any]  # a file, a folder of shards, a frame, or mappings

_JSON = (".jsonl", ".ndjson", ".json")
_DELIMITED = (".csv", ".tsv")
_WORKBOOKS = (".xlsx", ".xlsm")


def is_table(path: Path) -> bool:
    suffixes = *_DELIMITED, *_JSON, *_WORKBOOKS, *ARROW_SUFFIXES
    return suffix_of(path) in suffixes or is_sharded(path)


def is_folder(path: Path) -> bool:
    """Whether the path is a folder of separate files, and not one of a table's shards."""
    return path.is_dir() and not is_sharded(path)


def is_spreadsheet(path: Path) -> bool:
    return suffix_of(path) in (*_DELIMITED, *_WORKBOOKS)


def stored_splits(table: TableSource) -> Collection[str]:
    """The splits of a table that can be read without the others. Most formats have none."""
    if not isinstance(table, Path):
        return frames.splits_of(table)
    return shards_by_split(table) if table.is_dir() else stored_sizes(table)


def stored_sizes(table: Path) -> Counter[str]:
    """The number of rows in each of those splits."""
    if not (table.is_dir() or suffix_of(table) in ARROW_SUFFIXES):
        return Counter()
    from robo_cli.inputs import arrow

    if not table.is_dir():
        return arrow.split_sizes(table)
    shards = shards_by_split(table)
    return Counter({split: sum(map(arrow.count_rows, files)) for split, files in shards.items()})


def read_rows(
    table: TableSource,
    encoding: str | None = None,
    *,
    named: Collection[str] = (),
    name: str = "the table",
    lists: str | None = None,
    split: str | None = None,
    sparing: bool = False,
) -> Iterator[Row]:
    """A table's rows. `named` has the fields and the paths that the user asked for.

    `name` is what messages call a table that is not a file, and `lists` is the option of that name.
    `split` is one of the `stored_splits`. With `sparing`, a format that can do so leaves out the
    long fields that no role reads.
    """
    named = [field.strip().lower() for field in named]
    if not isinstance(table, Path):
        rows = _given_rows(table, name, named, split)
    elif table.is_dir() or suffix_of(table) in ARROW_SUFFIXES:
        rows = _arrow_rows(table, named, split, sparing)
    else:
        rows = _file_rows(table, encoding, named)
    paths = [field for field in named if "." in field]
    if paths or lists:
        rows = (row.with_paths(paths, lists) for row in rows)
    if len(first := list(islice(rows, 2))) == 1:
        first[0].refuse_columns()
    return chain(first, rows)


def has_field(table: Path, name: str, encoding: str | None) -> bool:
    first = islice(read_rows(table, encoding, named=[name]), 1)
    return any(name.strip().lower() in row.fields for row in first)


def _file_rows(path: Path, encoding: str | None, named: Collection[str]) -> Iterator[Row]:
    table, suffix = str(path), suffix_of(path)
    if suffix in _WORKBOOKS:
        from robo_cli.inputs.workbooks import read_sheet

        return _sheet_rows(*read_sheet(path, named), table, "row", named)
    if suffix not in _JSON:
        delimiter, header, lines = split_table(read_text(path, encoding), table, named)
        return _sheet_rows(header, lines, table, "line", named, has_decimal_commas=delimiter != ",")
    if suffix == ".json" and json_files.is_one_value(path):
        items = json_files.json_items(read_text(path, encoding), table, named)
        return (_row(item, table, "item", number) for number, item in items)
    return (_row(item, table, "line", line) for line, item in json_files.json_lines(path, encoding))


def _option_for(name: str) -> str:
    return "`reference_column=`" if name in chain(*REFERENCES[:2]) else "`column=`"


def _field_names(header: Sequence[Any], named: Collection[str], where: str) -> list[str]:
    """A column whose name is blank or repeated goes by its number."""
    names = [str(name).strip().lower() for name in header]
    for name in dict.fromkeys(names):
        numbers = [str(number) for number, other in enumerate(names, 1) if other == name]
        is_read = name in named or (is_usual_name(name) and not set(numbers) & set(named))
        if len(numbers) > 1 and is_read:
            raise RoboError(
                f"{where} has {name} in columns {' and '.join(numbers)}; rename one, "
                f"or give its number to {_option_for(name)}"
            )
    return [name if name and names.count(name) == 1 else str(n) for n, name in enumerate(names, 1)]


@lru_cache(maxsize=16)
def _keys(keys: tuple[str, ...], table: str) -> list[str]:
    return _field_names(keys, (), table)


def _row(value: Mapping[str, Any], table: str, unit: str, position: int) -> Row:
    header = tuple(value)
    fields = dict(zip(_keys(header, table), value.values(), strict=False))
    return Row(fields, table, unit, position, header)


def _given_rows(rows: Any, name: str, named: Collection[str], split: str | None) -> Iterator[Row]:
    if tables := frames.splits_of(rows):
        for own in [split] if split else tables:
            yield from _in_split(_given_rows(tables[own], name, named, None), own)
    elif frames.is_frame(rows) and frames.is_pandas(rows):
        yield from _pandas_rows(rows, name, named)
    else:
        for number, row in enumerate(
            frames.mappings_of(rows) if frames.is_frame(rows) else rows, 1
        ):
            if not isinstance(fields := frames.as_json(row), dict):
                kind = type(row).__name__
                raise WrongTypeError(f"{name}, row {number} is of type {kind}, not a mapping")
            yield _row(fields, name, "row", number)


def _in_split(rows: Iterable[Row], split: str) -> Iterator[Row]:
    for row in rows:
        if split != "all":
            row.fields["split"] = split
        yield row


def _pandas_rows(frame: Any, name: str, named: Collection[str]) -> Iterator[Row]:
    """A DataFrame's index is its last field, and each level that has a name is a field too."""
    levels = [level for level in frame.index.names if level and level not in frame.columns]
    labels, frame = frame.index, frame.reset_index(levels) if levels else frame
    header = list(map(str, frame.columns))
    names = _field_names(header, named, name)
    for number, (label, cells) in enumerate(zip(labels, frame.itertuples(False), strict=True), 1):
        fields = dict(zip(names, map(frames.as_json, cells), strict=True))
        fields.setdefault(INDEX, frames.as_json(label))
        yield Row(fields, name, "row", number, header)


def _arrow_rows(
    path: Path, named: Collection[str], split: str | None, sparing: bool
) -> Iterator[Row]:
    from robo_cli.inputs.arrow import read_batches

    if path.is_dir():
        shards = shards_by_split(path)
        for own in [split] if split else shards:
            require_whole(shards[own])
            for shard in shards[own]:
                yield from _in_split(_arrow_rows(shard, named, None, sparing), own)
        return
    table, position = str(path), 0
    is_sparing = sparing and not any(map(str.isdecimal, named))
    is_needed = partial(may_be_read, named) if is_sparing else lambda name, value: True
    for header, batch in read_batches(path, split, is_needed):
        names = _field_names(header, named, table)
        for cells in batch:
            position += 1
            yield Row(dict(zip(names, cells, strict=False)), table, "row", position, header)


def _sheet_rows(
    header: list[str],
    lines: Iterable[CsvLine],
    table: str,
    unit: str,
    named: Collection[str],
    *,
    has_decimal_commas: bool = False,
) -> Iterator[Row]:
    if any(header[1:]) and header[0] in ("", "Unnamed: 0") and INDEX not in header:
        header[0] = INDEX
    names = _field_names(header, named, table)
    for number, cells in lines:
        if any(cells[len(names) :]):
            raise RoboError(
                f"{table}, line {number}: {len(cells)} fields where {len(names)} were expected; "
                "is a quote or a decimal comma out of place?"
            )
        fields = dict.fromkeys(names) | dict(zip(names, map(as_nested, cells), strict=False))
        yield Row(fields, table, unit, number, header, has_decimal_commas)
