"""A table as an `Input`. The rows that are about one cluster become one record."""

import math
from array import array
from collections import defaultdict
from collections.abc import Collection
from itertools import chain
from pathlib import Path
from typing import Any

from robo_cli.documents.decoding import without_controls
from robo_cli.errors import RoboError, listing, notice
from robo_cli.inputs.cells import as_label, number_in
from robo_cli.inputs.columns import Columns, rows_with_columns
from robo_cli.inputs.field_names import INDEX, QUERIES, SEED, SOURCES
from robo_cli.inputs.keys import joined, key_of
from robo_cli.inputs.model import TEXT_KINDS, Cluster, Input
from robo_cli.inputs.order_fields import are_misaligned, disagreement
from robo_cli.inputs.paths import values_at
from robo_cli.inputs.rows import Row
from robo_cli.inputs.splits import choose_split, notice_split
from robo_cli.inputs.spool import Spool, SpooledList, has_values
from robo_cli.inputs.tables import TableSource, stored_splits
from robo_cli.text.numbering import count_each


def read_table(
    table: TableSource,
    kinds: Collection[str],
    named: Columns,
    encoding: str | None,
    name: str = "the table",
    *,
    split: str | None = None,
    by_row: bool = False,
) -> Input:
    """`kinds` has those of "summaries", "references" and "sources" that are to be read.

    A system that the table does not name is called "". `split` is the one that the user asked for.
    With `by_row`, each row is a record of its own, and its question is read too.
    """
    name = str(table) if isinstance(table, Path) else name
    builder = _Builder(name, kinds, named, by_row)
    split = _split_to_read(table, name, split, is_quiet=builder.is_corpus) if kinds else None
    for row, columns in rows_with_columns(table, name, named, kinds, encoding, split):
        builder.add(row, columns)
    found = builder.finish(columns)
    found.split, found.offered = split, row.offered()
    for rating in named.ratings:
        if all(math.isnan(value) for own in found.ratings.values() for value in own[rating]):
            raise RoboError(f"no row of {row.table} has {rating}; they have {found.offered}")
    return found


def _split_to_read(
    table: TableSource, name: str, asked: str | None, *, is_quiet: bool
) -> str | None:
    """The one split to read, if the table can give it alone. A training set is then never read."""
    present = list(stored_splits(table))
    is_one_file = isinstance(table, Path) and not table.is_dir()
    if not present or (is_one_file and not asked and "train" not in present):
        return None
    split = choose_split(name, present, asked)
    if len(present) > 1 and split != "all" and not (asked or is_quiet):
        notice_split(name, split)
    return None if split == "all" else split


