"""The words that state a fact exactly: numbers, signs and negations."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache
from typing import TypeVar

from icu4py.messageformat import MessageFormat

from robo_cli.text.languages import stop_words
from robo_cli.text.lexicon import COMMON, UNKNOWN, lexicon
from robo_cli.text.punctuation import MAYBE_THOUSANDS
from robo_cli.text.signs import is_sign, signed_words
from robo_cli.text.words import fold, has_unspaced

Value = TypeVar("Value", int, date)

_NUMBER = re.compile(r"(-?)(\d+(?:[.,]\d+)*)")
_WITH_UNIT = re.compile(r"(-?\d+(?:[.,]\d+)*)([^\W\d_]+)")
_GENDERS = "", "-masculine", "-feminine", "-neuter"
# These counts show every plural form that a language gives to a noun.
PLURAL_SAMPLES = 1, 2, 5
# For any other language, ICU would use the process's locale, and results would depend on $LANG.
_SPELLED_OUT_BY_ICU = frozenset(
    "af ak am ar az be bg bs ca chr cs cy da de el en eo es et fa fi fo fr ga gu he hi hr ht hu hy "
    "id is it ja ka kk kl km ko ky lb lo lt lv mk ms mt my ne nl no pl pt qu ro ru sk sl sq sr su "
    "sv sw ta th tr uk vi zh".split()
)
_UNKNOWN_TO_ICU = frozenset(
    "aa ab ay bh bi co crs dv fj gn hmn ik iu kha la lif na nr ny sco sm ss ts ve vo war".split()
)


def states_fact(token: str, language: str) -> bool:
    """Whether a token of `signed_words` is a number, a sign or a negation."""
    if token in numerals(language) or token in lexicon(language).negations:
        return True
    return is_sign(token) or token.endswith(("+", "#")) or any(map(str.isdigit, token))


def number_value(token: str, language: str) -> str | None:
    """One spelling for each number, in digits, or None if the token is no number.

    >>> [number_value(token, "en") for token in ("three", "1,000", "-3.50", "3rd")]
    ['3', '1000', '-3.5', None]
    """
    found = _NUMBER.fullmatch(token)
    if not found:
        return numerals(language).get(token)
    sign = found[1]
    number = "".join(str(unicodedata.decimal(char, char)) for char in found[2])
    *groups, last = re.split("[.,]", number)
    if groups and _has_decimals(number, language):
        return f"{sign}{''.join(groups)}.{last}".rstrip("0").removesuffix(".")
    if len(groups) > 1 and len(last) != 3:  # a date or a version: 1.2.3
        return sign + number
    return sign + "".join(groups) + last


def _has_decimals(number: str, language: str) -> bool:
    """Whether the last of the number's separators is a decimal mark."""
    separators: list[str] = re.findall("[.,]", number)
    if len(separators) > 1:
        return separators[-1] != separators[0]
    return separators == [decimal_mark(language)] or not MAYBE_THOUSANDS.fullmatch(number)


@cache
def decimal_mark(language: str) -> str:
    half = MessageFormat("{n, number}", _locales(language)[0]).format({"n": 0.5})
    return "," if "," in half else "."


def written_by_icu(
    style: str, values: Iterable[Value], language: str
) -> Iterator[tuple[Value, str]]:
    """Each value, with each way in which ICU writes it in this style of MessageFormat."""
    locales = _locales(language)
    if style.startswith(("spellout", "ordinal")):
        locales = [locale for locale in locales if locale.split("_")[0] in _SPELLED_OUT_BY_ICU]
    formats = [MessageFormat(f"{{n, {style}}}", locale) for locale in locales]
    return ((value, one.format({"n": value})) for value in values for one in formats)


def _locales(language: str) -> list[str]:
    if language == UNKNOWN:
        return [locale for common in COMMON for locale in _locales(common)]
    if language in _UNKNOWN_TO_ICU:
        return ["root"]
    # These two spell units and large numbers in a second way as well.
    return {"en": ["en", "en_GB"], "zh": ["zh", "zh_Hant"]}.get(language, [language])


