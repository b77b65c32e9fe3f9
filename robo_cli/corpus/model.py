"""What a corpus is made of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from robo_cli.documents.model import Document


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


class Entry(NamedTuple):
    """A cluster that has been found but not read."""

    id: str
    load: Callable[[], Cluster]
    # The splits that hold it, and how each reads it.
    splits: Mapping[str, Callable[[], Cluster]] = {}
    alias: str = ""  # its folder's name, where that is not its id
    is_numbered: bool = False  # It has no id of its own, and goes by its row's number.
