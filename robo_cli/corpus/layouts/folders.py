"""A folder per cluster, with its documents, and its references in references/.

A cluster with earlier documents in known/ is an update. dev.txt may list the dev split's clusters.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from robo_cli.corpus.decoding import clean, read_text
from robo_cli.corpus.files import children, is_reference, read_files, subfolder, walk
from robo_cli.corpus.model import Cluster, Entry
from robo_cli.errors import RoboError, listing


def _clusters(path: Path) -> list[Path]:
    if subfolder(path, "references"):
        return [path]
    return [folder for folder in children(path) if folder.is_dir()]


def matches(path: Path) -> bool:
    found = _clusters(path) if path.is_dir() else []
    with_references = sum(subfolder(folder, "references") is not None for folder in found)
    # One such folder among others, beside loose documents, is somebody's project and not a corpus.
    if with_references == 1 and len(found) > 1:
        return not any(file.is_file() for file in children(path))
    return with_references > 0


def _load(name: str, folder: Path, encoding: str | None) -> Cluster:
    known = list(walk(earlier)) if (earlier := subfolder(folder, "known")) else []
    files = list(walk(folder))
    references = [file for file in files if is_reference(file, folder)]
    others = {*known, *references}
    return Cluster(
        name,
        tuple(read_files((file for file in files if file not in others), folder, encoding)),
        tuple(reference.text for reference in read_files(references, folder, encoding)),
        tuple(read_files(known, folder, encoding)),
    )


def entries(path: Path, encoding: str | None) -> Iterator[Entry]:
    folders = {clean(folder.name): folder for folder in _clusters(path.absolute())}
    listed = read_text(path / "dev.txt", encoding) if (path / "dev.txt").is_file() else ""
    dev = {line.strip() for line in listed.splitlines()} - {""}
    if strays := sorted(dev - folders.keys()):
        raise RoboError(f"{path / 'dev.txt'} lists clusters that do not exist: {listing(strays)}")
    for name, folder in folders.items():
        if subfolder(folder, "known"):
            splits = ["update-dev" if name in dev else "update"]
        else:
            splits = ["all", "dev" if name in dev else "test"] if dev else ["all"]
        load = partial(_load, name, folder, encoding)
        yield Entry(name, load, dict.fromkeys(splits, load))
