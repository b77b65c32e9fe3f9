"""Unpacks tar and zip archives, within limits, and only into the folder given."""

import shutil
import tarfile
import tempfile
import weakref
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from robo_cli.errors import RoboError

LARGEST_UNPACKED = 2_000_000_000
MOST_MEMBERS = 200_000
SUFFIXES = (".tar.gz", ".tar.bz2", ".tar.xz", ".tgz", ".tar", ".zip")

_Member = tuple[str, int, Callable[[], IO[bytes] | None] | None]  # name, size, opener of a file


def is_archive(path: Path) -> bool:
    return path.name.lower().endswith(SUFFIXES) and path.is_file()


def unpack_for(owner: object, archive: Path) -> Path:
    """A temporary folder with the archive's files, which goes with its owner or at exit."""
    folder = Path(tempfile.mkdtemp(prefix="robo-"))
    weakref.finalize(owner, shutil.rmtree, folder, ignore_errors=True)
    _unpack(archive, folder)
    return folder


def _unpack(archive: Path, folder: Path) -> None:
    try:
        # A first pass over the headers refuses a bad archive before anything is written.
        total = 0
        for count, (name, size, _) in enumerate(_members(archive), 1):
            total += size
            if total > LARGEST_UNPACKED or count > MOST_MEMBERS:
                raise RoboError(
                    f"{archive} is over the limit of {LARGEST_UNPACKED / 1e9:g} GB unpacked or "
                    f"{MOST_MEMBERS:,} files; unpack it yourself and give the folder"
                )
            if name.startswith("/") or ".." in PurePosixPath(name).parts:
                raise RoboError(f"{archive} would write outside its folder: {name}")
        for name, _, open_member in _members(archive):
            if open_member and (source := open_member()):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                with source, (folder / name).open("wb") as target:
                    shutil.copyfileobj(source, target)
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise RoboError(f"{archive} is damaged, encrypted, or not an archive") from None


def _members(archive: Path) -> Iterator[_Member]:
    if archive.suffix.lower() == ".zip":
        with zipfile.ZipFile(archive) as zipped:
            for info in zipped.infolist():
                opener = None if info.is_dir() else partial(zipped.open, info)
                yield info.filename.replace("\\", "/"), info.file_size, opener
        return
    with tarfile.open(archive) as tar:
        for member in tar:
            if not (member.isfile() or member.isdir()):
                raise RoboError(f"{archive} holds a link or a device: {member.name}")
            yield member.name, member.size, partial(tar.extractfile, member)
