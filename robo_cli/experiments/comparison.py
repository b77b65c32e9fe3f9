"""Which differences between systems are real."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from robo_cli.errors import RoboError, look_up, notice
from robo_cli.experiments.results import Entrant, Run
from robo_cli.experiments.signature import differences
from robo_cli.statistics.resampling import Estimate, holm, mean_intervals, permutation_p

MOST_PAIRS = 10_000


class Contrast(NamedTuple):
    system: str
    against: str
    difference: Estimate
    p: float
    p_holm: float
    wins: int
    ties: int
    losses: int


class Comparison(NamedTuple):
    caption: str
    metric: str
    statistic: str
    signature: str
    systems: list[Entrant]
    means: list[Estimate]
    contrasts: list[Contrast]


def comparable(run: Run) -> bool:
    several = len(run.systems) > 1 and len(run.clusters) > 1
    return several and len({system.signature for system in run.systems}) == 1


def compare(
    runs: Sequence[Run],
    *,
    baseline: str | None = None,
    all_pairs: bool = False,
) -> Comparison:
    """Each system against the baseline, which is the first unless named, or against every other."""
    first, systems = runs[0], _entrants(runs)
    for system in systems:
        if unlike := differences(systems[0].signature, system.signature):
            raise RoboError(
                f"the scores of {systems[0].name} and {system.name} are not comparable: "
                f"their signatures differ in {'; '.join(unlike)}"
            )
    if len(systems) < 2:
        raise RoboError(f"there is only one system, {systems[0].name}; give two or more")
    if len(first.clusters) < 2:
        notice("with one cluster, intervals and p say nothing")
    # Equal signatures mean equal clusters, but not the same order.
    values = np.concatenate(
        [r.values(first.main_metric, first.statistic)[:, np.argsort(r.clusters)] for r in runs]
    )
    values = np.ascontiguousarray(values[:, np.argsort(np.argsort(first.clusters))])
    numbers = {system.name: number for number, system in enumerate(systems)}
    base = look_up("system", baseline, numbers) if baseline else 0
    pairs = [(n, base) for n in range(len(systems)) if n != base]
    if all_pairs:
        if len(systems) * (len(systems) - 1) // 2 > MOST_PAIRS:
            raise RoboError(
                f"{len(systems)} systems make over {MOST_PAIRS:,} pairs; use --baseline"
            )
        pairs = [(later, earlier) for earlier, later in combinations(range(len(systems)), 2)]
    gaps = np.array([values[ours] - values[theirs] for ours, theirs in pairs])
    p_values = [permutation_p(gap) for gap in gaps]
    contrasts = [
        Contrast(
            systems[ours].name, systems[theirs].name, difference, p, corrected,
            int((gap > 0).sum()), int((gap == 0).sum()), int((gap < 0).sum()),
        )
        for (ours, theirs), gap, difference, p, corrected in zip(
            pairs, gaps, mean_intervals(gaps), p_values, holm(p_values), strict=True
        )
    ]  # fmt: skip
    signature = systems[0].signature
    return Comparison(
        first.caption,
        first.main_metric,
        first.statistic,
        signature,
        systems,
        mean_intervals(values),
        contrasts,
    )


def _entrants(runs: Sequence[Run]) -> list[Entrant]:
    """Every run's systems. One whose name is taken twice is also called by its folder."""
    counts = Counter(system.name for run in runs for system in run.systems)
    return [
        system._replace(name=f"{system.name} ({run.folder})") if counts[system.name] > 1 else system
        for run in runs
        for system in run.systems
    ]
