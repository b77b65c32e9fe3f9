"""Describes a run of format 1, from robo 0.1.0, as format 2 does. Its files are not changed."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from robo_cli.metrics.rouge import STATISTICS
from robo_cli.metrics.rouge.tokens import SPACES_WITHIN_CJK
from robo_cli.metrics.sentence_marks import SENTENCE_MARK
from robo_cli.results.signature import budget_of, combined, text_checksum
from robo_cli.settings import SUMMARIZING
from robo_cli.settings.table import DEFAULT_WORDS

Lines = Iterable[dict[str, Any]]


def upgraded(found: dict[str, Any], references: Lines, summaries: Lines) -> dict[str, Any]:
    checksums, counted = [], set[str]()
    for line in references:
        checksums.append(text_checksum(line["cluster"], line["references"]))
        counted |= _since_dropped(line["references"])
    made = defaultdict[str, list[int]](list)
    for line in summaries:
        made[line["system"]].append(text_checksum(line["cluster"], [line["summary"]]))
        counted |= _since_dropped([line["summary"]])
    settings, metrics = found["settings"], found["settings"]["metric"]
    scored_only = _is_scored_only(found)
    budgets = [_budget(settings | system["point"]) for system in found["systems"]]
    if scored_only:
        settings = {name: value for name, value in settings.items() if name not in SUMMARIZING}
    systems = []
    for system, budget in zip(found["systems"], budgets, strict=True):
        parts = dict(part.split(":", 1) for part in system["signature"].split("|") if ":" in part)
        shared = {"references": combined([checksums])[:8]}
        added = {
            "scoring": {
                m: shared | _rouge_parts(m, parts, found["versions"], counted) for m in metrics
            },
            "budget": None if scored_only else budget,
            "checksum": combined([made[system["name"]]]),
        }
        systems.append(system | added)
    scale = {"statistics": STATISTICS, "better": "higher", "fraction": True}
    scales = {name: {"title": name.replace("rouge", "ROUGE-")} | scale for name in metrics}
    return found | {"settings": settings, "metrics": scales, "systems": systems}


def _is_scored_only(found: dict[str, Any]) -> bool:
    """Whether `robo score` made the run. Format 1 recorded a default method for such runs too.

    A sweep of score.yaml has the same name, but has axes or names its system after the method.
    """
    settings, names = found["settings"], [system["name"] for system in found["systems"]]
    is_sweep = found["axes"] or names in ([settings["method"]], [settings["measure"]])
    return found["name"] == "score" and not is_sweep


def _budget(settings: dict[str, Any]) -> str | None:
    if settings["max-sentences"] and not settings["words"]:
        return None
    return budget_of([str(settings["words"] or DEFAULT_WORDS)], settings["max-sentences"])


def _since_dropped(texts: list[str]) -> set[str]:
    """What ROUGE counted in these texts under format 1, and now leaves out."""
    text = "\n".join(texts)
    patterns = {"marks": SENTENCE_MARK, "spaces": SPACES_WITHIN_CJK}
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
