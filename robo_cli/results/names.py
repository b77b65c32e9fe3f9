"""Finds the metric or the system that a user means, by its name or by its function."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any

from robo_cli.errors import unknown
from robo_cli.settings.parsers import name_of

Named = str | Callable[..., Any]


def stored_name(wanted: Named, known: Container[str]) -> str:
    """Results keep a function's name without the module that `module:function` gives."""
    name = name_of(wanted)
    return name if name in known else name.rpartition(":")[2]


def metric_list(metrics: Named | Iterable[Named] | None) -> list[Named]:
    """The metrics in an argument that may hold one, several or none."""
    if isinstance(metrics, str):
        return list(metrics.split(","))
    if callable(metrics):
        return [metrics]
    return [name for metric in metrics or () for name in metric_list(metric)]


def systems_called(names: Sequence[str], wanted: Named) -> list[str]:
    """The system of this name or, if several runs have one, each `name (folder)`."""
    name = stored_name(wanted, {*names, *(known.rpartition(" (")[0] for known in names)})
    return [name] if name in names else [known for known in names if known.startswith(f"{name} (")]


def system_named(names: Sequence[str], wanted: Named) -> str:
    if found := systems_called(names, wanted):
        return found[0]
    raise unknown("system", name_of(wanted), names)
