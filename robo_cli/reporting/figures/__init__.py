"""Draws a run: lines along one numeric axis, a heat map for two, and intervals for categories."""

from collections.abc import Iterator, Sequence

from matplotlib.figure import Figure

from robo_cli.reporting.figures.heat_map import heat_maps
from robo_cli.reporting.figures.intervals import interval_figures
from robo_cli.reporting.figures.lines import line_figures
from robo_cli.reporting.figures.printing import print_figures
from robo_cli.results.run import Quantity, Run


def draw(
    run: Run, quantity: Quantity, style: str, *, paper: bool = False
) -> Sequence[tuple[str, bytes]]:
    """Each figure that the run allows: a name, and the file's content."""
    names = [run.caption, run.title(quantity), *(system.name for system in run.systems)]
    return print_figures(_figures(run, quantity, paper), style, run.signature, names)


def _figures(run: Run, quantity: Quantity, paper: bool) -> Iterator[tuple[str, Figure]]:
    numeric = run.numeric_axes
    if len(numeric) == 1:
        yield from line_figures(run, quantity, numeric[0], paper)
    elif numeric or len(run.axes) == 2:
        yield from heat_maps(run, quantity, *(numeric or list(run.axes))[-2:])
    if not numeric:
        yield from interval_figures(run, quantity)
