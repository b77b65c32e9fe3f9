"""Which column of a table holds the summary, the references, the sources, the system and the id."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from robo_cli.errors import RoboError, listing
from robo_cli.inputs.rows import (
    ANSWERS,
    IDS,
    MODELS,
    PREDICTION,
    REFERENCES,
    SEED,
    SOURCES,
    SYSTEMS,
    Row,
)
from robo_cli.inputs.tables import TableSource, read_rows


class Columns(NamedTuple):
    """The names of a table's columns: as the user gave them, or as they were then found."""

    summaries: Sequence[str] = ()  # Several are several systems.
    references: Sequence[str] = ()
    source: str | None = None
    system: Sequence[str] = ()  # Several make up one name.
    id: str | None = None
    ratings: Sequence[str] = ()
    kept: Sequence[str] = ()  # to store with the results
    unused: Sequence[str] = ()
    by_order: bool = False  # The user vouches that the rows line up, so ids do not pair them.

    def used(self) -> list[str]:
        single = filter(None, (self.source, self.id))
        return [*self.summaries, *self.references, *self.system, *self.ratings, *single]


def as_names(names: str | Iterable[str] | None) -> list[str]:
    """A Python argument that holds one name, several or none."""
    if names is None:
        return []
    return [names] if isinstance(names, str) else list(map(str, names))


def rows_with_columns(
    table: TableSource, name: str, named: Columns, kinds: Collection[str], encoding: str | None
) -> Iterator[tuple[Row, Columns]]:
    """Each row, with its columns. In JSON, they may differ from row to row.

    `kinds` has those of "summaries", "references" and "sources" that are to be found.
    """
    open_rows = partial(read_rows, table, encoding, named=named.used(), name=name)
    has_systems = "summaries" in kinds or not kinds
    rows = open_rows()
    head = list(islice(rows, 1))
    if has_systems and not named.system and head and head[0].first_of(MODELS):
        named = named._replace(system=as_names(_model_column(open_rows(), named)))
    if has_systems and head and SEED in head[0].fields and SEED not in named.used():
        named = named._replace(system=_with_seed(open_rows(), named))
    keys, first = None, None
    for row in chain(head, rows):
        # SacreROUGE lists the references among its systems.
        if has_systems and row.fields.get("summarizer_type") == "reference":
            continue
        if row.fields.keys() != keys:
            keys, columns = row.fields.keys(), _find_columns(row, named, kinds)
            first = first or columns
            if columns.summaries != first.summaries:
                raise ambiguous_summary(row.where, [*first.summaries, *columns.summaries])
        yield row, columns
    if first is None:
        raise RoboError(
            f"{name} holds no summary" if "summaries" in kinds else f"{name} has no cluster"
        )


def _model_column(rows: Iterator[Row], named: Columns) -> str | None:
    """A column such as `model` names the systems only if two rows are about one cluster."""
    seen = set()
    for number, row in enumerate(rows):
        if row.first_of(SYSTEMS) or not (model := row.first_of(MODELS)):
            return None
        seen.add(_cluster_key(row, _id_column(row, named)))
        if len(seen) <= number:
            return model
    return None


def _with_seed(rows: Iterator[Row], named: Columns) -> list[str]:
    """The fields that name a system. `seed` is one, unless it only varies from input to input."""
    system_columns = list(named.system)
    runs, systems, inputs, size = set(), set(), set(), 0
    for row in rows:
        system_columns = system_columns or as_names(row.first_of(SYSTEMS))
        system = tuple(row.label(name.lower()) for name in system_columns)
        systems.add(system)
        runs.add((system, row.label(SEED)))
        inputs.add((system, _cluster_key(row, _id_column(row, named))))
        size += 1
    has_one_seed_each = len(runs) == len(systems)
    repeats_inputs = len(inputs) < size and len(runs) < size
    return [*system_columns, SEED] if has_one_seed_each or repeats_inputs else system_columns


def _cluster_key(row: Row, id_column: str | None) -> int:
    column = id_column or row.first_of(chain(*REFERENCES[:2], *SOURCES))
    return hash((row.split, row.label(column)))


def _id_column(row: Row, named: Columns) -> str | None:
    return row.named(named.id) if named.id else row.first_of(IDS)


def _find_columns(row: Row, named: Columns, kinds: Collection[str]) -> Columns:
    references = list(dict.fromkeys(map(row.named, named.references)))
    summaries = list(dict.fromkeys(map(row.named, named.summaries)))
    source = row.named(named.source) if named.source else None
    system = list(map(row.named, named.system)) or as_names(row.first_of(SYSTEMS))
    is_corpus = set(kinds) == {"references", "sources"}  # No option names a corpus's columns.
    if "summaries" in kinds and not summaries:
        summaries = [_summary_column(row, references)]
    if "references" in kinds and not references:
        ranks = [*REFERENCES, ("text",)] if len(kinds) == 1 else REFERENCES
        remedy = "Name it `references`" if is_corpus else "Give `reference_column=` one"
        references = _only_column(row, ranks, summaries, f"the reference? {remedy}")
    if "sources" in kinds and not source:
        question = "the source? Give `source_column=` one"
        if is_corpus:
            question = "the document? Name it `documents`"
        found = _only_column(row, SOURCES, [*summaries, *references], question)
        source = found[0] if found else None
    if is_corpus and not (references or source):
        raise RoboError(
            f"{row.where}: expected the fields `documents` and `references`, "
            f"found {listing(row.fields, most=8)}"
        )
    if kinds and not (summaries or references or source):
        [kind] = kinds
        raise _no_usual_name(row, kind, f"{kind.removesuffix('s')}_column")
    columns = named._replace(
        summaries=summaries,
        references=references,
        source=source,
        system=system,
        id=_id_column(row, named),
    )
    used = {name.lower() for name in columns.used()}
    return columns._replace(unused=[name for name in row.fields if name not in used])


def _only_column(
    row: Row, ranks: Iterable[Iterable[str]], taken: Collection[str], question: str
) -> list[str]:
    """The column of the first rank that has one, or none. Two in one rank are an error."""
    for rank in ranks:
        present = [name for name in rank if name in row.fields and name not in taken]
        if len(present) > 1:
            raise RoboError(f"{row.where}: which of {listing(present, most=12)} is {question}")
        if present:
            return present
    return []


def _summary_column(row: Row, references: Sequence[str]) -> str:
    """Beside a prediction and no other reference, `summary` is the reference."""
    names = [name for name in row.fields if name not in references]
    found = list(filter(PREDICTION.fullmatch, names))
    has_reference = references or row.first_of(chain(*REFERENCES[:2]))
    if "summary" in names and (has_reference or not found):
        found.insert(0, "summary")
    if not (found := found or [name for name in ANSWERS if name in names]):
        raise _no_usual_name(row, "summary", "column")
    if len(found) > 1:
        raise ambiguous_summary(row.where, found)
    return found[0]


def ambiguous_summary(where: str, names: Sequence[str]) -> RoboError:
    return RoboError(f"{where}: which of {listing(names, 12)} is the summary? Give `column=` one")


def _no_usual_name(row: Row, kind: str, keyword: str) -> RoboError:
    return RoboError(
        f"{row.where} has no {kind} under a usual name; "
        f"give `{keyword}=` one of its fields ({listing(row.fields, most=12)})"
    )
