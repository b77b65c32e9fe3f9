"""Puts several runs on one corpus side by side, where their scores mean the same thing."""

from collections import ChainMap, Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from robo_cli.errors import RoboError, listing, notice
from robo_cli.results.loading import stored_lines
from robo_cli.results.names import Name
from robo_cli.results.run import Run, Scale, SystemScores
from robo_cli.results.signature import differences, merged, narrowed


def together(
    runs: Sequence[Run], metrics: Iterable[Name] = (), *, among_corpora: bool = False
) -> Run:
    """One run of all the systems, with these metrics or else with all on which they compare."""
    runs, asked = _without_repeats(runs), list(metrics)
    first, names = runs[0], shared_metrics(runs, asked)
    axes = [axis for axis in first.numeric_axes if all(axis in run.numeric_axes for run in runs)]
    runs = [_in_order_of(first, run) for run in runs]
    # A name that several runs use is followed by each one's folder, as in "lead (old/demo)".
    uses = Counter(name for run in runs for name in {s.name_without(axes) for s in run.systems})
    systems, origins = [], {}
    for number, run in enumerate(runs, 1):
        place = str(run.folder or f"run {number}")
        if among_corpora and run.folder:  # A system must have the same name on every corpus.
            place = str(run.folder.parent / run.folder.name.replace(run.corpus.name, "*", 1))
        for system in run.systems:
            is_shared = uses[system.name_without(axes)] > 1
            name = f"{system.name} ({place})" if is_shared else system.name
            point = {axis: value for axis, value in system.point.items() if axis in axes}
            systems.append(replace(system, name=name, point=point))
            origins[name] = run.origins.get(system.name, (run, system.name))
    # A metric on which they do not compare is left out, unless it was asked for or none is left.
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
        metrics={name: shared_scale(runs, name) for name in names},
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
        # Any other run gets a root of its own, and so repeats nothing.
        root = run.folder.parent if run.folder and run.scored_only else number
        keys = [
            (root, s.name, s.checksum, repr(s.scoring.get(run.main_metric))) for s in run.systems
        ]
        if new := [s for s, key in zip(run.systems, keys, strict=True) if key not in seen]:
            kept.append(replace(run, systems=new))
        seen.update(keys)
    return kept[::-1]


def shared_metrics(runs: Sequence[Run], asked: Sequence[Name]) -> list[str]:
    """The metrics that were asked for, which every run must have, or else all that they share."""
    first, *others = ([quantity.metric for quantity in run.quantities(asked)] for run in runs)
    if names := [name for name in first if all(name in other for other in others)]:
        return names
    raise RoboError(f"the runs share no metric; the first has {listing(first)}")


def shared_scale(runs: Sequence[Run], metric: str) -> Scale:
    """A metric's scale, with the direction of whichever run declares one."""
    scales = [run.metrics[metric] for run in runs if metric in run.metrics]
    directed = {scale.better: scale for scale in scales if scale.better != "neither"}
    if len(directed) > 1:
        raise RoboError(
            f"{metric} is better when higher in one run, and when lower in another; "
            "score the wrong one again"
        )
    return next(iter(directed.values()), scales[0])


def _in_order_of(first: Run, run: Run) -> Run:
    """The run with its clusters in the order of the first's, which must be the same ones."""
    refusal = f"the scores on {first.caption} and on {run.caption} are not comparable"
    if run.clusters != first.clusters and set(run.clusters) != set(first.clusters):
        raise RoboError(f"{refusal}: they are of different clusters")
    if are_unrelated(first, run):
        raise RoboError(f"{refusal}: they differ in references, and have none in common")
    if run.clusters == first.clusters:
        return run
    places = {cluster: place for place, cluster in enumerate(run.clusters)}
    return run.on([places[cluster] for cluster in first.clusters])


def input_checksums(run: Run) -> dict[str, str]:
    """Those of the references and of the sources, where one of its metrics read them."""
    parts = ChainMap(*run.systems[0].scoring.values())
    return {name: parts[name] for name in ("references", "sources") if name in parts}


def are_unrelated(first: Run, second: Run) -> bool:
    """Whether two stored runs are on different texts altogether.

    Names cannot tell, since many corpora are called `test` and number their clusters from 1.
    """
    if first.corpus.checksum == second.corpus.checksum or not (first.folder and second.folder):
        return False
    if input_checksums(first).items() & input_checksums(second).items():
        return False
    ours, theirs = (
        {text for line in stored_lines(folder, "references.jsonl") for text in line["references"]}
        for folder in (first.folder, second.folder)
    )
    return bool(ours and theirs) and ours.isdisjoint(theirs)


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
            key = system.name, system.checksum
            if key in firsts:
                _add_scores(firsts[key], system)
            else:
                firsts[key] = replace(system)
                new.append(firsts[key])
        if new:
            kept.append(replace(run, systems=new))
    scales = {name: shared_scale(runs, name) for run in runs for name in run.metrics}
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
    related = ([run for run in g if not are_unrelated(g[0], run)] for g in groups.values())
    return [group for group in related if len(group) > 1]
