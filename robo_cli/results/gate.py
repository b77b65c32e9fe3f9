"""The gate of `compare --fail-if-worse`. It passes only where it could have found a loss."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

from robo_cli.errors import RoboError, listing, notice
from robo_cli.metrics import METRICS
from robo_cli.results.comparison import Comparison, Contrast, compare_runs
from robo_cli.results.names import systems_called
from robo_cli.results.run import Run, Scale
from robo_cli.statistics.resampling import SIGNIFICANT, smallest_p


def gated_metrics(runs: Sequence[Run]) -> list[str]:
    """The metrics that the gate covers when none is named: those that any of the runs shows."""
    scales = {name: run.metrics[name] for run in runs for name in run.headline_metrics}
    judging = [name for name, scale in scales.items() if not _is_descriptive(name, scale)]
    return judging or list(scales)


def _is_descriptive(metric: str, scale: Scale) -> bool:
    """Whether it is one of robo's metrics that have no better end, such as `words`."""
    return metric in METRICS and scale.better == "neither" and not scale.given


def regressions(
    comparison: Comparison, metrics: Sequence[str], statistic: str | None
) -> list[Contrast]:
    """Where a system is significantly worse than the baseline, on a whole corpus or on a slice.

    Raises:
        RoboError: No loss was found, but one could have been missed.
    """
    whole = comparison
    if comparison.by:  # Slices must not hide a loss that is spread thinly over all of them.
        whole = compare_runs(comparison.runs, statistic, comparison.baseline)
    scales = comparison.run.metrics
    directed = [name for name in metrics if name in scales and scales[name].better != "neither"]
    on_corpora = [c for c in whole.contrasts if c.quantity.metric in directed]
    on_slices = [c for c in comparison.contrasts if comparison.by and c.quantity.metric in directed]
    losses = [
        c
        for c in on_corpora + on_slices
        if c.against == comparison.baseline and c.is_significant and c.gain < 0
    ]
    untestable = [
        *_unusable_scores(comparison.runs, metrics),
        *_zero_baselines(whole, directed),
        *_small_corpora(on_corpora),
        *_small_slices(on_slices),
    ]
    if untestable and not losses:
        raise RoboError(f"cannot tell whether a system is worse: {untestable[0]}")
    return losses


def _unusable_scores(runs: Sequence[Run], metrics: Sequence[str]) -> Iterator[str]:
    """The cause and the remedy for each metric or system whose scores cannot be tested."""
    systems = dict.fromkeys(name for run in runs for name in run.names)
    for run in runs:
        if absent := [name for name in systems if name not in run.names]:
            yield f"{listing(absent)} has no scores on {run.corpus.name}; score it there too"
        for metric in metrics:
            scale = run.metrics.get(metric)
            if scale is None:
                yield (
                    f"not every run has comparable {metric} scores; score them alike, "
                    "or choose others with `metric=`"
                )
            elif scale.better == "neither":
                declare = "set its function's `better`"
                if scale.given:
                    declare = f"score again with `given=` {metric}:higher or {metric}:lower"
                remedy = "" if _is_descriptive(metric, scale) else f"{declare}, or "
                yield (
                    f"neither end of {metric} is known to be better; {remedy}"
                    "choose others with `metric=`"
                )
            elif not scale.given and (failed := sum(s.missing(metric) for s in run.systems)):
                yield f"{failed:,} calls of {metric} failed; score again to repeat those calls"


def _zero_baselines(comparison: Comparison, metrics: Sequence[str]) -> Iterator[str]:
    """Nothing can score under 0, as a baseline does in ROUGE-2 if the references are one word."""
    for run, metric in product(comparison.runs, metrics):
        scale, baseline = run.metrics[metric], run.systems[run.names.index(comparison.baseline)]
        if scale.fraction and scale.better == "higher" and not baseline.scores[metric].any():
            yield f"{baseline.name} always scores 0 in {metric}; choose another `metric=`"


def require_chosen_baseline(comparison: Comparison, asked: str | None, first_path: Path) -> None:
    """Runs under one folder come in the order of their names, which says nothing of a baseline."""
    run = comparison.run
    origins = (run.origin_of(name)[0].folder for name in run.names)
    under = {f for f in origins if f and f.resolve().is_relative_to(first_path.resolve())}
    # robo adds a later run beside the first one, as NAME-2, and that order is the user's own.
    is_user_order = all(str(folder).startswith(str(min(under))) for folder in under)
    if not is_user_order and len(systems_called(run.names, asked) if asked else run.names) > 1:
        choices = listing(run.names)
        raise RoboError(
            f"cannot tell which system is the baseline; give `baseline=` one of {choices}"
        )


def _too_small(contrasts: Sequence[Contrast]) -> list[Contrast]:
    """The contrasts in which even a loss on every cluster would not be significant."""
    tests = Counter(c.quantity for c in contrasts)
    return [c for c in contrasts if tests[c.quantity] * smallest_p(c.pairs) >= SIGNIFICANT]


def _small_corpora(contrasts: Sequence[Contrast]) -> Iterator[str]:
    for c in _too_small(contrasts):
        yield (
            f"{c.system} and {c.against} have {c.pairs:,} pairs of {c.quantity.metric} scores on "
            f"{c.part}, too few for any loss to be significant; score more clusters, or compare "
            "fewer systems"
        )


def _small_slices(contrasts: Sequence[Contrast]) -> Iterator[str]:
    """A small slice beside larger ones gets only a notice, as the whole corpus is tested too."""
    small = _too_small(contrasts)
    if small and len(small) == len(contrasts):
        yield "every slice has too few clusters for a loss to be significant; leave out `by=`"
    elif small:
        slices = listing(dict.fromkeys(c.part for c in small))
        notice(f"these slices have too few pairs of scores for a loss to be significant: {slices}")
