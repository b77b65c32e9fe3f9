from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from robo_cli.commands.options import (
    EVALUATING,
    corpus_option,
    execution_options,
    format_option,
    given,
    setting_options,
)
from robo_cli.commands.terminal import print_csv, print_json
from robo_cli.errors import notice

if TYPE_CHECKING:
    from robo_cli.experiments.recording import Execution
    from robo_cli.experiments.results import Run

results_format = format_option("text", "csv", "json", "markdown", "latex")


def execution_of(options: dict[str, Any]) -> Execution:
    from robo_cli.experiments.recording import Execution

    return Execution(*(options[name] for name in Execution._fields))


def print_run(run: Run, style: str, most: int | None = None) -> None:
    """A run's scores: all of them with their comparison, or the `most` best of a grid."""
    from robo_cli.experiments.comparison import comparable, compare
    from robo_cli.reporting import scores

    contrasted = most is None and comparable(run)
    if style == "csv":
        print_csv(run.table())
    elif style == "json":
        contrasts = scores.comparison_records(compare([run])) if contrasted else []
        print_json(scores.score_record(run) | {"comparison": contrasts})
    elif contrasted:
        click.echo(scores.score_table(run)._replace(notes=()).render(style) + "\n")
        click.echo(scores.comparison_table(compare([run])).render(style))
    else:
        click.echo(scores.score_table(run, most).render(style))
    if run.folder:
        notice(f"results are in {run.folder}")


@click.command()
@corpus_option
@setting_options(*EVALUATING, repeated=EVALUATING)
@results_format
@execution_options()
def evaluate(corpus: str | None, style: str, **options: Any) -> None:
    """Summarize a corpus and score the summaries.

    An option given several times is tried at each value.

    \b
    Example:
      robo evaluate --measure robo --measure cosine --lambda 0.8
    """
    from robo_cli.experiments.plan import Plan
    from robo_cli.experiments.runner import run_plan

    plan = Plan("evaluate", corpus=corpus).with_settings(given(options))
    print_run(run_plan(plan, execution_of(options))[0], style)
