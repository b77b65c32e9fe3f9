"""The curves of Bossard and Rodrigues (TALN 2015), read off their plots to about 0.001."""

import csv
from pathlib import Path

from robo_cli.results.run import Quantity, Run
from robo_cli.settings import Settings

Curves = dict[str, dict[float, float]]  # by measure, then by the value on the axis

_FILES = {"lambda": "figure1.csv", "k": "figure2.csv"}
_CLUSTERS = [f"T{topic:02}_C1" for topic in range(6, 21)]
_SETTINGS = {
    "rouge-tokens": "ascii", "rouge-stem": False, "pooling": "all", "limit-words": None,
    "max-sentences": None, "method": "lexrank", "k": 1.5, "lambda": 0.8, "position-bias": 0,
    "candidates": "auto", "redundancy": "closest", "max-similarity": 1, "padding": "allow",
    "overlap-bias": 0,
}  # fmt: skip


def published_curves(axis: str) -> Curves:
    curves: Curves = {}
    with (Path(__file__).parent / _FILES[axis]).open() as file:
        for row in csv.DictReader(file):
            curve = curves.setdefault(row.get("measure", "robo"), {})
            curve[float(row[axis])] = float(row["rouge2"])
    return curves


def comparable_axis(run: Run, quantity: Quantity) -> str | None:
    """The axis of the paper's figure that this run can stand beside, if there is one."""
    axes = [axis for axis in run.axes if axis != "measure"]
    same_task = (
        run.clusters == _CLUSTERS
        and (Settings().record() | run.settings).items() >= _SETTINGS.items()
    )
    same_score = quantity == ("rouge2", "recall") and run.settings.get("words") in (None, 100)
    if same_task and same_score and len(axes) == 1 and axes[0] in _FILES:
        return axes[0]
    return None
