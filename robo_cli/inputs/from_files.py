"""A file with a text on each line, or a folder with a file for each cluster, as an `Input`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from robo_cli.documents.decoding import (
    MAX_FILE_BYTES,
    bounded_lines,
    clean,
    read_text,
    without_controls,
)
from robo_cli.documents.model import Document
from robo_cli.errors import RoboError, listing, notice
from robo_cli.inputs.files import (
    SYSTEM_FILES,
    children,
    read_documents,
    read_references,
    read_whole,
)
from robo_cli.inputs.model import Input, bare_name
from robo_cli.inputs.spool import Spool, SpooledList
from robo_cli.inputs.tables import is_folder

# NIST's names give the cluster, the task, the length, the topic's selector, and last the author,
# which is a system's number or a person's letter.
_NIST_NAME = re.compile(r"(?P<cluster>.+)\.M\.\d+\.[A-Z]\.(?P<author>\w+)", re.IGNORECASE)


def read_lines(path: Path, kind: str, encoding: str | None, spool: Spool) -> Input:
    """`kind` is "summaries", "references" or "sources". The system is called ""."""
    column, blanks = SpooledList(spool), 0
    for line in lines_of(path, encoding):
        blanks = 0 if line.strip() else blanks + 1
        if kind == "summaries":
            column.append(line)
        elif blanks:
            column.append(())
        else:
            column.append((line if kind == "references" else Document("1", line),))
    found = Input(str(path), len(column), "lines", is_line_file=True, trailing_blanks=blanks)
    setattr(found, kind, {"": column} if kind == "summaries" else column)
    return found


def lines_of(path: Path, encoding: str | None) -> Iterator[str]:
    """A file that is too large to detect its encoding is taken for UTF-8, and streamed."""
    if str(path) == "-" or path.stat().st_size <= MAX_FILE_BYTES:
        text = read_whole(path, encoding) if str(path) == "-" else read_text(path, encoding)
        yield from text.removesuffix("\n").split("\n")
        return
    try:
        with path.open(encoding=encoding or "utf-8") as file:
            for line in bounded_lines(file, path):
                yield without_controls(clean(line.removesuffix("\n")))
    except UnicodeError:
        raise RoboError(f"{path} is not valid {encoding or 'UTF-8'}; give `encoding=`") from None


def files_in(*paths: Path) -> list[Path]:
    """The files among these paths, and those directly in the folders among them."""
    files = []
    for path in paths:
        entries = _entries(path) if is_folder(path) else [path]
        if not (inside := [entry for entry in entries if not is_folder(entry)]):
            raise RoboError(
                f"{path} holds no file; if it holds a folder for each system, name those"
            )
        files += inside
    return files


def _entries(folder: Path) -> list[Path]:
    return [path for path in children(folder) if path.name.lower() not in SYSTEM_FILES]


def read_folder(folder: Path, kind: str, encoding: str | None, spool: Spool) -> Input:
    """The references or the sources of a folder that has a file or a subfolder for each cluster."""
    entries = defaultdict[str, list[Path]](list)
    for entry in _entries(folder):
        name = clean(entry.name) if entry.is_dir() else bare_name(entry)
        nist = _NIST_NAME.fullmatch(name)
        entries[nist["cluster"] if nist else name].append(entry)
    if not entries:
        raise RoboError(f"{folder} holds no {kind}")
    column = SpooledList(spool)
    for paths in entries.values():
        if kind == "references":
            column.append(read_references(files_in(*paths), encoding))
        else:
            column.append(tuple(d for d in read_documents(paths, encoding) if d.whole_text.strip()))
    found = Input(str(folder), len(column), "files", list(entries), is_folder=True)
    setattr(found, kind, column)
    return found


def cluster_of(file: Path, clusters: Input) -> tuple[str, str] | None:
    """The cluster that starts a file's name, and what follows the dot after it."""
    if cluster := clusters.find(clean(file.name)):
        return cluster, ""
    name = start = bare_name(file)
    while start := start.rpartition(".")[0]:
        if cluster := clusters.find(start):
            return cluster, name[len(start) + 1 :]
    return None


def read_summary_folder(folder: Path, clusters: Input, encoding: str | None, spool: Spool) -> Input:
    """Where a folder holds several systems, each is named after its files' suffix."""
    systems = defaultdict[str, dict[str, Path]](dict)
    unmatched, people = [], set()
    for file in files_in(folder):
        if not (found := cluster_of(file, clusters)):
            unmatched.append(file.name)
            continue
        cluster, suffix = found
        if nist := _NIST_NAME.fullmatch(bare_name(file)):
            suffix = nist["author"]
            if len(suffix) == 1 and suffix.isalpha():
                people.add(suffix)
        if (other := systems[suffix].setdefault(cluster, file)) != file:
            raise RoboError(f"{other} and {file.name} are several summaries for one cluster")
    if not systems:
        raise RoboError(
            f"{folder} has no summary for cluster {listing(clusters.names)} of {clusters.name}; "
            "name each file after its cluster, or give --line-by-line"
        )
    if unmatched:
        notice(f"not scored, as of no cluster of {clusters.name}: {listing(unmatched)}")
    if people and people != systems.keys():
        notice(f"left out of {folder}: the summaries by people, whose names end in a letter")
        for person in people:
            del systems[person]
    ids = list(dict.fromkeys(id for files in systems.values() for id in files))
    summaries = {}
    for suffix, files in systems.items():
        texts = (read_whole(files[id], encoding) if id in files else () for id in ids)
        summaries[suffix if len(systems) > 1 else ""] = SpooledList(spool, texts)
    return Input(str(folder), len(ids), "files", ids, summaries=summaries, is_folder=True)
