"""Reads a table's cell as a label, a number or a rating."""

import math
from statistics import fmean
from typing import Any

from robo_cli.documents.decoding import clean
from robo_cli.errors import RoboError
from robo_cli.text.punctuation import MAYBE_THOUSANDS

_MISSING = frozenset(("", "na", "n/a", "#n/a", "nan", "null", "none", "-"))


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in _MISSING


def number_in(cell: str) -> float | None:
    """The finite number that a cell holds, with a decimal point or a decimal comma."""
    try:
        value = float(cell.replace(",", ".").replace("\u2212", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def as_label(value: object) -> str | None:
    """A short value, such as an id, as text."""
    if value is None:
        return None
    if isinstance(value, float) and value.is_integer():  # pandas turns ids beside a gap into 1.0.
        value = int(value)
    return clean(str(value)).strip() or None


def mean_rating(value: Any, name: str, where: str, has_decimal_commas: bool = False) -> float:
    """The mean of the numbers in a value, which may be a list, and may have gaps."""
    if isinstance(value, str) and value.startswith("[") and value.endswith("]"):
        value = value[1:-1].replace(",", " ").split()  # So pandas writes a list into a cell.
    if isinstance(value, list):
        ratings = (mean_rating(one, name, where) for one in value)
        return fmean([rating for rating in ratings if not math.isnan(rating)] or [math.nan])
    if isinstance(value, bool):
        return float(value)
    if is_missing(cell := str(value).strip()):
        return math.nan
    if "," in cell and MAYBE_THOUSANDS.fullmatch(cell) and not has_decimal_commas:
        raise RoboError(f"{where}: is the comma in {cell} a decimal one? Write {name} without it")
    if (number := number_in(cell)) is None:
        raise RoboError(f"{where}: {name} is {repr(value)[:40]}, which is not a number")
    return number
