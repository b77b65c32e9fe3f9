"""Merges several runs on one corpus into one, where their scores mean the same thing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from robo_cli.errors import RoboError, listing, notice
from robo_cli.results.earlier_words import with_word_rules
from robo_cli.results.names import Named
from robo_cli.results.run import Run, Scale, SystemScores
from robo_cli.results.signature import differences, merge_signatures, signature_for


def corpus_difference(first: Run, second: Run) -> str | None:
    """Why two runs are not on one corpus, or None if they are.

    Names cannot tell, since many corpora are called `test` and number their clusters from 1.
    """
    if set(first.clusters) != set(second.clusters):
        return "they are of different clusters"
    if first.references_checksum and second.references_checksum:
        is_same = first.references_checksum == second.references_checksum
        return None if is_same else "they differ in references"
    if _other_checksums(first) & _other_checksums(second):
        return None
    return "they share no references, sources or summaries"


def _other_checksums(run: Run) -> set[str]:
    """A run has the texts that its metrics read, so two runs may share only their summaries."""
    sources = {parts["sources"] for parts in run.systems[0].scoring.values() if "sources" in parts}
    return {run.corpus.checksum, *sources, *(system.checksum for system in run.systems)}


def merge(
    runs: Sequence[Run],
    metrics: Iterable[Named] = (),
    *,
    across_folders: bool = False,
    among_corpora: bool = False,
) -> Run:
    """One run of all the systems, with these metrics or else with all on which they compare.

    Summaries that were scored twice into one folder are one system, with the metrics of both runs.
    With `across_folders`, that holds wherever they are stored.
    """
    runs = with_word_rules(runs)
    runs = _without_repeats([_in_order_of(runs[0], run) for run in runs], across_folders)
    first, asked = runs[0], list(metrics)
    names = shared_metrics(runs, asked)
    axes = [axis for axis in first.numeric_axes if all(axis in run.numeric_axes for run in runs)]
    # A name that several runs use is followed by each one's folder, as in "lead (old/demo)".
    uses = Counter(name for run in runs for name in {s.name_without(axes) for s in run.systems})
    systems, origins = [], {}
    for number, run in enumerate(runs, 1):
        place = run.folder.as_posix() if run.folder else f"run {number}"
        if among_corpora and run.folder:  # A system must have the same name on every corpus.
            any_corpus = run.folder.name.replace(run.corpus.name, "*", 1)
            place = (run.folder.parent / any_corpus).as_posix()
        for system in run.systems:
            is_shared = uses[system.name_without(axes)] > 1
            name = f"{system.name} ({place})" if is_shared else system.name
            point = {axis: value for axis, value in system.point.items() if axis in axes}
            systems.append(replace(system, name=name, point=point))
            origins[name] = run.origin_of(system.name)
    # A metric on which they do not compare is left out, unless it was asked for or none is left.
    causes = {name: cause for name in names if (cause := why_incomparable(systems, name))}
    if causes and (asked or len(causes) == len(names)):
        raise RoboError(causes.get(first.main_metric) or next(iter(causes.values())))
    names = [name for name in names if name not in causes]
    for system in systems:
        system.signature = signature_for(system.signature, system.scoring, names)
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


def _in_order_of(first: Run, run: Run) -> Run:
    """The run with its clusters in the order of the first's."""
    if run is not first and (cause := corpus_difference(first, run)):
        raise RoboError(
            f"the scores on {first.caption} and on {run.caption} are not comparable: {cause}"
        )
    if run.clusters == first.clusters:
        return run
    places = {cluster: place for place, cluster in enumerate(run.clusters)}
    return run.subset([places[cluster] for cluster in first.clusters])


def _without_repeats(runs: Sequence[Run], across_folders: bool) -> list[Run]:
    """A system that was scored again stays in its first run, which gains the later metrics."""
    earliest: dict[object, SystemScores] = {}
    kept = []
    for number, run in enumerate(runs):
        # A release and its candidate stay two systems, even where their summaries are the same.
        folder = run.folder.parent if run.folder and run.scored_only else number
        new = []
        for system in run.systems:
            key = across_folders or folder, system.name, system.checksum
            if key in earliest:
                _add_scores(earliest[key], system)
            else:
                earliest[key] = replace(system)
                new.append(earliest[key])
        if new:
            kept.append(replace(run, systems=new))
    all_metrics = dict.fromkeys(name for run in runs for name in run.metrics)
    for run in kept:
        names = [name for name in all_metrics if all(name in s.scores for s in run.systems)]
        run.metrics = {name: shared_scale(runs, name) for name in names}
    return kept


def _add_scores(system: SystemScores, later: SystemScores) -> None:
    for metric in (metric for metric in system.scores if metric in later.scores):
        if not np.array_equal(system.scores[metric], later.scores[metric], equal_nan=True):
            unlike = differences(system.scoring[metric], later.scoring[metric])
            cause = f" ({'; '.join(unlike)})" if unlike else ""
            raise RoboError(
                f"two runs give {system.name} different {metric} scores{cause}; leave one out"
            )
    system.signature = merge_signatures(system.signature, later.signature)
    system.scoring, system.scores = later.scoring | system.scoring, system.scores | later.scores


def shared_metrics(runs: Sequence[Run], asked: Sequence[Named]) -> list[str]:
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


def why_incomparable(systems: Sequence[SystemScores], metric: str) -> str | None:
    """Why these systems' scores on a metric cannot be compared, or None if they can."""
    first, *others = systems
    for other in others:
        if unlike := differences(first.scoring[metric], other.scoring[metric]):
            remedy = "; score them alike"
            if "unversioned" in str(unlike):
                remedy = "; declare the function's version"
            elif "before-" in str(unlike):
                remedy = "; score the earlier run again, as robo now finds other words in its texts"
            return (
                f"the {metric} scores of {first.name} and {other.name} are not comparable: "
                f"their signatures differ in {'; '.join(unlike)}{remedy}"
            )
    return None


def notice_left_out(runs: Sequence[Run], shown: Run) -> None:
    missed = {name: None for run in runs for name in run.metrics if name not in shown.metrics}
    if missed:
        notice(f"left out, as not every run has comparable scores: {listing(missed)}")


def group_by_corpus(runs: Iterable[Run]) -> list[list[Run]]:
    groups: list[list[Run]] = []
    for run in runs:
        if group := next((g for g in groups if not corpus_difference(g[0], run)), None):
            group.append(run)
        else:
            groups.append([run])
    return groups


def comparable_groups(runs: Sequence[Run], metrics: Sequence[str] = ()) -> list[list[Run]]:
    """The sets of two or more runs on one corpus that one figure or one table can show."""
    alike = defaultdict[object, list[Run]](list)
    for run, marked in zip(runs, with_word_rules(runs), strict=True):
        names = [q.metric for q in run.quantities(metrics)] if metrics else [run.main_metric]
        if not any(why_incomparable(run.systems, name) for name in names):
            scoring = marked.systems[0].scoring
            parts = frozenset((name, *part) for name in names for part in scoring[name].items())
            axes = frozenset(run.numeric_axes)
            alike[tuple(names), parts, axes].append(run)
    return [group for some in alike.values() for group in group_by_corpus(some) if len(group) > 1]
