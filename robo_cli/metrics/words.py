"""A summary's length, counted as budgets count it."""

from robo_cli.metrics.base import Batch, Metric
from robo_cli.text.words import count_words


class Words(Metric):
    better = "neither"
    fraction = False

    def score(self, batch: Batch) -> list[list[int]]:
        return [list(map(count_words, summaries)) for summaries in batch.summaries]
