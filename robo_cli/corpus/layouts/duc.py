"""DUC and TAC as NIST ships them: docs/d30001t/APW19981016.0240 and models/D30001.M.100.T.A."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from robo_cli.corpus.decoding import read_text
from robo_cli.corpus.files import read_files, subfolder, walk
from robo_cli.corpus.model import Cluster, Entry

# A folder's last letter names who chose its documents, and references leave it out.
# TAC adds -A or -B.
_FOLDER = re.compile(r"(D\d+)[A-Z]?(-[A-Z])?", re.IGNORECASE)
_MODEL = re.compile(rf"{_FOLDER.pattern}\.M\.(\d+)\..+", re.IGNORECASE)
_USUAL_LENGTH = 100


def _docs(path: Path) -> Path:
    return subfolder(path, "docs") or path


def matches(path: Path) -> bool:
    named = path.is_dir() and _docs(path).name.lower() == "docs"
    return named and any(_FOLDER.fullmatch(folder.name) for folder in _docs(path).iterdir())


def _cluster(found: re.Match[str]) -> str:
    return (found[1] + (found[2] or "")).upper()


def entries(path: Path, encoding: str | None) -> Iterator[Entry]:
    documents = defaultdict[str, list[Path]](list)
    models = defaultdict[str, dict[int, list[Path]]](dict)
    for file in walk(_docs(path)):
        if found := _FOLDER.fullmatch(file.parent.name):
            documents[_cluster(found)].append(file)
    tasks = defaultdict[Path, set[str]](set)
    for file in walk(folder) if (folder := subfolder(_docs(path).parent, "models")) else ():
        if found := _MODEL.fullmatch(file.name):
            tasks[file.parent].add(_cluster(found))
            models[_cluster(found)].setdefault(int(found[3]), []).append(file)

    def load(name: str) -> Cluster:
        files, by_length = documents[name], models[name]
        # Some years have references of several lengths, which must not be pooled.
        length = min(by_length, key=lambda words: abs(words - _USUAL_LENGTH), default=0)
        return Cluster(
            name,
            tuple(read_files(files, files[0].parent, encoding)) if files else (),
            tuple(read_text(file, encoding) for file in by_length.get(length, ())),
        )

    # NIST ships a folder of references for each task. Only those of these documents count.
    ours = [names for names in tasks.values() if not names.isdisjoint(documents)]
    for name in sorted(set(documents).union(*ours)):
        alias = documents[name][0].parent.name if documents[name] else ""
        yield Entry(name, partial(load, name), alias=alias)
