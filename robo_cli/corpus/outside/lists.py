"""Summaries, references and sources that are given from Python, paired by their order."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from itertools import chain
from numbers import Real
from typing import Any

from robo_cli._kernel.strings import texts_holding
from robo_cli.corpus.outside.task import Columns, Task, numbered, numbered_documents
from robo_cli.documents.decoding import MAYBE_UNCLEAN, clean
from robo_cli.documents.model import Document
from robo_cli.errors import RoboError, listing

Texts = str | Iterable[str]
Summaries = Iterable[str] | Mapping[str, Iterable[str]]
Ratings = Iterable[float] | Mapping[str, Iterable[float]]

_ONLY_SYSTEM = "system"
_STRIDE = 8  # One cluster in so many is enough to estimate the size.


def of_lists(
    summaries: Summaries,
    references: Iterable[Texts] | None,
    sources: Iterable[Texts] | None,
    given: Mapping[str, Ratings],
    needed: Collection[str],
) -> Task:
    if isinstance(summaries, str):
        raise RoboError("give a list of summaries; for one summary, there is robo_cli.rouge")
    made = {
        system: _texts(_listed(texts, f"the summaries of {system}"), f"{system}'s summary")
        for system, texts in _by_system(summaries).items()
    }
    if not (count := max(map(len, made.values()), default=0)):
        raise RoboError("there is no summary to score")
    for system, texts in made.items():
        if len(texts) != count:
            raise RoboError(f"{system} has {len(texts):,} summaries, and another system {count:,}")
    wanted = _rows(references, "references", count, needed)
    originals = _rows(sources, "sources", count, needed)
    documents = [()] * count if sources is None else list(map(numbered_documents, originals))
    rows = (
        *(texts[::_STRIDE] for texts in made.values()),
        *wanted[::_STRIDE],
        *originals[::_STRIDE],
    )
    size = _STRIDE * sum(map(len, chain(*rows)))
    ratings = {name: _ratings(name, values, list(made), count) for name, values in given.items()}
    return Task("given", "all", Columns(numbered(count), wanted, documents), made, size, ratings)


def _by_system(given: Any) -> dict[str, Any]:
    """A mapping and a DataFrame have a list for each system."""
    if isinstance(given, Mapping) or hasattr(given, "columns"):
        return {str(system): values for system, values in given.items()}
    return {_ONLY_SYSTEM: given}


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


def _rows(
    given: Iterable[Texts] | None, kind: str, count: int, needed: Collection[str]
) -> Sequence[tuple[str, ...]]:
    """For each summary, its references or its sources, but for blank ones."""
    if given is None:
        if kind in needed:
            raise RoboError(f"these metrics need {kind}; give them as `{kind}=`")
        return [()] * count
    if len(entries := _listed(given, f"the {kind}")) != count:
        raise RoboError(f"there are {count:,} summaries, and {kind} for {len(entries):,}")
    rows: Sequence[tuple[str, ...]]
    if set(map(type, entries)) == {str}:
        rows = [(text,) if text and not text.isspace() else () for text in _texts(entries, kind)]
    else:
        rows = [
            _row(entry, f"summary {n}: among its {kind},") for n, entry in enumerate(entries, 1)
        ]
    if kind in needed and not all(rows):
        raise RoboError(f"summary {rows.index(()) + 1} has no {kind}")
    return rows


def _row(entry: Any, where: str) -> tuple[str, ...]:
    if isinstance(entry, Mapping):
        entry = entry.values()
    several = isinstance(entry, Iterable) and not isinstance(entry, str | bytes | Document)
    items = entry if several else [entry]
    texts = [item.text if isinstance(item, Document) else item for item in items]
    return tuple(filter(str.strip, _texts(texts, f"{where} number")))


def _ratings(name: str, given: Ratings, systems: list[str], count: int) -> list[list[float]]:
    by_system = _by_system(given)
    if len(systems) == 1 and list(by_system) == [_ONLY_SYSTEM]:
        by_system = {systems[0]: given}
    if set(by_system) != set(systems):
        raise RoboError(f"{name} must map each of {listing(systems)} to a list of numbers")
    table = [_listed(by_system[system], name) for system in systems]
    for system, values in zip(systems, table, strict=True):
        if len(values) != count:
            raise RoboError(f"{system} has {count:,} summaries, and {name} for {len(values):,}")
        for number, value in enumerate(values, 1):
            if not (isinstance(value, Real) and math.isfinite(value)):
                raise RoboError(f"{name} of {system}'s summary {number} is {value!r}, not a number")
    return [list(map(float, values)) for values in table]
