"""Chooses, orders and labels the systems that are shown, as `--system NAME[=LABEL]` asks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from robo_cli.errors import RoboError, unknown
from robo_cli.results.names import Named, systems_called
from robo_cli.results.run import Run
from robo_cli.settings.parsers import name_of


def system_labels(
    runs: Sequence[Run], wanted: Iterable[Named], baseline: Named | None
) -> tuple[dict[str, str], str | None]:
    """The label of each chosen system by its name, in order; and what the baseline is then called.

    A name may also stand for a whole line of a sweep, as `robo` does for each `robo k=...`.
    """
    labels: dict[str, str] = {}
    for choice in wanted:
        labels |= _labels(runs, name_of(choice))
    base = name_of(baseline) if baseline else None
    if labels and base and base not in labels.values():  # The baseline is always shown.
        own = _labels(runs, base)
        labels = {name: label for name, label in own.items() if name not in labels} | labels
        base = labels[next(iter(own))]
    return labels, base


def select_systems(runs: Sequence[Run], labels: Mapping[str, str]) -> list[Run]:
    """The runs that have any of the labelled systems, with only those. No label means all."""
    if not labels:
        return list(runs)
    selected = []
    for run in runs:
        by_name = dict(zip(run.names, run.systems, strict=True))
        chosen = {name: label for name, label in labels.items() if name in by_name}
        if len(set(chosen.values())) < len(chosen):
            raise RoboError("`system=` gives two systems one label; give each its own")
        if chosen:
            systems = [replace(by_name[name], name=label) for name, label in chosen.items()]
            origins = {label: run.origin_of(name) for name, label in chosen.items()}
            selected.append(replace(run, systems=systems, origins=origins, summaries={}))
    return selected


def _labels(runs: Sequence[Run], choice: str) -> dict[str, str]:
    """The label of each system that one choice names. A name may itself hold "="."""
    name, label = choice, ""
    while name:
        found = {}
        for run in runs:
            called = systems_called(run.names, name)
            for system in run.systems:
                line = system.name_without(run.numeric_axes)
                if system.name in called or line == name:
                    start = name if system.name.startswith(name) else line
                    found[system.name] = system.name.replace(start, label or start, 1)
        if found:
            return found
        name = name.rpartition("=")[0]
        label = choice[len(name) + 1 :]
    raise unknown("system", choice, dict.fromkeys(name for run in runs for name in run.names))
