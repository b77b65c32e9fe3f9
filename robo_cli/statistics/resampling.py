"""Seeded intervals and tests. Sums avoid BLAS, whose rounding changes with its threads."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

RESAMPLES = 10_000
LEVEL = 0.95
SEED = 2015
LARGEST_EXACT = 16  # up to this many clusters, every permutation is tried
_CELLS_AT_ONCE = 250_000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def _batches(total: int, width: int) -> Iterator[range]:
    step = max(1, _CELLS_AT_ONCE // width)
    return (range(start, min(start + step, total)) for start in range(0, total, step))


def _resamples(count: int, total: int) -> Iterator[NDArray[np.int64]]:
    """Rows of indices, drawn with replacement: the same rows for every system."""
    random = np.random.default_rng(SEED)
    return (random.integers(count, size=(len(rows), count)) for rows in _batches(total, count))


def _estimate(value: float, resampled: Floats) -> Estimate:
    defined = resampled[~np.isnan(resampled)]
    low, high = (
        np.quantile(defined, [(1 - LEVEL) / 2, (1 + LEVEL) / 2]) if len(defined) else [np.nan] * 2
    )
    return Estimate(float(value), float(low), float(high))


def mean_intervals(samples: Floats) -> list[Estimate]:
    """Each row's mean, with a percentile bootstrap interval over its columns."""
    count, estimates = samples.shape[1], list[Estimate]()
    for group in _batches(len(samples), RESAMPLES // 10):
        rows = samples[group.start : group.stop]
        means = [
            [row[draws].mean(axis=1) for row in rows] for draws in _resamples(count, RESAMPLES)
        ]
        estimates += map(_estimate, rows.mean(axis=1), np.concatenate(means, axis=1))
    return estimates


def interval(statistic: Callable[[Floats], float], count: int, resamples: int) -> Estimate:
    """The same for any statistic, which is told how many times each item was drawn."""
    draws = (row for rows in _resamples(count, resamples) for row in rows)
    values = [statistic(np.bincount(row, minlength=count).astype(float)) for row in draws]
    return _estimate(statistic(np.ones(count)), np.array(values))


def permutation_p(differences: Floats) -> float:
    """Two-sided: how often flipping signs at random gives as large a mean difference."""
    count = len(differences)
    exact = count <= LARGEST_EXACT
    total = 2**count if exact else RESAMPLES
    random = np.random.default_rng(SEED)
    observed = abs(differences.sum()) - 1e-12 * np.abs(differences).sum()
    extreme = 0
    for rows in _batches(total, count):
        if exact:
            flips = np.arange(rows.start, rows.stop)[:, None] >> np.arange(count) & 1
        else:
            flips = random.integers(2, size=(len(rows), count))
        extreme += int((np.abs(((1 - 2 * flips) * differences).sum(axis=1)) >= observed).sum())
    # A sampled p counts the observed signs too, so it is never zero.
    return extreme / total if exact else (extreme + 1) / (total + 1)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction for testing all of these at once."""
    corrected, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[index]))
        corrected[index] = highest
    return corrected
