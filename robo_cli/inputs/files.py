"""Reads documents from the paths that a user gives: files, nested folders, standard input."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from robo_cli.documents import holds_prose, parse_document, read_document
from robo_cli.documents.decoding import MAX_FILE_BYTES, NotTextError, decode, require_size
from robo_cli.documents.model import Document
from robo_cli.errors import RoboError, counting_notices, listing, notice
from robo_cli.inputs.prose_column import read_column
from robo_cli.inputs.tables import is_folder, is_table

# A `references` folder, or a reference of RPM2, Opinosis or DUC.
_REFERENCE = re.compile(
    r"(^|/)references/|(^|/)T\d\d_C\d_A\d\.txt$|\.gold$|(^|/)D\d+(-\w)?\.M\.\d+\.\w\.\w+$",
    re.IGNORECASE,
)
SYSTEM_FILES = ("thumbs.db", "desktop.ini")
_HIDDEN = (".", "~$", "__MACOSX")
# Browsers save a page's images and scripts in a folder of its name, with one of these added.
_ASSETS = ("_files", "_fichiers", "-Dateien", "_archivos", "_arquivos", "_file", "_bestanden")
_NUMBER = re.compile("[0-9]+")


def typed_path(text: str | os.PathLike[str]) -> Path:
    """The path with ~ expanded. Path.expanduser would raise on a mistyped user name."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


def natural_order(name: str) -> tuple[str, str]:
    """Chapter 2 comes before chapter 10."""
    return _NUMBER.sub(lambda number: number[0].zfill(20), name.casefold()), name


def children(folder: Path) -> list[Path]:
    """What a folder holds, without what systems and editors hide there."""
    names = sorted(os.listdir(folder), key=natural_order)  # noqa: PTH208
    return [folder / name for name in names if not (name.startswith(_HIDDEN) or name.endswith("~"))]


def subfolder(folder: Path, name: str) -> Path | None:
    return next((p for p in children(folder) if p.name.lower() == name and p.is_dir()), None)


