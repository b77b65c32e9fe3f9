"""Parsers of a setting's value. Each takes the value itself, or the text that a user typed."""

import codecs
import math
import os
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from robo_cli.errors import RoboError, look_up, unknown


class Parser(NamedTuple):
    metavar: str
    parse: Callable[[Any], Any]
    choices: tuple[str, ...] = ()
    decimal: bool = False  # Whether the value is a number that may have a decimal point.


def number(low: float, high: float = math.inf, *, whole: bool = False) -> Parser:
    span = f"from {low:g} to {high:g}" if high < math.inf else f"of at least {low:g}"
    wanted = f"a {'whole' if whole else 'finite'} number {span}"

    def parse(value: Any) -> float:
        if isinstance(value, str) and "," in value:
            how = "in digits alone" if whole else "with a point for decimals"
            raise RoboError(f"{value!r} has a comma; write {wanted}, {how}")
        try:
            parsed = math.nan if isinstance(value, bool) else float(value)
        except (TypeError, ValueError, OverflowError):
            parsed = math.nan
        if not (low <= parsed <= high and parsed < math.inf) or (whole and parsed % 1):
            raise RoboError(f"must be {wanted}, not {value!r}")
        return int(parsed) if whole else parsed + 0.0

    return Parser("N" if whole else "X", parse, decimal=not whole)


def choice(*choices: str) -> Parser:
    by_spelling = {folded_name(name): name for name in choices}

    def parse(value: Any) -> str:
        if folded_name(str(value)) not in by_spelling:
            raise unknown("value", value, choices)
        return by_spelling[folded_name(str(value))]

    return Parser("|".join(choices), parse, choices)


@lru_cache
def folded_name(name: str) -> str:
    """One spelling for ROUGE-2, rouge_2 and rouge2."""
    return name.strip().lower().replace("-", "").replace("_", "")


def text(metavar: str) -> Parser:
    def parse(value: Any) -> str:
        if not isinstance(value, str | os.PathLike) or not str(value).strip():
            raise RoboError(f"must be some text, not {value!r}")
        return str(value).strip()

    return Parser(metavar, parse)


def _switch(value: Any) -> bool:
    answers = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
    return look_up("value", str(value).strip().lower(), answers)


def _name(value: Any) -> Any:
    if callable(value):
        return value
    if ":" in str(value):
        raise RoboError(f"{value} is code: give it on the command line, or pass the function")
    return str(value).strip().lower().replace("_", "-")


def _names(value: Any) -> tuple[Any, ...]:
    if isinstance(value, str):
        value = value.split(",")
    if not (chosen := [value] if callable(value) else list(value)):
        raise RoboError("name at least one metric")
    return tuple(map(NAME.parse, chosen))


def _checker(value: Any) -> Any:
    return value if callable(value) else choice("nli").parse(_name(value))


def _word_budget(value: Any) -> int | str:
    """A count, or a share, which keeps its percent sign."""
    if not (isinstance(value, str) and value.strip().endswith("%")):
        return int(COUNT.parse(value))
    try:
        return f"{number(0.001, 100).parse(value.strip().removesuffix('%')):g}%"
    except RoboError:
        raise RoboError(f"a share must be from 0.001% to 100%, not {value!r}") from None


def _percentage(value: Any) -> float:
    """A share, which must have its percent sign, since 0.01 might mean 1% or a difference."""
    if not str(value).strip().endswith("%"):
        raise RoboError(f"write a percentage of the baseline's score, such as 1%, not {value!r}")
    return float(number(0, 100).parse(str(value).strip().removesuffix("%"))) / 100


def _encoding(value: Any) -> str:
    try:
        "".encode(value)
    except (LookupError, TypeError, ValueError):
        raise RoboError(f"unknown encoding {value!r}; try utf-8, cp1252 or utf-16") from None
    return codecs.lookup(value).name


def name_of(value: str | Callable[..., Any]) -> str:
    """The name under which results show a method, measure or metric, or a user's function."""
    if isinstance(value, str):
        return value
    function = getattr(value, "func", value)  # A partial has no name of its own.
    return str(getattr(value, "__name__", getattr(function, "__name__", type(value).__name__)))


SWITCH = Parser("", _switch)
NAME = Parser("NAME", _name)  # Whoever looks the name up reports an unknown one.
CHECKER = Parser("NAME", _checker)
COUNT = number(1, whole=True)
FRACTION = number(0, 1)
NAMES = Parser("NAME", _names)
WORD_BUDGET = Parser("N|N%", _word_budget)
PERCENTAGE = Parser("N%", _percentage)
ENCODING = Parser("NAME", _encoding)
