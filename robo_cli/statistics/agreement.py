"""How well scores agree with people's ratings or labels.

A resample is given as the number of times that each item is drawn, so that a bootstrap sorts its
items once, and not once for each resample.
"""

import math
from collections.abc import Callable

import numpy as np

from robo_cli._kernel.correlation import Correlator
from robo_cli.statistics.resampling import Floats

Statistic = Callable[[Floats], float]

COEFFICIENTS = ("pearson", "spearman", "kendall")
_DIGITS = 12  # Means that differ only by rounding are ties.


def pearson(scores: Floats, ratings: Floats) -> Statistic:
    correlator = Correlator(scores, ratings)
    return lambda counts: float(correlator.coefficients(counts[None])[0, 0])


def spearman(scores: Floats, ratings: Floats) -> Statistic:
    correlator = Correlator(scores, ratings)
    return lambda counts: float(correlator.coefficients(counts[None])[0, 1])


def auc(scores: Floats, labels: Floats) -> Statistic:
    _, group = np.unique(scores, return_inverse=True)

    def statistic(counts: Floats) -> float:
        sizes = np.bincount(group, counts)
        ranks = (sizes.cumsum() - sizes / 2)[group]  # They start at 1/2, and ties share their mean.
        positive = float((counts * labels).sum())
        pairs = positive * (counts.sum() - positive)
        above = (ranks * counts * labels).sum() - positive**2 / 2
        return float(above / pairs) if pairs else math.nan

    return statistic


def _correct_by_threshold(
    scores: Floats, labels: Floats
) -> tuple[Floats, Callable[[Floats], Floats]]:
    levels, group = np.unique(scores, return_inverse=True)

    def correct(counts: Floats) -> Floats:
        # Raising the threshold past a score gets its negatives right and its positives wrong.
        changes = np.bincount(group, counts * (1 - 2 * labels))
        return np.cumsum(np.append((counts * labels).sum(), changes), dtype=np.float64)

    return np.append(levels, math.inf), correct


def best_threshold(scores: Floats, labels: Floats) -> float:
    """The least score to call positive, for the highest accuracy."""
    thresholds, correct = _correct_by_threshold(scores, labels)
    return float(thresholds[correct(np.ones(len(scores))).argmax()])


def best_accuracy(scores: Floats, labels: Floats) -> Statistic:
    _, correct = _correct_by_threshold(scores, labels)
    return lambda counts: float(correct(counts).max() / counts.sum())


# The three levels take two tables of scores, each by system and then by input. A row of `systems`
# and the same row of `inputs` are one resample, and each resample gets the three coefficients.


def summary_level(x: Floats, y: Floats, systems: Floats, inputs: Floats) -> Floats:
    """The mean, over the inputs where it is defined, of the correlation across systems."""
    sums, weights = np.zeros((len(systems), 3)), np.zeros((len(systems), 3))
    for ours, theirs, counts in zip(x.T, y.T, inputs.T, strict=True):
        found = _coefficients(ours, theirs)(systems)
        defined = ~np.isnan(found)
        sums += np.where(defined, found, 0) * counts[:, None]
        weights += defined * counts[:, None]
    return sums / np.where(weights, weights, np.nan)


def system_level(x: Floats, y: Floats, systems: Floats, inputs: Floats) -> Floats:
    """The correlation of the systems' means, each over the inputs that have both scores."""
    paired = ~np.isnan(x + y)
    counts = np.einsum("ri,si->rs", inputs, paired.astype(float))
    counts[counts == 0] = np.nan

    def means(scores: Floats) -> Floats:
        sums = np.einsum("ri,si->rs", inputs, np.where(paired, scores, 0.0))
        return np.asarray(sums / counts).round(_DIGITS)

    rows = zip(means(x), means(y), systems, strict=True)
    return np.vstack([_coefficients(a, b)(drawn[None]) for a, b, drawn in rows])


def pooled_level(x: Floats, y: Floats, systems: Floats, inputs: Floats) -> Floats:
    """The correlation over all summaries at once."""
    counts = (np.outer(a, b).reshape(1, -1) for a, b in zip(systems, inputs, strict=True))
    return np.vstack(list(map(_coefficients(x.ravel(), y.ravel()), counts)))


def _coefficients(x: Floats, y: Floats) -> Callable[[Floats], Floats]:
    """Prepares the coefficients of two lists. An item that lacks either score is never drawn."""
    paired = ~np.isnan(x + y)
    correlator = Correlator(np.where(paired, x, 0), np.where(paired, y, 0))
    return lambda counts: correlator.coefficients(counts * paired)


LEVELS = {"summary": summary_level, "system": system_level, "pooled": pooled_level}
