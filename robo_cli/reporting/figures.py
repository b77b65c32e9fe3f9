"""Draws results: lines along one numeric axis, a heat map for two, and intervals for categories.

Each function takes one run for each corpus, and gives each corpus a panel.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from robo_cli.reporting.printing import figure_files
from robo_cli.reporting.published import comparable_axis, published_curves
from robo_cli.results.comparison import compare_runs
from robo_cli.results.run import Quantity, Run, SystemScores
from robo_cli.settings import spell
from robo_cli.statistics.resampling import UNDEFINED, Estimate, Floats, row_means
from robo_cli.summarizers import TABLES
from robo_cli.text.safety import visible

Curves = dict[str, dict[float, Estimate]]  # by name, and then by the value on the axis

# Colour, marker and dashes all differ, so that lines stay apart in greyscale.
_LINE_STYLES = (
    ("#000000", "o", "-"), ("#0072b2", "s", "--"), ("#009e73", "^", "-."), ("#d55e00", "D", ":"),
    ("#cc79a7", "v", (0, (5, 1))), ("#e69f00", "x", (0, (3, 1, 1, 1, 1, 1))),
    ("#56b4e9", "P", "-"), ("#777777", "*", "--"), ("#882255", "<", "-."),
)  # fmt: skip
_MAX_BANDS = 2  # More bands would overlap and hide each other.
_MAX_TICKS = 11
_MAX_ROWS = 60
_MAX_NAME_LENGTH = 100


def draw(
    runs: Sequence[Run],
    quantity: Quantity,
    style: str,
    *,
    baseline: str | None = None,
    paper: bool = False,
    titled: bool = True,
) -> list[tuple[str, bytes]]:
    """Each figure that the runs allow: a name, and the file's content."""
    drawn = figures(runs, quantity, baseline, paper)
    return figure_files(drawn, style, runs, [quantity.metric], titled=titled)


def figures(
    runs: Sequence[Run], quantity: Quantity, baseline: str | None = None, paper: bool = False
) -> Iterator[tuple[str, Figure]]:
    axes, numeric = list(runs[0].axes), runs[0].numeric_axes
    if len(numeric) == 1:
        published = paper and len(runs) == 1 and bool(comparable_axis(runs[0], quantity))
        name = f"{numeric[0]}-paper" if published else numeric[0]
        yield from ((name, figure) for figure in _lines(runs, quantity, numeric[0], published))
    elif numeric or len(axes) == 2:
        rows, columns = (numeric or axes)[-2:]
        yield from ((f"{rows}-{columns}", f) for f in _heat_maps(runs, quantity, rows, columns))
    if not numeric and len(runs) == 1:
        yield from (("systems", figure) for figure in _means(runs[0], quantity))
    elif not numeric:
        yield from (("differences", figure) for figure in _differences(runs, quantity, baseline))


def _panels(
    count: int, across: int, size: tuple[float, float], margin: float = 0
) -> tuple[Figure, list[Axes]]:
    """A figure of panels of this size in inches, with at most `across` in a row."""
    rows = math.ceil(count / across)
    columns = math.ceil(count / rows)
    width, height = max(6.4, margin + size[0] * columns), 1 + size[1] * rows
    figure = Figure(figsize=(width, height), layout="constrained")
    return figure, [figure.add_subplot(rows, columns, number + 1) for number in range(count)]


def _means(run: Run, quantity: Quantity) -> Iterator[Figure]:
    names = [
        f"{s.label([quantity])[:_MAX_NAME_LENGTH]}, {s.lengths.mean():.0f} words"
        for s in run.systems
    ]
    means = list(run.means(*quantity).values())
    return interval_figures(names, {run.caption: means}, run.title(quantity))


def _differences(runs: Sequence[Run], quantity: Quantity, baseline: str | None) -> Iterator[Figure]:
    scale = runs[0].metrics[quantity.metric]
    narrowed = [replace(run, metrics={quantity.metric: scale}) for run in runs]
    comparison = compare_runs(narrowed, quantity.statistic, baseline)
    differences = {key: c.difference for key, c in comparison.against_baseline(quantity).items()}
    systems = comparison.systems()
    names = {
        name: systems[part, name].label([quantity])[:_MAX_NAME_LENGTH] for part, name in differences
    }
    panels = {
        part: [differences.get((part, name), UNDEFINED) for name in names]
        for part in comparison.parts
    }
    title = f"{runs[0].title(quantity)}: each system minus {comparison.baseline}"
    return interval_figures(list(names.values()), panels, "Difference", title, zero=True)


