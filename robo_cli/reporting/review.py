"""`robo check`'s page for a reviewer: the worst first, each claim beside its source."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from robo_cli.checking.results import VERDICTS, Check, CheckedSentence, Evidence, tally
from robo_cli.reporting.templates import render

MAX_SUMMARIES = 200
MAX_WHOLE_SENTENCES = 1_000  # Of longer sources, the page has only the passages that it cites.


def render_review(checks: Sequence[Check], sources: Sequence[Sequence[Evidence]]) -> str:
    """`sources` has every sentence of each summary's sources."""
    worst = sorted(zip(checks, sources, strict=True), key=lambda pair: _severity(pair[0]))
    return render(
        "review.html",
        summaries=[_summary(*pair) for pair in worst[:MAX_SUMMARIES]],
        checks=checks,
        summary_tally=tally(found.verdict for found in checks),
        sentence_tally=tally(s.verdict for found in checks for s in found.sentences),
    )


def _severity(checked: Check | CheckedSentence) -> tuple[int, float]:
    return VERDICTS.index(checked.verdict), checked.score


def _summary(found: Check, sources: Sequence[Evidence]) -> dict[str, Any]:
    places = {sentence: place for place, sentence in enumerate(sources)}

    def place_of(cited: Evidence) -> int:
        return places[replace(cited, omitted=())]

    claims = [
        {
            "number": number,
            "sentence": sentence,
            "excerpts": _excerpts({place_of(cited): cited for cited in sentence.evidence}, sources),
        }
        for number, sentence in enumerate(found.sentences, 1)
    ]
    cited = {place_of(evidence) for sentence in found.sentences for evidence in sentence.evidence}
    whole = sources if len(sources) <= MAX_WHOLE_SENTENCES else []
    return {
        "check": found,
        "claims": sorted(claims, key=lambda claim: _severity(found.sentences[claim["number"] - 1])),
        "whole": _runs([(place, sentence, place in cited) for place, sentence in enumerate(whole)]),
    }


def _excerpts(
    cited: dict[int, Evidence], sources: Sequence[Evidence]
) -> list[list[tuple[Evidence, bool]]]:
    """The evidence, each piece between the sentences that surround it in its document."""
    shown = {
        place
        for middle in cited
        for place in range(max(middle - 1, 0), min(middle + 2, len(sources)))
        if sources[place].document == sources[middle].document
    }
    return _runs(
        [(place, cited.get(place, sources[place]), place in cited) for place in sorted(shown)]
    )


def _runs(shown: list[tuple[int, Evidence, bool]]) -> list[list[tuple[Evidence, bool]]]:
    """Sentences that follow each other in one document, each with whether it is evidence."""
    runs: list[list[tuple[Evidence, bool]]] = []
    following = None
    for place, sentence, is_cited in shown:
        if (place, sentence.document) != following:
            runs.append([])
        runs[-1].append((sentence, is_cited))
        following = place + 1, sentence.document
    return runs
