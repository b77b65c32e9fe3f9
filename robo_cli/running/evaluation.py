"""Summarizes a corpus at every point of a plan, and scores the summaries."""

import os
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from robo_cli.corpus.catalog import Corpus, CorpusSource, open_corpus
from robo_cli.corpus.files import typed_path
from robo_cli.corpus.model import Cluster
from robo_cli.errors import RoboError
from robo_cli.metrics import metrics_of
from robo_cli.metrics.base import Metric
from robo_cli.metrics.unread import notice_unread
from robo_cli.results.run import Run
from robo_cli.running.experiment import Experiment
from robo_cli.running.jobs import Job
from robo_cli.running.plan import Plan
from robo_cli.running.runner import Execution, run
from robo_cli.running.systems import System
from robo_cli.settings import SCORING, SETTINGS, takes
from robo_cli.summarizers.pipeline import notice_ignored
from robo_cli.summarizers.resources import Resources
from robo_cli.text.numbering import count_each


@takes(*SETTINGS)
def evaluate(
    corpus: CorpusSource | None = None,
    *,
    output: str | os.PathLike[str] | None = None,
    force: bool = False,
    workers: int = 1,
    scheduler: str | None = None,
    **settings: Any,
) -> Run:
    """Summarize a corpus and score the summaries. A setting given as a list is tried at each value.

    A method of your own takes `(documents: list[str], words: int)` and returns text. A metric
    takes `(summary: str, references: list[str], documents: list[str])` and returns a number,
    None for a call that failed, or a mapping of names to those, with an optional `reason`.

    Args:
        corpus: An installed name, a path, or clusters in memory, such as mappings with
            `documents` and `references`. By default $ROBO_CORPUS, else RPM2, else the demo.
        output: A folder to keep the results in. An interrupted run then resumes.
        force: Replace stored results of other settings or data.
        workers: How many processes to use, or -1 for every core.
        scheduler: The address of a Dask cluster to run on.

    Returns:
        A `Run`, with a system for each combination of the settings' values.

    Raises:
        RoboError: A setting or the corpus is wrong, or a function of yours raised.

    Example:
        >>> def opening(documents, words):
        ...     return " ".join(documents[0].split()[:words])
        >>> run = robo_cli.evaluate("demo", method=["best", opening], metric=["rouge2", "words"])
        >>> list(run.means("rouge2"))
        ['best', 'opening']
    """
    plan = Plan("evaluate", corpus=corpus).with_settings(settings)
    folder = typed_path(output) if output else None
    return run_plan(plan, Execution(folder, force, workers, scheduler))[0]


def run_plan(plan: Plan, execution: Execution, statistic: str | None = None) -> list[Run]:
    """The grid's run and, if the plan selects on dev, that of its best point on test."""
    systems, typed = plan.systems(), [*plan.fixed, *plan.axes]
    metrics = metrics_of(plan.base)
    notice_unread(typed, metrics)
    notice_ignored(typed, [system.settings for system in systems])
    corpus = open_corpus(plan.corpus, plan.base.encoding)
    corpus.require_apart(execution.output)
    if not plan.select:
        return [run(_experiment(plan, systems, metrics, corpus), execution)]
    if not {"dev", "test"} <= corpus.splits().keys():
        raise RoboError(f"select needs a dev and a test split, and {corpus.name} lacks one")
    if plan.base.split:
        raise RoboError("select runs on dev and then on test; leave split out")
    if plan.axes.keys() & set(SCORING):
        raise RoboError(
            "select cannot choose between scores of different kinds; fix their settings"
        )
    grid = run(
        _experiment(plan.with_settings({"split": "dev"}), systems, metrics, corpus), execution
    )
    best = systems[grid.ranking(grid.ranked_quantity(statistic))[0]]
    point = {axis: best.settings.value_of(axis) for axis in plan.axes}
    chosen = replace(plan, name=f"{plan.name}-selected").with_settings(point | {"split": "test"})
    return [grid, run(_experiment(chosen, [replace(best, point={})], metrics, corpus), execution)]


def _experiment(
    plan: Plan, systems: list[System], metrics: list[Metric], corpus: Corpus
) -> Experiment:
    split, names = corpus.select(plan.base.split)
    need_references = any("references" in metric.needs for metric in metrics) or any(
        system.ceiling for system in systems
    )

    def every_cluster() -> Iterator[Cluster]:
        return (entry.load() for entry in corpus.entries())

    resources = Resources([system.settings for system in systems], every_cluster)

    def job(cluster: Cluster) -> Job:
        return Job(
            [cluster.id],
            [cluster.references],
            [cluster],
            source_lengths=[sum(count_each(cluster.texts))],
            fields={name: [value] for name, value in cluster.fields.items()},
            resources=resources.of(cluster),
        )

    clusters = corpus.clusters(split, need_references=need_references)
    return Experiment(
        name=plan.name,
        corpus=corpus.name,
        split=split,
        settings=plan.base.record() | {"metric": [metric.name for metric in metrics]},
        axes={axis: list(dict.fromkeys(s.point[axis] for s in systems)) for axis in plan.axes},
        systems=systems,
        metrics=metrics,
        jobs=map(job, clusters),
        job_count=len(names),
        resources=resources.fingerprint(),
    )
