"""How the commands that make or compare runs print them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

import click

from robo_cli.commands.options import format_option
from robo_cli.commands.terminal import print_csv, print_json
from robo_cli.errors import listing, notice

if TYPE_CHECKING:
    from robo_cli.reporting.tables import Table
    from robo_cli.results.run import Run
    from robo_cli.running.runner import Execution

corpora_option = click.option(
    "--corpus",
    "corpora",
    multiple=True,
    metavar="NAME|PATH",
    help="Repeatable. If not given: $ROBO_CORPUS, else RPM2 if installed, else the demo.",
)
results_format = format_option("text", "csv", "json", "markdown", "latex")


def execution_of(options: dict[str, Any]) -> Execution:
    from robo_cli.running.runner import Execution

    return Execution(*(options[name] for name in Execution._fields))


def print_runs(
    runs: Sequence[Run], style: str, statistic: str | None, top: int | None = None
) -> None:
    """The scores of a run for each corpus, with their comparison. A grid shows its `top` best."""
    from robo_cli.reporting import scores
    from robo_cli.results.comparison import compare_runs
    from robo_cli.results.corpora import with_shared_metrics
    from robo_cli.results.merging import notice_left_out

    first = runs[0]
    if first.folder:
        notice(f"results are in {first.folder.parent if len(runs) > 1 else first.folder}")
    if statistic and not first.statistic_among(first.metrics, statistic):
        notice(f"--statistic has no effect on {listing(first.metrics)}")
        statistic = None
    if style == "csv":
        if statistic:
            notice("--statistic has no effect on CSV, which has them all")
        print_csv(chain(first.rows(), *(islice(run.rows(), 1, None) for run in runs[1:])))
        return
    points = style != "text"
    is_large = top is not None and len(first.systems) > top
    comparison = None
    # Corpora that each selected their own point may have different systems.
    if not is_large and all(run.names == first.names for run in runs):
        comparison = compare_runs(with_shared_metrics(runs), statistic)
        notice_left_out(runs, comparison.run)
    if style == "json":
        contrasts = comparison.records() if comparison else []
        records = [_record(run, contrasts) for run in runs]
        if len(runs) == 1:
            print_json(records[0])  # Its clusters are written one at a time.
        else:
            print_json([record | {"clusters": list(record["clusters"])} for record in records])
    elif comparison is None:
        tables = [scores.best_table(run, top or 1, statistic, points=points) for run in runs]
        print_tables(tables, style)
    elif len(runs) == len(first.systems) == 1 and style == "text" and not statistic:
        print_tables([scores.statistics_table(first)], style)
    else:
        detailed = [first.main_metric] if not points and top is None else []
        print_tables(scores.comparison_tables(comparison, detailed, points=points), style)


def _record(run: Run, contrasts: list[dict[str, Any]]) -> dict[str, Any]:
    """A run as one JSON value."""
    from robo_cli.results.records import without_nan

    means = {
        metric: {name: run.means(metric, name) for name in scale.statistics}
        for metric, scale in run.metrics.items()
    }
    systems = [
        {
            "name": system.name,
            "point": system.point,
            "signature": system.signature,
            "ceiling": system.maximizes is not None,
            "scores": {
                metric: {
                    name: without_nan(mean[system.name]._asdict()) for name, mean in found.items()
                }
                for metric, found in means.items()
            },
            "missing": {metric: system.missing(metric) for metric in run.metrics},
        }
        for system in run.systems
    ]
    rows = run.rows()
    header = next(rows)
    return {
        "corpus": run.corpus._asdict(),
        "settings": run.settings,
        "systems": systems,
        # The last two columns, the corpus and the signature, are given above.
        "clusters": (dict(zip(header[:-2], row, strict=False)) for row in rows),
        "comparison": [
            record
            for record in contrasts
            if record["corpus"] == run.corpus.name and record["metric"] in run.headline_metrics
        ],
    }


def print_tables(tables: Iterable[Table], style: str) -> None:
    click.echo("\n\n".join(table.render(style) for table in tables))
