"""Which differences between systems are real, on each corpus or on each slice of one."""

from __future__ import annotations

import math
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from robo_cli.errors import RoboError, listing, notice
from robo_cli.inputs.files import typed_path
from robo_cli.results.corpora import by_corpus, run_for_statistic, shared_systems
from robo_cli.results.loading import RunSource, find_runs
from robo_cli.results.merging import (
    corpus_difference,
    group_by_corpus,
    notice_left_out,
    why_incomparable,
)
from robo_cli.results.names import Named, metric_list, system_named
from robo_cli.results.records import RecordTable, without_nan
from robo_cli.results.run import Quantity, Run, SystemScores
from robo_cli.results.selection import select_systems, system_labels
from robo_cli.statistics.resampling import (
    MIN_P,
    SIGNIFICANT,
    Estimate,
    holm,
    mean_intervals,
    permutation_tests,
    row_means,
)
from robo_cli.statistics.runs import difference_over_runs

MAX_SYSTEM_PAIRS = 10_000
MAX_SLICES = 100
_CELLS_AT_ONCE = 10_000_000


class Contrast(NamedTuple):
    """One system against another on one metric, over the clusters where both have a score."""

    system: str
    against: str
    quantity: Quantity
    difference: Estimate
    p: float
    p_holm: float
    wins: int
    ties: int
    losses: int
    gain: float  # the difference, signed so that it is positive if the system is the better
    relative_gain: float  # the gain as a share of the other's mean, unless that is 0
    part: str  # the corpus or the slice

    @property
    def pairs(self) -> int:
        return self.wins + self.ties + self.losses

    @property
    def is_significant(self) -> bool:
        return self.p_holm < SIGNIFICANT


@dataclass(repr=False, eq=False)
class Comparison(RecordTable):
    """What `compare` found. It shows as a table in a notebook.

    Attributes:
        runs: For each corpus, all its systems as one `Run`. `run` is the first.
        by: The field that the clusters were sliced by, if any.
        parts: By name, a `Run` for each corpus or slice on which the systems were compared.
        baseline: The name of the system that the others were set against.
        quantities: The metric and statistic of each thing compared.
        contrasts: For each of those, each `part` and each pair of systems, the `difference` with
            its 95% interval, `p`, `p_holm`, `wins`, `ties`, `losses` and `relative_gain`.

    Example:
        >>> run = robo_cli.score({"a": ["x", "y"], "b": ["x y", "y z"]}, ["x y", "y z"])
        >>> robo_cli.compare(run, metric="rouge2").frame()[["system", "difference", "wins"]]
          system  difference  wins
        0      b         1.0     2
    """

    runs: list[Run]
    by: str | None
    parts: dict[str, Run]
    baseline: str
    quantities: list[Quantity]
    contrasts: list[Contrast]

    @property
    def run(self) -> Run:
        return self.runs[0]

    @property
    def has_parts(self) -> bool:
        return bool(self.by) or len(self.runs) > 1

    @property
    def is_tested(self) -> bool:
        return bool(self.contrasts) and any(len(run.clusters) > 1 for run in self.runs)

    def systems(self) -> dict[tuple[str, str], SystemScores]:
        """By part and name."""
        return {(part, s.name): s for part, run in self.parts.items() for s in run.systems}

    def against_baseline(self, quantity: Quantity) -> dict[tuple[str, str], Contrast]:
        """By part and system."""
        chosen = (c for c in self.contrasts if (c.against, c.quantity) == (self.baseline, quantity))
        return {(c.part, c.system): c for c in chosen}

    def records(self) -> list[dict[str, Any]]:
        tested = {(c.part, c.quantity) for c in self.contrasts}
        means = {(part, q): self.parts[part].means(*q) for part, q in tested}
        systems, records = self.systems(), []
        for c in self.contrasts:
            run, mean = self.parts[c.part], means[c.part, c.quantity][c.system]
            record = {
                "system": c.system, "against": c.against, **c.quantity._asdict(),
                "mean": mean.value, "mean_low": mean.low, "mean_high": mean.high,
                "against_mean": means[c.part, c.quantity][c.against].value,
                "difference": c.difference.value, "low": c.difference.low,
                "high": c.difference.high, "p": c.p, "p_holm": c.p_holm,
                "wins": c.wins, "ties": c.ties, "losses": c.losses,
                "signature": systems[c.part, c.system].signature, "corpus": run.corpus.name,
                "pairs": c.pairs, "missing": len(run.clusters) - c.pairs,
                "relative_gain": c.relative_gain,
            }  # fmt: skip
            if any(one.groups for one in self.runs):
                for prefix, name in ("", c.system), ("against_", c.against):
                    system = systems[c.part, name]
                    record[f"{prefix}runs"] = len(system.runs) or 1
                    record[f"{prefix}sd"] = run.deviation(system, c.quantity)
            if self.by:
                record |= {"by": self.by, "slice": run.slice}
            records.append(without_nan(record))
        return records


