"""Summarizes a corpus at every point of a plan, and scores the summaries."""

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from robo_cli.corpus.catalog import Corpus, open_corpus
from robo_cli.corpus.model import Cluster
from robo_cli.errors import RoboError
from robo_cli.experiments.plan import Plan, System
from robo_cli.experiments.recording import Execution, Work, record
from robo_cli.experiments.results import Outcome, Run
from robo_cli.measures.vectors import Embed, FixedVectors, fingerprint, open_vectors
from robo_cli.metrics.rouge.scoring import Judge
from robo_cli.settings import SCORING, Settings
from robo_cli.settings.kinds import name_of
from robo_cli.summarizers.pipeline import (
    Summarizer,
    cluster_lines,
    corpus_idf,
    document_terms,
    pool_key,
    weighting_key,
)
from robo_cli.text.weights import Idf


@dataclass
class ClusterJob:
    """One cluster under every system. It carries all it needs, so it can run on any machine."""

    cluster: Cluster
    points: list[Settings]
    order: list[int]
    corpus_weights: Mapping[object, Idf]
    vectors: Mapping[str, Embed]

    def __call__(self, threads: int = 1) -> Outcome:
        summarizer = Summarizer(
            self.cluster, corpus_weights=self.corpus_weights, vectors=self.vectors, workers=threads
        )
        judges: dict[object, Judge] = {}
        found = {}
        for number in self.order:
            summary = summarizer.summarize(settings := self.points[number])
            if (key := Judge.key(settings)) not in judges:
                judges[key] = Judge(self.cluster.references, settings, summary.language)
            scores = [list(score) for score in judges[key].score(summary.text).values()]
            found[number] = summary.language, summary.text, scores
        languages, texts, table = map(list, zip(*(found[n] for n in sorted(found)), strict=True))
        return Outcome(self.cluster.id, languages, list(self.cluster.references), texts, table)


def _cost(settings: Settings) -> str:
    """Sorting by this puts side by side the points that share their text, weights and matrix."""
    matrix = name_of(settings.measure), settings.k, settings.ngram
    return repr((pool_key(settings), matrix, settings.damping, settings.epsilon))


def _job(
    points: list[Settings], order: list[int], weighted: list[tuple[Settings, Idf]], cluster: Cluster
) -> ClusterJob:
    weights: dict[object, Idf] = {
        weighting_key(settings): idf.with_entries(
            {term: idf[term] for term in chain(*document_terms(cluster, settings))}
        )
        for settings, idf in weighted
    }
    vectors = {}
    if sources := {settings.vectors for settings in points if settings.vectors}:
        # From the sentences and not the raw text, where a line's end can cut a word in two.
        readings = {(settings.language, settings.sentences): settings for settings in points}
        lines = chain(*(cluster_lines(cluster, settings)[0] for settings in readings.values()))
        found = sorted({word for line in lines for word in line.words})
        vectors = {source: FixedVectors(open_vectors(source), found) for source in sources}
    return ClusterJob(cluster, points, order, weights, vectors)


def _other_inputs(points: list[Settings], weights: list[Idf]) -> object:
    """What settings only name. A function cannot be recognised, so its run is like no other."""
    vectors = dict.fromkeys(settings.vectors for settings in points if settings.vectors)
    custom = any(callable(settings.measure) for settings in points)
    counts = [sorted(Counter(idf.values()).items()) for idf in weights]
    return counts, list(map(fingerprint, vectors)), os.urandom(8).hex() * custom


def _run(plan: Plan, systems: list[System], corpus: Corpus, execution: Execution) -> Run:
    split, names = corpus.select(plan.base.split)
    points = [system.settings for system in systems]
    order = sorted(range(len(points)), key=lambda number: _cost(points[number]))
    counted = {weighting_key(settings): settings for settings in points if settings.idf == "corpus"}
    weighted = [(settings, corpus_idf(corpus, settings)) for settings in counted.values()]
    axes = {name: list(dict.fromkeys(s.point[name] for s in systems)) for name in plan.axes}
    work = Work(
        plan.name, corpus.name, split, corpus.clusters(split), len(names), plan.base, axes, systems,
        partial(_job, points, order, weighted),
        _other_inputs(points, [idf for _, idf in weighted]),
    )  # fmt: skip
    return record(work, execution)


def run_plan(plan: Plan, execution: Execution) -> list[Run]:
    """The grid's run and, if the plan selects on dev, that of its best point on test."""
    systems = plan.systems()
    corpus = open_corpus(plan.corpus, plan.base.encoding)
    corpus.require_apart(execution.output)
    if not plan.select:
        return [_run(plan, systems, corpus, execution)]
    if not {"dev", "test"} <= corpus.splits().keys():
        raise RoboError(f"select needs a dev and a test split, and {corpus.name} lacks one")
    if plan.base.split:
        raise RoboError("select runs on dev and then on test; leave split out")
    if plan.axes.keys() & set(SCORING):
        raise RoboError(
            "select cannot choose between scores of different kinds; fix ROUGE's settings"
        )
    grid = _run(plan.with_settings({"split": "dev"}), systems, corpus, execution)
    best = systems[grid.ranking()[0]]
    chosen = replace(plan, name=f"{plan.name}-selected").with_settings(
        best.point | {"split": "test"}
    )
    return [grid, _run(chosen, [best._replace(point={})], corpus, execution)]


def evaluate(
    corpus: str | os.PathLike[str] | None = None,
    *,
    output: str | os.PathLike[str] | None = None,
    force: bool = False,
    workers: int = 1,
    scheduler: str | None = None,
    **settings: Any,
) -> Run:
    """Summarize a corpus and score it. A setting given as a list is tried at each value."""
    source = str(Path(corpus).absolute()) if isinstance(corpus, os.PathLike) else corpus
    plan = Plan("evaluate", corpus=source).with_settings(settings)
    return run_plan(plan, Execution(Path(output) if output else None, force, workers, scheduler))[0]