class _Builder:
    """The columns of an `Input`, as they grow row by row."""

    def __init__(self, name: str, kinds: Collection[str], named: Columns, by_row: bool) -> None:
        self.name, self.kinds, self.named, self.by_row = name, kinds, named, by_row
        self.has_systems = "summaries" in kinds or not kinds
        self.is_corpus = set(kinds) == {"references", "sources"}
        spool = Spool()
        self.has_ids = False  # A corpus numbers the rows that have none.
        self.ids: list[str] = []
        self.splits: list[str] = []
        self.source_lengths: list[int] = []
        self.texts = {"references": SpooledList(spool), "sources": SpooledList(spool)}
        self.text_keys = {kind: array("q") for kind in TEXT_KINDS if kind in kinds}
        self.tasks = SpooledList(spool)
        self.fields: dict[str, list[str | None]] = {name.strip().lower(): [] for name in named.kept}
        self.summaries = defaultdict[str, SpooledList](lambda: SpooledList(spool))
        # These two are by system, and then by column.
        self.ratings = defaultdict[str, dict[str, list[float]]](lambda: defaultdict(list))
        self.keys = defaultdict[str, dict[str, Any]](lambda: defaultdict(lambda: array("q")))
        self.records = defaultdict[str, dict[str, int]](dict)  # by split, and then by id
        self.has_row = defaultdict[str, bytearray](bytearray)  # by system, and then by record

    def add(self, row: Row, columns: Columns) -> None:
        system = _system_of(row, columns) if self.has_systems and columns.system else ""
        if self.has_row and not self.by_row and bool(system) == ("" in self.has_row):
            raise RoboError(
                f"{row.where}: some rows name their system and some do not; "
                "name it in each, and remove any row of totals"
            )
        record = self._record_of(row, columns, system)
        for column in columns.summaries:
            name = f"{system} {column}".strip() if len(columns.summaries) > 1 else system
            _put(self.summaries[name], record, without_controls(row.text(column)), ())
            self._add_ratings(row, name, record)
        if not columns.summaries:
            self._add_ratings(row, system, record)
        for column in columns.unused:
            _put(self.keys[system][column], record, key_of(row.fields[column]), 0)

    def _add_ratings(self, row: Row, system: str, record: int) -> None:
        for name in self.named.ratings:
            _put(self.ratings[system][name], record, row.rating(name), math.nan)

    def _record_of(self, row: Row, columns: Columns, system: str) -> int:
        """The number of the row's record, which is added if it is new."""
        id, split, size = row.label(columns.id), row.split, len(self.splits)
        has_row = self.has_row[system]
        self.has_ids |= bool(id)
        if self.is_corpus and not id:
            id = str(size + 1)
        if size and bool(id) != bool(self.ids):
            raise RoboError(
                f"{row.where}: some rows have an id and some have none; "
                "give each one, and remove any row of totals"
            )
        record = size if self.by_row else len(has_row)
        if id and not (self.has_systems and columns.by_order):
            record = self.records[split].setdefault(id, size)
        if self.has_systems and record < len(has_row) and has_row[record]:
            raise self._repeated_id(row, columns, self.keys[system], record)
        _put(has_row, record, True, False)
        references: tuple[str, ...] = ()
        for column in columns.references:
            references += row.texts(column)
        sources = row.documents(columns.source)
        if self.by_row and record < size:  # Only a cluster's first row need have its sources.
            sources, record = sources or self.texts["sources"][record], size
        if record < size:
            if self.is_corpus and set(references) <= set(self.texts["references"][record]):
                raise RoboError(f"{row.table} has two clusters named {id}; rename one")
            self._add_to_record(row, record, "references", references)
            self._add_to_record(row, record, "sources", sources)
        else:
            self.ids += [id] if id else []
            self.splits.append(split)
            self._put_texts(record, "references", references)
            self._put_texts(record, "sources", sources)
            texts = [source.text for source in sources] or _unread_sources(row, columns)
            self.source_lengths.append(sum(count_each(texts)) if texts else 0)
            if self.is_corpus or self.by_row:
                self.tasks.append(_task(row, columns) if self.is_corpus else _question(row))
        for name, values in self.fields.items():
            if record == size:
                values.append(_kept_value(row, name))
            elif values[record] != _kept_value(row, name):
                raise RoboError(f"{row.where}: an earlier row gave this cluster another {name}")
        return record

    def _repeated_id(
        self, row: Row, columns: Columns, keys: dict[str, Any], record: int
    ) -> RoboError:
        """`keys` has the unused fields of the system's earlier rows."""
        earlier = {name: column[record] for name, column in keys.items() if record < len(column)}
        labels = row.labels(name for name in earlier if name in row.fields and name != INDEX)
        differing = [name for name in labels if key_of(row.fields[name]) != earlier[name]]
        remedy = "If a field tells the systems apart, name it with `system_column=`"
        if differing:
            options = " ".join(f"`system_column={name}`" for name in columns.system)
            remedy = f"They differ in {listing(differing)}. {remedy}"
            remedy += f", after {options}" if options else ""
        return RoboError(f"{row.table} has several rows for {row.label(columns.id)}. {remedy}")

    def _put_texts(self, record: int, kind: str, texts: tuple[Any, ...]) -> None:
        _put(self.texts[kind], record, texts, ())
        if kind in self.kinds:
            _put(self.text_keys[kind], record, key_of(joined(texts)), 0)

    def _add_to_record(self, row: Row, record: int, kind: str, texts: tuple[Any, ...]) -> None:
        """A cluster's later rows repeat its texts, unless the table has only that kind of text."""
        column = self.texts[kind]
        if not texts or sorted(earlier := column[record]) == sorted(texts):
            return
        if earlier and (self.has_systems or (self.is_corpus and kind == "sources")):
            remedy = "" if self.has_ids else "; if a field names each cluster, give `id_column=`"
            if self.named.by_order:
                remedy = "; sort each system's rows alike"
            raise RoboError(f"{row.where}: an earlier row gave this cluster other {kind}{remedy}")
        if earlier:
            notice(f"{row.table}: rows that share an id give several {kind} of one cluster")
        self._put_texts(record, kind, earlier + texts)
        if kind == "sources":
            self.source_lengths[record] += sum(count_each([source.text for source in texts]))

    def finish(self, columns: Columns) -> Input:
        size = len(self.splits)
        for column in self.summaries.values():
            _pad(column, size, ())
        for ratings in chain.from_iterable(own.values() for own in self.ratings.values()):
            _pad(ratings, size, math.nan)
        return Input(
            self.name,
            size,
            ids=self.ids if self.has_ids else (),
            splits=self.splits if self.splits.count("all") < size else (),
            summaries=dict(self.summaries),
            ratings={system: dict(own) for system, own in self.ratings.items()},
            references=self.texts["references"] if "references" in self.kinds else (),
            sources=self.texts["sources"] if "sources" in self.kinds else (),
            source_lengths=self.source_lengths if any(self.source_lengths) else (),
            tasks=self.tasks,
            fields={name: values for name, values in self.fields.items() if any(values)},
            keys=self._shared_keys(),
            text_keys=self.text_keys,
            columns=columns,
        )

    def _shared_keys(self) -> dict[str, Any]:
        """The unused columns on which all systems agree. With no ids, their order must agree."""
        is_settled = self.ids or self.named.by_order or any(map(has_values, self.texts.values()))
        first, *others = self.keys.values() or [{}]
        shared = {name: keys for name, keys in first.items() if len(keys) == len(self.splits)}
        for other in others:
            for name in [name for name, keys in shared.items() if keys != other.get(name)]:
                keys = shared.pop(name)
                # One table's index numbers all of its rows, and not those of each system.
                theirs = other.get(name, ())
                is_comparable = name != INDEX or sorted(keys) == sorted(theirs)
                if not is_settled and is_comparable and are_misaligned(keys, theirs, name):
                    raise disagreement(f"the systems of {self.name}", name)
        return shared


