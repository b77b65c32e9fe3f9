"""Describes a run of format 1, from robo 0.1.0, as format 2 does. Its files are not changed."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from robo_cli.metrics.rouge import STATISTICS
from robo_cli.metrics.rouge.tokens import IDLE_SPACES
from robo_cli.metrics.sentence_marks import SENTENCE_MARK
from robo_cli.results.signature import budget_of, combined, text_checksum
from robo_cli.settings import SUMMARIZING
from robo_cli.settings.table import USUAL_WORDS

Lines = Iterable[dict[str, Any]]


def upgraded(found: dict[str, Any], references: Lines, summaries: Lines) -> dict[str, Any]:
    checksums, counted = [], set[str]()
    for line in references:
        checksums.append(text_checksum(line["cluster"], line["references"]))
        counted |= _read_otherwise(line["references"])
    made = defaultdict[str, list[int]](list)
    for line in summaries:
        made[line["system"]].append(text_checksum(line["cluster"], [line["summary"]]))
        counted |= _read_otherwise([line["summary"]])
    settings, metrics = found["settings"], found["settings"]["metric"]
    # It recorded a method and a budget even for summaries that were made elsewhere.
    outside = found["name"] == "score" and not any(s["point"] for s in found["systems"])
    if outside:
        settings = {name: value for name, value in settings.items() if name not in SUMMARIZING}
    systems = []
    for system in found["systems"]:
        own = settings | system["point"]
        parts = dict(part.split(":", 1) for part in system["signature"].split("|") if ":" in part)
        shared = {"references": combined([checksums])[:8]}
        budgeted = not outside and (own["words"] or not own["max-sentences"])
        words = str(own["words"] or USUAL_WORDS)
        added = {
            "scoring": {
                m: shared | _rouge_parts(m, parts, found["versions"], counted) for m in metrics
            },
            "budget": budget_of([words if budgeted else None], own["max-sentences"]),
            "checksum": combined([made[system["name"]]]),
        }
        systems.append(system | added)
    scale = {"statistics": STATISTICS, "better": "higher", "fraction": True}
    scales = {name: {"title": name.replace("rouge", "ROUGE-")} | scale for name in metrics}
    return found | {"settings": settings, "metrics": scales, "systems": systems}


def _read_otherwise(texts: list[str]) -> set[str]:
    """What format 1 counted in these texts, and ROUGE now leaves out."""
    text = "\n".join(texts)
    patterns = {"marks": SENTENCE_MARK, "spaces": IDLE_SPACES}
    return {name for name, pattern in patterns.items() if pattern.search(text)}


def _rouge_parts(
    metric: str, signed: dict[str, str], versions: dict[str, str], counted: set[str]
) -> dict[str, str]:
    """The parts of a format-1 signature that decide one metric, as they are written today."""
    parts = {name: signed[name] for name in ("tokens", "stem", "pooling", "limit")}
    if metric == "rougeLsum":
        parts["sentences"] = signed["sentences"]
        if signed["sentences"] != "lines":
            parts["splitter"] = f"robo0+sentencex{versions['sentencex']}"
            parts["language"] = signed["language"]
    if signed["stem"] == "snowball":
        parts["stemmer"] = f"pystemmer{versions['PyStemmer']}"
        parts["language"] = signed["language"]
    if signed["tokens"] == "unicode":
        parts["icu"] = signed["icu"]
        if "spaces" in counted:
            parts["chinese-spaces"] = "counted"
    if "marks" in counted:
        parts["sentence-marks"] = "counted"
    return parts
