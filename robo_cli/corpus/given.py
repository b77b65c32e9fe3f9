"""Reads the documents and corpora that are given from Python."""

import math
import os
from collections.abc import Iterable, Mapping
from typing import Any

from robo_cli.corpus.decoding import clean
from robo_cli.corpus.files import gather
from robo_cli.corpus.layouts.jsonl import entry_of
from robo_cli.corpus.model import Cluster, Document, Entry
from robo_cli.corpus.records import Record
from robo_cli.errors import RoboError

Documents = str | os.PathLike[str] | Iterable[str | os.PathLike[str] | Document] | Mapping[str, str]
Rows = Iterable[Any]  # Clusters, mappings with the keys of JSON Lines, or a DataFrame of those

_LONGEST_PATH = 1_000


def documents_given(given: Documents, encoding: str | None = None) -> tuple[Document, ...]:
    """Texts, a mapping of names to texts, or the files and folders at some `Path`s."""
    items = [given] if isinstance(given, str | os.PathLike | Document) else given
    named = items.items() if isinstance(items, Mapping) else enumerate(items, 1)
    documents: list[Document] = []
    for name, item in named:
        if isinstance(item, Document):
            documents.append(item)
        elif isinstance(item, os.PathLike):
            documents += gather([item], encoding)
        elif not isinstance(item, str):
            raise TypeError(f"a document is a string or a Path, not {type(item).__name__}")
        elif not isinstance(items, Mapping) and _is_path(item):
            raise RoboError(f"{item!r} is taken as text; to read that path, give it as a Path")
        else:
            documents.append(Document(str(name), clean(item)))
    return tuple(documents)


def _is_path(text: str) -> bool:
    return len(text) < _LONGEST_PATH and os.path.exists(text)  # noqa: PTH110


def entries_given(rows: Any) -> list[Entry]:
    """Each row is read as a line of JSON Lines would be."""
    if hasattr(rows, "to_dict"):
        rows = rows.to_dict("records")
    if isinstance(rows, Cluster | Mapping):
        rows = [rows]
    if not isinstance(rows, Iterable):
        raise RoboError(f"a corpus is a name, a path or clusters, not {type(rows).__name__}")
    entries = []
    for number, row in enumerate(rows, 1):
        where = f"row {number} of the corpus"
        if not isinstance(row, Cluster | Mapping):
            raise RoboError(
                f"{where} is of type {type(row).__name__}; "
                "give a Cluster, or a mapping with `documents` and `references`"
            )
        entries.append(entry_of(Record(_as_json(row), where, number, number)))
    return entries


def _as_json(value: Any) -> Any:
    """A value in the types that JSON has. pandas marks an empty cell with NaN."""
    if isinstance(value, Cluster):
        value = vars(value)
    elif isinstance(value, Document):
        value = value._asdict()
    elif hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_json(item) for item in value]
    return None if isinstance(value, float) and math.isnan(value) else value
