"""Draws a run: lines along one numeric axis, a heat map for two, intervals for categories."""

import io
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from robo_cli.errors import notice
from robo_cli.experiments.plan import spell
from robo_cli.experiments.results import Entrant, Run
from robo_cli.measures.tiles import spans
from robo_cli.reporting.published import comparable_axis, published_curves
from robo_cli.reporting.saving import MAKER
from robo_cli.reporting.scores import label, metric_title
from robo_cli.statistics.resampling import Estimate
from robo_cli.text.safety import visible

Means = dict[str, Estimate]

_STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # a name such as $x_1$ is text
    "text.usetex": False,
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "pdf.fonttype": 42,  # publishers refuse Type 3
    "svg.hashsalt": "robo",
}
# Colour, marker and dashes all differ, so that lines stay apart in greyscale.
_LINES = (
    ("#000000", "o", "-"), ("#0072b2", "s", "--"), ("#009e73", "^", "-."), ("#d55e00", "D", ":"),
    ("#cc79a7", "v", (0, (5, 1))), ("#e69f00", "x", (0, (3, 1, 1, 1, 1, 1))),
    ("#56b4e9", "P", "-"), ("#777777", "*", "--"), ("#882255", "<", "-."),
)  # fmt: skip
_ROWS_PER_FIGURE = 60
MOST_FIGURES = 40
# No date, so that the same results give the same bytes.
_METADATA: dict[str, Any] = {
    "svg": {"Creator": MAKER, "Date": None},
    "pdf": {"Creator": MAKER, "CreationDate": None},
    "png": {"Software": MAKER},
}


def draw(run: Run, style: str, *, paper: bool = False) -> Iterator[tuple[str, bytes]]:
    """Each figure that the run allows: a name, and the file's content."""
    style_sheet: dict[Any, Any] = _STYLE | {"font.family": _fonts(run)}
    with matplotlib.rc_context(style_sheet), warnings.catch_warnings(record=True) as caught:
        drawn = []
        for number, (name, figure) in enumerate(_figures(run, paper), 1):
            if number > MOST_FIGURES:
                notice(f"{run.name} needs over {MOST_FIGURES} figures; only the first were drawn")
                break
            signatures = {system.signature for system in run.systems}
            footer = (
                signatures.pop() if len(signatures) == 1 else "ROUGE settings vary: see scores.csv"
            )
            figure.supxlabel(visible(footer), fontsize=6, color="0.35")
            figure.savefig(file := io.BytesIO(), format=style, dpi=200, metadata=_METADATA[style])
            drawn.append((name, file.getvalue()))
    if any("Glyph" in str(warning.message) for warning in caught):
        notice(f"no installed font has every letter of the names in {run.name}'s figures")
    names = [name for name, _ in drawn]
    for number, (name, content) in enumerate(drawn):
        earlier = names[:number].count(name)
        yield f"{name}-{earlier + 1}" if earlier else name, content


def _fonts(run: Run) -> list[str]:
    """The usual font, then installed ones for the letters of names that it lacks."""
    families = ["DejaVu Sans"]
    missing = {ord(char) for char in visible(run.caption + "".join(s.name for s in run.systems))}
    fonts = sorted(font_manager.fontManager.ttflist, key=lambda f: (f.name not in families, f.name))
    for font in (font for font in fonts if missing and not font.name.startswith("Last Resort")):
        if covered := missing & font_manager.get_font(font.fname).get_charmap().keys():
            families.append(font.name)
            missing -= covered
    return list(dict.fromkeys(families))


def _figures(run: Run, paper: bool) -> Iterator[tuple[str, Figure]]:
    means = run.means()
    numeric = [axis for axis, values in run.axes.items() if _numeric(values)]
    if len(numeric) == 1:
        series = list(_groups(run.systems, numeric).items())
        published = paper and comparable_axis(run) is not None
        for start in range(0, len(series), len(_LINES)):
            figure = _lines(run, means, numeric[0], series[start : start + len(_LINES)], published)
            yield numeric[0] + "-paper" * published, figure
        return
    if numeric or len(run.axes) == 2:
        rows, columns = (numeric or list(run.axes))[-2:]
        for name, systems in _groups(run.systems, [rows, columns]).items():
            yield f"{rows}-{columns}", _heat_map(run, means, rows, columns, name, systems)
    if not numeric:
        for part in spans(0, len(run.systems), _ROWS_PER_FIGURE):
            yield "systems", _intervals(run, means, run.systems[part])


def _groups(systems: Sequence[Entrant], drawn: list[str]) -> dict[str, list[Entrant]]:
    """Systems that differ only on the axes being drawn, under the name that they share."""
    groups: dict[str, list[Entrant]] = {}
    for system in systems:
        others = [(axis, value) for axis, value in system.point.items() if axis not in drawn]
        bare = [] if {"measure", "method"} & set(drawn) else [system.name.split()[0]]
        named = [
            f"{axis}={spell(v)}"
            for axis, v in others
            if not bare or axis not in ("measure", "method")
        ]
        groups.setdefault(
            " ".join(bare + named) + " (ceiling)" * (system.ceiling and bool(bare)), []
        ).append(system)
    return groups


