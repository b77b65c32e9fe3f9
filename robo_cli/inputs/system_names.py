"""Names each system after its file or its folder."""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from robo_cli.documents.decoding import clean


def by_system_name(paths: Sequence[Path]) -> dict[str, Path]:
    """Each path by its stem or, if several share one, by the parts in which those paths differ."""
    paths = list(dict.fromkeys(paths))
    by_stem = defaultdict[str, list[Path]](list)
    for path in paths:
        by_stem[_stem(path)].append(path)
    names = {}
    for stem, sharing in by_stem.items():
        for path, parts in zip(sharing, _differing_parts(sharing), strict=True):
            names[path] = Path(*parts).as_posix() if parts else stem
    uses = Counter(names.values())
    # The stem of run.out.tokenized would pass for the file run.out.
    uses.update(path.name for path in paths if path.name != names[path])
    return {
        clean(path.as_posix() if uses[names[path]] > 1 else names[path]): path for path in paths
    }


def _stem(path: Path) -> str:
    return path.resolve().name if path.is_dir() else Path(path.name.removesuffix(".gz")).stem


def _differing_parts(paths: Sequence[Path]) -> list[list[str]]:
    """Each path without the folders and the file name that all of them have."""
    every = [Path(os.path.abspath(path)).parts for path in paths]  # noqa: PTH100
    shared = Counter(every[0])
    for parts in every:
        shared &= Counter(parts)
    found = []
    for parts in every:
        left, own = shared.copy(), []
        for part in parts:
            left[part] -= 1
            own += [part] if left[part] < 0 else []
        found.append(own)
    return found
