"""SacreROUGE's pair of files: documents.jsonl, and summaries.jsonl, which holds the references."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from robo_cli.corpus.layouts.jsonl import documents_of
from robo_cli.corpus.model import Cluster, Entry
from robo_cli.corpus.records import Record, read_records

_DOCUMENTS, _SUMMARIES = "documents.jsonl", "summaries.jsonl"


def root_of(path: Path) -> Path | None:
    folder = path.parent if path.name in (_DOCUMENTS, _SUMMARIES) else path
    return folder if (folder / _DOCUMENTS).is_file() and (folder / _SUMMARIES).is_file() else None


def entries(path: Path, encoding: str | None) -> Iterator[Entry]:
    # Each system's line repeats the references, and a reference's own line lists the others.
    references = defaultdict[str, dict[str, None]](dict)
    for record in read_records(path / _SUMMARIES, encoding):
        own = record.texts("summary") if record.get("summarizer_type") == "reference" else ()
        references[record.id] |= dict.fromkeys(record.texts("references") + own)

    def load(record: Record) -> Cluster:
        return Cluster(record.id, documents_of(record, "documents"), tuple(references[record.id]))

    for record in read_records(path / _DOCUMENTS, encoding):
        yield Entry(record.id, partial(load, record))
