"""The curves of Bossard and Rodrigues (TALN 2015), read off their plots to about 0.001."""

import csv
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from robo_cli.results.run import Quantity, Run
from robo_cli.settings import Settings
from robo_cli.statistics.resampling import row_means

_FILES = {"lambda": "figure1.csv", "k": "figure2.csv"}
_CLUSTERS = [f"T{topic:02}_C1" for topic in range(6, 21)]
_SCORE = Quantity("rouge2", "recall")
_POINT = {"k": 1.5, "lambda": 0.8}
_COUNTING = {"rouge-tokens": "ascii", "rouge-stem": False, "pooling": "all", "limit-words": None}
# The paper leaves the other settings open.
_METHOD = {
    "max-sentences": None, "method": "lexrank", "position-bias": 0, "candidates": "auto",
    "redundancy": "closest", "max-similarity": 1, "padding": "allow", "overlap-bias": 0,
    "ngram": 1, "vectors": None, "query": None, "preset": "paper",
}  # fmt: skip
_MAX_NAMED = 6


@cache
def published_curves(axis: str) -> dict[str, dict[float, float]]:
    """By measure, and then by the value on the axis."""
    curves: dict[str, dict[float, float]] = {}
    with (Path(__file__).parent / _FILES[axis]).open() as file:
        for row in csv.DictReader(file):
            curve = curves.setdefault(row.get("measure", "robo"), {})
            curve[float(row[axis])] = float(row["rouge2"])
    return curves


def _is_papers_task(run: Run, settings: Mapping[str, Any]) -> bool:
    return (
        run.clusters == _CLUSTERS
        and settings["words"] in (None, 100)
        and settings["language"] in (None, "auto", "fr")
        and settings.items() >= _METHOD.items()
    )


def comparable_axis(run: Run, quantity: Quantity) -> str | None:
    """The axis of the paper's figure that this run can stand beside, if there is one."""
    axes = [axis for axis in run.axes if axis != "measure"]
    if axes not in (["k"], ["lambda"]) or quantity != _SCORE:
        return None
    settings = Settings().record() | run.settings
    is_alike = _is_papers_task(run, settings) and settings.items() >= (_POINT | _COUNTING).items()
    return axes[0] if is_alike else None


def _published(settings: Mapping[str, Any]) -> float | None:
    """The paper's score at these settings, if one of its figures has it."""
    measure, k, balance = settings["measure"], settings["k"], settings["lambda"]
    if measure != "robo" or k == _POINT["k"]:
        return published_curves("lambda").get(measure, {}).get(balance)
    return published_curves("k")["robo"].get(k) if balance == _POINT["lambda"] else None


def paper_notes(run: Run) -> list[str]:
    """For the paper's experiment: the same summaries counted its way, beside its figures."""
    points = {s.name: run.settings | s.point for s in run.systems if s.name in run.summaries}
    names = [name for name, at in points.items() if _is_papers_task(run, at) and _published(at)]
    if len(names) > _MAX_NAMED:  # Of a sweep, only the point that the paper chose is named.
        names = [name for name in names if points[name].items() >= _POINT.items()]
    if not 0 < len(names) <= _MAX_NAMED:
        return []
    from robo_cli.running.scoring import score

    summaries = {name: run.summaries[name] for name in names}
    counted = score(summaries, run.references, metric="rouge2", rouge_tokens="ascii", language="fr")
    scores = (
        f"{mean:.3f} for {name} (published: {_published(points[name]):.3f})"
        for name, mean in zip(names, row_means(counted.values(_SCORE)), strict=True)
    )
    return [f"Counted as in the paper, with ASCII tokens, ROUGE-2 recall is {', '.join(scores)}."]
