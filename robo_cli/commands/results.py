"""How the commands that make or compare runs print them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from robo_cli.commands.options import format_option
from robo_cli.commands.terminal import print_csv, print_json
from robo_cli.errors import listing, notice

if TYPE_CHECKING:
    from robo_cli.results.comparison import Comparison
    from robo_cli.results.run import Quantity, Run
    from robo_cli.running.runner import Execution

results_format = format_option("text", "csv", "json", "markdown", "latex")


def execution_of(options: dict[str, Any]) -> Execution:
    from robo_cli.running.runner import Execution

    return Execution(*(options[name] for name in Execution._fields))


def print_run(run: Run, style: str, statistic: str | None, most: int | None = None) -> None:
    """A run's scores: all of them with their comparison, or the `most` best of a grid."""
    from robo_cli.reporting import scores
    from robo_cli.reporting.records import run_record

    if run.folder:
        notice(f"results are in {run.folder}")
    if statistic and not run.statistic_among(run.metrics, statistic):
        notice(f"--statistic has no effect on {listing(run.metrics)}")
        statistic = None
    quantities, points = run.quantities((), statistic), style != "text"
    if style == "csv":
        if statistic:
            notice("--statistic has no effect on CSV, which has them all")
        print_csv(run.rows())
    elif style == "json":
        print_json(run_record(run, statistic, contrasted=most is None))
    elif most and len(run.systems) > most:
        click.echo(scores.best_table(run, most, statistic, points=points).render(style))
    elif len(run.systems) == 1 and style == "text" and not statistic:
        click.echo(scores.statistics_table(run).render(style))
    else:
        comparison = None if most else scores.comparison_within(run, statistic)
        detailed = [run.main_metric] if style == "text" else []
        print_scores(run, quantities, comparison, detailed, style)


def print_scores(
    run: Run,
    quantities: Sequence[Quantity],
    comparison: Comparison | None,
    detailed: Sequence[str],
    style: str,
) -> None:
    """The table of means, and the differences on the metrics in `detailed`."""
    from robo_cli.reporting.scores import contrast_table, score_table

    points = style != "text"
    tables = [score_table(run, quantities, comparison, points=points)]
    if comparison:
        chosen = [quantity for quantity in comparison.quantities if quantity.metric in detailed]
        tables += [contrast_table(comparison, quantity, points=points) for quantity in chosen]
    if style == "text" and len(tables) > 1:
        # In a terminal the notes come last, where the eye lands.
        tables[0], tables[-1] = (
            tables[0]._replace(notes=()),
            tables[-1]._replace(notes=tables[0].notes),
        )
    click.echo("\n\n".join(table.render(style) for table in tables))
