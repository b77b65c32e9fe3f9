from __future__ import annotations

import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from robo_cli import __version__
from robo_cli.commands.base import command
from robo_cli.commands.options import COMPARING, PATH, WEIGHING, setting_options, typed_settings
from robo_cli.commands.results import results_format
from robo_cli.commands.terminal import print_records, stdout_to_stderr
from robo_cli.settings.table import PAIR_DEFAULTS

if TYPE_CHECKING:
    from robo_cli.pairs.evaluation import Agreement
    from robo_cli.reporting.tables import Table

_NAMED = (*COMPARING, *WEIGHING, "language")  # the settings that decide a result
_COLUMNS = ("measure", "metric", "value", "low", "high", "threshold", "file", "settings")
_OPTIMISTIC = "Thresholds are chosen on these same pairs, so accuracy is optimistic."


@command("evaluate-pairs", common="--columns --ratings --measure --k --format")
@click.argument("file", type=PATH)
@click.option(
    "--columns",
    nargs=3,
    metavar="A B LABEL",
    help="Column names, or numbers from 1, if they cannot be told.",
)
@click.option(
    "--ratings", is_flag=True, help="Take the values as ratings, even if they look like two labels."
)
@results_format
@setting_options(
    *COMPARING,
    *WEIGHING,
    "encoding",
    "language",
    repeated=COMPARING,
    defaults=PAIR_DEFAULTS | {"measure": "all"},
)
def evaluate_pairs(
    file: Path, columns: tuple[str, ...] | None, ratings: bool, style: str, **options: Any
) -> None:
    """Judge measures on labelled or rated pairs.

    FILE is CSV, TSV or JSON Lines. Ratings give Spearman and Pearson; two labels give AUC and the
    accuracy at the best threshold.

    \b
    Example:
      robo evaluate-pairs pairs.csv --measure robo --measure cosine
    """
    from robo_cli.measures.scorers import notice_unused_measure_options
    from robo_cli.pairs.evaluation import PairSet
    from robo_cli.pairs.labelled import are_labelled, read_pairs
    from robo_cli.running.plan import Plan
    from robo_cli.settings import spell

    plan = Plan("pairs").with_settings(PAIR_DEFAULTS | {"measure": "all"} | typed_settings(options))
    systems, base = plan.systems(), plan.base
    notice_unused_measure_options(typed_settings(options), [system.settings for system in systems])
    rows = read_pairs(file, base.encoding, columns or ())
    pairs = PairSet(rows, base, labelled=not ratings and are_labelled(rows, file))
    with stdout_to_stderr():
        results = [found for one in systems for found in pairs.evaluate(one.name, one.settings)]
    values = base.record() | {"language": pairs.language}
    shared = [name for name in _NAMED if name != "measure" and name not in plan.axes]
    used = "|".join([*(f"{name}:{spell(values[name])}" for name in shared), f"robo:{__version__}"])
    if style in ("csv", "json"):
        print_records([_record(result, file.name, used) for result in results], _COLUMNS, style)
    else:
        title = f"{file.name}, {len(rows):,} pairs, with 95% intervals"
        click.echo(_table(title, results, used, labelled=pairs.labelled).render(style))


def _record(result: Agreement, file: str, used: str) -> dict[str, Any]:
    numbers = map(_finite, (*result.estimate, result.threshold))
    return dict(zip(_COLUMNS, (result.measure, result.metric, *numbers, file, used), strict=True))


def _table(title: str, results: list[Agreement], used: str, *, labelled: bool) -> Table:
    """Every measure by the first metric, and then by the second."""
    from robo_cli.reporting.tables import Table, with_interval

    header, notes = ["measure", "metric", "value"], [f"Settings: {used}"]
    if labelled:
        header.append("threshold")
        notes.insert(0, _OPTIMISTIC)
    rows = []
    for result in sorted(results, key=lambda result: result.metric != results[0].metric):
        threshold = "" if result.threshold is None else f"{result.threshold:z.4f}"
        row = [result.measure, result.metric, with_interval(result.estimate), threshold]
        rows.append(row[: len(header)])
    return Table(title, header, rows, notes)


def _finite(value: float | None) -> float | None:
    """JSON has no NaN, which is the correlation of a measure that gives every pair one score."""
    return value if value is not None and math.isfinite(value) else None
