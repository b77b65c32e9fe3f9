"""The steps of a check: claims, evidence, marks and features; then any checker; then verdicts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from robo_cli.checking.checkers import Checker, ClaimAndEvidence
from robo_cli.checking.claims import Claim, claims_of
from robo_cli.checking.evidence import find_evidence
from robo_cli.checking.marks import find_differences, label_marks, marks_of, omissions
from robo_cli.checking.quotation import is_quotation, lacking_context
from robo_cli.checking.results import CheckedSentence, Mark, Verdict
from robo_cli.checking.sources import Sources
from robo_cli.checking.verdicts import SUPPORT_FLOOR, WORDS_ALONE, Features, added_words, overlap_of
from robo_cli.checking.wording import NEGATION, Wording
from robo_cli.documents.model import Document

_OPENING_SENTENCES = 4  # what a checker reads of the sources, if no sentence has a claim's words
_SAME_WORDS = Features(overlap=1, lacking_words=0, added_words=0, changes_fact=False)


class Finding(NamedTuple):
    """All that words can tell of a sentence. A copy, or a skipped one, has no features."""

    claim: Claim
    sources: Sources
    marks: tuple[Mark, ...] = ()
    features: Features | None = None

    @property
    def is_quotation(self) -> bool:
        return self.features.is_quotation if self.features else not self.claim.is_skipped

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
    find_evidence([claim for claim in claims if not (claim.is_skipped or claim.evidence)], sources)
    asked = set(Wording(question, sources.language).terms) - {NEGATION} if question else set()
    findings = [_compare(claim, sources, asked) for claim in claims]
    quoting = {number for number, finding in enumerate(findings) if finding.is_quotation}
    for number in lacking_context(claims, quoting, sources) if quoting else ():
        findings[number] = findings[number]._replace(features=_SAME_WORDS)
    return findings


def _compare(claim: Claim, sources: Sources, asked: set[str]) -> Finding:
    """The terms of the question are `asked`. They are not marked, and they support nothing."""
    if claim.is_skipped or (claim.evidence and not claim.weights):
        return Finding(claim, sources)
    wording, differences = claim.wording, find_differences(claim, sources)
    on_label = tuple(label_marks(claim, sources)) if claim.label_end else ()
    if not any(wording.content[word] for word in differences) and is_quotation(claim, sources):
        features = _SAME_WORDS._replace(is_quotation=not claim.label_end)
        return Finding(claim, sources, on_label, features)
    marked = {
        word: difference
        for word, difference in differences.items()
        if wording.terms[word] not in asked or (difference.instead and difference.kind != "word")
    }
    lacking = {word for word in marked if wording.content[word]}
    changes_fact = any(difference.kind != "word" for difference in marked.values())
    overlap = overlap_of(claim, set(differences), sources)
    features = Features(overlap, len(lacking), added_words(claim, lacking, sources), changes_fact)
    if claim.is_heading:  # It is the writer's own name for a topic, which no source need have.
        features = features._replace(overlap=max(overlap, SUPPORT_FLOOR), added_words=0)
    return Finding(claim, sources, (*on_label, *marks_of(claim, marked)), features)


def judge(
    summaries: Sequence[Sequence[Finding]], checker: Checker | None = None, threads: int = 1
) -> list[list[CheckedSentence]]:
    """Each summary's sentences with verdicts, but no evidence. A checker reads all at once."""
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
    if features is None:
        verdict: Verdict = "skipped" if claim.is_skipped else "supported"
        return CheckedSentence(claim.text, verdict, 1.0, 1.0, None, (), ())
    verdict = WORDS_ALONE.verdict(features) if sources else "unsupported"
    support = features.support
    return CheckedSentence(claim.text, verdict, support, support, None, (), marks)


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
    if verdict == "supported" and (finding.claim.label_end or not can_read):
        verdict = "unsure"
    return replace(checked, verdict=verdict, score=score, probability=probabilities[pair])


def with_evidence(
    sentences: Sequence[CheckedSentence], findings: Sequence[Finding]
) -> Iterator[CheckedSentence]:
    """A metric needs no evidence unless its run is stored, so this is a step of its own."""
    for sentence, (claim, sources, _, features) in zip(sentences, findings, strict=True):
        has_all = not features or features.is_quotation or not claim.weights
        cited = (
            sources.cite(number, () if has_all else tuple(omissions(claim, number, sources)))
            for number in claim.evidence
        )
        yield replace(sentence, evidence=tuple(cited))


def mean_score(sentences: Sequence[CheckedSentence]) -> float:
    """A summary that claims nothing has the worst score, so that silence wins no comparison."""
    scores = [sentence.score for sentence in sentences if sentence.verdict != "skipped"]
    return fmean(scores) if scores else 0.0


def unsupported_share(sentences: Sequence[CheckedSentence]) -> float:
    verdicts = [sentence.verdict for sentence in sentences if sentence.verdict != "skipped"]
    return verdicts.count("unsupported") / len(verdicts) if verdicts else 1.0
