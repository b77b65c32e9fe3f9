"""Finds names by their capitals, and marks those that no source has in any form."""

import re
import unicodedata
from itertools import compress
from os.path import commonprefix

from robo_cli.checking.claims import Claim
from robo_cli.checking.results import Difference, Differences
from robo_cli.checking.sources import Sources
from robo_cli.checking.units import calendar, short_months
from robo_cli.checking.wording import Wording
from robo_cli.text.lexicon import lexicon

_OPENING = re.compile(r"[:.!?|\"“«„(]|\s['‘`]")  # After these a capital may only start a sentence.
_SHORT_FORM, _MIN_ROOT_LENGTH = 3, 4  # letters
_MAX_COMMON_ACRONYM = 3  # letters. So short an acronym often stands for a common word: "TV", "ID".


def name_differences(claim: Claim, sources: Sources) -> Differences:
    wording, differences = claim.wording, Differences()
    if not any(_is_name_word(wording, word) for word in claim.missing()):
        return differences
    for name in _names(wording):
        if claim.found.keys() >= set(name):
            continue
        cited = map(sources.wording, claim.evidence)
        if same := [word for source in cited for word in _respelled(wording, name, source)]:
            differences |= dict.fromkeys(same)
        elif claim.is_heading:  # A heading has capitals whatever its words are.
            continue
        elif _is_surely_name(wording, name):
            own = name[-1:] if _replaces_surname(claim, name, sources) else name
            if not _is_in_sources(wording, own, sources):
                differences |= dict.fromkeys(own, Difference("name"))
    return differences


def _replaces_surname(claim: Claim, name: range, sources: Sources) -> bool:
    """Whether the evidence has the name's first words, and another name after them."""
    for ours, theirs in claim.gaps:
        if ours and theirs and ours[0] == name[-1] != name[0]:
            best = sources.wording(claim.evidence[0])
            return best.capitals[theirs[0]] and best.before(theirs[0]) == " "
    return False


def _is_name_word(wording: Wording, word: int) -> bool:
    folded, language = wording.words[word], wording.language
    is_short_month = folded in short_months(language) and wording.before(word + 1).startswith(".")
    return wording.capitals[word] or folded in calendar(language) or is_short_month


def _names(wording: Wording) -> list[range]:
    """Each run of capitalised words. A run may be only the first word of a sentence."""
    names: list[range] = []
    for word in (word for word in range(len(wording.words)) if _is_name_word(wording, word)):
        if names and names[-1].stop == word and wording.before(word) in (" ", "-", ". "):
            names[-1] = range(names[-1].start, word + 1)
        else:
            names.append(range(word, word + 1))
    return names


def _is_surely_name(wording: Wording, name: range) -> bool:
    """Whether it has a capital that nothing else explains, or is a day or a month."""
    text, first = wording.written(name[0], name[-1]), name[0]
    if text in calendar(wording.language):
        return True
    if len(name) == 1 and text[:2].isupper() and len(wording.words[first]) <= _MAX_COMMON_ACRONYM:
        return False
    initials = (wording.text[start] for start, _ in compress(wording.spans, wording.content))
    if not any(map(str.islower, initials)) or lexicon(wording.language).capitalised_nouns:
        return False
    return len(name) > 1 or not (first == 0 or _OPENING.search(wording.before(first)))


def _respelled(claim: Wording, name: range, source: Wording) -> list[int]:
    """The name's words that a source sentence has in full, or in short."""
    theirs = [word for other in _names(source) for word in other]
    return [i for i in name if any(is_respelling(claim, i, source, j) for j in theirs)]


def is_respelling(first: Wording, i: int, second: Wording, j: int) -> bool:
    """Whether two words of names differ only in accents, or as "Rep." and "Representative" do."""
    if not (_is_name_word(first, i) and _is_name_word(second, j)):
        return False
    ours, theirs = first.words[i], second.words[j]
    if theirs.startswith(ours) or ours.startswith(theirs):
        short, word = (first, i) if len(ours) < len(theirs) else (second, j)
        is_cut = word + 1 < len(short.words) and short.before(word + 1).startswith(".")
        is_before_day = word + 1 < len(short.words) and short.terms[word + 1].isdigit()
        is_month = is_before_day and len(short.words[word]) == _SHORT_FORM  # "Jan 5"
        return ours != theirs and (is_cut or is_month)
    return _without_accents(ours) == _without_accents(theirs)


def _without_accents(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


def _is_in_sources(wording: Wording, name: range, sources: Sources) -> bool:
    """Whether the sources have any part of the name in any form, apart from a title."""
    if len(name) > 1 and "".join(wording.words[word][0] for word in name) in sources.term_ids:
        return True
    titles = tuple(title for title in lexicon(wording.language).titles if len(title) >= _SHORT_FORM)
    words = [w for w in name if w == name[-1] or not wording.written(w, w).startswith(titles)]
    if any(wording.terms[word] in sources.term_ids for word in words):
        return True
    return any(_has_other_form(wording.written(word, word), sources) for word in words)


def _has_other_form(word: str, sources: Sources) -> bool:
    """Whether the sources have the word spelled out, as a date's digits, in short, or derived."""
    if word.isupper() and word.replace(".", "") in sources.initials:
        return True
    month = calendar(sources.language).get(word)
    if month and re.search(rf"\d[-/.]0?{month}[-/.]\d|\b0?{month}/\d", sources.text):
        return True
    if sources.have_name(word[:_SHORT_FORM]):
        return True
    others = sources.words_by_prefix.get(word[:_SHORT_FORM].lower(), ())
    return any(_has_same_root(word.lower(), other) for other in others)


def _has_same_root(ours: str, theirs: str) -> bool:
    """Whether two words differ only in their endings: "Italian" and "Italy", but not "Austria"."""
    shared, shorter = len(commonprefix([ours, theirs])), min(len(ours), len(theirs))  # noqa: RUF071
    is_derived = shared >= max(_MIN_ROOT_LENGTH, shorter - 2) and ours[-2:] != theirs[-2:]
    return is_derived or shared == len(ours)
