"""A run's unit of work: some clusters, under every system and every metric."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from robo_cli.errors import Notice, holding_notices
from robo_cli.inputs.model import Input
from robo_cli.metrics.base import Batch, Metric
from robo_cli.results.signature import source_checksum
from robo_cli.running.systems import Summaries, System

if TYPE_CHECKING:
    from threading import Event

    from robo_cli.summarizers.resources import ClusterResources
    from robo_cli.summarizers.summarizer import Summarizer


@dataclass
class Job:
    """Some records, in memory, so that the job can run on any machine.

    A job that summarizes has one record.
    """

    records: Input
    languages: Sequence[str] = ()  # by cluster, for summaries that were made elsewhere
    resources: ClusterResources | None = None
    is_stored: bool = False
    # These are set where the job runs.
    threads: int = 1
    answers: Path | None = None  # the file that keeps the answers of the user's functions
    stop: Event | None = None
    summarizer: Summarizer | None = None


class SystemOutcome(NamedTuple):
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
    by_system: Sequence[SystemOutcome]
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
        scored: dict[str, SystemOutcome] = {}
        for group in _scored_alike(systems, made, metrics):
            scored |= _score(group, made, metrics, job)
    records = job.records
    source_checksums = [0] * records.size
    if records.sources:
        source_checksums = [source_checksum(records.cluster(row)) for row in range(records.size)]
    return Outcome(
        records.ids,
        records.references,
        source_checksums,
        records.source_lengths,
        records.fields,
        [scored[system.name] for system in systems],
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
) -> dict[str, SystemOutcome]:
    """Many points of a sweep give the same summaries, which are scored only once."""
    records, distinct = job.records, dict[tuple[str, ...], int]()
    places = [distinct.setdefault(tuple(made[s.name].texts), len(distinct)) for s in systems]
    batch = Batch(
        summaries=list(distinct),
        clusters=records.ids,
        references=records.references,
        sources=records.sources or [()] * records.size,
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
        system.name: SystemOutcome(
            *made[system.name],
            {name: table[place] for name, table in scores.items()}
            | dict(records.ratings.get(system.name, {})),
            {name: table[place] for name, table in details.items()},
        )
        for system, place in zip(systems, places, strict=True)
    }
