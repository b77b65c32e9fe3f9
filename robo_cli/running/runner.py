"""The one runner. `evaluate`, the sweeps and `score` differ only in their systems and jobs."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from robo_cli.errors import notice
from robo_cli.metrics.base import Metric
from robo_cli.progress import track
from robo_cli.results import store
from robo_cli.results.run import Run
from robo_cli.running.jobs import Job, Outcome, work
from robo_cli.running.journal import Journal, open_journal
from robo_cli.running.parallel import run_jobs
from robo_cli.running.system import System
from robo_cli.running.tally import Tally
from robo_cli.settings import SETTINGS
from robo_cli.user_code import fingerprint


class Execution(NamedTuple):
    """Where work runs and where it is kept. None of this changes a score."""

    output: Path | None = None
    force: bool = False
    workers: int = -1
    scheduler: str | None = None


@dataclass(kw_only=True)
class Experiment:
    """Everything that a run is asked to do."""

    name: str
    corpus: str
    split: str
    settings: dict[str, Any]  # those that the run records
    systems: Sequence[System]
    metrics: Sequence[Metric]
    jobs: Iterable[Job]
    job_count: int
    axes: dict[str, list[Any]] = field(default_factory=dict)
    is_quick: bool = False  # More processes would then cost memory, and save no time.
    resources: object = None  # a fingerprint of what the jobs bring from outside their clusters

    def functions(self) -> list[Callable[..., Any]]:
        """The user's own methods, measures and metrics."""
        found: dict[int, Callable[..., Any]] = {}
        for system in self.systems:
            values = map(system.settings.value_of, SETTINGS)
            found |= {id(f): f for f in (*values, *system.settings.metric) if callable(f)}
        return list(found.values())


def run(experiment: Experiment, execution: Execution) -> Run:
    """Do every job and gather the scores. With an output, the run can resume, and is stored."""
    for system in experiment.systems:
        for metric in experiment.metrics:
            metric.require(system.settings)
    if execution.output is None:
        return _gather(experiment, _do(experiment, experiment.jobs, execution))
    request = store.Request(
        experiment.settings | {"split": experiment.split},
        [system.name for system in experiment.systems],
        [list(map(fingerprint, experiment.functions())), experiment.resources],
    )
    usual = execution.output / experiment.name / experiment.corpus
    store.find_room(usual, request, force=execution.force)
    with open_journal(usual, request, _scoring(experiment)) as journal:
        keys = _fill(journal, experiment, execution)
        finished = _gather(experiment, journal.read(keys))
        store.save(finished, journal.read(keys), usual, request, force=execution.force)
    return finished


def _scoring(experiment: Experiment) -> list[dict[str, str]]:
    return [
        m.signature(system.settings) for system in experiment.systems for m in experiment.metrics
    ]


def _do(
    experiment: Experiment, jobs: Iterable[Job], execution: Execution, done: int = 0
) -> Iterator[Outcome]:
    points = [system.settings for system in experiment.systems]
    left = max(experiment.job_count - done, 1)
    outcomes = run_jobs(
        partial(work, points, experiment.metrics),
        jobs,
        left,
        workers=execution.workers,
        scheduler=execution.scheduler,
        one_process=experiment.is_quick
        or any(metric.runs_a_model for metric in experiment.metrics),
        functions=experiment.functions(),
    )
    for outcome in track(outcomes, left, "Scoring"):
        for message in outcome.notices:
            notice(message)
        yield outcome


def _fill(journal: Journal, experiment: Experiment, execution: Execution) -> list[str]:
    """Add the jobs that the journal lacks. Returns every job's key, in order."""
    keys: list[str] = []
    awaited: deque[str] = deque()
    if done := len(journal):
        notice(f"resuming: {done:,} of {experiment.job_count:,} batches of clusters are done")

    def missing() -> Iterator[Job]:
        for job in experiment.jobs:
            keys.append(key := journal.key(job))
            if key not in journal:
                awaited.append(key)
                yield job

    for outcome in _do(experiment, missing(), execution, done):
        journal.add(awaited.popleft(), outcome)
    return keys


def _gather(experiment: Experiment, outcomes: Iterable[Outcome]) -> Run:
    tally = Tally(experiment.systems, experiment.metrics)
    for outcome in outcomes:
        tally.add(outcome)
    corpus = tally.stamp(experiment.corpus, experiment.split)
    return Run(
        name=experiment.name,
        corpus=corpus,
        settings=experiment.settings | {"split": experiment.split},
        axes=experiment.axes,
        clusters=tally.clusters,
        metrics=tally.scales(),
        systems=tally.system_scores(corpus),
        scored_only="method" not in experiment.settings,
    )
