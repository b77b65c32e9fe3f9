import json
from pathlib import Path

import numpy as np
import pytest
from helpers import csv_rows
from scipy import stats

import robo_cli
from robo_cli.statistics.agreement import LEVELS

CASES = Path(__file__).parent / "cases"
SCIPY = {"pearson": stats.pearsonr, "spearman": stats.spearmanr, "kendall": stats.kendalltau}


def by_scipy(level, x, y):
    def three(a, b):
        a, b = a[~np.isnan(a)], b[~np.isnan(b)]
        if not (len(a) and np.ptp(a) and np.ptp(b)):
            return [np.nan] * 3
        return [function(a, b).statistic for function in SCIPY.values()]

    x, y = x + 0 * y, y + 0 * x  # A gap in either is a gap in both.
    if level == "summary":
        return np.nanmean(list(map(three, x.T, y.T)), axis=0)
    if level == "system":
        return three(np.nanmean(x, axis=1).round(9), np.nanmean(y, axis=1).round(9))
    return three(x.ravel(), y.ravel())


def tables(seed, shape=(8, 12)):
    random = np.random.default_rng(seed)
    truth = (random.normal(size=shape) + np.arange(shape[0])[:, None] / 3).round()
    truth[:, 0] = 1
    return truth, (truth + random.normal(size=shape)).round(1), random.normal(size=shape)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(4))
def test_a_resample_with_ties_and_gaps_agrees_with_scipy(level, seed):
    truth, scores, noise = tables(seed)
    if seed % 2:
        truth[noise > 1], scores[noise < -1] = np.nan, np.nan
    drawn = [np.random.default_rng(seed).integers(count, size=count) for count in truth.shape]
    counts = [np.bincount(some, minlength=len(some))[None].astype(float) for some in drawn]
    expected = by_scipy(level, scores[np.ix_(*drawn)], truth[np.ix_(*drawn)])
    assert LEVELS[level](scores, truth, *counts)[0] == pytest.approx(expected)


@pytest.fixture
def rated():
    """A stored run whose metrics read their values from the summaries."""
    truth, good, noise = tables(0, (8, 30))
    columns = {"human": truth, "good": good, "noise": noise, "cost": -good - noise / 2}
    metrics = []
    for name in [*columns, "flat"]:

        def metric(summary, references, documents, name=name):
            return json.loads(summary).get(name, 1)

        metric.__name__, metric.better = name, "lower" if name == "cost" else "higher"
        metrics.append(metric)
    summaries = {
        f"s{s}": [json.dumps({name: t[s, i] for name, t in columns.items()}) for i in range(30)]
        for s in range(8)
    }
    robo_cli.score(summaries, ["x"] * 30, metric=metrics, output="out")
    return columns


def test_the_command_agrees_with_scipy_and_finds_the_best(robo, rated):
    rows = csv_rows(robo("correlate", "out", "--against=human", "--format=csv").stdout)
    assert list(rows[0])[:7] == "metric statistic level coefficient value low high".split()
    found = {(row["metric"], row["level"], row["coefficient"]): row for row in rows}
    for level in LEVELS:
        for metric in "good", "noise", "cost":
            values = [float(found[metric, level, name]["value"]) for name in SCIPY]
            assert values == pytest.approx(by_scipy(level, rated[metric], rated["human"]))
    good, noise, cost, flat = (
        found[m, "pooled", "pearson"] for m in ("good", "noise", "cost", "flat")
    )
    assert good["best"] == "True" and float(noise["p_holm"]) < 0.01 and flat["value"] == ""
    assert float(cost["value"]) < 0 and float(cost["p"]) > float(noise["p"])
    assert Path("out/correlations-human.png").read_bytes().startswith(b"\x89PNG")


def test_intervals_resample_both_systems_and_inputs(rated):
    rows = robo_cli.correlate("out", against="human", metric="good").rows
    [ours] = [row.estimate for row in rows if (row.level, row.coefficient) == ("pooled", "pearson")]
    random, values = np.random.default_rng(1), []
    for _ in range(2_000):
        drawn = np.ix_(random.integers(8, size=8), random.integers(30, size=30))
        values.append(
            np.corrcoef(rated["good"][drawn].ravel(), rated["human"][drawn].ravel())[0, 1]
        )
    assert (ours.low, ours.high) == pytest.approx(np.quantile(values, [0.025, 0.975]), abs=0.02)


def test_what_cannot_be_correlated_is_named(robo, rated):
    assert "has no humans" in robo.error("correlate", "out", "--against=humans")
    assert "the same for every summary" in robo.error("correlate", "out", "--against=flat")
    assert "no other metric" in robo.error("correlate", "out", "--against=good", "--metric=good")


