"""From a claim's features to its verdict, by formulas that scripts/fit_verdicts.py fits."""

import math
from itertools import compress, pairwise
from typing import NamedTuple

from robo_cli.checking.claims import Claim
from robo_cli.checking.results import Verdict
from robo_cli.checking.sources import Sources
from robo_cli.checking.wording import NEGATION
from robo_cli.settings.table import FOUND_THRESHOLD

REVISION = "4"  # Raise it when a change anywhere in checking moves a score or a verdict.

_MAX_PARAPHRASE_SCORE = 0.9  # Only a quotation scores more than this.
SUPPORT_FLOOR = 0.13  # With less support, words alone call a sentence unsupported.
_SUREST = 1e-4  # A checker's probability counts as no nearer than this to 0 or to 1.
_MIN_ADDED_WORDS = 3  # With fewer, a claim may only say the same in other words.


class Features(NamedTuple):
    overlap: float  # how much of the claim's wording the evidence holds, from 0 to 1
    lacking_words: int  # content words that the evidence lacks
    added_words: int  # those of them that stand in the place of nothing
    changes_fact: bool  # It has a mark on a number, a name or a negation.
    is_quotation: bool = False
    checker: float = 0  # the log-odds that a checker gives

    @property
    def support(self) -> float:
        """One wrong fact makes a sentence wrong, however long it is, so it must not be found."""
        if self.is_quotation:
            return 1.0
        score = min(self.overlap, _MAX_PARAPHRASE_SCORE)
        return score * FOUND_THRESHOLD if self.changes_fact else score

    def with_probability(self, probability: float) -> "Features":
        bounded = min(max(probability, _SUREST), 1 - _SUREST)
        return self._replace(checker=math.log(bounded / (1 - bounded)))


class Formula(NamedTuple):
    """A logistic regression, in which faithful and faulty claims weighed the same."""

    intercept: float
    weights: dict[str, float]  # by feature
    unsupported_under: float
    supported_from: float = math.inf
    overlap_share: float = 0  # how far the words' overlap counts towards `supported`

    def probability(self, features: Features) -> float:
        """How likely the claim is to be faithful."""
        terms = (getattr(features, name) * weight for name, weight in self.weights.items())
        return 1 / (1 + math.exp(-self.intercept - sum(terms)))

    def verdict(self, features: Features) -> Verdict:
        probability = self.probability(features)
        is_low = probability < self.unsupported_under
        agreement = probability + self.overlap_share * (features.overlap - probability)
        is_high = agreement >= self.supported_from
        if "checker" not in self.weights:  # Words cannot tell a rephrasing from an invention.
            adds_much = features.added_words >= _MIN_ADDED_WORDS
            is_unlikely = is_low and adds_much
            is_low = features.changes_fact or is_unlikely or features.support < SUPPORT_FLOOR
            is_high = features.is_quotation
        if is_low:
            return "unsupported"
        return "supported" if is_high and not features.changes_fact else "unsure"


WORDS_ALONE = Formula(-0.3, {"overlap": 1.91, "lacking_words": -0.16, "changes_fact": -2.17}, 0.27)
# The NLI model is far surer than it is right, so its log-odds count for a fifth. It also passes
# loose rephrasings that hide an error, so the words have an equal say in what is supported.
WITH_NLI = Formula(0.17, {"changes_fact": -1.99, "checker": 0.21}, 0.29, 0.675, overlap_share=0.5)
# With the formula above, the large model would catch fewer faults than the default one.
WITH_LARGE_NLI = Formula(0.06, {"changes_fact": -1.96, "checker": 0.24}, 0.285, 0.685, 0.5)
# Any other checker's probability is taken at its word.
WITH_CHECKER = Formula(0, {"changes_fact": -1.95, "checker": 1}, 0.275, 0.62)


def overlap_of(claim: Claim, lacking: set[int], sources: Sources) -> float:
    """The mean of three shares, by weight: of its words, of its near words, and of its bigrams."""
    if not claim.evidence or _meets_by_chance(claim, lacking, sources):
        return 0.0
    terms = claim.wording.terms
    weights = [claim.weights[term] for term in terms]
    is_held = [word not in lacking for word in range(len(terms))]
    # Errors gather where a summary joins passages that lie far apart.
    near = {None, claim.evidence[0], *sources.neighbours(claim.evidence[0])}
    is_near = [held and claim.found.get(word) in near for word, held in enumerate(is_held)]
    bigrams = {
        pair for source in claim.evidence for pair in pairwise(sources.wording(source).terms)
    }
    # A word that is held but was not found is spelled otherwise there, and so are its bigrams.
    has_bigram = [
        is_held[i]
        and is_held[j]
        and (terms[i : j + 1] in bigrams or not {i, j} <= claim.found.keys())
        for i, j in pairwise(range(len(terms)))
    ]
    bigram_weights = [first + second for first, second in pairwise(weights)]
    bigram_share = _share(bigram_weights, has_bigram) if has_bigram else is_held[0]
    return (_share(weights, is_held) + _share(weights, is_near) + bigram_share) / 3


def _meets_by_chance(claim: Claim, lacking: set[int], sources: Sources) -> bool:
    """Any source has some one word of a short sentence, as of "Sorry, I can't help"."""
    wording = claim.wording
    subject = set(compress(wording.terms, wording.content)) - {NEGATION}
    held = [subject.intersection(sources.wording(number).terms) for number in claim.evidence]
    adds_word = any(wording.content[word] for word in lacking)
    return not subject or (adds_word and max(map(len, held)) < 2)


def _share(weights: list[float], chosen: list[bool]) -> float:
    return sum(compress(weights, chosen)) / sum(weights)


def added_words(claim: Claim, lacking: set[int], sources: Sources) -> int:
    """By how many, gap by gap, the lacking words outnumber those that they may be rephrasing."""
    count = 0
    for ours, theirs in claim.gaps:
        if new := len(lacking.intersection(ours)):
            best = sources.wording(claim.evidence[0])
            unused = sum(best.content[n] and best.terms[n] not in claim.weights for n in theirs)
            count += max(0, new - unused)
    return count
