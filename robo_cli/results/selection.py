"""Chooses, orders and labels the systems that are shown, as `--system NAME[=LABEL]` asks.

Systems that get one label become the runs of one system.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from robo_cli.errors import RoboError, unknown
from robo_cli.results.merging import why_incomparable
from robo_cli.results.names import Named, systems_called
from robo_cli.results.run import Run, SystemScores
from robo_cli.settings.parsers import name_of
from robo_cli.statistics.resampling import row_means


def system_labels(
    runs: Sequence[Run], wanted: Iterable[Named], baseline: Named | None
) -> tuple[dict[str, str], str | None]:
    """The label of each chosen system by its name, in order; and what the baseline is then called.

    A name may also stand for a whole line of a sweep, as `robo` does for each `robo k=...`.
    """
    labels: dict[str, str] = {}
    for choice in wanted:
        for name, label in _labels(runs, name_of(choice)).items():
            if labels.setdefault(name, label) != label:
                raise RoboError(f"`system=` calls {name} both {labels[name]} and {label}; keep one")
    base = name_of(baseline) if baseline else None
    if not (labels and base):
        return labels, base
    # A stored name comes before a label, so that no label can make another system the baseline.
    if base in labels.values() and not any(systems_called(run.names, base) for run in runs):
        return labels, base
    own = _labels(runs, base)
    unchosen = {name: label for name, label in own.items() if name not in labels}
    if taken := set(unchosen.values()) & set(labels.values()):
        raise RoboError(f"{min(taken)} is both the baseline and a label; give another label")
    labels = unchosen | labels  # The baseline is always shown.
    return labels, labels[next(iter(own))]


def select_systems(runs: Sequence[Run], labels: Mapping[str, str]) -> list[Run]:
    """The runs that have any of the labelled systems, with only those. No label means all."""
    if not labels:
        return list(runs)
    selected = (_selected(run, labels) for run in runs)
    return [run for run in selected if run.systems]


def _selected(run: Run, labels: Mapping[str, str]) -> Run:
    by_name = dict(zip(run.names, run.systems, strict=True))
    groups = defaultdict[str, list[SystemScores]](list)
    for name, label in labels.items():
        if name in by_name:
            groups[label].append(by_name[name])
    systems, origins = [], {}
    for label, members in groups.items():
        if len(members) == 1:
            systems.append(replace(members[0], name=label))
            origins[label] = run.origin_of(members[0].name)
        else:
            systems.append(_as_runs(label, members))
            origins |= {member.name: run.origin_of(member.name) for member in members}
    # An axis along which the runs of a group differed is gone.
    lost = {axis for s in systems for one in s.runs for axis in one.point.keys() - s.point.keys()}
    axes = {axis: values for axis, values in run.axes.items() if axis not in lost}
    return replace(run, systems=systems, axes=axes, origins=origins, summaries={})


def _as_runs(label: str, members: list[SystemScores]) -> SystemScores:
    """One system, whose score on each cluster is the mean of these."""
    first, scores = members[0], {}
    for metric, table in first.scores.items():
        if cause := why_incomparable(members, metric):
            raise RoboError(cause)
        by_run = np.column_stack([member.scores[metric].ravel() for member in members])
        scores[metric] = row_means(by_run).reshape(table.shape)
    point = {a: v for a, v in first.point.items() if all(m.point.get(a) == v for m in members)}
    return replace(
        first,
        name=label,
        point=point,
        budget=first.budget if all(one.budget == first.budget for one in members) else None,
        lengths=np.mean([member.lengths for member in members], axis=0),
        scores=scores,
        runs=members,
    )


def _labels(runs: Sequence[Run], choice: str) -> dict[str, str]:
    """The label of each system that one choice names. A name may itself hold "="."""
    name, label = choice, ""
    while name:
        if found := _named(runs, name, label) or _matching(runs, name, label):
            return found
        name = name.rpartition("=")[0]
        label = choice[len(name) + 1 :]
    raise unknown("system", choice, dict.fromkeys(name for run in runs for name in run.names))


def _named(runs: Sequence[Run], name: str, label: str) -> dict[str, str]:
    found = {}
    for run in runs:
        called = systems_called(run.names, name)
        for system in run.systems:
            line = system.name_without(run.numeric_axes)
            if system.name in called or line == name:
                start = name if system.name.startswith(name) else line
                found[system.name] = system.name.replace(start, label or start, 1)
    return found


def _matching(runs: Sequence[Run], pattern: str, label: str) -> dict[str, str]:
    """In a pattern, * stands for any text. With no label, the pattern's start is the label."""
    fits = re.compile(".*".join(map(re.escape, re.split(r"\*+", pattern)))).fullmatch
    label = label or pattern.partition("*")[0].rstrip(" /_-=") or pattern
    return {name: label for run in runs for name in run.names if fits(name)}
