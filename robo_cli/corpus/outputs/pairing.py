"""Joins every side to the clusters to score, and checks that each has what the metrics need."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

from robo_cli.corpus.catalog import Corpus
from robo_cli.corpus.model import Cluster
from robo_cli.corpus.outputs.join import Clusters, Side, join, require_one_order
from robo_cli.corpus.outputs.spool import MISSING, Spool, Spooled, blank_rows, take
from robo_cli.corpus.rows import split_name
from robo_cli.errors import RoboError, listing, notice
from robo_cli.text.numbering import count_each

_KINDS = ("references", "sources")


@dataclass
class Outputs:
    """Summaries beside their clusters. Each sequence is by cluster, and a slice is in memory."""

    corpus: str
    split: str
    clusters: Sequence[str]  # their names
    summaries: Mapping[str, Sequence[str]]  # by system
    references: Sequence[tuple[str, ...]]
    sources: Sequence[Cluster]  # empty if none was read
    source_lengths: Sequence[int] = ()
    fields: Mapping[str, Sequence[str | None]] = field(default_factory=dict)
    ratings: Mapping[str, Mapping[str, Sequence[float]]] = field(default_factory=dict)  # by system


class Sides:
    """Everything that was read, before it is joined."""

    def __init__(self, *, names_sources: bool = False) -> None:
        self.spool = Spool()
        self.names_sources = names_sources  # They then overrule a corpus's documents.
        self.systems: dict[str, Side] = {}
        # References and sources: those that the user gave apart, and those in the summaries' rows.
        self.given: dict[str, list[Side]] = {kind: [] for kind in _KINDS}
        self.beside: dict[str, list[Side]] = {kind: [] for kind in _KINDS}
        # What to ask if the field that was taken for the reference turns out not to be one.
        self.doubt: RoboError | None = None

    def add(self, systems: Mapping[str, Side], label: str, *, is_alone: bool = True) -> None:
        """The systems of one file or folder. One with no name of its own takes the label."""
        for own, side in systems.items():
            side.name = (own if is_alone else f"{label}: {own}") if own else label
            self.systems[side.name] = side

    def has(self, kind: str) -> bool:
        beside = (len(blank_rows(side.values)) < len(side.values) for side in self.beside[kind])
        return bool(self.given[kind]) or any(beside)


def clusters_of_corpus(corpus: Corpus, split: str | None) -> Clusters:
    split, _ = corpus.select(split)
    ids, rows, aliases, is_numbered = [], [], {}, True
    for row, entry in enumerate(corpus.entries()):
        ids.append(entry.id)
        is_numbered &= entry.is_numbered
        if split in (entry.splits or ["all"]):
            rows.append(row)
        if entry.alias:
            aliases[entry.alias] = entry.id
    side = Side(corpus.name, ids, ids=[] if is_numbered else ids)
    return Clusters(side, split, rows, is_corpus=True, aliases=aliases)


def own_clusters(sides: Sides, split: str | None, file_names: list[str] | None = None) -> Clusters:
    """With no corpus, the references list the clusters, or else the summaries or the sources."""
    listings = [*sides.given["references"], *sides.beside["references"], *sides.systems.values()]
    listings += sides.given["sources"]
    listings = listings or [Side("the folders", file_names or [], "files", file_names or [])]
    splits = {name for side in listings for name in side.splits}
    chosen = split_name(split) if split else _usual_split(splits)
    first = listings[0]
    if chosen != "all":
        first = next((side for side in listings if side.splits), first)
    rows = first.rows_in(chosen) if first.splits or chosen == "all" else []
    if first.unit == "lines":
        rows = rows[: max(len(side.values) - side.blank_end for side in listings)]
    if not rows and chosen == "all":
        raise RoboError(f"{first.name} is empty")
    if not rows:
        remedy = "leave `split=` out" if split else "to score it, give `split=` train"
        raise RoboError(f"no row of {first.name} is in the split {chosen}; {remedy}")
    if len(rows) < len(first.values) and first.splits and not split:
        notice(f"only the {chosen} split of {first.name} is scored; see `split=`")
    return Clusters(first, chosen, rows)


def _usual_split(splits: set[str]) -> str:
    """Training data is never scored unasked."""
    if "train" not in splits:
        return "all"
    return "dev" if "dev" in splits and "test" not in splits else "test"


def pair(
    sides: Sides,
    clusters: Clusters,
    name: str,
    needed: Collection[str],
    corpus: Corpus | None = None,
) -> Outputs:
    companions = [*chain(*sides.given.values()), *chain(*sides.beside.values())]
    require_one_order([*sides.systems.values(), *companions], clusters)
    is_listed = bool(corpus or sides.given["references"])
    summaries, ratings = {}, {}
    for system, side in sides.systems.items():
        rows = _summary_rows(side, clusters, may_have_more=is_listed)
        summaries[system] = take(side.values, rows)
        ratings[system] = {n: take(values, rows, math.nan) for n, values in side.ratings.items()}
    joined = {id(side): join(side, clusters) for side in companions}
    references, documents = (_texts(kind, sides, joined, clusters) for kind in _KINDS)
    fields: dict[str, Sequence[str | None]] = {}
    lengths: Sequence[int] = ()
    for side in reversed(companions):
        fields |= {n: take(values, joined[id(side)], None) for n, values in side.fields.items()}
        lengths = take(side.source_lengths, joined[id(side)], 0) if side.source_lengths else lengths
    sources: Sequence[Cluster] = ()
    if corpus:
        sources, references, documents, own_fields = _of_corpus(
            corpus, clusters, sides, references, documents
        )
        fields |= own_fields
    for kind, texts in ("references", references), ("sources", documents):
        if kind in needed and (blank := blank_rows(texts)):
            raise _lacking(kind, [clusters.ids[row] for row in blank], sides, corpus)
    if len(blank_rows(documents)) == len(documents):
        sources = ()
    elif not corpus:
        sources = Spooled(sides.spool, map(Cluster, clusters.ids, documents))
    if sources:
        lengths = [sum(count_each(cluster.texts)) for cluster in sources]
    return Outputs(
        name, clusters.split, clusters.ids, summaries, references, sources, lengths, fields, ratings
    )


def _summary_rows(side: Side, clusters: Clusters, *, may_have_more: bool) -> Sequence[int]:
    """A mean is never over fewer clusters in silence."""
    rows = join(side, clusters)
    if MISSING in rows:
        missing = [id for id, row in zip(clusters.ids, rows, strict=True) if row == MISSING]
        remedy = "; are --corpus and --split right?" if clusters.is_corpus else ""
        raise RoboError(
            f"{side.name} has no summary for cluster {listing(missing)} of {clusters.title}{remedy}"
        )
    if side.ids and len(own := side.rows_in(clusters.split)) > len(rows):
        extra = listing(side.ids[row] for row in sorted(set(own).difference(rows)))
        if not may_have_more:
            raise RoboError(f"{clusters.title} has nothing for cluster {extra} of {side.name}")
        notice(f"not scored, as outside {clusters.title} (see `split=`): {extra} of {side.name}")
    return rows


def _texts(
    kind: str, sides: Sides, joined: Mapping[int, Sequence[int]], clusters: Clusters
) -> Sequence[tuple[Any, ...]]:
    """Each cluster's references or sources. Those given apart add up, and tables must agree."""
    found = sides.given[kind] or sides.beside[kind]
    columns = [take(side.values, joined[id(side)]) for side in found]
    if len(columns) <= 1:
        return columns[0] if columns else [()] * len(clusters.ids)
    merged = Spooled(sides.spool)
    for name, *rows in zip(clusters.ids, *columns, strict=True):
        if sides.given[kind]:
            merged.append(tuple(chain(*rows)))
        elif len({tuple(sorted(row)) for row in rows if row}) > 1:
            raise RoboError(f"{listing(side.name for side in found)} give {name} other {kind}")
        else:
            merged.append(max(rows, key=len))
    return merged


