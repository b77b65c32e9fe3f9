"""Python's lists and pandas' Series of summaries, references, sources or ratings as an `Input`."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from robo_cli._kernel.strings import texts_holding
from robo_cli.documents.decoding import MAYBE_UNCLEAN, clean
from robo_cli.documents.model import Document
from robo_cli.errors import RoboError, WrongTypeError, listing
from robo_cli.inputs.cells import as_label, mean_rating
from robo_cli.inputs.columns import Columns
from robo_cli.inputs.field_names import IDS, INDEX
from robo_cli.inputs.frames import as_json, by_column, is_frame, is_pandas, rereadable
from robo_cli.inputs.keys import key_of
from robo_cli.inputs.model import Input

ONLY_SYSTEM = "system"


def read_summaries(
    summaries: Any, ratings: Mapping[str, Any], id_column: str | None
) -> list[Input]:
    """An input for each system, and for each of its ratings."""
    if isinstance(summaries, str):
        raise WrongTypeError("give a list of summaries; for one summary, there is robo_cli.rouge")
    systems, rated = {}, []
    for system, value in _by_system(summaries).items():
        texts = _cleaned(_as_list(value, f"the summaries of {system}"), f"{system}'s summary")
        systems[system] = _indexed(system, len(texts), "summaries", value, id_column)
        systems[system].summaries = {system: texts}
        systems[system].is_plain_list = not (is_frame(summaries) or is_pandas(value))
    if not any(found.size for found in systems.values()):
        raise RoboError("there is no summary to score")
    for name, value in ratings.items():
        by_system = _by_system(value)
        if len(systems) == 1 and list(by_system) == [ONLY_SYSTEM]:
            by_system = dict.fromkeys(systems, value)
        if by_system.keys() != systems.keys():
            raise RoboError(f"{name} must map each of {listing(systems)} to a list of numbers")
        for system, own in by_system.items():
            if len(values := _as_list(own, name)) != (size := systems[system].size):
                raise RoboError(f"{system} has {size:,} summaries, and {name} for {len(values):,}")
            numbers = [
                mean_rating(as_json(rating), name, f"{system}'s summary {number}")
                for number, rating in enumerate(values, 1)
            ]
            rated.append(_indexed(name, size, "ratings", own, id_column))
            rated[-1].ratings = {system: {name: numbers}}
    return [*systems.values(), *rated]


def read_texts(value: Any, kind: str, id_column: str | None) -> Input:
    """For each summary, its "references" or its "sources", apart from blank ones."""
    entries = _as_list(value, f"the {kind}")
    column: list[tuple[Any, ...]]
    if kind == "references" and set(map(type, entries)) == {str}:
        column = [
            (text,) if text and not text.isspace() else () for text in _cleaned(entries, kind)
        ]
    else:
        column = [_texts_of(entry, kind, number) for number, entry in enumerate(entries, 1)]
    found = _indexed(f"the list of {kind}", len(column), "entries", value, id_column)
    setattr(found, kind, column)
    return found


def _indexed(name: str, size: int, unit: str, value: Any, id_column: str | None) -> Input:
    """An input with no texts yet. A Series' index is read as a table's column of that name."""
    if not is_pandas(value):
        return Input(name, size, unit)
    labels, column = as_json(value.index), str(value.index.name or INDEX).lower()
    if column in IDS or (id_column and id_column.lower() in (column, INDEX)):
        ids = [as_label(label) or "" for label in labels]
        return Input(name, size, unit, ids, columns=Columns(id=column))
    keys = list(map(key_of, labels))
    return Input(name, size, unit, keys={column: keys, INDEX: keys})


def _texts_of(entry: Any, kind: str, number: int) -> tuple[Any, ...]:
    is_one = isinstance(entry, str | bytes | Document | Mapping) or not isinstance(entry, Iterable)
    items = [entry] if is_one or is_frame(entry) else list(entry)
    texts = [item.whole_text if isinstance(item, Document) else item for item in items]
    texts = list(filter(str.strip, _cleaned(texts, f"summary {number}: among its {kind}, number")))
    if kind == "references":
        return tuple(texts)
    return tuple(Document(str(position), text) for position, text in enumerate(texts, 1))


def _by_system(value: Any) -> dict[str, Any]:
    """A mapping and a DataFrame have a list for each system."""
    if not (isinstance(value, Mapping) or is_frame(value)):
        return {ONLY_SYSTEM: value}
    columns = list(by_column(value) if is_frame(value) else value.items())
    systems = {str(name): texts for name, texts in columns}
    if len(systems) < len(columns):
        raise RoboError("two systems have the same name; rename one")
    return systems


def _as_list(value: Any, what: str) -> list[Any]:
    is_list = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | Set)
    if not is_list or is_frame(value):
        raise WrongTypeError(f"{what} must be a list in order, not a {type(value).__name__}")
    return list(rereadable(value))


def _cleaned(texts: list[Any], what: str) -> list[str]:
    """The same list, cleaned in place."""
    try:
        unclean = texts_holding(texts, MAYBE_UNCLEAN)
    except TypeError:
        number, value = next(pair for pair in enumerate(texts, 1) if not isinstance(pair[1], str))
        shown = " ".join(repr(value)[:40].split())
        raise WrongTypeError(f"{what} {number} is {shown}, which is not text") from None
    for index in unclean:
        texts[index] = clean(texts[index])
    return texts
