"""Summaries, references and sources in tables, and which field of a row is which."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from robo_cli.corpus.outputs.join import Side
from robo_cli.corpus.outputs.spool import Spool, Spooled
from robo_cli.corpus.rows import IDS, PREDICTION, REFERENCES, SOURCES, SYSTEMS, Row, which
from robo_cli.corpus.tables import Table, read_rows
from robo_cli.documents.decoding import without_controls
from robo_cli.errors import RoboError, listing, notice
from robo_cli.text.numbering import count_each


class Roles(NamedTuple):
    """Which fields hold what: as the user named them, or as they were then found in a row."""

    summaries: Sequence[str] = ()  # Several are several systems.
    references: Sequence[str] = ()
    source: str | None = None
    system: str | None = None
    ratings: Sequence[str] = ()
    id: str | None = None
    others: Sequence[str] = ()

    def names(self) -> list[str]:
        single = filter(None, (self.source, self.system, self.id))
        return [*self.summaries, *self.references, *self.ratings, *single]


def summary_rows(
    table: Table, named: Roles, read: Collection[str], encoding: str | None, name: str = "the table"
) -> Iterator[tuple[Row, Roles]]:
    """Each row of a table of summaries, with its roles.

    `read` holds "references" or "sources" if those are to be found beside the summaries.
    """
    keys, first = None, None
    for row in read_rows(table, encoding, named=named.names(), name=name):
        # SacreROUGE lists the references among its systems.
        if row.fields.get("summarizer_type") == "reference":
            continue
        if row.fields.keys() != keys:
            keys, roles = row.fields.keys(), _roles(row, named, read)
            first = first or roles
            if roles.summaries != first.summaries:
                raise which_summary(row.where, [*first.summaries, *roles.summaries])
        yield row, roles
    if first is None:
        raise RoboError(f"{table if isinstance(table, Path) else name} holds no summary")


def which_summary(where: object, names: Sequence[str]) -> RoboError:
    return which(where, names, "the summary", "Give `column=` one")


def _roles(row: Row, named: Roles, read: Collection[str]) -> Roles:
    """They depend only on which fields the row has. In doubt, it asks."""
    references = list(dict.fromkeys(map(row.named, named.references)))
    summaries = list(dict.fromkeys(map(row.named, named.summaries))) or [_summary(row, references)]
    if "references" in read and not references:
        references = _references(row, REFERENCES, summaries)
    source = row.named(named.source) if named.source else None
    if "sources" in read and not source:
        source = _source(row, [*summaries, *references])
    system = row.named(named.system) if named.system else row.first_of(SYSTEMS)
    return _with_others(row, Roles(summaries, references, source, system, named.ratings))


def _with_others(row: Row, roles: Roles) -> Roles:
    roles = roles._replace(id=row.first_of(IDS))
    taken = {name.lower() for name in roles.names()}
    return roles._replace(others=[name for name in row.fields if name not in taken])


def _references(row: Row, ranks: Sequence[Sequence[str]], taken: Sequence[str] = ()) -> list[str]:
    found = row.only_of(ranks, "the reference", "Give `reference_column=` one", taken)
    return [found] if found else []


def _source(row: Row, taken: Sequence[str] = ()) -> str | None:
    return row.only_of(SOURCES, "the source", "Give `source_column=` one", taken)


def _summary(row: Row, references: Sequence[str]) -> str:
    """Beside a prediction and no other reference, `summary` is the reference."""
    names = [name for name in row.fields if name not in references]
    found = list(filter(PREDICTION.fullmatch, names))
    has_reference = references or row.first_of(chain(*REFERENCES[:2]))
    if "summary" in names and (has_reference or not found):
        found.insert(0, "summary")
    if not found:
        raise RoboError(
            f"{row.where} has no summary under a usual name; "
            f"give `column=` one of its fields ({listing(row.fields, most=12)})"
        )
    if len(found) > 1:
        raise which_summary(row.where, found)
    return found[0]


class ClusterRows:
    """What a table says of each cluster, which may have a row for each system."""

    def __init__(self, name: str, spool: Spool) -> None:
        self.name, self.references, self.sources = name, Spooled(spool), Spooled(spool)
        self.ids, self.splits, self.source_lengths = list[str](), list[str](), list[int]()
        self.fields: dict[str, list[str | None]] = {}
        self._places: dict[str, dict[str, int]] = {}  # by split, and then by id
        self._by_system: set[str] = set()  # the fields that differ within a cluster

    def add(self, row: Row, roles: Roles, number: int, *, adds_up: bool = False) -> tuple[str, str]:
        """Returns the row's id and split. `number` stands in for an id that it lacks.

        A cluster's later rows must repeat its texts, unless each row `adds_up` to them.
        """
        id, split = row.label(roles.id) or "", row.split if "split" in row.fields else "all"
        if self.ids and bool(id) != bool(self.ids[0]):
            raise RoboError(f"{row.where}: some rows have an id and some have none; give each one")
        references = tuple(chain.from_iterable(map(row.texts, roles.references)))
        sources, labels = row.documents(roles.source), row.labels(roles.others)
        count = len(self.ids)
        place = self._places.setdefault(split, {}).setdefault(id or str(number), count)
        if place == count:
            self.ids.append(id)
            self.splits.append(split)
            self.references.append(references)
            self.sources.append(sources)
            self.source_lengths.append(_source_length(row, roles))
            for name in labels.keys() - self.fields.keys():
                self.fields[name] = [None] * count
            for name, values in self.fields.items():
                values.append(labels.get(name))
            return id, split
        self._by_system.update(n for n, v in self.fields.items() if v[place] != labels.get(n))
        for kind, kept, texts in (
            ("references", self.references, references),
            ("sources", self.sources, sources),
        ):
            if not texts or sorted(earlier := kept[place]) == sorted(texts):
                continue
            if earlier and not adds_up:
                raise RoboError(f"{row.where}: {id or number} had other {kind} on an earlier row")
            if earlier:
                notice(f"{row.table}: rows that share an id give several {kind} of one cluster")
            kept[place] = earlier + texts
        return id, split

    def side(self, values: Sequence[Any]) -> Side:
        return Side(
            self.name,
            values,
            ids=self.ids if any(self.ids) else [],
            splits=self.splits if set(self.splits) != {"all"} else [],
            source_lengths=self.source_lengths if all(self.source_lengths) else [],
            fields={n: self.fields[n] for n in sorted(self.fields) if n not in self._by_system},
        )


def _source_length(row: Row, roles: Roles) -> int:
    """Results are sliced by it even where no metric reads the sources."""
    if not (
        roles.others and (name := next((n for n in chain(*SOURCES) if n in roles.others), None))
    ):
        return 0
    value = row.fields[name]
    texts = value if isinstance(value, list) else [value]
    return sum(count_each([text for text in texts if isinstance(text, str)]))


def read_summaries(
    rows: Iterator[tuple[Row, Roles]], name: str, spool: Spool
) -> tuple[dict[str, Side], ClusterRows, Roles]:
    """Each system's summaries by its own name, if any; what lies beside them; and the roles."""
    systems: dict[str, Side] = {}
    texts: dict[str, Spooled] = {}
    beside, first = ClusterRows(name, spool), None
    for row, roles in rows:
        first = first or (row, roles)
        own_name = row.label(roles.system) or ""
        for key in roles.summaries:
            system = f"{own_name} {key}".strip() if len(roles.summaries) > 1 else own_name
            if system not in systems:
                texts[system] = Spooled(spool)
                systems[system] = Side(name, texts[system], ratings={n: [] for n in roles.ratings})
            side = systems[system]
            texts[system].append(without_controls(row.text(key)))
            if key == roles.summaries[0]:
                id, split = beside.add(row, roles, len(side.values))
            side.ids.append(id)
            side.splits.append(split)
            for rating, values in side.ratings.items():
                values.append(row.rating(rating))
    assert first
    _require_plain(*first, systems)
    for side in systems.values():
        side.ids = side.ids if any(side.ids) else []
        side.splits = side.splits if set(side.splits) != {"all"} else []
    return systems, beside, first[1]


