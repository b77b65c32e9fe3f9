"""Keeps users' text from acting on the terminal or the spreadsheet that shows it."""

import csv
import json
import re
from collections.abc import Iterable, Sequence
from typing import TextIO

# Control characters become their pictures (␛); overrides of text direction are made visible.
_VISIBLE = {code: 0x2400 + code for code in range(0x20)} | dict.fromkeys(
    [*range(0x7F, 0xA0), 0x202D, 0x202E, *range(0xD800, 0xE000)], 0xFFFD
)


_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028-\u202e\ud800-\udfff]")


def visible(text: str) -> str:
    """The text on one line, with nothing that a terminal would obey."""
    return text if text.isprintable() else text.translate(_VISIBLE)


def csv_text(text: str) -> str:
    """A cell that a spreadsheet shows instead of computing. Distinct texts stay distinct."""
    return "'" + visible(text) if text.lstrip().startswith(tuple("=+-@'")) else visible(text)


def write_csv(file: TextIO, rows: Iterable[Sequence[object]]) -> None:
    cells = ([csv_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(file, lineterminator="\n").writerows(cells)


def json_text(value: object, indent: int | None = None) -> str:
    """Readable JSON, with the characters escaped that a terminal obeys or that end a line."""
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return _UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
