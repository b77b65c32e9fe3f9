"""The layouts of three published corpora: RPM2, Opinosis, and those that SacreROUGE converts."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from robo_cli.corpus.layouts.entry import Entry
from robo_cli.documents.decoding import decode, read_bytes, read_text
from robo_cli.documents.model import Document
from robo_cli.inputs.field_names import IDS
from robo_cli.inputs.files import children, read_references
from robo_cli.inputs.model import Cluster
from robo_cli.inputs.tables import read_rows

RPM2_URL = (
    "https://raw.githubusercontent.com/melki/cours/e2163f9385d3eb1fb6a7153cdffc0da48270cd8a"
    "/tal/projet/Corpus_RPM2_resumes/Corpus_RPM2.tar.gz"
)
RPM2_SHA256 = "34ca8c729699114945e7d3398c0d3ea6aee18eff948a38a04d047c9dcfc05381"

_RPM2_NAME = re.compile(r"(T\d\d_C[12])_(A?)\d+\.txt", re.IGNORECASE)
_LAST_DEV_TOPIC = "T05"
_OPINOSIS_SUFFIX = ".txt.data"
_DOCUMENTS, _SUMMARIES = "documents.jsonl", "summaries.jsonl"


def _rpm2_files(path: Path) -> list[tuple[re.Match[str], Path]]:
    inside = children(path) if path.is_dir() else []
    folders = [folder for folder in inside if folder.name.lower().startswith("corpus_rpm2_")]
    inside += [file for folder in folders if folder.is_dir() for file in children(folder)]
    return [(found, file) for file in inside if (found := _RPM2_NAME.fullmatch(file.name))]


def rpm2_root(path: Path) -> Path | None:
    return path if _rpm2_files(path) else None


def rpm2_entries(path: Path, encoding: str | None) -> Iterator[Entry]:
    """RPM2: documents such as T07_C1_03.txt and references such as T07_C1_A2.txt."""
    documents, references = defaultdict[str, list[Path]](list), defaultdict[str, list[Path]](list)
    for found, file in _rpm2_files(path):
        (references if found[2] else documents)[found[1].upper()].append(file)

    def read(name: str) -> tuple[Document, ...]:
        return tuple(Document(f.name, read_text(f, encoding), "lines") for f in documents[name])

    def load(name: str, earlier: str = "") -> Cluster:
        return Cluster(name, read(name), read_references(references[name], encoding), read(earlier))

    for name in sorted(documents | references):
        topic, alone = name[:3], partial(load, name)
        dev = topic <= _LAST_DEV_TOPIC
        if name.endswith("C1"):
            yield Entry(name, alone, "dev" if dev else "test")
        else:
            update = partial(load, name, f"{topic}_C1")
            yield Entry(name, alone, "update-dev" if dev else "update", update)


def opinosis_root(path: Path) -> Path | None:
    return path if (path / "topics").is_dir() and (path / "summaries-gold").is_dir() else None


def opinosis_entries(path: Path, encoding: str | None) -> Iterator[Entry]:
    """Opinosis: topics/NAME.txt.data, a sentence a line, and summaries-gold/NAME/*.gold."""
    topics = {
        f.name.removesuffix(_OPINOSIS_SUFFIX): f
        for f in sorted(path.glob(f"topics/[!.]*{_OPINOSIS_SUFFIX}"))
    }
    gold = {folder.name: folder for folder in children(path / "summaries-gold") if folder.is_dir()}

    def load(name: str) -> Cluster:
        files = [topics[name]] if name in topics else []
        references = children(gold[name]) if name in gold else []
        return Cluster(
            name,
            tuple(_reviews(file, encoding) for file in files),
            read_references((file for file in references if file.suffix == ".gold"), encoding),
        )

    for name in sorted(topics | gold):
        yield Entry(name, partial(load, name))


def _reviews(file: Path, encoding: str | None) -> Document:
    """A topic of Opinosis. Those that are not ASCII are known to be cp1252."""
    return Document(file.name, decode(read_bytes(file), file, encoding, declared="cp1252"), "lines")


def sacrerouge_root(path: Path) -> Path | None:
    folder = path.parent if path.name in (_DOCUMENTS, _SUMMARIES) else path
    return folder if (folder / _DOCUMENTS).is_file() and (folder / _SUMMARIES).is_file() else None


def sacrerouge_entries(path: Path, encoding: str | None) -> Iterator[Entry]:
    """SacreROUGE: documents.jsonl, and summaries.jsonl, which holds the references."""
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