def test_one_system_has_only_the_pooled_level():
    run = robo_cli.score(["a", "a b", "a b c"], ["a b c"] * 3, metric=["rouge1", "words"])
    assert set(robo_cli.correlate(run, against="words").frame().level) == {"pooled"}


SUMMARIES = {"a": ["x y z", "x", "y z"], "b": ["x", "x y", "z z z z"], "c": ["y", "x y z", "x"]}
RATINGS = {"a": [3, 1, 2], "b": [1, 2, 2], "c": [2, 5, 1]}


def scored(systems, metric, **settings):
    summaries = {name: SUMMARIES[name] for name in systems}
    given = {"people": {name: RATINGS[name] for name in systems}}
    return robo_cli.score(summaries, ["x y z"] * 3, given=given, metric=metric, **settings)


def test_summaries_that_several_runs_scored_count_once_with_all_their_metrics():
    whole = robo_cli.correlate(scored("abc", "rouge1,words"), against="people").records()
    by_metric = scored("abc", "rouge1"), scored("abc", "words")
    by_system = scored("ab", "rouge1,words"), scored("bc", "rouge1,words")
    for runs in by_metric, by_system:
        assert robo_cli.correlate(*runs, against="people").records() == whole


def test_runs_that_disagree_or_lack_a_metric_are_named(caplog):
    with pytest.raises(robo_cli.RoboError, match="different rouge1 scores"):
        robo_cli.correlate(
            scored("a", "rouge1"), scored("a", "rouge1", limit_words=1), against="people"
        )
    robo_cli.correlate(scored("ab", "rouge1,words"), scored("c", "rouge1"), against="people")
    assert "left out, as not every run has comparable scores: words" in caplog.text


def test_the_statistic_applies_to_the_target_however_it_is_spelled():
    found = robo_cli.correlate(scored("abc", "rouge1,rouge2"), against="rouge1", statistic="Recall")
    assert found.against == ("rouge1", "recall")


def test_a_file_of_another_format_is_not_taken_for_a_folder(robo):
    scored("abc", "rouge1", output="out")
    assert "is the figure" in robo.error("correlate", "out", "--against=people", "--output=t.csv")


def test_several_criteria_give_one_table_at_one_level(robo, rated):
    criteria = "--against=human", "--against=good"
    shown = robo("correlate", "out", *criteria, "--format=markdown").stdout
    header, _, *rows = [line[2:-2].split(" | ") for line in shown.splitlines() if line[:1] == "|"]
    assert header == ["Metric", "human", "good"] and "Spearman's rho, per input" in shown
    assert [row[0] for row in rows] == ["noise", "cost", "flat"]
    assert rows[1][2] == f"**{by_scipy('summary', rated['cost'], rated['good'])[1]:.3f}**"
    chosen = robo("correlate", "out", *criteria, "--level=system", "--coefficient=kendall").stdout
    assert f"{by_scipy('system', rated['noise'], rated['human'])[2]:.3f} [" in chosen
    records = csv_rows(robo("correlate", "out", *criteria, "--format=csv").stdout)
    assert len({(r["metric"], r["against"], r["level"], r["coefficient"]) for r in records}) == 54


def test_a_judge_that_runs_backwards_is_the_best_only_if_declared_so(robo):
    for declared, best in ("", "good_judge"), (":lower", "backwards_judge"):
        given = f"--given=human,good_judge,backwards_judge{declared}"
        robo("score", CASES / "backwards.jsonl", given, "--output", best)
        lines = robo("correlate", best, "--against=human").stdout.splitlines()
        assert [line.split()[0] for line in lines if line.endswith("] best")] == [best]


def test_correlations_use_the_pairs_that_exist_and_count_them(robo):
    robo("score", CASES / "gap.jsonl", "--given=human,judge", "--output=out")
    run = robo_cli.load("out")
    judge, human = (run.values(run.quantity(name)) for name in ("judge", "human"))
    found = robo_cli.correlate(run, against="human", metric="judge").frame()
    expected = [value for level in LEVELS for value in by_scipy(level, judge, human)]
    assert list(found.value) == pytest.approx(expected) and set(found.pairs) == {23}
    shown = robo("correlate", "out", "--against=human").stdout
    assert "(n=23)" in shown and "1 of 24 ratings are missing" in shown


def test_a_criterion_that_is_asked_for_is_judged_but_never_by_itself(rated):
    found = robo_cli.correlate("out", against="human,good", metric="good,noise", level="pooled")
    best = {row.against.metric: row.quantity.metric for row in found.rows if row.best}
    assert best == {"human": "good", "good": "noise"}


def test_ratings_of_one_system_for_each_input_are_pooled():
    run = scored("abc", "words")
    for number, system in enumerate(run.systems):
        system.scores["people"][np.arange(3) != number] = np.nan
    found = robo_cli.correlate(run, against="people", level="summary").frame()
    assert set(found.level) == {"pooled"} and found.value.notna().all()
