"""What `score` is asked to do, as it is typed and once its files are read."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import overload

from robo_cli.corpus.model import Cluster
from robo_cli.documents.model import Document


@dataclass(frozen=True, kw_only=True)
class Inputs:
    """The files and fields that the user named, and what the metrics want of them."""

    summaries: Sequence[Path]
    references: Sequence[Path] = ()
    sources: Sequence[Path] = ()
    corpus: str | None = None
    split: str | None = None
    encoding: str | None = None
    output: Path | None = None
    columns: Sequence[str] = ()
    reference_columns: Sequence[str] = ()
    source_column: str | None = None
    given: Sequence[str] = ()
    # Each of these two holds "references", "sources", both or neither.
    needed: Collection[str] = ()
    read: Collection[str] = ()


@dataclass
class Columns(Sequence[Cluster]):
    """Clusters as columns. To make a `Cluster` takes a good share of the time to score one."""

    ids: Sequence[str]
    references: Sequence[tuple[str, ...]]
    documents: Sequence[tuple[Document, ...]]

    @classmethod
    def of(cls, clusters: Sequence[Cluster]) -> "Columns":
        if isinstance(clusters, Columns):
            return clusters
        return cls(
            [cluster.id for cluster in clusters],
            [cluster.references for cluster in clusters],
            [cluster.documents for cluster in clusters],
        )

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[Cluster]:
        return map(Cluster, self.ids, self.documents, self.references)

    @overload
    def __getitem__(self, index: int) -> Cluster: ...
    @overload
    def __getitem__(self, index: slice) -> "Columns": ...
    def __getitem__(self, index: int | slice) -> "Cluster | Columns":
        if isinstance(index, slice):
            return Columns(self.ids[index], self.references[index], self.documents[index])
        return Cluster(self.ids[index], self.documents[index], self.references[index])


@dataclass
class Task:
    """Summaries beside their clusters. A slice of any sequence here is in memory."""

    corpus: str
    split: str
    clusters: Sequence[Cluster]
    summaries: Mapping[str, Sequence[str]]  # by system, then by cluster
    size: int  # of all its text, roughly, in characters
    given: Mapping[str, Sequence[Sequence[float]]] = field(default_factory=dict)  # the same way


def numbered(count: int) -> list[str]:
    """The names of clusters that have none of their own."""
    return [f"{number}" for number in range(1, count + 1)]


def numbered_documents(texts: Sequence[str]) -> tuple[Document, ...]:
    return tuple(map(Document, numbered(len(texts)), texts))
