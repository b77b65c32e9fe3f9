"""The user's own metrics: a function, or numbers that came beside the summaries."""

import math
from collections.abc import Sequence

from robo_cli.documents.model import Document
from robo_cli.errors import RoboError, listing
from robo_cli.metrics.base import Batch, Input, Metric
from robo_cli.settings import Settings
from robo_cli.settings.parsers import name_of
from robo_cli.settings.table import CustomMetric
from robo_cli.user_code import call, fingerprint

_ENDS = ("higher", "lower", "neither")


class OwnMetric(Metric):
    fraction = False
    batch_size = 1  # It may be slow, and may fail.

    def __init__(self, function: CustomMetric) -> None:
        super().__init__(name_of(function))
        self.function = function
        self.better = getattr(function, "better", "neither")
        if self.better not in _ENDS:
            raise RoboError(f"{self.name}.better is {self.better!r}; give one of {listing(_ENDS)}")

    @property
    def reads(self) -> tuple[Input, ...]:
        return "references", "sources"

    def signature(self, settings: Settings) -> dict[str, str]:
        return {f"{self.name}-code": fingerprint(self.function)[:8]}

    def score(self, batch: Batch) -> list[list[float]]:
        return [
            list(map(self._call, summaries, batch.clusters, batch.references, batch.sources))
            for summaries in batch.summaries
        ]

    def _call(
        self, summary: str, cluster: str, references: Sequence[str], sources: Sequence[Document]
    ) -> float:
        culprit = f"the metric {self.name}, on cluster {cluster},"
        value = call(self.function, culprit, summary, list(references), [d.text for d in sources])
        try:
            finite = math.isfinite(value)
        except TypeError:
            finite = False
        if not finite:
            raise RoboError(f"{culprit} gave {repr(value)[:60]}, which is not a finite number")
        return float(value)


class GivenMetric(Metric):
    better = "neither"
    fraction = False

    def is_quick(self, settings: Settings) -> bool:
        return True

    def score(self, batch: Batch) -> Sequence[Sequence[float]]:
        return batch.given[self.name]
