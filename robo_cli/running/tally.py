"""Adds up the outcomes of a run's jobs, keeping their numbers and none of their text."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from robo_cli.metrics.base import Metric
from robo_cli.results.run import Scale, SystemScores
from robo_cli.results.signature import CorpusStamp, budget_of, combined, scoring_of, signature
from robo_cli.running.jobs import Outcome
from robo_cli.running.system import System

Parts = list[NDArray[Any]]


class Tally:
    def __init__(self, systems: Sequence[System], metrics: Sequence[Metric]) -> None:
        self.systems, self.metrics = systems, metrics
        self.clusters: list[str] = []
        self.languages = [set[str]() for _ in systems]
        self.within_budget = np.ones(len(systems), bool)
        self.corpus_budgets = set[int | None]()
        self.checksums = defaultdict[str, Parts](list)
        self.lengths: Parts = []
        self.scores = defaultdict[str, Parts](list)

    def add(self, outcome: Outcome) -> None:
        self.clusters += outcome.clusters
        for spoken, more in zip(self.languages, outcome.languages, strict=True):
            spoken.update(more)
        self.within_budget &= outcome.within_budget
        self.corpus_budgets.update(outcome.corpus_budgets)
        self.checksums["sources"].append(np.array(outcome.source_checksums, np.uint32))
        self.checksums["references"].append(np.array(outcome.reference_checksums, np.uint32))
        self.checksums["summaries"].append(np.array(outcome.summary_checksums, np.uint32))
        self.lengths.append(np.array(outcome.lengths, float))
        for metric, table in outcome.scores.items():
            self.scores[metric].append(np.asarray(table, float))

    def stamp(self, corpus: str, split: str) -> CorpusStamp:
        content = np.concatenate(self.checksums["sources"] + self.checksums["references"])
        return CorpusStamp(corpus, split, combined(content))

    def scales(self) -> dict[str, Scale]:
        return {m.name: Scale(m.title, m.statistics, m.better, m.fraction) for m in self.metrics}

    def system_scores(self, corpus: CorpusStamp) -> list[SystemScores]:
        checksums = {kind: np.concatenate(parts, axis=-1) for kind, parts in self.checksums.items()}
        inputs = {kind: combined(checksums[kind]) for kind in ("references", "sources")}
        lengths = np.concatenate(self.lengths, axis=1)
        # Each metric's parts are freed as they are joined, so the scores are never held twice.
        scores = {m.name: np.concatenate(self.scores.pop(m.name), axis=1) for m in self.metrics}
        found = []
        for number, system in enumerate(self.systems):
            scoring = {
                metric.name: scoring_of(metric, system.settings, inputs, self.languages[number])
                for metric in self.metrics
            }
            found.append(
                SystemScores(
                    name=system.name,
                    point=system.point,
                    signature=signature(corpus, scoring),
                    ceiling=system.ceiling,
                    scoring=scoring,
                    budget=budget_of(system.settings.record(), self.corpus_budgets)
                    if self.within_budget[number]
                    else None,
                    checksum=combined(checksums["summaries"][number]),
                    lengths=lengths[number],
                    scores={metric: table[number] for metric, table in scores.items()},
                )
            )
        return found
