"""JSON Lines, read a line at a time."""

import io
import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from robo_cli.documents.decoding import LARGEST_FILE, clean, open_bytes, require_size, suffix_of
from robo_cli.errors import RoboError, listing

SUFFIXES = (".jsonl", ".ndjson", ".json")
ID_KEYS = "id cluster instance_id cluster_id doc_id document_id article_id idx".split()

# A list under one of these keys is several texts. Under another, it is one text's sentences.
_PLURAL_KEYS = frozenset("documents articles sources known references summaries".split())
# Under these, corpora use a list for either.
_UNCLEAR_KEYS = frozenset(("reference", "target", "gold"))
_SPLIT_SPELLINGS = {
    "validation": "dev",
    "valid": "dev",
    "val": "dev",
    "development": "dev",
    "training": "train",
}


class Record:
    """One line's object. Keys are read in any letter case, and errors name the line."""

    __slots__ = ("fields", "line", "number", "where")

    def __init__(self, fields: dict[str, Any], where: str, line: int, number: int) -> None:
        self.fields = {key.strip().lower(): value for key, value in fields.items()}
        self.where = where
        self.line = line
        self.number = number  # It counts records, so that blank lines change nothing.

    def key(self, *keys: str) -> str | None:
        """The first of these keys that has a value."""
        for key in keys:
            if self.fields.get(key) is not None:
                return key
        return None

    def only_key(self, role: str, remedy: str, *ranks: tuple[str, ...]) -> str | None:
        """The key that plays a role, from the first rank that has one. Two in it is an error."""
        for rank in ranks:
            present = [key for key in rank if self.fields.get(key) is not None]
            if len(present) > 1:
                raise RoboError(f"{self.where}: which of {listing(present)} is {role}? {remedy}")
            if present:
                return present[0]
        return None

    def get(self, *keys: str) -> Any:
        key = self.key(*keys)
        return None if key is None else self.fields[key]

    def label(self, *keys: str) -> str | None:
        value = self.get(*keys)
        return None if value is None else clean(str(value)).strip()

    @property
    def id(self) -> str:
        return self.own_id or str(self.number)

    @property
    def own_id(self) -> str | None:
        return self.label(*ID_KEYS)

    @property
    def split(self) -> str:
        return split_name(self.label("split") or "all")

    def text(self, value: Any) -> str:
        """A string, its sentences, paragraphs of sentences, or an object with one as `text`."""
        if isinstance(value, dict):
            value = value.get("text")
        if isinstance(value, list):
            paragraphs = (part if isinstance(part, list) else [part] for part in value)
            sentences = [sentence for paragraph in paragraphs for sentence in paragraph]
            if all(isinstance(sentence, str) for sentence in sentences):
                value = "\n".join(" ".join(sentence.splitlines()) for sentence in sentences)
        if not isinstance(value, str):
            raise RoboError(f"{self.where}: expected text, found {repr(value)[:40]}")
        return clean(value)

    def items(self, *keys: str) -> list[Any]:
        """The texts under the first of these keys, each still as JSON gave it."""
        if (key := self.key(*keys)) is None:
            return []
        value = self.fields[key]
        if not isinstance(value, list):
            return [value]
        if key in _UNCLEAR_KEYS and len(value) > 1:
            raise RoboError(
                f"{self.where}: is `{key}` several references, or the sentences of one? "
                "Put several under `references`, or join the sentences"
            )
        return value if key in _PLURAL_KEYS or key in _UNCLEAR_KEYS else [value]

    def texts(self, *keys: str) -> tuple[str, ...]:
        """Those of `items` that are not blank, as text."""
        return tuple(text for text in map(self.text, self.items(*keys)) if text.strip())


def split_name(spelling: str) -> str:
    name = spelling.lower().replace("_", "-")
    return _SPLIT_SPELLINGS.get(name, name)


def is_json_lines(path: Path) -> bool:
    return suffix_of(path) in SUFFIXES


def read_records(path: Path, encoding: str | None = None) -> Iterator[Record]:
    name, number = str(path), 0
    with open_bytes(path) as stream:
        encoding = encoding or json.detect_encoding(stream.peek(4)[:4])
        with io.TextIOWrapper(stream, encoding) as file:
            try:
                for line, text in enumerate(iter(partial(file.readline, LARGEST_FILE + 1), ""), 1):
                    where = f"{name}, line {line}"
                    require_size(len(text), where)
                    if text := text.strip().lstrip("\ufeff"):
                        number += 1
                        yield Record(_parse(text, where), where, line, number)
            except UnicodeError:
                raise RoboError(
                    f"{path} is not valid {encoding}; name another with --encoding"
                ) from None


def _parse(text: str, where: str) -> dict[str, Any]:
    try:
        fields = json.loads(text)
    except json.JSONDecodeError as error:
        cause = "an array" if text == "[" else f"not JSON ({error.msg})"
    except (ValueError, RecursionError):
        cause = "not JSON (too large a value)"
    else:
        if isinstance(fields, dict):
            return fields
        cause = "not an object"
    raise RoboError(f"{where}: {cause}; JSON Lines has one object a line")
