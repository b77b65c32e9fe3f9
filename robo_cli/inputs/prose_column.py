"""A column of a table as documents: each row is one, cited by its id."""

import re
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from robo_cli.documents.model import Document
from robo_cli.errors import RoboError, listing, notice
from robo_cli.inputs.field_names import IDS, INDEX, is_usual_name
from robo_cli.inputs.rows import Row
from robo_cli.inputs.tables import TableSource, read_rows
from robo_cli.text.words import count_words

_NOT_PROSE = re.compile(r"\S*[\d@/]\S*")  # dates, addresses and codes
_MIN_WORDS = 3  # in the average cell of a column of prose
_SAMPLED_CELLS = 200


def read_column(table: TableSource, encoding: str | None, column: str | None) -> list[Document]:
    """`column` is a name or a number from 1. Without it, the only column of prose is read."""
    if not (rows := list(read_rows(table, encoding, named=[column] if column else ()))):
        raise RoboError(f"{table if isinstance(table, Path) else 'the table'} has no rows")
    # In JSON, a field may be absent from some rows.
    all_fields = replace(rows[0], fields={name: None for row in rows for name in row.fields})
    names = [name for name in all_fields.fields if name != INDEX]
    name = all_fields.named(column) if column else _only_prose_column(rows, names)
    texts = ((row, _text(row, name)) for row in rows)
    if not (filled := [(row, text) for row, text in texts if text]):
        raise RoboError(f"column {name} of {all_fields.table} is empty")
    ids = _ids([row for row, _ in filled], list(all_fields.fields))
    return [Document(id, text, "prose") for id, (_, text) in zip(ids, filled, strict=True)]


def _text(row: Row, name: str) -> str:
    if isinstance(row.fields.get(name), list | dict):
        return "\n\n".join(row.texts(name))
    return row.label(name) or ""


def _only_prose_column(rows: list[Row], names: list[str]) -> str:
    cells = {name: list(filter(None, (row.label(name) for row in rows))) for name in names}
    # With no header, prose that holds commas would pass for several columns.
    is_text = _has_words if all(map(str.isdecimal, names)) else _is_prose
    found = names if len(names) == 1 else [name for name in names if is_text(cells[name])]
    if len(found) != 1:
        choices = listing(found or names, most=12)
        raise RoboError(
            f"which column of {rows[0].table} holds the text? Give `column=` one of {choices}"
        )
    if not (is_usual_name(found[0]) or found[0].isdecimal()):
        notice(f"{rows[0].table}: reading the column {found[0]}")
    return found[0]


def _has_words(cells: list[str]) -> bool:
    return any(_NOT_PROSE.sub("", cell).strip() for cell in cells[:_SAMPLED_CELLS])


def _is_prose(cells: list[str]) -> bool:
    lengths = [count_words(_NOT_PROSE.sub(" ", cell[:200])) for cell in cells[:_SAMPLED_CELLS]]
    return bool(lengths) and fmean(lengths) >= _MIN_WORDS


def _ids(rows: list[Row], names: list[str]) -> list[str]:
    """The values of a field such as `review_id` that tells the rows apart, or else their places."""
    for name in *IDS, *(name for name in names if name.endswith("id")):
        ids = list(filter(None, (row.label(name) for row in rows))) if name in names else []
        if len(set(ids)) == len(rows):
            return ids
    return [f"{row.unit} {row.position}" for row in rows]
