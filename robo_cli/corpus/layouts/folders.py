"""A folder per cluster, with its documents, and its references in references/.

A cluster with earlier documents in known/ is an update, and query.txt holds its question.
Beside the clusters, dev.txt may list those of the dev split.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from robo_cli.corpus.layouts.entry import Entry
from robo_cli.documents.decoding import clean, read_text
from robo_cli.errors import RoboError, listing
from robo_cli.inputs.files import (
    children,
    is_reference,
    read_files,
    read_references,
    subfolder,
    walk,
)
from robo_cli.inputs.model import Cluster

_QUERY = "query.txt"


def _clusters(path: Path) -> list[Path]:
    if subfolder(path, "references"):
        return [path]
    return [folder for folder in children(path) if folder.is_dir()]


def _has_files(folder: Path) -> bool:
    return any(path.is_file() for path in children(folder))


def root_of(path: Path) -> Path | None:
    found = _clusters(path) if path.is_dir() else []
    with_references = sum(subfolder(folder, "references") is not None for folder in found)
    # One such folder among others, beside loose documents, is somebody's project and not a corpus.
    is_project = with_references == 1 and len(found) > 1 and _has_files(path)
    return path if with_references and not is_project else None


def has_known_or_query(folder: Path) -> bool:
    """Whether a cluster's folder holds known documents or a question."""
    return subfolder(folder, "known") is not None or (folder / _QUERY).is_file()


def _load(name: str, folder: Path, encoding: str | None) -> Cluster:
    known = list(walk(earlier)) if (earlier := subfolder(folder, "known")) else []
    files = list(walk(folder))
    references = [file for file in files if is_reference(file, folder)]
    others = {*known, *references, folder / _QUERY}
    query = read_text(folder / _QUERY, encoding) if folder / _QUERY in files else ""
    return Cluster(
        name,
        tuple(read_files((file for file in files if file not in others), folder, encoding)),
        read_references(references, encoding),
        tuple(read_files(known, folder, encoding)),
        query.strip() or None,
    )


def entries(path: Path, encoding: str | None) -> Iterator[Entry]:
    folders = {clean(folder.name): folder for folder in _clusters(path.absolute())}
    listed = read_text(path / "dev.txt", encoding) if (path / "dev.txt").is_file() else ""
    dev = {line.strip() for line in listed.splitlines()} - {""}
    if unknown := sorted(dev - folders.keys()):
        raise RoboError(f"{path / 'dev.txt'} lists clusters that do not exist: {listing(unknown)}")
    for name, folder in folders.items():
        if subfolder(folder, "known"):
            split = "update-dev" if name in dev else "update"
        elif dev:
            split = "dev" if name in dev else "test"
        else:
            split = "all"
        yield Entry(name, partial(_load, name, folder, encoding), split)