@cache
def spelled_numbers(language: str) -> dict[str, int]:
    """The numbers up to 1,000 in words. One may take several: "quatre-vingt-dix"."""
    # ICU takes its usual rules where a language lacks those that are named.
    styles = [f"spellout,%spellout-cardinal{gender}" for gender in (*_GENDERS, "-verbose")]
    spelled = (pair for style in styles for pair in written_by_icu(style, range(1001), language))
    return {text: value for value, text in spelled}


@cache
def spelled_ordinals(language: str) -> dict[str, int]:
    styles = [f"spellout,%spellout-ordinal{gender}" for gender in _GENDERS]
    spelled = (pair for style in styles for pair in written_by_icu(style, range(1, 101), language))
    return {text: value for value, text in spelled}


@cache
def spelled_runs(language: str) -> dict[str, int]:
    """Every number, ordinal and year that is read from a run of words."""
    years = range(1900, 2051)
    plain = {text for _, text in written_by_icu("spellout", years, language)}
    as_years = written_by_icu("spellout,%spellout-numbering-year", years, language)
    spelled = {text: year for year, text in as_years if text not in plain}  # "twenty fifteen"
    # A number may have a form of its own before "thousand": "quatre-vingt mille" has no s.
    thousands = written_by_icu("spellout", range(20_000, 1_000_000, 10_000), language)
    spelled |= {text.rpartition(" ")[0]: value // 1000 for value, text in thousands if " " in text}
    return spelled | spelled_ordinals(language) | spelled_numbers(language)


@cache
def scales(language: str, length: str) -> dict[str, int]:
    """The words that multiply a number: "million" if `long`, and "bn" if `short`."""
    values = [count * 10**power for power in range(3, 13) for count in PLURAL_SAMPLES]
    found: dict[str, int] = {}
    for value, text in written_by_icu(f"number, ::compact-{length}", values, language):
        match signed_words(re.sub(r"(?<=\d)(?=[^\d.,])", " ", text)):
            case [count, word] if count.isdecimal() and not word.isdecimal():
                found.setdefault(word, value // int(count))
    return found


@cache
def numerals(language: str) -> dict[str, str]:
    """The words that are a number, each with its digits."""
    found = {word: str(value) for word, value in scales(language, "long").items()}
    for text, value in spelled_numbers(language).items():
        # In many languages the word for one is also an article.
        if value != 1 and " " not in text and len(words := signed_words(text)) == 1:
            found[words[0]] = str(value)
    return found | dict(lexicon(language).numbers)


def split_numerals(token: str, language: str) -> list[str]:
    """A token with its numerals set apart: 5km is 5 and km, 3rd is 3, and 八十万元 is four."""
    known = numerals(language)
    if found := _WITH_UNIT.fullmatch(token):
        number, rest = found.groups()
        is_ordinal = rest in _ordinal_endings(language)
        return [number] if is_ordinal else [number, *split_numerals(rest, language)]
    # Some languages write a thousand inside a number: "zweitausend".
    for thousand in (word for word, value in scales(language, "long").items() if value == 1000):
        if thousand in token and token not in known:
            count, _, rest = token.partition(thousand)
            parts = [count + thousand] if count + thousand in known else [count, thousand]
            parts += [rest] if rest else []
            if all(part in known for part in parts):
                return parts
    is_numeral = token[0] in known or token[0] == "一"
    if is_numeral and token[1:] and has_unspaced(token) and token not in stop_words(language):
        return [token[0], *split_numerals(token[1:], language)]
    return [token]


@cache
def _ordinal_endings(language: str) -> frozenset[str]:
    ordinals = written_by_icu("ordinal", range(1, 11), language)
    return frozenset(fold(text).removeprefix(str(value)) for value, text in ordinals)
