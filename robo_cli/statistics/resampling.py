"""Seeded intervals and tests. A missing value is NaN, and is left out of its row.

Intervals avoid BLAS, whose rounding changes with its number of threads.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Result = TypeVar("Result")

RESAMPLES = 10_000
MIN_P = 1 / (RESAMPLES + 1)  # of a test that is not exact
LEVEL = 0.95
_Z = 1.959963984540054  # the normal quantile of that level
SEED = 2015
SIGNIFICANT = 0.05
MAX_EXACT_SIZE = 16  # Up to this many clusters, every permutation is tried.
MAX_RESAMPLED_SIZE = 2_000  # Above this many, the normal limit is used where it holds.
_MIN_EFFECTIVE_SAMPLE_SIZE = 200  # for the normal limit to hold
_CELLS_AT_ONCE = 250_000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


UNDEFINED = Estimate(math.nan, math.nan, math.nan)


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


def row_means(samples: Floats) -> Floats:
    """Each row's mean, which is NaN if the row has no value."""
    counts = (~np.isnan(samples)).sum(axis=1)
    return np.asarray(np.nansum(samples, axis=1) / np.where(counts, counts, np.nan))


def _without_gaps(
    compute: Callable[[Floats], list[Result]], samples: Floats, if_empty: Result
) -> list[Result]:
    """A result for each row. Rows with as many values are computed together, to share draws."""
    present = ~np.isnan(samples)
    counts, results = present.sum(axis=1), [if_empty] * len(samples)
    for count in set(counts.tolist()) - {0}:
        rows = np.flatnonzero(counts == count)
        values = samples[rows][present[rows]].reshape(len(rows), count)
        for row, result in zip(rows, compute(values), strict=True):
            results[row] = result
    return results


def _is_near_normal(terms: Floats) -> bool:
    """Whether a sum of these terms is nearly normal. A few large terms would prevent that."""
    squares = terms * terms
    # This is Kish's effective sample size, with the squares as the weights.
    is_large_enough = squares.sum() ** 2 >= _MIN_EFFECTIVE_SAMPLE_SIZE * (squares * squares).sum()
    return len(terms) > MAX_RESAMPLED_SIZE and bool(is_large_enough)


def mean_intervals(samples: Floats) -> list[Estimate]:
    """Each row's mean, with a percentile bootstrap interval over its columns."""
    return _without_gaps(_intervals, samples, UNDEFINED)


def _intervals(samples: Floats) -> list[Estimate]:
    count, means = samples.shape[1], samples.mean(axis=1)
    centred = samples - means[:, None]
    found = {
        n: _limit_interval(row) for n, row in enumerate(samples) if _is_near_normal(centred[n])
    }
    others = [n for n in range(len(samples)) if n not in found]
    for batch in _batches(len(others), RESAMPLES // 10):
        numbers = others[batch.start : batch.stop]
        rows = centred[numbers]
        sums = np.hstack([np.einsum("ri,di->rd", rows, drawn) for drawn in draws(count, RESAMPLES)])
        for n, resampled in zip(numbers, sums, strict=True):
            found[n] = percentile_interval(means[n], means[n] + resampled / count)
    return [found[n] for n in range(len(samples))]


def _limit_interval(sample: Floats) -> Estimate:
    """What the bootstrap tends to: normal quantiles, with Cornish and Fisher's term for skew."""
    mean, count = float(sample.mean()), len(sample)
    centred = sample - mean
    squares = centred * centred
    if not (variance := float(squares.mean())):
        return Estimate(mean, mean, mean)
    centre = mean + float((squares * centred).mean()) / variance * (_Z**2 - 1) / (6 * count)
    half_width = _Z * math.sqrt(variance / count)
    low, high = max(centre - half_width, sample.min()), min(centre + half_width, sample.max())
    return Estimate(mean, float(low), float(high))


def interval(statistic: Callable[[Floats], float], count: int, resamples: int) -> Estimate:
    """A bootstrap interval of any statistic, which is told how often each item was drawn."""
    values = [statistic(counts) for batch in draws(count, resamples) for counts in batch]
    return percentile_interval(statistic(np.ones(count)), np.array(values))


def permutation_tests(differences: Floats) -> list[float]:
    """For each row, two-sided: how often flipping signs at random gives as large a mean."""
    return _without_gaps(_tests, differences, math.nan)


def _tests(differences: Floats) -> list[float]:
    if differences.shape[1] <= MAX_RESAMPLED_SIZE:
        return _flip_signs(differences)
    found = []
    for row in differences:
        # A tie is the same under either sign, so only the other clusters count.
        if _is_near_normal(untied := row[row != 0]):
            z = abs(untied.sum()) / math.sqrt((untied * untied).sum())
            found.append(max(math.erfc(z / math.sqrt(2)), MIN_P))
        else:
            found += _flip_signs(untied[None])
    return found


def _flip_signs(differences: Floats) -> list[float]:
    count = differences.shape[1]
    exact = count <= MAX_EXACT_SIZE
    total = 2**count if exact else RESAMPLES
    random = np.random.default_rng(SEED)
    # Sums that differ only by rounding count as equal, whatever order BLAS adds them in.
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


def smallest_p(pairs: int) -> float:
    """The p of a permutation test in which one system loses on every pair."""
    return min(1.0, 2 * 0.5**pairs) if pairs <= MAX_EXACT_SIZE else MIN_P


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction for testing all of these at once. A test that was not made stays NaN."""
    corrected, highest = list(p_values), 0.0
    made = [index for index, p in enumerate(p_values) if not math.isnan(p)]
    for rank, index in enumerate(sorted(made, key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(made) - rank) * p_values[index]))
        corrected[index] = highest
    return corrected
