"""Sorts runs by corpus, so that an experiment on several has one run for each."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from robo_cli.errors import RoboError, listing, notice
from robo_cli.results.merging import (
    corpus_difference,
    group_by_corpus,
    merge,
    shared_metrics,
    shared_scale,
)
from robo_cli.results.names import Named
from robo_cli.results.run import Run


def by_corpus(runs: Sequence[Run], metrics: Sequence[Named] = ()) -> list[Run]:
    """One run of all the systems for each corpus. They all have the same metrics."""
    groups = group_by_corpus(runs)
    corpora = [merge(group, metrics, among_corpora=len(groups) > 1) for group in groups]
    if not shared_systems(corpora):
        raise RoboError(
            f"no system has scores on all of {listing(run.corpus.name for run in corpora)}, and "
            f"those are not comparable: {corpus_difference(groups[0][0], groups[1][0])}"
        )
    uses = Counter(run.corpus.name for run in corpora)
    for number, (run, [first, *_]) in enumerate(zip(corpora, groups, strict=True), 1):
        if uses[name := run.corpus.name] > 1:
            notice(f"the runs on {name} differ in clusters or texts, so they are several corpora")
            run.corpus = run.corpus._replace(name=f"{name} ({first.folder or number})")
    return with_shared_metrics(corpora)


def across_corpora(runs: Sequence[Run]) -> list[list[Run]]:
    """For each experiment that was run on several corpora, a run for each corpus."""
    experiments = defaultdict[object, list[Run]](list)
    for run in runs:
        experiments[run.name, *run.numeric_axes].append(run)
    found = []
    for first, *others in experiments.values():
        if any(shared_systems([first, run]) and corpus_difference(first, run) for run in others):
            try:
                found.append(by_corpus([first, *others]))
            except RoboError as error:
                notice(f"the corpora of {first.name} are only shown apart: {error}")
    return [corpora for corpora in found if len(corpora) > 1]


def with_shared_metrics(runs: Sequence[Run]) -> list[Run]:
    names = shared_metrics(runs, ())
    scales = {name: shared_scale(runs, name) for name in names}
    return [replace(run, metrics=scales) for run in runs]


def shared_systems(runs: Sequence[Run]) -> list[str]:
    """The names of the systems that all these runs have."""
    counts = Counter(name for run in runs for name in run.names)
    return [name for name, count in counts.items() if count == len(runs)]


def run_for_statistic(runs: Sequence[Run]) -> Run:
    """The run whose default statistic suits them all: recall must be fair on every corpus."""
    return next((run for run in runs if not run.has_one_length), runs[0])