def _system_of(row: Row, columns: Columns) -> str:
    """The first field's value, and then each other field as `name=value`."""
    parts = []
    for number, name in enumerate(columns.system):
        if value := row.label(name):
            parts.append(f"{name}={value}" if number or name == SEED else value)
    return " ".join(parts)


def _put(column: Any, record: int, value: Any, empty: Any) -> None:
    """Set a record's value in a column that may not reach that far yet."""
    if record == len(column):
        column.append(value)
    else:
        _pad(column, record + 1, empty)
        column[record] = value


def _pad(column: Any, size: int, empty: Any) -> None:
    while len(column) < size:
        column.append(empty)


def _unread_sources(row: Row, columns: Columns) -> list[str]:
    """Results can be sliced by the sources' length even where no metric reads them."""
    if not columns.unused:
        return []
    value = next((row.fields[name] for name in chain(*SOURCES) if name in columns.unused), None)
    return [
        text for text in (value if isinstance(value, list) else [value]) if isinstance(text, str)
    ]


def _kept_value(row: Row, name: str) -> str | None:
    """A `Cluster` that is given as a row has its own fields under `fields`."""
    inner = values_at(row.fields.get("fields"), [name])
    return row.label(name) or as_label(inner[0] if inner else None)


def _question(row: Row) -> Cluster:
    return Cluster("", query="\n".join(row.texts(row.first_of(QUERIES))).strip() or None)


def _task(row: Row, columns: Columns) -> Cluster:
    """What a corpus's row holds apart from its id, its documents and its references."""
    query = row.first_of(QUERIES)
    # Beside another corpus's names, `words` is more likely the article's length.
    budget = "words" if columns.source == "documents" else None
    written = row.label(budget) or ""
    words = number_in(written) or 0
    if written and (words < 1 or words % 1):
        raise RoboError(f"{row.where}: `words` is the summary's budget, not {written[:40]}")
    others = [name for name in columns.unused if name not in (INDEX, "known", query, budget)]
    fields = row.fields.get("fields")  # A `Cluster` that is given as a row has them here.
    return Cluster(
        "",
        known=row.documents("known"),
        query=_question(row).query,
        words=int(words) or None,
        fields=fields if isinstance(fields, dict) else row.labels(others),
    )
