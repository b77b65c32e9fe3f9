"""Marks the words that a claim's evidence lacks, and tells which of them change a fact.

A mark of any kind but `word` says that a fact differs, so each rule leaves a doubtful case alone.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from robo_cli.checking.claims import Claim
from robo_cli.checking.evidence import align
from robo_cli.checking.names import name_differences
from robo_cli.checking.negations import negation_differences
from robo_cli.checking.numbers import number_differences
from robo_cli.checking.results import Difference, Differences, Mark
from robo_cli.checking.sources import Sources
from robo_cli.checking.wording import Wording

_OTHER_WORD = Difference("word")


def find_differences(claim: Claim, sources: Sources) -> dict[int, Difference]:
    """For each word that the evidence lacks in any spelling, the kind of difference."""
    found: Differences = dict.fromkeys(claim.missing(), _OTHER_WORD)
    found |= name_differences(claim, sources) | number_differences(claim, sources)
    if claim.evidence:
        best = sources.wording(claim.evidence[0])
        found |= negation_differences(claim, sources)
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


def label_marks(claim: Claim, sources: Sources) -> Iterator[Mark]:
    """A mark on the claim's label, if the evidence lacks any of its words."""
    label = Wording(claim.text[: claim.label_end], claim.language)
    known = {term for number in claim.evidence for term in sources.wording(number).terms}
    if lacking := [
        w for w, term in enumerate(label.terms) if label.content[w] and term not in known
    ]:
        start, end = label.spans[lacking[0]][0], label.spans[lacking[-1]][1]
        yield Mark(claim.text[start:end], start, end, "word")


def omissions(claim: Claim, number: int, sources: Sources) -> Iterator[Mark]:
    """A mark for each run of this source sentence's words that the claim leaves out."""
    source, ours = sources.wording(number), claim.wording.terms
    is_best = number == claim.evidence[0]
    aligned = claim.aligned if is_best else align(ours, source.terms, claim.weights)
    kept = {j for _, j in aligned}
    moved = Counter(ours) - Counter(ours[i] for i, _ in aligned)
    said = sources.sentences[number].text
    offset = len(source.text) - len(said)  # The speaker's name is no part of the evidence's text.

    def is_omitted(word: int) -> bool:
        return (
            word not in kept and not moved[source.terms[word]] and source.spans[word][0] >= offset
        )

    for omitted, run in groupby(range(len(source.terms)), is_omitted):
        if omitted and (words := list(run)):
            start, end = source.spans[words[0]][0] - offset, source.spans[words[-1]][1] - offset
            yield Mark(said[start:end], start, end, "word")
