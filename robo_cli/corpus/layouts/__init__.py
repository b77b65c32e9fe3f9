"""The table of corpus layouts. Each can find its root at a path, and list the entries there."""

from pathlib import Path

from robo_cli.corpus.layouts import duc, folders, lines, published
from robo_cli.inputs.files import children
from robo_cli.inputs.shards import ABOUT_THE_DATA
from robo_cli.inputs.tables import is_table

LAYOUTS = {
    "rpm2": (published.rpm2_root, published.rpm2_entries),
    "opinosis": (published.opinosis_root, published.opinosis_entries),
    "sacrerouge": (published.sacrerouge_root, published.sacrerouge_entries),
    "folders": (folders.root_of, folders.entries),
    "duc": (duc.root_of, duc.entries),
    "lines": (lines.root_of, lines.entries),
}
_ARCHIVE_SUFFIXES = (".tar.gz", ".tar.bz2", ".tar.xz", ".tgz", ".tar", ".zip")


def recognise(path: Path) -> tuple[str, Path] | None:
    """The layout of the corpus at a path, and its root, which may be in a wrapping folder."""
    if is_table(path) and path.exists() and not published.sacrerouge_root(path):
        return "table", path
    for name, (root_of, _) in LAYOUTS.items():
        if root := root_of(path):
            return name, root
    inside = children(path) if path.is_dir() else []
    inside = [entry for entry in inside if entry.is_dir() or not ABOUT_THE_DATA.search(entry.name)]
    return recognise(inside[0]) if len(inside) == 1 and not inside[0].is_symlink() else None


def is_archive(path: Path) -> bool:
    return path.name.lower().endswith(_ARCHIVE_SUFFIXES) and path.is_file()


def archive_stem(path: Path) -> str:
    suffix = next(suffix for suffix in _ARCHIVE_SUFFIXES if path.name.lower().endswith(suffix))
    return path.name[: -len(suffix)] or "corpus"
