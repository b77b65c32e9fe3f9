"""Scores summaries that were made elsewhere."""

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any, Unpack

from robo_cli.corpus.model import Cluster
from robo_cli.corpus.outside.lists import Summaries, Texts, of_lists
from robo_cli.corpus.outside.tasks import Task
from robo_cli.errors import listing, notice
from robo_cli.experiments.jobs import Job
from robo_cli.experiments.run import Run
from robo_cli.experiments.runner import Execution, Experiment, run
from robo_cli.experiments.system import System
from robo_cli.metrics import metrics_of
from robo_cli.metrics.unread import notice_unread
from robo_cli.settings import SUMMARIZING, Settings, public_name
from robo_cli.settings.keywords import ScoreKeywords, require_among, takes
from robo_cli.text.languages import UNKNOWN, language_of


@takes(ScoreKeywords)
def score(
    summaries: Summaries,
    references: Iterable[Texts] | None = None,
    *,
    sources: Iterable[Texts] | None = None,
    output: str | os.PathLike[str] | None = None,
    force: bool = False,
    workers: int = 1,
    **settings: Unpack[ScoreKeywords],
) -> Run:
    """Score summaries that were made by anything.

    Args:
        summaries: A list of texts, or a mapping of systems' names to such lists.
        references: For each summary, its reference or a list of them.
        sources: For each summary, the document that it was made from or a list of them.
        output: A folder to keep the results in. An interrupted run then resumes.
        force: Replace stored results of other settings or data.
        workers: How many cores to use, or -1 for all. The scores are the same for any number.

    Returns:
        A `Run`, whose clusters are numbered from 1.

    Raises:
        RoboError: A setting is wrong, the lists differ in length, or a metric lacks its input.

    Example:
        >>> run = robo_cli.score({"mine": ["the cat sat"]}, ["the cat sat down"])
        >>> run.means("rouge1", "recall")["mine"].value
        0.75
    """
    require_among(ScoreKeywords, settings, "score")
    task = of_lists(summaries, references, sources, Settings.named(settings))
    return score_task(task, settings, Execution(Path(output) if output else None, force, workers))


def score_task(task: Task, typed: Mapping[str, Any], execution: Execution) -> Run:
    settings = Settings.named(typed)
    metrics = metrics_of(settings)
    notice_unread(map(public_name, typed), metrics)
    by_system = list(task.summaries.values())
    size = max(1, min(metric.batch_size for metric in metrics) // len(by_system))
    needs_language = any(metric.uses_language(settings) for metric in metrics)

    def language(cluster: Cluster) -> str:
        if not needs_language:
            return UNKNOWN
        own = language_of(cluster.texts or sorted(cluster.references), settings.language)
        return task.language if own == UNKNOWN else own

    def jobs() -> Iterator[Job]:
        waiting = _noticing_copies(task)
        while clusters := list(islice(waiting, size)):
            summaries = [[found[cluster.id] for cluster in clusters] for found in by_system]
            yield Job(clusters, summaries, list(map(language, clusters)))

    recorded = {name: value for name, value in settings.record().items() if name not in SUMMARIZING}
    experiment = Experiment(
        name="score",
        corpus=task.corpus,
        split=task.split,
        settings=recorded | {"metric": [metric.name for metric in metrics]},
        systems=[System(name, settings, {}) for name in task.summaries],
        metrics=metrics,
        jobs=jobs(),
        job_count=-(-len(by_system[0]) // size),
    )
    return run(experiment, execution)


def _noticing_copies(task: Task) -> Iterator[Cluster]:
    """The task's clusters, which can be read only once."""
    copying, count = list(task.summaries), 0
    for cluster in task.clusters:
        copying = [s for s in copying if task.summaries[s][cluster.id] in cluster.references]
        count += 1
        yield cluster
    if copying and count > 1:
        notice(f"every summary of {listing(sorted(copying))} is one of its own references")
