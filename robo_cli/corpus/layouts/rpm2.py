"""RPM2: documents such as T07_C1_03.txt and references such as T07_C1_A2.txt."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from robo_cli.corpus.files import children, read_references
from robo_cli.corpus.model import Cluster, Entry
from robo_cli.documents.decoding import read_text
from robo_cli.documents.model import Document

URL = (
    "https://raw.githubusercontent.com/melki/cours/e2163f9385d3eb1fb6a7153cdffc0da48270cd8a"
    "/tal/projet/Corpus_RPM2_resumes/Corpus_RPM2.tar.gz"
)
SHA256 = "34ca8c729699114945e7d3398c0d3ea6aee18eff948a38a04d047c9dcfc05381"

_NAME = re.compile(r"(T\d\d_C[12])_(A?)\d+\.txt", re.IGNORECASE)
_LAST_DEV_TOPIC = "T05"


def _files(path: Path) -> list[tuple[re.Match[str], Path]]:
    inside = children(path) if path.is_dir() else []
    folders = [folder for folder in inside if folder.name.lower().startswith("corpus_rpm2_")]
    inside += [file for folder in folders if folder.is_dir() for file in children(folder)]
    return [(found, file) for file in inside if (found := _NAME.fullmatch(file.name))]


def root_of(path: Path) -> Path | None:
    return path if _files(path) else None


def entries(path: Path, encoding: str | None) -> Iterator[Entry]:
    documents, references = defaultdict[str, list[Path]](list), defaultdict[str, list[Path]](list)
    for found, file in _files(path):
        (references if found[2] else documents)[found[1].upper()].append(file)

    def read(name: str) -> tuple[Document, ...]:
        return tuple(Document(f.name, read_text(f, encoding), "lines") for f in documents[name])

    def load(name: str, earlier: str = "") -> Cluster:
        return Cluster(name, read(name), read_references(references[name], encoding), read(earlier))

    for name in sorted(documents | references):
        topic, alone = name[:3], partial(load, name)
        dev = topic <= _LAST_DEV_TOPIC
        if name.endswith("C1"):
            yield Entry(name, alone, {"dev" if dev else "test": alone, "all": alone})
        else:
            update = partial(load, name, f"{topic}_C1")
            yield Entry(name, alone, {"update-dev" if dev else "update": update})
