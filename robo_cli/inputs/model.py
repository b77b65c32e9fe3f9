"""An `Input` holds records by column. A `Cluster` is one record, as a summarizer reads it."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from robo_cli.documents import has_known_suffix
from robo_cli.documents.decoding import clean
from robo_cli.documents.model import Document
from robo_cli.inputs.columns import Columns
from robo_cli.inputs.keys import Keys, joined, key_of
from robo_cli.inputs.spool import has_values, take

TEXT_KINDS = ("references", "sources")


@dataclass(frozen=True)
class Cluster:
    """Documents that are summarized together, and what their summary is judged by.

    Attributes:
        id: The cluster's name in its corpus.
        documents: What is summarized.
        references: Summaries that people wrote.
        known: What the reader of an update has already read.
        query: The question that the summary should answer, if any.
        words: The budget that the corpus sets for the summary, if any.
        fields: The other fields of its row, such as a domain, by which results can be sliced.

    Example:
        >>> story = robo_cli.Document("a.txt", "The river flooded the town.")
        >>> flood = Cluster("flood", (story,), references=("The river flooded.",))
        >>> robo_cli.evaluate([flood], method="lead").means("rouge1", "recall")["lead"].value
        1.0
    """

    id: str
    documents: tuple[Document, ...] = ()
    references: tuple[str, ...] = ()
    known: tuple[Document, ...] = ()
    query: str | None = None
    words: int | None = None
    fields: Mapping[str, str] = field(default_factory=dict, hash=False)

    @property
    def texts(self) -> list[str]:
        """The documents as plain strings."""
        return [document.text for document in self.documents]


@dataclass
class Input:
    """The records of a table, a file, a folder, a list or a corpus. A record is one cluster.

    Each column has a value for every record, or is empty if the input has no such column.
    """

    name: str
    size: int
    unit: str = "rows"  # what messages call its records
    ids: Sequence[str] = ()
    splits: Sequence[str] = ()
    split: str | None = None  # If the others were never read, the split that was.
    summaries: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by system
    # By system, and then by the rating's name.
    ratings: Mapping[str, Mapping[str, Sequence[float]]] = field(default_factory=dict)
    references: Sequence[tuple[str, ...]] = ()
    sources: Sequence[tuple[Document, ...]] = ()
    source_lengths: Sequence[int] = ()  # in words; known even where no metric reads the sources
    tasks: Sequence[Cluster] = ()  # a corpus's query, budget and known documents, without texts
    fields: Mapping[str, Sequence[str | None]] = field(default_factory=dict)  # to store

    # The rest serves only to pair the input with others.
    keys: Mapping[str, Keys] = field(default_factory=dict)  # of the unused columns
    text_keys: Mapping[str, Keys] = field(default_factory=dict)  # by kind, if found while reading
    columns: Columns = field(default_factory=Columns)  # those that a table was read from
    offered: str = ""  # a table's fields, as a message lists them
    aliases: Mapping[str, str] = field(default_factory=dict)  # the id for each other name
    is_folder: bool = False  # Files have names, but no order.
    is_line_file: bool = False
    is_one_cluster: bool = False  # It is made of a text file for each system.
    is_plain_list: bool = False
    trailing_blanks: int = 0  # The last lines of a file are blank, and may be no records at all.

    @cached_property
    def names(self) -> Sequence[str]:
        """The ids or, without those, the records' numbers from 1."""
        return self.ids or [f"{number}" for number in range(1, self.size + 1)]

    def has(self, kind: str) -> bool:
        """Whether any record has "references", or has "sources"."""
        return has_values(getattr(self, kind))

    def keys_of(self, kind: str) -> Keys:
        """A key for each record's "references", or for its "sources"."""
        return self.text_keys.get(kind) or [key_of(joined(texts)) for texts in getattr(self, kind)]

    def find(self, spelling: str) -> str | None:
        """The name that a spelling stands for, in any letter case and with any format's suffix."""
        known = self._names_by_spelling
        return (
            known.get(spelling)
            or known.get(spelling.casefold())
            or known.get(bare_name(Path(spelling)).casefold())
        )

    @cached_property
    def _names_by_spelling(self) -> dict[str, str]:
        exact = {name: name for name in sorted(self.names)}
        return {key.casefold(): name for key, name in {**self.aliases, **exact}.items()} | exact

    def cluster(self, row: int) -> Cluster:
        return replace(
            self.tasks[row] if self.tasks else Cluster(""),
            id=self.names[row],
            documents=self.sources[row] if self.sources else (),
            references=self.references[row] if self.references else (),
        )

    def take(self, rows: Sequence[int]) -> Input:
        """These records, with their text left in the spool. A MISSING row is an empty record."""
        return self._with_columns(len(rows), lambda column, empty: take(column, rows, empty))

    def __getitem__(self, rows: slice) -> Input:
        """These records, in memory."""
        return self._with_columns(len(range(self.size)[rows]), lambda column, _: column[rows])

    def _with_columns(self, size: int, select: Callable[[Any, Any], Any]) -> Input:
        """`select` is given each column, and the value that an empty record has in it."""

        def each(columns: Mapping[str, Any], empty: object) -> dict[str, Any]:
            return {name: select(column, empty) for name, column in columns.items()}

        return replace(
            self,
            size=size,
            ids=select(self.ids, ""),
            splits=select(self.splits, "all"),
            summaries=each(self.summaries, ()),
            ratings={system: each(own, math.nan) for system, own in self.ratings.items()},
            references=select(self.references, ()),
            sources=select(self.sources, ()),
            source_lengths=select(self.source_lengths, 0),
            tasks=select(self.tasks, ()),
            fields=each(self.fields, None),
            keys=each(self.keys, 0),
            text_keys=each(self.text_keys, 0),
        )


def bare_name(path: Path) -> str:
    """A file's name without the suffix of its format."""
    if not has_known_suffix(path):
        return clean(path.name)
    return clean((path.with_suffix("") if path.suffix.lower() == ".gz" else path).stem)