def walk(folder: Path, ancestors: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Every file under a folder, but not those that a browser saves beside a page."""
    if (real := folder.resolve()) in ancestors:  # A link loops.
        return
    paths = children(folder)
    pages = [path.stem for path in paths if path.name.lower().endswith((".htm", ".html"))]
    assets = {page + suffix for page in pages for suffix in _ASSETS}
    for path in paths:
        if path.is_file() or not path.exists():  # A broken link must be reported.
            yield path
        elif path.is_dir() and path.name not in assets:
            yield from walk(path, ancestors | {real})


def read_standard_input() -> bytes:
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b""
    require_size(len(data), "standard input")
    return data


def _name_under(root: Path, path: Path) -> str:
    return "/".join(path.parts[len(root.parts) :])


def is_reference(path: Path, root: Path) -> bool:
    return bool(_REFERENCE.search(_name_under(root, path)))


def read_whole(path: Path, encoding: str | None) -> str:
    """A summary or a reference, of which only markup is dropped."""
    if str(path) == "-":
        return decode(read_standard_input(), "standard input", encoding)
    return read_document(path, path.name, encoding, whole=True).whole_text


def read_references(paths: Iterable[Path], encoding: str | None) -> tuple[str, ...]:
    """Read every file or raise an error, since leaving out a reference would change the score."""
    files = [path for path in paths if path.name.lower() not in SYSTEM_FILES]
    texts = tuple(read_whole(path, encoding) for path in files)
    for path, text in zip(files, texts, strict=True):
        if not text.strip():
            raise RoboError(f"the reference {path} is empty; fill it or remove it")
    return texts


def read_files(
    paths: Iterable[Path], root: Path, encoding: str | None, column: str | None = None
) -> list[Document]:
    """The documents among files found under `root`, named from there. The others get a notice."""
    documents, skipped = [], []
    for path in paths:
        name = _name_under(root, path)
        if column is not None and is_table(path):
            documents += _read_rows(path, f"{name}#", encoding, column)
        elif not holds_prose(path):
            skipped.append(name)
        else:
            try:
                document = read_document(path, name, encoding)
            except NotTextError:
                skipped.append(name)
                continue
            if document.whole_text.strip():
                documents.append(document)
            else:
                skipped.append(f"{name} (no text)")
    if skipped:
        hint = "; give `column=` to read tables" if any(is_table(Path(n)) for n in skipped) else ""
        notice(f"skipped in {root}, as not documents: {listing(skipped)}{hint}")
    return documents


@counting_notices()
def read_documents(
    paths: Sequence[str | os.PathLike[str]],
    encoding: str | None = None,
    *,
    column: str | None = None,
    full_names: bool = False,
    skip_references: bool = False,
    leave_out: Sequence[str | os.PathLike[str]] = (),
) -> list[Document]:
    """The documents at some paths. A file that is named here is read, or is an error.

    The documents of a lone folder or table are named from there, unless `full_names`.
    The files in `leave_out` are passed over, under any name.
    """
    documents: list[Document] = []
    seen: set[Path] = set()
    # A file that is also named is read in its own turn, where it cannot be skipped.
    named = [path for path in map(Path, paths) if path.is_file()]
    unwanted = {path.resolve() for path in named}
    full_names = full_names or len(paths) > 1
    for path in map(Path, paths):
        name = path.as_posix()
        if name == "-":
            documents.append(parse_document(read_standard_input(), "", "standard input", encoding))
        elif not path.exists():
            raise RoboError(f"{path} does not exist")
        elif is_folder(path):
            files = [file for file in walk(path) if not (unwanted and file.resolve() in unwanted)]
            files = [file for file in files if not _is_among(file, leave_out)]
            if len(paths) > 1:
                files = _unseen(files, seen)
            if skip_references:
                files = _without_references(files, path)
            for document in read_files(files, path, encoding, column):
                prefix = f"{name}/" if full_names else ""
                documents.append(document._replace(name=prefix + document.name))
        elif _is_among(path, leave_out) or not _unseen([path], seen):
            continue
        elif is_table(path):
            documents += _read_rows(path, f"{name}#" if full_names else "", encoding, column)
        else:
            documents.append(_read_named(path, encoding))
    return documents


def require_table(paths: Sequence[str | os.PathLike[str]], column: str | None) -> None:
    """Refuse a column when none of a command's paths holds a table."""
    places = map(Path, paths)
    files = (file for path in places for file in (walk(path) if is_folder(path) else [path]))
    if column is not None and not any(map(is_table, files)):
        raise RoboError("`column=` needs a table, such as a .csv, .tsv or .jsonl file")


def _is_among(file: Path, others: Sequence[str | os.PathLike[str]]) -> bool:
    # Standard input is descriptor 0, and may be redirected from a file.
    places = filter(os.path.exists, (0 if str(other) == "-" else other for other in others))
    return any(file.exists() and os.path.samefile(file, place) for place in places)  # noqa: PTH121


def _unseen(files: Iterable[Path], seen: set[Path]) -> list[Path]:
    """The files that no earlier path gave. They are added to `seen`."""
    real = {file: file.resolve() for file in files}
    unseen = [file for file in real if real[file] not in seen]
    seen.update(real.values())
    return unseen


def _without_references(files: list[Path], root: Path) -> list[Path]:
    wanted = [file for file in files if not is_reference(file, root)]
    if len(wanted) < len(files):
        notice(f"left out {len(files) - len(wanted)} reference summaries in {root}")
    return wanted


def _read_rows(path: Path, prefix: str, encoding: str | None, column: str | None) -> list[Document]:
    return [row._replace(name=prefix + row.name) for row in read_column(path, encoding, column)]


def _read_named(path: Path, encoding: str | None) -> Document:
    document = read_document(path, path.as_posix(), encoding)
    if not document.whole_text.strip():
        # A blank text file has been read whole. Another format may hide what it shows.
        if document.form != "auto":
            raise RoboError(f"{path} has no text that can be read; is it empty, or a scan?")
        notice(f"{path} has no text")
    return document
