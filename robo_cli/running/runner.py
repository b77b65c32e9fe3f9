"""The one runner. `evaluate`, the sweeps and `score` differ only in their systems and jobs."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from robo_cli.errors import RoboError, counting_notices, listing, notice
from robo_cli.parallel import map_on_cores
from robo_cli.progress import track
from robo_cli.results import store
from robo_cli.results.run import Run
from robo_cli.running.experiment import Experiment, collect_run
from robo_cli.running.jobs import Job, Outcome
from robo_cli.running.journal import Journal, open_journal
from robo_cli.running.work import do_job
from robo_cli.running.workers import on_dask, on_threads
from robo_cli.settings.parsers import name_of
from robo_cli.user_code.identity import (
    declared_version,
    identity_of,
    keeping_identities,
    version_of,
)
from robo_cli.writing import HIDDEN


class Execution(NamedTuple):
    """Where work runs and where it is kept. None of this changes a score."""

    output: Path | None = None
    force: bool = False
    workers: int = -1
    scheduler: str | None = None


@counting_notices()
def run(experiment: Experiment, execution: Execution) -> Run:
    """Do every job and gather the scores. With an output, the run can resume, and is stored."""
    for system in experiment.systems:
        for metric in experiment.metrics:
            metric.require(system.settings)
    with keeping_identities(experiment.functions()):
        if execution.output is None:
            finished = collect_run(experiment, _run_jobs(experiment, experiment.jobs, execution))
        else:
            finished = _run_and_store(experiment, execution, execution.output)
    for name, scale in finished.metrics.items():
        if not scale.given and all(s.missing(name) == len(s.lengths) for s in finished.systems):
            raise RoboError(f"every call of {name} failed, so it has no scores")
    return finished


def _run_and_store(experiment: Experiment, execution: Execution, output: Path) -> Run:
    systems, metrics = experiment.systems, experiment.metrics
    functions = experiment.functions()
    request = store.RunRequest(
        settings=experiment.settings | {"split": experiment.split},
        systems=[system.name for system in systems],
        fingerprints=[
            list(map(version_of, functions)),
            experiment.resources,
            *experiment.targets(),
        ],
        scored_only=experiment.scored_only,
    )
    folder = output / experiment.name / experiment.corpus
    store.require_storable(folder, request, force=execution.force)
    scoring = [metric.signature(system.settings) for system in systems for metric in metrics]
    unversioned = [function for function in functions if not version_of(function)]
    for function in unversioned:
        _notice_not_kept(function)
    # A function with no version may have changed since, so none of its results is reused.
    context = scoring, repr(list(map(identity_of, functions)))
    with open_journal(folder, request, context, resumes=not unversioned) as journal:
        keys = _fill_journal(journal, experiment, execution)
        finished = collect_run(experiment, journal.read(keys))
        texts = _texts(journal.read(keys))
        store.save(finished, texts, folder, request, force=execution.force)
    return finished


def _notice_not_kept(function: Callable[..., Any]) -> None:
    remedy = f"give {name_of(function)} a `version`"
    if declared_version(function):
        remedy = (
            f"call {name_of(function)} from a plain function that has the `version`: it holds "
            "values that robo cannot compare with another's"
        )
    notice(f"to let this run resume and keep its answers, {remedy}")


def _run_jobs(
    experiment: Experiment, jobs: Iterable[Job], execution: Execution, done: int = 0
) -> Iterator[Outcome]:
    metrics, left = experiment.metrics, max(experiment.job_count - done, 1)
    work = partial(do_job, experiment.systems, metrics, _answers(experiment, execution))
    if execution.scheduler:
        outcomes = on_dask(work, jobs, execution.scheduler)
    elif any(metric.waits_on_server for metric in metrics):
        outcomes = on_threads(work, jobs, left, execution.workers)
    else:
        alone = experiment.is_quick or any(metric.runs_a_model for metric in metrics)
        outcomes = map_on_cores(work, jobs, left, execution.workers, one_process=alone)
    for outcome in track(outcomes, left, "Scoring"):
        for message, kind in outcome.notices:
            notice(message, kind)
        yield outcome


def _answers(experiment: Experiment, execution: Execution) -> Path | None:
    """The file that caches the answers of the user's versioned functions."""
    if execution.output and not execution.scheduler:
        return execution.output / HIDDEN / "answers.sqlite"
    if versioned := [name_of(f) for f in experiment.functions() if version_of(f)]:
        remedy = "leave out `scheduler=`" if execution.scheduler else "give `output=`"
        notice(f"to keep each answer of {listing(versioned)} for later runs, {remedy}")
    return None


def _fill_journal(journal: Journal, experiment: Experiment, execution: Execution) -> list[str]:
    """Add the jobs that the journal lacks. Returns every job's key, in order."""
    keys: list[str] = []
    awaited: deque[str] = deque()
    if done := len(journal.keys):
        notice(f"resuming: {done:,} of {experiment.job_count:,} batches of clusters are done")

    def missing() -> Iterator[Job]:
        for job in experiment.jobs:
            keys.append(key := journal.key(job))
            if key not in journal.keys:
                awaited.append(key)
                yield replace(job, is_stored=True)

    for outcome in _run_jobs(experiment, missing(), execution, done):
        journal.add(awaited.popleft(), outcome)
    return keys


def _texts(outcomes: Iterable[Outcome]) -> Iterator[store.ClusterTexts]:
    for outcome in outcomes:
        for number, references in enumerate(outcome.references):
            lines = []
            for row in outcome.by_system:
                line: dict[str, Any] = {
                    "language": row.languages[number],
                    "summary": row.summaries[number],
                }
                if row.details:
                    line["details"] = {name: found[number] for name, found in row.details.items()}
                lines.append(line)
            yield references, lines
