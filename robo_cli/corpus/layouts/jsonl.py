"""JSON Lines, a cluster a line, under robo's keys or those of the public corpora."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

from robo_cli.corpus.model import Cluster, Entry
from robo_cli.corpus.records import Record, is_json_lines, read_records
from robo_cli.documents.model import Document
from robo_cli.errors import RoboError, listing

# The keys of each role, in ranks. A later rank is often something else, such as a paper's name
# under `source`, so it counts only when the earlier ones are absent.
_DOCUMENTS = ("documents", "document"), ("articles", "article", "dialogue", "text"), ("source",)
_REFERENCES = (
    ("references",),
    ("reference", "target", "gold", "highlights"),
    ("summary", "summaries"),
    ("abstract",),
)


def root_of(path: Path) -> Path | None:
    return path if is_json_lines(path) and path.is_file() else None


def holds_clusters(path: Path, encoding: str | None) -> bool:
    """Whether a file's lines are clusters, as opposed to the rows of a table."""
    for record in islice(read_records(path, encoding), 1):
        documents = record.fields.keys() & set(chain(*_DOCUMENTS))
        references = record.fields.keys() & set(chain(*_REFERENCES))
        return bool(documents and references) or not documents.isdisjoint(_DOCUMENTS[0])
    return False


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
        fields = item if isinstance(item, dict) else {}
        # Multi-News has its own marks for the end of a line and of a document.
        for text in record.text(item).replace("NEWLINE_CHAR", "\n").split("|||||"):
            if text.strip():
                name = fields.get("filename") or fields.get("name") or len(documents) + 1
                documents.append(Document(str(name), text, fields.get("form", "auto")))
    return tuple(documents)


def _cluster(record: Record) -> Cluster:
    documents = record.only_key("the document", "Name it `documents`", *_DOCUMENTS)
    references = record.only_key("the reference", "Name it `references`", *_REFERENCES)
    if not (documents or references):
        raise RoboError(
            f"{record.where}: expected the keys `documents` and `references`, "
            f"found {listing(record.fields, most=8)}"
        )
    query = record.get("query", "question")
    return Cluster(
        record.id,
        documents_of(record, documents) if documents else (),
        record.texts(references) if references else (),
        documents_of(record, "known"),
        None if query is None else record.text(query).strip() or None,
        # Beside another corpus's keys, `words` is more likely the article's length.
        _budget(record) if documents == "documents" else None,
    )


def _budget(record: Record) -> int | None:
    if (words := record.get("words")) is None:
        return None
    if not isinstance(words, int | float) or words < 1 or words % 1 != 0:
        raise RoboError(f"{record.where}: `words` is the summary's budget, not {repr(words)[:40]}")
    return int(words)
