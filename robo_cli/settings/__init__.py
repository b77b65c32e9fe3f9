"""The settings that table.py declares, as the command line, configs, results and Python use them.

A setting's public name is written `stop-words`. As a Python keyword it is `stop_words`, and
`lambda` is `lambda_`.
"""

import inspect
import textwrap
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cache, lru_cache, wraps
from typing import Any, NamedTuple, TypeVar, cast

from robo_cli.errors import RoboError, listing, look_up
from robo_cli.settings.parsers import Parser, name_of
from robo_cli.settings.table import PRESETS, ROUGE_TOOLS, SettingFields

Function = TypeVar("Function", bound=Callable[..., Any])


class Setting(NamedTuple):
    keyword: str
    type: Any
    default: Any
    stage: str
    parser: Parser
    help: str


SETTINGS = {
    field.name.rstrip("_").replace("_", "-"): Setting(
        field.name, field.type, field.default, **field.metadata
    )
    for field in fields(SettingFields)
}


@dataclass(frozen=True, kw_only=True)
class Settings(SettingFields):
    """A checked value for every setting."""

    # How ROUGE-Lsum finds sentences where `sentences` was not given, and `rouge-like` was.
    lsum_sentences: str | None = None
    # What `oracle` maximizes, which is the metric and the statistic that the results will show.
    oracle_target: tuple[str, str] = ("rouge2", "recall")

    def __post_init__(self) -> None:
        for name, setting in SETTINGS.items():
            if (value := getattr(self, setting.keyword)) is not setting.default:
                object.__setattr__(self, setting.keyword, parse(name, value))

    @classmethod
    def named(cls, values: Mapping[str, Any]) -> "Settings":
        """Settings from values under any spelling of their names. A preset fills in the rest."""
        typed = {public_name(name): value for name, value in values.items()}
        preset = PRESETS[parse("preset", typed["preset"])] if "preset" in typed else {}
        tool = ROUGE_TOOLS.get(parse("rouge-like", typed.get("rouge-like")), {})
        chosen = preset | tool | typed
        keywords = {SETTINGS[name].keyword: value for name, value in chosen.items()}
        # Both other tools take a line for a sentence, but that must not change how robo summarizes.
        lsum_sentences = "lines" if tool and "sentences" not in typed else None
        return cls(**keywords, lsum_sentences=lsum_sentences)

    def value_of(self, name: str) -> Any:
        """The value of the setting with this public name."""
        return getattr(self, SETTINGS[name].keyword)

    def key(self, *stages: str) -> tuple[Any, ...]:
        """The values that these stages read. Settings with equal keys can share that work."""
        return tuple(map(self.value_of, names_in(*stages)))

    def record(self) -> dict[str, Any]:
        """Every setting under its public name, as JSON holds it."""
        return {name: recorded(self.value_of(name)) for name in SETTINGS}


def stage_of(name: str) -> str:
    return SETTINGS[name].stage


@cache
def names_in(*stages: str) -> tuple[str, ...]:
    """The public names of these stages' settings, stage by stage."""
    for stage in stages:
        look_up("stage", stage, dict.fromkeys(map(stage_of, SETTINGS)))
    return tuple(name for stage in stages for name in SETTINGS if stage_of(name) == stage)


# The settings that decide how files are read, which summary is made, and what it scores.
READING = names_in("files", "reading")
SUMMARIZING = names_in(
    "selection", "extraction", "context", "mmr", "walk", "chance", "measure", "terms"
)
SCORING = names_in("metrics", "rouge", "entailment", "bertscore", "models")


def spelled_publicly(spelling: str) -> str:
    return spelling.strip().lower().replace("_", "-").replace(" ", "-").strip("-")


@lru_cache
def public_name(spelling: str) -> str:
    look_up("setting", name := spelled_publicly(spelling), SETTINGS)
    return name


def parse(name: str, value: Any) -> Any:
    """Check one value of the setting with this public name."""
    if value is None and SETTINGS[name].default is None:
        return None
    return parse_as(name, SETTINGS[name].parser, value)


def parse_as(name: str, parser: Parser, value: Any) -> Any:
    try:
        return parser.parse(value)
    except RoboError as error:
        raise RoboError(f"{name}: {error}") from None


def recorded(value: Any) -> Any:
    """A setting's value as JSON holds it. Of a function, that is only its name."""
    if isinstance(value, tuple):
        return list(map(recorded, value))
    return name_of(value) if callable(value) else value


def spell(value: object) -> str:
    """A setting's value as a config would write it."""
    if value is None or isinstance(value, bool):
        return {None: "none", True: "true", False: "false"}[value]
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def takes(*names: str, defaults: Settings | None = None) -> Callable[[Function], Function]:
    """Say which settings a public function takes as `**settings`.

    Its signature and docstring then list them, and it refuses any other.
    """
    shown = defaults or Settings()

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)
        *parameters, _ = signature.parameters.values()
        parameters += [_parameter(SETTINGS[name], shown.value_of(name)) for name in names]
        keywords = {parameter.name for parameter in parameters}

        @wraps(function)
        def checked(*arguments: Any, **values: Any) -> Any:
            if not keywords.issuperset(values):
                _refuse_others(names, [key for key in values if key not in keywords], function)
            return function(*arguments, **values)

        vars(checked)["__signature__"] = signature.replace(parameters=parameters)
        entries = [_help_entry(SETTINGS[name]) for name in names]
        checked.__doc__ = "\n".join([inspect.getdoc(function) or "", "", "Settings:", *entries])
        return cast(Function, checked)

    return decorate


def _refuse_others(names: Iterable[str], spellings: Iterable[str], function: Function) -> None:
    if unread := [spelling for spelling in spellings if public_name(spelling) not in names]:
        called = function.__name__
        raise RoboError(f"{called} does not read {listing(unread)}; see help({called})")


def _parameter(setting: Setting, default: Any) -> inspect.Parameter:
    kind = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(setting.keyword, kind, default=default, annotation=setting.type)


def _help_entry(setting: Setting) -> str:
    entry = f"{setting.keyword}: {setting.help}"
    if setting.parser.choices:
        entry += f" One of: {', '.join(setting.parser.choices)}."
    return textwrap.fill(entry, 88, initial_indent=" " * 4, subsequent_indent=" " * 8)
