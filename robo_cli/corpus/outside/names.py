"""Tells from a summary's name which cluster it is for, and which system made it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from robo_cli.corpus.files import SYSTEM_FILES, children
from robo_cli.documents import has_known_suffix
from robo_cli.documents.decoding import clean
from robo_cli.errors import RoboError, notice

# NIST's names run cluster, task, length, the topic's selector, and last the author: a system's
# number, or a person's letter.
_NIST_NAME = re.compile(r"(?P<cluster>.+)\.M\.\d+\.[A-Z]\.(?P<author>\w+)", re.IGNORECASE)


def labelled(paths: Sequence[Path]) -> Iterator[tuple[str, Path]]:
    """Each path with its system's name: its last part, if that tells it from the others."""
    paths = list(dict.fromkeys(paths))
    short = [
        clean(path.resolve().name if path.is_dir() else _unpacked(path).stem) for path in paths
    ]
    for name, path in zip(short, paths, strict=True):
        yield name if short.count(name) == 1 else clean(path.as_posix()), path


def entries_in(folder: Path) -> list[Path]:
    return [path for path in children(folder) if path.name.lower() not in SYSTEM_FILES]


def files_in(folder: Path) -> list[Path]:
    if files := [path for path in entries_in(folder) if not path.is_dir()]:
        return files
    raise RoboError(f"{folder} holds no file; if it holds a folder for each system, name those")


def bare_name(path: Path) -> str:
    """A file's name without the suffix of its format."""
    return clean(_unpacked(path).stem if has_known_suffix(path) else path.name)


def cluster_named_by(path: Path) -> str:
    """The cluster of a file or folder that is named after one."""
    if path.is_dir():
        return clean(path.name)
    nist = _NIST_NAME.fullmatch(name := bare_name(path))
    return nist["cluster"] if nist else name


def _unpacked(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


class Names:
    """Finds a cluster by its id or its alias, in any letter case."""

    def __init__(self, ids: Iterable[str], aliases: Mapping[str, str]) -> None:
        self.ids = dict.fromkeys(ids)  # a set that keeps their order
        self.aliases = aliases
        self._loose: dict[str, str] = {}

    def find(self, name: str) -> str | None:
        if name in self.ids:
            return name
        if not self._loose:
            spellings = {**self.aliases, **{id: id for id in sorted(self.ids)}}
            self._loose = {spelling.casefold(): id for spelling, id in spellings.items()}
        return self._loose.get(name.casefold()) or self._loose.get(bare_name(Path(name)).casefold())

    def split(self, file: Path) -> tuple[str, str] | None:
        """The cluster that starts a file's name, and what follows the dot after it."""
        if cluster := self.find(clean(file.name)):
            return cluster, ""
        name = start = bare_name(file)
        while start := start.rpartition(".")[0]:
            if cluster := self.find(start):
                return cluster, name[len(start) + 1 :]
        return None


def systems_in(folder: Path, names: Names) -> dict[str, dict[str, Path]]:
    """A folder's files by suffix, then by cluster. A file of no cluster keeps its own name."""
    systems = defaultdict[str, dict[str, Path]](dict)
    strays, people = {}, set()
    for file in files_in(folder):
        if not (found := names.split(file)):
            strays[clean(file.name)] = file
            continue
        cluster, suffix = found
        if nist := _NIST_NAME.fullmatch(bare_name(file)):
            suffix = nist["author"]
            people.update([suffix] if len(suffix) == 1 and suffix.isalpha() else [])
        if (other := systems[suffix].setdefault(cluster, file)) != file:
            raise RoboError(f"{other} and {file.name} are several summaries for one cluster")
    if people and people != systems.keys():
        notice(f"left out of {folder}: the summaries by people, whose names end in a letter")
        for person in people:
            del systems[person]
    systems[next(iter(systems), "")].update(strays)
    return systems
