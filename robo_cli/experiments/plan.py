"""A grid of settings, and the systems that it comes to."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any, NamedTuple

from robo_cli.errors import RoboError
from robo_cli.measures.scorers import require_use_of_vectors
from robo_cli.settings import Settings, parse, public_name
from robo_cli.settings.kinds import name_of
from robo_cli.summarizers import METHODS, TABLES
from robo_cli.summarizers.pipeline import check

MOST_POINTS = 10_000
_NEVER_VARIED = ("split", "encoding")


class System(NamedTuple):
    name: str
    settings: Settings
    point: dict[str, Any]  # its value on each axis


@dataclass(frozen=True)
class Plan:
    name: str
    fixed: dict[str, Any] = field(default_factory=dict)
    axes: dict[str, list[Any]] = field(default_factory=dict)
    corpus: str | None = None
    select: bool = False  # run the grid on dev, then its best point on test

    def with_settings(self, values: Mapping[str, Any]) -> "Plan":
        """A setting given several values becomes an axis."""
        fixed, axes = dict(self.fixed), dict(self.axes)
        for spelling, given in values.items():
            name = public_name(spelling)
            fixed.pop(name, None)
            axes.pop(name, None)
            if len(levels := _levels(name, given)) == 1:
                fixed[name] = levels[0]
            else:
                axes[name] = levels
        if (points := math.prod(map(len, axes.values()))) > MOST_POINTS:
            raise RoboError(f"the grid has {points:,} points, over the limit of {MOST_POINTS:,}")
        return replace(self, fixed=fixed, axes=axes)

    @property
    def base(self) -> Settings:
        return Settings.named(self.fixed)

    def systems(self) -> list[System]:
        systems: dict[str, System] = {}
        for values in product(*self.axes.values()):
            point = dict(zip(self.axes, values, strict=True))
            check(settings := Settings.named(self.fixed | point))
            if "measure" in point:
                used = METHODS[settings.method].uses_measure
                point["measure"] = name_of(settings.measure) if used else "none"
            # A method that reads no measure is one system, however many are asked for.
            systems.setdefault(name := _system_name(settings, point), System(name, settings, point))
        require_use_of_vectors([system.settings for system in systems.values()])
        return list(systems.values())


def _levels(name: str, given: Any) -> list[Any]:
    if name == "metric" or isinstance(given, str) or not isinstance(given, Iterable):
        given = [given]
    parsed = [parse(name, value) for value in given]
    levels = list({id(level) if callable(level) else level: level for level in parsed}.values())
    if name in TABLES and "all" in levels:
        levels = [
            *TABLES[name],
            *(level for level in levels if level not in (*TABLES[name], "all")),
        ]
    if not levels or (len(levels) > 1 and name in _NEVER_VARIED):
        raise RoboError(f"{name}: give {'one value' if levels else 'a value'}, not {len(levels)}")
    if name == "measure" and len(set(map(name_of, levels))) < len(levels):
        raise RoboError("measure: two functions have the same name; set their __name__")
    return levels


def _system_name(settings: Settings, point: Mapping[str, Any]) -> str:
    method, measure = settings.method, name_of(settings.measure)
    if not METHODS[method].uses_measure:
        name = method
    elif "measure" in point and "method" in point:
        name = f"{method}/{measure}"
    elif "method" in point or (method != Settings.method and "measure" not in point):
        name = method
    else:
        name = measure
    return " ".join([name, *(f"{a}={spell(v)}" for a, v in point.items() if a not in TABLES)])


def spell(value: object) -> str:
    """A setting's value as a config would write it."""
    if value is None or isinstance(value, bool):
        return {None: "none", True: "true", False: "false"}[value]
    return f"{value:.12g}" if isinstance(value, float) else str(value)