def compare(
    *runs: RunSource,
    metric: Named | Iterable[Named] = (),
    statistic: str | None = None,
    baseline: Named | None = None,
    all_pairs: bool = False,
    by: str | None = None,
    system: Named | Iterable[Named] = (),
) -> Comparison:
    """Tell which differences between systems are real, with a paired permutation test.

    Args:
        *runs: Runs, lists of runs, or folders of stored ones. Those of one corpus need the same
            references and scoring settings. Systems are compared on each corpus.
        metric: One or several metrics. By default, all that the runs share.
        statistic: For ROUGE, recall, precision or f1. By default it is recall if the systems
            share a word budget or `limit_words`, and else f1.
        baseline: The system that the others are set against, or the folder of its results. By
            default it is the first.
        all_pairs: Set every system against every other.
        by: Compare on each value of this field of the rows or, for "length", on the clusters
            with short, medium and long sources.
        system: One or several systems to compare, in order, each as NAME or NAME=LABEL. A
            pattern such as "ours*=Ours", or one label for several, makes them runs of one system.

    Returns:
        A `Comparison`. Holm's correction covers all the tests on one metric.

    Raises:
        RoboError: There is only one system, or the scores are not comparable.

    Example:
        >>> run = robo_cli.evaluate("demo", method=["lead", "best"])
        >>> [contrast] = robo_cli.compare(run, metric="rouge2").contrasts
        >>> contrast.system, contrast.against, contrast.pairs
        ('best', 'lead', 4)
    """
    found, asked = find_runs(runs), metric_list(metric)
    if folder := _baseline_folder(found, baseline):
        known = {run.folder.resolve() for run in found if run.folder}
        stored = find_runs([folder])
        found = [run for run in stored if run.folder and run.folder.resolve() not in known] + found
    corpora = by_corpus(found, asked)
    if folder:
        baseline = _system_under(folder, corpora)
    wanted = [system] if isinstance(system, str) or callable(system) else system
    if isinstance(wanted, Mapping):
        raise TypeError('system takes a list, such as ["old=Baseline", "new=Ours"]')
    labels, baseline = system_labels(corpora, wanted, baseline)
    corpora = select_systems(corpora, labels)
    if not asked:
        notice_left_out(found, corpora[0])
    if all(len(run.systems) == 1 for run in corpora):
        if len(corpora) > 1:
            raise RoboError(
                "there is only one system on each corpus, and scores on two corpora are not "
                f"comparable: {corpus_difference(corpora[0], corpora[1])}"
            )
        raise RoboError(f"there is only one system, {corpora[0].names[0]}; give two or more")
    comparison = compare_runs(corpora, statistic, baseline, all_pairs=all_pairs, by=by)
    if any(len(run.clusters) == 1 for run in comparison.parts.values()):
        notice("with one cluster, intervals and p say nothing")
    tests = max(Counter(c.quantity for c in comparison.contrasts if c.pairs).values(), default=0)
    if tests * MIN_P >= SIGNIFICANT:
        notice(f"{tests:,} tests are too many: Holm's correction may leave none significant")
    return comparison


def _baseline_folder(runs: Sequence[Run], baseline: Any) -> Path | None:
    """The folder that the baseline is, unless just one system has that name."""
    if not isinstance(baseline, str | os.PathLike) or not (path := typed_path(baseline)).is_dir():
        return None
    namesakes = [run for run in runs if baseline in run.names]
    if not namesakes or len(group_by_corpus(namesakes)) < len(namesakes):
        return path
    inside = [run for run in runs if _is_under(run.folder, path)]
    if inside and not any(baseline in run.names for run in inside):
        raise RoboError(
            f"{baseline} is a system, and also the folder of others; give `baseline=` "
            f"{baseline}/ for that folder, or else {namesakes[0].folder}"
        )
    return None


def _is_under(origin: Path | None, folder: Path) -> bool:
    return origin is not None and origin.resolve().is_relative_to(folder.resolve())


def _system_under(folder: Path, corpora: Sequence[Run]) -> str:
    names = set()
    for run in corpora:
        for name in run.names:
            if _is_under(run.origin_of(name)[0].folder, folder):
                names.add(name)
    if len(names) != 1:
        choices = listing(sorted(names) or corpora[0].names)
        raise RoboError(
            f"{folder} does not hold just one system; give `baseline=` one of {choices}"
        )
    return names.pop()


