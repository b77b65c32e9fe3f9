"""What a setting can take, and how one is declared."""

import math
import os
from collections.abc import Callable
from dataclasses import field
from functools import lru_cache
from typing import Any, NamedTuple

from robo_cli.errors import RoboError, look_up, unknown


class Kind(NamedTuple):
    """What a setting takes. `parse` accepts the value itself, or the text that a user typed."""

    metavar: str
    parse: Callable[[Any], Any]
    choices: tuple[str, ...] = ()
    decimal: bool = False


def setting(stage: str, default: Any, kind: Kind, help: str) -> Any:
    """Declare a field of Settings. Its stage is the step of the work that reads it."""
    return field(default=default, metadata={"stage": stage, "kind": kind, "help": help})


def number(low: float, high: float = math.inf, *, whole: bool = False) -> Kind:
    span = f"from {low:g} to {high:g}" if high < math.inf else f"of at least {low:g}"
    wanted = f"a {'whole' if whole else 'finite'} number {span}"

    def parse(given: Any) -> float:
        if isinstance(given, str) and "," in given:
            how = "in digits alone" if whole else "with a point for decimals"
            raise RoboError(f"{given!r} has a comma; write {wanted}, {how}")
        try:
            value = math.nan if isinstance(given, bool) else float(given)
        except (TypeError, ValueError, OverflowError):
            value = math.nan
        if not (low <= value <= high and value < math.inf) or (whole and value % 1):
            raise RoboError(f"must be {wanted}, not {given!r}")
        return int(value) if whole else value + 0.0

    return Kind("N" if whole else "X", parse, decimal=not whole)


def choice(*choices: str) -> Kind:
    by_spelling = {squeezed(name): name for name in choices}

    def parse(given: Any) -> str:
        if squeezed(str(given)) not in by_spelling:
            raise unknown("value", given, choices)
        return by_spelling[squeezed(str(given))]

    return Kind("|".join(choices), parse, choices)


@lru_cache
def squeezed(name: str) -> str:
    """One spelling for ROUGE-2, rouge_2 and rouge2."""
    return name.strip().lower().replace("-", "").replace("_", "")


def text(metavar: str) -> Kind:
    def parse(given: Any) -> str:
        if not isinstance(given, str | os.PathLike) or not str(given).strip():
            raise RoboError(f"must be some text, not {given!r}")
        return str(given).strip()

    return Kind(metavar, parse)


def _switch(given: Any) -> bool:
    answers = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
    return look_up("value", str(given).strip().lower(), answers)


def _name(given: Any) -> Any:
    if callable(given):
        return given
    if ":" in str(given):
        raise RoboError(f"{given} is code: give it on the command line, or pass the function")
    return str(given).strip().lower().replace("_", "-")


def name_of(value: str | Callable[..., Any]) -> str:
    """What results call a table's entry, or a user's function."""
    if isinstance(value, str):
        return value
    function = getattr(value, "func", value)  # A partial has no name of its own.
    return str(getattr(value, "__name__", getattr(function, "__name__", type(value).__name__)))


SWITCH = Kind("", _switch)
NAME = Kind("NAME", _name)  # The table that holds the names checks it.
COUNT = number(1, whole=True)
FRACTION = number(0, 1)
