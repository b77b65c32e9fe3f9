"""What a run is asked to do, and how the outcomes of its jobs add up to a `Run`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from robo_cli._kernel.strings import checksums
from robo_cli.metrics.base import Metric
from robo_cli.results.run import Quantity, Run, Scale, SystemScores
from robo_cli.results.signature import (
    CorpusStamp,
    budget_of,
    checksum_of,
    combined,
    scoring_of,
    signature,
)
from robo_cli.running.jobs import Job, Outcome, SystemOutcome
from robo_cli.running.systems import System
from robo_cli.settings import Settings
from robo_cli.text.numbering import count_each


@dataclass(kw_only=True)
class Experiment:
    name: str
    corpus: str
    split: str
    settings: dict[str, Any]  # those that the run records
    systems: Sequence[System]
    metrics: Sequence[Metric]
    jobs: Iterable[Job]
    job_count: int
    axes: dict[str, list[Any]] = field(default_factory=dict)
    ratings: Mapping[str, str] = field(default_factory=dict)  # each rating's direction, by name
    is_quick: bool = False  # If so, more processes would cost memory and save no time.
    keeps_texts: bool = False
    resources: object = None  # a checksum of what the jobs bring from outside their clusters

    @property
    def scored_only(self) -> bool:
        return not any(system.made_here for system in self.systems)

    def targets(self) -> list[tuple[str, str]]:
        """What `oracle` maximizes, if that is not its usual ROUGE-2 recall."""
        found = {system.settings.oracle_target for system in self.systems if system.ceiling}
        return sorted(found - {Settings.oracle_target})

    def functions(self) -> list[Callable[..., Any]]:
        """The user's own methods, measures and metrics."""
        metrics = filter(callable, self.systems[0].settings.metric)
        found = chain(*(system.functions() for system in self.systems), metrics)
        return list({id(function): function for function in found}.values())


def collect_run(experiment: Experiment, outcomes: Iterable[Outcome]) -> Run:
    """Add up the outcomes as they come. Their text is dropped, unless it is asked for."""
    systems, metrics = experiment.systems, experiment.metrics
    order_matters = any(
        metric.depends_on_reference_order(system.settings)
        for metric in metrics
        for system in systems
    )
    clusters, source_lengths, fields = list[str](), list[int](), dict[str, list[str | None]]()
    # These three hold checksums by job. `references` depends on their order where a score does.
    sources, references, unordered = [], [], []
    totals, most_references = [_Totals() for _ in systems], 0
    kept: list[Outcome] = []
    for outcome in outcomes:
        kept += [outcome] if experiment.keeps_texts else []
        for name, values in outcome.fields.items():
            fields.setdefault(name, []).extend(values)
        clusters += outcome.clusters
        source_lengths += outcome.source_lengths
        sources.append(np.array(outcome.source_checksums, np.uint32))
        most_references = max(most_references, max(map(len, outcome.references), default=0))
        unordered.append(np.array(checksums(outcome.clusters, outcome.references), np.uint32))
        references.append(unordered[-1])
        if order_matters and max(map(len, outcome.references), default=0) > 1:
            texts = map(_as_one, outcome.references)
            references[-1] = np.array(checksums(outcome.clusters, texts), np.uint32)
        for total, row in zip(totals, outcome.by_system, strict=True):
            total.add(outcome.clusters, row)
    corpus = CorpusStamp(experiment.corpus, experiment.split, combined(sources + references))
    inputs = {"references": combined(references), "sources": combined(sources)}
    metric_of = _metric_of_scores(metrics, totals)
    scales = {name: _scale(name, metric) for name, metric in metric_of.items()}
    for name, better in experiment.ratings.items():
        scales[name] = Scale(name, ("value",), better, fraction=False, given=True)
    scores = [total.joined_scores(scales) for total in totals]
    # An unversioned metric is identified by a hash of its scores.
    unversioned = {
        name: {f"{name}-unversioned": checksum_of(table[name] for table in scores)}
        for name, metric in metric_of.items()
        if not metric.is_versioned
    }
    found = []
    for system, total, table in zip(systems, totals, scores, strict=True):
        scoring = {
            name: scoring_of(metric, system.settings, inputs, total.languages)
            | unversioned.get(name, {})
            for name, metric in metric_of.items()
        }
        scoring |= {name: {} for name in experiment.ratings}
        found.append(
            SystemScores(
                name=system.name,
                point=system.point,
                signature=signature(corpus, scoring),
                ceiling=system.ceiling,
                maximizes=_maximized(system, most_references),
                scoring=scoring,
                budget=budget_of(total.budgets, system.settings.max_sentences),
                checksum=combined(total.checksums),
                lengths=np.concatenate(total.lengths),
                scores=table,
            )
        )
    return Run(
        name=experiment.name,
        corpus=corpus,
        settings=experiment.settings | {"split": experiment.split},
        axes=experiment.axes,
        clusters=clusters,
        metrics=scales,
        systems=found,
        scored_only=experiment.scored_only,
        fields=fields,
        references_checksum=combined(unordered) if most_references else None,
        source_lengths=source_lengths or None,
        summaries={
            system.name: [text for outcome in kept for text in outcome.by_system[number].summaries]
            for number, system in enumerate(systems if kept else ())
        },
        references=[texts for outcome in kept for texts in outcome.references],
    )


