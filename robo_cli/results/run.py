"""What a run found: a score for each system, cluster and metric."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from robo_cli.errors import RoboError, listing
from robo_cli.metrics import ROUGES
from robo_cli.metrics.rouge import STATISTICS
from robo_cli.results.names import Named, stored_name
from robo_cli.results.signature import CorpusStamp, Scoring
from robo_cli.settings import spell
from robo_cli.settings.parsers import folded_name
from robo_cli.statistics.resampling import Estimate, Floats, mean_intervals, row_means
from robo_cli.statistics.runs import mean_over_runs

if TYPE_CHECKING:
    import pandas as pd


class Scale(NamedTuple):
    """How to read a metric's scores. A run keeps this, so that it opens without the metric."""

    title: str
    statistics: tuple[str, ...]
    better: str  # higher, lower or neither
    fraction: bool
    given: bool = False  # If it is a rating, a missing score is a gap, and not a failed call.

    @property
    def direction(self) -> int:
        """1 or -1: a difference times this is positive if it is a gain."""
        return -1 if self.better == "lower" else 1


class Quantity(NamedTuple):
    """One number for each summary: a metric, and one of its statistics."""

    metric: str
    statistic: str


@dataclass(kw_only=True)
class SystemScores:
    """One system's part of a run."""

    name: str
    point: dict[str, Any] = field(default_factory=dict)  # its value on each axis that it reads
    signature: str = ""
    ceiling: bool = False  # It read the references, so it is no rival of the others.
    maximizes: Quantity | None = None  # No extract within its budget can score more in this.
    scoring: Scoring
    budget: str | None = None  # the word budget that its summaries kept to, if any
    checksum: str = ""  # of its summaries
    lengths: Floats  # in words, by cluster
    scores: dict[str, Floats]  # by metric, then by cluster and statistic; NaN if missing
    runs: Sequence[SystemScores] = ()  # If it is the mean of several, as of seeds, those.

    def label(self, shown: Collection[Quantity], without: Iterable[str] = ()) -> str:
        """Its name beside these quantities, without its values on some axes."""
        name = self.name_without(without)
        return f"{name} (ceiling)" if self.maximizes in shown else name

    def missing(self, metric: str) -> int:
        """How many clusters have no score."""
        return int(np.isnan(self.scores[metric][:, 0]).sum())

    def name_without(self, axes: Iterable[str]) -> str:
        """The name that it shares with the systems that differ from it only on these axes."""
        name = self.name
        for axis in filter(self.point.__contains__, axes):
            name = name.replace(f" {axis}={spell(self.point[axis])}", "", 1)
        return name

    def subset(self, indices: list[int]) -> SystemScores:
        """The system's scores on the clusters that have these indices."""
        scores = {metric: table[indices] for metric, table in self.scores.items()}
        runs = [run.subset(indices) for run in self.runs]
        return replace(self, lengths=self.lengths[indices], scores=scores, runs=runs)


