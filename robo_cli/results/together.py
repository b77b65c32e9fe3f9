"""Puts the systems of several runs side by side, where their scores mean the same thing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from robo_cli.errors import RoboError, listing, notice
from robo_cli.results.run import Name, Run, SystemScores
from robo_cli.results.signature import differences, merged, narrowed


class Member(NamedTuple):
    """A system of one of the runs, and what it is called among the others."""

    label: str
    run: Run
    system: SystemScores


def members(runs: Sequence[Run]) -> list[Member]:
    """Every run's systems. A name that several runs use is followed by its run's folder."""
    axes, distinct = _shared_axes(runs), _without_repeats(runs)
    users = Counter(
        name for run in distinct for name in {s.name_without(axes) for s in run.systems}
    )
    found = []
    for number, run in enumerate(distinct, 1):
        for system in run.systems:
            label = system.name
            if users[system.name_without(axes)] > 1:
                label += f" ({run.folder or f'run {number}'})"
            found.append(Member(label, run, system))
    return found


def _without_repeats(runs: Sequence[Run]) -> list[Run]:
    """Outside summaries that were scored again into the same root, beside others, count once."""
    seen, kept = set(), []
    for number, run in reversed(list(enumerate(runs))):
        root = run.folder.parent if run.folder and "method" not in run.settings else number
        keys = [
            (root, s.name, s.checksum, repr(s.scoring.get(run.main_metric))) for s in run.systems
        ]
        if new := [s for s, key in zip(run.systems, keys, strict=True) if key not in seen]:
            kept.append(replace(run, systems=new))
        seen.update(keys)
    return kept[::-1]


def _shared_axes(runs: Sequence[Run]) -> list[str]:
    return [axis for axis in runs[0].numeric_axes if all(axis in run.numeric_axes for run in runs)]


def obstacle(systems: Sequence[SystemScores], metric: str) -> str | None:
    """Why these systems' scores on a metric cannot be compared, if they cannot."""
    first, *others = systems
    for other in others:
        if unlike := differences(first.scoring[metric], other.scoring[metric]):
            return (
                f"the {metric} scores of {first.name} and {other.name} are not comparable: "
                f"their signatures differ in {'; '.join(unlike)}"
            )
    return None


def together(runs: Sequence[Run], metrics: Iterable[Name] = ()) -> Run:
    """One run of all the systems, with these metrics or else with all on which they compare."""
    found, asked = members(runs), list(metrics)
    runs = list({id(member.run): member.run for member in found}.values())
    first, axes = runs[0], _shared_axes(runs)
    for run in runs:
        run.quantities(asked)
        if run.clusters != first.clusters and set(run.clusters) != set(first.clusters):
            raise RoboError(
                f"the scores on {first.caption} and on {run.caption} are not comparable: "
                "they are of different clusters"
            )
    names = [quantity.metric for quantity in first.quantities(asked)]
    if not (names := [name for name in names if all(name in run.metrics for run in runs)]):
        raise RoboError(f"the runs share no metric; the first has {listing(first.metrics)}")
    labelled = [replace(member.system, name=member.label) for member in found]
    obstacles = {name: cause for name in names if (cause := obstacle(labelled, name))}
    if obstacles and (asked or len(obstacles) == len(names)):
        raise RoboError(obstacles.get(first.main_metric) or next(iter(obstacles.values())))
    names = [name for name in names if name not in obstacles]
    systems = [_aligned(member, first.clusters, axes, names) for member in found]
    return replace(
        first,
        name=first.name if len(runs) == 1 else "side by side",
        axes={axis: sorted({system.point[axis] for system in systems}) for axis in axes},
        metrics={name: first.metrics[name] for name in names},
        systems=systems,
        folder=None,
    )


def notice_left_out(runs: Sequence[Run], shown: Run) -> None:
    missed = {name: None for run in runs for name in run.metrics if name not in shown.metrics}
    if missed:
        notice(f"left out, as not every run has comparable scores: {listing(missed)}")


def once_each(runs: Sequence[Run]) -> list[Run]:
    """Summaries that several runs scored stay in the first, which gains the others' metrics."""
    found: dict[tuple[str, str], Member] = {}
    for run in runs:
        for system in run.systems:
            key, member = (system.name, system.checksum), Member(system.name, run, system)
            found[key] = _with_scores_of(found[key], member) if key in found else member
    scales = {name: scale for run in runs for name, scale in run.metrics.items()}
    kept = []
    for run in runs:
        if systems := [member.system for member in found.values() if member.run is run]:
            shared = [name for name in scales if all(name in s.scores for s in systems)]
            metrics = {name: scales[name] for name in shared}
            kept.append(replace(run, systems=systems, metrics=metrics))
    return kept


def _with_scores_of(member: Member, other: Member) -> Member:
    own, more = member.system, _aligned(other, member.run.clusters, [], list(other.run.metrics))
    for metric in own.scores:
        if metric in more.scores and not np.array_equal(own.scores[metric], more.scores[metric]):
            raise RoboError(f"two runs give {own.name} different {metric} scores; leave one out")
    system = replace(
        own,
        signature=merged(own.signature, more.signature),
        scoring=more.scoring | own.scoring,
        scores=more.scores | own.scores,
    )
    return member._replace(system=system)


def _aligned(
    member: Member, clusters: list[str], axes: list[str], metrics: list[str]
) -> SystemScores:
    system = member.system
    chosen: slice | list[int] = slice(None)
    if member.run.clusters != clusters:
        places = {cluster: place for place, cluster in enumerate(member.run.clusters)}
        chosen = [places[cluster] for cluster in clusters]
    return replace(
        system,
        name=member.label,
        signature=narrowed(system.signature, system.scoring, metrics),
        point={axis: system.point[axis] for axis in axes},
        lengths=system.lengths[chosen],
        scores={metric: system.scores[metric][chosen] for metric in metrics},
    )


def comparable_groups(runs: Sequence[Run], metrics: Sequence[str] = ()) -> list[list[Run]]:
    """The sets of two or more runs that one figure or one table can show."""
    groups = defaultdict[object, list[Run]](list)
    for run in runs:
        names = [q.metric for q in run.quantities(metrics)] if metrics else [run.main_metric]
        if not any(obstacle(run.systems, name) for name in names):
            scoring = [(name, sorted(run.systems[0].scoring[name].items())) for name in names]
            groups[frozenset(run.clusters), repr(scoring), *sorted(run.numeric_axes)].append(run)
    return [group for group in groups.values() if len(group) > 1]
