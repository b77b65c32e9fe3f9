"""Where a system loses to the baseline: its worst clusters, and whether it is worse overall."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from robo_cli.errors import RoboError, listing, notice
from robo_cli.results.comparison import Comparison, Contrast, compared
from robo_cli.results.loading import stored_texts
from robo_cli.results.run import Quantity
from robo_cli.statistics.resampling import SIGNIFICANT


def worst_losses(comparison: Comparison, quantity: Quantity, most: int) -> Iterator[dict[str, Any]]:
    """Each system's largest losses on each corpus or slice, with their stored texts."""
    baseline, direction = comparison.baseline, comparison.run.metrics[quantity.metric].direction
    for run in comparison.parts.values():
        values, losses = dict(zip(run.names, run.values(quantity), strict=True)), []
        for name, scores in values.items():
            gains = direction * (scores - values[baseline])
            losses += [(name, n) for n in np.argsort(gains, kind="stable")[:most] if gains[n] < 0]
        summaries, references = stored_texts(run, run.names, (run.clusters[n] for _, n in losses))
        for name, n in losses:
            cluster = run.clusters[n]
            ours, theirs = summaries[name, cluster], summaries[baseline, cluster]
            yield {
                "system": name, "against": baseline, "corpus": run.corpus.name,
                "slice": run.slice, "cluster": cluster, **quantity._asdict(),
                "score": float(values[name][n]), "against_score": float(values[baseline][n]),
                "summary": ours["summary"], "against_summary": theirs["summary"],
                "references": references[cluster],
                "reason": ours["reasons"].get(quantity.metric.partition(".")[0]),
            }  # fmt: skip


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
    # Slices must not hide a loss that is spread thinly over all of them.
    whole = (
        compared(comparison.runs, statistic, comparison.baseline) if comparison.by else comparison
    )
    tests = Counter(c.quantity for c in whole.contrasts)
    for c in (c for c in whole.contrasts if c.quantity.metric in ranked):
        if not c.pairs:
            raise RoboError(
                f"{c.system} and {c.against} have no {c.quantity.metric} scores to pair"
            )
        if tests[c.quantity] * 2 * 0.5**c.pairs >= SIGNIFICANT:  # the p of losing every pair
            notice(f"{c.part} may have too few pairs of scores for a loss to be significant")
    found = whole.contrasts + (comparison.contrasts if comparison.by else [])
    against = (c for c in found if c.against == comparison.baseline and c.quantity.metric in ranked)
    return [c for c in against if c.is_significant and c.gain < 0]
