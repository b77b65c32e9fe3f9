"""Keeps scores from before robo 0.5.0 apart from later ones, if today's words would move them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from robo_cli.metrics.rouge.tokens import SPACES_WITHIN_CJK
from robo_cli.results.loading import stored_lines
from robo_cli.results.run import Run
from robo_cli.text.words import GLUE, OPTIONAL_MARK

_EARLIER_RELEASE = re.compile(r"\|robo:0\.[1-4]\.")
# What robo now reads otherwise than those releases did.
_CHANGES = {
    "sentence marks": re.compile(r"\[X_SEP\]"),
    "letters": re.compile(f"ı|{OPTIONAL_MARK.pattern}"),
    "word ends": GLUE,
    "spaces": SPACES_WITHIN_CJK,
}


def with_word_rules(runs: Sequence[Run]) -> list[Run]:
    """The runs, with a part `words` in each earlier score's signature that is now out of date."""
    is_earlier = [bool(run.folder and _EARLIER_RELEASE.search(run.signature)) for run in runs]
    if all(is_earlier):
        return list(runs)
    return [_marked(run) if old else run for run, old in zip(runs, is_earlier, strict=True)]


def _marked(run: Run) -> Run:
    assert run.folder
    texts = [line["summary"] for line in stored_lines(run.folder, "summaries.jsonl")]
    for line in stored_lines(run.folder, "references.jsonl"):
        texts += line["references"]
    changes = {name for name, pattern in _CHANGES.items() if any(map(pattern.search, texts))}
    systems = []
    for system in run.systems:
        scoring = dict(system.scoring)
        for metric, parts in system.scoring.items():
            if not run.metrics[metric].given and _would_move(parts, changes):
                scoring[metric] = parts | {"words": "before-0.5.0"}
        systems.append(replace(system, scoring=scoring))
    return replace(run, systems=systems)


def _would_move(parts: Mapping[str, str], changes: set[str]) -> bool:
    """Whether a score with these parts in its signature depends on one of the changes."""
    reasons = {"sentence marks"}
    if "icu" in parts:  # The metric reads Unicode words.
        if "sources" in parts:  # Sources are not stored, so nothing shows that they are unchanged.
            return True
        reasons |= {"letters", "word ends"}
    if parts.get("tokens") == "characters":
        reasons |= {"letters"} if parts["limit"] == "no" else {"letters", "spaces"}
    return not reasons.isdisjoint(changes)
