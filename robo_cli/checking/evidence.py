"""Finds the source sentences that hold the words of a summary's sentence."""

from collections.abc import Sequence
from itertools import compress, pairwise

import numpy as np

from robo_cli._kernel import Edits, Sentences
from robo_cli.checking.claims import Claim
from robo_cli.checking.sources import Sources
from robo_cli.checking.wording import Wording
from robo_cli.text.prepared import Floats, Mask

MAX_SENTENCES = 4
# Among sentences that have the same missing words, prefer one that matches the rest of the claim.
_CONTEXT_SHARE = 0.2
_MAX_TRIES = 5  # to find a further sentence that is related to the claim
_ROUNDING = 1e-4  # The kernel gives float32.
_CLAIMS_AT_ONCE = 64  # Each has a row of weights as long as the sources.


def find_evidence(claims: Sequence[Claim], sources: Sources) -> None:
    """Give each claim its best source sentence, then the best for its words still missing."""
    for start in range(0, len(claims) if len(sources) else 0, _CLAIMS_AT_ONCE):
        _search(claims[start : start + _CLAIMS_AT_ONCE], sources)


def _search(claims: Sequence[Claim], sources: Sources) -> None:
    whole = sources.kept_weights([claim.wording.terms for claim in claims])
    searching = [
        n for n, claim in enumerate(claims) if _add_best_evidence(claim, whole[n], sources)
    ]
    for _ in range(MAX_SENTENCES - 1):
        searching = [n for n in searching if _may_find_more(claims[n], sources)]
        if not searching:
            break
        gains = sources.kept_weights([_missing_terms(claims[n]) for n in searching])
        searching = [
            n
            for n, gain in zip(searching, gains, strict=True)
            if _add_further_evidence(claims[n], gain, whole[n], sources)
        ]


def _missing_terms(claim: Claim) -> list[str]:
    return [claim.wording.terms[word] for word in claim.missing()]


def _add_evidence(claim: Claim, source: int, words: list[int]) -> None:
    claim.evidence.append(source)
    claim.found.update(dict.fromkeys(words, source))


def _may_find_more(claim: Claim, sources: Sources) -> bool:
    terms, content = claim.wording.terms, claim.wording.content
    return any(content[word] and terms[word] in sources.term_ids for word in claim.missing())


def _add_best_evidence(claim: Claim, kept: Floats, sources: Sources) -> bool:
    """Start the evidence, unless no sentence shares more than stop words with the claim."""
    # Among sentences that share as much with the claim, the shortest is the closest.
    best = int(np.where(_are_highest(kept), sources.lengths, np.inf).argmin())
    wording, source = claim.wording, sources.wording(best)
    words = _words_in(claim, source)
    if not any(wording.content[word] for word in words) and claim.missing() != words:
        return False
    claim.weights = sources.weigh(wording)
    claim.aligned = align(wording.terms, source.terms, claim.weights)
    edges = [(-1, -1), *claim.aligned, (len(wording.terms), len(source.terms))]
    claim.gaps = [
        (range(i + 1, next_i), range(j + 1, next_j))
        for (i, j), (next_i, next_j) in pairwise(edges)
        if next_i > i + 1 or next_j > j + 1
    ]
    _add_evidence(claim, best, words)
    return True


def _add_further_evidence(claim: Claim, gain: Floats, whole: Floats, sources: Sources) -> bool:
    """Add a sentence that brings a missing word, and that is not about something else."""
    context = whole.copy()
    context[beside := sources.neighbours(claim.evidence[0])] += whole[claim.evidence[0]] / 2
    scores = np.where(gain > _ROUNDING, gain + _CONTEXT_SHARE * context, 0)
    terms, content = claim.wording.terms, claim.wording.content
    subject = set(compress(terms, content))
    for _ in range(min(_MAX_TRIES, int(np.count_nonzero(scores)))):
        best = int(_are_highest(scores).argmax())
        source = sources.wording(best)
        words = _words_in(claim, source)
        is_related = best in beside or len(subject.intersection(source.terms)) > 1
        if is_related and any(content[word] for word in words):
            _add_evidence(claim, best, words)
            return True
        scores[best] = 0
    return False


def _are_highest(values: Floats) -> Mask:
    return np.asarray(values >= values.max() * (1 - _ROUNDING))


def _words_in(claim: Claim, source: Wording) -> list[int]:
    """The claim's missing words that the source sentence has, in any order."""
    ours, theirs = claim.wording.terms, set(source.terms)
    return [word for word in claim.missing() if ours[word] in theirs]


def align(
    first: Sequence[str], second: Sequence[str], weights: dict[str, float]
) -> list[tuple[int, int]]:
    """The pairs of equal words that ROBO's alignment at k = 2 matches."""
    script = Edits(Sentences([first, second], weights), 2).script()
    return [
        (i, j) for i, j, _ in script if i is not None and j is not None and first[i] == second[j]
    ]
