"""JSON Lines, a cluster a line: `id`, `documents`, `references`, or Multi-News's two fields."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from robo_cli.corpus.model import Cluster, Document, Entry
from robo_cli.corpus.records import REFERENCE_KEYS, SUFFIXES, Record, read_records
from robo_cli.errors import RoboError

_DOCUMENTS = "documents", "document"
_REFERENCES = *REFERENCE_KEYS, "summary", "summaries"


def matches(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and path.is_file()


def entries(path: Path, encoding: str | None) -> Iterator[Entry]:
    return map(entry_of, read_records(path, encoding))


def entry_of(record: Record) -> Entry:
    load = partial(_cluster, record)
    # An update is another task, so it is no part of `all`.
    splits = [record.split] if record.split.startswith("update") else [record.split, "all"]
    return Entry(record.id, load, dict.fromkeys(splits, load))


def documents_of(record: Record, *keys: str) -> tuple[Document, ...]:
    documents: list[Document] = []
    for item in record.items(*keys):
        fields = item if isinstance(item, dict) else {"text": item}
        for text in record.text(item).replace("NEWLINE_CHAR", "\n").split("|||||"):
            if text.strip():
                name = fields.get("filename") or fields.get("name") or len(documents) + 1
                documents.append(Document(str(name), text, fields.get("form", "auto")))
    return tuple(documents)


def _cluster(record: Record) -> Cluster:
    if record.fields.keys().isdisjoint((*_DOCUMENTS, *_REFERENCES)):
        raise RoboError(f"{record.where}: expected the keys `documents` and `references`")
    return Cluster(
        record.id,
        documents_of(record, *_DOCUMENTS),
        record.texts(*_REFERENCES),
        documents_of(record, "known"),
    )
