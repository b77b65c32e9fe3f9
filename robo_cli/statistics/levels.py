"""Correlations of two tables of scores, each by system and then by input, at three levels.

Each function gives the three coefficients for every resample. A resample is a row of how often
each system is drawn, and a row of how often each input is.
"""

import numpy as np

from robo_cli._kernel.correlation import Correlator
from robo_cli.statistics.resampling import Floats

COEFFICIENTS = ("pearson", "spearman", "kendall")
_DIGITS = 12  # Means that differ only by rounding are ties.


def summary_level(x: Floats, y: Floats, systems: Floats, inputs: Floats) -> Floats:
    """The mean, over the inputs where it is defined, of the correlation across systems."""
    sums, weights = np.zeros((len(systems), 3)), np.zeros((len(systems), 3))
    for ours, theirs, counts in zip(x.T, y.T, inputs.T, strict=True):
        found = Correlator(ours, theirs).coefficients(systems)
        defined = ~np.isnan(found)
        sums += np.where(defined, found, 0) * counts[:, None]
        weights += defined * counts[:, None]
    return np.divide(sums, weights, out=np.full_like(sums, np.nan), where=weights > 0)


def system_level(x: Floats, y: Floats, systems: Floats, inputs: Floats) -> Floats:
    """The correlation of the systems' means."""
    ours, theirs = (
        (np.einsum("ri,si->rs", inputs, table) / x.shape[1]).round(_DIGITS) for table in (x, y)
    )
    rows = zip(ours, theirs, systems, strict=True)
    return np.vstack([Correlator(a, b).coefficients(counts[None]) for a, b, counts in rows])


def pooled_level(x: Floats, y: Floats, systems: Floats, inputs: Floats) -> Floats:
    """The correlation over all summaries at once."""
    correlator = Correlator(x.ravel(), y.ravel())
    counts = (np.outer(a, b).reshape(1, -1) for a, b in zip(systems, inputs, strict=True))
    return np.vstack(list(map(correlator.coefficients, counts)))


LEVELS = {"summary": summary_level, "system": system_level, "pooled": pooled_level}
