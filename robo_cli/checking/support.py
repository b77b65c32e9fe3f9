"""Support: how much of a claim's wording its evidence holds."""

from collections.abc import Sequence
from itertools import pairwise

from robo_cli.checking.evidence import Claim
from robo_cli.checking.results import Mark
from robo_cli.checking.sources import Sources

# Errors gather where a summary joins passages that lie far apart.
DISTANT_SHARE = 0.5
# One wrong fact makes a sentence wrong, however long it is: it must fall under the threshold.
CHANGED_FACT_SHARE = 0.4


def support(claim: Claim, marks: Sequence[Mark], sources: Sources) -> float:
    """The mean of the shares of its words and of its pairs of words, less for a changed fact."""
    if not claim.evidence:
        return 0.0
    share = (word_share(claim, sources) + _pair_share(claim, sources)) / 2
    return share * CHANGED_FACT_SHARE if changes_fact(marks) else share


def changes_fact(marks: Sequence[Mark]) -> bool:
    return any(mark.kind != "word" for mark in marks)


def word_share(claim: Claim, sources: Sources) -> float:
    near = [claim.evidence[0], *sources.neighbours(claim.evidence[0])]
    weights = [claim.weights[term] for term in claim.sentence.terms]
    held = (
        weights[word] * (1 if source in near else DISTANT_SHARE)
        for word, source in sorted(claim.found.items())
    )
    return sum(held) / sum(weights)


def _pair_share(claim: Claim, sources: Sources) -> float:
    if not (pairs := list(pairwise(claim.sentence.terms))):
        return 1.0
    held = {pair for source in claim.evidence for pair in pairwise(sources.sentence(source).terms)}
    weights = [(claim.weights[a] + claim.weights[b], (a, b) in held) for a, b in pairs]
    return sum(weight for weight, is_held in weights if is_held) / sum(w for w, _ in weights)
