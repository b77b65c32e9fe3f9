from pathlib import Path

import click

from robo_cli.commands.options import PATH, baseline_option, shown_score_options
from robo_cli.commands.terminal import say
from robo_cli.errors import RoboError


@click.command()
@click.argument("results", type=PATH)
@click.option(
    "--system", "systems", multiple=True, metavar="NAME", help="Show only these systems' summaries."
)
@click.option(
    "--cluster", "clusters", multiple=True, metavar="ID", help="Show only these clusters."
)
@shown_score_options
@baseline_option
@click.option("--output", type=PATH, metavar="FILE|DIR", help="[default: RESULTS/report.html]")
def report(
    results: Path,
    systems: tuple[str, ...],
    clusters: tuple[str, ...],
    metric: str | None,
    statistic: str | None,
    baseline: str | None,
    output: Path | None,
) -> None:
    """Write one HTML page of figures, tables and summaries.

    \b
    Example:
      robo report results/evaluate --cluster T07_C1
    """
    from robo_cli.experiments.store import find_runs
    from robo_cli.reporting.page import render_page
    from robo_cli.reporting.saving import save

    if output and output.suffix.lower() in (".pdf", ".md", ".tex") and not output.is_dir():
        raise RoboError(f"the report is an HTML page; name it {output.with_suffix('.html')}")
    runs = [run.about(metric, statistic) for run in find_runs([results])]
    page = render_page(runs, systems, clusters, baseline)
    path = output or (results if results.is_dir() else results.parent)
    if path.is_dir() or path.suffix.lower() not in (".html", ".htm"):
        path /= "report.html"
    save({path: page.encode()})
    say(str(path))
