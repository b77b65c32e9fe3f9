"""The one reader of tables: CSV, TSV, JSON, JSON Lines, DataFrames and lists of mappings."""

import ast
import io
import json
import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import is_dataclass
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from robo_cli.documents.decoding import bounded_lines, open_bytes, read_text, suffix_of
from robo_cli.documents.model import Document
from robo_cli.errors import RoboError
from robo_cli.inputs.delimited import split_table
from robo_cli.inputs.rows import INDEX, REFERENCES, Row, is_usual_name

TableSource = Path | Iterable[Any]  # a file, a DataFrame, or mappings

_JSON = (".jsonl", ".ndjson", ".json")
_QUOTED = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\""""
# pandas writes a list or a tuple of texts into a cell with commas, and an array without.
_TEXTS = rf"(?:(?:{_QUOTED}|np\.str_\((?:{_QUOTED})\)|None|nan)[\s,]*+)"
_LIST_OF_TEXTS = re.compile(rf"\[{_TEXTS}*+\]|\((?=(?:{_QUOTED}),){_TEXTS}++\)")


def is_table(path: Path) -> bool:
    return suffix_of(path) in (".csv", ".tsv", *_JSON)


def holds_rows(value: Any) -> bool:
    """Whether a Python value is a table: a DataFrame, or a list of mappings."""
    is_list = isinstance(value, list | tuple) and bool(value)
    return hasattr(value, "columns") or (is_list and isinstance(value[0], Mapping))


def is_json(path: Path) -> bool:
    return suffix_of(path) in _JSON


def read_rows(
    table: TableSource,
    encoding: str | None = None,
    *,
    named: Collection[str] = (),
    name: str = "the table",
) -> Iterator[Row]:
    """A table's rows. `named` has the fields that the user asked for, which show the header.

    `name` is what messages call a table that is not a file.
    """
    named = [field.strip().lower() for field in named]
    if not isinstance(table, Path):
        rows = _given_rows(table, name, named)
    elif not is_json(table):
        rows = _delimited_rows(read_text(table, encoding), str(table), named)
    elif suffix_of(table) == ".json" and _is_one_value(table):
        rows = _json_rows(read_text(table, encoding), str(table))
    else:
        rows = _json_lines(table, encoding)
    if len(first := list(islice(rows, 2))) == 1:
        first[0].refuse_columns()
    return chain(first, rows)


def _option_for(name: str) -> str:
    return "`reference_column=`" if name in chain(*REFERENCES[:2]) else "`column=`"


def _field_names(header: Sequence[Any], named: Collection[str], where: str) -> list[str]:
    """A column whose name is blank or repeated goes by its number."""
    names = [str(name).strip().lower() for name in header]
    for name in dict.fromkeys(names):
        numbers = [str(number) for number, other in enumerate(names, 1) if other == name]
        is_read = name in named or (is_usual_name(name) and not set(numbers) & set(named))
        if len(numbers) > 1 and is_read:
            raise RoboError(
                f"{where} has {name} in columns {' and '.join(numbers)}; rename one, "
                f"or give its number to {_option_for(name)}"
            )
    return [name if name and names.count(name) == 1 else str(n) for n, name in enumerate(names, 1)]


@lru_cache(maxsize=16)
def _keys(keys: tuple[str, ...], table: str) -> list[str]:
    return _field_names(keys, (), table)


def _row(value: Mapping[str, Any], table: str, unit: str, position: int) -> Row:
    header = tuple(value)
    fields = dict(zip(_keys(header, table), value.values(), strict=False))
    return Row(fields, table, unit, position, header)


def _given_rows(rows: Any, name: str, named: Collection[str]) -> Iterator[Row]:
    if hasattr(rows, "columns"):
        yield from _frame_rows(rows, name, named)
        return
    for number, row in enumerate(rows, 1):
        if not isinstance(fields := as_json(row), dict):
            raise RoboError(f"{name}, row {number} is of type {type(row).__name__}, not a mapping")
        yield _row(fields, name, "row", number)


def _frame_rows(frame: Any, name: str, named: Collection[str]) -> Iterator[Row]:
    """A DataFrame's index is its last field, and each level that has a name is a field too."""
    levels = [level for level in frame.index.names if level and level not in frame.columns]
    labels, frame = frame.index, frame.reset_index(levels) if levels else frame
    header = list(map(str, frame.columns))
    names = _field_names(header, named, name)
    for number, (label, cells) in enumerate(zip(labels, frame.itertuples(False), strict=True), 1):
        fields = dict(zip(names, map(as_json, cells), strict=True))
        fields.setdefault(INDEX, as_json(label))
        yield Row(fields, name, "row", number, header)


