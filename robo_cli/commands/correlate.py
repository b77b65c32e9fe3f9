from pathlib import Path
from typing import Any

import click

from robo_cli.commands.base import command
from robo_cli.commands.options import PATH, ParsedValue, field_options, force_option, metrics_option
from robo_cli.commands.plot import FIGURE_FORMATS, file_name, folder_of
from robo_cli.commands.results import results_format
from robo_cli.commands.terminal import print_records
from robo_cli.errors import RoboError, notice
from robo_cli.metrics.rouge import STATISTICS
from robo_cli.settings.parsers import choice

_OTHER_FORMATS = (".jpg", ".jpeg", ".eps", ".tiff", ".csv", ".json", ".md", ".tex", ".txt")


@command(common="--against --metric --level --coefficient --output")
@click.argument("results", nargs=-1, required=True, type=PATH)
@click.option(
    "--against",
    required=True,
    multiple=True,
    metavar="NAME",
    help="The rating or metric to agree with; repeatable.",
)
@metrics_option
@click.option(
    "--statistic",
    type=ParsedValue(choice(*STATISTICS)),
    metavar="|".join(STATISTICS),
    help="Show only this statistic of ROUGE.",
)
@click.option(
    "--level",
    multiple=True,
    type=click.Choice(["summary", "system", "pooled"], case_sensitive=False),
    help="Correlate for each input, over systems' means, or over all; repeatable.  "
    "[default: summary]",
)
@click.option(
    "--coefficient",
    type=click.Choice(["pearson", "spearman", "kendall"], case_sensitive=False),
    help="[default: spearman]",
)
@field_options("id-column", "system-column")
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
    metrics: list[str],
    level: tuple[str, ...],
    coefficient: str | None,
    style: str,
    output: Path | None,
    force: bool,
    **asked: Any,
) -> None:
    """Tell which metric agrees with people's ratings.

    RESULTS are stored runs, or tables with a row for each system and id, whose other numbers are
    the metrics. Several are joined. A table gets a figure only with --output.
    CSV and JSON have every level and coefficient, unless some are chosen.

    \b
    Examples:
      robo correlate scores.csv --against human --level system --level summary
      robo correlate results ratings.xlsx --against human
      robo score rated.jsonl --metric all --given relevance --output results
      robo correlate results --against relevance
    """
    from robo_cli.reporting.correlations import correlation_figure, correlation_table
    from robo_cli.results import correlation
    from robo_cli.writing import write_files

    if output and output.suffix.lower() in _OTHER_FORMATS and not output.is_dir():
        raise RoboError("--output is the figure, as .png, .svg or .pdf; tables are printed")
    is_table = style not in ("csv", "json")
    if is_table:
        level = level or ("summary",)
    found = correlation.correlate(*results, metric=metrics, level=level, **asked)
    shown = coefficient or "spearman"
    if is_table:
        click.echo(correlation_table(found, shown, style).render(style))
    else:
        records = [r for r in found.records() if coefficient in (None, r["coefficient"])]
        print_records(records, list(records[0]), style)
    if not output and correlation.is_score_table(results[0]):
        return  # The table's folder is the user's, and not one of robo's.
    path = output or folder_of(results[0])
    if path.is_dir() or path.suffix.lower()[1:] not in FIGURE_FORMATS:
        path /= file_name(f"correlations-{'+'.join(c.metric for c in found.criteria)}.png")
    figure = correlation_figure(found, shown, path.suffix.lower()[1:])
    write_files(path.parent, {path.name: figure}, force=force)
    notice(f"the figure is {path}")
