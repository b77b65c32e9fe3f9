from pathlib import Path

import click

from robo_cli.commands.options import PATH, baseline_option, metrics_option, statistic_option
from robo_cli.commands.results import print_scores, results_format
from robo_cli.commands.terminal import print_records


@click.command()
@click.argument("results", nargs=-1, required=True, type=PATH)
@metrics_option
@statistic_option
@baseline_option
@click.option("--all-pairs", is_flag=True, help="Set every system against every other.")
@results_format
def compare(
    results: tuple[Path, ...],
    metrics: list[str],
    statistic: str | None,
    baseline: str | None,
    all_pairs: bool,
    style: str,
) -> None:
    """Set stored systems side by side, and tell which differences are real.

    \b
    Example:
      robo compare results/ --baseline lead --format latex
    """
    from robo_cli.results import comparison

    found = comparison.compare(
        *results,
        metric=metrics,
        statistic=statistic,
        baseline=baseline,
        all_pairs=all_pairs,
    )
    run = found.run
    if style in ("csv", "json"):
        listed = run.metrics if metrics else run.headline_metrics
        records = [record for record in found.records() if record["metric"] in listed]
        print_records(records, list(records[0]), style)
    else:
        detailed = list(run.metrics) if metrics else [run.main_metric]
        print_scores(
            run, found.quantities, found, detailed if style == "text" or all_pairs else [], style
        )
