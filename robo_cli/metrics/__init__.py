"""The table of metrics. Each is a subclass of `base.Metric`, imported only when it is asked for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from robo_cli.errors import RoboError, listing, notice, unknown
from robo_cli.settings import SCORING, Settings, stage_of
from robo_cli.settings.parsers import folded_name

if TYPE_CHECKING:
    from robo_cli.metrics.base import Metric

ROUGES = ("rouge1", "rouge2", "rouge3", "rouge4", "rougeSU4", "rougeL", "rougeLsum")

METRICS = {
    **dict.fromkeys(ROUGES, "rouge.metric:Rouge"),
    "chrf": "chrf:Chrf",
    "bertscore": "bertscore:BertScore",
    "support": "faithfulness:Support",
    "entailment": "faithfulness:Entailment",
    "unsupported": "faithfulness:Unsupported",
    "novelty": "counts:Novelty",
    "redundancy": "counts:Redundancy",
    "words": "counts:WordCount",
}
_resolve_once = cache(resolve_name)
_SPELLINGS = {folded_name(name): (name,) for name in METRICS} | {"all": ROUGES}


def metric_named(name: str) -> Metric:
    metric: Metric = _resolve_once(f"{__name__}.{METRICS[name]}")(name)
    return metric


def names_of(settings: Settings) -> list[str]:
    """The names of robo's metrics that the settings ask for, in the table's order."""
    asked: set[str] = set()
    for name in (name for name in settings.metric if isinstance(name, str)):
        if folded_name(name) not in _SPELLINGS:
            raise unknown("metric", name, [*METRICS, "all"])
        asked.update(_SPELLINGS[folded_name(name)])
    return [name for name in METRICS if name in asked]


def metrics_of(settings: Settings) -> list[Metric]:
    """The metrics that the settings ask for: robo's, then the user's own."""
    metrics = list(map(metric_named, names_of(settings)))
    for function in (metric for metric in settings.metric if not isinstance(metric, str)):
        from robo_cli.metrics.own import FunctionMetric

        metrics.append(FunctionMetric(function))
        if [metric.name for metric in metrics].count(metrics[-1].name) > 1:
            raise RoboError(f"two metrics are named {metrics[-1].name}; rename your function")
    return metrics


def notice_unused_options(typed: Iterable[str], metrics: Sequence[Metric]) -> None:
    """Name each scoring setting that was typed, and that none of these metrics reads."""
    read = {"metrics"}.union(*(metric.stages for metric in metrics))
    for name in typed:
        if name in SCORING and stage_of(name) not in read:
            notice(f"--{name} has no effect on {listing(metric.name for metric in metrics)}")
