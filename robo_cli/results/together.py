"""Puts the systems of several runs side by side, where their scores mean the same thing."""

from collections import ChainMap, Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from robo_cli.errors import RoboError, listing, notice
from robo_cli.results.run import Name, Run, SystemScores
from robo_cli.results.signature import differences, merged, narrowed


def by_corpus(runs: Sequence[Run], metrics: Iterable[Name] = ()) -> list[Run]:
    """One run of all the systems for each corpus. They all have the same metrics."""
    asked, groups = list(metrics), list[list[Run]]()
    for run in runs:
        if group := next((group for group in groups if _same_corpus(group[0], run)), None):
            group.append(run)
        else:
            groups.append([run])
    found = [together(group, asked, among_corpora=len(groups) > 1) for group in groups]
    if not shared_systems(found):
        # These are not one experiment. If they are not comparable either, this says why.
        return [together(runs, asked)]
    return with_shared_metrics(found)


def with_shared_metrics(runs: Sequence[Run]) -> list[Run]:
    names = _shared_metrics(runs, ())
    return [replace(run, metrics={name: run.metrics[name] for name in names}) for run in runs]


def _same_corpus(first: Run, second: Run) -> bool:
    """Whether two runs are of one corpus, which is mostly told by its name.

    But outside summaries are stored under their file's name, and one system may have been run on
    two versions of the documents. Those are of one corpus if scored against the same texts.
    """
    if first.corpus.name == second.corpus.name:
        return True
    if not (first.scored_only or second.scored_only) and first.systems[1:] + second.systems[1:]:
        return False
    ours, theirs = (ChainMap(*run.systems[0].scoring.values()) for run in (first, second))
    inputs = {"references", "sources"} & ours.keys() & theirs.keys()
    return set(first.clusters) == set(second.clusters) and all(ours[i] == theirs[i] for i in inputs)


def strictest(runs: Sequence[Run]) -> Run:
    """The run whose default statistic suits them all: recall must be fair on every corpus."""
    return next((run for run in runs if not run.has_one_length), runs[0])


def shared_systems(runs: Sequence[Run]) -> list[str]:
    """The names of the systems that all these runs have."""
    counts = Counter(name for run in runs for name in run.names)
    return [name for name, count in counts.items() if count == len(runs)]


def together(
    runs: Sequence[Run], metrics: Iterable[Name] = (), *, among_corpora: bool = False
) -> Run:
    """One run of all the systems, with these metrics or else with all on which they compare."""
    runs, asked = _without_repeats(runs), list(metrics)
    first, names = runs[0], _shared_metrics(runs, asked)
    axes = [axis for axis in first.numeric_axes if all(axis in run.numeric_axes for run in runs)]
    uses = Counter(name for run in runs for name in {s.name_without(axes) for s in run.systems})
    runs = [_in_order_of(first, run) for run in runs]
    systems, origins = [], {}
    for number, run in enumerate(runs, 1):
        place = str(run.folder or f"run {number}")
        if among_corpora and run.folder:  # A system must have the same name on every corpus.
            place = str(run.folder.parent / run.folder.name.replace(run.corpus.name, "*", 1))
        for system in run.systems:
            name = system.name + (f" ({place})" if uses[system.name_without(axes)] > 1 else "")
            point = {axis: value for axis, value in system.point.items() if axis in axes}
            systems.append(replace(system, name=name, point=point))
            origins[name] = run.origins.get(system.name, (run, system.name))
    obstacles = {name: cause for name in names if (cause := obstacle(systems, name))}
    if obstacles and (asked or len(obstacles) == len(names)):
        raise RoboError(obstacles.get(first.main_metric) or next(iter(obstacles.values())))
    names = [name for name in names if name not in obstacles]
    for system in systems:
        system.signature = narrowed(system.signature, system.scoring, names)
        system.scores = {name: system.scores[name] for name in names}
    return replace(
        first,
        name=first.name if len(runs) == 1 else "side by side",
        axes={axis: sorted({value for run in runs for value in run.axes[axis]}) for axis in axes},
        metrics={name: first.metrics[name] for name in names},
        systems=systems,
        folder=None,
        fields={name: cells for run in runs[::-1] for name, cells in run.fields.items()},
        source_lengths=next((run.source_lengths for run in runs if run.source_lengths), None),
        summaries={},
        origins=origins,
    )


