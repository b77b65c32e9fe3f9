"""Line files SPLIT.source and SPLIT.target, as CNN/DailyMail, XSum and Multi-News are shipped."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from robo_cli.corpus.layouts.entry import Entry
from robo_cli.documents.model import Document
from robo_cli.errors import RoboError
from robo_cli.inputs.files import children
from robo_cli.inputs.from_files import read_lines
from robo_cli.inputs.model import Cluster, Input
from robo_cli.inputs.rows import split_documents
from robo_cli.inputs.splits import split_name
from robo_cli.inputs.spool import Spool

_TARGET_SUFFIXES = {".source": ".target", ".src": ".tgt"}


def _pairs(path: Path) -> list[tuple[Path, Path]]:
    """Each file of sources, with its file of targets."""
    return [
        (file, target)
        for file in children(path)
        if (suffix := _TARGET_SUFFIXES.get(file.suffix))
        and (target := file.with_suffix(suffix)).is_file()
    ]


def root_of(path: Path) -> Path | None:
    return path if path.is_dir() and _pairs(path) else None


def entries(path: Path, encoding: str | None) -> Iterator[Entry]:
    spool = Spool()

    @cache
    def read_sources(file: Path, size: int) -> Input:
        """The sources are far larger than the targets, so only those of a split in use are read."""
        sources = read_lines(file, "sources", encoding, spool)
        if not sources.size - sources.trailing_blanks <= size <= sources.size:
            raise RoboError(f"{file} has {sources.size:,} lines, and its targets have {size:,}")
        return sources

    def load(file: Path, targets: Input, row: int) -> Cluster:
        sources = read_sources(file, targets.size - targets.trailing_blanks).sources[row]
        texts = [
            text for source in sources for text in split_documents(source.text) if text.strip()
        ]
        documents = tuple(Document(str(number), text) for number, text in enumerate(texts, 1))
        return Cluster(str(row + 1), documents, targets.references[row])

    for source, target in _pairs(path):
        targets = read_lines(target, "references", encoding, spool)
        split = split_name(source.name.partition(".")[0])
        for row in range(targets.size - targets.trailing_blanks):
            yield Entry(str(row + 1), partial(load, source, targets, row), split, is_numbered=True)
