"""Runs and comparisons as tables for people, and as records for programs."""

from collections.abc import Sequence
from typing import Any

from robo_cli.experiments.comparison import Comparison
from robo_cli.experiments.results import Entrant, Run
from robo_cli.metrics.rouge import STATISTICS
from robo_cli.reporting.tables import Table, with_interval
from robo_cli.statistics.resampling import mean_intervals

SIGNIFICANT = 0.05


def label(system: Entrant) -> str:
    return f"{system.name} (ceiling)" if system.ceiling else system.name


def metric_title(metric: str, statistic: str) -> str:
    return f"ROUGE-{metric.removeprefix('rouge')} {statistic.replace('f1', 'F1')}"


def signature_notes(systems: Sequence[Entrant]) -> list[str]:
    names: dict[str, list[str]] = {}
    for system in systems:
        names.setdefault(system.signature, []).append(system.name)
    if len(names) == 1:
        return [f"Signature: {systems[0].signature}"]
    return [f"Signature of {', '.join(sharing)}: {text}" for text, sharing in names.items()]


def score_table(run: Run, most: int | None = None) -> Table:
    """Each system's means, or those of the `most` best on the main metric."""
    cut = most is not None and len(run.systems) > most
    numbers = run.ranking()[:most] if cut else list(range(len(run.systems)))
    metrics, several = [run.main_metric] if cut else run.metrics, len(run.clusters) > 1
    means = {
        (metric, statistic): mean_intervals(run.values(metric, statistic)[numbers])
        for metric in metrics
        for statistic in STATISTICS
    }
    systems = [run.systems[number] for number in numbers]
    rows = [
        [label(system), metric]
        + [
            with_interval(e) if several else f"{e.value:.4f}"
            for e in (means[metric, s][n] for s in STATISTICS)
        ]
        for metric in metrics
        for n, system in enumerate(systems)
    ]
    title = f"{run.caption}: means with 95% intervals" if several else run.caption
    if cut:
        title += f", for the best {most} of {len(run.systems):,} systems"
    return Table(title, ["system", "metric", *STATISTICS], rows, signature_notes(systems))


def score_record(run: Run) -> dict[str, Any]:
    means = {(m, s): run.means(m, s) for m in run.metrics for s in STATISTICS}
    header, *rows = run.table()
    return {
        "corpus": run.corpus._asdict(),
        "settings": run.settings,
        "systems": [
            system._asdict()
            | {
                "scores": {
                    m: {s: means[m, s][system.name]._asdict() for s in STATISTICS}
                    for m in run.metrics
                }
            }
            for system in run.systems
        ],
        "clusters": [dict(zip(header[:-2], row, strict=False)) for row in rows],
    }


def comparison_table(comparison: Comparison) -> Table:
    labels = {system.name: label(system) for system in comparison.systems}
    means = dict(zip(labels, map(with_interval, comparison.means), strict=True))
    opponents = list(dict.fromkeys(contrast.against for contrast in comparison.contrasts))
    rows = [[labels[opponents[0]], means[opponents[0]], "", "", "", "", ""]]
    rows += [
        [
            labels[c.system],
            means[c.system],
            c.against,
            with_interval(c.difference, sign="+"),
            _p(c.p),
            _p(c.p_holm) + " *" * (c.p_holm < SIGNIFICANT),
            f"{c.wins}/{c.ties}/{c.losses}",
        ]
        for c in comparison.contrasts
    ]
    table = [["system", "mean", "against", "difference", "p", "p (Holm)", "win/tie/loss"], *rows]
    title = f"{metric_title(comparison.metric, comparison.statistic)} on {comparison.caption}"
    if len(opponents) == 1:
        table, title = [row[:2] + row[3:] for row in table], f"{title}, against {opponents[0]}"
    notes = [
        f"95% bootstrap intervals; paired permutation test; * marks p (Holm) under {SIGNIFICANT}.",
        f"Signature: {comparison.signature}",
    ]
    return Table(title, table[0], table[1:], notes)


def _p(value: float) -> str:
    return f"{value:.4f}" if value >= 0.0001 else f"{value:.0e}"


def comparison_records(comparison: Comparison) -> list[dict[str, Any]]:
    means = dict(zip((system.name for system in comparison.systems), comparison.means, strict=True))
    return [
        {
            "system": c.system, "against": c.against,
            "metric": comparison.metric, "statistic": comparison.statistic,
            "mean": means[c.system].value, "mean_low": means[c.system].low,
            "mean_high": means[c.system].high, "against_mean": means[c.against].value,
            "difference": c.difference.value, "low": c.difference.low, "high": c.difference.high,
            "p": c.p, "p_holm": c.p_holm, "wins": c.wins, "ties": c.ties, "losses": c.losses,
            "signature": comparison.signature,
        }
        for c in comparison.contrasts
    ]  # fmt: skip
