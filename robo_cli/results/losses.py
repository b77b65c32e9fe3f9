"""Where a system loses to the baseline: its worst clusters, and whether it is worse overall."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from robo_cli.errors import RoboError, listing, notice
from robo_cli.results.comparison import Comparison, Contrast, compared
from robo_cli.results.loading import stored_texts
from robo_cli.results.run import Quantity
from robo_cli.statistics.resampling import SIGNIFICANT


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


def worst_losses(comparison: Comparison, quantity: Quantity, most: int) -> Iterator[Loss]:
    """Each system's largest losses on each corpus or slice, with their stored texts."""
    baseline, scale = comparison.baseline, comparison.run.metrics[quantity.metric]
    if scale.better == "neither":
        notice(f"neither end of {quantity.metric} is better, so a lower score is taken as a loss")
    judge = quantity.metric.partition(".")[0]
    for run in comparison.parts.values():
        scores, losses = dict(zip(run.names, run.values(quantity), strict=True)), []
        for name in run.names:
            gains = scale.direction * (scores[name] - scores[baseline])
            losses += [(name, n) for n in np.argsort(gains, kind="stable")[:most] if gains[n] < 0]
        summaries, references = stored_texts(run, run.names, (run.clusters[n] for _, n in losses))
        for name, n in losses:
            cluster = run.clusters[n]
            ours, theirs = summaries[name, cluster], summaries[baseline, cluster]
            yield Loss(
                name, baseline, run.corpus.name, run.slice, cluster, *quantity,
                float(scores[name][n]), float(scores[baseline][n]), ours["summary"],
                theirs["summary"], references[cluster], ours["reasons"].get(judge),
            )  # fmt: skip


def regressions(
    comparison: Comparison, metrics: Sequence[str], statistic: str | None
) -> list[Contrast]:
    """Where a system is significantly worse than the baseline, on a whole corpus or on a slice."""
    ranked = [name for name in metrics if comparison.run.metrics[name].better != "neither"]
    if unranked := listing(name for name in metrics if name not in ranked):
        cause = f"neither end of {unranked} is better"
        if not ranked:
            raise RoboError(f"{cause}, so none is worse; a function declares this as its `better`")
        notice(f"{cause}, so it cannot fail")
    whole, slices = comparison, []
    if comparison.by:  # Slices must not hide a loss that is spread thinly over all of them.
        whole = compared(comparison.runs, statistic, comparison.baseline)
        slices = comparison.contrasts
    _require_pairs([c for c in whole.contrasts if c.quantity.metric in ranked])
    return [
        c
        for c in whole.contrasts + slices
        if c.against == comparison.baseline and c.quantity.metric in ranked
        if c.is_significant and c.gain < 0
    ]


def _require_pairs(contrasts: list[Contrast]) -> None:
    """A gate that cannot fail must not pass in silence."""
    tests = Counter(c.quantity for c in contrasts)
    for c in contrasts:
        if not c.pairs:
            metric = c.quantity.metric
            raise RoboError(f"{c.system} and {c.against} have no {metric} scores to pair")
        p_of_losing_all = 2 * 0.5**c.pairs
        if tests[c.quantity] * p_of_losing_all >= SIGNIFICANT:
            notice(f"{c.part} may have too few pairs of scores for a loss to be significant")
