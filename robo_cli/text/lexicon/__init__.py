"""What robo knows of each language: one TOML file each, on top of `shared.toml`."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, get_origin

UNKNOWN = "und"
SHARED = "shared"  # the file whose entries every language has
COMMON = ("en", "de", "es", "fr", "ja", "pt", "zh")

_FOLDER = Path(__file__).parent


class Lexicon(NamedTuple):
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
    negation_prefixes: frozenset[str]  # characters that deny the rest of their word
    not_only: frozenset[str]  # what follows the negation in "not only", which denies nothing
    negation_idioms: tuple[str, ...]  # patterns for others that deny nothing: "or not"
    connectives: frozenset[str]  # open a sentence and add nothing to it: "However"
    approximations: frozenset[str]  # stand before a round number: "nearly", "more than"
    conjunctions: frozenset[str]  # "and" and "or"
    halves: tuple[str, ...]  # open a number: "half a" million
    unread_numbers: tuple[str, ...]  # patterns for numbers that are not read: "and a half"
    numbers: Mapping[str, str]  # those that ICU lacks, written "dozen=12"
    particles: frozenset[str]  # endings to strip, in a language with no Snowball stemmer
    anaphors: frozenset[str]  # point back to an earlier sentence, if only stop words precede them
    anaphoric_openings: tuple[str, ...]  # patterns for a sentence's start that points back
    anaphoric_asides: tuple[str, ...]  # patterns that point back after a comma or a quotation
    non_anaphoric_openings: tuple[str, ...]  # patterns that only seem to: "This week"
    personal_pronouns: frozenset[str]  # "I" and "you", which in a report are someone else's words
    courtesies: frozenset[str]  # the words of greetings, thanks and assent in a meeting
    myth_labels: frozenset[str]  # head what a writer reports and does not assert: "Myth"
    non_speaker_labels: frozenset[str]  # stand before a colon as a speaker's name does: "Note"
    page_boilerplate: tuple[str, ...]  # patterns for the start of a page's own notices
    chat_phrases: tuple[str, ...]  # patterns with which a chatbot addresses its user: "Here is"
    chat_words: frozenset[str]  # the other words of its preambles, headings and sign-offs
    # These patterns are only in the shared file.
    bibliography_headings: tuple[str, ...]
    navigation_headings: tuple[str, ...]
    back_matter_headings: tuple[str, ...]
    abstract_headings: tuple[str, ...]
    summary_headings: tuple[str, ...]  # "Conclusions", "Key points"
    heading_conjunctions: tuple[str, ...]  # as in "Summary and outlook"
    caption_labels: tuple[str, ...]
    imprints: tuple[str, ...]  # the start of a copyright, a DOI, keywords or a funder's note
    affiliations: tuple[str, ...]  # what shows that a line is an author's address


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
        return common._replace(titles=english.titles, abbreviations=english.abbreviations)
    return _read([SHARED, language] if language in codes() else [SHARED])


@cache
def any_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    """Join a lexicon's patterns into one. An empty list matches nothing."""
    return re.compile("|".join(patterns) or "(?!)")


@cache
def _file(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8"))


def _read(names: Iterable[str]) -> Lexicon:
    files = list(map(_file, names))
    entries: dict[str, Any] = {}
    kinds: dict[str, Any] = Lexicon.__annotations__
    for key, kind in kinds.items():
        if kind is bool:  # Every language must have the flag; the shared file has none.
            entries[key] = {file.get(key) for file in files[1:]} == {True}
        elif get_origin(kind) is tuple:
            entries[key] = tuple(pattern for file in files for pattern in file.get(key, []))
        else:
            entries[key] = frozenset(word for file in files for word in file.get(key, "").split())
    entries["numbers"] = dict(entry.split("=") for entry in sorted(entries["numbers"]))
    return Lexicon(**entries)
