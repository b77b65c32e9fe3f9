from pathlib import Path
from typing import Any

import click

from robo_cli.commands.help import command
from robo_cli.commands.options import (
    PATH,
    corpus_option,
    execution_options,
    given,
    setting_options,
    statistic_option,
)
from robo_cli.commands.results import execution_of, print_run, results_format
from robo_cli.commands.terminal import prints_aside
from robo_cli.errors import RoboError
from robo_cli.settings import READING, SCORING, Settings


@command()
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
@statistic_option
@results_format
@execution_options()
def score(
    summaries: tuple[Path, ...],
    references: tuple[Path, ...],
    line_by_line: bool,
    corpus: str | None,
    statistic: str | None,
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
    from robo_cli.corpus.outside.tasks import of_files, of_many
    from robo_cli.experiments.scoring import score_task

    if references and corpus:
        raise RoboError("give --reference or --corpus, not both")
    if line_by_line and not references:
        raise RoboError("--line-by-line needs --reference")
    settings, execution = Settings.named(given(options)), execution_of(options)
    if references:
        task = of_files(summaries, references, settings, line_by_line)
    else:
        task = of_many(summaries, corpus, settings, execution.output)
    with prints_aside():
        run = score_task(task, given(options), execution)
    print_run(run, style, statistic)
