"""The fields that were named when a table was installed, which later commands then know."""

import json
from pathlib import Path

from robo_cli.errors import RoboError
from robo_cli.inputs.columns import Columns

_FILE = ".columns.json"
_SAVED = ("references", "source", "id", "lists")


def save_columns(folder: Path, columns: Columns) -> None:
    if named := _named(columns):
        (folder / _FILE).write_text(json.dumps(named), encoding="utf-8")


def with_saved_columns(folder: Path, columns: Columns) -> Columns:
    """These columns, and the saved ones for whatever they leave unnamed."""
    if not (file := folder / _FILE).is_file():
        return columns
    try:
        return columns._replace(**json.loads(file.read_bytes()) | _named(columns))
    except (ValueError, TypeError):
        raise RoboError(f"{file} is damaged; add the corpus again, with --force") from None


def _named(columns: Columns) -> dict[str, object]:
    return {name: value for name in _SAVED if (value := getattr(columns, name))}