def interval_figures(
    names: Sequence[str],
    estimates: Mapping[str, Sequence[Estimate]],
    label: str,
    title: str = "",
    *,
    zero: bool = False,
) -> Iterator[Figure]:
    """A row for each name, in a panel for each list of estimates. All have the same scale."""
    every_point = [(x, 0) for found in estimates.values() for estimate in found for x in estimate]
    for start in range(0, len(names), _MAX_ROWS):
        some = list(map(visible, names[start : start + _MAX_ROWS]))
        size, margin = (1.9, 0.6 + 0.22 * len(some)), 0.5 + 0.07 * max(map(len, some))
        figure, panels = _panels(len(estimates), 5, size, margin)
        for panel, (heading, found) in zip(panels, estimates.items(), strict=True):
            value, low, high = np.array(found[start : start + _MAX_ROWS]).T
            if zero:
                panel.axvline(0, color="0.3", linewidth=0.8)
            panel.hlines(range(len(some)), low, high, color="0.45")
            panel.plot(value, range(len(some)), "o", color="black", markersize=4)
            panel.update_datalim(every_point)
            place = panel.get_subplotspec()
            panel.set_yticks(range(len(some)), some if place and place.is_first_col() else [])
            panel.set(title=visible(heading), ylim=(len(some) - 0.4, -0.6))
            panel.set_xlabel(visible(label if title else f"{label}, with 95% intervals"))
            panel.grid(axis="x")
        if title:
            figure.suptitle(visible(f"{title}, with 95% intervals"), size=10, wrap=True)
        yield figure


def _places(run: Run, system: SystemScores, axis: str) -> list[Any]:
    """Where a system lies on an axis. One that does not read the setting lies all along it."""
    return [system.point[axis]] if axis in system.point else run.axes[axis]


def _lines(runs: Sequence[Run], quantity: Quantity, axis: str, published: bool) -> Iterator[Figure]:
    """A line for each combination of the other axes."""
    curves = {run.caption: _curves(run, quantity, axis) for run in runs}
    if published:
        curves["Bossard and Rodrigues (2015)"] = {
            name: {x: Estimate(y, math.nan, math.nan) for x, y in curve.items()}
            for name, curve in published_curves(axis).items()
        }
    all_names = list(dict.fromkeys(name for run in runs for name in curves[run.caption]))
    size = (4.5, 3.6) if len(curves) <= 2 else (3.5, 2.7)
    for start in range(0, len(all_names), len(_LINE_STYLES)):
        names, lines = all_names[start : start + len(_LINE_STYLES)], dict[str, Any]()
        figure, panels = _panels(len(curves), 3, size)
        if published:
            panels[1].sharey(panels[0])
        for panel, (title, found) in zip(panels, curves.items(), strict=True):
            lines |= _draw_curves(panel, names, found)
            panel.set(title=visible(title), xlabel=axis, ylabel=visible(runs[0].title(quantity)))
            panel.grid()
        # An inch holds about 13 letters, and a line's sample takes the room of 8.
        fitting = int(figure.get_figwidth() * 13) // (max(map(len, names)) + 8)
        figure.legend(
            lines.values(),
            map(visible, lines),
            title="Bands are 95% intervals" if len(names) <= _MAX_BANDS else None,
            loc="outside upper center",
            ncols=max(1, min(len(names), fitting)),
            frameon=False,
            handlelength=3,
        )
        yield figure


def _curves(run: Run, quantity: Quantity, axis: str) -> Curves:
    curves: Curves = defaultdict(dict)
    for system, mean in zip(run.systems, run.means(*quantity).values(), strict=True):
        name = system.label([quantity], without=[axis])
        curves[name] |= dict.fromkeys(_places(run, system, axis), mean)
    return curves


