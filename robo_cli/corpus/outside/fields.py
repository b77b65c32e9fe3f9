"""Which field of a row is the summary, which its references, and which its sources."""

import math
import re
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from robo_cli.corpus.outside.task import Inputs
from robo_cli.corpus.records import Record
from robo_cli.errors import RoboError, listing

_PREDICTION = re.compile(
    r"(pred|predicted|prediction|gen|generated|generation|candidate|hyp|hypothesis|output|decoded)"
    r"([ _]?(summary|text))?|(model|system)[ _]?(summary|output)|predictions"
)
# Both are in ranks. A later rank counts only when the earlier ones are absent.
_REFERENCES = (
    ("references",),
    ("reference", "target", "gold", "highlights", "ref", "reference_summary", "gold_summary"),
)
_SOURCES = (
    ("documents", "document", "sources"),
    ("articles", "article", "dialogue", "text"),
    ("source",),
)
_RATINGS = "scores", "metrics"  # objects that may hold the numbers for --given


class Fields(NamedTuple):
    summaries: tuple[str, ...]  # Several are several systems.
    references: tuple[str, ...]
    source: str | None


def fields_of(row: Record, inputs: Inputs) -> Fields:
    """The answer depends only on which fields the row has. In doubt, it asks."""
    # With --reference or --source, the options that name their fields are about those files.
    wants_references = "references" in inputs.read and not inputs.references
    references = () if inputs.references else _named(row, inputs.reference_columns)
    summaries = _named(row, inputs.columns)
    if wants_references and not references:
        references = _only(row, _REFERENCES, summaries, "the reference", "--reference-column")
    if not summaries:
        others = [key for key in row.fields if key not in references]
        has_reference = references or inputs.references or row.key(*chain(*_REFERENCES))
        summaries = (_summary(row, others, has_reference=bool(has_reference)),)
    # Beside a prediction, `summary` is the reference.
    if wants_references and not references and "summary" in row.fields.keys() - summaries:
        references = ("summary",)
    source = None
    if (inputs.source_column or "sources" in inputs.read) and not inputs.sources:
        source = source_field(row, inputs, (*references, *summaries))
    return Fields(summaries, references, source)


def reference_fields(row: Record, inputs: Inputs) -> tuple[str, ...]:
    """The same for a file that holds only references."""
    ranks = *_REFERENCES, ("summary", "summaries"), ("abstract",), ("text",)
    return _named(row, inputs.reference_columns) or _only(
        row, ranks, (), "the reference", "--reference-column"
    )


def source_field(row: Record, inputs: Inputs, taken: Iterable[str] = ()) -> str | None:
    if inputs.source_column:
        return _named(row, [inputs.source_column])[0]
    return next(iter(_only(row, _SOURCES, taken, "the source", "--source-column")), None)


def _named(row: Record, names: Iterable[str]) -> tuple[str, ...]:
    keys = tuple(dict.fromkeys(name.strip().lower() for name in names))
    for key in keys:
        if key not in row.fields:
            raise RoboError(
                f"{row.where} has no field {key}; it has {listing(row.fields, most=12)}"
            )
    return keys


def _only(
    row: Record, ranks: Iterable[tuple[str, ...]], taken: Iterable[str], role: str, option: str
) -> tuple[str, ...]:
    for rank in ranks:
        present = tuple(key for key in rank if key in row.fields and key not in taken)
        if len(present) > 1:
            raise which(row.where, present, role, option)
        if present:
            return present
    return ()


def _summary(row: Record, keys: list[str], *, has_reference: bool) -> str:
    candidates = list(filter(_PREDICTION.fullmatch, keys))
    if "summary" in keys and (has_reference or not candidates):
        candidates.insert(0, "summary")
    if len(candidates) == 1:
        return candidates[0]
    if not candidates:
        raise RoboError(
            f"{row.where} has no summary under a usual name; "
            f"give --column one of its fields ({listing(row.fields, most=12)})"
        )
    raise which(row.where, candidates, "the summary to score", "--column")


def which(where: object, keys: Iterable[str], role: str, option: str) -> RoboError:
    return RoboError(f"{where}: which of {listing(keys, most=12)} is {role}? Give {option} NAME")


def rating(row: Record, name: str) -> float:
    """The number that a row gives under this name."""
    key = name.strip().lower()
    fields = row.fields
    if key not in fields and isinstance(nested := row.get(*_RATINGS), dict):
        fields = fields | Record(nested, row.where, row.line, row.number).fields
    if key not in fields:
        raise RoboError(f"{row.where} has no {name}; it has {listing(fields, most=24)}")
    value = fields[key]
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not math.isfinite(number):
        raise RoboError(f"{row.where}: {name} is {repr(value)[:40]}, which is not a number")
    return number
