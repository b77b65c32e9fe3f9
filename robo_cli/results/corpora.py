"""Sorts runs by corpus, so that an experiment on several has one run for each."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from robo_cli.errors import RoboError, listing, notice
from robo_cli.results.names import Name
from robo_cli.results.run import Run
from robo_cli.results.together import (
    are_unrelated,
    input_checksums,
    shared_metrics,
    shared_scale,
    together,
)


def by_corpus(runs: Sequence[Run], metrics: Sequence[Name] = ()) -> list[Run]:
    """One run of all the systems for each corpus. They all have the same metrics."""
    groups: list[list[Run]] = []
    for run in runs:
        if group := next((group for group in groups if _same_corpus(group[0], run)), None):
            group.append(run)
        else:
            groups.append([run])
    corpora = [together(group, metrics, among_corpora=len(groups) > 1) for group in groups]
    if not shared_systems(corpora):
        try:  # They may be one corpus under several names.
            return [together(runs, metrics)]
        except RoboError as error:
            names = listing(run.corpus.name for run in corpora)
            raise RoboError(f"no system has scores on all of {names}, and {error}") from None
    uses = Counter(run.corpus.name for run in corpora)
    for run, group in zip(corpora, groups, strict=True):
        if uses[run.corpus.name] > 1:
            run.corpus = run.corpus._replace(name=f"{run.corpus.name} ({group[0].folder})")
    return with_shared_metrics(corpora)


def _same_corpus(first: Run, second: Run) -> bool:
    if first.corpus.name == second.corpus.name:
        # Two splits of one corpus are not two corpora, and `together` refuses them.
        return first.corpus.split != second.corpus.split or not are_unrelated(first, second)
    # Outside summaries are stored under their file's name, and one system may have been run on
    # two versions of the documents. Those are of one corpus if scored against the same texts.
    is_one_system = len(first.systems) == len(second.systems) == 1
    if not (first.scored_only or second.scored_only or is_one_system):
        return False
    ours, theirs = input_checksums(first), input_checksums(second)
    return (
        all(ours[name] == theirs[name] for name in ours.keys() & theirs.keys())
        and set(first.clusters) == set(second.clusters)
        and not are_unrelated(first, second)
    )


def across_corpora(runs: Sequence[Run]) -> list[list[Run]]:
    """For each experiment that was run on several corpora, a run for each corpus."""
    experiments = defaultdict[object, list[Run]](list)
    for run in runs:
        experiments[run.name, *run.numeric_axes].append(run)
    found = []
    for first, *others in experiments.values():
        if any(shared_systems([first, run]) and not _same_corpus(first, run) for run in others):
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


def strictest(runs: Sequence[Run]) -> Run:
    """The run whose default statistic suits them all: recall must be fair on every corpus."""
    return next((run for run in runs if not run.has_one_length), runs[0])
