from typing import Any

from robo_cli.commands.help import command
from robo_cli.commands.options import (
    EVALUATING,
    corpus_option,
    execution_options,
    setting_options,
    statistic_option,
    typed_settings,
)
from robo_cli.commands.results import execution_of, print_run, results_format
from robo_cli.commands.terminal import prints_aside


@command()
@corpus_option
@setting_options(*EVALUATING, repeated=EVALUATING, everyday=["measure"])
@statistic_option
@results_format
@execution_options()
def evaluate(corpus: str | None, statistic: str | None, style: str, **options: Any) -> None:
    """Summarize a corpus and score the summaries.

    An option given several times is tried at each value.

    \b
    Examples:
      robo evaluate --measure robo --measure cosine --lambda 0.8
      robo evaluate --method best --method mine:summarize --metric rouge2 --metric mine:quality
    """
    from robo_cli.running.evaluation import run_plan
    from robo_cli.running.plan import Plan

    plan = Plan("evaluate", corpus=corpus).with_settings(typed_settings(options))
    with prints_aside():
        [run] = run_plan(plan, execution_of(options))
    print_run(run, style, statistic)
