"""What is measured of a claim, once its evidence and its differences from that are known."""

from itertools import compress, pairwise
from typing import NamedTuple

from robo_cli.checking.claims import Claim, Differences, Gap
from robo_cli.checking.sources import Sources
from robo_cli.settings.table import FOUND

_COPIED_SHARE = 0.9  # of a claim's other words of content, from which a swap stands out


class Signals(NamedTuple):
    wording: float  # how much of its wording the evidence holds, from 0 to 1
    lacking_words: int  # of content, that the evidence lacks
    added_words: int  # those of them that stand in the place of nothing
    changes_fact: bool  # It has a mark on a number, a name or a negation.
    swaps_word: bool  # It copies a source sentence, with another word in the place of one.

    @property
    def support(self) -> float:
        """One wrong fact makes a sentence wrong, however long it is, so it must not be found."""
        return self.wording * FOUND if self.changes_fact else self.wording


def signals_of(claim: Claim, differences: Differences, sources: Sources) -> Signals:
    content = claim.wording.content
    lacking = {word for word, difference in differences.items() if difference}
    telling = {word for word in lacking if content[word]}
    return Signals(
        wording=_wording_share(claim, lacking, sources) if claim.evidence else 0.0,
        lacking_words=len(telling),
        added_words=sum(_added(claim, gap, telling, sources) for gap in claim.gaps),
        changes_fact=any(found and found.kind != "word" for found in differences.values()),
        swaps_word=_swaps_word(claim, differences),
    )


def _wording_share(claim: Claim, lacking: set[int], sources: Sources) -> float:
    """The mean of three shares, by weight: of its words, of its near words, and of its pairs."""
    terms = claim.wording.terms
    weights = [claim.weights[term] for term in terms]
    held = [word not in lacking for word in range(len(terms))]
    # Errors gather where a summary joins passages that lie far apart.
    near = {None, claim.evidence[0], *sources.neighbours(claim.evidence[0])}
    is_near = [is_held and claim.found.get(word) in near for word, is_held in enumerate(held)]
    pairs = {pair for source in claim.evidence for pair in pairwise(sources.wording(source).terms)}
    # A word that is held but was not found is spelled otherwise there, and so are its pairs.
    is_paired = [
        held[i] and held[j] and (terms[i : j + 1] in pairs or not {i, j} <= claim.found.keys())
        for i, j in pairwise(range(len(terms)))
    ]
    pair_weights = [first + second for first, second in pairwise(weights)]
    pair_share = _share(pair_weights, is_paired) if is_paired else held[0]
    return (_share(weights, held) + _share(weights, is_near) + pair_share) / 3


def _share(weights: list[float], chosen: list[bool]) -> float:
    return sum(compress(weights, chosen)) / sum(weights)


def _added(claim: Claim, gap: Gap, lacking: set[int], sources: Sources) -> int:
    """By how many the gap's new words outnumber those that they may be rephrasing."""
    if not (count := len(lacking.intersection(gap.ours))):
        return 0
    best = sources.wording(claim.evidence[0])
    unused = [n for n in gap.theirs if best.content[n] and best.terms[n] not in claim.weights]
    return max(0, count - len(unused))


def _swaps_word(claim: Claim, differences: Differences) -> bool:
    swapped = {word for word, found in differences.items() if found and found.instead}
    if not swapped:
        return False
    others = {word for word, content in enumerate(claim.wording.content) if content} - swapped
    copied = others.intersection(word for word, _ in claim.aligned)
    return len(copied) >= _COPIED_SHARE * len(others)
