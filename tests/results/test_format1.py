"""A run of format 1 gets today's signature parts exactly where its scores are still the same."""

import json
from importlib.metadata import version
from pathlib import Path

import pytest
from icu4py import icu_version

import robo_cli
from robo_cli.results.format1 import upgraded

STORED = Path(__file__).parent / "stored" / "evaluate-1" / "run.json"
SNOWBALL = {"rouge_stem": True, "language": "en"}


@pytest.mark.parametrize(
    ("signed", "settings", "text", "comparable"),
    [
        ("tokens:unicode|stem:snowball|language:en", SNOWBALL, "a", True),
        ("tokens:unicode|stem:snowball|language:fr", SNOWBALL, "a", False),
        (
            "tokens:ascii|stem:porter",
            {"rouge_tokens": "ascii", "rouge_stem": True},
            "a 北 京",
            True,
        ),
        ("tokens:ascii|stem:porter", {"rouge_like": "perl", "rouge_stem": True}, "a", False),
        ("sentences:lines", {"metric": "rougeLsum", "sentences": "lines"}, "a", True),
        ("sentences:auto|language:und", {"metric": "rougeLsum"}, "a", False),
        ("limit:no", {}, "<t> a </t>", False),
        ("limit:no", {}, "北 京", False),
        ("limit:no", {}, "北京", True),
    ],
)
def test_comparable(signed, settings, text, comparable):
    metric = settings.get("metric", "rouge2")
    stored = json.loads(STORED.read_text("utf-8"))
    stored["settings"]["metric"] = [metric]
    stored["versions"]["PyStemmer"] = version("PyStemmer")
    del stored["systems"][1:]
    stored["systems"][0]["signature"] += f"|icu:{icu_version}|{signed}"
    [before] = upgraded(stored, [{"cluster": "1", "references": [text]}], [])["systems"]
    [now] = robo_cli.score(["a"], [text], **settings).systems
    assert (before["scoring"][metric] == now.scoring[metric]) is comparable
