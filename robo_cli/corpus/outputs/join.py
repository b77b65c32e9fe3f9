"""The one join: by id where both sides have one, and else by order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

from robo_cli.corpus.catalog import Corpus
from robo_cli.corpus.files import natural_order
from robo_cli.corpus.outputs.spool import MISSING, Spooled, take
from robo_cli.corpus.rows import INDEX
from robo_cli.documents import has_known_suffix
from robo_cli.documents.decoding import clean
from robo_cli.errors import RoboError, listing, notice


@dataclass
class Side:
    """The summaries, the references or the sources that one file, folder or list gives."""

    name: str
    values: list[Any] | Spooled  # Each is a summary, or a tuple of references or of documents.
    unit: str = "rows"  # what its messages count: rows, lines, files, summaries or entries
    # Each of the next five is by row, or is empty.
    ids: list[str] = field(default_factory=list)
    splits: list[str] = field(default_factory=list)
    source_lengths: list[int] = field(default_factory=list)
    fields: dict[str, list[str | None]] = field(default_factory=dict)
    ratings: dict[str, list[float]] = field(default_factory=dict)
    id_field: str | None = None  # where a table has its ids
    blank_end: int = 0  # The last rows of a text file are blank, and may be no rows at all.

    def append(self, value: Any, id: str | None, split: str) -> None:
        self.values.append(value)
        self.splits.append(split)
        if id:
            self.ids.append(id)

    @cached_property
    def has_splits(self) -> bool:
        return self.splits.count("all") < len(self.splits)

    def rows_in(self, split: str) -> Sequence[int]:
        if split == "all" or not self.has_splits:
            return range(len(self.values))
        return [row for row, own in enumerate(self.splits) if own == split]


@dataclass
class Clusters:
    """The clusters to score, which every side is joined to."""

    side: Side  # It lists them among the others, and has no ids if they go by their numbers.
    split: str
    rows: Sequence[int]
    corpus: Corpus | None = None
    aliases: dict[str, str] = field(default_factory=dict)  # the id for each other name

    @cached_property
    def all_ids(self) -> list[str]:
        return self.side.ids or [f"{row}" for row in range(1, len(self.side.values) + 1)]

    @cached_property
    def ids(self) -> Sequence[str]:
        return take(self.all_ids, self.rows)

    @property
    def title(self) -> str:
        return self.side.name if self.split == "all" else f"{self.side.name}'s {self.split} split"

    def find(self, name: str) -> str | None:
        """The id that a name stands for, in any letter case and with any format's suffix."""
        spellings = self._spellings
        return (
            spellings.get(name)
            or spellings.get(name.casefold())
            or spellings.get(bare_name(Path(name)).casefold())
        )

    @cached_property
    def _spellings(self) -> dict[str, str]:
        exact = {id: id for id in sorted(self.all_ids)}
        return {name.casefold(): id for name, id in (self.aliases | exact).items()} | exact


def bare_name(path: Path) -> str:
    """A file's name without the suffix of its format."""
    if not has_known_suffix(path):
        return clean(path.name)
    return clean((path.with_suffix("") if path.suffix.lower() == ".gz" else path).stem)


def join(side: Side, clusters: Clusters) -> Sequence[int]:
    """The side's row for each cluster, or MISSING."""
    rows = side.rows_in(clusters.split)
    ids = take(side.ids, rows) if side.ids else []
    if len(set(ids)) < len(ids):
        raise _repeated(side, ids)
    if ids == clusters.ids:
        return rows
    if side.ids and (clusters.side.ids or side.unit == "files"):
        found = [clusters.find(name) or name for name in ids]
        if len(by_id := dict(zip(found, rows, strict=True))) < len(found):
            raise _repeated(side, found)
        return [by_id.get(id, MISSING) for id in clusters.ids]
    _require_one_reading(side, ids, clusters)
    count, everything = len(clusters.rows), clusters.side.values
    if len(rows) - side.blank_end <= count <= len(rows):
        rows = rows[:count]
    elif not side.has_splits and len(rows) - side.blank_end <= len(everything) <= len(rows):
        rows = clusters.rows
    else:
        raise RoboError(
            f"{side.name} has {len(rows):,} {side.unit}, and {clusters.title} has {count:,}; "
            "without an `id` on both sides, they pair by their order"
        )
    if side.ids or clusters.side.ids:
        notice(f"not every input has ids, so rows are paired with {clusters.title} by order")
    return rows


def _repeated(side: Side, ids: Sequence[str]) -> RoboError:
    [(name, _)] = Counter(ids).most_common(1)
    remedy = "If a field tells the systems apart, name it with `system_column=`"
    if len({split for id, split in zip(side.ids, side.splits, strict=False) if id == name}) > 1:
        remedy = "Choose one `split=`"
    return RoboError(f"{side.name} has several rows for {name}. {remedy}")


def _require_one_reading(side: Side, ids: Sequence[str], clusters: Clusters) -> None:
    """Refuse to pair by order where the side that has ids gives reason to doubt its order."""
    listed = clusters.side
    if listed.unit == "files" and not _count_up(listed.ids):
        raise RoboError(
            f"the files of {listed.name} have no order, and {side.name} has no ids; "
            f"give each of its rows an `id`, such as {listed.ids[0]}"
        )
    # A corpus's clusters are known by their numbers, so ids that are those numbers may mean them.
    if clusters.corpus and ids and not _count_up(ids) and _count_up(sorted(ids, key=natural_order)):
        raise RoboError(
            f"are the ids of {side.name} ({listing(ids)}) the row numbers of {listed.name}? "
            "Give that an `id` too, or sort them"
        )


def _count_up(ids: Sequence[str]) -> bool:
    return all(map(str.isdecimal, ids)) and all(int(b) == int(a) + 1 for a, b in pairwise(ids))


def require_one_order(sides: Sequence[Side], clusters: Clusters) -> None:
    """Sides that pair by order must not list the same ids, or pandas' labels, in two orders."""
    by_order = [
        side for side in sides if not (side.ids and clusters.side.ids) or side is clusters.side
    ]
    named = [
        (s.name, take(s.ids, s.rows_in(clusters.split)))
        for s in by_order
        if s.ids and s.unit != "files"
    ]
    require_same_order(named, f"give {clusters.side.name} ids too")
    labelled = [(side.name, side.fields[INDEX]) for side in by_order if INDEX in side.fields]
    require_same_order(labelled, "sort both, or drop pandas' index to pair them by order")


def require_same_order(listings: Sequence[tuple[str, Sequence[Any]]], remedy: str) -> None:
    for (first, labels), (second, others) in pairwise(listings):
        if labels != others and set(labels) == set(others):
            raise RoboError(
                f"{first} and {second} have the same labels in different orders; {remedy}"
            )