def as_json(value: Any) -> Any:
    """A value in the types that JSON has. pandas marks an empty cell with NaN or NA."""
    if isinstance(value, str):
        return value
    if is_dataclass(value):
        value = vars(value)
    elif isinstance(value, Document):
        value = value._asdict()
    elif hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    is_empty = (isinstance(value, float) and math.isnan(value)) or type(value).__name__ == "NAType"
    return None if is_empty else value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        keys = [key for key, _ in pairs]
        raise RoboError(f"the key {max(keys, key=keys.count)} is given twice; keep one")
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)


def _parse_json(text: str, table: str, line: int = 0) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        line, cause = line or error.lineno, f"not JSON ({error.msg})"
    except RoboError as error:
        cause = str(error)
    except (ValueError, RecursionError):
        cause = "not JSON (too large a value)"
    raise RoboError(f"{table}, line {line}: {cause}" if line else f"{table}: {cause}")


def _json_lines(path: Path, encoding: str | None) -> Iterator[Row]:
    """The file is streamed, so that it may be of any size."""
    table = str(path)
    with open_bytes(path) as stream:
        encoding = encoding or json.detect_encoding(stream.peek(4)[:4])
        with io.TextIOWrapper(stream, encoding) as file:
            try:
                for line, text in enumerate(bounded_lines(file, table), 1):
                    if text := text.strip().lstrip("\ufeff"):
                        value = [] if text == "[" else _parse_json(text, table, line)
                        if not isinstance(value, dict):
                            raise RoboError(
                                f"{table}, line {line}: JSON Lines has one object a line; "
                                "name an array's file .json"
                            )
                        yield _row(value, table, "line", line)
            except UnicodeError:
                raise RoboError(f"{path} is not valid {encoding}; give `encoding=`") from None


def _is_one_value(path: Path) -> bool:
    """Many a .json file is JSON Lines, whose second line starts another object."""
    with open_bytes(path) as file:
        filled = (line for line in file if line.strip(b"\0 \t\r\n"))
        first, second = (next(filled, b"").lstrip(b"\0\xef\xbb\xbf\xff\xfe") for _ in range(2))
    return first.lstrip().startswith(b"[") or not second.startswith(b"{")


def _json_rows(text: str, table: str) -> Iterator[Row]:
    value = _parse_json(text, table)
    if isinstance(value, dict):
        value = list(_realsumm_rows(value)) or [value]
    for number, item in enumerate(value if isinstance(value, list) else [value], 1):
        if not isinstance(item, dict | str):
            raise RoboError(f"{table}, item {number}: expected an object or a text")
        yield _row({"summary": item} if isinstance(item, str) else item, table, "item", number)


def _realsumm_rows(articles: dict[str, Any]) -> Iterator[Any]:
    """REALSumm keeps each system's summary and ratings inside the article's object."""
    for name, article in articles.items():
        systems = article.get("system_summaries") if isinstance(article, dict) else None
        for system, made in systems.items() if isinstance(systems, dict) else ():
            own = {"id": name, "system": system, "reference": article.get("ref_summ")}
            yield own | made if isinstance(made, dict) else None


def _delimited_rows(text: str, table: str, named: Collection[str]) -> Iterator[Row]:
    delimiter, header, lines = split_table(text, table, named)
    if any(header[1:]) and header[0] in ("", "Unnamed: 0") and INDEX not in header:
        header[0] = INDEX
    names = _field_names(header, named, table)
    for number, cells in lines:
        if any(cells[len(names) :]):
            raise RoboError(
                f"{table}, line {number}: {len(cells)} fields where {len(names)} were expected; "
                "is a quote or a decimal comma out of place?"
            )
        fields = dict.fromkeys(names) | dict(zip(names, map(_cell, cells), strict=False))
        yield Row(fields, table, "line", number, header, has_decimal_commas=delimiter != ",")


def _cell(cell: str) -> Any:
    """The text, unless pandas wrote a list or a mapping there."""
    if cell.startswith(("[", "(", "{")):
        with suppress(ValueError, SyntaxError, MemoryError, RecursionError):
            if _LIST_OF_TEXTS.fullmatch(cell):
                return [ast.literal_eval(text) for text in re.findall(_QUOTED, cell)]
            if cell.startswith(("{'", "[{'")):
                return ast.literal_eval(cell)
    return cell
