"""Which differences between systems are real."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from robo_cli.errors import RoboError, notice, unknown
from robo_cli.results.loading import find_runs
from robo_cli.results.run import Name, Quantity, Run, listed, stored_name
from robo_cli.results.together import notice_left_out, obstacle, together
from robo_cli.statistics.resampling import Estimate, holm, mean_intervals, permutation_tests

if TYPE_CHECKING:
    import pandas as pd

MOST_PAIRS = 10_000
_CELLS_AT_ONCE = 10_000_000


class Contrast(NamedTuple):
    """One system against another on one metric. A win is a cluster where it does better."""

    system: str
    against: str
    quantity: Quantity
    difference: Estimate
    p: float
    p_holm: float
    wins: int
    ties: int
    losses: int


@dataclass(repr=False, eq=False)
class Comparison:
    """What `compare` found. It shows as a table in a notebook.

    Attributes:
        run: All the systems as one `Run`.
        baseline: The name of the system that the others were set against.
        quantities: The metric and statistic of each thing compared.
        contrasts: For each of those and each pair of systems, the `difference` with its 95%
            interval, `p`, `p_holm`, `wins`, `ties` and `losses`.

    Example:
        >>> run = robo_cli.score({"a": ["x", "y"], "b": ["x y", "y z"]}, ["x y", "y z"])
        >>> robo_cli.compare(run, metric="rouge2").frame()[["system", "difference", "wins"]]
          system  difference  wins
        0      b         1.0     2
    """

    run: Run
    baseline: str
    quantities: list[Quantity]
    contrasts: list[Contrast]

    def records(self) -> list[dict[str, Any]]:
        means = {quantity: self.run.means(*quantity) for quantity in self.quantities}
        signatures = {system.name: system.signature for system in self.run.systems}
        return [
            {
                "system": c.system, "against": c.against, **c.quantity._asdict(),
                "mean": mean.value, "mean_low": mean.low, "mean_high": mean.high,
                "against_mean": means[c.quantity][c.against].value,
                "difference": c.difference.value, "low": c.difference.low,
                "high": c.difference.high, "p": c.p, "p_holm": c.p_holm,
                "wins": c.wins, "ties": c.ties, "losses": c.losses,
                "signature": signatures[c.system],
            }
            for c in self.contrasts
            for mean in [means[c.quantity][c.system]]
        ]  # fmt: skip

    def frame(self) -> pd.DataFrame:
        """A row for each contrast, with the columns of `robo compare --format csv`."""
        import pandas as pd

        return pd.DataFrame(self.records())

    def __repr__(self) -> str:
        return self.frame().drop(columns="signature").round(4).to_string(index=False)

    def _repr_html_(self) -> str:
        return self.frame().drop(columns="signature").round(4).to_html(index=False, max_rows=60)


def compare(
    *runs: Run | str | os.PathLike[str],
    metric: Name | Iterable[Name] = (),
    statistic: str | None = None,
    baseline: Name | None = None,
    all_pairs: bool = False,
) -> Comparison:
    """Tell which differences between systems are real, with a paired permutation test.

    Args:
        *runs: Runs, or folders of stored ones, with the same references and scoring settings.
        metric: One or several metrics. By default, all that the runs share.
        statistic: For ROUGE, recall, precision or f1. By default it is recall if the systems
            share a word budget or `limit_words`, and else f1.
        baseline: The system that the others are set against. By default it is the first.
        all_pairs: Set every system against every other.

    Returns:
        A `Comparison`. Holm's correction covers the pairs of each metric.

    Raises:
        RoboError: There is only one system, or the scores are not comparable.

    Example:
        >>> run = robo_cli.evaluate("demo", method=["lead", "best"])
        >>> [contrast] = robo_cli.compare(run, metric="rouge2").contrasts
        >>> contrast.system, contrast.against, contrast.wins + contrast.ties + contrast.losses
        ('best', 'lead', 4)
    """
    found, asked = find_runs(runs), listed(metric)
    run = together(found, asked)
    if not asked:
        notice_left_out(found, run)
    names = [system.name for system in run.systems]
    if len(names) < 2:
        raise RoboError(f"there is only one system, {names[0]}; give two or more")
    if len(run.clusters) < 2:
        notice("with one cluster, intervals and p say nothing")
    known = {*names, *(system.name for other in found for system in other.systems)}
    base = system_number(names, stored_name(baseline, known)) if baseline else 0
    others = [number for number in range(len(names)) if number != base]
    pairs = [(number, base) for number in others]
    if all_pairs:
        if len(names) * len(others) // 2 > MOST_PAIRS:
            raise RoboError(f"{len(names)} systems make over {MOST_PAIRS:,} pairs; use --baseline")
        pairs += [(later, earlier) for earlier, later in combinations(others, 2)]
    quantities = run.quantities((), statistic)
    contrasts = [c for quantity in quantities for c in _contrasts(run, quantity, pairs)]
    return Comparison(run, names[base], quantities, contrasts)


def comparable_metrics(run: Run) -> list[str]:
    """Those on which a run's own systems can be tested against each other."""
    if len(run.systems) < 2 or len(run.clusters) < 2:
        return []
    return [metric for metric in run.metrics if not obstacle(run.systems, metric)]


def system_number(names: Sequence[str], name: str) -> int:
    """The system of this name or, if several runs have one, the first of those."""
    if name in names:
        return names.index(name)
    for number, label in enumerate(names):
        if label.startswith(f"{name} ("):
            return number
    raise unknown("system", name, names)


def _contrasts(run: Run, quantity: Quantity, pairs: list[tuple[int, int]]) -> list[Contrast]:
    values = run.values(quantity)
    direction = -1 if run.metrics[quantity.metric].better == "lower" else 1
    differences, p_values, records = [], [], []
    step = max(1, _CELLS_AT_ONCE // len(run.clusters))
    for start in range(0, len(pairs), step):
        gaps = np.array([values[a] - values[b] for a, b in pairs[start : start + step]])
        differences += mean_intervals(gaps)
        p_values += permutation_tests(gaps)
        signs = np.sign(gaps * direction)
        records += [[int((row == sign).sum()) for sign in (1, 0, -1)] for row in signs]
    found = zip(pairs, differences, p_values, holm(p_values), records, strict=True)
    return [
        Contrast(run.systems[a].name, run.systems[b].name, quantity, difference, p, p_holm, *record)
        for (a, b), difference, p, p_holm, record in found
    ]
