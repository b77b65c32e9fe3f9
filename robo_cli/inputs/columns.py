"""Which column of a table holds the summary, the references, the sources, the system and the id."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

from robo_cli.errors import RoboError, listing
from robo_cli.inputs.field_names import (
    ANSWERS,
    IDS,
    MODELS,
    PREDICTION,
    REFERENCES,
    SEED,
    SOURCES,
    SYSTEMS,
)
from robo_cli.inputs.rows import Row, ask_for_lists
from robo_cli.inputs.tables import TableSource, read_rows
from robo_cli.settings import parse_as
from robo_cli.settings.parsers import choice

# For each kind of text, what messages call it, and the option that names its field.
ROLES = {
    "summaries": ("summary", "`column=`"),
    "references": ("reference", "`reference_column=`"),
    "sources": ("source", "`source_column=`"),
}


class Columns(NamedTuple):
    """The names of a table's columns, as the user gave them or as they were then found."""

    summaries: Sequence[str] = ()  # Several are several systems.
    references: Sequence[str] = ()
    source: str | None = None
    system: Sequence[str] = ()  # Several make up one name.
    id: str | None = None
    ratings: Sequence[str] = ()
    kept: Sequence[str] = ()  # to store with the results
    unused: Sequence[str] = ()
    lists: str | None = None  # "texts" or "sentences": what a list is where its name does not say
    by_order: bool = False  # The user vouches that the rows line up, so ids do not pair them.
    needed: Collection[str] = ()  # the kinds of text that a refusal must ask for, if they lack
    may_lack_id: bool = False  # Without the field `id`, the table keeps its usual id.

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> "Columns":
        """The columns that a command's options or a function's keywords name."""

        def chosen(keyword: str, *choices: str) -> Any:
            return options.get(keyword) and parse_as(keyword, choice(*choices), options[keyword])

        return cls(
            summaries=as_names(options.get("column")),
            references=as_names(options.get("reference_column")),
            source=options.get("source_column"),
            system=as_names(options.get("system_column")),
            id=options.get("id_column"),
            kept=as_names(options.get("keep_column")),
            lists=chosen("lists", "texts", "sentences"),
            by_order=bool(chosen("pair_by", "order")),
        )

    def for_texts(self) -> "Columns":
        """For a table beside the summaries. A log may hold that table's `id` as `doc.id`."""
        return Columns(id=self.id, kept=self.kept, lists=self.lists, may_lack_id=True)

    def used(self) -> list[str]:
        single = filter(None, (self.source, self.id))
        return [*self.summaries, *self.references, *self.system, *self.ratings, *single]


def as_names(names: str | Iterable[str] | None) -> list[str]:
    """A Python argument that holds one name, several or none."""
    if names is None:
        return []
    return [names] if isinstance(names, str) else list(map(str, names))


def rows_with_columns(
    table: TableSource,
    name: str,
    named: Columns,
    kinds: Collection[str],
    encoding: str | None,
    split: str | None = None,
) -> Iterator[tuple[Row, Columns]]:
    """Each row, with its columns. In JSON, they may differ from row to row.

    `kinds` has those of "summaries", "references" and "sources" that are to be found.
    """
    open_rows = partial(
        read_rows,
        table,
        encoding,
        named=[*named.used(), *named.kept],
        name=name,
        lists=named.lists,
        split=split,
        sparing=bool(kinds),
    )
    has_systems = "summaries" in kinds or not kinds
    rows = open_rows()
    head = list(islice(rows, 1))
    if has_systems and not named.system and head and head[0].first_of(MODELS):
        named = named._replace(system=as_names(_model_column(open_rows(), named)))
    keys, first, awaits_seed = None, None, has_systems and SEED not in named.used()
    for row in chain(head, rows):
        # SacreROUGE lists the references among its systems.
        if has_systems and row.fields.get("summarizer_type") == "reference":
            continue
        if row.fields.keys() != keys:
            if awaits_seed and SEED in row.fields:  # A baseline's rows may have none.
                named, awaits_seed = named._replace(system=_with_seed(open_rows(), named)), False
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
    usual = row.first_of(IDS)
    if not named.id or (named.may_lack_id and usual and not row.find(named.id)):
        return usual
    return row.named(named.id)


