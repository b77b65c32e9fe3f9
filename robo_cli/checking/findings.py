"""The steps of a check: claims, evidence, marks and features; then any checker; then verdicts."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from statistics import fmean
from typing import NamedTuple

from robo_cli.checking.checkers import Checker, ClaimAndEvidence
from robo_cli.checking.claims import Claim, claims_of
from robo_cli.checking.evidence import find_evidence
from robo_cli.checking.marks import find_differences, marks_of
from robo_cli.checking.quotation import is_quotation
from robo_cli.checking.results import CheckedSentence, Mark, Verdict
from robo_cli.checking.sources import Sources
from robo_cli.checking.verdicts import WORDS_ALONE, Features, added_words, overlap_of
from robo_cli.checking.wording import NEGATION, Wording
from robo_cli.documents.model import Document

_OPENING_SENTENCES = 4  # what a checker reads of the sources, if no sentence has a claim's words


class Finding(NamedTuple):
    """All that words can tell of a sentence. A copy, or a skipped one, has no features."""

    claim: Claim
    sources: Sources
    marks: tuple[Mark, ...] = ()
    features: Features | None = None

    def to_read(self, checker: Checker) -> ClaimAndEvidence | None:
        """The evidence is in the sources' order. Its weakest goes if it is too long to read."""
        if not (self.features and self.sources):
            return None
        numbers = self.claim.evidence or range(min(len(self.sources), _OPENING_SENTENCES))
        for count in range(len(numbers), 0, -1):
            evidence = " ".join(self.sources.texts[number] for number in sorted(numbers[:count]))
            if count == 1 or checker.fits((self.claim.statement, evidence)):
                break
        return self.claim.statement, evidence


def examine(summary: Document, sources: Sources, form: str, question: str = "") -> list[Finding]:
    claims = list(claims_of(summary, sources, form))
    # A copy of a whole source sentence comes with its evidence.
    is_open = [not (claim.is_skipped or claim.evidence) for claim in claims]
    find_evidence(list(compress(claims, is_open)), sources)
    asked = set(Wording(question, sources.language).terms) - {NEGATION}
    return [
        _compare(claim, sources, asked) if needs_work else Finding(claim, sources)
        for claim, needs_work in zip(claims, is_open, strict=True)
    ]


def _compare(claim: Claim, sources: Sources, asked: set[str]) -> Finding:
    """The terms of the question are `asked`. They are not marked, and they support nothing."""
    wording, differences = claim.wording, find_differences(claim, sources)
    if not any(wording.content[word] for word in differences) and is_quotation(claim, sources):
        return Finding(claim, sources, (), Features(1, 0, 0, False, is_quotation=True))
    overlap = overlap_of(claim, set(differences), sources)
    marked = {
        word: difference
        for word, difference in differences.items()
        if wording.terms[word] not in asked or (difference.instead and difference.kind != "word")
    }
    lacking = {word for word in marked if wording.content[word]}
    changes_fact = any(difference.kind != "word" for difference in marked.values())
    features = Features(overlap, len(lacking), added_words(claim, lacking, sources), changes_fact)
    return Finding(claim, sources, tuple(marks_of(claim, marked)), features)


def judge(
    summaries: Sequence[Sequence[Finding]], checker: Checker | None = None, threads: int = 1
) -> list[list[CheckedSentence]]:
    """Each summary's sentences, with their verdicts. A checker reads all of them in one go."""
    if checker is None:
        return [list(map(_by_words, findings)) for findings in summaries]
    pairs = [finding.to_read(checker) for findings in summaries for finding in findings]
    wanted = list(dict.fromkeys(filter(None, pairs)))
    probabilities = dict(zip(wanted, checker.probabilities(wanted, threads), strict=True))
    each_pair = iter(pairs)
    return [
        [_by_checker(finding, checker, next(each_pair), probabilities) for finding in findings]
        for findings in summaries
    ]


def _by_words(finding: Finding) -> CheckedSentence:
    claim, sources, marks, features = finding
    evidence = tuple(map(sources.cite, claim.evidence))
    if features is None:
        verdict: Verdict = "skipped" if claim.is_skipped else "supported"
        return CheckedSentence(claim.text, verdict, 1.0, 1.0, None, evidence, ())
    verdict = WORDS_ALONE.verdict(features) if sources else "unsupported"
    support = features.support
    return CheckedSentence(claim.text, verdict, support, support, None, evidence, marks)


def _by_checker(
    finding: Finding,
    checker: Checker,
    pair: ClaimAndEvidence | None,
    probabilities: dict[ClaimAndEvidence, float],
) -> CheckedSentence:
    checked = _by_words(finding)
    if not (pair and finding.features):
        return replace(checked, probability=None if finding.claim.is_skipped else checked.support)
    features = finding.features.with_probability(probabilities[pair])
    verdict, score = checker.formula.verdict(features), checker.formula.probability(features)
    can_read = checker.knows(finding.sources.language) and checker.fits(pair)
    if verdict == "supported" and not can_read:
        verdict = "unsure"
    return replace(checked, verdict=verdict, score=score, probability=probabilities[pair])


def mean_score(sentences: Sequence[CheckedSentence]) -> float:
    """A summary that claims nothing has the worst score, so that silence wins no comparison."""
    scores = [sentence.score for sentence in sentences if sentence.verdict != "skipped"]
    return fmean(scores) if scores else 0.0


def unsupported_share(sentences: Sequence[CheckedSentence]) -> float:
    verdicts = [sentence.verdict for sentence in sentences if sentence.verdict != "skipped"]
    return verdicts.count("unsupported") / len(verdicts) if verdicts else 1.0
