"""The one way that robo writes files: whole or not at all, and never over anyone's work.

A folder's hidden `.robo/` records the checksum of each file that robo wrote there. New files are
drafted in it and renamed together to `ready`, which is the moment of change. The old files are set
aside and the new ones move into place, one by one. Until they have, readers prefer those in
`ready`. Windows moves no file that a program has open, and the change is then taken back.

The record moves too, so it is read only under its folder's lock. Whoever needs several locks takes
the outer folder's first.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

from robo_cli.errors import RoboError, notice

HIDDEN = ".robo"
_RECORD = "written.json"


class Draft(NamedTuple):
    folder: Path  # where to write the new files
    outdated: list[Path]  # Any files of robo's that are added to it go in the same change.


def current(folder: Path, name: str) -> Path:
    """Where a file's latest content is, even if its writer was killed halfway."""
    waiting = folder / HIDDEN / "ready" / name
    return waiting if waiting.exists() else folder / name


def require_writable(
    folder: Path, names: Collection[str], *, force: bool = False, inherit: bool = False
) -> None:
    """Refuse to replace a file that robo did not write or, unless forced, one edited since.

    With `inherit`, a file that is not on record may be replaced, and `writing` keeps a copy of it.
    That is for a stored run that has no record, as one of format 1 never has.
    """
    if folder.is_file():
        raise RoboError(f"{folder} is in the way and is not robo's; move it or use `output=`")
    if any((folder / name).exists() for name in names):
        with settled(folder):
            _require_replaceable(folder, names, force=force, inherit=inherit)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One writer at a time, among threads and among processes."""
    from filelock import FileLock

    (folder / HIDDEN).mkdir(parents=True, exist_ok=True)
    with FileLock(folder / HIDDEN / "lock"):
        yield


def settled(folder: Path) -> AbstractContextManager[None]:
    """Locks a folder that is only read, unless robo never wrote there or is not allowed to."""
    return locked(folder) if os.access(folder / HIDDEN, os.W_OK) else nullcontext()


@contextmanager
def writing(
    folder: Path, names: Collection[str], *, force: bool = False, inherit: bool = False
) -> Iterator[Draft]:
    """An empty draft to write these files in. They take their places if nothing raises."""
    require_writable(folder, names, force=force, inherit=inherit)
    with locked(folder):
        _move_into_place(folder)
        draft = Draft(folder / HIDDEN / "draft", [])
        shutil.rmtree(draft.folder, ignore_errors=True)
        draft.folder.mkdir()
        try:
            yield draft
            _require_replaceable(folder, names, force=force, inherit=inherit)
            _seal(draft.folder, folder, names)
            _clear_places([*(folder / name for name in names), *draft.outdated], draft)
        except OSError as error:
            raise RoboError(f"cannot write in {folder}: {error.strerror or error}") from error
        finally:
            shutil.rmtree(draft.folder, ignore_errors=True)
        _move_into_place(folder)


def write_files(folder: Path, files: Mapping[str, bytes], *, force: bool = False) -> None:
    with writing(folder, files, force=force) as draft:
        for name, content in files.items():
            (draft.folder / name).write_bytes(content)


def unedited(folder: Path) -> list[str]:
    """The files of a folder that are as robo wrote them. The caller keeps other writers out."""
    present = {name: mark for name, mark in _record(folder).items() if (folder / name).is_file()}
    return [name for name, mark in present.items() if sha256_of(folder / name) == mark]


def _require_replaceable(
    folder: Path, names: Collection[str], *, force: bool, inherit: bool
) -> None:
    record = _record(folder)
    for name in names:
        path = current(folder, name)
        if not path.exists() or (path.is_file() and not path.stat().st_size):
            continue
        if path.is_dir() or not (name in record or inherit):
            raise RoboError(f"{path} is in the way and is not robo's; move it or use `output=`")
        if name in record and not force and sha256_of(path) != record[name]:
            raise RoboError(
                f"{path} was edited since robo wrote it; move it, or replace it with `force=`"
            )


def _seal(draft: Path, folder: Path, names: Collection[str]) -> None:
    """Record the draft's checksums, and rename it to `ready`."""
    record = _record(folder)
    for name in names:
        with (draft / name).open("r+b") as file:
            os.fsync(file.fileno())
        if (earlier := folder / name).exists():
            shutil.copymode(earlier, draft / name)
            if name not in record and earlier.stat().st_size:
                (kept := folder / HIDDEN / "replaced").mkdir(exist_ok=True)
                shutil.copy2(earlier, kept)
                notice(f"the earlier files may have been edited, so they are kept in {kept}")
        record[name] = sha256_of(draft / name)
    (draft / _RECORD).write_bytes(json.dumps(record, indent=1, sort_keys=True).encode())
    draft.rename(folder / HIDDEN / "ready")


def _clear_places(paths: Sequence[Path], draft: Draft) -> None:
    """Remove all of these files. If one will not move, remove none, and unseal the draft."""
    moved = {}
    try:
        for path in filter(Path.exists, paths):
            aside = path.parent / HIDDEN / f"earlier-{path.name}"
            _move(path, aside, shown=path)
            moved[aside] = path
    except (RoboError, OSError):
        for aside, path in moved.items():
            aside.replace(path)
        draft.folder.with_name("ready").rename(draft.folder)
        raise
    for aside in moved:
        aside.unlink()


def _move(path: Path, target: Path, *, shown: Path) -> None:
    try:
        path.replace(target)
    except PermissionError as error:
        raise RoboError(
            f"cannot replace {shown} ({error.strerror}); "
            "close any program that has it open, and run again"
        ) from None


def _move_into_place(folder: Path) -> None:
    if (ready := folder / HIDDEN / "ready").exists():
        for path in sorted(ready.iterdir()):
            target = (folder / HIDDEN if path.name == _RECORD else folder) / path.name
            _move(path, target, shown=target)
        ready.rmdir()


def _record(folder: Path) -> dict[str, str]:
    for path in folder / HIDDEN / "ready" / _RECORD, folder / HIDDEN / _RECORD:
        if path.is_file():
            try:
                record = dict(json.loads(path.read_bytes()))
            except (ValueError, TypeError):
                raise RoboError(f"{path} is damaged; delete it") from None
            # A record can come from anyone, and must not name files outside its folder.
            return {name: mark for name, mark in record.items() if Path(name).name == name}
    return {}


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
