"""Unpacks tar and zip archives, within limits, and only into the folder given."""

import os
import shutil
import tarfile
import tempfile
import weakref
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from lzma import LZMAError
from pathlib import Path, PureWindowsPath
from typing import IO, NamedTuple

from robo_cli.corpus.layouts import archive_stem
from robo_cli.errors import RoboError

MAX_UNPACKED_BYTES = 2_000_000_000
MAX_MEMBERS = 200_000


class _Member(NamedTuple):
    name: str
    size: int
    mode: int
    open: Callable[[], IO[bytes] | None] | None  # A folder cannot be opened.


def unpack_for(owner: object, archive: Path) -> Path:
    """A temporary folder with the archive's files, which goes with its owner or at exit."""
    scratch = Path(tempfile.mkdtemp(prefix="robo-"))
    weakref.finalize(owner, shutil.rmtree, scratch, ignore_errors=True)
    # A single cluster takes its folder's name.
    folder = scratch / archive_stem(archive)
    folder.mkdir()
    try:
        _check(archive)
        for member in _members(archive):
            if member.open and (content := member.open()):
                (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
                with content:
                    write_new(folder / member.name, content, member.mode & archive.stat().st_mode)
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, LZMAError, EOFError, RuntimeError):
        raise RoboError(f"{archive} is damaged, encrypted, or not an archive") from None
    return folder


def write_new(path: Path, content: IO[bytes], mode: int) -> None:
    """Writes a file that is open to no more people than `mode` allows."""
    with open(path, "wb", opener=partial(os.open, mode=mode & 0o666 | 0o600)) as file:
        shutil.copyfileobj(content, file)


def _check(archive: Path) -> None:
    """A pass over the headers refuses a bad archive before anything is written."""
    total = 0
    for count, member in enumerate(_members(archive), 1):
        total += member.size
        if total > MAX_UNPACKED_BYTES or count > MAX_MEMBERS:
            raise RoboError(
                f"{archive} is over the limit of {MAX_UNPACKED_BYTES / 1e9:g} GB unpacked or "
                f"{MAX_MEMBERS:,} files; unpack it yourself and give the folder"
            )
        place = PureWindowsPath(member.name)  # It knows both kinds of slash, and drives.
        if place.anchor or ".." in place.parts:
            raise RoboError(f"{archive} would write outside its folder: {member.name}")


def _members(archive: Path) -> Iterator[_Member]:
    if archive.suffix.lower() == ".zip":
        with zipfile.ZipFile(archive) as zipped:
            for info in zipped.infolist():
                name = info.filename.replace("\\", "/")
                opener = None if name.endswith("/") else partial(zipped.open, info)
                yield _Member(name, info.file_size, info.external_attr >> 16 or 0o666, opener)
        return
    with tarfile.open(archive) as tar:
        for member in tar:
            if not (member.isfile() or member.isdir()):
                raise RoboError(f"{archive} holds a link or a device: {member.name}")
            yield _Member(member.name, member.size, member.mode, partial(tar.extractfile, member))
