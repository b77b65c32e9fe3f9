"""Opinosis: topics/NAME.txt.data, a sentence a line, and summaries-gold/NAME/*.gold."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from robo_cli.corpus.files import children, read_references
from robo_cli.corpus.model import Cluster, Entry
from robo_cli.documents.decoding import read_text
from robo_cli.documents.model import Document

_SUFFIX = ".txt.data"


def root_of(path: Path) -> Path | None:
    return path if (path / "topics").is_dir() and (path / "summaries-gold").is_dir() else None


def entries(path: Path, encoding: str | None) -> Iterator[Entry]:
    topics = {f.name.removesuffix(_SUFFIX): f for f in sorted(path.glob(f"topics/[!.]*{_SUFFIX}"))}
    gold = {folder.name: folder for folder in children(path / "summaries-gold") if folder.is_dir()}

    def load(name: str) -> Cluster:
        files = [topics[name]] if name in topics else []
        references = children(gold[name]) if name in gold else []
        return Cluster(
            name,
            tuple(Document(file.name, read_text(file, encoding), "lines") for file in files),
            read_references((file for file in references if file.suffix == ".gold"), encoding),
        )

    for name in sorted(topics | gold):
        yield Entry(name, partial(load, name))
