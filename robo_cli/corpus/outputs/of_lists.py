"""Summaries, references, sources and ratings that Python gives as lists."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from robo_cli._kernel.strings import texts_holding
from robo_cli.corpus.outputs.join import Side, require_same_order
from robo_cli.corpus.rows import IDS, INDEX, MODELS, PREDICTION, SYSTEMS, mean_rating
from robo_cli.corpus.tables import as_json, holds_rows
from robo_cli.documents.decoding import MAYBE_UNCLEAN, clean
from robo_cli.documents.model import Document
from robo_cli.errors import RoboError, listing

ONLY_SYSTEM = "system"


def has_a_row_a_summary(summaries: Any, *, has_references: bool) -> bool:
    """Whether this is a table as the command reads one, and not a column for each system."""
    if not hasattr(summaries, "columns"):
        return holds_rows(summaries)
    names = {str(name).strip().lower() for name in summaries.columns}
    has_summary = "summary" in names or any(map(PREDICTION.fullmatch, names))
    has_systems = not names.isdisjoint((*SYSTEMS, *MODELS))
    return not names.isdisjoint(IDS) or (has_summary and (has_systems or not has_references))


def read_systems(summaries: Any, ratings: Mapping[str, Any]) -> dict[str, Side]:
    if isinstance(summaries, str):
        raise RoboError("give a list of summaries; for one summary, there is robo_cli.rouge")
    systems = {}
    for system, texts in _by_system(summaries).items():
        listed = _listed(texts, f"the summaries of {system}")
        systems[system] = Side(
            system, _texts(listed, f"{system}'s summary"), "summaries", fields=_index(texts)
        )
    if not any(side.values for side in systems.values()):
        raise RoboError("there is no summary to score")
    for name, given in ratings.items():
        by_system = _by_system(given)
        if len(systems) == 1 and list(by_system) == [ONLY_SYSTEM]:
            by_system = dict.fromkeys(systems, given)
        if by_system.keys() != systems.keys():
            raise RoboError(f"{name} must map each of {listing(systems)} to a list of numbers")
        for system, side in systems.items():
            if len(values := _listed(by_system[system], name)) != len(side.values):
                raise RoboError(
                    f"{system} has {len(side.values):,} summaries, and {name} for {len(values):,}"
                )
            pair = (system, side.fields), (name, _index(by_system[system]))
            require_same_order(
                [(own, fields[INDEX]) for own, fields in pair if fields], "sort both"
            )
            side.ratings[name] = [
                mean_rating(as_json(value), name, f"{system}'s summary {number}")
                for number, value in enumerate(values, 1)
            ]
    return systems


def read_companion(given: Any, kind: str) -> Side:
    """For each summary, its references or its sources, but for blank ones."""
    entries = _listed(given, f"the {kind}")
    rows: list[tuple[Any, ...]]
    if kind == "references" and set(map(type, entries)) == {str}:
        rows = [(text,) if text and not text.isspace() else () for text in _texts(entries, kind)]
    else:
        rows = [_row(entry, kind, number) for number, entry in enumerate(entries, 1)]
    return Side(f"the list of {kind}", rows, "entries", fields=_index(given))


def _index(given: Any) -> dict[str, list[str | None]]:
    """A Series' labels, as a table's field."""
    return {INDEX: list(map(str, given.index))} if hasattr(given, "iloc") else {}


def _row(entry: Any, kind: str, number: int) -> tuple[Any, ...]:
    several = isinstance(entry, Iterable) and not isinstance(
        entry, str | bytes | Document | Mapping
    )
    items = list(entry) if several else [entry]
    texts = [item.whole_text if isinstance(item, Document) else item for item in items]
    texts = list(filter(str.strip, _texts(texts, f"summary {number}: among its {kind}, number")))
    if kind == "references":
        return tuple(texts)
    return tuple(Document(str(place), text) for place, text in enumerate(texts, 1))


def _by_system(given: Any) -> dict[str, Any]:
    """A mapping and a DataFrame have a list for each system."""
    if isinstance(given, Mapping) or hasattr(given, "columns"):
        if len(systems := {str(name): texts for name, texts in given.items()}) < len(given.keys()):
            raise RoboError("two systems have the same name; rename one")
        return systems
    return {ONLY_SYSTEM: given}


def _listed(given: Any, what: str) -> list[Any]:
    is_list = isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping | Set)
    if not is_list or hasattr(given, "columns"):
        raise RoboError(f"{what} must be a list in order, not a {type(given).__name__}")
    return list(given)


def _texts(given: list[Any], what: str) -> list[str]:
    """The same list, cleaned in place."""
    try:
        doubtful = texts_holding(given, MAYBE_UNCLEAN)
    except TypeError:
        number, value = next(pair for pair in enumerate(given, 1) if not isinstance(pair[1], str))
        raise RoboError(f"{what} {number} is {repr(value)[:40]}, which is not text") from None
    for index in doubtful:
        given[index] = clean(given[index])
    return given
