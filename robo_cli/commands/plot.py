from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from robo_cli.commands.base import command
from robo_cli.commands.options import (
    PATH,
    baseline_option,
    force_option,
    format_option,
    metrics_option,
    statistic_option,
    system_option,
)
from robo_cli.commands.terminal import say
from robo_cli.errors import RoboError, notice

if TYPE_CHECKING:
    from robo_cli.results.run import Run

FIGURE_FORMATS = ("png", "svg", "pdf")


@command()
@click.argument("results", nargs=-1, required=True, type=PATH)
@format_option(*FIGURE_FORMATS)
@metrics_option
@statistic_option
@baseline_option
@system_option
@click.option("--paper", is_flag=True, help="Lay the published curves beside ours.")
@click.option(
    "--no-title",
    is_flag=True,
    help="Draw no title and no signature, which is then only in the file's metadata.",
)
@click.option("--output", type=PATH, metavar="DIR", help="[default: beside each run's scores]")
@force_option
def plot(
    results: tuple[Path, ...],
    style: str,
    metrics: list[str],
    statistic: str | None,
    baseline: str | None,
    system: tuple[str, ...],
    paper: bool,
    no_title: bool,
    output: Path | None,
    force: bool,
) -> None:
    """Draw every figure that the results under a folder allow.

    Runs that are comparable are also drawn together, and so are the corpora of one experiment.

    \b
    Example:
      robo plot results/ --format pdf
    """
    from robo_cli.reporting.figures import draw
    from robo_cli.results.corpora import across_corpora, run_for_statistic
    from robo_cli.results.loading import find_readable_runs
    from robo_cli.results.merging import comparable_groups, merge
    from robo_cli.results.selection import select_systems, system_labels

    if output and output.suffix.lower()[1:] in FIGURE_FORMATS and not output.is_dir():
        raise RoboError("--output is a folder, as a run may have several figures; see --format")
    runs, damage = find_readable_runs(results)
    if paper:
        _require_paper_sweeps(runs, metrics, statistic)
    targets = []
    for run in runs:
        assert run.folder
        prefix = f"{run.name}-{run.folder.resolve().name}-" if output else ""
        targets.append(([run], output or run.folder, prefix))
    if len({target[1:] for target in targets}) < len(runs):
        raise RoboError("two runs have the same name and corpus; plot them to different folders")
    experiments = across_corpora(runs)
    if baseline and not experiments:
        notice("--baseline has no effect on the figures of one corpus")
    groups = [[merge(group)] for group in comparable_groups(runs, metrics)] + experiments
    for number, group in enumerate(groups, 1):
        prefix = "together-" if number == 1 else f"together-{number}-"
        targets.append((group, output or folder_of(results[0]), prefix))
    labels, baseline = system_labels(
        [run for some, _, _ in targets for run in some], system, baseline
    )
    for some, folder, prefix in targets:
        if not (corpora := select_systems(some, labels)):
            continue
        run, files = run_for_statistic(corpora), {}
        for quantity in run.quantities(metrics or run.headline_metrics, statistic):
            # A file's name has the metric and the statistic, unless they are the default ones.
            suffix = f"-{quantity.metric}" if metrics or quantity.metric != run.main_metric else ""
            suffix += f"-{statistic}" if statistic == quantity.statistic else ""
            drawn = draw(
                corpora, quantity, style, baseline=baseline, paper=paper, titled=not no_title
            )
            for name, content in drawn:
                files[f"{prefix}{name}{suffix}.{style}"] = content
        _save(folder, files, force)
    if damage:
        raise damage


def folder_of(results: Path) -> Path:
    return results if results.is_dir() else results.parent


def file_name(name: str) -> str:
    """A file's name, without any character of a user's name that a file system would refuse."""
    return re.sub(r"[^\w.=+-]", "-", name)


def _save(folder: Path, files: dict[str, bytes], force: bool) -> None:
    from robo_cli.writing import write_files

    named = {file_name(name): content for name, content in files.items()}
    if len(named) < len(files):
        raise RoboError("two metrics would give one file name; draw them one at a time")
    write_files(folder, named, force=force)
    for name in named:
        say(str(folder / name))


def _require_paper_sweeps(runs: list[Run], metrics: list[str], statistic: str | None) -> None:
    from robo_cli.reporting.published import comparable_axis

    rule = "--paper is for the paper's sweeps of k or lambda: RPM2 test, ASCII tokens, 100 words"
    fitting = [
        run
        for run in runs
        if any(comparable_axis(run, quantity) for quantity in run.quantities(metrics, statistic))
    ]
    if not fitting:
        raise RoboError(f"{rule}, and there is none here")
    if len(fitting) < len(runs):
        notice(f"{rule}; the other results are drawn alone")