def _draw_curves(panel: Axes, names: Sequence[str], curves: Curves) -> dict[str, Any]:
    """Returns the lines, by name."""
    lines, drawn = {}, []
    for name, (colour, marker, dashes) in zip(names, _LINE_STYLES, strict=False):
        if curve := curves.get(name):
            x = sorted(curve)
            y, low, high = np.array([curve[value] for value in x]).T
            is_flat = len(x) > 1 and len(set(curve.values())) == 1
            [lines[name]] = panel.plot(
                x, y, color=colour, ls=dashes, marker="" if is_flat else marker, ms=3.5
            )
            drawn += [mean for mean in curve.values() if not math.isnan(mean.low)]
            if len(names) <= _MAX_BANDS:
                panel.fill_between(x, low, high, color=colour, alpha=0.12, lw=0)
    if drawn and len(names) > _MAX_BANDS:
        _typical_interval(panel, drawn)
    return lines


def _typical_interval(panel: Axes, means: list[Estimate]) -> None:
    """One bar, to the right of the lines, as tall as their median interval."""
    half_height = float(np.median([mean.high - mean.low for mean in means])) / 2
    left, right = panel.get_xlim()
    x, y = right + 0.02 * (right - left), float(np.median([mean.value for mean in means]))
    panel.errorbar([x], [y], yerr=[half_height], color="0.4", capsize=3, lw=1)
    look: dict[str, Any] = {"rotation": 90, "va": "center", "color": "0.4", "size": 7}
    panel.annotate("typical 95% interval", (x, y), (5, 0), textcoords="offset points", **look)


def _heat_maps(
    runs: Sequence[Run], quantity: Quantity, rows: str, columns: str
) -> Iterator[Figure]:
    """A figure for each combination of the other axes. Those of one corpus share their colours."""
    maps = [_maps(run, quantity, rows, columns) for run in runs]
    for name in dict.fromkeys(name for found in maps for name in found):
        figure, panels = _panels(len(runs), 2, (5.6, 3.8))
        for panel, run, found in zip(panels, runs, maps, strict=True):
            title = f"{name} on {run.caption}" if name else run.caption
            span = Normalize()
            span.autoscale(np.ma.masked_invalid(list(found.values())))
            image = panel.imshow(
                found[name], cmap="cividis", norm=span, origin="lower", aspect="auto"
            )
            figure.colorbar(image, label=visible(run.title(quantity)))
            panel.set(title=visible(title), xlabel=columns, ylabel=rows)
            _label_cells(panel, found[name], span, _ticks(run, rows), _ticks(run, columns))
        yield figure


def _ticks(run: Run, axis: str) -> list[Any]:
    return sorted(run.axes[axis]) if axis in run.numeric_axes else run.axes[axis]


def _maps(run: Run, quantity: Quantity, rows: str, columns: str) -> dict[str, Floats]:
    down, across = _ticks(run, rows), _ticks(run, columns)
    maps = defaultdict[str, Floats](lambda: np.full((len(down), len(across)), np.nan))
    for system, mean in zip(run.systems, row_means(run.values(quantity)), strict=True):
        # If method or measure is a row or a column, the grid has just two axes, and so one map.
        name = "" if TABLES.keys() & {rows, columns} else system.name_without([rows, columns])
        for row, column in product(_places(run, system, rows), _places(run, system, columns)):
            maps[name][down.index(row), across.index(column)] = mean
    return maps


def _label_cells(
    panel: Axes, cells: Floats, span: Normalize, down: list[Any], across: list[Any]
) -> None:
    for ruler, values in (panel.xaxis, across), (panel.yaxis, down):
        places = range(0, len(values), math.ceil(len(values) / _MAX_TICKS))
        ruler.set_ticks(places, [visible(spell(values[place])) for place in places])
    if isinstance(across[0], str):
        panel.tick_params(axis="x", rotation=30)
    if max(cells.shape) <= _MAX_TICKS:
        for row, column in np.argwhere(~np.isnan(cells)):
            value = cells[row, column]
            colour = "white" if span(value) < 0.5 else "black"
            panel.text(column, row, f"{value:z.3f}", ha="center", va="center", color=colour, size=7)
