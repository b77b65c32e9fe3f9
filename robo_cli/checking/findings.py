"""From a summary's sentences to their evidence, marks and support."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from robo_cli.checking.evidence import Claim, find_evidence
from robo_cli.checking.marks import mark_lacking
from robo_cli.checking.results import CheckedSentence, Evidence
from robo_cli.checking.sources import Sources
from robo_cli.checking.support import support
from robo_cli.checking.terms import pieces, read_sentence


class Finding(NamedTuple):
    """A sentence as it is checked without a model, and what a model needs to read on."""

    checked: CheckedSentence
    claim: Claim
    sources: Sources


def examine(sentences: Iterable[str], sources: Sources) -> list[Finding]:
    """A finding for each sentence that holds a word."""
    read = (read_sentence(piece, sources.language) for text in sentences for piece in pieces(text))
    findings = []
    for claim in find_evidence([sentence for sentence in read if sentence.terms], sources):
        marks = mark_lacking(claim, sources)
        score = support(claim, marks, sources)
        evidence = tuple(_cite(number, sources) for number in claim.evidence)
        checked = CheckedSentence(claim.sentence.text, score, score, None, evidence, marks)
        findings.append(Finding(checked, claim, sources))
    return findings


def _cite(number: int, sources: Sources) -> Evidence:
    document = sources.documents[sources.owners[number]]
    return Evidence(document.name, sources.positions[number], sources.texts[number])


def mean_score(sentences: Sequence[CheckedSentence]) -> float:
    """A summary that says nothing scores 0, so that silence wins no comparison."""
    return fmean(sentence.score for sentence in sentences) if sentences else 0.0