def compare_runs(
    runs: Sequence[Run],
    statistic: str | None = None,
    baseline: Named | None = None,
    *,
    all_pairs: bool = False,
    by: str | None = None,
) -> Comparison:
    """The systems of a run for each corpus, tested on every metric where they are comparable."""
    base = _baseline(runs, baseline)
    parts: dict[str, Run] = {}
    for run in runs:
        if by:
            corpus = f"{run.corpus.name}, " if len(runs) > 1 else ""
            parts |= {corpus + part.slice: part for part in _slices(run, by)}
        else:
            parts[run.corpus.name] = run
    quantities, contrasts = run_for_statistic(runs).quantities((), statistic), []
    for quantity in quantities:
        if any(why_incomparable(run.systems, quantity.metric) for run in runs):
            continue
        found: list[Contrast] = []
        for name, part in parts.items():
            found += _contrasts(name, part, quantity, _pairs(part, base, all_pairs))
        corrected = holm([contrast.p for contrast in found])
        contrasts += [c._replace(p_holm=p) for c, p in zip(found, corrected, strict=True)]
    return Comparison(list(runs), by, parts, base, quantities, contrasts)


def _baseline(runs: Sequence[Run], asked: Named | None) -> str:
    shared = shared_systems(runs)
    if not asked and shared:
        return shared[0]
    names = list(dict.fromkeys(name for run in runs for name in run.names))
    name = system_named(names, asked or names[0])
    if lacking := [run.corpus.name for run in runs if name not in run.names]:
        raise RoboError(f"the baseline {name} has no scores on {listing(lacking)}; choose another")
    return name


def _slices(run: Run, by: str) -> list[Run]:
    groups = defaultdict[str, list[int]](list)
    if by == "length" and run.source_lengths:
        lengths = np.array(run.source_lengths)
        thirds = np.quantile(lengths, [1 / 3, 2 / 3]).searchsorted(lengths)
        for third in np.unique(thirds):
            places = np.flatnonzero(thirds == third)
            groups[f"{min(lengths[places])} to {max(lengths[places])} words"] = places.tolist()
    elif field := next((name for name in run.fields if name.lower() == by.lower()), None):
        for place, value in enumerate(run.fields[field]):
            groups[value or f"no {by}"].append(place)
    elif by == "length":
        raise RoboError(f"{run.corpus.name} has no sources' lengths; run it again, with sources")
    else:
        kept = f" (it has {listing(run.fields)})" if run.fields else ""
        raise RoboError(
            f"{run.corpus.name} was stored without a field {by}{kept}; "
            f"run it again with `keep_column=` {by}"
        )
    if len(groups) > MAX_SLICES:
        raise RoboError(f"{by} has {len(groups):,} values, over the limit of {MAX_SLICES} slices")
    return [replace(run.subset(places), slice=name) for name, places in groups.items()]


def _pairs(run: Run, baseline: str, all_pairs: bool) -> list[tuple[str, str]]:
    others = [name for name in run.names if name != baseline]
    pairs = [(name, baseline) for name in others]
    if all_pairs:
        if (count := math.comb(len(run.systems), 2)) > MAX_SYSTEM_PAIRS:
            raise RoboError(
                f"{count:,} pairs of systems are over the limit of {MAX_SYSTEM_PAIRS:,}"
            )
        pairs += [(later, earlier) for earlier, later in combinations(others, 2)]
    return pairs


def _contrasts(
    part: str, run: Run, quantity: Quantity, pairs: list[tuple[str, str]]
) -> Iterator[Contrast]:
    values = dict(zip(run.names, run.values(quantity), strict=True))
    systems = dict(zip(run.names, run.systems, strict=True))
    direction = run.metrics[quantity.metric].direction
    step = max(1, _CELLS_AT_ONCE // len(run.clusters))
    for start in range(0, len(pairs), step):
        some = pairs[start : start + step]
        theirs = np.array([values[against] for _, against in some])
        table = np.array([values[system] for system, _ in some]) - theirs
        their_means = row_means(np.where(np.isnan(table), np.nan, theirs)).tolist()
        differences, p_values = mean_intervals(table), permutation_tests(table)
        for row, (system, against) in enumerate(some):
            if systems[system].runs or systems[against].runs:
                sides = (run.values_by_run(systems[name], quantity) for name in (system, against))
                differences[row], p_values[row] = difference_over_runs(*sides)
            signs = np.sign(table[row]) * direction
            wins, ties, losses = (int((signs == sign).sum()) for sign in (1, 0, -1))
            gain, p = direction * differences[row].value, p_values[row]
            share = gain / abs(their_means[row]) if their_means[row] else math.nan
            yield Contrast(
                system, against, quantity, differences[row], p=p, p_holm=p, wins=wins, ties=ties,
                losses=losses, gain=gain, relative_gain=share, part=part,
            )  # fmt: skip
