from pathlib import Path
from typing import Any

import click

from robo_cli.commands.base import command
from robo_cli.commands.options import (
    PATH,
    baseline_option,
    force_option,
    metrics_option,
    statistic_option,
    system_option,
)
from robo_cli.commands.plot import folder_of
from robo_cli.commands.terminal import say
from robo_cli.errors import RoboError


@command()
@click.argument("results", nargs=-1, required=True, type=PATH)
@system_option
@click.option(
    "--cluster", "clusters", multiple=True, metavar="ID", help="Show only these clusters."
)
@metrics_option
@statistic_option
@baseline_option
@click.option("--output", type=PATH, metavar="FILE|DIR", help="[default: RESULTS/report.html]")
@force_option
def report(results: tuple[Path, ...], output: Path | None, force: bool, **view: Any) -> None:
    """Write one HTML page of figures, tables and summaries.

    \b
    Example:
      robo report results/evaluate --cluster T07_C1
    """
    from robo_cli.reporting.page import View, render_page
    from robo_cli.results.loading import find_readable_runs
    from robo_cli.results.store import PAGE
    from robo_cli.writing import write_files

    if output and output.suffix.lower() in (".pdf", ".md", ".tex") and not output.is_dir():
        raise RoboError(f"the report is an HTML page; name it {output.with_suffix('.html')}")
    runs, damage = find_readable_runs(results)
    page = render_page(runs, View(**view))
    path = output or folder_of(results[0])
    if path.is_dir() or path.suffix.lower() not in (".html", ".htm"):
        path /= PAGE
    write_files(path.parent, {path.name: page.encode()}, force=force)
    say(str(path))
    if damage:
        raise damage
