"""Which metric agrees with another, such as people's ratings."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from robo_cli.errors import RoboError, listing, notice
from robo_cli.progress import track
from robo_cli.results.loading import find_runs
from robo_cli.results.run import Name, Quantity, Run, listed
from robo_cli.results.together import notice_left_out, once_each, together
from robo_cli.statistics.agreement import COEFFICIENTS, LEVELS
from robo_cli.statistics.resampling import (
    SEED,
    Estimate,
    Floats,
    draws,
    holm,
    percentile_interval,
)

if TYPE_CHECKING:
    import pandas as pd

RESAMPLES = 2_000
MOST_INPUTS = 50_000
_DIRECTIONS = {"higher": 1, "lower": -1}


class Correlation(NamedTuple):
    """p is from a paired test against the best, at the same level and by the same coefficient."""

    quantity: Quantity
    level: str
    coefficient: str
    estimate: Estimate
    best: bool
    p: float
    p_holm: float


@dataclass(repr=False, eq=False)
class Correlations:
    """What `correlate` found. It shows as a table in a notebook.

    Attributes:
        run: The scores that were correlated.
        against: The metric and statistic that the others were set against.
        rows: For each metric, statistic, `level` and `coefficient`, the `estimate` with its 95%
            interval, whether it is the `best`, and the `p` of its difference from the best.

    Example:
        >>> run = robo_cli.score(["a", "a b", "a b c"], ["a b c"] * 3, metric=["rouge1", "words"])
        >>> found = robo_cli.correlate(run, against="words", statistic="recall").frame()
        >>> found[["level", "coefficient", "value"]].round(3).values.tolist()[-1]
        ['pooled', 'kendall', 1.0]
    """

    run: Run
    against: Quantity
    rows: list[Correlation]

    def records(self) -> list[dict[str, Any]]:
        def defined(numbers: dict[str, float]) -> dict[str, float | None]:
            return {name: None if math.isnan(value) else value for name, value in numbers.items()}

        return [
            row.quantity._asdict()
            | {"level": row.level, "coefficient": row.coefficient}
            | defined(row.estimate._asdict())
            | {"best": row.best}
            | defined({"p": row.p, "p_holm": row.p_holm})
            for row in self.rows
        ]

    def frame(self) -> pd.DataFrame:
        """The rows, with the columns of `robo correlate --format csv`."""
        import pandas as pd

        return pd.DataFrame(self.records())

    def __repr__(self) -> str:
        return self.frame().round(4).to_string(index=False)

    def _repr_html_(self) -> str:
        return self.frame().round(4).to_html(index=False)


def correlate(
    *runs: Run | str | os.PathLike[str],
    against: Name,
    metric: Name | Iterable[Name] = (),
    statistic: str | None = None,
) -> Correlations:
    """Give every other metric's Pearson, Spearman and Kendall correlation with one.

    The levels are `summary` (across systems for each input, and then averaged), `system` (of the
    systems' means) and `pooled` (over all summaries). Intervals resample both systems and inputs.

    Args:
        *runs: Runs, or folders of stored ones, on the same inputs. Summaries that several of
            them scored count once, with the metrics of all.
        against: The metric to agree with, such as a rating that was given beside the summaries.
        metric: One or several metrics to judge. By default, all the others.
        statistic: For ROUGE, only recall, precision or f1. By default, all three.

    Returns:
        `Correlations`, whose `frame()` is a pandas table.

    Raises:
        RoboError: The runs lack a metric, or `against` is the same for every summary.

    Example:
        >>> run = robo_cli.evaluate("demo", method=["lead", "best"], metric=["rouge1", "rouge2"])
        >>> robo_cli.correlate(run, against="rouge2").frame().shape
        (27, 10)
    """
    given, asked = find_runs(runs), listed(metric)
    run = together(once_each(given), [against, *asked] if asked else ())
    if not asked:
        notice_left_out(given, run)
    target = run.quantity(against, run.statistic_among([against], statistic))
    quantities = _judged(run, target, statistic)
    if np.ptp(truth := run.values(target)) == 0:
        raise RoboError(f"{target.metric} is the same for every summary, so nothing can follow it")
    if len(run.clusters) > MOST_INPUTS:
        raise RoboError(f"correlate takes up to {MOST_INPUTS:,} inputs, not {len(run.clusters):,}")
    levels = list(LEVELS)
    if len(run.systems) == 1:
        notice("with one system, only the pooled level can be measured")
        levels = ["pooled"]
    # The first row is the data itself. Every metric gets the same resamples, which pairs the tests.
    systems, inputs = (
        np.vstack([np.ones(count), *draws(count, RESAMPLES, seed)])
        for seed, count in enumerate(truth.shape, SEED)
    )
    found = np.array(
        [
            [LEVELS[level](run.values(quantity), truth, systems, inputs) for level in levels]
            for quantity in track(quantities, len(quantities), "Correlating")
        ]
    )
    rows = [
        row
        for at, level in enumerate(levels)
        for by, coefficient in enumerate(COEFFICIENTS)
        for row in _tested(run, target, quantities, level, coefficient, found[:, at, :, by])
    ]
    return Correlations(run, target, sorted(rows, key=lambda row: quantities.index(row.quantity)))


def _judged(run: Run, target: Quantity, statistic: str | None) -> list[Quantity]:
    chosen = [q for q in run.quantities((), statistic) if q.metric != target.metric]
    if not chosen:
        raise RoboError(f"there is no other metric to correlate, among {listing(run.metrics)}")
    if statistic:
        return chosen
    return [Quantity(q.metric, s) for q in chosen for s in run.metrics[q.metric].statistics]


def _tested(
    run: Run,
    target: Quantity,
    quantities: list[Quantity],
    level: str,
    coefficient: str,
    found: Floats,
) -> Iterator[Correlation]:
    """`found` is by quantity: its coefficient, and then those of the resamples."""
    wanted = _DIRECTIONS.get(run.metrics[target.metric].better, 1)
    # A metric with no better end agrees by being far from zero, on either side.
    signs = [
        wanted * _DIRECTIONS.get(run.metrics[quantity.metric].better, 0) or np.sign(row[0])
        for quantity, row in zip(quantities, found, strict=True)
    ]
    agreement = found * np.array(signs)[:, None]
    defined = np.flatnonzero(~np.isnan(agreement[:, 0])).tolist()
    best = max(defined, key=lambda number: agreement[number, 0], default=None)
    p = {n: _paired_p(agreement[best, 1:] - agreement[n, 1:]) for n in defined if n != best}
    p_holm = dict(zip(p, holm(list(p.values())), strict=True))
    for n, quantity in enumerate(quantities):
        estimate = percentile_interval(found[n, 0], found[n, 1:])
        tests = p.get(n, math.nan), p_holm.get(n, math.nan)
        yield Correlation(quantity, level, coefficient, estimate, n == best, *tests)


def _paired_p(gaps: Floats) -> float:
    """Two-sided: how often the resampled difference falls on the far side of zero."""
    gaps = gaps[~np.isnan(gaps)].round(12)
    rarer = min((gaps <= 0).sum(), (gaps >= 0).sum())
    return min(1.0, 2 * (int(rarer) + 1) / (len(gaps) + 1))
