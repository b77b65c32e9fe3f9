"""What every reader produces."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple


class Document(NamedTuple):
    """One text, and the name that it is cited by.

    `form` is `prose` or `lines` (a sentence a line) where the file's format says so, else `auto`.
    """

    name: str
    text: str
    form: str = "auto"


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
    """

    id: str
    documents: tuple[Document, ...] = ()
    references: tuple[str, ...] = ()
    known: tuple[Document, ...] = ()
    query: str | None = None
    words: int | None = None

    @property
    def texts(self) -> list[str]:
        """The documents as plain strings."""
        return [document.text for document in self.documents]

    def digest(self) -> str:
        """A checksum that ignores encoding, line ends, spacing and the references' order."""
        documents = [_plain(document.text) for document in self.documents]
        known = [_plain(document.text) for document in self.known]
        content = [self.id, documents, sorted(map(_plain, self.references)), known]
        return hashlib.sha256(json.dumps(content).encode()).hexdigest()


class Entry(NamedTuple):
    """A cluster that has been found but not read."""

    id: str
    load: Callable[[], Cluster]
    # The splits that hold it, and how each reads it.
    splits: Mapping[str, Callable[[], Cluster]] = {}
    alias: str = ""  # its folder's name, where that is not its id


def _plain(text: str) -> list[str]:
    return [line for line in (" ".join(line.split()) for line in text.splitlines()) if line]
