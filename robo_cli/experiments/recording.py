"""The one runner: takes each cluster's outcome through the journal to a finished run."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from robo_cli import __version__
from robo_cli.corpus.model import Cluster
from robo_cli.errors import notice
from robo_cli.experiments import store
from robo_cli.experiments.journal import open_journal
from robo_cli.experiments.parallel import Job, run_jobs
from robo_cli.experiments.plan import System
from robo_cli.experiments.results import Entrant, Outcome, Run
from robo_cli.experiments.signature import CorpusStamp, signature
from robo_cli.metrics import metrics_of
from robo_cli.metrics.rouge import STATISTICS
from robo_cli.progress import track
from robo_cli.settings import Settings
from robo_cli.summarizers import METHODS


class Execution(NamedTuple):
    """Where work runs and where it is kept. None of this changes a score."""

    output: Path | None = None
    force: bool = False
    workers: int = -1
    scheduler: str | None = None


@dataclass
class Work:
    name: str
    corpus: str
    split: str
    clusters: Iterable[Cluster]
    count: int
    base: Settings
    axes: dict[str, list[Any]]
    systems: list[System]
    job: Callable[[Cluster], Job[Outcome]]
    other_inputs: object = None  # what outcomes depend on, besides their cluster and settings


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def record(work: Work, execution: Execution) -> Run:
    settings = work.base.record() | {
        "split": work.split,
        "metric": [m.name for m in metrics_of(work.base)],
    }
    # Vectors count by their content, which is among the other inputs, and not by their path.
    essence = settings | {"vectors": None, "words": work.base.word_budget}
    identity = _digest([essence, [(s.name, s.point) for s in work.systems], work.other_inputs])
    folder = unfinished = None
    if execution.output:
        folder = execution.output / work.name / work.corpus
        store.require_room(folder, identity, None, force=execution.force)
        unfinished = folder.with_name(
            f".{folder.name}.{_digest([identity, __version__])[:12]}.unfinished"
        )
    with open_journal(unfinished) as journal:
        keys: list[str] = []  # every cluster's checksum, in order
        awaited: list[str] = []
        resumed = set(journal.places)
        if resumed:
            notice(f"resuming: {len(resumed):,} of {work.count:,} clusters are done")

        def jobs() -> Iterator[Job[Outcome]]:
            for cluster in work.clusters:
                keys.append(key := cluster.digest())
                if key not in resumed:
                    awaited.append(key)
                    yield work.job(cluster)

        left = work.count - len(resumed)
        outcomes = run_jobs(jobs(), left, execution.workers, execution.scheduler)
        for number, outcome in enumerate(track(outcomes, left, "Clusters")):
            journal.add(awaited[number], outcome)
        stamp = CorpusStamp(work.corpus, work.split, _digest(sorted(keys)))
        run = _assemble(work, stamp, settings, journal.read(keys))
        if folder:
            store.save(run, journal.read(keys), folder, identity, force=execution.force)
            run.folder = folder
    return run


def _assemble(
    work: Work, stamp: CorpusStamp, settings: dict[str, Any], outcomes: Iterable[Outcome]
) -> Run:
    scores = np.empty((len(work.systems), work.count, len(settings["metric"]), len(STATISTICS)))
    clusters, languages = [], set[tuple[str, ...]]()
    for number, outcome in enumerate(outcomes):
        scores[:, number] = outcome.scores
        clusters.append(outcome.cluster)
        languages.add(tuple(outcome.languages))
    entrants = [
        Entrant(name, point, signature(stamp, chosen, spoken), METHODS[chosen.method].ceiling)
        for (name, chosen, point), spoken in zip(
            work.systems, zip(*languages, strict=True), strict=True
        )
    ]
    return Run(work.name, stamp, settings, work.axes, entrants, clusters, scores)
