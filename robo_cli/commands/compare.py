import json
from pathlib import Path
from typing import Any

import click

from robo_cli.commands.base import command
from robo_cli.commands.options import (
    PATH,
    ParsedValue,
    baseline_option,
    metrics_option,
    statistic_option,
    system_option,
)
from robo_cli.commands.results import print_tables, results_format
from robo_cli.commands.terminal import FAILED_STATUS, print_records
from robo_cli.errors import RoboError, notice
from robo_cli.settings.parsers import PERCENTAGE


@command()
@click.argument("results", nargs=-1, required=True, type=PATH)
@metrics_option
@statistic_option
@baseline_option
@system_option
@click.option("--all-pairs", is_flag=True, help="Set every system against every other.")
@click.option(
    "--by",
    metavar="FIELD|length",
    help="Compare on each value of a field of the rows, or on short, medium and long sources.",
)
@click.option(
    "--worst",
    type=click.IntRange(1),
    metavar="N",
    help="Show the clusters where each system loses most, with their texts.",
)
@click.option(
    "--fail-if-worse",
    is_flag=True,
    help=f"Exit with {FAILED_STATUS} if a system is significantly worse than --baseline, "
    "and with 1 if robo cannot tell.",
)
@click.option(
    "--tolerance",
    type=ParsedValue(PERCENTAGE),
    metavar=PERCENTAGE.metavar,
    help="The loss that does not matter. The gate then passes only if a larger one is ruled out.",
)
@results_format
def compare(
    results: tuple[Path, ...],
    metrics: list[str],
    statistic: str | None,
    worst: int | None,
    fail_if_worse: bool,
    tolerance: float | None,
    style: str,
    **asked: Any,
) -> None:
    """Set stored systems side by side, and tell which differences are real.

    \b
    Examples:
      robo compare results/ --baseline lead --format latex
      robo compare candidate/ --baseline released/ --fail-if-worse --tolerance 1%
    """
    from robo_cli.reporting.differences import loss_table
    from robo_cli.reporting.scores import comparison_tables
    from robo_cli.results import comparison
    from robo_cli.results.gate import decide, gated_metrics, require_one_baseline
    from robo_cli.results.loading import find_runs
    from robo_cli.results.losses import Loss, worst_losses
    from robo_cli.text.safety import visible

    if tolerance is not None and not fail_if_worse:
        raise RoboError("--tolerance is for the gate; give --fail-if-worse too")
    if fail_if_worse and not asked["baseline"]:
        raise RoboError("the gate needs --baseline: a system's name, or the folder of its results")
    runs = find_runs(results)
    found = comparison.compare(runs, metric=metrics, statistic=statistic, **asked)
    run = found.run
    shown = list(run.metrics) if metrics else run.headline_metrics
    detailed = list(run.metrics) if metrics else [run.main_metric]
    decision = None
    if fail_if_worse:
        if not Path(asked["baseline"]).is_dir():
            require_one_baseline(found, asked["baseline"])
        origins = [origin for one in found.runs for origin, _ in one.origins.values()]
        gated = shown if metrics else gated_metrics([*runs, *origins])
        decision = decide(found, gated, statistic, tolerance)
    losses: list[Loss] = []
    if worst:
        for quantity in (q for q in found.quantities if q.metric in detailed):
            losses += worst_losses(found, quantity, worst)
        if not losses:
            notice(f"no system loses to {found.baseline} on any cluster")
    if style not in ("csv", "json"):
        # A paper's table marks the differences from the baseline, and does not list them.
        listed = detailed if style == "text" or asked["all_pairs"] else []
        tables = comparison_tables(found, listed, points=style != "text")
        print_tables([*tables, *(loss_table(loss, run) for loss in losses)], style)
    elif worst:
        records = [loss._asdict() for loss in losses]
        if style == "csv":
            for record in records:
                record["references"] = json.dumps(record["references"], ensure_ascii=False)
        print_records(records, Loss._fields, style)
    else:
        records = [record for record in found.records() if record["metric"] in shown]
        print_records(records, list(records[0]), style)
    if decision:
        click.echo(visible(decision.line), err=True)
        if not decision.has_passed:
            raise click.exceptions.Exit(FAILED_STATUS)
