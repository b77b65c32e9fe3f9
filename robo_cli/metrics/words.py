"""A summary's length, counted as budgets count it."""

from robo_cli.metrics.base import Batch, Metric
from robo_cli.settings import Settings
from robo_cli.text.numbering import count_each


class Words(Metric):
    better = "neither"
    fraction = False

    def is_quick(self, settings: Settings) -> bool:
        return True

    def score(self, batch: Batch) -> list[list[int]]:
        return list(map(count_each, batch.summaries))
