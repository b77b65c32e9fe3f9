"""A run as one JSON value."""

from typing import Any

from robo_cli.reporting.scores import comparison_within
from robo_cli.results.run import Run


def run_record(run: Run, statistic: str | None, *, contrasted: bool) -> dict[str, Any]:
    means = {
        metric: {name: run.means(metric, name) for name in scale.statistics}
        for metric, scale in run.metrics.items()
    }
    systems = [
        {
            "name": system.name,
            "point": system.point,
            "signature": system.signature,
            "ceiling": system.ceiling,
            "scores": {
                metric: {name: mean[system.name]._asdict() for name, mean in statistics.items()}
                for metric, statistics in means.items()
            },
        }
        for system in run.systems
    ]
    rows = run.rows()
    header = next(rows)
    comparison = comparison_within(run, statistic) if contrasted else None
    contrasts = comparison.records() if comparison else []
    return {
        "corpus": run.corpus._asdict(),
        "settings": run.settings,
        "systems": systems,
        # The last two columns, the corpus and the signature, are given above.
        "clusters": (dict(zip(header[:-2], row, strict=False)) for row in rows),
        "comparison": [record for record in contrasts if record["metric"] in run.headline_metrics],
    }