def _lines(
    run: Run, means: Means, axis: str, series: list[tuple[str, list[Entrant]]], published: bool
) -> Figure:
    figure = Figure(figsize=(9 if published else 6.4, 4.4), layout="constrained")
    panels: list[Axes] = list(
        figure.subplots(1, 1 + published, sharex=True, sharey=True, squeeze=False)[0]
    )
    curves = published_curves(axis) if published else {}
    handles = []
    for (name, systems), (colour, marker, dashes) in zip(series, _LINES, strict=False):
        x, estimates = zip(*sorted((s.point[axis], means[s.name]) for s in systems), strict=True)
        y, low, high = zip(*estimates, strict=True)
        look: dict[str, Any] = {
            "color": colour,
            "marker": marker,
            "linestyle": dashes,
            "ms": 3.5,
            "lw": 1.2,
        }
        panels[0].fill_between(
            x, low, high, color=colour, alpha=max(0.06, 0.15 / len(series)), lw=0
        )
        handles += panels[0].plot(x, y, **look)
        if name in curves:
            panels[1].plot(list(curves[name]), list(curves[name].values()), **look)
    titles = [f"{run.caption}; bands are 95% intervals", "Bossard and Rodrigues (2015)"]
    for panel, title in zip(panels, titles, strict=False):
        panel.set(title=visible(title), xlabel=axis)
        panel.grid(color="0.9", linewidth=0.6)
        panel.set_axisbelow(True)
    panels[0].set_ylabel(metric_title(run.main_metric, run.statistic))
    names = [visible(name) for name, _ in series]
    columns = max(1, min(len(names), int(figure.get_figwidth() * 13) // (max(map(len, names)) + 8)))
    figure.legend(
        handles, names, loc="outside upper center", ncols=columns, frameon=False, handlelength=3
    )
    return figure


def _heat_map(
    run: Run, means: Means, rows: str, columns: str, name: str, systems: list[Entrant]
) -> Figure:
    down, across = (_ordered(run.axes[axis]) for axis in (rows, columns))
    cells = np.full((len(down), len(across)), np.nan)
    for system in systems:
        cells[down.index(system.point[rows]), across.index(system.point[columns])] = means[
            system.name
        ].value
    figure = Figure(figsize=(6.4, 4.8), layout="constrained")
    panel = figure.subplots()
    low, high = (extreme(mean.value for mean in means.values()) for extreme in (min, max))
    image = panel.imshow(cells, cmap="cividis", origin="lower", aspect="auto", vmin=low, vmax=high)
    figure.colorbar(image, label=metric_title(run.main_metric, run.statistic))
    for ruler, values in (panel.xaxis, across), (panel.yaxis, down):
        places = range(0, len(values), -(-len(values) // 11))
        ruler.set_ticks(places, [visible(spell(values[place])) for place in places])
    if isinstance(across[0], str):
        panel.tick_params(axis="x", rotation=30)
    if max(cells.shape) <= 11:
        for row, column in np.argwhere(~np.isnan(cells)):
            colour = "white" if cells[row, column] < (low + high) / 2 else "black"
            panel.text(
                column,
                row,
                f"{cells[row, column]:.3f}",
                ha="center",
                va="center",
                color=colour,
                size=7,
            )
    panel.set(
        title=visible(f"{name}\t{run.caption}".strip().replace("\t", " on ")),
        xlabel=columns,
        ylabel=rows,
    )
    return figure


def _numeric(values: list[Any]) -> bool:
    return all(type(value) in (int, float) for value in values)


def _ordered(values: list[Any]) -> list[Any]:
    return sorted(values) if _numeric(values) else values


def _intervals(run: Run, means: Means, systems: Sequence[Entrant]) -> Figure:
    names = [visible(label(system))[:100] for system in systems]
    size = max(6.4, 4.5 + 0.07 * max(map(len, names))), 1.3 + 0.22 * len(systems)
    figure = Figure(figsize=size, layout="constrained")
    panel = figure.subplots()
    value, low, high = np.array([means[system.name] for system in systems]).T
    panel.hlines(range(len(systems)), low, high, color="0.45")
    panel.plot(value, range(len(systems)), "o", color="black", markersize=4)
    # The same scale on each figure of a long list.
    panel.update_datalim([(end, 0) for mean in means.values() for end in (mean.low, mean.high)])
    panel.set_yticks(range(len(systems)), names)
    panel.set(title=visible(run.caption), ylim=(len(systems) - 0.4, -0.6))
    panel.set_xlabel(f"{metric_title(run.main_metric, run.statistic)}, with 95% intervals")
    panel.grid(axis="x", color="0.9", linewidth=0.6)
    return figure
