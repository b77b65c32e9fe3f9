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
from robo_cli.settings import READING, SCORING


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
@_field_option("--system-column", multiple=False, help="The name of each row's system.")
@_field_option(
    "--given",
    "ratings",
    help="A rating to keep as a metric; NAME:lower if lower is better. Repeatable.",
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
    from robo_cli.corpus.catalog import open_corpus
    from robo_cli.corpus.outputs.reading import read_paths
    from robo_cli.corpus.outputs.roles import Roles
    from robo_cli.running.scoring import Scorer

    ratings = [name for names in options["ratings"] for name in names.split(",")]
    scorer, execution = Scorer(typed_settings(options), ratings), execution_of(options)
    named = Roles(
        summaries=options["columns"],
        references=options["reference_columns"],
        source=options["source_column"],
        system=options["system_column"],
        ratings=list(scorer.ratings),
    )
    corpus = open_corpus(options["corpus"], scorer.settings.encoding) if options["corpus"] else None
    if corpus:
        corpus.require_apart(execution.output)
    paths = options["summaries"], options["references"], options["sources"]
    outputs = read_paths(*paths, scorer.reading(named), corpus=corpus, by_line=line_by_line)
    with prints_aside():
        run = scorer.run(outputs, execution)
    print_runs([run], style, statistic)
