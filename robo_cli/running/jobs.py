"""A run's unit of work: some clusters, under every system and every metric."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from robo_cli._kernel.strings import checksums
from robo_cli.corpus.model import Cluster
from robo_cli.corpus.outside.task import Columns
from robo_cli.errors import holding_notices
from robo_cli.metrics.base import Batch, Metric
from robo_cli.results.signature import source_checksum
from robo_cli.settings import Settings
from robo_cli.text.numbering import count_each


@dataclass
class Job:
    """It carries all that it needs, so it can run on any machine."""

    clusters: Sequence[Cluster]
    # Summaries made elsewhere, by system and then cluster. With none, the job makes its own.
    summaries: Sequence[Sequence[str]] = ()
    languages: Sequence[str] = ()  # by cluster, beside such summaries
    given: Mapping[str, Sequence[Sequence[float]]] = field(default_factory=dict)
    resources: Any = None  # what the methods need from outside the cluster


class Outcome(NamedTuple):
    """What a job found. A table is by system, and then by cluster."""

    clusters: Sequence[str]
    references: Sequence[Sequence[str]]
    source_checksums: list[int]
    reference_checksums: list[int]
    summaries: Sequence[Sequence[str]]
    summary_checksums: list[list[int]]
    languages: Sequence[Sequence[str]]
    lengths: list[list[int]]
    within_budget: list[bool]  # by system
    corpus_budgets: list[int | None]  # the words that the clusters themselves allow
    scores: Mapping[str, ArrayLike]  # a table for each metric, with the statistics last
    details: Mapping[str, Sequence[Sequence[Any]]]  # a table for each metric that has some
    notices: list[str]


class _Scored(NamedTuple):
    scores: Mapping[str, Any]
    details: Mapping[str, Any]


def work(points: Sequence[Settings], metrics: Sequence[Metric], job: Job, threads: int) -> Outcome:
    """Do a job. `points` has each system's settings."""
    with holding_notices() as notices:
        if job.summaries:
            summaries, languages = job.summaries, [job.languages] * len(points)
            budgets: list[float] = []
            columns = Columns.of(job.clusters)
            batch = Batch(
                summaries,
                columns.ids,
                columns.references,
                columns.documents,
                job.languages,
                points[0],
                given=job.given,
                threads=threads,
            )
            scored = _score(batch, metrics)
        else:
            # Imported here, so that scoring alone does not wait for the summarizers.
            from robo_cli.summarizers.budget import word_budget
            from robo_cli.summarizers.pipeline import summarize_points

            [cluster] = job.clusters
            made = summarize_points(cluster, points, job.resources, threads)
            summaries, languages = [[text] for text, _ in made], [[spoken] for _, spoken in made]
            budgets = [word_budget(cluster, settings) for settings in points]
            scored = _score_points(cluster, points, made, metrics, threads)
    columns = Columns.of(job.clusters)
    names, references = columns.ids, columns.references
    sourced = any(columns.documents)
    ordered = any(metric.minds_order(settings) for metric in metrics for settings in points)
    lengths = [count_each(texts) for texts in summaries]
    return Outcome(
        clusters=names,
        references=references,
        source_checksums=list(map(source_checksum, job.clusters)) if sourced else [0] * len(names),
        reference_checksums=checksums(names, map(_as_one, references) if ordered else references),
        summaries=summaries,
        summary_checksums=[checksums(names, zip(texts)) for texts in summaries],
        languages=languages,
        lengths=lengths,
        within_budget=[
            bool(budgets) and row[0] <= budgets[number] < np.inf
            for number, row in enumerate(lengths)
        ],
        corpus_budgets=[] if job.summaries else [cluster.words for cluster in job.clusters],
        scores=scored.scores,
        details=scored.details,
        notices=notices,
    )


def _as_one(texts: Sequence[str]) -> Sequence[str]:
    """The texts joined, so that their checksum depends on their order."""
    return texts if len(texts) < 2 else ["\0".join(map(str.rstrip, texts))]


def _score(batch: Batch, metrics: Sequence[Metric]) -> _Scored:
    shape = len(batch.summaries), len(batch.clusters), -1
    scores = {m.name: np.asarray(m.score(batch), float).reshape(shape) for m in metrics}
    details = {m.name: found for m in metrics if (found := m.details(batch)) is not None}
    return _Scored(scores, details)


def _score_points(
    cluster: Cluster,
    points: Sequence[Settings],
    made: Sequence[tuple[str, str]],
    metrics: Sequence[Metric],
    threads: int,
) -> _Scored:
    """Many points of a sweep give the same summary, which is scored once for each way to score."""
    stages = dict.fromkeys(stage for metric in metrics for stage in metric.stages)
    groups = defaultdict[object, list[int]](list)
    for number, (settings, (_, language)) in enumerate(zip(points, made, strict=True)):
        groups[settings.key(*stages), language].append(number)
    scores, details = (defaultdict[str, list[Any]](lambda: [None] * len(points)) for _ in range(2))
    for numbers in groups.values():
        texts = list(dict.fromkeys(made[number][0] for number in numbers))
        settings, language = points[numbers[0]], made[numbers[0]][1]
        summaries = [[text] for text in texts]
        batch = Batch(
            summaries,
            [cluster.id],
            [cluster.references],
            [cluster.documents],
            [language],
            settings,
            own_summaries=True,
            threads=threads,
        )
        rows = {text: row for row, text in enumerate(texts)}
        for tables, found in zip((scores, details), _score(batch, metrics), strict=True):
            for metric, table in found.items():
                for number in numbers:
                    tables[metric][number] = table[rows[made[number][0]]]
    return _Scored({metric: np.array(table) for metric, table in scores.items()}, dict(details))
