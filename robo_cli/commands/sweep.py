from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from robo_cli.commands.base import command
from robo_cli.commands.options import (
    CORPUS_FIELDS,
    EVALUATING,
    PATH,
    execution_options,
    field_options,
    option_group,
    setting_options,
    statistic_option,
    typed_settings,
)
from robo_cli.commands.results import corpora_option, execution_of, print_runs, results_format
from robo_cli.commands.terminal import stdout_to_stderr

if TYPE_CHECKING:
    from robo_cli.running.plan import Plan

_SHOWN = 10
_COMMON = "--corpus --split --k --lambda --measure --metric --output --force"


_sweep_options = option_group(
    corpora_option,
    setting_options(*EVALUATING, repeated=EVALUATING),
    field_options(*CORPUS_FIELDS),
    statistic_option,
    results_format,
    execution_options("results"),
)


def _run(
    plan: Plan, corpora: tuple[str, ...], statistic: str | None, style: str, **options: Any
) -> None:
    from robo_cli.running.evaluation import run_plan

    plan = replace(plan, corpora=corpora or plan.corpora).with_fields(options)
    plan = plan.with_settings(typed_settings(options))
    with stdout_to_stderr():
        *grids, last = run_plan(plan, execution_of(options), statistic)
    # Standard output can hold only one CSV table or JSON value, so only the last run is printed.
    for grid in grids if style not in ("csv", "json") else ():
        print_runs(grid, style, statistic, _SHOWN)
        click.echo()
    print_runs(last, style, statistic, _SHOWN)


@command(common=_COMMON)
@click.argument("config", type=PATH)
@_sweep_options
def sweep(config: Path, **options: Any) -> None:
    """Evaluate every point of a config's grid.

    Options override the config. An interrupted sweep resumes when it is run again.

    \b
    Example:
      robo sweep configs/sensitivity.yaml
    """
    from robo_cli.running.config import read_config

    _run(read_config(config), **options)


def _paper_sweep(axis: str, figure: int) -> click.Command:
    text = f"Sweep {axis}, as in the paper's Figure {figure}.\n\nWith no config, the paper's grid."
    example = f"\b\nExample:\n  robo sweep-{axis} configs/{axis}.yaml"

    @command(f"sweep-{axis}", help=f"{text}\n\n{example}", common=_COMMON)
    @click.argument("config", type=PATH, required=False)
    @_sweep_options
    def sweep_axis(config: Path | None, **options: Any) -> None:
        from robo_cli.running.config import paper_plan

        _run(paper_plan(axis, config), **options)

    return sweep_axis


sweep_k = _paper_sweep("k", 2)
sweep_lambda = _paper_sweep("lambda", 1)
