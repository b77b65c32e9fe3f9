from pathlib import Path

import click

from robo_cli.commands.options import PATH
from robo_cli.commands.terminal import say


@click.command()
@click.argument("results", type=PATH)
@click.option(
    "--system", "systems", multiple=True, metavar="NAME", help="Show only these systems' summaries."
)
@click.option(
    "--cluster", "clusters", multiple=True, metavar="ID", help="Show only these clusters."
)
@click.option("--output", type=PATH, metavar="FILE|DIR", help="[default: RESULTS/report.html]")
def report(
    results: Path, systems: tuple[str, ...], clusters: tuple[str, ...], output: Path | None
) -> None:
    """Write one HTML page of figures, tables and summaries.

    \b
    Example:
      robo report results/evaluate --cluster T07_C1
    """
    from robo_cli.experiments.store import find_runs
    from robo_cli.reporting.page import render_page
    from robo_cli.reporting.saving import save

    page = render_page(find_runs([results]), systems, clusters)
    path = output or (results if results.is_dir() else results.parent)
    if path.is_dir() or path.suffix.lower() not in (".html", ".htm"):
        path /= "report.html"
    save({path: page.encode()})
    say(str(path))
