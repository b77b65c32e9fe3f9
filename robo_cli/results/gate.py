"""The gate of `compare --fail-if-worse`. It passes only where it could have found a loss."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from robo_cli.errors import RoboError, listing, notice
from robo_cli.metrics import METRICS
from robo_cli.results.comparison import Comparison, Contrast, compare_runs
from robo_cli.results.run import Run, Scale
from robo_cli.statistics.resampling import SIGNIFICANT, permutation_tests, smallest_p


class Decision(NamedTuple):
    has_passed: bool
    line: str


class _Test(NamedTuple):
    """One system against the baseline, on one metric and on a corpus or a slice."""

    contrast: Contrast
    title: str
    baseline_mean: float
    largest_loss: float  # that the interval does not rule out
    is_too_small: bool  # Even a loss on every cluster would not be significant.
    needs_runs: bool  # The runs at hand lose significantly, but others like them might not.
    losable: int  # the clusters on which the baseline does not have the worst score already
    is_slice: bool

    @property
    def loss(self) -> float:
        return -self.contrast.gain

    def share(self, loss: float) -> float:
        """A loss as a share of the baseline's mean."""
        if self.baseline_mean:
            return loss / abs(self.baseline_mean)
        return np.inf if loss > 0 else 0

    def described(self, loss: float) -> str:
        share = f" ({100 * self.share(loss):.3g}%)" if self.baseline_mean else ""
        return f"{loss:z.4f}{share} in {self.title} on {self.contrast.part}"


def gated_metrics(runs: Sequence[Run]) -> list[str]:
    """The metrics that the gate covers when none is named: those that any of the runs shows."""
    scales = {name: run.metrics[name] for run in runs for name in run.headline_metrics}
    judging = [name for name, scale in scales.items() if not _is_descriptive(name, scale)]
    return judging or list(scales)


def _is_descriptive(metric: str, scale: Scale) -> bool:
    """Whether it is one of robo's metrics that have no better end, such as `words`."""
    return metric in METRICS and scale.better == "neither" and not scale.given


def require_one_baseline(comparison: Comparison, asked: str) -> None:
    """Releases' files often share a name, and then that name does not say which is meant."""
    run = comparison.run.ungrouped()
    origins = map(run.origin_of, run.names)
    folders = [str(origin.folder) for origin, name in origins if name == asked]
    if len(folders) > 1 and not comparison.run.groups:
        raise RoboError(f"several systems are named {asked}; give `baseline=` {listing(folders)}")


def decide(
    comparison: Comparison, metrics: Sequence[str], statistic: str | None, tolerance: float | None
) -> Decision:
    """Whether every system passes. `tolerance` is the share of the baseline that may be lost.

    Raises:
        RoboError: No loss was found, but one could have been missed.
    """
    whole = comparison
    if comparison.by:  # Slices must not hide a loss that is spread thinly over all of them.
        whole = compare_runs(comparison.runs, statistic, comparison.baseline)
    tests = _tests(whole, metrics) + (_tests(comparison, metrics) if comparison.by else [])
    allowed = tolerance or 0
    if failures := [*_empty_outputs(whole, allowed), *_significant_losses(tests, allowed)]:
        others = f"; and {len(failures) - 1:,} more" if failures[1:] else ""
        return Decision(False, f"Failed: {failures[0]}{others}.")
    doubts = [*_unusable_scores(comparison.runs, metrics), *_small_parts(tests)]
    if tolerance is None:
        doubts += _few_runs(tests)
    if doubts:
        raise RoboError(f"cannot tell whether a system is worse: {doubts[0]}")
    tested = [test for test in tests if not test.is_too_small]
    worst = max(tested, key=lambda test: test.share(test.largest_loss))
    system, loss = worst.contrast.system, worst.described(worst.largest_loss)
    if tolerance is not None and worst.share(worst.largest_loss) > tolerance:
        samples = "runs or clusters" if comparison.run.groups else "clusters"
        raise RoboError(
            f"cannot tell whether a system is worse: {system} may lose up to {loss}; "
            f"score more {samples}, or raise `tolerance=`"
        )
    if worst.largest_loss <= 0:
        return Decision(True, f"Passed: the 95% intervals rule out any loss to {whole.baseline}.")
    return Decision(
        True, f"Passed: against {whole.baseline}, {system} may still lose up to {loss}."
    )


