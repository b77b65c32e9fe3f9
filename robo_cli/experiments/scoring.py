"""Scores summaries that were made elsewhere."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from robo_cli.corpus.model import Cluster
from robo_cli.errors import RoboError, listing, notice
from robo_cli.experiments.plan import System
from robo_cli.experiments.recording import Execution, Work, record
from robo_cli.experiments.results import Outcome, Run
from robo_cli.experiments.tasks import Task, of_files, of_many
from robo_cli.metrics.rouge.scoring import Judge, depends_on_language
from robo_cli.settings import Settings
from robo_cli.summarizers.pipeline import check, cluster_language
from robo_cli.text.languages import UNKNOWN

_MARKER = re.compile(r"</[ts]>|<[nq]>")  # what models and data sets put between sentences


@dataclass
class ScoringJob:
    cluster: Cluster
    summaries: list[str]
    settings: Settings
    usual_language: str

    def __call__(self, threads: int = 1) -> Outcome:
        cluster, language = self.cluster, UNKNOWN
        if depends_on_language(self.settings):
            language = cluster_language(cluster, self.settings.language)
            language = self.usual_language if language == UNKNOWN else language
        judge = Judge(cluster.references, self.settings, language)
        scores = [[list(score) for score in judge.score(text).values()] for text in self.summaries]
        languages = [language] * len(scores)
        return Outcome(cluster.id, languages, list(cluster.references), self.summaries, scores)


def score(
    paths: Sequence[Path],
    references: Sequence[Path],
    corpus: str | None,
    settings: Settings,
    execution: Execution,
    *,
    by_line: bool = False,
) -> Run:
    """Files against references; folders or JSON Lines against a corpus; or JSON Lines alone."""
    check(settings)
    if references and corpus:
        raise RoboError("give --reference or --corpus, not both")
    if by_line and not references:
        raise RoboError("--line-by-line needs --reference")
    task = (
        of_files(paths, references, settings, by_line)
        if references
        else of_many(paths, corpus, settings, execution.output)
    )
    chosen = list(task.summaries.values())
    _notice_markers(text for found in chosen for text in found.values())

    def job(cluster: Cluster) -> ScoringJob:
        return ScoringJob(cluster, [found[cluster.id] for found in chosen], settings, task.language)

    systems = [System(system, settings, {}) for system in task.summaries]
    count, inputs = len(chosen[0]), [chosen, task.language]
    work = Work(
        "score",
        task.corpus,
        task.split,
        _noticing_copies(task),
        count,
        settings,
        {},
        systems,
        job,
        inputs,
    )
    return record(work, execution)


def _notice_markers(summaries: Iterable[str]) -> None:
    if marker := next(filter(None, map(_MARKER.search, summaries)), None):
        notice(f"marks such as {marker[0]} count as words, as in ROUGE-1.5.5; take them out first")


def _noticing_copies(task: Task) -> Iterator[Cluster]:
    """The task's clusters, which can be read only once."""
    copying, count = list(task.summaries), 0
    for cluster in task.clusters:
        copying = [s for s in copying if task.summaries[s][cluster.id] in cluster.references]
        count += 1
        yield cluster
    if copying and count > 1:
        notice(f"every summary of {listing(sorted(copying))} is one of its own references")
