"""One module per corpus layout, with `root_of(path)` and `entries(path, encoding)`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

from robo_cli.corpus.files import children
from robo_cli.corpus.layouts import duc, folders, opinosis, rpm2, sacrerouge, table
from robo_cli.corpus.model import Entry

_ABOUT_THE_DATA = re.compile(r"(^|[_-])(readme|licen[cs]e|copying)(\.\w+)?$", re.IGNORECASE)


class Layout(Protocol):
    def root_of(self, path: Path) -> Path | None: ...
    def entries(self, path: Path, encoding: str | None) -> Iterator[Entry]: ...


LAYOUTS: dict[str, Layout] = {
    "rpm2": rpm2,
    "opinosis": opinosis,
    "sacrerouge": sacrerouge,
    "folders": folders,
    "duc": duc,
    "table": table,
}


def _is_about_the_data(path: Path) -> bool:
    return path.is_file() and bool(_ABOUT_THE_DATA.search(path.name))


def recognise(path: Path) -> tuple[str, Path] | None:
    """The layout of the corpus at a path, and its root, which may be in a wrapping folder."""
    for name, layout in LAYOUTS.items():
        if root := layout.root_of(path):
            return name, root
    inside = [p for p in children(path) if not _is_about_the_data(p)] if path.is_dir() else []
    return recognise(inside[0]) if len(inside) == 1 and not inside[0].is_symlink() else None
