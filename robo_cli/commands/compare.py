from pathlib import Path
from typing import Any

import click

from robo_cli.commands.evaluate import results_format
from robo_cli.commands.options import PATH, baseline_option, shown_score_options
from robo_cli.commands.terminal import print_records


@click.command()
@click.argument("results", nargs=-1, required=True, type=PATH)
@shown_score_options
@baseline_option
@click.option("--all-pairs", is_flag=True, help="Set every system against every other.")
@results_format
def compare(
    results: tuple[Path, ...], metric: str | None, statistic: str | None, style: str, **options: Any
) -> None:
    """Tell which differences between systems are real.

    \b
    Example:
      robo compare results/evaluate --baseline cosine --format latex
    """
    from robo_cli.experiments import comparison, store
    from robo_cli.reporting.scores import comparison_records, comparison_table

    runs = [run.about(metric, statistic) for run in store.find_runs(results)]
    found = comparison.compare(runs, **options)
    if style in ("csv", "json"):
        records = comparison_records(found)
        print_records(records, list(records[0]), style)
    else:
        click.echo(comparison_table(found).render(style))