def _require_plain(row: Row, roles: Roles, systems: dict[str, Side]) -> None:
    for name in roles.ratings:
        if all(math.isnan(value) for side in systems.values() for value in side.ratings[name]):
            raise RoboError(
                f"no row of {row.table} has {name}; they have {listing(row.fields, 24)}"
            )
    values = [row.fields[name] for name in (*roles.summaries, *roles.references)]
    lengths = {len(value) if isinstance(value, list) else 1 for value in values}
    is_lone_row = sum(len(side.values) for side in systems.values()) == len(roles.summaries)
    if is_lone_row and row.unit == "item" and len(lengths) == 1 and lengths != {1}:
        raise RoboError(
            f"is {row.table} one summary in sentences, or several summaries in a list? "
            "Give each summary an object of its own, or join the sentences"
        )


def read_companion(
    table: Table, kind: str, named: Roles, encoding: str | None, spool: Spool
) -> Side:
    """A table that holds only the references, or only the sources."""
    name = str(table) if isinstance(table, Path) else f"the {kind}"
    clusters, keys = ClusterRows(name, spool), None
    for number, row in enumerate(read_rows(table, encoding, named=named.names(), name=name), 1):
        if row.fields.keys() != keys:
            keys, roles = row.fields.keys(), _with_others(row, _companion_roles(row, kind, named))
            if number == 1 and isinstance(table, Path):
                notice(f"{name}: the {kind} are in {listing(roles.references) or roles.source}")
        clusters.add(row, roles, number, adds_up=True)
    if keys is None:
        raise RoboError(f"{name} holds no {kind}")
    return clusters.side(clusters.references if kind == "references" else clusters.sources)


def _companion_roles(row: Row, kind: str, named: Roles) -> Roles:
    if kind == "references":
        found = list(map(row.named, named.references))
        roles = Roles(references=found or _references(row, [*REFERENCES, ("text",)]))
    else:
        roles = Roles(source=row.named(named.source) if named.source else _source(row))
    if not roles.names():
        raise RoboError(
            f"{row.where} has no {kind} under a usual name; "
            f"give `{kind[:-1]}_column=` one of its fields ({listing(row.fields, most=12)})"
        )
    return roles
