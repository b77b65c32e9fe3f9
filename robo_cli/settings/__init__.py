"""Every setting, once: its name, stage, type, range, default and help.

The command line, configs, results and Python keywords all read this table. A name is written
`stop-words` in the first three and `stop_words` in Python, where `lambda` is `lambda_`.

A stage is a step of the work. Methods and metrics say which stages they read, and cache keys,
option lists and the notices about ignored options follow from that.
"""

from collections.abc import Mapping
from dataclasses import Field, dataclass, fields
from functools import cache, lru_cache
from typing import Any

from robo_cli.errors import RoboError, look_up
from robo_cli.settings.kinds import Kind, name_of
from robo_cli.settings.measure import MeasureSettings
from robo_cli.settings.models import ModelSettings
from robo_cli.settings.presets import PRESETS
from robo_cli.settings.reading import ReadingSettings
from robo_cli.settings.scoring import ROUGE_TOOLS, ScoringSettings
from robo_cli.settings.selection import SelectionSettings
from robo_cli.settings.terms import TermSettings


@dataclass(frozen=True, kw_only=True)
class Settings(
    ModelSettings,
    ScoringSettings,
    ReadingSettings,
    TermSettings,
    MeasureSettings,
    SelectionSettings,
):
    def __post_init__(self) -> None:
        for name, setting in SETTINGS.items():
            if (given := getattr(self, setting.name)) is not setting.default:
                object.__setattr__(self, setting.name, parse(name, given))

    @classmethod
    def named(cls, values: Mapping[str, Any]) -> "Settings":
        """Settings from values under any spelling of their names, over those of their preset."""
        given = {public_name(name): value for name, value in values.items()}
        preset = PRESETS[parse("preset", given["preset"])] if "preset" in given else {}
        tool = ROUGE_TOOLS.get(parse("rouge-like", given.get("rouge-like")), {})
        chosen = preset | tool | given
        return cls(**{SETTINGS[name].name: value for name, value in chosen.items()})

    def value_of(self, name: str) -> Any:
        """The value of the setting with this public name."""
        return getattr(self, SETTINGS[name].name)

    def key(self, *stages: str) -> tuple[Any, ...]:
        """The values that these stages read. Settings with equal keys can share that work."""
        return tuple(map(self.value_of, names_in(*stages)))

    def record(self) -> dict[str, Any]:
        """Every setting under its public name, as JSON holds it."""
        return {name: recorded(self.value_of(name)) for name in SETTINGS}


SETTINGS: dict[str, Field[Any]] = {
    setting.name.rstrip("_").replace("_", "-"): setting for setting in fields(Settings)
}


def stage_of(name: str) -> str:
    return str(SETTINGS[name].metadata["stage"])


@cache
def names_in(*stages: str) -> tuple[str, ...]:
    """The public names of these stages' settings, stage by stage."""
    for stage in stages:
        look_up("stage", stage, dict.fromkeys(map(stage_of, SETTINGS)))
    return tuple(name for stage in stages for name in SETTINGS if stage_of(name) == stage)


def _names_in_file(settings: type[Any]) -> tuple[str, ...]:
    return tuple(name for name, setting in SETTINGS.items() if setting in fields(settings))


# What decides a summary once its documents are read, and what decides its scores.
SUMMARIZING = (*_names_in_file(SelectionSettings), *names_in("measure", "terms"))
SCORING = (*_names_in_file(ScoringSettings), *_names_in_file(ModelSettings))
READING = names_in("files", "reading")


def recorded(value: Any) -> Any:
    """A setting's value as JSON holds it. A function is only named."""
    if isinstance(value, tuple):
        return list(map(recorded, value))
    return name_of(value) if callable(value) else value


def spelled_publicly(spelling: str) -> str:
    return spelling.strip().lower().replace("_", "-").replace(" ", "-").strip("-")


@lru_cache
def public_name(spelling: str) -> str:
    look_up("setting", name := spelled_publicly(spelling), SETTINGS)
    return name


def parse(name: str, given: Any) -> Any:
    """Check one value of the setting with this public name."""
    setting = SETTINGS[name]
    if given is None and setting.default is None:
        return None
    return parse_as(name, setting.metadata["kind"], given)


def parse_as(name: str, kind: Kind, given: Any) -> Any:
    try:
        return kind.parse(given)
    except RoboError as error:
        raise RoboError(f"{name}: {error}") from None


def spell(value: object) -> str:
    """A setting's value as a config would write it."""
    if value is None or isinstance(value, bool):
        return {None: "none", True: "true", False: "false"}[value]
    return f"{value:.12g}" if isinstance(value, float) else str(value)
