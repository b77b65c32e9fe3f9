"""What every reader produces."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple


class Document(NamedTuple):
    name: str
    text: str
    layout: str = "auto"  # `prose` or `lines`, where the format says so


@dataclass(frozen=True)
class Cluster:
    id: str
    documents: tuple[Document, ...] = ()
    references: tuple[str, ...] = ()
    known: tuple[Document, ...] = ()  # what the reader of an update has already read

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
