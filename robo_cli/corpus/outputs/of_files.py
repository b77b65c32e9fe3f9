"""Summaries, references and sources in text files, one a line, or in folders, one a file."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from robo_cli.corpus.files import (
    SYSTEM_FILES,
    children,
    gather,
    read_references,
    read_whole,
)
from robo_cli.corpus.outputs.join import Clusters, Side, bare_name
from robo_cli.corpus.outputs.spool import Spool, Spooled
from robo_cli.documents.decoding import (
    LARGEST_FILE,
    clean,
    read_text,
    require_size,
    without_controls,
)
from robo_cli.documents.model import Document
from robo_cli.errors import RoboError, listing, notice

# NIST's names run cluster, task, length, the topic's selector, and last the author: a system's
# number, or a person's letter.
_NIST_NAME = re.compile(r"(?P<cluster>.+)\.M\.\d+\.[A-Z]\.(?P<author>\w+)", re.IGNORECASE)


def read_lines(path: Path, kind: str, encoding: str | None, spool: Spool) -> Side:
    side = Side(str(path), Spooled(spool), "lines")
    for line in _lines(path, encoding):
        is_blank = not line.strip()
        side.blank_end = side.blank_end + 1 if is_blank else 0
        if kind == "summaries":
            side.values.append(line)
        elif is_blank:
            side.values.append(())
        else:
            side.values.append((line if kind == "references" else Document("1", line),))
    return side


def _lines(path: Path, encoding: str | None) -> Iterator[str]:
    """A file that is too large to detect its encoding is taken for UTF-8, and streamed."""
    if str(path) == "-" or path.stat().st_size <= LARGEST_FILE:
        text = read_whole(path, encoding) if str(path) == "-" else read_text(path, encoding)
        yield from text.removesuffix("\n").split("\n")
        return
    try:
        with path.open(encoding=encoding or "utf-8") as file:
            for line in iter(partial(file.readline, LARGEST_FILE + 1), ""):
                require_size(len(line), f"a line of {path}")
                yield without_controls(clean(line.removesuffix("\n")))
    except UnicodeError:
        raise RoboError(f"{path} is not valid {encoding or 'UTF-8'}; give `encoding=`") from None


def files_in(path: Path) -> list[Path]:
    """A folder's files, or the one file that the path is."""
    if not path.is_dir():
        return [path]
    if files := [entry for entry in _entries(path) if not entry.is_dir()]:
        return files
    raise RoboError(f"{path} holds no file; if it holds a folder for each system, name those")


def _entries(folder: Path) -> list[Path]:
    return [path for path in children(folder) if path.name.lower() not in SYSTEM_FILES]


def read_folder(folder: Path, kind: str, encoding: str | None, spool: Spool) -> Side:
    """The references or the sources of a folder that has a file or a subfolder for each cluster."""
    entries = defaultdict[str, list[Path]](list)
    for entry in _entries(folder):
        entries[_cluster_named_by(entry)].append(entry)
    if not entries:
        raise RoboError(f"{folder} holds no {kind}")
    values = Spooled(spool)
    for paths in entries.values():
        if kind == "references":
            values.append(read_references([f for p in paths for f in files_in(p)], encoding))
        else:
            values.append(tuple(d for d in gather(paths, encoding) if d.whole_text.strip()))
    return Side(str(folder), values, "files", list(entries))


def _cluster_named_by(entry: Path) -> str:
    if entry.is_dir():
        return clean(entry.name)
    name = bare_name(entry)
    nist = _NIST_NAME.fullmatch(name)
    return nist["cluster"] if nist else name


def cluster_of(file: Path, clusters: Clusters) -> tuple[str, str] | None:
    """The cluster that starts a file's name, and what follows the dot after it."""
    if cluster := clusters.find(clean(file.name)):
        return cluster, ""
    name = start = bare_name(file)
    while start := start.rpartition(".")[0]:
        if cluster := clusters.find(start):
            return cluster, name[len(start) + 1 :]
    return None


def read_systems(
    folder: Path, clusters: Clusters, encoding: str | None, spool: Spool
) -> dict[str, Side]:
    """A folder's summaries. Where it holds several systems, each goes by its files' suffix."""
    systems = defaultdict[str, dict[str, Path]](dict)
    strays, people = [], set()
    for file in files_in(folder):
        if not (found := cluster_of(file, clusters)):
            strays.append(file.name)
            continue
        cluster, suffix = found
        if nist := _NIST_NAME.fullmatch(bare_name(file)):
            suffix = nist["author"]
            people.update([suffix] if len(suffix) == 1 and suffix.isalpha() else [])
        if (other := systems[suffix].setdefault(cluster, file)) != file:
            raise RoboError(f"{other} and {file.name} are several summaries for one cluster")
    if not systems:
        raise RoboError(
            f"{folder} has no summary for cluster {listing(clusters.ids)} of {clusters.title}; "
            "name each file after its cluster"
        )
    if strays:
        notice(f"not scored, as of no cluster of {clusters.side.name}: {listing(strays)}")
    if people and people != systems.keys():
        notice(f"left out of {folder}: the summaries by people, whose names end in a letter")
        for person in people:
            del systems[person]
    return {
        suffix if len(systems) > 1 else "": Side(
            str(folder),
            Spooled(spool, (read_whole(file, encoding) for file in files.values())),
            "files",
            list(files),
        )
        for suffix, files in systems.items()
    }
