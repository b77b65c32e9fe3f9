"""Scores summaries that were made elsewhere."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from robo_cli.corpus.catalog import open_corpus
from robo_cli.corpus.model import Cluster
from robo_cli.errors import RoboError, notice
from robo_cli.evaluation.rouge import Judge
from robo_cli.evaluation.signature import depends_on_language
from robo_cli.experiments.plan import System
from robo_cli.experiments.recording import Execution, Work, record
from robo_cli.experiments.results import Outcome, Run
from robo_cli.experiments.submissions import Submissions, labelled, read_summary
from robo_cli.settings import Settings
from robo_cli.summarizers.pipeline import check, cluster_language
from robo_cli.text.languages import UNKNOWN, language_of

_ONLY = "summary"  # the cluster of files scored against --reference
_MANY_LINES = 10


class Task(NamedTuple):
    corpus: str
    split: str
    clusters: Iterable[Cluster]
    summaries: dict[str, dict[str, str]]  # by system, then by cluster
    language: str = UNKNOWN  # for clusters too short to tell their own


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
) -> Run:
    """Files against references; folders or JSON Lines against a corpus; or JSON Lines alone."""
    check(settings)
    if references and corpus:
        raise RoboError("give --reference or --corpus, not both")
    task = (
        _of_files(paths, references, settings) if references else _of_many(paths, corpus, settings)
    )
    chosen = list(task.summaries.values())

    def job(cluster: Cluster) -> ScoringJob:
        return ScoringJob(cluster, [found[cluster.id] for found in chosen], settings, task.language)

    systems = [System(system, settings, {}) for system in task.summaries]
    count, inputs = len(chosen[0]), [chosen, task.language]
    work = Work(
        "score", task.corpus, task.split, task.clusters, count, settings, {}, systems, job, inputs
    )
    return record(work, execution)


def _of_files(paths: Sequence[Path], references: Sequence[Path], settings: Settings) -> Task:
    texts = tuple(read_summary(path, settings.encoding) for path in references)
    for path, text in zip(references, texts, strict=True):
        if not text.strip():
            raise RoboError(f"{path} is an empty reference")
    summaries = {label: read_summary(path, settings.encoding) for label, path in labelled(paths)}
    lines = {len(text.splitlines()) for text in (*texts, *summaries.values())}
    if len(lines) == 1 and min(lines) >= _MANY_LINES:
        notice("each file is scored as one text; for a summary a line, use JSON Lines")
    by_cluster = {system: {_ONLY: text} for system, text in summaries.items()}
    return Task("references", "all", [Cluster(_ONLY, references=texts)], by_cluster)


def _of_many(paths: Sequence[Path], corpus: str | None, settings: Settings) -> Task:
    given = Submissions(paths, settings.encoding)
    if corpus or not given.references:
        opened = open_corpus(corpus, settings.encoding)
        if given.references:
            notice(f"the references of {opened.name} are used, not those beside the summaries")
        split, names = opened.select(settings.split)
        summaries = given.by_cluster(names, f"{opened.name}'s {split} split")
        return Task(opened.name, split, opened.clusters(split, need_documents=False), summaries)
    names = given.clusters()
    if bare := [name for name in names if name not in given.references]:
        raise RoboError(f"cluster {bare[0]} has no reference")
    clusters = [Cluster(name, references=tuple(given.references[name])) for name in names]
    language = language_of([texts[0] for texts in given.references.values()], settings.language)
    return Task(paths[0].stem, "all", clusters, given.by_cluster(names, paths[0].name), language)
