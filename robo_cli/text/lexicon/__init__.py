"""What robo knows of each language: one TOML file each, on top of `shared.toml`."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

UNKNOWN = "und"

_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Lexicon:
    """A language's file has these keys, all optional.

    A set is written as words between spaces, folded as `words` gives them; only titles and
    abbreviations keep their capitals. A tuple is written as a list.
    """

    names: tuple[str, ...]  # what `--language` accepts beside the code and the English name
    capitalised_nouns: bool  # whether a capital is no sign of a name
    dotted_ordinals: bool  # whether "3rd" is written "3."
    decimal_comma: bool  # whether 1,500 is one and a half
    titles: frozenset[str]  # abbreviations that never end a sentence: "Dr."
    abbreviations: frozenset[str]  # those that can, beside the ones that sentencex knows: "St."
    attribution: tuple[str, ...]  # patterns for what follows a quotation and names its speaker
    stop_words: frozenset[str]  # function words only; without them, stopwordsiso's list serves
    question_words: frozenset[str]  # say nothing of what a query is about
    negations: frozenset[str]
    numbers: Mapping[str, str]  # written "two=2"
    leaning: frozenset[str]  # first words that point back to an earlier sentence
    furniture: tuple[str, ...]  # patterns for the start of a page's own notices


@cache
def codes() -> tuple[str, ...]:
    """The languages that have a file."""
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.toml") if path.stem != "shared"))


@cache
def lexicon(language: str) -> Lexicon:
    """The language's entries and the shared ones. An unknown language may be any of them."""
    if language == UNKNOWN:
        # One language's title is another's word, so it may end a sentence.
        shared, every = _read(["shared"]), every_lexicon()
        return replace(
            every, titles=shared.titles, abbreviations=every.abbreviations | every.titles
        )
    return _read(["shared", language] if language in codes() else ["shared"])


@cache
def every_lexicon() -> Lexicon:
    """The entries of all languages together."""
    return _read(["shared", *codes()])


def _read(names: Iterable[str]) -> Lexicon:
    files = [tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8")) for name in names]

    def flag(key: str) -> bool:
        _, *languages = files
        return {file.get(key) for file in languages} == {True}

    def words(key: str) -> frozenset[str]:
        return frozenset(word for file in files for word in file.get(key, "").split())

    def phrases(key: str) -> tuple[str, ...]:
        return tuple(phrase for file in files for phrase in file.get(key, []))

    return Lexicon(
        names=phrases("names"),
        capitalised_nouns=flag("capitalised_nouns"),
        dotted_ordinals=flag("dotted_ordinals"),
        decimal_comma=flag("decimal_comma"),
        titles=words("titles"),
        abbreviations=words("abbreviations"),
        attribution=phrases("attribution"),
        stop_words=words("stop_words"),
        question_words=words("question_words"),
        negations=words("negations"),
        numbers=dict(entry.split("=") for entry in sorted(words("numbers"))),
        leaning=words("leaning"),
        furniture=phrases("furniture"),
    )
