"""Entailment: a model reads a claim's evidence, and says whether that implies the claim."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from robo_cli.checking.findings import Finding
from robo_cli.checking.judge import Judge
from robo_cli.checking.results import CheckedSentence

# The less of a claim is found word for word, the more of the sources the model reads: these many
# tokens for each unit of support that it lacks, up to the most.
_TOKENS_FOR_DOUBT = 600
_MOST_TOKENS = 400
_MOST_CANDIDATES = 30


def entail(findings: Sequence[Finding], judge: Judge, threads: int) -> list[CheckedSentence]:
    """The same sentences, scored by entailment."""
    for language in dict.fromkeys(finding.sources.language for finding in findings):
        judge.notice_language(language)
    pairs = {
        number: (_premise(finding, judge), finding.claim.sentence.statement)
        for number, finding in enumerate(findings)
        if not _is_copy(finding)
    }
    read = dict(zip(pairs, judge.probabilities(list(pairs.values()), threads), strict=True))
    return [_scored(finding.checked, read.get(n, 1.0)) for n, finding in enumerate(findings)]


def _scored(checked: CheckedSentence, probability: float) -> CheckedSentence:
    # Support ranks near copies well, and says little of a rephrasing: it can at most halve a score.
    score = probability * (1 + checked.support**2) / 2
    return replace(checked, score=score, probability=probability)


def _is_copy(finding: Finding) -> bool:
    """A whole sentence of the sources needs no model. A part of one does: "She denied that..."."""
    _, claim, sources = finding
    return any(claim.sentence.words == sources.sentence(n).words for n in claim.evidence[:1])


def _premise(finding: Finding, judge: Judge) -> str:
    """The evidence, its document's first sentence, and the next closest sentences that fit."""
    checked, claim, sources = finding
    best = claim.evidence[0] if claim.evidence else 0
    # News names its people and places in its first sentence, and says "he" and "there" later.
    needed = [best, *claim.evidence, sources.owners.index(sources.owners[best])]
    closest = np.argsort(-sources.kept_weights([claim.sentence.terms])[0], kind="stable")
    room = judge.room(claim.sentence.statement)
    budget = min(room, _MOST_TOKENS, _TOKENS_FOR_DOUBT * (1 - checked.support))
    chosen, used = [], 0
    for number in dict.fromkeys([*needed, *closest[:_MOST_CANDIDATES].tolist()]):
        if number not in needed and used >= budget:
            break
        length = judge.length(sources.texts[number])
        if number == best or used + length <= (room if number in needed else budget):
            chosen.append(number)
            used += length
    return " ".join(sources.texts[number] for number in sorted(chosen))
