"""Reads the documents that are given from Python."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast

from robo_cli.documents.decoding import clean
from robo_cli.documents.model import Document
from robo_cli.errors import RoboError, WrongTypeError
from robo_cli.inputs.files import read_documents, require_table
from robo_cli.inputs.frames import holds_rows, rereadable
from robo_cli.inputs.prose_column import read_column
from robo_cli.inputs.tables import TableSource

Documents = str | os.PathLike[str] | Iterable[str | os.PathLike[str] | Document] | Mapping[str, str]


def documents_from(
    value: Documents,
    encoding: str | None = None,
    *,
    column: str | None = None,
    needs_table: bool = True,
    skip_references: bool = False,
    leave_out: Sequence[str | os.PathLike[str]] = (),
) -> tuple[Document, ...]:
    """Texts, a mapping or a Series of texts by name, a table, or what is at some `Path`s."""
    if holds_rows(value := rereadable(value)):
        return tuple(read_column(cast(TableSource, value), encoding, column))
    named = _named(value)
    if not isinstance(value, Mapping):
        _refuse_paths([item for _, item in named if isinstance(item, str)])
    paths = [item for _, item in named if isinstance(item, os.PathLike)]
    if needs_table:
        require_table(paths, column)
    documents: list[Document] = []
    for name, item in named:
        if isinstance(item, Document):
            documents.append(item)
        elif isinstance(item, str):
            documents.append(Document(str(name), clean(item)))
        elif isinstance(item, os.PathLike):
            documents += read_documents(
                [item],
                encoding,
                column=column,
                full_names=len(paths) > 1,
                skip_references=skip_references,
                leave_out=leave_out,
            )
        else:
            raise WrongTypeError(
                f"document {name} is {repr(item)[:40]}, not a string or a Path; leave it out"
            )
    return tuple(documents)


def _named(value: Any) -> list[tuple[object, Any]]:
    """Each item with its key, its label in a Series, or its number from 1."""
    if isinstance(value, str | os.PathLike | Document):
        return [(1, value)]
    if hasattr(value, "items"):
        return list(value.items())
    # Bytes and open files can be iterated too, but not into documents.
    if isinstance(value, bytes) or hasattr(value, "read") or not isinstance(value, Iterable):
        raise WrongTypeError(f"documents are strings or Paths, not {type(value).__name__}")
    return list(enumerate(value, 1))


def _refuse_paths(texts: list[str]) -> None:
    """Paths given as strings would be summarized as their own names."""
    is_path = (any(map(str.isalnum, text)) and os.path.exists(text) for text in texts)  # noqa: PTH110
    if texts and all(is_path):
        raise RoboError(f"{texts[0]!r} is taken as text; to read that path, give it as a Path")
