"""One module per corpus layout, with `matches(path)` and `entries(path, encoding)`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

from robo_cli.corpus.files import children
from robo_cli.corpus.layouts import duc, folders, jsonl, opinosis, rpm2, sacrerouge
from robo_cli.corpus.model import Entry


class Layout(Protocol):
    def matches(self, path: Path) -> bool: ...
    def entries(self, path: Path, encoding: str | None) -> Iterator[Entry]: ...


LAYOUTS: dict[str, Layout] = {
    "rpm2": rpm2,
    "opinosis": opinosis,
    "duc": duc,
    "sacrerouge": sacrerouge,
    "folders": folders,
    "jsonl": jsonl,
}


def _is_about_the_data(path: Path) -> bool:
    return path.name.partition(".")[0].lower() in ("readme", "license", "licence")


def recognise(path: Path) -> tuple[str, Path] | None:
    """The layout of the corpus at a path, and its root, which may be in a wrapping folder."""
    for name, layout in LAYOUTS.items():
        if layout.matches(path):
            return name, path
    inside = [p for p in children(path) if not _is_about_the_data(p)] if path.is_dir() else []
    return recognise(inside[0]) if len(inside) == 1 and not inside[0].is_symlink() else None