def _without_repeats(runs: Sequence[Run]) -> list[Run]:
    """Outside summaries that were scored twice into the same root count once, in the later run."""
    seen, kept = set(), []
    for number, run in reversed(list(enumerate(runs))):
        root = run.folder.parent if run.folder and run.scored_only else number
        keys = [
            (root, s.name, s.checksum, repr(s.scoring.get(run.main_metric))) for s in run.systems
        ]
        if new := [s for s, key in zip(run.systems, keys, strict=True) if key not in seen]:
            kept.append(replace(run, systems=new))
        seen.update(keys)
    return kept[::-1]


def _shared_metrics(runs: Sequence[Run], asked: Sequence[Name]) -> list[str]:
    """The metrics that were asked for, which every run must have, or else all that they share."""
    first, *others = ([quantity.metric for quantity in run.quantities(asked)] for run in runs)
    if names := [name for name in first if all(name in other for other in others)]:
        return names
    raise RoboError(f"the runs share no metric; the first has {listing(first)}")


def _in_order_of(first: Run, run: Run) -> Run:
    if run.clusters == first.clusters:
        return run
    places = {cluster: place for place, cluster in enumerate(run.clusters)}
    if places.keys() != set(first.clusters):
        raise RoboError(
            f"the scores on {first.caption} and on {run.caption} are not comparable: "
            "they are of different clusters"
        )
    return run.on([places[cluster] for cluster in first.clusters])


def obstacle(systems: Sequence[SystemScores], metric: str) -> str | None:
    """Why these systems' scores on a metric cannot be compared, if they cannot."""
    first, *others = systems
    for other in others:
        if unlike := differences(first.scoring[metric], other.scoring[metric]):
            remedy = "; declare the function's version" if "unversioned" in str(unlike) else ""
            return (
                f"the {metric} scores of {first.name} and {other.name} are not comparable: "
                f"their signatures differ in {'; '.join(unlike)}{remedy}"
            )
    return None


def notice_left_out(runs: Sequence[Run], shown: Run) -> None:
    missed = {name: None for run in runs for name in run.metrics if name not in shown.metrics}
    if missed:
        notice(f"left out, as not every run has comparable scores: {listing(missed)}")


def once_each(runs: Sequence[Run]) -> list[Run]:
    """Summaries that several runs scored stay in the first, which gains the others' metrics."""
    firsts: dict[tuple[str, str], SystemScores] = {}
    kept = []
    for run in runs:
        run = _in_order_of(runs[0], run)
        new = []
        for system in run.systems:
            if earlier := firsts.get(key := (system.name, system.checksum)):
                _add_scores(earlier, system)
            else:
                new.append(firsts.setdefault(key, replace(system)))
        if new:
            kept.append(replace(run, systems=new))
    scales = {name: scale for run in runs for name, scale in run.metrics.items()}
    for run in kept:
        run.metrics = {m: scales[m] for m in scales if all(m in s.scores for s in run.systems)}
    return kept


def _add_scores(system: SystemScores, again: SystemScores) -> None:
    for metric in filter(again.scores.__contains__, system.scores):
        if not np.array_equal(system.scores[metric], again.scores[metric], equal_nan=True):
            raise RoboError(f"two runs give {system.name} different {metric} scores; leave one out")
    system.signature = merged(system.signature, again.signature)
    system.scoring, system.scores = again.scoring | system.scoring, again.scores | system.scores


def comparable_groups(runs: Sequence[Run], metrics: Sequence[str] = ()) -> list[list[Run]]:
    """The sets of two or more runs on one corpus that one figure or one table can show."""
    groups = defaultdict[object, list[Run]](list)
    for run in runs:
        names = [q.metric for q in run.quantities(metrics)] if metrics else [run.main_metric]
        if not any(obstacle(run.systems, name) for name in names):
            scoring = [(name, sorted(run.systems[0].scoring[name].items())) for name in names]
            groups[frozenset(run.clusters), repr(scoring), *sorted(run.numeric_axes)].append(run)
    return [group for group in groups.values() if len(group) > 1]


def across_corpora(runs: Sequence[Run]) -> list[list[Run]]:
    """For each experiment that was run on several corpora, a run for each corpus."""
    experiments = defaultdict[object, list[Run]](list)
    for run in runs:
        experiments[run.name, *run.numeric_axes].append(run)
    found = []
    for group in experiments.values():
        others = [run for run in group if not _same_corpus(group[0], run)]
        if any(shared_systems([group[0], run]) for run in others):
            try:
                found.append(by_corpus(group))
            except RoboError as error:
                notice(f"the corpora of {group[0].name} are only shown apart: {error}")
    return [corpora for corpora in found if len(corpora) > 1]
