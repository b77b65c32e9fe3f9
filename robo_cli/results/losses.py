"""The clusters on which a system loses most to the baseline."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from robo_cli.errors import RoboError
from robo_cli.results.comparison import Comparison
from robo_cli.results.loading import stored_texts
from robo_cli.results.run import Quantity


class Loss(NamedTuple):
    """A cluster on which a system is behind the baseline."""

    system: str
    against: str
    corpus: str
    slice: str
    cluster: str
    metric: str
    statistic: str
    score: float
    against_score: float
    summary: str
    against_summary: str
    references: list[str]
    reason: str | None  # the judge's, for the system's score


def worst_losses(comparison: Comparison, quantity: Quantity, count: int) -> Iterator[Loss]:
    """Each system's largest losses on each corpus or slice, with their stored texts."""
    baseline, scale = comparison.baseline, comparison.run.metrics[quantity.metric]
    if scale.better == "neither":
        raise RoboError(
            f"robo does not know which end of {quantity.metric} is better, so no score is a loss; "
            "choose another `metric=`"
        )
    if comparison.run.groups:
        raise RoboError("a group of runs has no one text to show; give `system=` single runs")
    judge = quantity.metric.partition(".")[0]
    for run in comparison.parts.values():
        scores, losses = dict(zip(run.names, run.values(quantity), strict=True)), []
        for name in run.names:
            gains = scale.direction * (scores[name] - scores[baseline])
            losses += [(name, n) for n in np.argsort(gains, kind="stable")[:count] if gains[n] < 0]
        summaries, references = stored_texts(run, run.names, (run.clusters[n] for _, n in losses))
        for name, n in losses:
            cluster = run.clusters[n]
            ours, theirs = summaries[name, cluster], summaries[baseline, cluster]
            yield Loss(
                name, baseline, run.corpus.name, run.slice, cluster, *quantity,
                float(scores[name][n]), float(scores[baseline][n]), ours["summary"],
                theirs["summary"], references[cluster], ours["reasons"].get(judge),
            )  # fmt: skip
