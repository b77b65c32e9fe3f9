"""Tells names by their capitals, and knows them again in another form: "Rep.", "US", "Italian"."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import compress, dropwhile, takewhile
from typing import NamedTuple

from robo_cli.checking.sources import Sources
from robo_cli.checking.terms import Wording
from robo_cli.checking.units import calendar, short_months
from robo_cli.text.lexicon import lexicon

_OPENING = re.compile(r"[:.!?|\"“«„(]|\s['‘`]")  # After these a capital may only start a sentence.
_SHORT_FORM, _SHORTEST_ROOT = 3, 4  # letters


class Name(NamedTuple):
    """A run of words that are written as a name is. It may only be opening a sentence."""

    wording: Wording
    words: range

    @property
    def text(self) -> str:
        return self.wording.written(self.words[0], self.words[-1])

    @property
    def terms(self) -> set[str]:
        return {self.wording.terms[word] for word in self.words}

    @property
    def initials(self) -> str:
        return "".join(self.wording.words[word][0] for word in self.words)

    @property
    def is_acronym(self) -> bool:
        return len(self.words) == 1 and self.text[:2].isupper()

    def parts(self) -> Iterator["Name"]:
        return (Name(self.wording, range(word, word + 1)) for word in self.words)


def names_in(wording: Wording, language: str, among: range | None = None) -> list[Name]:
    """The names of a sentence, or of some of its words."""
    names: list[Name] = []
    dates, short = calendar(language), short_months(language)
    for word in range(len(wording.words)) if among is None else among:
        is_short = wording.words[word] in short and wording.before(word + 1).startswith(".")
        if is_short or wording.words[word] in dates or wording.capitals[word]:
            if names and names[-1].words.stop == word and wording.before(word) in (" ", "-", ". "):
                names[-1] = Name(wording, range(names[-1].words.start, word + 1))
            else:
                names.append(Name(wording, range(word, word + 1)))
    return names


def is_surely_name(name: Name, language: str) -> bool:
    """Whether it has a capital that nothing else explains, or is a day or a month."""
    wording, first = name.wording, name.words[0]
    if name.text in calendar(language):
        return True
    spans = compress(wording.spans, wording.content)
    is_title_case = not any(wording.text[start].islower() for start, _ in spans)
    if is_title_case or lexicon(language).capitalised_nouns:
        return False
    return len(name.words) > 1 or not (first == 0 or _OPENING.search(wording.before(first)))


def is_title(name: Name, language: str) -> bool:
    """Whether it is a word such as "President", which the lexicon lists in short."""
    titles = (title for title in lexicon(language).titles if len(title) >= _SHORT_FORM)
    return name.text.startswith(tuple(titles))


def respelled_words(name: Name, source: Wording, language: str) -> Iterator[int]:
    """The name's words that a source sentence has in full, or in short."""
    others = names_in(source, language)
    for part in name.parts():
        if part.is_acronym and len(part.text) > 1:
            if part.wording.words[part.words[0]] in "".join(other.initials for other in others):
                yield part.words[0]
        elif any(_is_respelling(part, other) for whole in others for other in whole.parts()):
            yield part.words[0]
    for acronym in (part for other in others for part in other.parts() if part.is_acronym):
        letters = source.words[acronym.words[0]]
        if len(letters) > 1 and (start := name.initials.find(letters)) >= 0:
            yield from name.words[start : start + len(letters)]


def _is_respelling(ours: Name, theirs: Name) -> bool:
    differs_in_accents = ours.text != theirs.text and _bare(ours.text) == _bare(theirs.text)
    return differs_in_accents or _abbreviates(ours, theirs) or _abbreviates(theirs, ours)


def _bare(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def _abbreviates(short: Name, full: Name) -> bool:
    """Whether one word is the start of another, and shows that: "Rep.", "Feb 14"."""
    wording, following = short.wording, short.words.stop
    if following == len(wording.words) or not full.text.startswith(short.text):
        return False
    return wording.before(following).startswith(".") or wording.terms[following].isdigit()


def is_in_sources(name: Name, sources: Sources) -> bool:
    """Whether the sources have any part of the name, in any form. A title tells nothing."""
    if len(name.words) > 1 and name.initials in sources:
        return True
    *opening, last = name.parts()
    parts = [*dropwhile(lambda part: is_title(part, sources.language), opening), last]
    if any(term in sources for part in parts for term in part.terms):
        return True
    return any(_has_other_form(part, sources) for part in parts)


def _has_other_form(part: Name, sources: Sources) -> bool:
    word = part.wording.words[part.words[0]]
    if part.is_acronym:  # Small words may lie between its initials: "Bank of England".
        in_full = r"\w*(?:\W+[a-z]{1,4}\b){0,2}\W+".join(map(re.escape, word.upper()))
        if re.search(in_full, sources.text):
            return True
    month = calendar(sources.language).get(part.text)
    if month and re.search(rf"\d[-/.]0?{month}[-/.]\d|\b0?{month}/\d", sources.text):
        return True
    if sources.have_name(part.text[:_SHORT_FORM]):
        return True
    start = word[:_SHORT_FORM]
    return any(_has_same_root(word, term) for term in sources.vocabulary if term.startswith(start))


def _has_same_root(ours: str, theirs: str) -> bool:
    """Whether two words differ only in their endings: "Italian" and "Italy"."""
    shared = len(list(takewhile(bool, map(str.__eq__, ours, theirs))))
    shorter = min(len(ours), len(theirs))
    return shared == len(ours) or shared >= max(_SHORTEST_ROOT, shorter - 2)
