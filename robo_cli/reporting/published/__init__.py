"""The curves of Bossard and Rodrigues (TALN 2015), read off their plots to about 0.001."""

import csv
from pathlib import Path

from robo_cli.experiments.results import Run

Curves = dict[str, dict[float, float]]  # by measure, then by the value on the axis

_FILES = {"lambda": "figure1.csv", "k": "figure2.csv"}
_CLUSTERS = [f"T{topic:02}_C1" for topic in range(6, 21)]
_SETTINGS = {
    "rouge-tokens": "ascii", "rouge-stem": False, "pooling": "all", "limit-words": None,
    "max-sentences": None, "method": "lexrank", "k": 1.5, "lambda": 0.8,
}  # fmt: skip


def published_curves(axis: str) -> Curves:
    curves: Curves = {}
    with (Path(__file__).parent / _FILES[axis]).open() as file:
        for row in csv.DictReader(file):
            curves.setdefault(row.get("measure", "robo"), {})[float(row[axis])] = float(
                row["rouge2"]
            )
    return curves


def comparable_axis(run: Run) -> str | None:
    """The axis of the paper's figure that this run can stand beside, if there is one."""
    axes = [axis for axis in run.axes if axis != "measure"]
    alike = run.clusters == _CLUSTERS and run.settings.items() >= _SETTINGS.items()
    if (
        alike
        and run.settings["words"] in (None, 100)
        and (run.main_metric, run.statistic) == ("rouge2", "recall")
    ):
        return axes[0] if len(axes) == 1 and axes[0] in _FILES else None
    return None
