"""Marks the words that a claim's evidence lacks, and tells which of them change a fact.

A mark of any kind but `word` says that a fact differs, so each rule leaves a doubtful case alone.
"""

from collections.abc import Iterator
from itertools import groupby

from robo_cli.checking.claims import Claim
from robo_cli.checking.names import name_differences
from robo_cli.checking.negations import negation_differences
from robo_cli.checking.numbers import number_differences
from robo_cli.checking.results import Difference, Differences, Mark
from robo_cli.checking.sources import Sources

_OTHER_WORD = Difference("word")


def find_differences(claim: Claim, sources: Sources) -> dict[int, Difference]:
    """For each word that the evidence lacks in any spelling, the kind of difference."""
    found: Differences = dict.fromkeys(claim.missing(), _OTHER_WORD)
    found |= name_differences(claim, sources) | number_differences(claim, sources)
    if claim.evidence:
        best = sources.wording(claim.evidence[0])
        found |= negation_differences(claim, best)
        for ours, theirs in claim.gaps:  # One word in the place of one word shows what it replaces.
            if len(ours) == len(theirs) == 1 and (old := found.get(ours[0])) and not old.instead:
                found[ours[0]] = old._replace(instead=best.written(theirs[0], theirs[0]))
    return {word: difference for word, difference in found.items() if difference}


def marks_of(claim: Claim, differences: dict[int, Difference]) -> Iterator[Mark]:
    """A mark for each run of words that have the same difference."""
    wording = claim.wording
    for difference, group in groupby(range(len(wording.words)), differences.get):
        words = list(group)
        # A stop word is marked only if it replaces another, as "down" for "up".
        if difference and (difference != _OTHER_WORD or any(wording.content[w] for w in words)):
            start, end = wording.spans[words[0]][0], wording.spans[words[-1]][1]
            yield Mark(claim.text[start:end], start, end, *difference)
