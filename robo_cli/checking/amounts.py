"""Reads amounts by value and unit, so that 6.5 million is 6,500,000 and 5 g is not 5 mg."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from typing import Literal, NamedTuple, TypeVar

from robo_cli.checking.units import Unit, unit_spellings
from robo_cli.checking.wording import Wording
from robo_cli.text.facts import (
    decimal_mark,
    scales,
    spelled_numbers,
    spelled_ordinals,
    spelled_runs,
)
from robo_cli.text.lexicon import UNKNOWN, lexicon
from robo_cli.text.punctuation import MAYBE_THOUSANDS
from robo_cli.text.signs import is_sign
from robo_cli.text.words import has_unspaced

Meaning = TypeVar("Meaning")

_NUMBER = re.compile(r"-?\d{1,28}(?:\.\d+)?")  # Decimal is exact up to this many digits.
_YEAR = re.compile(r"(?:1\d|2[01])\d\d")
_WITHIN_AMOUNT = re.compile(r"[\s‐-]*")  # what may stand between the words of one amount
_MAX_PHRASE_LENGTH = 7  # words: "neuf cent quatre-vingt-dix-neuf" has six
_DOZEN = 12
# These three are shares of an amount. Cutting a number to two digits loses up to a tenth.
_CONVERSION_ERROR, _ROUNDING_ERROR, _BOUND_ERROR = Decimal("0.02"), Decimal("0.1"), Decimal("0.5")


class ValueWithUnit(NamedTuple):
    value: Decimal
    unit: Unit | None = None


class Amount(NamedTuple):
    """A number with its unit. It has several readings where "5m" may be metres or millions."""

    words: range
    text: str
    readings: tuple[ValueWithUnit, ...]
    form: Literal["count", "year", "ordinal"]

    @property
    def value(self) -> Decimal:
        return self.readings[0].value

    @property
    def unit(self) -> Unit | None:
        return self.readings[0].unit

    def is_respelling_of(self, other: "Amount") -> bool:
        """Whether both have the same value and unit, in any spelling."""
        is_respelled = self.text.lower().split() != other.text.lower().split()
        if not self.unit and self.text.rstrip("0") == other.text.rstrip("0"):
            return False  # Version 3.1 is not version 3.10.
        kinds = [{reading.unit is None for reading in one.readings} for one in (self, other)]
        return is_respelled and not kinds[0].isdisjoint(kinds[1]) and AmountIndex([other]).has(self)


class AmountIndex:
    """Amounts in sorted lists, so that a long list of figures is searched in linear time."""

    def __init__(self, amounts: Iterable[Amount]) -> None:
        self._values = defaultdict[Unit | None, list[Decimal]](list)
        self._years: set[Decimal] = set()
        for amount in amounts:
            self._years.update([amount.value] if amount.form == "year" else [])
            for value, unit in amount.readings:
                self._values[unit].append(value)
        for values in self._values.values():
            values.sort()

    def _within(self, unit: Unit | None, value: Decimal, margin: Decimal) -> list[Decimal]:
        values = self._values[unit]
        return values[bisect_left(values, value - margin) : bisect_right(values, value + margin)]

    def has(self, amount: Amount) -> bool:
        """A number without a unit may have any: "aged 53" is "53 years old"."""
        for value, ours in amount.readings:
            for theirs in self._values:
                if not (ours and theirs) or ours == theirs:
                    if self._within(theirs, value, Decimal(0)):
                        return True
                elif ours.dimension == theirs.dimension:
                    converted = value * Decimal(ours.size / theirs.size)
                    if self._within(theirs, converted, abs(converted) * _CONVERSION_ERROR):
                        return True
        return False

    def has_near(self, amount: Amount, *, is_bound: bool) -> bool:
        """Whether the amount rounds one of these, as 300 rounds 297, or bounds it: "over 100"."""
        last_place = Decimal("0.99").scaleb(int(amount.value.normalize().as_tuple().exponent))
        margin = min(last_place, _ROUNDING_ERROR * abs(amount.value))
        if is_bound and amount.form == "count":
            margin = min(2 * last_place, _BOUND_ERROR * abs(amount.value))
        units = [unit for unit in self._values if not (unit and amount.unit) or unit == amount.unit]
        near = (value for unit in units for value in self._within(unit, amount.value, margin))
        return any(value not in self._years for value in near)


def number_starts(wording: Wording) -> list[int]:
    """The indices of the words at which a number may start."""
    openings = number_start_terms(wording.language)
    return [n for n, term in enumerate(wording.terms) if term in openings or term[-1].isdigit()]


@lru_cache(maxsize=16)  # The evidence of one claim is read several times.
def read_amounts(wording: Wording) -> list[Amount]:
    amounts: list[Amount] = []
    free = 0
    for word in number_starts(wording):
        if word >= free and (amount := _amount_at(wording, word, free)):
            free = amount.words.stop
            if len(amount.words) > 1 or wording.content[word]:  # "Un" alone is an article.
                amounts.append(amount)
    return amounts


def _amount_at(wording: Wording, start: int, free: int) -> Amount | None:
    """The amount whose number starts at this word. Words before `free` belong to another."""
    language, spellings = wording.language, unit_spellings(wording.language)
    value, end = _number_at(wording, start)
    if value is None:
        return None
    # Where a comma marks decimals, many still write 3,100 the English way.
    first = wording.words[start]
    has_comma = "," in first and decimal_mark(language) == ","
    values = [value, value * 1000] if has_comma and MAYBE_THOUSANDS.fullmatch(first) else [value]
    currencies, readings = [], []
    if start > free and is_sign(wording.words[start - 1]):
        currencies = [u for u in spellings.get(wording.terms[start - 1 : start], ()) if u.is_money]
    units, after_unit = _units_at(wording, end)
    has_next = end < len(wording.words)
    may_have_scale = has_next and _in_digits(wording, end - 1) and _joins(wording, end)
    if may_have_scale and (scale := scales(language, "short").get(wording.words[end])):  # "3bn"
        readings = [ValueWithUnit(value, unit) for unit in units if not currencies]
        values, end = [one * scale for one in values], end + 1
        is_abbreviated = wording.before(end) == ". "  # "Mio. Euro"
        units, after_unit = _units_at(wording, end, opens=is_abbreviated)
    if value >= 10**6 and len("".join(wording.words[end : end + 1])) <= 2:  # "5 millions d'euros"
        following, after = _phrase_at(wording, wording.terms, end + 1, spellings, opens=True)
        if money := tuple(unit for unit in following or () if unit.is_money):
            units, after_unit = money, after
    kinds: Sequence[Unit | None] = currencies or units or [None]
    readings += [ValueWithUnit(one, unit) for one in values for unit in kinds]
    words = range(start - 1, end) if currencies else range(start, after_unit)
    text = wording.written(words[0], words[-1])
    if text.lower() in spelled_ordinals(language) and text.lower() not in spelled_numbers(language):
        return Amount(words, text, tuple(readings), "ordinal")
    return Amount(words, text, tuple(readings), "year" if _YEAR.fullmatch(text) else "count")


def _units_at(wording: Wording, word: int, *, opens: bool = False) -> tuple[tuple[Unit, ...], int]:
    """The units that may start at this word, and the word after them."""
    spellings = unit_spellings(wording.language)
    units, end = _phrase_at(wording, wording.terms, word, spellings, opens=opens)
    if not units and word < len(wording.words) and not wording.before(word):
        # Where a script has no spaces, a unit may have been cut as one word with what follows.
        first = wording.words[word][0]
        units = spellings.get((first,)) if has_unspaced(first) else None
    return units or (), end


def _number_at(wording: Wording, start: int) -> tuple[Decimal | None, int]:
    """The value of the number that starts at this word, and the word after it."""
    groups: list[Decimal] = []  # In "two million three hundred thousand", 2,000,000 and 300,000.
    known, numerals, word = lexicon(wording.language), _numerals(wording.language), start
    while word < len(wording.words) and (word == start or _joins(wording, word)):
        if groups and wording.words[word] in known.conjunctions:  # "two thousand and five"
            rest, after = _number_at(wording, word + 1)
            scale = scales(wording.language, "long").get(wording.words[word - 1], 0)
            if rest and rest < scale and not _in_digits(wording, word + 1):
                groups, word = [*groups, rest], after
                break
        spelled, after = _phrase_at(wording, wording.words, word, numerals, opens=True)
        if spelled is None and not _NUMBER.fullmatch(wording.terms[word]):
            break
        is_joined = after - word > 2 and wording.words[after - 2] in known.conjunctions
        if spelled and is_joined and wording.terms[after : after + 1] == ("100",):
            spelled, after = spelled // 100 * 100, after - 2  # "one hundred and two hundred"
        value = Decimal(wording.terms[word]) if spelled is None else spelled
        if not groups:
            groups = [value]
        elif _continues_digits(wording, word):
            groups[-1] = groups[-1] * 1000 + value.copy_sign(groups[-1])
        elif _is_scale(value) and not _in_digits(wording, word) and abs(groups[-1]) < value:
            smaller = sum(group for group in groups if group < value)
            groups = [*(group for group in groups if group >= value), smaller * value]
        elif value == _DOZEN and wording.words[word] in known.numbers:
            groups[-1] *= value
        elif _is_remainder(wording, start, word, value, groups[-1]):
            groups += [value] if value else []  # Chinese spells out the zeros of 5,001.
        else:
            break
        word = max(after, word + 1)
    return (sum(groups, Decimal(0)) if groups else None), word


def _is_scale(value: Decimal) -> bool:
    return value >= 100 and value == Decimal(10) ** value.adjusted()


def _in_digits(wording: Wording, word: int) -> bool:
    return wording.words[word][-1].isdigit()


def _joins(wording: Wording, word: int) -> bool:
    return bool(_WITHIN_AMOUNT.fullmatch(wording.before(word)))


def _continues_digits(wording: Wording, word: int) -> bool:
    """Whether this is the 500 of "6 500". Where commas part thousands, a plain space does not."""
    space, language = wording.before(word), wording.language
    uses_commas = decimal_mark(language) == "." and language != UNKNOWN
    if not space.isspace() or (space == " " and uses_commas):
        return False
    pair = f"{wording.words[word - 1]} {wording.words[word]}"
    return bool(re.fullmatch(r"-?\d{1,3} \d{3}([.,]\d+)?", pair))


def _is_remainder(wording: Wording, start: int, word: int, value: Decimal, last: Decimal) -> bool:
    """Whether this adds to a round number, as in "two thousand five" and 1亿2000万."""
    follows_scale = not _in_digits(wording, word - 1) and last >= 100 and int(last) % 100 == 0
    in_words = not (_in_digits(wording, start) or _in_digits(wording, word))
    return follows_scale and value < last and (in_words or not wording.before(word))


def _phrase_at(
    wording: Wording,
    tokens: tuple[str, ...],
    start: int,
    phrases: Mapping[tuple[str, ...], Meaning],
    *,
    opens: bool = False,
) -> tuple[Meaning | None, int]:
    """What the longest listed phrase at this word means, and the word after it."""
    for end in range(min(len(tokens), start + _MAX_PHRASE_LENGTH), start, -1):
        if tokens[start:end] in phrases and "," not in wording.written(start, end - 1):
            is_attached = opens or _joins(wording, start)
            return (phrases[tokens[start:end]], end) if is_attached else (None, start)
    return None, start


@cache
def _numerals(language: str) -> dict[tuple[str, ...], Decimal]:
    """The value of each run of words that is a number, an ordinal or a year."""
    values = spelled_runs(language) | dict.fromkeys(lexicon(language).halves, 0.5)
    return {Wording(text, language).words: Decimal(value) for text, value in values.items()}


@cache
def number_start_terms(language: str) -> frozenset[str]:
    """The terms that a number in words can start with."""
    first_words = {phrase[0] for phrase in _numerals(language) if phrase}
    return frozenset(Wording(" ".join(first_words), language).terms)