def _tests(comparison: Comparison, metrics: Sequence[str]) -> list[_Test]:
    scales, tests = comparison.run.metrics, []
    family_sizes = Counter(contrast.quantity for contrast in comparison.contrasts)
    for contrast in comparison.contrasts:
        quantity, run = contrast.quantity, comparison.parts[contrast.part]
        scale = scales[quantity.metric]
        is_gated = quantity.metric in metrics and scale.better != "neither"
        if not is_gated or contrast.against != comparison.baseline:
            continue
        values = dict(zip(run.names, run.values(quantity), strict=True))
        ours, theirs = values[contrast.system], values[contrast.against]
        differences = ours - theirs
        theirs = theirs[~np.isnan(differences)]
        worst_score = 0 if scale.better == "higher" else 1
        losable = int((theirs != worst_score).sum()) if scale.fraction else len(theirs)
        _, low, high = contrast.difference
        is_group_loss = bool(comparison.run.groups) and contrast.gain < 0
        test = _Test(
            contrast,
            run.title(quantity),
            baseline_mean=float(theirs.mean()) if len(theirs) else 0,
            largest_loss=-low if scale.better == "higher" else high,
            is_too_small=family_sizes[quantity] * smallest_p(losable) >= SIGNIFICANT,
            needs_runs=is_group_loss and permutation_tests(differences[None])[0] < SIGNIFICANT,
            losable=losable,
            is_slice=bool(comparison.by),
        )
        tests.append(test)
    return tests


def _empty_outputs(comparison: Comparison, allowed: float) -> Iterator[str]:
    """An empty summary is a failure and no chance variation, so it needs no test."""
    for part, run in comparison.parts.items():
        baseline = run.systems[run.names.index(comparison.baseline)]
        others = (system for system in run.systems if system is not baseline)
        for system in (one for other in others for one in other.runs or [other]):
            count = int(((system.lengths == 0) & (baseline.lengths > 0)).sum())
            if count > allowed * len(run.clusters):
                yield (
                    f"{system.name} is empty on {count:,} of {len(run.clusters):,} clusters of "
                    f"{part} where {baseline.name} is not"
                )


def _significant_losses(tests: Sequence[_Test], allowed: float) -> Iterator[str]:
    for test in sorted(tests, key=lambda test: -test.share(test.loss)):
        contrast = test.contrast
        if contrast.is_significant and test.share(test.loss) > allowed:
            yield (
                f"{contrast.system} is worse than {contrast.against} by "
                f"{test.described(test.loss)}, p = {contrast.p_holm:.2g}"
            )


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
            elif not scale.given and (failed := _failed_calls(run, metric)):
                yield f"{failed:,} calls of {metric} failed; score again to repeat those calls"


def _failed_calls(run: Run, metric: str) -> int:
    return sum(system.missing(metric) for system in run.ungrouped().systems)


def _few_runs(tests: Sequence[_Test]) -> Iterator[str]:
    for test in (test for test in tests if test.needs_runs and not test.is_slice):
        yield (
            f"{test.contrast.system} loses {test.described(test.loss)}, with too few runs to tell "
            "that from chance; add runs, or give the loss that does not matter as `tolerance=`"
        )


def _small_parts(tests: Sequence[_Test]) -> Iterator[str]:
    """A small slice beside larger ones gets only a notice, as the whole corpus is tested too."""
    for test in (test for test in tests if test.is_too_small and not test.is_slice):
        contrast = test.contrast
        yield (
            f"{contrast.system} and {contrast.against} have {test.losable:,} pairs of "
            f"{contrast.quantity.metric} scores on {contrast.part} where a loss is possible, too "
            "few for any to be significant; score more clusters, compare fewer systems, or choose "
            "another `metric=`"
        )
    slices = [test for test in tests if test.is_slice]
    small = dict.fromkeys(test.contrast.part for test in slices if test.is_too_small)
    if slices and all(test.is_too_small for test in slices):
        yield "every slice has too few clusters for a loss to be significant; leave out `by=`"
    elif small:
        notice(f"these slices have too few scores for a loss to be significant: {listing(small)}")