def _find_columns(row: Row, named: Columns, kinds: Collection[str]) -> Columns:
    """The columns of each kind. A refusal asks for all that the user must still name."""
    references = list(dict.fromkeys(map(row.named, named.references)))
    summaries = list(dict.fromkeys(map(row.named, named.summaries)))
    sources = [row.named(named.source)] if named.source else []
    found = {}  # by kind: the columns that may hold it
    if "summaries" in kinds and not summaries:
        found["summaries"] = summaries = _summary_columns(row, references)
    if "references" in kinds and not references:
        ranks = [*REFERENCES, ("text",)] if len(kinds) == 1 else list(REFERENCES)
        ranks += [("label",)] if summaries == ["predict"] else []
        found["references"] = references = _first_rank(row, ranks, [*summaries, *sources])
    if "sources" in kinds and not sources:
        found["sources"] = sources = _first_rank(row, SOURCES, [*summaries, *references])
    texts = [*summaries, *references, *sources]
    # References or sources that a table of summaries lacks may still come from a corpus.
    must_have = (
        ["summaries"] if "summaries" in kinds else [*named.needed, *([] if texts else kinds)]
    )
    is_unclear = any(len(names) > 1 for names in found.values())
    is_lacking = any(not found[kind] for kind in must_have if kind in found)
    if is_unclear or is_lacking or any(map(row.needs_lists, texts)):
        raise _questions(row, found, [*must_have, *named.needed], texts)
    systems = [name for name in named.system if name != SEED or SEED in row.fields]
    columns = named._replace(
        summaries=summaries,
        references=references,
        source=sources[0] if sources else None,
        system=list(map(row.named, systems)) or as_names(row.first_of(SYSTEMS)),
        id=_id_column(row, named),
    )
    used = {name.lower() for name in columns.used()}
    return columns._replace(unused=[name for name in row.fields if name not in used])


def _first_rank(row: Row, ranks: Iterable[Iterable[str]], taken: Collection[str]) -> list[str]:
    """The columns of the first rank that has any."""
    for rank in ranks:
        if present := [name for name in rank if name in row.fields and name not in taken]:
            return present
    return []


def _summary_columns(row: Row, references: Sequence[str]) -> list[str]:
    """Beside a prediction and no other reference, `summary` is the reference."""
    names = [name for name in row.fields if name not in references]
    found = list(filter(PREDICTION.fullmatch, names))
    has_reference = references or row.first_of(chain(*REFERENCES[:2]))
    if "summary" in names and (has_reference or not found):
        found.insert(0, "summary")
    answers = [name for name in ANSWERS if name in names]
    return found or [name for name in answers if not isinstance(row.fields[name], dict)]


def _questions(
    row: Row, found: Mapping[str, list[str]], needed: Collection[str], texts: Iterable[str]
) -> RoboError:
    questions, lacking = [], []
    for kind, names in found.items():
        role, option = ROLES[kind]
        if len(names) > 1:
            questions.append(f"which of {listing(names, 12)} is the {role}? Give {option} one")
        elif not names and kind in needed:
            lacking.append(kind)
    if lacking:
        questions.append(ask_for_columns(lacking, row.offered()))
    questions += map(ask_for_lists, islice(filter(row.needs_lists, texts), 1))
    return RoboError(f"{row.where}: {'. Also, '.join(questions)}")


def ask_for_columns(kinds: Iterable[str], offered: str) -> str:
    roles, options = zip(*(ROLES[kind] for kind in kinds), strict=True)
    return (
        f"there is no {' or '.join(roles)} under a usual name; "
        f"give {' and '.join(options)} one of its fields ({offered})"
    )


def ambiguous_summary(where: str, names: Sequence[str]) -> RoboError:
    return RoboError(f"{where}: which of {listing(names, 12)} is the summary? Give `column=` one")
