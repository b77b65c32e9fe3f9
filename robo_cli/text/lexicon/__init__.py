"""What robo knows of each language: one TOML file each, on top of `shared.toml`."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

UNKNOWN = "und"
SHARED = "shared"  # the file whose entries every language has
COMMON = ("en", "de", "es", "fr", "ja", "pt", "zh")

_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Lexicon:
    """A language's file has these keys, all optional.

    A set is written as words between spaces, folded as `words` gives them; only
    abbreviations and titles keep their capitals. A tuple is written as a list.
    """

    capitalised_nouns: bool  # whether a capital is no sign of a name
    dotted_ordinals: bool  # whether "3rd" is written "3."
    titles: frozenset[str]  # abbreviations that never end a sentence: "Dr."
    abbreviations: frozenset[str]  # those that can: "St."; without any, sentencex's serve
    before_numbers: frozenset[str]  # those that are whole words unless a number follows: "No."
    attribution: tuple[str, ...]  # patterns for what follows a quotation and names its speaker
    stop_words: frozenset[str]  # function words only; without them, stopwordsiso's list serves
    question_words: frozenset[str]  # say nothing of what a query is about
    negations: frozenset[str]
    not_only: frozenset[str]  # what follows the negation in "not only", which denies nothing
    idle_negations: tuple[str, ...]  # patterns for others that deny nothing: "or not"
    conjunctions: frozenset[str]  # "and" and "or"
    halves: tuple[str, ...]  # open a number: "half a" million
    added_halves: tuple[str, ...]  # follow one: two "and a half"
    numbers: Mapping[str, str]  # those that ICU lacks, written "dozen=12"
    particles: frozenset[str]  # endings to cut, for want of a Snowball stemmer
    leaning: frozenset[str]  # point back to an earlier sentence, if only stop words precede them
    leaning_openings: tuple[str, ...]  # patterns for a sentence's start that do the same
    leaning_asides: tuple[str, ...]  # patterns that do it after a comma or a quotation
    impersonal: tuple[str, ...]  # patterns for a start that only seems to: "This week"
    personal: frozenset[str]  # "I" and "you", which in a report are someone else's words
    courtesies: frozenset[str]  # the words of greetings, thanks and assent in a meeting
    item_openings: frozenset[str]  # like question words, they open an item that is no sentence
    disowning: frozenset[str]  # head what a writer reports and does not assert: "Myth"
    labels: frozenset[str]  # stand before a colon as a name does, and are no one's: "Note"
    furniture: tuple[str, ...]  # patterns for the start of a page's own notices
    chat_cues: frozenset[str]  # show that a chatbot addresses its user: "Here is", "Let me know"
    chat_words: frozenset[str]  # the other words of its preambles, headings and sign-offs


@cache
def codes() -> tuple[str, ...]:
    """The languages that have a file."""
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.toml") if path.stem != SHARED))


@cache
def lexicon(language: str) -> Lexicon:
    """The language's entries and the shared ones. An unknown language may be a common one."""
    if language == UNKNOWN:
        # One language's abbreviation is another's word.
        english, common = lexicon("en"), _read([SHARED, *COMMON])
        return replace(common, titles=english.titles, abbreviations=english.abbreviations)
    return _read([SHARED, language] if language in codes() else [SHARED])


@cache
def any_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    """One pattern for a lexicon's several. With none, it matches nothing."""
    return re.compile("|".join(patterns) or "(?!)")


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
        capitalised_nouns=flag("capitalised_nouns"),
        dotted_ordinals=flag("dotted_ordinals"),
        titles=words("titles"),
        abbreviations=words("abbreviations"),
        before_numbers=words("before_numbers"),
        attribution=phrases("attribution"),
        stop_words=words("stop_words"),
        question_words=words("question_words"),
        negations=words("negations"),
        not_only=words("not_only"),
        idle_negations=phrases("idle_negations"),
        conjunctions=words("conjunctions"),
        halves=phrases("halves"),
        added_halves=phrases("added_halves"),
        numbers=dict(entry.split("=") for entry in sorted(words("numbers"))),
        particles=words("particles"),
        leaning=words("leaning"),
        leaning_openings=phrases("leaning_openings"),
        leaning_asides=phrases("leaning_asides"),
        impersonal=phrases("impersonal"),
        personal=words("personal"),
        courtesies=words("courtesies"),
        item_openings=words("item_openings"),
        disowning=words("disowning"),
        labels=words("labels"),
        furniture=phrases("furniture"),
        chat_cues=words("chat_cues"),
        chat_words=words("chat_words"),
    )
