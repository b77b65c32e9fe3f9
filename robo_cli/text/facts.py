"""The words whose change changes a fact: numbers, signs and negations."""

import re
import unicodedata

from robo_cli.text.lexicon import lexicon
from robo_cli.text.signs import is_sign

_NUMBER = re.compile(r"(-?)(\d+(?:[.,]\d+)*)")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")


def states_fact(token: str, language: str) -> bool:
    """Whether a token of `signed_words` is a number, a sign or a negation."""
    known = lexicon(language)
    if token in known.numbers or token in known.negations:
        return True
    return is_sign(token) or token.endswith(("+", "#")) or any(map(str.isdigit, token))


def number_value(token: str, language: str) -> str | None:
    """One spelling for each number, in digits, or None if the token is no number.

    >>> [number_value(token, "en") for token in ("three", "1,000", "-3.50", "3rd")]
    ['3', '1000', '-3.5', None]
    """
    found = _NUMBER.fullmatch(token)
    if not found:
        return lexicon(language).numbers.get(token)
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
    decimal_mark = "," if lexicon(language).decimal_comma else "."
    return separators == [decimal_mark] or not _THOUSANDS.fullmatch(number)
