"""Gathers documents from the paths that a user gives: files, nested folders, standard input."""

import hashlib
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from robo_cli.corpus.decoding import LARGEST_FILE, NotTextError, require_size
from robo_cli.corpus.formats import parse_document, read_document
from robo_cli.corpus.model import Document
from robo_cli.errors import RoboError, listing, notice

# A `references` folder, or a reference of RPM2, Opinosis or DUC.
_REFERENCE = re.compile(
    r"(^|/)references/|(^|/)T\d\d_C\d_A\d\.txt$|\.gold$|(^|/)D\d+(-\w)?\.M\.\d+\.\w\.\w+$",
    re.IGNORECASE,
)
_ASSET_SUFFIXES = (
    "_files",
    "_fichiers",
    "-Dateien",
    "_archivos",
    "_arquivos",
    "_file",
    "_bestanden",
)


def typed_path(text: str | os.PathLike[str]) -> Path:
    """With ~ expanded. Path.expanduser raises on an unknown user, which is only a typing slip."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _natural_order(name: str) -> tuple[str, str]:
    """Chapter 2 comes before chapter 10."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(20), name.casefold()), name


def children(folder: Path) -> list[Path]:
    """What a folder holds, in a fixed order, without what systems and editors hide there."""
    names = sorted(os.listdir(folder), key=_natural_order)  # noqa: PTH208
    hidden = (".", "~$", "__MACOSX")
    return [folder / name for name in names if not (name.startswith(hidden) or name.endswith("~"))]


def subfolder(folder: Path, name: str) -> Path | None:
    return next((p for p in children(folder) if p.name.lower() == name and p.is_dir()), None)


def walk(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Every file under a folder, but not those that a browser saves beside a page."""
    if (real := folder.resolve()) in above:  # a link that loops
        return
    paths = children(folder)
    pages = [path.stem for path in paths if path.suffix.lower() in (".htm", ".html")]
    assets = {page + suffix for page in pages for suffix in _ASSET_SUFFIXES}
    for path in paths:
        if not path.is_dir():
            if path.is_file() or not path.exists():  # a broken link must be reported
                yield path
        elif path.name not in assets:
            yield from walk(path, above | {real})


def read_files(paths: Iterable[Path], root: Path, encoding: str | None) -> list[Document]:
    """The documents among files found under `root`, named from there."""
    documents, skipped = [], []
    for path in paths:
        name = path.relative_to(root).as_posix()
        try:
            document = read_document(path, name, encoding)
        except NotTextError:
            skipped.append(name)
            continue
        if document.text.strip():
            documents.append(document)
        else:
            skipped.append(f"{name} (no text)")
    if skipped:
        notice(f"skipped in {root}, as not documents: {listing(skipped)}")
    return documents


def is_reference(path: Path, root: Path) -> bool:
    return bool(_REFERENCE.search(path.relative_to(root).as_posix()))


def read_standard_input() -> bytes:
    data = sys.stdin.buffer.read(LARGEST_FILE + 1) if sys.stdin else b""
    require_size(len(data), "standard input")
    return data


def gather(
    paths: Sequence[str | os.PathLike[str]],
    encoding: str | None = None,
    *,
    full_names: bool = False,
) -> list[Document]:
    """A lone folder's documents are named from that folder, unless `full_names`."""
    documents: list[Document] = []
    seen: set[Path] = set()
    for path in map(Path, paths):
        if str(path) == "-":
            documents.append(parse_document(read_standard_input(), "", "standard input", encoding))
        elif not path.exists():
            raise RoboError(f"{path} does not exist")
        elif path.is_dir():
            files = [file for file in walk(path) if file.resolve() not in seen]
            seen.update(file.resolve() for file in files)
            wanted = [file for file in files if not is_reference(file, path)]
            if len(wanted) < len(files):
                notice(f"left out {len(files) - len(wanted)} reference summaries in {path}")
            prefix = f"{path.as_posix()}/" if full_names or len(paths) > 1 else ""
            documents += [
                d._replace(name=prefix + d.name) for d in read_files(wanted, path, encoding)
            ]
        elif path.resolve() not in seen:
            seen.add(path.resolve())
            documents.append(document := read_document(path, path.as_posix(), encoding))
            if not document.text.strip():
                hint = "; is it a scan?" if path.suffix.lower() == ".pdf" else ""
                notice(f"{path} has no text{hint}")
    return documents
