from pathlib import Path
from typing import Any

import click

from robo_cli.commands.evaluate import execution_of, print_run, results_format
from robo_cli.commands.options import (
    PATH,
    corpus_option,
    execution_options,
    given,
    setting_options,
)
from robo_cli.settings import READING, SCORING, Settings


@click.command()
@click.argument("summaries", nargs=-1, required=True, type=PATH)
@click.option(
    "--reference",
    "references",
    multiple=True,
    type=PATH,
    metavar="FILE",
    help="Repeatable, or a folder of them.",
)
@click.option("--line-by-line", is_flag=True, help="Score each line against the references' own.")
@corpus_option
@setting_options("split", *SCORING, *READING)
@results_format
@execution_options()
def score(
    summaries: tuple[Path, ...],
    references: tuple[Path, ...],
    line_by_line: bool,
    corpus: str | None,
    style: str,
    **options: Any,
) -> None:
    """Score summaries made by anything, with ROUGE.

    Give a file and its references; or folders, each a system with a file per cluster of the
    corpus; or JSON Lines with `id`, `summary`, and `references` unless a corpus has them.

    \b
    Examples:
      robo score summary.txt --reference a.txt --reference b.txt
      robo score mine/ theirs/ --corpus rpm2 --metric rouge2 --metric rougeSU4
    """
    from robo_cli.experiments import scoring

    settings = Settings.named(given(options))
    execution = execution_of(options)
    run = scoring.score(summaries, references, corpus, settings, execution, by_line=line_by_line)
    print_run(run, style)