@dataclass(repr=False, eq=False)
class Run:
    """The scores of some systems on a corpus, from `evaluate`, `score` or `load`.

    It is plain data: it pickles, and shows as a table in a notebook.

    Attributes:
        clusters: The clusters' names.
        systems: Each system's `name`, `signature`, `lengths` and `scores`. A missing one is NaN.
        metrics: Each metric's `title` and `statistics`, by name.
        settings: The settings, under their public names. An axis overrides its entry.
        axes: The values of each setting that was varied.
        scored_only: Whether the summaries were made elsewhere, and only scored here.
        fields: The fields that `keep_column` named, by name and then by cluster.
        source_lengths: The words in each cluster's sources, if they were read.
        folder: Where the run is stored, if it is.

    Example:
        >>> run = robo_cli.score({"mine": ["a b", "c"]}, ["a b c d", "c"])
        >>> run.means("rouge1", "recall")["mine"].value
        0.75
        >>> run.frame().shape
        (4, 8)
    """

    name: str
    corpus: CorpusStamp
    settings: dict[str, Any]
    axes: dict[str, list[Any]]
    clusters: list[str]
    metrics: dict[str, Scale]
    systems: list[SystemScores]
    folder: Path | None = None
    scored_only: bool = False
    fields: dict[str, list[str | None]] = field(default_factory=dict)
    source_lengths: list[int] | None = None
    references_checksum: str | None = None  # whatever their order; None if it has no references
    # Only a new run on RPM2 keeps its texts, to count them again as the paper does.
    summaries: dict[str, list[str]] = field(default_factory=dict)  # by system
    references: list[Sequence[str]] = field(default_factory=list)
    slice: str = ""  # If it holds only some of a run's clusters, what they have in common.
    # If it was put together from several runs: each system's own run, and its name there.
    origins: dict[str, tuple[Run, str]] = field(default_factory=dict)

    @property
    def signature(self) -> str:
        """The line to quote beside the scores, or one for each way that systems were scored."""
        return "\n".join(dict.fromkeys(system.signature for system in self.systems))

    @property
    def caption(self) -> str:
        count = len(self.clusters)
        clusters = "1 cluster" if count == 1 else f"{count:,} clusters"
        split = "" if self.corpus.split == "all" else f", split {self.corpus.split}"
        return f"{self.corpus.name}{split}, {clusters}"

    @property
    def names(self) -> list[str]:
        return [system.name for system in self.systems]

    @property
    def groups(self) -> list[SystemScores]:
        """The systems that are each the mean of several runs."""
        return [system for system in self.systems if system.runs]

    @property
    def main_metric(self) -> str:
        """ROUGE-2, or else the first metric whose direction is known."""
        ranked = [name for name, scale in self.metrics.items() if scale.better != "neither"]
        return "rouge2" if "rouge2" in ranked else [*ranked, *self.metrics][0]

    @property
    def headline_metrics(self) -> list[str]:
        """The metrics that are shown by default: the main one, and each that is not a ROUGE."""
        others = (name for name in self.metrics if name not in (*ROUGES, self.main_metric))
        return [self.main_metric, *others]

    @property
    def numeric_axes(self) -> list[str]:
        return [
            axis
            for axis, values in self.axes.items()
            if all(type(value) in (int, float) for value in values)
        ]

    @property
    def has_one_length(self) -> bool:
        """Whether one budget or limit holds every system. Recall is fair only then."""
        budgets = {system.budget for system in self.systems}
        limits = {(self.settings | system.point).get("limit-words") for system in self.systems}
        return any(len(shared) == 1 and None not in shared for shared in (budgets, limits))

    def origin_of(self, system: str) -> tuple[Run, str]:
        """The run in which a system was scored, and its name there."""
        return self.origins.get(system, (self, system))

    def means(
        self, metric: Named | None = None, statistic: str | None = None
    ) -> dict[str, Estimate]:
        """Each system's mean over the clusters that have a score, with its 95% interval.

        Args:
            metric: By default ROUGE-2, or else the first.
            statistic: For ROUGE, recall, precision or f1. By default it is recall if the systems
                share a word budget or `limit_words`, and else f1.

        Returns:
            An `Estimate(value, low, high)` by system's name.
        """
        quantity = self.quantity(metric, statistic)
        means = dict(zip(self.names, mean_intervals(self.values(quantity)), strict=True))
        for system in self.groups:
            means[system.name] = mean_over_runs(self.values_by_run(system, quantity))
        return means

    def frame(self) -> pd.DataFrame:
        """A row for each system, cluster and metric, with the columns of scores.csv."""
        import pandas as pd

        header, *rows = self.rows()
        return pd.DataFrame(rows, columns=header)

    def quantity(self, metric: Named | None = None, statistic: str | None = None) -> Quantity:
        return self.quantities([metric or self.main_metric], statistic)[0]

    def quantities(
        self, metrics: Iterable[Named] = (), statistic: str | None = None
    ) -> list[Quantity]:
        """A quantity for each of these metrics, or of all, with the statistic if it has that."""
        names = list(dict.fromkeys(map(self._metric_named, metrics))) or list(self.metrics)
        offered = dict.fromkeys(s for name in names for s in self.metrics[name].statistics)
        if statistic and folded_name(statistic) not in offered:
            raise RoboError(f"{listing(names)} has no {statistic}; it has {listing(offered)}")
        wanted = folded_name(statistic or ("recall" if self.has_one_length else "f1"))
        found = []
        for name in names:
            statistics = self.metrics[name].statistics
            found.append(Quantity(name, wanted if wanted in statistics else statistics[-1]))
        return found

    def ranked_quantity(self, statistic: str | None) -> Quantity:
        """What a grid's points are ranked by: the main metric, with this statistic if it has it."""
        return self.quantity(None, self.statistic_among([self.main_metric], statistic))

    def statistic_among(self, metrics: Iterable[Named], statistic: str | None) -> str | None:
        """The statistic, if any of these metrics has it."""
        scales = (self.metrics[self._metric_named(metric)] for metric in metrics)
        offered = {name for scale in scales for name in scale.statistics}
        return statistic if statistic and folded_name(statistic) in offered else None

    def _metric_named(self, metric: Named) -> str:
        spelling = stored_name(metric, self.metrics)
        if spelling in self.metrics:
            return spelling
        for name in self.metrics:
            if folded_name(name) == folded_name(spelling):
                return name
        run = self.folder or self.corpus.name
        raise RoboError(f"{run} has no {spelling}; it has {listing(self.metrics, most=15)}")

    def title(self, quantity: Quantity) -> str:
        scale = self.metrics[quantity.metric]
        if len(scale.statistics) == 1:
            return scale.title
        return f"{scale.title} {quantity.statistic.replace('f1', 'F1')}"

    def values(self, quantity: Quantity) -> Floats:
        """By system, then by cluster."""
        column = self.metrics[quantity.metric].statistics.index(quantity.statistic)
        return np.array([system.scores[quantity.metric][:, column] for system in self.systems])

    def values_by_run(self, system: SystemScores, quantity: Quantity) -> Floats:
        """One system's, by run and then by cluster."""
        return replace(self, systems=list(system.runs or [system])).values(quantity)

    def deviation(self, system: SystemScores, quantity: Quantity) -> float:
        """The standard deviation between the means of a system's runs."""
        means = row_means(self.values_by_run(system, quantity))
        return float(means.std(ddof=1)) if system.runs else math.nan

    def ungrouped(self) -> Run:
        """The run with each group replaced by its runs."""
        systems = [one for system in self.systems for one in system.runs or [system]]
        return replace(self, systems=systems)

    def ranking(self, quantity: Quantity) -> list[int]:
        """The systems' numbers, from the best mean to the worst, with ceilings last."""
        means = row_means(self.values(quantity)) * self.metrics[quantity.metric].direction
        order = np.argsort(-means, kind="stable").tolist()  # This puts NaN at the end.
        return sorted(order, key=lambda number: self.systems[number].ceiling)

    def subset(self, indices: list[int]) -> Run:
        """The run on the clusters that have these indices."""
        lengths = self.source_lengths
        return replace(
            self,
            clusters=[self.clusters[index] for index in indices],
            systems=[system.subset(indices) for system in self.systems],
            fields={name: [cells[i] for i in indices] for name, cells in self.fields.items()},
            summaries={},
            source_lengths=lengths and [lengths[index] for index in indices],
        )

    def rows(self) -> Iterator[list[Any]]:
        """A header, then a row for each system, cluster and metric."""
        others = (name for scale in self.metrics.values() for name in scale.statistics)
        columns = list(dict.fromkeys([*STATISTICS, *others]))
        yield ["system", *self.axes, "cluster", "metric", *columns, "corpus", "signature"]
        for system in self.systems:
            point = [system.point.get(axis) for axis in self.axes]
            for index, cluster in enumerate(self.clusters):
                for metric, scale in self.metrics.items():
                    scores = system.scores[metric][index].tolist()
                    found = zip(scale.statistics, scores, strict=True)
                    cells = {name: score for name, score in found if not math.isnan(score)}
                    head = system.name, *point, cluster, metric
                    yield [*head, *map(cells.get, columns), self.corpus.name, system.signature]

    def __repr__(self) -> str:
        return f"Run({self.caption}; {listing(self.names)})"

    def _repr_html_(self) -> str:
        from html import escape

        import pandas as pd

        columns = {"length": [system.lengths.mean() for system in self.systems]}
        for quantity in self.quantities():
            columns[self.title(quantity)] = row_means(self.values(quantity)).tolist()
        table = pd.DataFrame(columns, index=self.names).round(4).to_html(max_rows=60)
        notes = map(escape, [*score_notes([self], self.metrics), self.signature])
        return f"<p>{escape(self.caption)}</p>{table}<small>{'<br>'.join(notes)}</small>"


def score_notes(runs: Sequence[Run], metrics: Iterable[str]) -> list[str]:
    """What every table and figure says of directions, of groups of runs, and of missing scores."""
    scales = {metric: runs[0].metrics[metric] for metric in metrics}
    lower = ", ".join(scale.title for scale in scales.values() if scale.better == "lower")
    notes = [f"Lower is better for {lower}."] if lower else []
    if counts := {system.name: len(system.runs) for run in runs for system in run.groups}:
        sizes = ", ".join(f"{count} for {name}" for name, count in counts.items())
        notes.append(f"Means are over runs ({sizes}), and intervals cover runs and clusters.")
    for metric, scale in scales.items():
        gaps, total = Counter[str](), 0
        for system in (system for run in runs for system in run.ungrouped().systems):
            gaps[system.name] += system.missing(metric)
            total += len(system.lengths)
        if gaps.total():
            cause = "ratings are missing" if scale.given else "calls failed"
            whose = listing(f"{count:,} for {name}" for name, count in gaps.most_common() if count)
            notes.append(f"{scale.title}: {gaps.total():,} of {total:,} {cause} ({whose}).")
    return notes
