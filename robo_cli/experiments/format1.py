"""Describes a run of format 1, from robo 0.1.0, as format 2 does. Its files are not changed."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from robo_cli.experiments.signature import combined, text_checksum
from robo_cli.experiments.tally import budget_of
from robo_cli.metrics.rouge import STATISTICS
from robo_cli.settings import SUMMARIZING

Lines = Iterable[dict[str, Any]]

# Format 1 counted these as words, so where a text has one, its scores are of another kind.
_SENTENCE_MARK = re.compile(r"</?[ts]>|<[nq]>")


def upgraded(found: dict[str, Any], references: Lines, summaries: Lines) -> dict[str, Any]:
    checksums, marked = [], False
    for line in references:
        checksums.append(text_checksum(line["cluster"], line["references"]))
        marked |= any(map(_SENTENCE_MARK.search, line["references"]))
    made = defaultdict[str, list[int]](list)
    for line in summaries:
        made[line["system"]].append(text_checksum(line["cluster"], [line["summary"]]))
        marked |= bool(_SENTENCE_MARK.search(line["summary"]))
    settings, metrics = found["settings"], found["settings"]["metric"]
    # It recorded a method and a budget even for summaries that were made elsewhere.
    outside = found["name"] == "score" and not any(s["point"] for s in found["systems"])
    if outside:
        settings = {name: value for name, value in settings.items() if name not in SUMMARIZING}
    systems = []
    for system in found["systems"]:
        own = settings | system["point"]
        parts = dict(part.split(":", 1) for part in system["signature"].split("|") if ":" in part)
        shared = {"references": combined(checksums)[:8]} | ({"marks": "words"} if marked else {})
        budgeted = not outside and (own["words"] or not own["max-sentences"])
        added = {
            "scoring": {m: shared | _rouge_parts(m, parts, found["versions"]) for m in metrics},
            "budget": budget_of(own) if budgeted else None,
            "checksum": combined(made[system["name"]]),
        }
        systems.append(system | added)
    scale = {"statistics": STATISTICS, "better": "higher", "fraction": True}
    scales = {name: {"title": name.replace("rouge", "ROUGE-")} | scale for name in metrics}
    return found | {"settings": settings, "metrics": scales, "systems": systems}


def _rouge_parts(metric: str, signed: dict[str, str], versions: dict[str, str]) -> dict[str, str]:
    """The parts of a format-1 signature that decide one metric, as they are written today."""
    parts = {name: signed[name] for name in ("tokens", "stem", "pooling", "limit", "icu")}
    split = metric == "rougeLsum" and signed["sentences"] != "lines"
    if metric == "rougeLsum":
        parts["sentences"] = signed["sentences"]
    if split or signed["stem"] == "snowball":
        parts["language"] = signed["language"]
    return parts
