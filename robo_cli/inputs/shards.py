"""A folder of Parquet or Arrow files that is one table, from the Hub or from `save_to_disk`."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from robo_cli.documents import holds_prose
from robo_cli.errors import RoboError, listing
from robo_cli.inputs.splits import is_usual_split, split_name

ARROW_SUFFIXES = (".parquet", ".arrow", ".feather")
ABOUT_THE_DATA = re.compile(r"(^|[_-])(readme|licen[cs]e|copying)(\.\w+)?$", re.IGNORECASE)
_SHARD = re.compile(r"(?P<label>.+?)-\d{5}-of-(?P<count>\d{5})(?:-\w+)?")
_MAX_DEPTH = 3  # as in CONFIG/SPLIT/0000.parquet


def is_sharded(folder: Path) -> bool:
    """Whether the folder has such files, each of which names its split, and no documents."""
    if not folder.is_dir():
        return False
    has_shards = False
    for file in _files(folder):
        if file.suffix.lower() in ARROW_SUFFIXES:
            has_shards = has_shards or _split_of(file) is not None
        elif holds_prose(file) and not ABOUT_THE_DATA.search(file.name):
            return False
    return has_shards


def shards_by_split(folder: Path) -> dict[str, list[Path]]:
    if saved := _saved(folder):
        return saved
    shards, configurations = defaultdict[str, list[Path]](list), set[Path]()
    for file in _files(folder):
        if file.suffix.lower() in ARROW_SUFFIXES:
            if (split := _split_of(file)) is None:
                raise RoboError(f"{file} names no split; move it away, or give one file")
            shards[split].append(file)
            is_in_split = is_usual_split(file.parent.name) and file.parent != folder
            configurations.add(file.parent.parent if is_in_split else file.parent)
    if len(configurations) > 1:
        choices = listing(sorted(map(Path.as_posix, configurations)))
        raise RoboError(f"{folder} holds several data sets; give one of {choices}")
    return shards


def require_whole(shards: list[Path]) -> None:
    """Refuse a split that lacks some of its shards, as after a download that was cut short."""
    if (shard := _SHARD.fullmatch(shards[0].stem)) and int(shard["count"]) != len(shards):
        raise RoboError(
            f"{shards[0].parent} has {len(shards)} shards of {shard['label']}, where their names "
            f"say {int(shard['count'])}; download that split again"
        )


def _files(folder: Path, depth: int = 1) -> Iterator[Path]:
    for path in sorted(folder.glob("[!.]*")):
        if not path.is_dir():
            yield path
        elif depth < _MAX_DEPTH:
            yield from _files(path, depth + 1)


def _split_of(file: Path) -> str | None:
    shard = _SHARD.fullmatch(file.stem)
    label = shard["label"] if shard else file.stem
    for name in label, label.rpartition("-")[2], file.parent.name:
        if is_usual_split(name):
            return split_name(name)
    return split_name(label) if shard else None


def _saved(folder: Path) -> dict[str, list[Path]]:
    """What `save_to_disk` wrote. Its lists of files leave out the caches that lie beside them."""
    if (listed := folder / "dataset_dict.json").is_file():
        splits = _entry(listed, "splits")
        return {split_name(split): _saved_files(folder / split) for split in splits}
    return {"all": _saved_files(folder)} if (folder / "state.json").is_file() else {}


def _saved_files(folder: Path) -> list[Path]:
    return [folder / file["filename"] for file in _entry(folder / "state.json", "_data_files")]


def _entry(file: Path, key: str) -> Any:
    try:
        return json.loads(file.read_bytes())[key]
    except (ValueError, LookupError, TypeError):
        raise RoboError(f"{file} is not as `save_to_disk` writes it; save the data again") from None
