"""Seeded intervals and tests. Sums avoid BLAS, whose rounding changes with its threads."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

RESAMPLES = 10_000
LEVEL = 0.95
_Z = 1.959963984540054  # the normal quantile of that level
SEED = 2015
LARGEST_EXACT = 16  # up to this many clusters, every permutation is tried
LARGEST_RESAMPLED = 2_000  # above this many, the normal limit is as exact as resampling
_CELLS_AT_ONCE = 250_000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def _batches(total: int, width: int) -> Iterator[range]:
    step = max(1, _CELLS_AT_ONCE // width)
    return (range(start, min(start + step, total)) for start in range(0, total, step))


def draws(count: int, total: int, seed: int = SEED) -> Iterator[Floats]:
    """Rows of how often each item is drawn, with replacement: the same rows for every system."""
    random = np.random.default_rng(seed)
    for batch in _batches(total, count):
        drawn = random.integers(count, size=(len(batch), count))
        drawn += np.arange(len(batch))[:, None] * count
        yield np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape).astype(float)


def percentile_interval(value: float, resampled: Floats) -> Estimate:
    """The value, between the percentiles of those of its resamples that are defined."""
    if not len(defined := resampled[~np.isnan(resampled)]):
        return Estimate(float(value), math.nan, math.nan)
    low, high = np.quantile(defined, [(1 - LEVEL) / 2, (1 + LEVEL) / 2])
    return Estimate(float(value), float(low), float(high))


def mean_intervals(samples: Floats) -> list[Estimate]:
    """Each row's mean, with a percentile bootstrap interval over its columns."""
    count, estimates = samples.shape[1], list[Estimate]()
    if count > LARGEST_RESAMPLED:
        return list(map(_limit_interval, samples))
    for group in _batches(len(samples), RESAMPLES // 10):
        rows = samples[group.start : group.stop]
        means = rows.mean(axis=1, keepdims=True)
        centred = np.ascontiguousarray(rows - means)
        sums = [np.einsum("ri,di->rd", centred, counts) for counts in draws(count, RESAMPLES)]
        estimates += map(percentile_interval, means[:, 0], means + np.hstack(sums) / count)
    return estimates


def _limit_interval(sample: Floats) -> Estimate:
    """What the bootstrap tends to: normal quantiles, with Cornish and Fisher's term for skew."""
    mean, count = float(sample.mean()), len(sample)
    centred = sample - mean
    squares = centred * centred
    if not (variance := float(squares.mean())):
        return Estimate(mean, mean, mean)
    centre = mean + float((squares * centred).mean()) / variance * (_Z**2 - 1) / (6 * count)
    reach = _Z * math.sqrt(variance / count)
    low, high = max(centre - reach, sample.min()), min(centre + reach, sample.max())
    return Estimate(mean, float(low), float(high))


def interval(statistic: Callable[[Floats], float], count: int, resamples: int) -> Estimate:
    """The same for any statistic, which is told how many times each item was drawn."""
    values = [statistic(counts) for batch in draws(count, resamples) for counts in batch]
    return percentile_interval(statistic(np.ones(count)), np.array(values))


def permutation_tests(differences: Floats) -> list[float]:
    """For each row, two-sided: how often flipping signs at random gives as large a mean."""
    if differences.shape[1] <= LARGEST_RESAMPLED:
        return _flip_signs(differences)
    found = []
    for row in differences:
        # A tie is the same under either sign, so only the other clusters count.
        if len(untied := row[row != 0]) <= LARGEST_RESAMPLED:
            found += _flip_signs(untied[None]) if len(untied) else [1.0]
        else:
            z = abs(untied.sum()) / math.sqrt((untied * untied).sum())
            found.append(max(math.erfc(z / math.sqrt(2)), 1 / (RESAMPLES + 1)))
    return found


def _flip_signs(differences: Floats) -> list[float]:
    count = differences.shape[1]
    exact = count <= LARGEST_EXACT
    total = 2**count if exact else RESAMPLES
    random = np.random.default_rng(SEED)
    # The margin is far above rounding, so here the order of a sum cannot change a count.
    observed = np.abs(differences.sum(axis=1)) - 1e-12 * np.abs(differences).sum(axis=1)
    extreme = np.zeros(len(differences), int)
    for rows in _batches(total, max(differences.shape)):
        if exact:
            flips = np.arange(rows.start, rows.stop)[:, None] >> np.arange(count) & 1
        else:
            flips = random.integers(2, size=(len(rows), count))
        extreme += (np.abs((1.0 - 2 * flips) @ differences.T) >= observed).sum(axis=0)
    # A sampled p counts the observed signs too, so it is never zero.
    return list(map(float, extreme / total if exact else (extreme + 1) / (total + 1)))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction for testing all of these at once."""
    corrected, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[index]))
        corrected[index] = highest
    return corrected
