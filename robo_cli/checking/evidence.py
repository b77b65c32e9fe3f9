"""Finds the source sentences that hold the words of a summary's sentence."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress

import numpy as np

from robo_cli._kernel import Edits, Sentences
from robo_cli.checking.sources import Sources
from robo_cli.checking.terms import Sentence
from robo_cli.text.prepared import Floats

MOST_SENTENCES = 4
# Among sentences that bring the same words, prefer one that is also about the rest of the claim.
_CONTEXT_SHARE = 0.2
_MOST_TRIES = 5  # to find a further sentence that is related to the claim
_CLAIMS_AT_ONCE = 64  # Each has a row of weights as long as the sources.


@dataclass
class Claim:
    """A sentence of a summary, and what has been found for it."""

    sentence: Sentence
    weights: dict[str, float]
    evidence: list[int] = field(default_factory=list)  # sentences of the sources, the best first
    found: dict[int, int] = field(default_factory=dict)  # for a word, the sentence that has it
    aligned: list[tuple[int, int]] = field(default_factory=list)  # its words, and the best one's

    def take(self, source: int, words: list[int]) -> None:
        self.evidence.append(source)
        self.found.update(dict.fromkeys(words, source))

    def missing(self) -> list[int]:
        return [word for word in range(len(self.sentence.terms)) if word not in self.found]

    def missing_terms(self) -> list[str]:
        return [self.sentence.terms[word] for word in self.missing()]


def find_evidence(sentences: Sequence[Sentence], sources: Sources) -> list[Claim]:
    """Each sentence's best source sentence, then the best for its words that are still missing."""
    claims = [Claim(sentence, sources.weigh(sentence)) for sentence in sentences]
    for start in range(0, len(claims) if len(sources) else 0, _CLAIMS_AT_ONCE):
        _search(claims[start : start + _CLAIMS_AT_ONCE], sources)
    return claims


def _search(claims: list[Claim], sources: Sources) -> None:
    whole = sources.kept_weights([claim.sentence.terms for claim in claims])
    searching = [n for n, claim in enumerate(claims) if _take_best(claim, whole[n], sources)]
    for _ in range(MOST_SENTENCES - 1):
        searching = [n for n in searching if _may_find_more(claims[n], sources)]
        if not searching:
            break
        gains = sources.kept_weights([claims[n].missing_terms() for n in searching])
        searching = [
            n
            for n, gain in zip(searching, gains, strict=True)
            if _take_next(claims[n], gain, whole[n], sources)
        ]


def _may_find_more(claim: Claim, sources: Sources) -> bool:
    _, _, terms, content = claim.sentence
    return any(content[word] and terms[word] in sources for word in claim.missing())


def _take_best(claim: Claim, kept: Floats, sources: Sources) -> bool:
    """Start the evidence, unless no sentence shares more than stop words with the claim."""
    # Of sentences that keep as much, the shortest is the closest.
    best = min(_highest(kept), key=lambda number: len(sources.texts[number]))
    sentence, source = claim.sentence, sources.sentence(best)
    words = _words_in(claim, source)
    if not any(sentence.content[word] for word in words) and claim.missing() != words:
        return False
    claim.aligned = _align(sentence.terms, source.terms, claim.weights)
    claim.take(best, words)
    return True


def _take_next(claim: Claim, gain: Floats, whole: Floats, sources: Sources) -> bool:
    """Add a sentence that brings a missing word, and that is not about something else."""
    context = whole.copy()
    context[beside := sources.neighbours(claim.evidence[0])] += whole[claim.evidence[0]] / 2
    worth = np.where(gain > 0, gain + _CONTEXT_SHARE * context, 0)
    _, _, terms, content = claim.sentence
    subject = set(compress(terms, content))
    for _ in range(min(_MOST_TRIES, int(np.count_nonzero(worth)))):
        best = _highest(worth)[0]
        source = sources.sentence(best)
        words = _words_in(claim, source)
        related = best in beside or len(subject.intersection(source.terms)) > 1
        if related and any(content[word] for word in words):
            claim.take(best, words)
            return True
        worth[best] = 0
    return False


def _highest(values: Floats) -> list[int]:
    """Where the values are highest, but for float32's rounding."""
    return [int(place) for place in np.flatnonzero(values >= values.max() * (1 - 1e-4))]


def _words_in(claim: Claim, source: Sentence) -> list[int]:
    """The claim's missing words that the source sentence has, in any order."""
    terms = set(source.terms)
    return [word for word in claim.missing() if claim.sentence.terms[word] in terms]


def _align(first: list[str], second: list[str], weights: dict[str, float]) -> list[tuple[int, int]]:
    """The pairs of places that ROBO's alignment at k = 2 keeps."""
    script = Edits(Sentences([first, second], weights), 2).script()
    return [
        (i, j) for i, j, _ in script if i is not None and j is not None and first[i] == second[j]
    ]
