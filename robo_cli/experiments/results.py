"""What a run found: a score for each system, cluster and metric."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from robo_cli.errors import RoboError, listing
from robo_cli.experiments.signature import CorpusStamp
from robo_cli.metrics import METRICS
from robo_cli.metrics.rouge import STATISTICS
from robo_cli.settings.kinds import choice
from robo_cli.statistics.resampling import Estimate, Floats, mean_intervals

if TYPE_CHECKING:
    import pandas as pd


class Entrant(NamedTuple):
    """A system, as results record it."""

    name: str
    point: dict[str, Any]  # its value on each axis
    signature: str
    ceiling: bool = False


class Outcome(NamedTuple):
    """One cluster's part of a run. The lists follow the order of the systems."""

    cluster: str
    languages: list[str]
    references: list[str]
    summaries: list[str]
    scores: list[list[list[float]]]  # by system, metric and statistic


@dataclass
class Run:
    name: str
    corpus: CorpusStamp
    settings: dict[str, Any]  # every setting; an axis overrides its entry
    axes: dict[str, list[Any]]
    systems: list[Entrant]
    clusters: list[str]
    scores: Floats  # by system, cluster, metric and statistic
    folder: Path | None = None
    # What figures and comparisons show; see `about`.
    chosen_metric: str | None = None
    statistic: str = "recall"

    @property
    def metrics(self) -> list[str]:
        return list(self.settings["metric"])

    @property
    def main_metric(self) -> str:
        return self.chosen_metric or ("rouge2" if "rouge2" in self.metrics else self.metrics[0])

    def about(self, metric: str | None = None, statistic: str | None = None) -> Run:
        """The same run, with another score as its main one."""
        chosen = choice(*METRICS).parse(metric) if metric else self.main_metric
        if chosen not in self.metrics:
            raise RoboError(f"{self.name} has no {chosen}; it has {listing(self.metrics, most=9)}")
        statistic = choice(*STATISTICS).parse(statistic or self.statistic)
        return replace(self, chosen_metric=chosen, statistic=statistic)

    @property
    def caption(self) -> str:
        count = len(self.clusters)
        return (
            f"{self.corpus.name}, split {self.corpus.split}, {count:,} cluster{'s' * (count > 1)}"
        )

    def values(self, metric: str | None = None, statistic: str | None = None) -> Floats:
        """By system and cluster."""
        run = self.about(metric, statistic)
        return self.scores[
            :, :, self.metrics.index(run.main_metric), STATISTICS.index(run.statistic)
        ]

    def means(self, metric: str | None = None, statistic: str | None = None) -> dict[str, Estimate]:
        """By system: the mean over clusters, with its 95% interval."""
        estimates = mean_intervals(self.values(metric, statistic))
        return {system.name: mean for system, mean in zip(self.systems, estimates, strict=True)}

    def ranking(self) -> list[int]:
        """The systems' numbers, from the highest mean down, ceilings last."""
        means = self.values().mean(axis=1)
        return sorted(range(len(means)), key=lambda n: (self.systems[n].ceiling, -means[n]))

    def table(self) -> Iterator[list[Any]]:
        """A header, then a row per system, cluster and metric."""
        yield ["system", *self.axes, "cluster", "metric", *STATISTICS, "corpus", "signature"]
        for system, by_cluster in zip(self.systems, self.scores, strict=True):
            for cluster, by_metric in zip(self.clusters, by_cluster, strict=True):
                for metric, values in zip(self.metrics, by_metric.tolist(), strict=True):
                    head = [system.name, *system.point.values(), cluster, metric]
                    yield [*head, *values, self.corpus.name, system.signature]

    def frame(self) -> pd.DataFrame:
        import pandas as pd

        header, *rows = self.table()
        return pd.DataFrame(rows, columns=header)

    def __repr__(self) -> str:
        return f"Run({self.caption}; {listing(system.name for system in self.systems)})"
