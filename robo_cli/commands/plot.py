from pathlib import Path

import click

from robo_cli.commands.options import PATH, format_option, shown_score_options
from robo_cli.commands.terminal import say
from robo_cli.errors import RoboError, notice


@click.command()
@click.argument("results", nargs=-1, required=True, type=PATH)
@format_option("png", "svg", "pdf")
@shown_score_options
@click.option("--paper", is_flag=True, help="Lay the published curves beside ours.")
@click.option("--output", type=PATH, metavar="DIR", help="[default: beside each run's scores]")
def plot(
    results: tuple[Path, ...],
    style: str,
    metric: str | None,
    statistic: str | None,
    paper: bool,
    output: Path | None,
) -> None:
    """Draw every figure that the results under a folder allow.

    \b
    Example:
      robo plot results/ --format pdf
    """
    from robo_cli.experiments.store import find_runs
    from robo_cli.reporting.figures import draw
    from robo_cli.reporting.published import comparable_axis
    from robo_cli.reporting.saving import save

    if output and output.suffix.lower() in (".png", ".svg", ".pdf") and not output.is_dir():
        raise RoboError("--output is a folder, as a run may have several figures; see --format")
    runs = [run.about(metric, statistic) for run in find_runs(results)]
    score = "".join(f"-{part}" for part in (metric, statistic) if part)
    if paper and (others := [run for run in runs if not comparable_axis(run)]):
        rule = (
            "--paper is for the paper's sweeps of k or lambda: RPM2 test, ASCII tokens, 100 words"
        )
        if len(others) == len(runs):
            raise RoboError(f"{rule}, and there is none here")
        notice(f"{rule}; the other results are drawn alone")
    if output and len({(run.name, run.corpus.name) for run in runs}) < len(runs):
        raise RoboError("two runs have the same name and corpus; plot them to different folders")
    for run in runs:
        assert run.folder
        folder, prefix = (output, f"{run.name}-{run.corpus.name}-") if output else (run.folder, "")
        files = {
            folder / f"{prefix.replace('/', '-')}{name}{score}.{style}": content
            for name, content in draw(run, style, paper=paper)
        }
        save(files)
        for path in files:
            say(str(path))
