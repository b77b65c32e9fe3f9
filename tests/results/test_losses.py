"""Where a system loses: slices, its worst clusters, the gate, and scores that are missing."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from helpers import csv_rows
from scipy import stats

import robo_cli
from robo_cli.commands import main

GENRES = ["news", "mail", None]


def corpus(count):
    """Cluster n has a source of n + 3 words."""
    return [
        {"id": f"c{n}", "documents": [f"{n} {'word ' * n}ends here"], "references": [f"gold {n}"]}
        | {"genre": GENRES[n % 3]}
        for n in range(count)
    ]


def store(scores, better="higher"):
    """A run whose judge gives each system these scores, by cluster."""

    def system(name):
        def method(documents, words):
            return f"{name} {documents[0].split()[0]}"

        method.__name__ = name
        return method

    def judge(summary, references, documents):
        name, number = summary.split()
        score = scores[name][int(number)]
        return None if score is None else {"quality": score, "reason": f"<b>because</b>\n{number}"}

    judge.better = better
    count = len(scores["old"])
    methods = list(map(system, scores))
    return robo_cli.evaluate(
        corpus(count), method=methods, metric=judge, output="out", force=True, keep_column="genre"
    )


def gate(*options):
    baseline = [] if "--baseline=new" in options else ["--baseline=old"]
    return CliRunner().invoke(main, ["compare", "out", "--fail-if-worse", *baseline, *options])


WORSE_ON_MAIL = {"old": [5] * 30, "new": [5 + (-1 if n % 3 == 1 else 0.5) for n in range(30)]}


def test_each_slice_is_compared_and_corrected_for_their_number(robo):
    store(WORSE_ON_MAIL)
    records = json.loads(robo("compare", "out", "--by=genre", "--format=json").stdout)
    found = [(r["slice"], r["difference"], r["pairs"], r["p"], r["p_holm"]) for r in records]
    tests = 10, 2 / 2**10, 3 * 2 / 2**10
    assert found == [("news", 0.5, *tests), ("mail", -1, *tests), ("no genre", 0.5, *tests)]
    assert (
        "| new | **5.50** † | 4.00 † |"
        in robo("compare", "out", "--by=genre", "--format=markdown").stdout
    )
    assert "(it has genre); run it again with --keep-column genres" in robo.error(
        "compare", "out", "--by=genres"
    )


def test_slices_by_length_are_thirds():
    run = store({"old": [0] * 9, "new": list(range(9))})
    found = [(c.part, c.difference.value) for c in robo_cli.compare(run, by="length").contrasts]
    assert found == [("3 to 5 words", 1), ("6 to 8 words", 4), ("9 to 11 words", 7)]


def test_slices_follow_their_clusters_in_any_order():
    first = robo_cli.evaluate(corpus(6), method="lead", language="en")
    second = robo_cli.evaluate(corpus(6)[::-1], method="random", language="en", keep_column="genre")
    first.fields, first.source_lengths = {}, None
    for by, clusters in ("genre", ["c0", "c3"]), ("length", ["c0", "c1"]):
        assert (
            next(iter(robo_cli.compare(first, second, by=by).parts.values())).clusters == clusters
        )


@pytest.mark.parametrize("by", ["length", "genre"])
def test_a_run_that_kept_no_fields_says_so(by):
    run = store(WORSE_ON_MAIL)
    run.fields, run.source_lengths = {}, None
    with pytest.raises(robo_cli.RoboError, match="run it again"):
        robo_cli.compare(run, by=by)


@pytest.mark.parametrize(("better", "clusters"), [("higher", ["c3", "c1"]), ("lower", ["c2"])])
def test_the_worst_clusters_come_with_their_texts(robo, better, clusters):
    store({"old": [5, 5, 5, 5, 5, 5], "new": [4, 3, 9, 1, None, 5]}, better)
    records = json.loads(robo("compare", "out", "--worst=2", "--format=json").stdout)
    rows = csv_rows(robo("compare", "out", "--worst=2", "--format=csv").stdout)
    assert [r["cluster"] for r in records] == [row["cluster"] for row in rows] == clusters
    n = clusters[0][1]
    texts = f"new: new {n}\nold: old {n}\nReference: gold {n}\nReason for new: <b>because</b> {n}"
    assert texts in robo("compare", "out", "--worst=2").stdout


def test_the_gate_fails_only_on_a_significant_loss():
    store({"old": [5] * 12, "new": [4] * 12})
    result = gate()
    assert result.exit_code == 3 and "new is worse than old" in result.stderr
    assert "Differences in" in result.stdout
    assert gate("--baseline=new").exit_code == 0
    store({"old": [5] * 12, "new": [4] * 12}, "lower")
    assert (gate().exit_code, gate("--baseline=new").exit_code) == (0, 3)
    store(WORSE_ON_MAIL)
    assert (gate().exit_code, gate("--by=genre").exit_code) == (0, 3)


def test_slices_do_not_hide_a_loss_on_the_whole():
    store({"old": [5] * 12, "new": [4] * 12})
    result = gate("--by=genre")
    assert result.exit_code == 3 and " *\n" not in result.stdout


@pytest.mark.parametrize(
    ("scores", "better", "options", "cause"),
    [
        ({"old": [5] * 5, "new": [4] * 5}, "higher", [], "5 pairs of judge.quality scores"),
        ({"old": [5] * 6, "new": [4] * 6, "third": [5] * 6}, "higher", [], "fewer systems"),
        ({"old": [5] * 12, "new": [4] * 12}, "neither", [], "set its function's `better`"),
        ({"old": [5] * 30, "new": [None] * 23 + [5] * 7}, "higher", [], "23 calls of judge"),
        ({"old": [5] * 12, "new": [5] * 12}, "higher", ["--by=genre"], "every slice has too few"),
    ],
)
def test_a_gate_that_cannot_tell_is_an_error(scores, better, options, cause):
    store(scores, better)
    result = gate(*options)
    assert result.exit_code == 1 and cause in result.stderr


def test_the_gate_passes_with_a_small_slice_gaps_in_ratings_and_a_descriptive_metric():
    rows = [
        {"id": n, "system": system, "summary": "a b", "reference": "a b c", "big": n > 1}
        | {"human": None if n == 9 else 3}
        for n in range(20)
        for system in ("old", "new")
    ]
    robo_cli.score(rows, metric="rouge2,words", given="human", keep_column="big", output="out")
    result = gate("--by=big")
    assert result.exit_code == 0 and "too few scores" in result.stderr
    assert gate("--metric=words", "--metric=rouge2").exit_code == 1


def test_the_gate_does_not_pass_over_a_metric_or_a_corpus_that_a_system_lacks():
    texts = [f"word {n}" for n in range(9)]
    robo_cli.score({"old": texts}, texts, metric="rouge2,chrf", output="out")
    robo_cli.score({"new": texts}, texts, metric="rouge2", output="out")
    assert "comparable chrf scores" in gate().stderr
    assert (gate().exit_code, gate("--metric=rouge2").exit_code) == (1, 0)
    robo_cli.score({"old": texts}, ["another text"] * 9, metric="rouge2", output="out/other")
    assert "new has no scores on" in gate("--metric=rouge2", "--baseline=old").stderr


GAPS = {"old": [1, 2, None, 4, 3, 1], "new": [2, None, 3, 5, 1, 4], "broken": [None] * 6}


def test_a_comparison_uses_the_pairs_that_exist(robo):
    run = store(GAPS)
    text = robo("compare", "out", "--format=json").stdout
    new, broken = json.loads(text)
    gaps = np.array([1, 1, -2, 3])
    p = stats.permutation_test([gaps], np.mean, permutation_type="samples").pvalue
    assert (new["pairs"], new["missing"], new["mean"], new["against_mean"]) == (4, 2, 3, 2.2)
    assert (new["difference"], new["p"], new["p_holm"]) == (gaps.mean(), p, p)
    assert new["relative_gain"] == 3 / 9
    assert (broken["pairs"], broken["p"], broken["mean"]) == (0, None, None) and "NaN" not in text
    assert run.ranking(run.quantity()) == [1, 0, 2]


def test_failed_calls_are_counted_everywhere(robo):
    run = store(GAPS)
    outputs = [
        *(robo("compare", "out", "--format", s).stdout for s in ("text", "markdown", "latex")),
        robo("compare", "out", "--by=genre").stdout,
        Path(robo("plot", "out", "--format=svg").stdout.strip()).read_text("utf-8"),
        page := Path(robo("report", "out").stdout.strip()).read_text("utf-8"),
        run._repr_html_(),
    ]
    for output in outputs:
        assert "8 of 18 calls failed" in output
        assert not re.search(r"\bnan\b", re.sub('base64,[^"]*', "", output))
    assert "4 of 6" in outputs[0] and page.count("<span>judge.quality failed") == 8
    assert page.count("<b>judge:</b> &lt;b&gt;because&lt;/b&gt; ") == 10


@pytest.mark.parametrize("style", ["text", "markdown", "latex"])
def test_every_table_says_where_lower_is_better(robo, style):
    store({"old": [1, 2, 3], "new": [2, 3, 4]}, better="lower")
    for options in (), ("--by=genre",):
        shown = robo("compare", "out", "--format", style, *options).stdout
        assert shown.count("Lower is better for judge.quality") == 1


def test_worst_needs_a_direction_and_keeps_its_header_with_no_loss(robo):
    store({"old": [1, 2, 3], "new": [2, 3, 4]}, better="neither")
    assert "which end of judge.quality" in robo.error("compare", "out", "--worst=1")
    store({"old": [1, 2, 3], "new": [2, 3, 4]})
    result = robo("compare", "out", "--worst=1", "--format=csv")
    assert result.stdout.startswith("system,against,") and not csv_rows(result.stdout)


def test_too_many_tests_for_any_to_be_significant_get_a_notice(caplog):
    def run(count):
        systems = {f"s{n}": ["a", "b"] for n in range(count)}
        return robo_cli.score(systems, ["a", "b"], metric="rouge1")

    robo_cli.compare(run(32), all_pairs=True)
    assert "too many" not in caplog.text
    robo_cli.compare(run(33), all_pairs=True)
    assert "528 tests are too many" in caplog.text
