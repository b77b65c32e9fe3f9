"""Reads the documents and corpora that are given from Python."""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from robo_cli.corpus.files import gather, require_table
from robo_cli.corpus.layouts.jsonl import entry_of
from robo_cli.corpus.model import Cluster, Entry
from robo_cli.corpus.records import Record
from robo_cli.documents import has_known_suffix
from robo_cli.documents.decoding import clean
from robo_cli.documents.model import Document
from robo_cli.errors import RoboError, listing

Documents = str | os.PathLike[str] | Iterable[str | os.PathLike[str] | Document] | Mapping[str, str]
Rows = Iterable[Any]  # Clusters, mappings with the keys of JSON Lines, or a DataFrame of those

_LONGEST_PATH = 260


def documents_given(
    given: Documents,
    encoding: str | None = None,
    *,
    column: str | None = None,
    needs_table: bool = True,
    skip_references: bool = False,
    leave_out: Sequence[str | os.PathLike[str]] = (),
) -> tuple[Document, ...]:
    """Texts, a mapping or a Series of texts by name, or the files and folders at some `Path`s."""
    named = _named(given)
    if not isinstance(given, Mapping):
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
            documents += gather(
                [item],
                encoding,
                column=column,
                full_names=len(paths) > 1,
                skip_references=skip_references,
                leave_out=leave_out,
            )
        else:
            raise RoboError(
                f"document {name} is {repr(item)[:40]}, not a string or a Path; leave it out"
            )
    return tuple(documents)


def _named(given: Any) -> list[tuple[object, Any]]:
    """Each item with its key, its label in a Series, or its number from 1."""
    if isinstance(given, str | os.PathLike | Document):
        return [(1, given)]
    if hasattr(given, "columns"):
        names = listing(map(str, given.columns), most=12)
        raise RoboError(f'give one column of the table, as in frame["text"]; it has {names}')
    if hasattr(given, "items"):
        return list(given.items())
    # Bytes and open files can be iterated too, but not into documents.
    if isinstance(given, bytes) or hasattr(given, "read") or not isinstance(given, Iterable):
        raise RoboError(f"documents are strings or Paths, not {type(given).__name__}")
    return list(enumerate(given, 1))


def _refuse_paths(texts: list[str]) -> None:
    """A path given as a string would be summarized as its own name."""
    only_paths = all(map(_could_be_path, texts))
    for text in texts:
        if only_paths or (_could_be_path(text) and _is_bare_file_name(text)):
            raise RoboError(f"{text!r} is taken as text; to read that path, give it as a Path")


def _could_be_path(text: str) -> bool:
    if len(text) > _LONGEST_PATH or "\n" in text:
        return False
    has_folders = text.isascii() and " " not in text and ("/" in text or "\\" in text)
    return has_folders or has_known_suffix(Path(text)) or os.path.exists(text)  # noqa: PTH110


def _is_bare_file_name(text: str) -> bool:
    return " " not in text and "://" not in text and has_known_suffix(Path(text))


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
