"""A grid of settings, and the system at each of its points."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

from robo_cli.corpus.catalog import CorpusSource
from robo_cli.errors import RoboError
from robo_cli.measures.scorers import require_use_of_vectors
from robo_cli.metrics import metrics_of
from robo_cli.running.systems import BuiltInSystem, CustomSystem, System
from robo_cli.settings import Settings, names_in, parse, public_name, recorded, spell, stage_of
from robo_cli.settings.parsers import name_of
from robo_cli.summarizers import TABLES, method_of
from robo_cli.summarizers.pipeline import names_ignored, require_valid

MAX_POINTS = 10_000
FIELD_KEYWORDS = ("reference_column", "source_column", "id_column", "keep_column", "lists")
_SHARED_STAGES = ("corpus", "files")  # Every system of a run reads the same clusters.


@dataclass(frozen=True)
class Plan:
    name: str
    fixed: dict[str, Any] = field(default_factory=dict)
    axes: dict[str, list[Any]] = field(default_factory=dict)
    corpora: Sequence[CorpusSource | None] = (None,)  # None is the default corpus.
    select: bool = False  # Run the grid on dev, and then its best point on test.
    # How a table is read, under the keywords of `Columns.of`.
    fields: Mapping[str, Any] = field(default_factory=dict)

    def with_fields(self, options: Mapping[str, Any]) -> Plan:
        given = {keyword: options[keyword] for keyword in FIELD_KEYWORDS if options.get(keyword)}
        return replace(self, fields={**self.fields, **given})

    def with_settings(self, values: Mapping[str, Any]) -> Plan:
        """A setting that is given several values becomes an axis."""
        fixed, axes = dict(self.fixed), dict(self.axes)
        for spelling, requested in values.items():
            name = public_name(spelling)
            fixed.pop(name, None)
            axes.pop(name, None)
            if len(levels := _distinct_values(name, requested)) == 1:
                fixed[name] = levels[0]
            else:
                axes[name] = levels
        if (points := math.prod(map(len, axes.values()))) > MAX_POINTS:
            raise RoboError(f"the grid has {points:,} points, over the limit of {MAX_POINTS:,}")
        return replace(self, fixed=fixed, axes=axes)

    @property
    def base(self) -> Settings:
        return Settings.named(self.fixed)

    def systems(self) -> list[System]:
        systems: dict[str, System] = {}
        scoring = {name for metric in metrics_of(self.base) for name in names_in(*metric.stages)}
        for values in product(*self.axes.values()):
            varied = dict(zip(self.axes, values, strict=True))
            require_valid(settings := Settings.named(self.fixed | varied))
            # A system is listed once, however many values are given of a setting that it ignores.
            ignored = names_ignored(settings) - scoring
            point = {axis: recorded(value) for axis, value in varied.items() if axis not in ignored}
            name = _system_name(settings, point)
            kind = CustomSystem if callable(settings.method) else BuiltInSystem
            systems.setdefault(name, kind(name, settings, point, method_of(settings).ceiling))
        require_use_of_vectors([system.settings for system in systems.values()])
        return list(systems.values())


def _distinct_values(name: str, requested: Any) -> list[Any]:
    if name == "metric" or isinstance(requested, str) or callable(requested):
        requested = [requested]
    values: list[Any] = []
    for value in requested if isinstance(requested, Iterable) else [requested]:
        parsed = parse(name, value)
        values += TABLES[name] if name in TABLES and parsed == "all" else [parsed]
    # A user's callable may not be hashable.
    distinct = list({id(value) if callable(value) else value: value for value in values}.values())
    if not distinct:
        raise RoboError(f"{name}: give a value")
    if len(distinct) > 1 and stage_of(name) in _SHARED_STAGES:
        raise RoboError(f"{name}: give one value, not {len(distinct)}")
    if name in (*TABLES, "checker") and len(set(map(name_of, distinct))) < len(distinct):
        raise RoboError(f"{name}: two have the same name; set your function's __name__")
    return distinct


def _system_name(settings: Settings, point: Mapping[str, Any]) -> str:
    """The method or the measure, whichever tells systems apart, and then the other axes."""
    method, measure = name_of(settings.method), name_of(settings.measure)
    if "measure" not in method_of(settings).stages:
        name = method
    elif "measure" in point and "method" in point:
        name = f"{method}/{measure}"
    elif "method" in point or (method != Settings.method and "measure" not in point):
        name = method
    else:
        name = measure
    others = [f"{axis}={spell(value)}" for axis, value in point.items() if axis not in TABLES]
    return " ".join([name, *others])
