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
from robo_cli.corpus.rows import INDEX, split_name
from robo_cli.errors import RoboError, listing, notice
from robo_cli.text.numbering import count_each

KINDS = ("references", "sources")
Texts = Sequence[tuple[Any, ...]]  # each cluster's references, or its documents


@dataclass
class Outputs:
    """Summaries beside their clusters. Each sequence is by cluster, and a slice is in memory."""

    corpus: str
    split: str
    clusters: Sequence[str]  # their names
    summaries: Mapping[str, Sequence[str]]  # by system
    references: Sequence[tuple[str, ...]]
    sources: Sequence[Cluster] = ()  # empty if none was read
    source_lengths: Sequence[int] = ()
    fields: dict[str, Sequence[str | None]] = field(default_factory=dict)
    ratings: Mapping[str, Mapping[str, Sequence[float]]] = field(default_factory=dict)  # by system


class Sides:
    """Everything that was read, before it is joined."""

    def __init__(self, *, names_sources: bool = False) -> None:
        self.spool = Spool()
        self.names_sources = names_sources  # The user named their files, or their field.
        self.systems: dict[str, Side] = {}
        # References and sources: those that the user named, and those found in the summaries' rows.
        self.named: dict[str, list[Side]] = {kind: [] for kind in KINDS}
        self.found: dict[str, list[Side]] = {kind: [] for kind in KINDS}
        # What to ask if the field that was taken for the reference turns out not to be one.
        self.doubt: RoboError | None = None

    def add(self, systems: Mapping[str, Side], label: str, *, is_alone: bool = True) -> None:
        """The systems of one file or folder. One with no name of its own takes the label."""
        for own, side in systems.items():
            side.name = (own if is_alone else f"{label}: {own}") if own else label
            self.systems[side.name] = side

    def has(self, kind: str) -> bool:
        found = (len(blank_rows(side.values)) < len(side.values) for side in self.found[kind])
        return bool(self.named[kind]) or any(found)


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
    return Clusters(
        Side(corpus.name, ids, ids=[] if is_numbered else ids), split, rows, corpus, aliases
    )


def own_clusters(sides: Sides, split: str | None, file_names: Sequence[str] = ()) -> Clusters:
    """With no corpus, the references list the clusters, or else the summaries or the sources."""
    listings = [*sides.named["references"], *sides.found["references"], *sides.systems.values()]
    listings += sides.named["sources"] or [
        Side("the folders", [*file_names], "files", [*file_names])
    ]
    splits = {name for side in listings for name in side.splits}
    chosen = split_name(split) if split else _usual_split(splits)
    if chosen == "all":
        first = listings[0]
        count = len(first.values)
        if first.unit == "lines":
            count = min(count, max(len(side.values) - side.blank_end for side in listings))
        if not count:
            raise RoboError(f"{first.name} is empty")
        return Clusters(first, chosen, range(count))
    if chosen not in splits:
        remedy = "leave `split=` out" if split else "to score it, give `split=train`"
        raise RoboError(f"no row of {listings[0].name} is in the split {chosen}; {remedy}")
    first = next(side for side in listings if chosen in side.splits)
    if not split:
        notice(f"only the {chosen} split of {first.name} is scored; see `split=`")
    return Clusters(first, chosen, first.rows_in(chosen))


def _usual_split(splits: set[str]) -> str:
    """Training data is never scored unasked."""
    if "train" not in splits:
        return "all"
    return "dev" if "dev" in splits and "test" not in splits else "test"


def pair(sides: Sides, clusters: Clusters, name: str, needed: Collection[str]) -> Outputs:
    companions = [*chain(*sides.found.values()), *chain(*sides.named.values())]
    require_one_order([*sides.systems.values(), *companions], clusters)
    summaries, ratings = {}, {}
    for system, side in sides.systems.items():
        rows = _summary_rows(
            side, clusters, may_have_more=bool(clusters.corpus or sides.named["references"])
        )
        summaries[system] = take(side.values, rows)
        ratings[system] = {n: take(values, rows, math.nan) for n, values in side.ratings.items()}
    outputs = Outputs(name, clusters.split, clusters.ids, summaries, (), ratings=ratings)
    references, documents = (_texts(kind, sides, clusters, outputs) for kind in KINDS)
    if clusters.corpus:
        _add_corpus(outputs, clusters.corpus, references, documents, sides)
    else:
        outputs.references = references
        if len(blank_rows(documents)) < len(documents):
            outputs.sources = Spooled(sides.spool, map(Cluster, clusters.ids, documents))
    outputs.fields.pop(INDEX, None)
    for side in *sides.systems.values(), *companions:
        if side.id_field in outputs.fields and list(outputs.fields[side.id_field]) != clusters.ids:
            raise RoboError(
                f"{side.name} has its ids in {side.id_field}, which another table has beside its "
                "own ids; name the field to pair by `id` in both"
            )
    if outputs.sources:
        outputs.source_lengths = [sum(count_each(cluster.texts)) for cluster in outputs.sources]
    if "references" in needed and (blank := blank_rows(outputs.references)):
        raise _lacking("references", blank, sides, clusters)
    if "sources" in needed:
        sourced = [any(d.whole_text.strip() for d in c.documents) for c in outputs.sources]
        if blank := blank_rows(sourced or documents):
            raise _lacking("sources", blank, sides, clusters)
    return outputs


