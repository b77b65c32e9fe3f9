"""Does one job: each system summarizes its clusters, and each metric scores the summaries."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from robo_cli.errors import holding_notices
from robo_cli.metrics.base import Batch, Metric
from robo_cli.results.signature import source_checksum
from robo_cli.running.jobs import Job, Outcome, SystemOutcome
from robo_cli.running.systems import Summaries, System


def do_job(
    systems: Sequence[System],
    metrics: Sequence[Metric],
    answers: Path | None,
    job: Job,
    threads: int,
) -> Outcome:
    job = replace(job, threads=threads, answers=answers)
    with holding_notices() as notices:
        summaries = {s.name: s.summarize(job) for s in sorted(systems, key=lambda s: s.work_key())}
        scored: dict[str, SystemOutcome] = {}
        for group in _group_by_scoring(systems, summaries, metrics):
            scored |= _score(group, summaries, metrics, job)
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


def _group_by_scoring(
    systems: Sequence[System], summaries: Mapping[str, Summaries], metrics: Sequence[Metric]
) -> list[list[System]]:
    """The systems, grouped by their languages and by the settings that the metrics read."""
    stages = dict.fromkeys(stage for metric in metrics for stage in metric.stages)
    groups = defaultdict[object, list[System]](list)
    for system in systems:
        languages = frozenset(summaries[system.name].languages)
        groups[system.settings.key(*stages), languages].append(system)
    return list(groups.values())


def _score(
    systems: Sequence[System],
    summaries: Mapping[str, Summaries],
    metrics: Sequence[Metric],
    job: Job,
) -> dict[str, SystemOutcome]:
    """Many points of a sweep give the same summaries, and those are scored only once."""
    records, distinct = job.records, dict[tuple[str, ...], int]()
    indices = [distinct.setdefault(tuple(summaries[s.name].texts), len(distinct)) for s in systems]
    batch = Batch(
        summaries=list(distinct),
        clusters=records.ids,
        references=records.references,
        sources=records.sources or [()] * records.size,
        languages=summaries[systems[0].name].languages,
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
            *summaries[system.name],
            {name: table[index] for name, table in scores.items()}
            | dict(records.ratings.get(system.name, {})),
            {name: table[index] for name, table in details.items()},
        )
        for system, index in zip(systems, indices, strict=True)
    }
