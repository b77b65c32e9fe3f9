from pathlib import Path

import click

from robo_cli.commands.options import PATH, Checked, force_option, metrics_option
from robo_cli.commands.plot import STYLES, file_name, folder_of
from robo_cli.commands.results import results_format
from robo_cli.commands.terminal import print_records
from robo_cli.errors import RoboError, notice
from robo_cli.metrics.rouge import STATISTICS
from robo_cli.settings.parsers import choice

_OTHER_FORMATS = (".jpg", ".jpeg", ".eps", ".tiff", ".csv", ".json", ".md", ".tex", ".txt")


@click.command()
@click.argument("results", nargs=-1, required=True, type=PATH)
@click.option("--against", required=True, metavar="NAME", help="The metric to agree with.")
@metrics_option
@click.option(
    "--statistic",
    type=Checked(choice(*STATISTICS)),
    metavar="|".join(STATISTICS),
    help="Show only this statistic of ROUGE.",
)
@results_format
@click.option(
    "--output",
    type=PATH,
    metavar="FILE|DIR",
    help="The figure, as .png, .svg or .pdf.  [default: RESULTS/correlations-NAME.png]",
)
@force_option
def correlate(
    results: tuple[Path, ...],
    against: str,
    metrics: list[str],
    statistic: str | None,
    style: str,
    output: Path | None,
    force: bool,
) -> None:
    """Tell which metric agrees with people's ratings.

    \b
    Example:
      robo score rated.jsonl --metric all --given relevance --output results
      robo correlate results --against relevance
    """
    from robo_cli.reporting.correlations import correlation_figure, correlation_tables
    from robo_cli.results import correlation
    from robo_cli.writing import write_files

    if output and output.suffix.lower() in _OTHER_FORMATS and not output.is_dir():
        raise RoboError("--output is the figure, as .png, .svg or .pdf; tables are printed")
    found = correlation.correlate(*results, against=against, metric=metrics, statistic=statistic)
    if style in ("csv", "json"):
        records = found.records()
        print_records(records, list(records[0]), style)
    else:
        click.echo("\n\n".join(table.render(style) for table in correlation_tables(found, style)))
    path = output or folder_of(results[0])
    if path.is_dir() or path.suffix.lower()[1:] not in STYLES:
        path /= file_name(f"correlations-{found.against.metric}.png")
    figure = correlation_figure(found, path.suffix.lower()[1:])
    write_files(path.parent, {path.name: figure}, force=force)
    notice(f"the figure is {path}")
