"""The objects of a JSON or JSON Lines file that are a table's rows."""

import io
import json
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from robo_cli.documents.decoding import bounded_lines, open_bytes
from robo_cli.errors import RoboError, listing
from robo_cli.inputs.field_names import IDS, is_usual_name
from robo_cli.inputs.splits import is_usual_split

Numbered = Iterator[tuple[int, dict[str, Any]]]  # each object, after its line or its place


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        keys = [key for key, _ in pairs]
        raise RoboError(f"the key {max(keys, key=keys.count)} is given twice; keep one")
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)


def _parse(text: str, table: str, line: int = 0) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        line, cause = line or error.lineno, f"not JSON ({error.msg})"
    except RoboError as error:
        cause = str(error)
    except (ValueError, RecursionError):
        cause = "not JSON (too large a value)"
    raise RoboError(f"{table}, line {line}: {cause}" if line else f"{table}: {cause}")


def json_lines(path: Path, encoding: str | None) -> Numbered:
    """The file is streamed, so that it may be of any size."""
    table = str(path)
    with open_bytes(path) as stream:
        encoding = encoding or json.detect_encoding(stream.peek(4)[:4])
        with io.TextIOWrapper(stream, encoding) as file:
            try:
                for line, text in enumerate(bounded_lines(file, table), 1):
                    if text := text.strip().lstrip("\ufeff"):
                        value = [] if text == "[" else _parse(text, table, line)
                        if not isinstance(value, dict):
                            raise RoboError(
                                f"{table}, line {line}: JSON Lines has one object a line; "
                                "name an array's file .json"
                            )
                        yield line, value
            except UnicodeError:
                raise _damaged(path, encoding) from None


def _damaged(path: Path, encoding: str) -> RoboError:
    with open_bytes(path) as stream, io.TextIOWrapper(stream, encoding, "replace") as file:
        line = next((line for line, text in enumerate(file, 1) if "\ufffd" in text), 1)
    return RoboError(
        f"{path}, line {line}, is not valid {encoding}; mend that line or, if the file is in "
        "another encoding, give that as `encoding=`"
    )


def is_one_value(path: Path) -> bool:
    """Many a .json file is JSON Lines, whose second line starts another object."""
    with open_bytes(path) as file:
        filled = (line for line in file if line.strip(b"\0 \t\r\n"))
        first, second = (next(filled, b"").lstrip(b"\0\xef\xbb\xbf\xff\xfe") for _ in range(2))
    return first.lstrip().startswith(b"[") or not second.startswith(b"{")


def json_items(text: str, table: str, named: Collection[str]) -> Numbered:
    """`named` has the fields that the user asked for, which show where the rows are."""
    value = _parse(text, table)
    if isinstance(value, dict):
        value = list(_realsumm_rows(value)) or _rows_of_object(value, table, named)
    for number, item in enumerate(value if isinstance(value, list) else [value], 1):
        if not isinstance(item, dict | str):
            raise RoboError(f"{table}, item {number}: expected an object or a text")
        yield number, {"summary": item} if isinstance(item, str) else item


def _rows_of_object(value: dict[str, Any], table: str, named: Collection[str]) -> list[Any]:
    """An object is one row, holds a list of rows, or has a row under each id."""
    lists = {
        key: items
        for key, items in value.items()
        if isinstance(items, list) and items and _is_row(items[0], named)
    }
    # A log may name its model or its id beside its rows.
    if any(not is_usual_name(key.lower()) for key in lists) and not _has_named(value, named):
        if all(map(is_usual_split, lists)):
            return [{"split": key} | row for key, rows in lists.items() for row in rows]
        if len(lists) > 1:
            raise RoboError(f"{table} has rows under each of {listing(lists)}; keep one list")
        return next(iter(lists.values()))
    if not value or _is_row(value, named):
        return [value]
    return [_with_id(key, item) for key, item in value.items()]


def _has_named(value: dict[str, Any], named: Collection[str]) -> bool:
    keys = {key.strip().lower() for key in value}
    return any(name.partition(".")[0] in keys for name in named if not name.isdecimal())


def _is_row(value: object, named: Collection[str]) -> bool:
    if not isinstance(value, dict):
        return False
    return _has_named(value, named) or any(is_usual_name(key.strip().lower()) for key in value)


def _with_id(key: str, item: object) -> dict[str, Any]:
    if not isinstance(item, dict):
        return {"id": key, "summary" if isinstance(item, str) else "value": item}
    return item if any(name.lower() in IDS for name in item) else {"id": key} | item


def _realsumm_rows(articles: dict[str, Any]) -> Iterator[Any]:
    """REALSumm keeps each system's summary and ratings inside the article's object."""
    for name, article in articles.items():
        systems = article.get("system_summaries") if isinstance(article, dict) else None
        for system, made in systems.items() if isinstance(systems, dict) else ():
            own = {"id": name, "system": system, "reference": article.get("ref_summ")}
            yield own | made if isinstance(made, dict) else None
