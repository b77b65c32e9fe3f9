from typing import Any

from robo_cli.commands.base import command
from robo_cli.commands.options import (
    CORPUS_FIELDS,
    EVALUATING,
    execution_options,
    field_options,
    setting_options,
    statistic_option,
    typed_settings,
)
from robo_cli.commands.results import corpora_option, execution_of, print_runs, results_format
from robo_cli.commands.terminal import stdout_to_stderr


@command(common="--corpus --method --measure --words --max-sentences --metric --output")
@corpora_option
@setting_options(*EVALUATING, repeated=EVALUATING)
@field_options(*CORPUS_FIELDS)
@statistic_option
@results_format
@execution_options()
def evaluate(corpora: tuple[str, ...], statistic: str | None, style: str, **options: Any) -> None:
    """Summarize a corpus and score the summaries.

    An option given several times is tried at each value.

    \b
    Examples:
      robo evaluate --measure robo --measure cosine --lambda 0.8
      robo evaluate --corpus rpm2 --corpus news.jsonl --method lead --method best
      robo evaluate --method best --method mine:summarize --metric rouge2 --metric mine:quality
    """
    from robo_cli.running.evaluation import run_plan
    from robo_cli.running.plan import Plan

    plan = Plan("evaluate", corpora=corpora or [None]).with_fields(options)
    plan = plan.with_settings(typed_settings(options))
    with stdout_to_stderr():
        [runs] = run_plan(plan, execution_of(options), statistic)
    print_runs(runs, style, statistic)
