"""A run's unit of work: some clusters, under every system and every metric."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from robo_cli.corpus.model import Cluster
from robo_cli.errors import Notice, holding_notices
from robo_cli.metrics.base import Batch, Metric
from robo_cli.results.signature import source_checksum
from robo_cli.running.systems import Summaries, System

if TYPE_CHECKING:
    from threading import Event

    from robo_cli.summarizers.resources import ClusterResources
    from robo_cli.summarizers.summarizer import Summarizer


@dataclass
class Job:
    """Some clusters and all that came with them, so that the job can run on any machine.

    Each sequence is by cluster. A job that summarizes has one cluster.
    """

    clusters: Sequence[str]  # their names
    references: Sequence[Sequence[str]]
    sources: Sequence[Cluster]  # empty where only references were read
    source_lengths: Sequence[int] = ()
    fields: Mapping[str, Sequence[str | None]] = field(default_factory=dict)
    # Summaries that were made elsewhere, their ratings by name, and the clusters' languages.
    outputs: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by system
    ratings: Mapping[str, Mapping[str, Sequence[float]]] = field(default_factory=dict)  # by system
    languages: Sequence[str] = ()
    resources: ClusterResources | None = None
    is_stored: bool = False
    # These are set where the job runs.
    threads: int = 1
    answers: Path | None = None  # the file that keeps the answers of the user's functions
    stop: Event | None = None
    summarizer: Summarizer | None = None


class Row(NamedTuple):
    """One system's part of an outcome. Each sequence is by cluster."""

    summaries: Sequence[str]
    languages: Sequence[str]
    budget: str | None
    scores: Mapping[str, Any]  # by name; each is by cluster, and then by statistic
    details: Mapping[str, Sequence[Any]]  # by metric


class Outcome(NamedTuple):
    """What a job found, as JSON can hold it. Each sequence but the last two is by cluster."""

    clusters: Sequence[str]
    references: Sequence[Sequence[str]]
    source_checksums: Sequence[int]
    source_lengths: Sequence[int]
    fields: Mapping[str, Sequence[str | None]]
    rows: Sequence[Row]  # by system
    notices: Sequence[Notice]


def work(
    systems: Sequence[System],
    metrics: Sequence[Metric],
    answers: Path | None,
    job: Job,
    threads: int,
) -> Outcome:
    """Have each system summarize the job's clusters, and each metric score the summaries."""
    job = replace(job, threads=threads, answers=answers)
    with holding_notices() as notices:
        made = {s.name: s.summarize(job) for s in sorted(systems, key=lambda s: s.shared_work())}
        rows: dict[str, Row] = {}
        for group in _scored_alike(systems, made, metrics):
            rows |= _score(group, made, metrics, job)
    return Outcome(
        job.clusters,
        job.references,
        list(map(source_checksum, job.sources)) or [0] * len(job.clusters),
        job.source_lengths,
        job.fields,
        [rows[system.name] for system in systems],
        list(notices),
    )


def _scored_alike(
    systems: Sequence[System], made: Mapping[str, Summaries], metrics: Sequence[Metric]
) -> list[list[System]]:
    """The systems, grouped by their languages and by the settings that the metrics read."""
    stages = dict.fromkeys(stage for metric in metrics for stage in metric.stages)
    groups = defaultdict[object, list[System]](list)
    for system in systems:
        groups[system.settings.key(*stages), frozenset(made[system.name].languages)].append(system)
    return list(groups.values())


def _score(
    systems: Sequence[System], made: Mapping[str, Summaries], metrics: Sequence[Metric], job: Job
) -> dict[str, Row]:
    """Many points of a sweep give the same summaries, which are scored only once."""
    distinct: dict[tuple[str, ...], int] = {}
    places = [distinct.setdefault(tuple(made[s.name].texts), len(distinct)) for s in systems]
    batch = Batch(
        summaries=list(distinct),
        clusters=job.clusters,
        references=job.references,
        sources=[cluster.documents for cluster in job.sources] or [()] * len(job.clusters),
        languages=made[systems[0].name].languages,
        settings=systems[0].settings,
        own_summaries=systems[0].made_here,
        threads=job.threads,
        answers=job.answers,
        stop=job.stop,
    )
    scores = {name: table for m in metrics for name, table in m.named_scores(batch).items()}
    stored = metrics if job.is_stored else ()  # Details are only ever read from a stored run.
    details = {m.name: table for m in stored if (table := m.details(batch)) is not None}
    return {
        system.name: Row(
            *made[system.name],
            {name: table[place] for name, table in scores.items()}
            | dict(job.ratings.get(system.name, {})),
            {name: table[place] for name, table in details.items()},
        )
        for system, place in zip(systems, places, strict=True)
    }
