from pathlib import Path
from typing import Any

import click

from robo_cli.commands.evaluate import results_format
from robo_cli.commands.options import PATH
from robo_cli.commands.terminal import print_records
from robo_cli.settings import METRICS, STATISTICS


@click.command()
@click.argument("results", nargs=-1, required=True, type=PATH)
@click.option(
    "--metric",
    type=click.Choice(METRICS, case_sensitive=False),
    metavar="NAME",
    help="[default: rouge2]",
)
@click.option(
    "--statistic", type=click.Choice(STATISTICS), default=STATISTICS[0], show_default=True
)
@click.option(
    "--baseline", metavar="SYSTEM", help="What the others are set against.  [default: the first]"
)
@click.option("--all-pairs", is_flag=True, help="Set every system against every other.")
@results_format
def compare(results: tuple[Path, ...], style: str, **options: Any) -> None:
    """Tell which differences between systems are real.

    \b
    Example:
      robo compare results/evaluate --baseline cosine --format latex
    """
    from robo_cli.experiments import comparison, store
    from robo_cli.reporting.scores import comparison_records, comparison_table

    found = comparison.compare(store.find_runs(results), **options)
    if style in ("csv", "json"):
        records = comparison_records(found)
        print_records(records, list(records[0]), style)
    else:
        click.echo(comparison_table(found).render(style))
