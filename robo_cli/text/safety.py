"""Keeps users' text from acting on the terminal or the spreadsheet that shows it."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

# Control characters become symbols such as ␛, and overrides of text direction become U+FFFD.
_VISIBLE = {code: 0x2400 + code for code in range(0x20)} | dict.fromkeys(
    [*range(0x7F, 0xA0), 0x202D, 0x202E, *range(0xD800, 0xE000)], 0xFFFD
)


_FORMULA_STARTS = tuple("=+-@'")
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028-\u202e\ud800-\udfff]")


def visible(text: str) -> str:
    """The text on one line, with nothing that a terminal would obey."""
    return text if text.isprintable() else text.translate(_VISIBLE)


def csv_text(text: str) -> str:
    """A cell that a spreadsheet shows instead of computing. Distinct texts stay distinct."""
    return "'" + visible(text) if text.lstrip().startswith(_FORMULA_STARTS) else visible(text)


def write_csv(file: TextIO, rows: Iterable[Sequence[object]]) -> None:
    cells = ([csv_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(file, lineterminator="\n").writerows(cells)


def json_text(value: object, indent: int | None = None) -> str:
    """Readable JSON, with the characters escaped that a terminal obeys or that end a line."""
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return _UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def write_json(file: TextIO, value: object) -> None:
    """A member that is an iterator is streamed as a list, with one item on each line."""
    if not (isinstance(value, dict) and value):
        print(json_text(value, indent=2), file=file)
        return
    for number, (key, member) in enumerate(value.items()):
        file.write(f"{',' if number else '{'}\n  {json_text(key)}: ")
        if isinstance(member, Iterator):
            file.write("[")
            for place, item in enumerate(member):
                file.write(f"{',' if place else ''}\n    {json_text(item)}")
            file.write("\n  ]")
        else:
            file.write(json_text(member, indent=2).replace("\n", "\n  "))
    file.write("\n}\n")