@dataclass
class _Totals:
    """One system's rows without their text. Each list has an entry for each job."""

    checksums: list[NDArray[np.uint32]] = field(default_factory=list)
    lengths: list[NDArray[np.float64]] = field(default_factory=list)
    scores: list[dict[str, Any]] = field(default_factory=list)
    languages: set[str] = field(default_factory=set)
    budgets: set[str | None] = field(default_factory=set)

    def add(self, clusters: Sequence[str], row: SystemOutcome) -> None:
        self.checksums.append(np.array(checksums(clusters, zip(row.summaries)), np.uint32))
        self.lengths.append(np.array(count_each(row.summaries), float))
        self.scores.append({name: np.array(table, float) for name, table in row.scores.items()})
        self.languages.update(row.languages)
        self.budgets.add(row.budget)

    def joined_scores(self, names: Iterable[str]) -> dict[str, NDArray[np.float64]]:
        """Each job's part is freed as it is joined. A job that lacks a score has NaN for it."""
        joined = {}
        for name in names:
            parts = (
                scores.pop(name).reshape(len(job), -1)
                if name in scores
                else np.full((len(job), 1), np.nan)
                for scores, job in zip(self.scores, self.lengths, strict=True)
            )
            joined[name] = np.concatenate(list(parts))
        return joined


def _maximized(system: System, most_references: int) -> Quantity | None:
    """The target of `oracle`, unless the scoring leaves room for a better extract."""
    settings = system.settings
    target, limit = Quantity(*settings.oracle_target), settings.limit_words
    is_whole = not limit or (isinstance(settings.words, int) and settings.words <= limit)
    pools_alike = most_references == 1 or settings.pooling in ("all", f"best-{target.statistic}")
    return target if system.ceiling and is_whole and pools_alike else None


def _as_one(texts: Sequence[str]) -> Sequence[str]:
    """The texts joined, so that their checksum depends on their order."""
    return texts if len(texts) < 2 else ["\0".join(map(str.rstrip, texts))]


def _metric_of_scores(metrics: Sequence[Metric], totals: Sequence[_Totals]) -> dict[str, Metric]:
    """The metric behind each score. A user's function may give several, as `judge.fluency`."""
    names = dict.fromkeys(name for total in totals for scores in total.scores for name in scores)
    metric_of: dict[str, Metric] = {}
    for metric in metrics:
        own = [name for name in names if f"{name}.".startswith(f"{metric.name}.")]
        metric_of |= dict.fromkeys(own or [metric.name], metric)
    return metric_of


def _scale(name: str, metric: Metric) -> Scale:
    title = metric.title if name == metric.name else name
    return Scale(title, metric.statistics, metric.better, metric.fraction)
