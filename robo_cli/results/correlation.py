"""Which metric agrees with another, such as people's ratings."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial, reduce
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from robo_cli.errors import RoboError, listing, look_up, notice
from robo_cli.inputs.columns import Columns, as_names
from robo_cli.inputs.files import typed_path
from robo_cli.inputs.frames import holds_rows, rereadable
from robo_cli.inputs.tables import TableSource, is_table
from robo_cli.progress import track
from robo_cli.results.loading import RunSource, find_runs, is_in_run
from robo_cli.results.merging import merge, notice_left_out
from robo_cli.results.names import Named, metric_list
from robo_cli.results.records import RecordTable, without_nan
from robo_cli.results.run import Quantity, Run, Scale
from robo_cli.results.score_table import run_of_table, with_table
from robo_cli.settings.parsers import name_of
from robo_cli.statistics.agreement import COEFFICIENTS, LEVELS
from robo_cli.statistics.resampling import (
    SEED,
    Estimate,
    Floats,
    draws,
    holm,
    percentile_interval,
)

_CORRELATION_RESAMPLES = 2_000
MAX_INPUTS = 50_000


class Correlation(NamedTuple):
    """p is from a paired test against the best metric for that criterion, level and coefficient."""

    quantity: Quantity
    level: str
    coefficient: str
    estimate: Estimate
    best: bool
    p: float
    p_holm: float
    against: Quantity
    pairs: int  # the summaries that have both scores


@dataclass(repr=False, eq=False)
class Correlations(RecordTable):
    """What `correlate` found. It shows as a table in a notebook.

    Attributes:
        run: The scores that were correlated.
        criteria: The metrics and statistics to agree with. `against` is the first.
        levels: The levels that a table shows.
        rows: For each metric, criterion, `level` and `coefficient`, the `estimate` with its 95%
            interval, whether it is the `best`, and the `p` of its difference from the best.

    Example:
        >>> run = robo_cli.score(["a", "a b", "a b c"], ["a b c"] * 3, metric=["rouge1", "words"])
        >>> found = robo_cli.correlate(run, against="words", statistic="recall").frame()
        >>> found[["level", "coefficient", "value"]].round(3).values.tolist()[-1]
        ['pooled', 'kendall', 1.0]
    """

    run: Run
    criteria: list[Quantity]
    rows: list[Correlation]
    levels: list[str]

    @property
    def against(self) -> Quantity:
        return self.criteria[0]

    def records(self) -> list[dict[str, Any]]:
        return [
            without_nan({
                **row.quantity._asdict(), "level": row.level, "coefficient": row.coefficient,
                **row.estimate._asdict(), "best": row.best, "p": row.p, "p_holm": row.p_holm,
                "against": row.against.metric, "pairs": row.pairs,
            })
            for row in self.rows
        ]  # fmt: skip


def correlate(
    *runs: RunSource | TableSource,
    against: Named | Iterable[Named],
    metric: Named | Iterable[Named] = (),
    statistic: str | None = None,
    level: str | Iterable[str] | None = None,
    id_column: str | None = None,
    system_column: str | Iterable[str] | None = None,
) -> Correlations:
    """Give each metric's Pearson, Spearman and Kendall correlation with one or several criteria.

    The levels are `summary` (across systems for each input, and then averaged), `system` (of the
    systems' means) and `pooled` (over all summaries). Intervals resample both systems and inputs.

    Args:
        *runs: Runs, or folders of stored ones, on the same inputs. Summaries that several of
            them scored count once, with the metrics of all. Also tables of scores or ratings, with
            a row for each system and id, which are joined by those. Their numbers are metrics.
        against: One or several metrics to agree with, such as ratings given with the summaries.
        metric: One or several metrics to judge. By default, all the others.
        statistic: For ROUGE, only recall, precision or f1. By default, all three.
        level: One or several levels. By default all three, of which a table shows `summary`.
        id_column: A table's field that names each input, if it has no usual name.
        system_column: The same for the field that names each row's system.

    Returns:
        `Correlations`, whose `frame()` is a pandas table.

    Raises:
        RoboError: The runs lack a metric, or `against` is the same for every summary.

    Example:
        >>> run = robo_cli.evaluate("demo", method=["lead", "best"], metric=["rouge1", "rouge2"])
        >>> robo_cli.correlate(run, against="rouge2").frame().shape
        (27, 12)
    """
    asked, targets = metric_list(metric), metric_list(against)
    if not targets:
        raise RoboError("give a metric to agree with, as `against=`")
    run = _one_run(runs, targets, asked, Columns(system=as_names(system_column), id=id_column))
    if len(run.clusters) > MAX_INPUTS:
        raise RoboError(f"correlate takes up to {MAX_INPUTS:,} inputs, not {len(run.clusters):,}")
    criteria = run.quantities(targets, run.statistic_among(targets, statistic))
    left_out = {criterion.metric for criterion in criteria}
    if asked and len(criteria) > 1:  # A criterion that is also a metric is set against the others.
        left_out -= {quantity.metric for quantity in run.quantities(asked)}
    judged = _judged(run, left_out, statistic)
    if flat := [c.metric for c in criteria if not _varies(run.values(c))]:
        raise RoboError(f"{flat[0]} is the same for every summary that has it, so it ranks none")
    named = [level] if isinstance(level, str) else list(level or ())
    shown = _usable_levels(run, criteria, named or ["summary"], is_asked=bool(named))
    levels = shown if named or len(run.systems) == 1 else list(LEVELS)
    # Every metric gets the same resamples, which pairs the tests.
    systems, inputs = _resamples(len(run.systems), SEED), _resamples(len(run.clusters), SEED + 1)

    @cache
    def coefficients(criterion: Quantity, level: str, q: Quantity, rival: Quantity) -> Floats:
        """Those of `q`, by resample and then by kind, on the summaries that the rival has too."""
        own, lacking = run.values(q), np.isnan(run.values(rival))
        if rival != q and np.isnan(own[lacking]).all():
            return coefficients(criterion, level, q, q)
        return LEVELS[level](np.where(lacking, np.nan, own), run.values(criterion), systems, inputs)

    jobs = list(product(criteria, levels, judged))
    for criterion, level_name, q in track(jobs, len(jobs), "Correlating"):
        coefficients(criterion, level_name, q, q)
    rows: list[Correlation] = []
    for criterion, level_name, name in product(criteria, levels, COEFFICIENTS):
        of_level = partial(coefficients, criterion, level_name)
        rows += _tested(run, criterion, level_name, name, judged, of_level)
    rows.sort(key=lambda row: judged.index(row.quantity))
    return Correlations(run, criteria, rows, shown)


def is_score_table(source: object) -> bool:
    if not isinstance(source, str | os.PathLike):
        return holds_rows(source)
    path = typed_path(source)
    return is_table(path) and path.exists() and not is_in_run(path)


def _one_run(
    sources: Sequence[Any], targets: list[Named], asked: list[Named], named: Columns
) -> Run:
    """The runs as one, with the columns of each table."""
    tables, stored = [], []
    for source in map(rereadable, sources):
        if not is_score_table(source):
            stored.append(source)
            continue
        table = typed_path(source) if isinstance(source, str | os.PathLike) else source
        tables.append(run_of_table(table, named, [*map(name_of, targets)], [*map(name_of, asked)]))
    if named.used() and not tables:
        raise RoboError("`id_column=` and `system_column=` name the fields of a table of scores")
    if tables and not stored:
        return reduce(with_table, tables)
    runs = find_runs(stored)
    if any(set(run.clusters) != set(runs[0].clusters) for run in runs):
        raise RoboError("the runs are of different clusters; correlate one corpus at a time")
    in_tables = {name for table in tables for name in table.metrics}
    wanted = [name for name in (*targets, *asked) if name_of(name) not in in_tables]
    run = merge(runs, wanted if asked else (), across_folders=True)
    if not asked:
        notice_left_out(runs, run)
    return reduce(with_table, tables, run)


def _resamples(count: int, seed: int) -> Floats:
    """How often each item is drawn. The first row draws each once, and so is the data itself."""
    return np.vstack([np.ones(count), *draws(count, _CORRELATION_RESAMPLES, seed)])


def _judged(run: Run, left_out: set[str], statistic: str | None) -> list[Quantity]:
    chosen = [q for q in run.quantities((), statistic) if q.metric not in left_out]
    if not chosen:
        raise RoboError(
            f"there is no other metric to correlate, among {listing(run.metrics)}; "
            "give a run or a table of scores beside it"
        )
    if statistic:
        return chosen
    return [Quantity(q.metric, s) for q in chosen for s in run.metrics[q.metric].statistics]


def _varies(scores: Floats) -> bool:
    return len(np.unique(scores[~np.isnan(scores)])) > 1


def _usable_levels(
    run: Run, criteria: list[Quantity], levels: list[str], *, is_asked: bool
) -> list[str]:
    """The levels, with `pooled` in place of any that these scores cannot give."""
    for level in levels:
        look_up("level", level, LEVELS)
    if len(run.systems) == 1 and levels != ["pooled"]:
        notice("with one system, only the pooled level can be measured")
        return ["pooled"]
    if "summary" in levels and not all(any(map(_varies, run.values(c).T)) for c in criteria):
        if is_asked:
            notice("the ratings never tell two systems apart on one input, so they are pooled")
        levels = ["pooled" if level == "summary" else level for level in levels]
    return list(dict.fromkeys(levels))


def _tested(
    run: Run,
    criterion: Quantity,
    level: str,
    coefficient: str,
    judged: list[Quantity],
    coefficients: Callable[[Quantity, Quantity], Floats],
) -> Iterator[Correlation]:
    """`coefficients` gives a metric's, on the summaries that a rival has too."""
    scale, column = run.metrics[criterion.metric], COEFFICIENTS.index(coefficient)
    found = {q: coefficients(q, q)[:, column] for q in judged}

    def agreement(q: Quantity, rival: Quantity) -> Floats:
        values = coefficients(q, rival)[:, column]
        return values * _sign_of_agreement(run.metrics[q.metric], scale, values[0])

    def lead(q: Quantity, rival: Quantity) -> Floats:
        """By how much `q` agrees better, in the data and then in each resample."""
        return agreement(q, rival) - agreement(rival, q)

    rivals = [q for q in judged if q.metric != criterion.metric and not math.isnan(found[q][0])]
    if scale.given and scale.better == "neither":
        notice(f"the run does not say which end of {criterion.metric} is better, so none is best")
        rivals = []
    best = next((q for q in rivals if all(lead(q, rival)[0] >= 0 for rival in rivals)), None)
    if rivals and not best:
        notice("no metric beats each other one on the summaries that both have, so none is best")
    p = {q: _paired_p(lead(best, q)[1:]) for q in rivals if best and q != best}
    p_holm = dict(zip(p, holm(list(p.values())), strict=True))
    for q, values in found.items():
        estimate = percentile_interval(values[0], values[1:])
        tests = p.get(q, math.nan), p_holm.get(q, math.nan)
        pairs = int((~np.isnan(run.values(q) + run.values(criterion))).sum())
        yield Correlation(q, level, coefficient, estimate, q == best, *tests, criterion, pairs)


def _sign_of_agreement(metric: Scale, criterion: Scale, correlation: float) -> float:
    """A metric with no known direction agrees as strongly as it correlates, with either sign."""
    if metric.better == "neither":
        return math.copysign(1, correlation)
    return metric.direction * criterion.direction


def _paired_p(differences: Floats) -> float:
    """Two-sided: how often the resampled difference falls on the far side of zero."""
    differences = differences[~np.isnan(differences)].round(12)
    rarer = min((differences <= 0).sum(), (differences >= 0).sum())
    return min(1.0, 2 * (int(rarer) + 1) / (len(differences) + 1))
