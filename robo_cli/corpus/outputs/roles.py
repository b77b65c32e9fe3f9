"""Which field of a row is the summary, which its references, and which its sources."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from robo_cli.corpus.rows import IDS, MODELS, PREDICTION, REFERENCES, SOURCES, SYSTEMS, Row, which
from robo_cli.corpus.tables import Table, read_rows
from robo_cli.errors import RoboError, listing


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
    open_rows = partial(read_rows, table, encoding, named=named.names(), name=name)
    rows = open_rows()
    head = list(islice(rows, 1))
    if not named.system and head and head[0].first_of(MODELS):
        named = named._replace(system=_model_field(open_rows()))
    keys, first = None, None
    for row in chain(head, rows):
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


def _model_field(rows: Iterator[Row]) -> str | None:
    """A field such as `model` names the systems only if two rows are about one cluster."""
    seen = set()
    for number, row in enumerate(rows):
        if row.first_of(SYSTEMS) or not (model := row.first_of(MODELS)):
            return None
        about = row.label(row.first_of(chain(IDS, *REFERENCES[:2], *SOURCES)))
        seen.add(hash((row.split, about)))
        if len(seen) <= number:
            return model
    return None


def companion_rows(
    table: Table, kind: str, named: Roles, encoding: str | None, name: str
) -> Iterator[tuple[Row, Roles]]:
    """The same for a table that holds only the references, or only the sources."""
    keys = None
    for row in read_rows(table, encoding, named=named.names(), name=name):
        if row.fields.keys() != keys:
            keys, roles = row.fields.keys(), _companion_roles(row, kind, named)
        yield row, roles
    if keys is None:
        raise RoboError(f"{name} holds no {kind}")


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


def _companion_roles(row: Row, kind: str, named: Roles) -> Roles:
    if kind == "references":
        found = list(map(row.named, named.references))
        roles = Roles(references=found or _references(row, [*REFERENCES, ("text",)]))
    else:
        roles = Roles(source=row.named(named.source) if named.source else _source(row))
    if not roles.names():
        raise _unnamed(row, kind, f"{kind[:-1]}_column")
    return _with_others(row, roles)


def _unnamed(row: Row, role: str, keyword: str) -> RoboError:
    return RoboError(
        f"{row.where} has no {role} under a usual name; "
        f"give `{keyword}=` one of its fields ({listing(row.fields, most=12)})"
    )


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
        raise _unnamed(row, "summary", "column")
    if len(found) > 1:
        raise which_summary(row.where, found)
    return found[0]
