"""A row for each system, with its mean and its interval."""

from collections.abc import Iterator, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from robo_cli.results.run import Quantity, Run
from robo_cli.statistics.resampling import Estimate
from robo_cli.text.safety import visible

_MOST_ROWS = 60
_LONGEST_NAME = 100


def interval_figures(run: Run, quantity: Quantity) -> Iterator[tuple[str, Figure]]:
    means = list(run.means(*quantity).values())
    names = [f"{s.label[:_LONGEST_NAME]}, {s.lengths.mean():.0f} words" for s in run.systems]
    for rows in np.array_split(np.arange(len(names)), -(-len(names) // _MOST_ROWS)):
        figure, [panel] = figure_of_rows([names[row] for row in rows], 1)
        draw_intervals(panel, [means[row] for row in rows])
        # Each figure of a long list has the same scale.
        panel.update_datalim([(end, 0) for mean in means for end in (mean.low, mean.high)])
        panel.set_title(visible(run.caption))
        panel.set_xlabel(visible(f"{run.title(quantity)}, with 95% intervals"))
        yield "systems", figure


def figure_of_rows(names: Sequence[str], columns: int) -> tuple[Figure, list[Axes]]:
    width = max(6.4, 2 + 2.2 * columns + 0.07 * max(map(len, names)))
    figure = Figure(figsize=(width, 1.4 + 0.22 * len(names)), layout="constrained")
    panels = list(figure.subplots(1, columns, sharex=True, sharey=True, squeeze=False)[0])
    panels[0].set_yticks(range(len(names)), list(map(visible, names)))
    panels[0].set_ylim(len(names) - 0.4, -0.6)
    return figure, panels


def draw_intervals(panel: Axes, estimates: Sequence[Estimate]) -> None:
    value, low, high = np.array(estimates).T
    panel.hlines(range(len(estimates)), low, high, color="0.45")
    panel.plot(value, range(len(estimates)), "o", color="black", markersize=4)
    panel.grid(axis="x")
