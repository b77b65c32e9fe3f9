"""The path of a check: claims, evidence, marks and signals; then a checker; then verdicts."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from robo_cli.checking.checkers import Checker, Pair
from robo_cli.checking.claims import Claim, claims_of
from robo_cli.checking.evidence import find_evidence
from robo_cli.checking.marks import find_differences, marks_of
from robo_cli.checking.results import CheckedSentence, Mark
from robo_cli.checking.signals import Signals, signals_of
from robo_cli.checking.sources import Sources
from robo_cli.checking.verdicts import Formula, verdict_of_checker, verdict_of_words
from robo_cli.documents.model import Document

_OPENING_SENTENCES = 4  # what a checker reads of the sources, if no sentence has a claim's words


class Finding(NamedTuple):
    """All that words can tell of a sentence. One that claims nothing has no signals."""

    claim: Claim
    sources: Sources
    marks: tuple[Mark, ...] = ()
    signals: Signals | None = None

    @property
    def pair(self) -> Pair | None:
        """What a checker reads. A copy of a whole source sentence needs no reading."""
        claim, sources = self.claim, self.sources
        is_copy = any(claim.wording.words == sources.wording(n).words for n in claim.evidence[:1])
        if claim.skipped or is_copy or not sources:
            return None
        numbers = sorted(claim.evidence) or range(min(len(sources), _OPENING_SENTENCES))
        return claim.statement, " ".join(sources.texts[number] for number in numbers)


def examine(summary: Document, sources: Sources, form: str) -> list[Finding]:
    claims = list(claims_of(summary, sources, form))
    find_evidence([claim for claim in claims if not claim.skipped], sources)
    return [Finding(claim, sources) if claim.skipped else _find(claim, sources) for claim in claims]


def _find(claim: Claim, sources: Sources) -> Finding:
    differences = find_differences(claim, sources)
    marks = tuple(marks_of(claim, differences))
    return Finding(claim, sources, marks, signals_of(claim, differences, sources))


def judge(
    summaries: Sequence[Sequence[Finding]], checker: Checker | None = None, threads: int = 1
) -> list[list[CheckedSentence]]:
    """Each summary's sentences, with their verdicts. A checker reads all of them in one go."""
    if checker is None:
        return [list(map(_by_words, findings)) for findings in summaries]
    every = [finding for findings in summaries for finding in findings]
    for language in dict.fromkeys(finding.sources.language for finding in every):
        checker.notice_language(language)
    pairs = [pair for finding in every if (pair := finding.pair)]
    chances = dict(zip(pairs, checker.chances(pairs, threads), strict=True))
    return [[_by_checker(one, chances, checker.formula) for one in some] for some in summaries]


def _by_words(finding: Finding) -> CheckedSentence:
    claim, sources, marks, signals = finding
    if signals is None:
        return CheckedSentence(claim.text, "skipped", 1.0, 1.0, None, (), ())
    verdict, support = verdict_of_words(signals), signals.support
    evidence = tuple(map(sources.cite, claim.evidence))
    return CheckedSentence(claim.text, verdict, support, support, None, evidence, marks)


def _by_checker(finding: Finding, chances: dict[Pair, float], formula: Formula) -> CheckedSentence:
    checked, pair, signals = _by_words(finding), finding.pair, finding.signals
    if not (pair and signals):
        return replace(checked, probability=checked.support if signals else None)
    probability = chances[pair]
    verdict = verdict_of_checker(signals, probability, formula)
    score = formula.chance(signals, probability)
    return replace(checked, verdict=verdict, score=score, probability=probability)


def mean_score(sentences: Sequence[CheckedSentence]) -> float:
    """A summary that claims nothing scores 0, so that silence wins no comparison."""
    scores = [sentence.score for sentence in sentences if sentence.verdict != "skipped"]
    return fmean(scores) if scores else 0.0


def unsupported_share(sentences: Sequence[CheckedSentence]) -> float:
    """A summary that claims nothing has the worst share, 1."""
    verdicts = [sentence.verdict for sentence in sentences if sentence.verdict != "skipped"]
    return verdicts.count("unsupported") / len(verdicts) if verdicts else 1.0
