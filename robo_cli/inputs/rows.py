"""A row of a table, whose fields are read as texts, documents, labels or ratings."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import starmap
from typing import Any

from robo_cli.documents.decoding import clean, without_controls
from robo_cli.documents.model import Block, Document
from robo_cli.errors import RoboError, listing, notice
from robo_cli.inputs.cells import as_label, mean_rating
from robo_cli.inputs.field_names import MAX_LABEL_LENGTH, PLURAL, RATING_HOLDERS, SINGULAR, TEXTS
from robo_cli.inputs.paths import as_nested, paths_in, values_at
from robo_cli.inputs.splits import split_name

_MAX_LISTED = 16  # fields, in a message


def split_documents(text: str) -> list[str]:
    """Multi-News has its own marks for the end of a line and for the end of a document."""
    return text.replace("NEWLINE_CHAR", "\n").split("|||||")


@dataclass(slots=True)
class Row:
    """One row's values, under names in lower case. A column with no name goes by its number."""

    fields: dict[str, Any]
    table: str
    unit: str  # what its position counts: line, item or row
    position: int
    header: Sequence[str]  # the fields' names as they were written
    has_decimal_commas: bool = False  # whether the table's delimiter is not a comma
    lists: str | None = None  # "texts" or "sentences": what a list is where its name does not say

    @property
    def where(self) -> str:
        return f"{self.table}, {self.unit} {self.position}"

    def find(self, name: str) -> str | None:
        """The field that a user gave by its name, or by its number from 1."""
        if (key := name.strip().lower()) in self.fields:
            return key
        if key.isdecimal() and 1 <= int(key) <= len(self.fields):
            return list(self.fields)[int(key) - 1]
        return None

    def named(self, name: str) -> str:
        if (key := self.find(name)) is None:
            asked = name.strip().lower()
            raise RoboError(f"{self.where} has no field {asked}; it has {self.offered()}")
        return key

    def offered(self) -> str:
        """The fields that an option can name, for a message."""
        paths = dict.fromkeys(paths_in(self.fields))
        if len(paths) > _MAX_LISTED:  # A log has a great many, and those of texts matter most.
            paths = dict.fromkeys(sorted(paths, key=self._length_at, reverse=True))
        return listing(paths, most=_MAX_LISTED)

    def _length_at(self, path: str) -> int:
        values = values_at(self.fields, path.lower().split("."))
        return sum(len(value) for value in values if isinstance(value, str))

    def with_paths(self, paths: Iterable[str], lists: str | None) -> "Row":
        """The same row, where each of these paths that leads to something is a field."""
        self.lists = lists
        for path in paths:
            if path not in self.fields and (values := self._values_at(path)):
                self.fields[path] = values[0] if len(values) == 1 else values
        return self

    def _values_at(self, path: str) -> list[Any]:
        *steps, last = path.split(".")
        outer = values_at(self.fields, steps)
        # A log puts a list of samples in a list of requests, even if there is only one request.
        if last.isdecimal() and self.lists != "sentences" and len(outer) == 1:
            match outer[0]:
                case [[str(), str(), *_] as samples]:
                    notice(
                        f"{path} picks one of several texts; if they are sentences, see `lists=`"
                    )
                    outer = [samples]
        return [found for value in outer for found in values_at(value, [last])]

    def first_of(self, names: Iterable[str]) -> str | None:
        return next((name for name in names if name in self.fields), None)

    def label(self, name: str | None) -> str | None:
        return as_label(self.fields.get(name)) if name else None

    @property
    def split(self) -> str:
        return sys.intern(split_name(name)) if (name := self.label("split")) else "all"

    def labels(self, names: Iterable[str]) -> dict[str, str]:
        """Those of these fields that hold a number or a short text."""
        simple = (name for name in names if isinstance(self.fields[name], str | int | float))
        short = (name for name in simple if len(str(self.fields[name])) <= MAX_LABEL_LENGTH)
        labels = {name: self.label(name) for name in short if name not in TEXTS}
        return {name: sys.intern(label) for name, label in labels.items() if label}

    def text(self, name: str) -> str:
        """The one text of a field."""
        value = self.fields[name]
        if isinstance(value, str) and not value.startswith("["):
            return clean(value)
        value = self._value(name)
        inner = _unwrapped(value)
        if isinstance(inner, list) and len(inner) > 1 and self._lists_texts(name):
            raise RoboError(
                f"{self.where}: {name} holds several texts; score one, as with "
                f"`column={name}.0`, or give each a row of its own. If they are its sentences, "
                "name the field summary"
            )
        return self._text(value, name)

    def needs_lists(self, name: str) -> bool:
        """Whether the field holds a list that may be several texts, or one text's sentences."""
        if self.lists or _last_name(name) in PLURAL or _last_name(name) in SINGULAR:
            return False
        value = _unwrapped(self._value(name))
        return (
            isinstance(value, list) and len(value) > 1 and isinstance(value[0], str | list | dict)
        )

    def texts(self, name: str | None) -> tuple[str, ...]:
        """The texts of a field that may hold several. Blank texts are left out."""
        texts = []
        for item in self._items(name):
            text = without_controls(self._text(item, name))
            if text and not text.isspace():
                texts.append(text)
        return tuple(texts)

    def documents(self, name: str | None) -> tuple[Document, ...]:
        documents: list[Document] = []
        for item in self._items(name):
            metadata = item if isinstance(item, dict) else {}
            is_document = "form" in metadata  # A `Document` in a row keeps its blocks.
            blocks = tuple(starmap(Block, metadata.get("blocks", ()))) if is_document else ()
            for text in split_documents(self._text(item, name)):
                if text.strip() or blocks:
                    label = metadata.get("filename") or metadata.get("name") or len(documents) + 1
                    form = metadata.get("form", "auto")
                    documents.append(Document(str(label), text, form, blocks))
        return tuple(documents)

    def _items(self, name: str | None) -> list[Any]:
        if name is None or (value := self._value(name)) is None:
            return []
        return value if isinstance(value, list) and self._lists_texts(name) else [value]

    def _value(self, name: str) -> Any:
        """The field's value, even if a list was written as a string."""
        value = self.fields.get(name)
        return as_nested(value) if isinstance(value, str) and value.startswith("[") else value

    def _lists_texts(self, name: str) -> bool:
        """Whether the list in this field is several texts."""
        if self.needs_lists(name):
            raise RoboError(f"{self.where}: {ask_for_lists(name)}")
        own = _last_name(name)
        if self.lists == "texts" and own in SINGULAR:
            notice(f"a list under {name} is one text whatever `lists=` is; to part it, rename it")
        return own in PLURAL or (self.lists == "texts" and own not in SINGULAR)

    def _text(self, value: Any, name: str | None) -> str:
        """A string, its sentences, paragraphs of sentences, or an object with one as `text`."""
        if isinstance(value, str):
            return clean(value)
        if isinstance(value := _unwrapped(value), dict):
            if "text" not in value:
                paths = listing(paths_in(value, above=f"{name}."), most=_MAX_LISTED)
                raise RoboError(
                    f"{self.where}: {name} is an object, and not a text; name one of its fields "
                    f"({paths})"
                )
            value = value["text"]
        if isinstance(value, list):
            paragraphs = (part if isinstance(part, list) else [part] for part in value)
            sentences = [sentence for paragraph in paragraphs for sentence in paragraph]
            if all(isinstance(sentence, str) for sentence in sentences):
                value = "\n".join(" ".join(sentence.splitlines()) for sentence in sentences)
        if value is None:
            raise RoboError(f'{self.where}: {name} is null; an empty text is written ""')
        if not isinstance(value, str):
            raise RoboError(f"{self.where}: expected text in {name}, found {repr(value)[:40]}")
        return clean(value)

    def refuse_columns(self) -> None:
        """Refuse a table's only row if it may really be a list for each column."""
        lengths = {len(v) if isinstance(v, list) else 1 for v in self.fields.values()}
        is_settled = self.lists or self.fields.keys() <= PLURAL
        if len(lengths) == 1 and max(lengths) > 1 and not is_settled:
            raise RoboError(
                f"is {self.table} one row of texts in sentences, or a list for each column? "
                "Give each row an object of its own or, if it is one row, give `lists=sentences`"
            )

    def rating(self, name: str) -> float:
        """A number, or the mean of several raters' numbers. It is NaN where there is none."""
        if (key := name.strip().lower()) in self.fields:
            return mean_rating(self.fields[key], name, self.where, self.has_decimal_commas)
        return mean_rating(self._nested_ratings(key), name, self.where)

    def has(self, name: str) -> bool:
        """Whether the row has a field for this rating, even an empty one."""
        return bool(self._nested_ratings(name.strip().lower()))

    def _nested_ratings(self, key: str) -> list[Any]:
        paths = [key.split("."), *([holder, key] for holder in RATING_HOLDERS)]
        return [value for path in paths for value in values_at(self.fields, path)]


def ask_for_lists(name: str) -> str:
    return (
        f"is the list in {name} several texts, or the sentences of one? "
        "Give `lists=texts` or `lists=sentences`"
    )


def _last_name(path: str) -> str:
    return path.rpartition(".")[2]


def _unwrapped(value: Any) -> Any:
    """A list of one item stands for that item."""
    while isinstance(value, list) and len(value) == 1:
        [value] = value
    return value
