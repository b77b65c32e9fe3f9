from typing import Any

import click

from robo_cli.commands.help import SectionOption, command
from robo_cli.commands.options import (
    PATH,
    Decorator,
    corpus_option,
    execution_options,
    setting_options,
    statistic_option,
    typed_settings,
)
from robo_cli.commands.results import execution_of, print_runs, results_format
from robo_cli.commands.terminal import prints_aside
from robo_cli.metrics import metrics_of
from robo_cli.settings import READING, SCORING, Settings


def _field_option(*names: str, help: str, multiple: bool = True) -> Decorator[Any]:
    section = "Fields of JSON, CSV and TSV"
    return click.option(
        *names, cls=SectionOption, section=section, metavar="NAME", multiple=multiple, help=help
    )


@command()
@click.argument("summaries", nargs=-1, required=True, type=PATH)
@click.option(
    "--reference",
    "references",
    multiple=True,
    type=PATH,
    metavar="PATH",
    help="A reference, or a folder of them; repeatable.",
)
@click.option(
    "--source",
    "sources",
    multiple=True,
    type=PATH,
    metavar="PATH",
    help="What was summarized, for the metrics that read it; repeatable.",
)
@click.option("--line-by-line", is_flag=True, help="Each line of a text file is a summary.")
@corpus_option
@setting_options("split", *SCORING, *READING, everyday=("rouge-like", "rouge-stem"))
@_field_option("--column", "columns", help="The summary to score; repeat it for several systems.")
@_field_option("--reference-column", "reference_columns", help="A reference; repeatable.")
@_field_option("--source-column", multiple=False, help="What was summarized.")
@_field_option(
    "--given",
    "ratings",
    help="A number to keep as a metric, such as a person's rating; repeatable.",
)
@statistic_option
@results_format
@execution_options()
def score(line_by_line: bool, statistic: str | None, style: str, **options: Any) -> None:
    """Score summaries made by anything, with ROUGE or other metrics.

    SUMMARIES are text files, each with one summary or one a line; folders with a file for each
    cluster; or JSON Lines, JSON or CSV with a row for each summary. The references lie beside them,
    or come from --reference or --corpus.

    \b
    Examples:
      robo score summary.txt --reference a.txt --reference b.txt
      robo score test.hypo --reference test.target --line-by-line --rouge-like perl --rouge-stem
      robo score mine/ theirs/ --corpus rpm2 --metric rouge2 --metric rougeSU4
      robo score rated.jsonl --metric support --given consistency --output results
    """
    from robo_cli.corpus.outside.reading import read_task
    from robo_cli.corpus.outside.task import Inputs
    from robo_cli.running.scoring import inputs_of, score_task

    settings, execution = Settings.named(typed_settings(options)), execution_of(options)
    needed, read = inputs_of(metrics_of(settings))
    inputs = Inputs(
        summaries=options["summaries"],
        references=options["references"],
        sources=options["sources"],
        corpus=options["corpus"],
        split=settings.split,
        encoding=settings.encoding,
        output=execution.output,
        columns=options["columns"],
        reference_columns=options["reference_columns"],
        source_column=options["source_column"],
        given=list(
            dict.fromkeys(name for names in options["ratings"] for name in names.split(","))
        ),
        needed=needed,
        read=read,
    )
    task = read_task(inputs, by_line=line_by_line)
    with prints_aside():
        run = score_task(task, typed_settings(options), execution)
    print_runs([run], style, statistic)