def _of_corpus(
    corpus: Corpus,
    clusters: Clusters,
    sides: Sides,
    references: Sequence[tuple[str, ...]],
    documents: Sequence[tuple[Any, ...]],
) -> tuple[Spooled, Spooled, list[tuple[Any, ...]], dict[str, list[str | None]]]:
    """The corpus's clusters. What it lacks may lie beside the summaries."""
    sources, wanted, has_sources = Spooled(sides.spool), Spooled(sides.spool), []
    labels, agree, overruled = [], False, False
    found = corpus.clusters(clusters.split, need_documents=False, need_references=False)
    for cluster, beside, given in zip(found, references, documents, strict=True):
        agree |= not set(beside).isdisjoint(cluster.references)
        overruled |= bool(beside and cluster.references)
        if sides.names_sources or not cluster.documents:
            cluster = replace(cluster, documents=given)
        wanted.append(cluster.references or beside)
        sources.append(replace(cluster, references=()))
        has_sources.append((True,) if any(d.whole_text.strip() for d in cluster.documents) else ())
        labels.append(cluster.fields)
    if overruled and not agree:
        if sides.doubt:
            raise sides.doubt
        notice(f"the references of {corpus.name} are used, not those beside the summaries")
    names = dict.fromkeys(name for row in labels for name in row)
    return sources, wanted, has_sources, {name: [row.get(name) for row in labels] for name in names}


def _lacking(kind: str, ids: list[str], sides: Sides, corpus: Corpus | None) -> RoboError:
    if corpus:
        remedy = "; give --source" if kind == "sources" else ""
        return RoboError(f"cluster {listing(ids)} of {corpus.name} has no {kind}{remedy}")
    if lines := [side.name for side in sides.given[kind] if side.unit == "lines"]:
        return RoboError(f"line {listing(ids)} of {listing(lines)} is empty")
    return RoboError(f"cluster {listing(ids)} has no {kind}")
