"""SacreROUGE's pair of files: documents.jsonl, and summaries.jsonl, which holds the references."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from robo_cli.corpus.model import Cluster, Entry
from robo_cli.corpus.rows import IDS
from robo_cli.corpus.tables import read_rows

_DOCUMENTS, _SUMMARIES = "documents.jsonl", "summaries.jsonl"


def root_of(path: Path) -> Path | None:
    folder = path.parent if path.name in (_DOCUMENTS, _SUMMARIES) else path
    return folder if (folder / _DOCUMENTS).is_file() and (folder / _SUMMARIES).is_file() else None


def entries(path: Path, encoding: str | None) -> Iterator[Entry]:
    # Each system's line repeats the references, and a reference's own line lists the others.
    references = defaultdict[str, dict[str, None]](dict)
    for number, row in enumerate(read_rows(path / _SUMMARIES, encoding), 1):
        own = row.texts("summary") if row.label("summarizer_type") == "reference" else ()
        name = row.label(row.first_of(IDS)) or str(number)
        references[name] |= dict.fromkeys(row.texts("references") + own)
    for number, row in enumerate(read_rows(path / _DOCUMENTS, encoding), 1):
        name = row.label(row.first_of(IDS)) or str(number)
        cluster = Cluster(name, row.documents("documents"), tuple(references[name]))
        yield Entry(name, partial(replace, cluster))
