"""The rows of a file of many summaries: JSON Lines, a JSON array, CSV, TSV, or REALSumm's JSON."""

import ast
import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile
from pathlib import Path
from typing import Any

from robo_cli.corpus.records import Record, is_json_lines, read_records
from robo_cli.corpus.tables import Row, read_table
from robo_cli.documents.decoding import open_bytes, read_text, suffix_of
from robo_cli.errors import RoboError


def read_rows(path: Path, encoding: str | None) -> Iterator[Record]:
    if not is_json_lines(path):
        return _table_rows(path, encoding)
    if suffix_of(path) == ".json" and _is_one_value(path):
        return _json_rows(path, encoding)
    return read_records(path, encoding)


def _table_rows(path: Path, encoding: str | None) -> Iterator[Record]:
    rows = read_table(path, encoding)
    rows = list(dropwhile(_is_title, rows)) or rows
    for number, (line, cells) in enumerate(rows[1:], 1):
        header, where = rows[0].cells, f"{path}, line {line}"
        if any(cells[len(header) :]):
            raise RoboError(f"{where} has more fields than the header; is a quote out of place?")
        yield Record(dict(zip(header, map(_value, cells), strict=False)), where, line, number)


def _is_title(row: Row) -> bool:
    return not any(row.cells[1:])


def _value(cell: str) -> str | list[str]:
    """pandas writes a list of texts into a cell as Python would."""
    if cell.startswith(("['", '["')):
        with suppress(ValueError, SyntaxError, MemoryError, RecursionError):
            return list(ast.literal_eval(cell))
    return cell


def _is_one_value(path: Path) -> bool:
    """Many a .json file is JSON Lines, whose second line starts another object."""
    with open_bytes(path) as file:
        filled = (line for line in file if line.strip(b"\0 \t\r\n"))
        first, second = (next(filled, b"").lstrip(b"\0\xef\xbb\xbf\xff\xfe") for _ in range(2))
    return first.lstrip().startswith(b"[") or not second.startswith(b"{")


def _json_rows(path: Path, encoding: str | None) -> Iterator[Record]:
    text = read_text(path, encoding)
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise RoboError(f"{path} is neither JSON nor JSON Lines ({error})") from None
    if isinstance(value, dict):
        value = list(_realsumm_rows(value)) or [value]
    for number, fields in enumerate(value if isinstance(value, list) else [value], 1):
        if not isinstance(fields, dict | str):
            raise RoboError(f"{path}, item {number}: expected an object or a summary")
        fields = {"summary": fields} if isinstance(fields, str) else fields
        yield Record(fields, f"{path}, item {number}", number, number)


def _realsumm_rows(articles: dict[str, Any]) -> Iterator[Any]:
    """REALSumm keeps each system's summary and ratings inside the article's object."""
    for name, article in articles.items():
        systems = article.get("system_summaries") if isinstance(article, dict) else None
        for system, made in systems.items() if isinstance(systems, dict) else ():
            own = {"id": name, "system": system, "reference": article.get("ref_summ")}
            yield own | made if isinstance(made, dict) else None
