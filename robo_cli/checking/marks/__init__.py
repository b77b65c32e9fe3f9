"""Marks the words that a claim's evidence lacks, and tells which of them change a fact.

A mark of any kind but `word` says that a fact differs, so each rule leaves a doubtful case alone.
"""

from collections.abc import Iterator
from itertools import groupby

from robo_cli.checking.amounts import is_number
from robo_cli.checking.claims import Claim, Difference, Differences, Gap
from robo_cli.checking.marks.names import changed_names
from robo_cli.checking.marks.negations import changed_negations
from robo_cli.checking.marks.numbers import changed_numbers
from robo_cli.checking.results import Mark, MarkKind
from robo_cli.checking.sources import Sources
from robo_cli.checking.terms import Wording
from robo_cli.text.lexicon import lexicon

_LONGEST_SWAP = 3  # words; a longer difference is a rephrasing
_OTHER_WORD = Difference("word")


def find_differences(claim: Claim, sources: Sources) -> Differences:
    differences: Differences = dict.fromkeys(claim.missing(), _OTHER_WORD)
    facts = changed_names(claim, sources) | changed_numbers(claim, sources)
    if claim.evidence:
        best = sources.wording(claim.evidence[0])
        facts |= changed_negations(claim, best, sources.language)
        for gap in claim.gaps:
            if gap.ours and gap.theirs and facts.keys().isdisjoint(gap.ours):
                differences |= _swapped(claim, best, gap)
        if not any(facts.values()):
            facts |= _exchanged(claim, best, sources.language)
    return differences | facts


def _exchanged(claim: Claim, best: Wording, language: str) -> Differences:
    """Two words that have changed places in a copy: "from 60 to 40" for "from 40 to 60"."""
    wording = claim.wording
    for shift in sorted({theirs - ours for ours, theirs in claim.aligned if theirs >= ours}):
        copied = best.terms[shift : shift + len(wording.terms)]
        moved = [word for word, term in enumerate(copied) if term != wording.terms[word]]
        if len(copied) < len(wording.terms) or len(moved) != 2:
            continue
        first, last = moved
        if (copied[first], copied[last]) != (wording.terms[last], wording.terms[first]):
            continue
        # The order of a list says nothing, and that of a date's parts is a matter of custom.
        joined = wording.words[last - 1] in lexicon(language).conjunctions
        if joined or wording.before(last).strip() in (",", "/"):
            continue
        are_numbers = all(is_number(copied[word]) for word in moved)
        if are_numbers or any(wording.content[first + 1 : last]):
            kind: MarkKind = "number" if are_numbers else "word"
            return {n: Difference(kind, best.written(n + shift, n + shift)) for n in moved}
    return {}


def _swapped(claim: Claim, best: Wording, gap: Gap) -> Differences:
    """A short gap of ordinary words, with what the evidence has there."""
    ours, theirs = gap
    if len(theirs) > _LONGEST_SWAP:  # The claim may copy only a part of the source's sentence.
        if ours.stop == len(claim.wording.words):
            theirs = theirs[: len(ours)]
        elif ours.start == 0:
            theirs = theirs[-len(ours) :]
    has_moved = any(claim.found.get(word) == claim.evidence[0] for word in ours)
    if max(len(ours), len(theirs)) > _LONGEST_SWAP or has_moved:
        return {}
    replaces_content = any(best.content[word] for word in theirs)
    if not any(claim.wording.content[word] for word in ours):
        # "Down" for "up" is a swap, and "will" for "may". "She" for "Ann" is none.
        is_swap = len(ours) == len(theirs) == 1 and not best.capitals[theirs[0]]
    else:  # Other evidence may tell who "she" is.
        is_swap = replaces_content or not claim.found.keys() >= set(ours)
    swap = Difference("word", best.written(theirs[0], theirs[-1]))
    return dict.fromkeys(ours, swap) if is_swap else {}


def marks_of(claim: Claim, differences: Differences) -> Iterator[Mark]:
    """A mark for each run of words that differ alike."""
    wording = claim.wording
    for difference, group in groupby(range(len(wording.words)), differences.get):
        words = list(group)
        # A stop word is worth a mark only in another's place: "down" for "up".
        if difference and (difference != _OTHER_WORD or any(wording.content[w] for w in words)):
            first, last = words[0], words[-1]
            start, end = wording.spans[first][0], wording.spans[last][1]
            yield Mark(claim.text[start:end], start, end, *difference)
