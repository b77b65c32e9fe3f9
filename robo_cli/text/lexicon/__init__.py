"""What robo knows of each language: one TOML file each, on top of `shared.toml`."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Lexicon:
    """A language's file has these keys, all optional. Words are listed between spaces."""

    names: tuple[str, ...]  # what `--language` accepts beside the code and the English name
    abbreviations: frozenset[str]  # stand before a name or a number, so they end no sentence
    final_abbreviations: frozenset[str]  # can also end one: "on Main St."
    dotted_ordinals: bool  # whether "3rd" is written "3."
    leaning: frozenset[str]  # first words that point back to an earlier sentence
    negations: frozenset[str]
    numbers: frozenset[str]
    furniture: tuple[str, ...]  # patterns for the start of a page's own notices


@cache
def codes() -> list[str]:
    """The languages that have a file."""
    return sorted(path.stem for path in _FOLDER.glob("*.toml") if path.stem != "shared")


@cache
def lexicon(language: str) -> Lexicon:
    """The language's own entries, and those that all languages share."""
    return _read(["shared", language] if language in codes() else ["shared"])


@cache
def every_lexicon() -> Lexicon:
    """The entries of all languages together."""
    return _read(["shared", *codes()])


def _read(names: Iterable[str]) -> Lexicon:
    files = [tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8")) for name in names]

    def words(key: str) -> frozenset[str]:
        return frozenset(word for file in files for word in file.get(key, "").split())

    def phrases(key: str) -> tuple[str, ...]:
        return tuple(phrase for file in files for phrase in file.get(key, []))

    return Lexicon(
        names=phrases("names"),
        abbreviations=words("abbreviations") - words("final_abbreviations"),
        final_abbreviations=words("final_abbreviations"),
        dotted_ordinals=any(file.get("dotted_ordinals") for file in files),
        leaning=words("leaning"),
        negations=words("negations"),
        numbers=words("numbers"),
        furniture=phrases("furniture"),
    )
