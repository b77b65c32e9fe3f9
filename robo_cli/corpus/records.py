"""JSON Lines, read a line at a time."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from robo_cli.corpus.decoding import LARGEST_FILE, clean, require_size
from robo_cli.errors import RoboError

SUFFIXES = (".jsonl", ".ndjson", ".json")
REFERENCE_KEYS = ("references", "reference", "target", "gold")
_SINGULAR = ("document", "summary", *REFERENCE_KEYS[1:])
_ID_KEYS = "id cluster instance_id cluster_id doc_id document_id article_id idx".split()


class Record:
    """One line's object. Keys are read in any letter case, and errors name the line."""

    def __init__(self, fields: dict[str, Any], where: str, line: int, number: int) -> None:
        self.fields = {key.strip().lower(): value for key, value in fields.items()}
        self.where, self.line = where, line
        self.number = number  # among the records, so that blank lines change nothing

    def get(self, *keys: str) -> Any:
        return next((self.fields[key] for key in keys if self.fields.get(key) is not None), None)

    def label(self, *keys: str) -> str | None:
        return None if (value := self.get(*keys)) is None else clean(str(value)).strip()

    @property
    def id(self) -> str:
        return self.own_id or str(self.number)

    @property
    def own_id(self) -> str | None:
        return self.label(*_ID_KEYS)

    @property
    def split(self) -> str:
        return (self.label("split") or "all").lower()

    def text(self, value: Any) -> str:
        """A string, a list of sentences, or an object that holds either under `text`."""
        if isinstance(value, dict):
            value = value.get("text")
        if isinstance(value, list) and all(isinstance(line, str) for line in value):
            value = "\n".join(" ".join(line.splitlines()) for line in value)
        if not isinstance(value, str):
            raise RoboError(f"{self.where}: expected text, found {repr(value)[:40]}")
        return clean(value)

    def items(self, *keys: str) -> list[Any]:
        """A list is several texts under a plural key, and one text under a singular one."""
        key = next((key for key in keys if self.fields.get(key) is not None), None)
        if key is None:
            return []
        value = self.fields[key]
        if key in REFERENCE_KEYS[1:] and isinstance(value, list) and len(value) > 1:
            raise RoboError(
                f"{self.where}: is `{key}` several references, or the sentences of one? "
                "Put several under `references`, or join the sentences"
            )
        return value if isinstance(value, list) and key not in _SINGULAR else [value]

    def texts(self, *keys: str) -> tuple[str, ...]:
        return tuple(text for text in map(self.text, self.items(*keys)) if text.strip())


def read_records(path: Path, encoding: str | None = None) -> Iterator[Record]:
    with path.open("rb") as file:
        encoding = encoding or json.detect_encoding(file.read(4))
    number = 0
    try:
        with path.open(encoding=encoding) as file:
            for line, text in enumerate(iter(lambda: file.readline(LARGEST_FILE + 1), ""), 1):
                require_size(len(text), f"line {line} of {path}")
                if text := text.strip().lstrip("\ufeff"):
                    number += 1
                    where = f"{path}, line {line}"
                    yield Record(_parse(text, where), where, line, number)
    except UnicodeError:
        raise RoboError(f"{path} is not valid {encoding}; name another with --encoding") from None


def _parse(text: str, where: str) -> dict[str, Any]:
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = f"not JSON ({getattr(error, 'msg', 'too large a value')})"
        cause = "an array" if text == "[" else cause
        raise RoboError(f"{where}: {cause}; JSON Lines has one object a line") from None
    if not isinstance(fields, dict):
        raise RoboError(f"{where}: not an object; JSON Lines has one object a line")
    return fields
