"""How each language writes units, currencies and dates. The spellings are all ICU's."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import cache
from typing import NamedTuple

from robo_cli.checking.wording import Wording
from robo_cli.text.facts import PLURAL_SAMPLES, written_by_icu

# ICU's names for units, with their sizes in the first of each kind.
_SIZES: dict[str, dict[str, float]] = {
    "mass": {
        "gram": 1, "microgram": 1e-6, "milligram": 1e-3, "kilogram": 1e3, "tonne": 1e6,
        "ounce": 28.35, "pound": 453.6,
    },
    "length": {
        "meter": 1, "millimeter": 1e-3, "centimeter": 1e-2, "kilometer": 1e3,
        "inch": 0.0254, "foot": 0.3048, "yard": 0.9144, "mile": 1609.3,
    },
    "area": {"square-meter": 1, "square-kilometer": 1e6, "hectare": 1e4, "acre": 4047},
    "volume": {"liter": 1, "milliliter": 1e-3, "centiliter": 1e-2, "gallon": 3.785},
    "time": {
        "day": 1, "millisecond": 1 / 86_400_000, "second": 1 / 86_400, "minute": 1 / 1_440,
        "hour": 1 / 24, "week": 7, "month": 30.44, "year": 365.25, "decade": 3_652.5,
        "century": 36_525,
    },
    "speed": {"kilometer-per-hour": 1, "mile-per-hour": 1.6093},
    "power": {"watt": 1, "kilowatt": 1e3, "megawatt": 1e6, "gigawatt": 1e9},
    "data": {"kilobyte": 1, "megabyte": 1e3, "gigabyte": 1e6, "terabyte": 1e9},
    "share": {"percent": 1, "permille": 0.1},
    "celsius": {"celsius": 1},
    "fahrenheit": {"fahrenheit": 1},
}  # fmt: skip
# Each currency with another of the same name. The word that they share is the everyday one.
_CURRENCIES = {"USD": "CAD", "GBP": "EGP", "INR": "PKR", "EUR": "EUR", "JPY": "JPY", "CHF": "XOF"}
_MONTHS = [date(2001, month, 15) for month in range(1, 13)]
_WEEK = [date(2001, 1, day) for day in range(10, 17)]


class Unit(NamedTuple):
    dimension: str
    size: float = 1

    @property
    def is_money(self) -> bool:
        return self.dimension in _CURRENCIES


@cache
def unit_spellings(language: str) -> dict[tuple[str, ...], tuple[Unit, ...]]:
    """The units that some terms may stand for. "Pounds" stands for two."""
    found = defaultdict[tuple[str, ...], list[Unit]](list)
    for terms, unit in dict.fromkeys([*_units(language), *_currencies(language)]):
        found[terms].append(unit)
    return {terms: tuple(units) for terms, units in found.items() if terms}


def _units(language: str) -> Iterator[tuple[tuple[str, ...], Unit]]:
    for dimension, sizes in _SIZES.items():
        for name, size in sizes.items():
            skeleton = f"unit/{name} unit-width-"
            spellings = _spellings(skeleton + "full-name", language, language)
            spellings += _spellings(skeleton + "short", language, language)
            # Symbols such as "kg" are used in every script.
            symbols = [s for s in _spellings(skeleton + "short", "en", language) if len(s.text) < 4]
            for spelling in spellings + symbols:
                # "5 in 2019" has no inches, though "5 m" has metres.
                if any(spelling.content) or (spelling in symbols and len(spelling.text) == 1):
                    yield spelling.terms, Unit(dimension, size)


def _currencies(language: str) -> Iterator[tuple[tuple[str, ...], Unit]]:
    for code, namesake in _CURRENCIES.items():
        names, others = (
            _spellings(f"currency/{one} unit-width-full-name", language, language)
            for one in (code, namesake)
        )
        shared = {term for other in others for term in other.terms}
        signs = _spellings(f"currency/{code} unit-width-narrow", "en", language)
        for spelling in [*names, *signs, Wording(code, language)]:
            yield spelling.terms, Unit(code)
            yield tuple(term for term in spelling.terms if term in shared), Unit(code)


def _spellings(skeleton: str, locale: str, language: str) -> list[Wording]:
    style = f"number, ::{skeleton} precision-integer numbering-system/latn"
    written = written_by_icu(style, PLURAL_SAMPLES, locale)
    names = dict.fromkeys(text.replace(str(n), "").strip() for n, text in written)
    return [Wording(name, language) for name in names]


@cache
def calendar(language: str) -> dict[str, int | None]:
    """The months with their numbers, and the days of the week, as they are written."""
    named: dict[str, int | None] = {}
    # Some languages have one form for a month in a date, and another for it alone.
    for style in "date,MMMM", "date,LLLL":
        named |= {text: day.month for day, text in written_by_icu(style, _MONTHS, language)}
    return named | {text: None for _, text in written_by_icu("date,EEEE", _WEEK, language)}


@cache
def short_months(language: str) -> frozenset[str]:
    """The months' abbreviations, without their full stop: "févr"."""
    written = (text for _, text in written_by_icu("date,MMM", _MONTHS, language))
    return frozenset(text[:-1] for text in written if text.endswith("."))
