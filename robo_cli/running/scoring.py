"""Scores summaries that were made elsewhere."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from robo_cli.corpus.files import typed_path
from robo_cli.corpus.outside.languages import languages_of
from robo_cli.corpus.outside.lists import Ratings, Summaries, Texts, of_lists
from robo_cli.corpus.outside.task import Columns, Task
from robo_cli.errors import RoboError, listing, notice
from robo_cli.metrics import metrics_of
from robo_cli.metrics.base import Metric
from robo_cli.metrics.unread import notice_unread
from robo_cli.results.run import Run
from robo_cli.running.experiment import Experiment
from robo_cli.running.jobs import Job
from robo_cli.running.runner import Execution, run
from robo_cli.running.systems import Outside
from robo_cli.settings import (
    SCORING,
    SUMMARIZING,
    Settings,
    names_in,
    public_name,
    takes,
)
from robo_cli.settings.parsers import folded_name
from robo_cli.text.languages import language_of

_MOST_TEXT_IN_A_JOB = 10_000_000  # characters


@takes(*names_in("reading"), *SCORING)
def score(
    summaries: Summaries,
    references: Iterable[Texts] | None = None,
    *,
    sources: Iterable[Texts] | None = None,
    given: Mapping[str, Ratings] | None = None,
    output: str | os.PathLike[str] | None = None,
    force: bool = False,
    workers: int = 1,
    **settings: Any,
) -> Run:
    """Score summaries that were made by anything.

    Args:
        summaries: A list of texts, or a mapping of systems' names to such lists.
        references: For each summary, its reference or a list of them.
        sources: For each summary, the document that it was made from or a list of them.
        given: Numbers that are already known, such as people's ratings, to keep as metrics. Each
            name maps to a number for each summary, in the same shape as `summaries`.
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
    needed, _ = inputs_of(metrics_of(Settings.named(settings)))
    task = of_lists(summaries, references, sources, given or {}, needed)
    folder = typed_path(output) if output else None
    return score_task(task, settings, Execution(folder, force, workers))


def inputs_of(metrics: Sequence[Metric]) -> tuple[set[str], set[str]]:
    """What these metrics cannot do without, and all that they read."""
    needed: set[str] = {kind for metric in metrics for kind in metric.needs}
    return needed, {kind for metric in metrics for kind in metric.reads}


def score_task(task: Task, typed: Mapping[str, Any], execution: Execution) -> Run:
    settings = Settings.named(typed)
    metrics = metrics_of(settings)
    notice_unread(map(public_name, typed), metrics)
    for name in task.given:
        if folded_name(name) in (folded_name(metric.name) for metric in metrics):
            raise RoboError(f"{name} is both given and computed; ask for one of the two")
    _notice_copies(task)
    if settings.language == "auto" and any(metric.uses_language(settings) for metric in metrics):
        languages = languages_of(task.clusters)
    else:
        languages = [language_of([], settings.language)] * len(task.clusters)
    size = _clusters_in_a_job(task, metrics)
    recorded = {name: value for name, value in settings.record().items() if name not in SUMMARIZING}
    experiment = Experiment(
        name="score",
        corpus=task.corpus,
        split=task.split,
        settings=recorded | {"metric": [*(metric.name for metric in metrics), *task.given]},
        ratings=dict.fromkeys(task.given, "higher"),
        systems=[Outside(name, settings) for name in task.summaries],
        metrics=metrics,
        jobs=_jobs(task, size, languages),
        is_quick=all(metric.is_quick(settings) for metric in metrics),
        job_count=math.ceil(len(task.clusters) / size),
    )
    return run(experiment, execution)


def _clusters_in_a_job(task: Task, metrics: Sequence[Metric]) -> int:
    computed = (metric for metric in metrics if metric.name not in task.given)
    by_count = min(metric.batch_size for metric in computed) // len(task.summaries)
    by_size = _MOST_TEXT_IN_A_JOB * len(task.clusters) // max(task.size, 1)
    return max(1, min(by_count, by_size))


def _jobs(task: Task, size: int, languages: Sequence[str]) -> Iterator[Job]:
    for start in range(0, len(task.clusters), size):
        part = slice(start, start + size)
        clusters = task.clusters[part]
        columns = Columns.of(clusters)
        ratings = {
            s: {name: table[n][part] for name, table in task.given.items()}
            for n, s in enumerate(task.summaries)
        }
        yield Job(
            columns.ids,
            columns.references,
            list(clusters) if any(columns.documents) else (),
            outputs={system: texts[part] for system, texts in task.summaries.items()},
            ratings=ratings,
            languages=languages[part],
        )


def _notice_copies(task: Task) -> None:
    copying = [
        system
        for system, texts in task.summaries.items()
        if all(text in c.references for text, c in zip(texts, task.clusters, strict=True))
    ]
    if copying and len(task.clusters) > 1:
        notice(f"every summary of {listing(sorted(copying))} is one of its own references")