def _summary_rows(side: Side, clusters: Clusters, *, may_have_more: bool) -> Sequence[int]:
    """A mean is never over fewer clusters in silence."""
    rows = join(side, clusters)
    if MISSING in rows:
        missing = [id for id, row in zip(clusters.ids, rows, strict=True) if row == MISSING]
        remedy = "; are --corpus and --split right?" if clusters.corpus else ""
        raise RoboError(
            f"{side.name} has no summary for cluster {listing(missing)} of {clusters.title}{remedy}"
        )
    if side.ids and len(own := side.rows_in(clusters.split)) > len(rows):
        extra = listing(side.ids[row] for row in sorted(set(own).difference(rows)))
        if not may_have_more:
            raise RoboError(f"{clusters.title} has nothing for cluster {extra} of {side.name}")
        notice(f"not scored, as outside {clusters.title} (see `split=`): {extra} of {side.name}")
    return rows


def _texts(kind: str, sides: Sides, clusters: Clusters, outputs: Outputs) -> Texts:
    """Each cluster's references or sources. The other fields of their rows go to the outputs."""
    columns = []
    read = sides.named[kind] or sides.found[kind]
    for side in *sides.found[kind], *sides.named[kind]:
        rows = join(side, clusters)
        columns.append(take(side.values, rows))
        outputs.fields |= {name: take(values, rows, None) for name, values in side.fields.items()}
        if side.source_lengths and all(side.source_lengths):
            outputs.source_lengths = take(side.source_lengths, rows, 0)
    columns = columns[len(columns) - len(read) :]
    if len(columns) <= 1:
        return columns[0] if columns else [()] * len(clusters.ids)
    merged = Spooled(sides.spool)
    for name, *texts in zip(clusters.ids, *columns, strict=True):
        if sides.named[kind]:
            merged.append(tuple(chain(*texts)))
        elif len({tuple(sorted(some)) for some in texts if some}) > 1:
            raise RoboError(f"{listing(side.name for side in read)} give {name} other {kind}")
        else:
            merged.append(max(texts, key=len))
    return merged


def _add_corpus(
    outputs: Outputs, corpus: Corpus, references: Texts, documents: Texts, sides: Sides
) -> None:
    """A corpus's own texts come before any but those that the user named."""
    outputs.references = wanted = Spooled(sides.spool)
    outputs.sources = sources = Spooled(sides.spool)
    labels, agree, overruled = [], False, False
    read = corpus.clusters(outputs.split, need_documents=False, need_references=False)
    for cluster, beside, given in zip(read, references, documents, strict=True):
        agree |= not set(beside).isdisjoint(cluster.references)
        overruled |= bool(beside and cluster.references)
        own = given if sides.names_sources else cluster.documents or given
        wanted.append(cluster.references or beside)
        sources.append(replace(cluster, documents=own, references=()))
        labels.append(cluster.fields)
    for name in dict.fromkeys(chain(*labels)):
        outputs.fields[name] = [row.get(name) for row in labels]
    if not any(cluster.documents for cluster in sources):
        outputs.sources = ()
    if overruled and not agree:
        if sides.doubt:
            raise sides.doubt
        notice(f"the references of {corpus.name} are used, not those beside the summaries")


def _lacking(kind: str, rows: list[int], sides: Sides, clusters: Clusters) -> RoboError:
    ids = listing(clusters.ids[row] for row in rows)
    if lines := [side.name for side in sides.named[kind] if side.unit == "lines"]:
        return RoboError(f"line {ids} of {listing(lines)} is empty")
    remedy = "; give --source" if clusters.corpus and kind == "sources" else ""
    return RoboError(f"cluster {ids} has no {kind}{remedy}")
