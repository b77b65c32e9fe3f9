"""Scores over two axes, with a map for each combination of the others."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from robo_cli.results.run import Quantity, Run
from robo_cli.settings import spell
from robo_cli.statistics.resampling import Floats
from robo_cli.summarizers import TABLES
from robo_cli.text.safety import visible

_MOST_TICKS = 11


def heat_maps(
    run: Run, quantity: Quantity, rows: str, columns: str
) -> Iterator[tuple[str, Figure]]:
    down, across = (
        sorted(run.axes[axis]) if axis in run.numeric_axes else run.axes[axis]
        for axis in (rows, columns)
    )
    means = run.values(quantity).mean(axis=1)
    maps = defaultdict[str, Floats](lambda: np.full((len(down), len(across)), np.nan))
    for system, mean in zip(run.systems, means, strict=True):
        # A method or a measure is drawn only when the grid has no third axis.
        name = "" if TABLES.keys() & {rows, columns} else system.name_without([rows, columns])
        maps[name][down.index(system.point[rows]), across.index(system.point[columns])] = mean
    for name, cells in maps.items():
        figure = _figure(cells, down, across, (means.min(), means.max()), run.title(quantity))
        title = f"{name} on {run.caption}" if name else run.caption
        figure.axes[0].set(title=visible(title), xlabel=columns, ylabel=rows)
        yield f"{rows}-{columns}", figure


def _figure(
    cells: Floats, down: list[Any], across: list[Any], span: tuple[float, float], score: str
) -> Figure:
    figure = Figure(figsize=(6.4, 4.8), layout="constrained")
    panel = figure.subplots()
    low, high = span
    image = panel.imshow(cells, cmap="cividis", origin="lower", aspect="auto", vmin=low, vmax=high)
    figure.colorbar(image, label=visible(score))
    for ruler, values in (panel.xaxis, across), (panel.yaxis, down):
        places = range(0, len(values), -(-len(values) // _MOST_TICKS))
        ruler.set_ticks(places, [visible(spell(values[place])) for place in places])
    if isinstance(across[0], str):
        panel.tick_params(axis="x", rotation=30)
    if max(cells.shape) <= _MOST_TICKS:
        for row, column in np.argwhere(~np.isnan(cells)):
            value = cells[row, column]
            colour = "white" if value < (low + high) / 2 else "black"
            panel.text(column, row, f"{value:.3f}", ha="center", va="center", color=colour, size=7)
    return figure
