"""How well scores agree with people's ratings or labels.

Each function prepares a statistic of `counts`, the number of times that each item is drawn, so that
a bootstrap sorts once and not once per resample.
"""

import math
from collections.abc import Callable

import numpy as np

from robo_cli._kernel.correlation import Correlator
from robo_cli.statistics.resampling import Floats

Statistic = Callable[[Floats], float]


def _ranker(values: Floats) -> Callable[[Floats], Floats]:
    """Ranks from 1/2 up, with tied values sharing their mean rank."""
    _, group = np.unique(values, return_inverse=True)

    def ranks(counts: Floats) -> Floats:
        sizes = np.bincount(group, counts)
        return np.asarray(sizes.cumsum() - sizes / 2, float)[group]

    return ranks


def pearson(scores: Floats, ratings: Floats) -> Statistic:
    correlator = Correlator(scores, ratings)
    return lambda counts: float(correlator.coefficients(counts[None])[0, 0])


def spearman(scores: Floats, ratings: Floats) -> Statistic:
    correlator = Correlator(scores, ratings)
    return lambda counts: float(correlator.coefficients(counts[None])[0, 1])


def auc(scores: Floats, labels: Floats) -> Statistic:
    ranks = _ranker(scores)

    def statistic(counts: Floats) -> float:
        positive = float((counts * labels).sum())
        pairs = positive * (counts.sum() - positive)
        above = (ranks(counts) * counts * labels).sum() - positive**2 / 2
        return float(above / pairs) if pairs else math.nan

    return statistic


def _right_by_threshold(
    scores: Floats, labels: Floats
) -> tuple[Floats, Callable[[Floats], Floats]]:
    levels, group = np.unique(scores, return_inverse=True)

    def right(counts: Floats) -> Floats:
        # Raising the threshold past a score gets its negatives right and its positives wrong.
        changes = np.bincount(group, counts * (1 - 2 * labels))
        return np.cumsum(np.append((counts * labels).sum(), changes), dtype=np.float64)

    return np.append(levels, math.inf), right


def best_threshold(scores: Floats, labels: Floats) -> float:
    """The least score to call positive, for the highest accuracy."""
    thresholds, right = _right_by_threshold(scores, labels)
    return float(thresholds[right(np.ones(len(scores))).argmax()])


def best_accuracy(scores: Floats, labels: Floats) -> Statistic:
    _, right = _right_by_threshold(scores, labels)
    return lambda counts: float(right(counts).max() / counts.sum())
