"""Reads amounts by value and unit, so that 6.5 million is 6,500,000 and 5 g is not 5 mg."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple, TypeVar

from robo_cli.checking.terms import Wording
from robo_cli.checking.units import Unit, unit_spellings
from robo_cli.text.facts import (
    decimal_mark,
    scales,
    spelled_numbers,
    spelled_ordinals,
    written_by_icu,
)
from robo_cli.text.lexicon import UNKNOWN, lexicon
from robo_cli.text.signs import is_sign
from robo_cli.text.words import has_unspaced

Form = Literal["count", "year", "ordinal"]
Meaning = TypeVar("Meaning")
Phrases = Mapping[tuple[str, ...], Meaning]

# Whether a term is a number. A longer run of digits is a code, which a float could not hold.
is_number = re.compile(r"-?\d{1,15}(?:\.\d+)?").fullmatch
_LONGEST_PHRASE = 7  # words: "neuf cent quatre-vingt-dix-neuf" has six
_JOINING = re.compile(r"[\s‐-]*")  # what may stand between the words of one amount
_DOZEN = 12
_CONVERSION_ERROR = 0.02
_ROUNDING_ERROR = 0.05
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")
_YEAR = re.compile(r"(?:1\d|2[01])\d\d")


class Reading(NamedTuple):
    value: float
    unit: Unit | None = None


class Amount(NamedTuple):
    """A number with its unit. It has several readings where "5m" may be metres or millions."""

    words: range
    readings: tuple[Reading, ...]
    form: Form

    @property
    def value(self) -> float:
        return self.readings[0].value

    @property
    def unit(self) -> Unit | None:
        return self.readings[0].unit

    def equals(self, other: "Amount") -> bool:
        return any(_equal(ours, theirs) for ours in self.readings for theirs in other.readings)

    def rounds(self, other: "Amount") -> bool:
        """Whether it is the other with fewer digits: 300 for 297, or 58 for 58.40."""
        if other.form == "year" or (self.unit and other.unit and self.unit != other.unit):
            return False
        digits, exponent = f"{abs(self.value):.11e}".split("e")
        last_place = 10.0 ** (int(exponent) - len(digits[2:].rstrip("0")))
        allowed = min(0.99 * last_place, _ROUNDING_ERROR * abs(other.value))
        return abs(self.value - other.value) <= allowed


def _equal(ours: Reading, theirs: Reading) -> bool:
    """A number without a unit may have any: "aged 53" is "53 years old"."""
    if not (ours.unit and theirs.unit) or ours.unit == theirs.unit:
        return math.isclose(ours.value, theirs.value, rel_tol=1e-14)
    sizes = ours.value * ours.unit.size, theirs.value * theirs.unit.size
    same_kind = ours.unit.measures == theirs.unit.measures
    return same_kind and math.isclose(*sizes, rel_tol=_CONVERSION_ERROR)


def read_amounts(wording: Wording, language: str) -> list[Amount]:
    amounts: list[Amount] = []
    openings, free = number_openings(language), 0
    for word, term in enumerate(wording.terms):
        may_open = word >= free and (term in openings or is_number(term))
        if may_open and (amount := _amount_at(wording, word, free, language)):
            free = amount.words.stop
            if len(amount.words) == 1 and not wording.content[word]:  # "Un" alone is an article.
                continue
            amounts += _as_range(wording, amounts.pop(), amount, language) if amounts else [amount]
    return amounts


def _amount_at(wording: Wording, start: int, free: int, language: str) -> Amount | None:
    """The amount whose number starts at this word. Words before `free` belong to another."""
    value, end = _number_at(wording, start, language)
    if value is None or math.isinf(value):
        return None
    # Where a comma marks decimals, many still write 3,100 the English way.
    is_ambiguous = decimal_mark(language) == "," and _THOUSANDS.fullmatch(wording.words[start])
    values = [value, value * 1000] if is_ambiguous else [value]
    currencies, spellings = [], unit_spellings(language)
    if start > free and is_sign(wording.words[start - 1]):
        signed = spellings.get(wording.terms[start - 1 : start], ())
        currencies = [unit for unit in signed if unit.is_money]
    units, after_unit = _units_at(wording, end, language)
    readings = []
    if scale := _short_scale(wording, end, language):
        readings = [Reading(value, unit) for unit in units if not currencies]
        values, end = [one * scale for one in values], end + 1
        units, after_unit = _units_at(wording, end, language)
    if value >= 1e6 and len("".join(wording.words[end : end + 1])) <= 2:  # "5 millions d'euros"
        following, after = _phrase_at(wording, wording.terms, end + 1, spellings, opens=True)
        if money := tuple(unit for unit in following or () if unit.is_money):
            units, after_unit = money, after
    kinds: Sequence[Unit | None] = currencies or units or [None]
    readings += [Reading(one, unit) for one in values for unit in kinds]
    words = range(start - 1, end) if currencies else range(start, after_unit)
    return Amount(words, tuple(readings), _form(wording.written(words[0], words[-1]), language))


def _form(written: str, language: str) -> Form:
    word = written.lower()
    if word in spelled_ordinals(language) and word not in spelled_numbers(language):
        return "ordinal"
    return "year" if _YEAR.fullmatch(written) else "count"


def _units_at(wording: Wording, word: int, language: str) -> tuple[tuple[Unit, ...], int]:
    """The units that may start at this word, and the word after them."""
    spellings = unit_spellings(language)
    units, end = _phrase_at(wording, wording.terms, word, spellings)
    if not units and word < len(wording.words) and not wording.before(word):
        # Where a script has no spaces, a unit may have been cut as one word with what follows.
        first = wording.words[word][0]
        units = spellings.get((first,)) if has_unspaced(first) else None
    return units or (), end


def _short_scale(wording: Wording, word: int, language: str) -> int | None:
    """The factor of the "bn" in "3bn"."""
    if word < len(wording.words) and _in_digits(wording, word - 1):
        return scales(language, "short").get(wording.words[word]) if _joins(wording, word) else None
    return None


def _number_at(
    wording: Wording, start: int, language: str, adds: bool = True
) -> tuple[float | None, int]:
    """The value of the number that starts at this word, and the word after it."""
    groups: list[float] = []  # In "two million three hundred thousand", 2,000,000 and 300,000.
    word = start
    while word < len(wording.words) and (word == start or _joins(wording, word)):
        if adds and groups and (added := _added_at(wording, word, language)):
            groups[-1] += added[0]
            word = added[1]
            continue
        spelled, after = _phrase_at(
            wording, wording.words, word, _numerals(language), word == start
        )
        if spelled is None and not is_number(wording.terms[word]):
            break
        is_joined = after - word > 2 and wording.words[after - 2] in lexicon(language).conjunctions
        if spelled and is_joined and wording.terms[after : after + 1] == ("100",):
            spelled, after = spelled // 100 * 100, after - 2  # "one hundred and two hundred"
        value = float(wording.terms[word]) if spelled is None else spelled
        if not groups:
            groups = [value]
        elif _continues_digits(wording, word, language):
            groups[-1] = groups[-1] * 1000 + math.copysign(value, groups[-1])
        elif not _in_digits(wording, word) and _is_scale(value) and abs(groups[-1]) < value:
            smaller = sum(group for group in groups if group < value)
            groups = [*(group for group in groups if group >= value), smaller * value]
        elif value == _DOZEN and wording.words[word] in lexicon(language).numbers:
            groups[-1] *= value
        elif _is_remainder(wording, start, word, value, groups[-1]):
            groups += [value] if value else []  # Chinese spells out the zeros of 5,001.
        else:
            break
        word = max(after, word + 1)
    return (sum(groups) if groups else None), word


def _added_at(wording: Wording, word: int, language: str) -> tuple[float, int] | None:
    """What "and a half" or the "and five" of "two thousand and five" adds, and the word after."""
    if wording.words[word] not in lexicon(language).conjunctions:
        return None
    scale = scales(language, "long").get(wording.words[word - 1], 1)
    half, after = _phrase_at(wording, wording.words, word, _added_halves(language))
    if half and not _YEAR.fullmatch(wording.words[word - 1]):
        return half * scale, after
    if scale == 1 or wording.words[word] not in _numeral_words(language):
        return None
    # In "between two thousand and five thousand", the second is too large to be a remainder.
    rest, after = _number_at(wording, word + 1, language, adds=False)
    return (rest, after) if rest and rest < scale and not _in_digits(wording, word + 1) else None


def _in_digits(wording: Wording, word: int) -> bool:
    return wording.words[word][-1].isdigit()


def _joins(wording: Wording, word: int) -> bool:
    return bool(_JOINING.fullmatch(wording.before(word)))


def _is_scale(value: float) -> bool:
    return value >= 100 and math.log10(value).is_integer()


def _continues_digits(wording: Wording, word: int, language: str) -> bool:
    """Whether this is the 500 of "6 500". Where commas part thousands, a plain space does not."""
    space = wording.before(word)
    if not space.isspace() or (
        space == " " and decimal_mark(language) == "." and language != UNKNOWN
    ):
        return False
    pair = f"{wording.words[word - 1]} {wording.words[word]}"
    return bool(re.fullmatch(r"-?\d{1,3} \d{3}([.,]\d+)?", pair))


def _is_remainder(wording: Wording, start: int, word: int, value: float, last: float) -> bool:
    """Whether this adds to a round number, as in "two thousand five" and 1亿2000万."""
    follows_scale = not _in_digits(wording, word - 1) and last >= 100 and last % 100 == 0
    in_words = not (_in_digits(wording, start) or _in_digits(wording, word))
    return follows_scale and value < last and (in_words or not wording.before(word))


def _as_range(wording: Wording, low: Amount, high: Amount, language: str) -> list[Amount]:
    """One end of a range may lend its scale or its century: "3 to 5 million", "2007-08"."""
    if high.words.start - low.words.stop > 1:
        return [low, high]
    if low.form == "year" and high.value < 100 and wording.before(high.words.start) in "-–/":
        year = Reading(low.value // 100 * 100 + high.value)
        return [low, high._replace(readings=(*high.readings, year))]
    known = scales(language, "long") | scales(language, "short")
    factors = [known[word] for n in high.words[1:] if (word := wording.words[n]) in known]
    scaled = (Reading(low.value * factor, low.unit or high.unit) for factor in factors)
    return [low._replace(readings=(*low.readings, *scaled)), high]


def _phrase_at(
    wording: Wording,
    tokens: tuple[str, ...],
    start: int,
    phrases: Phrases[Meaning],
    opens: bool = False,
) -> tuple[Meaning | None, int]:
    """What the longest listed phrase at this word means, and the word after it."""
    if start < len(tokens) and (opens or _joins(wording, start)):
        for end in range(min(len(tokens), start + _LONGEST_PHRASE), start, -1):
            if tokens[start:end] in phrases and "," not in wording.written(start, end - 1):
                return phrases[tokens[start:end]], end
    return None, start


@cache
def _numerals(language: str) -> Phrases[float]:
    """The value of each run of words that is a number, an ordinal or a year."""
    years = range(1900, 2051)
    plain = {text for _, text in written_by_icu("spellout", years, language)}
    as_years = written_by_icu("spellout,%spellout-numbering-year", years, language)
    spelled = {text: year for year, text in as_years if text not in plain}  # "twenty fifteen"
    # A number may have a form of its own before "thousand": "quatre-vingt mille" has no s.
    thousands = written_by_icu("spellout", range(20_000, 1_000_000, 10_000), language)
    spelled |= {text.rpartition(" ")[0]: value // 1000 for value, text in thousands if " " in text}
    spelled |= spelled_ordinals(language) | spelled_numbers(language)
    values = spelled | dict.fromkeys(lexicon(language).halves, 0.5)
    return {Wording(text, language).words: float(value) for text, value in values.items()}


@cache
def _numeral_words(language: str) -> frozenset[str]:
    return frozenset(word for phrase in _numerals(language) for word in phrase)


@cache
def _added_halves(language: str) -> Phrases[float]:
    return {Wording(text, language).words: 0.5 for text in lexicon(language).added_halves}


@cache
def number_openings(language: str) -> frozenset[str]:
    """The terms that a number in words can start with."""
    first_words = {phrase[0] for phrase in _numerals(language) if phrase}
    return frozenset(Wording(" ".join(first_words), language).terms)
