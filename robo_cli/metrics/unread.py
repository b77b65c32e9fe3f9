"""Tells the user of scoring options that none of the chosen metrics reads."""

from collections.abc import Iterable, Sequence

from robo_cli.errors import listing, notice
from robo_cli.metrics.base import Metric
from robo_cli.settings import SCORING, stage_of


def notice_unread(typed: Iterable[str], metrics: Sequence[Metric]) -> None:
    read = {"metrics"}.union(*(metric.stages for metric in metrics))
    for name in typed:
        if name in SCORING and stage_of(name) not in read:
            notice(f"--{name} has no effect on {listing(metric.name for metric in metrics)}")
