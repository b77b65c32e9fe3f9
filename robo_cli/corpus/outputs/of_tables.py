"""Summaries, references and sources in tables."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from robo_cli.corpus.outputs.join import Side
from robo_cli.corpus.outputs.roles import Roles
from robo_cli.corpus.outputs.spool import Spool, Spooled
from robo_cli.corpus.rows import SOURCES, Row
from robo_cli.documents.decoding import without_controls
from robo_cli.errors import RoboError, listing, notice
from robo_cli.text.numbering import count_each


class ClusterRows:
    """What a table says of each cluster, which may have a row for each system."""

    def __init__(self, name: str, spool: Spool) -> None:
        references = Side(name, Spooled(spool))
        # The two sides share their lists of ids, splits and fields.
        self.sides = {
            "references": references,
            "sources": replace(references, values=Spooled(spool)),
        }
        self._places: dict[str, dict[str, int]] = {}  # by split, and then by id or number
        self._unlike: set[str] = set()  # the fields that differ between one cluster's rows

    def add(self, row: Row, roles: Roles, number: int, *, adds_up: bool = False) -> int:
        """Returns the cluster's place. `number` stands in for an id that the row lacks.

        A cluster's later rows must repeat its texts, unless each row `adds_up` to them.
        """
        side, id, split = self.sides["references"], row.label(roles.id), row.split
        count = len(side.splits)
        if count and bool(id) != bool(side.ids):
            raise RoboError(f"{row.where}: some rows have an id and some have none; give each one")
        references = tuple(text for name in roles.references for text in row.texts(name))
        sources = row.documents(roles.source)
        place = self._places.setdefault(split, {}).setdefault(id or str(number), count)
        if place == count:
            side.append(references, id, split)
            self.sides["sources"].values.append(sources)
            side.source_lengths.append(_source_length(row, roles.others) if roles.others else 0)
        else:
            self._repeat(row, "references", place, references, adds_up=adds_up)
            self._repeat(row, "sources", place, sources, adds_up=adds_up)
        if roles.others or side.fields:
            self._keep_fields(row.labels(roles.others), place, is_new=place == count)
        return place

    def _repeat(
        self, row: Row, kind: str, place: int, texts: tuple[Any, ...], *, adds_up: bool
    ) -> None:
        kept = self.sides[kind].values
        if not texts or sorted(earlier := kept[place]) == sorted(texts):
            return
        if earlier and not adds_up:
            raise RoboError(f"{row.where}: an earlier row gave this cluster other {kind}")
        if earlier:
            notice(f"{row.table}: rows that share an id give several {kind} of one cluster")
        kept[place] = earlier + texts

    def _keep_fields(self, labels: dict[str, str], place: int, *, is_new: bool) -> None:
        fields = self.sides["references"].fields
        for name in [name for name in fields | labels if name not in self._unlike]:
            if is_new:
                fields[name] = fields.get(name) or [None] * place
                fields[name].append(labels.get(name))
            elif name not in fields or fields[name][place] != labels.get(name):
                self._unlike.add(name)
                fields.pop(name, None)


def _source_length(row: Row, names: Sequence[str]) -> int:
    """Results are sliced by it even where no metric reads the sources."""
    value = next((row.fields[name] for name in chain(*SOURCES) if name in names), None)
    texts = value if isinstance(value, list) else [value]
    return sum(count_each([text for text in texts if isinstance(text, str)]))


def read_summaries(
    rows: Iterable[tuple[Row, Roles]], clusters: ClusterRows, spool: Spool
) -> tuple[dict[str, Side], Roles]:
    """Each system's summaries by its own name, if it has one, and the roles of the fields."""
    systems: dict[str, Side] = {}
    listed = clusters.sides["references"]
    for row, roles in rows:
        own_name = row.label(roles.system) or ""
        for key in roles.summaries:
            system = f"{own_name} {key}".strip() if len(roles.summaries) > 1 else own_name
            if system not in systems:
                ratings = {name: list[float]() for name in roles.ratings}
                systems[system] = Side(system, Spooled(spool), ratings=ratings, id_field=roles.id)
            side = systems[system]
            place = clusters.add(row, roles, len(side.splits) + 1)
            id = listed.ids[place] if listed.ids else None
            side.append(without_controls(row.text(key)), id, listed.splits[place])
            for name, values in side.ratings.items():
                values.append(row.rating(name))
    for name in roles.ratings:
        if all(math.isnan(value) for side in systems.values() for value in side.ratings[name]):
            raise RoboError(
                f"no row of {row.table} has {name}; they have {listing(row.fields, 24)}"
            )
    return systems, roles


def read_companion(rows: Iterable[tuple[Row, Roles]], kind: str, clusters: ClusterRows) -> Side:
    """The references or the sources of a table that holds no summaries."""
    for number, (row, roles) in enumerate(rows, 1):
        if number == 1:
            notice(f"{row.table}: the {kind} are in {listing(roles.references) or roles.source}")
        clusters.add(row, roles, number, adds_up=True)
    return replace(clusters.sides[kind], id_field=roles.id)
