"""Scores along one numeric axis, with a line for each combination of the other axes."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from robo_cli.reporting.published import comparable_axis, published_curves
from robo_cli.results.run import Quantity, Run
from robo_cli.statistics.resampling import Estimate
from robo_cli.text.safety import visible

Curve = dict[float, Estimate]

# Colour, marker and dashes all differ, so that lines stay apart in greyscale.
_LOOKS = (
    ("#000000", "o", "-"), ("#0072b2", "s", "--"), ("#009e73", "^", "-."), ("#d55e00", "D", ":"),
    ("#cc79a7", "v", (0, (5, 1))), ("#e69f00", "x", (0, (3, 1, 1, 1, 1, 1))),
    ("#56b4e9", "P", "-"), ("#777777", "*", "--"), ("#882255", "<", "-."),
)  # fmt: skip
_MOST_BANDS = 2  # More would overlap into mud.


def line_figures(
    run: Run, quantity: Quantity, axis: str, paper: bool
) -> Iterator[tuple[str, Figure]]:
    means, curves = run.means(*quantity), defaultdict[str, Curve](dict)
    for system in run.systems:
        name = system.name_without([axis]) + (" (ceiling)" if system.ceiling else "")
        curves[name][system.point[axis]] = means[system.name]
    published = paper and comparable_axis(run, quantity) is not None
    for start in range(0, len(curves), len(_LOOKS)):
        some = dict(list(curves.items())[start : start + len(_LOOKS)])
        figure = _figure(run, quantity, axis, some, published)
        yield f"{axis}-paper" if published else axis, figure


def _figure(
    run: Run, quantity: Quantity, axis: str, curves: dict[str, Curve], published: bool
) -> Figure:
    figure = Figure(figsize=(9 if published else 6.4, 4.6), layout="constrained")
    columns = 2 if published else 1
    panels = list(figure.subplots(1, columns, sharex=True, sharey=True, squeeze=False)[0])
    theirs = published_curves(axis) if published else {}
    handles = []
    for (name, curve), (colour, marker, dashes) in zip(curves.items(), _LOOKS, strict=False):
        look: dict[str, Any] = {"color": colour, "marker": marker, "ls": dashes, "ms": 3.5}
        x = sorted(curve)
        y, low, high = np.array([curve[value] for value in x]).T
        handles += panels[0].plot(x, y, **look)
        if len(curves) <= _MOST_BANDS:
            panels[0].fill_between(x, low, high, color=colour, alpha=0.12, lw=0)
        if name in theirs:
            panels[1].plot(list(theirs[name]), list(theirs[name].values()), **look)
    titles = [run.caption, "Bossard and Rodrigues (2015)"]
    if len(curves) <= _MOST_BANDS:
        titles[0] += "; bands are 95% intervals"
    else:
        _typical_interval(panels[0], [mean for curve in curves.values() for mean in curve.values()])
    for panel, title in zip(panels, titles, strict=False):
        panel.set(title=visible(title), xlabel=axis)
        panel.grid()
    panels[0].set_ylabel(visible(run.title(quantity)))
    names = list(map(visible, curves))
    fitting = int(figure.get_figwidth() * 13) // (max(map(len, names)) + 8)
    ncols = max(1, min(len(names), fitting))
    figure.legend(
        handles, names, loc="outside upper center", ncols=ncols, frameon=False, handlelength=3
    )
    return figure


def _typical_interval(panel: Axes, means: list[Estimate]) -> None:
    """One bar, to the right of the lines, as tall as their median interval."""
    reach = float(np.median([mean.high - mean.low for mean in means])) / 2
    left, right = panel.get_xlim()
    x, y = right + 0.02 * (right - left), float(np.median([mean.value for mean in means]))
    panel.errorbar([x], [y], yerr=[reach], color="0.4", capsize=3, lw=1)
    panel.annotate(
        "typical 95% interval",
        (x, y),
        xytext=(5, 0),
        textcoords="offset points",
        rotation=90,
        va="center",
        color="0.4",
        size=7,
    )
