"""Intervals and tests for systems that were each run several times, as with several seeds.

A mean then varies with the clusters and with the runs (Sellam et al. 2022). Its variance is the sum
of those parts, and Student's t with Satterthwaite's degrees of freedom allows for how few the runs
are. A bootstrap of three runs cannot allow for that, and finds far too many differences.
"""

import math
from collections.abc import Sequence

import numpy as np

from robo_cli.statistics.resampling import LEVEL, MIN_P, UNDEFINED, Estimate, Floats, row_means

_ANGLES = np.linspace(0, math.pi / 2, 20_001)
_MAX_DEGREES = 10_000  # of freedom. With more, t is normal.


def mean_over_runs(runs: Floats) -> Estimate:
    """The mean of scores that are by run and then by cluster, with its interval."""
    return difference_over_runs(runs, np.zeros((1, runs.shape[1])))[0]


def difference_over_runs(ours: Floats, theirs: Floats) -> tuple[Estimate, float]:
    """The mean difference on the clusters that both have, with its interval; and its two-sided p.

    A system that has one run is taken as it is, with no variance between runs.
    """
    differences = row_means(ours.T) - row_means(theirs.T)
    shared = ~np.isnan(differences)
    if not shared.any():
        return UNDEFINED, math.nan
    mean = float(differences[shared].mean())
    if shared.sum() == 1:
        return Estimate(mean, math.nan, math.nan), 1.0
    samples = differences, row_means(ours[:, shared]), row_means(theirs[:, shared])
    variance, degrees = _variance_of_sum([sample[~np.isnan(sample)] for sample in samples])
    if not variance:
        return Estimate(mean, mean, mean), MIN_P if mean else 1.0
    t_values, tails = _student_tails(degrees)
    error = math.sqrt(variance)
    half_width = error * float(np.interp(1 - LEVEL, tails[::-1], t_values[::-1]))
    p = float(np.interp(abs(mean) / error, t_values, tails))
    return Estimate(mean, mean - half_width, mean + half_width), max(p, MIN_P)


def _variance_of_sum(samples: Sequence[Floats]) -> tuple[float, float]:
    """The variance of the sum of these samples' means, and its degrees of freedom."""
    varying = [sample for sample in samples if len(sample) > 1]
    sizes = np.array([len(sample) for sample in varying])
    parts = np.array([sample.var(ddof=1) for sample in varying]) / sizes
    if not (total := float(parts.sum())):
        return 0, 0
    return total, 1 / float(((parts / total) ** 2 / (sizes - 1)).sum())


def _student_tails(degrees: float) -> tuple[Floats, Floats]:
    """Rising values of t, and the two-sided p of each.

    With t as the root of the degrees times an angle's tangent, the angle's density is a power of
    its cosine.
    """
    degrees = min(max(degrees, 1), _MAX_DEGREES)
    middles = (_ANGLES[1:] + _ANGLES[:-1]) / 2
    areas = np.cumsum(np.append(0, np.cos(middles) ** (degrees - 1)))
    return math.sqrt(degrees) * np.tan(_ANGLES), 1 - areas / areas[-1]
