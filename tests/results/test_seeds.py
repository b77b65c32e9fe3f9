"""Several runs of one system, as with several seeds."""

import random
from pathlib import Path

import numpy as np
import pytest
from helpers import csv_rows, write_jsonl
from scipy import stats

import robo_cli
from robo_cli.statistics.runs import difference_over_runs, mean_over_runs

TRIALS = 1_000


def simulated(chance, runs, clusters, between_runs, gain=0.0):
    """Two systems' scores. Clusters differ, and each suits one system or one run a little more."""
    hardness = chance.normal(0.3, 0.1, clusters)

    def system(count, mean):
        suited = chance.normal(0, 0.03, clusters)
        luck = chance.normal(mean, between_runs, (count, 1))
        return hardness + suited + luck + chance.normal(0, 0.05, (count, clusters))

    return system(runs, gain), system(runs, 0)


@pytest.mark.slow
@pytest.mark.slow
@pytest.mark.parametrize("runs", [3, 5])
@pytest.mark.parametrize("clusters", [20, 500])
@pytest.mark.parametrize("between_runs", [0, 0.005, 0.03])
def test_equal_systems_are_seldom_called_different(runs, clusters, between_runs):
    chance = np.random.default_rng(0)
    trials = [simulated(chance, runs, clusters, between_runs) for _ in range(TRIALS)]
    rate = np.mean([difference_over_runs(*trial)[1] < 0.05 for trial in trials])
    covered = np.mean([low < 0.3 < high for _, low, high in (mean_over_runs(a) for a, _ in trials)])
    # A test over the clusters alone takes the luck of a run for a difference.
    naive = np.mean([stats.ttest_rel(a.mean(0), b.mean(0)).pvalue < 0.05 for a, b in trials])
    print(f"{runs} runs, {clusters} clusters, {between_runs}: {rate:.1%}; alone {naive:.1%}")
    assert rate <= 0.07 and covered >= 0.9
    assert naive > 0.2 or between_runs < 0.03


def test_a_real_gain_is_found():
    chance = np.random.default_rng(0)
    trials = [simulated(chance, 5, 500, 0.005, gain=0.015) for _ in range(200)]
    assert np.mean([difference_over_runs(*trial)[1] < 0.05 for trial in trials]) > 0.8


@pytest.mark.parametrize("runs", [2, 3, 40])
def test_where_only_the_runs_vary_it_is_welchs_test(runs):
    ours, theirs = np.random.default_rng(runs).normal([[0.3], [0]], [[1], [2]], (2, runs))
    estimate, p = difference_over_runs(np.tile(ours, (9, 1)).T, np.tile(theirs, (9, 1)).T)
    welch = stats.ttest_ind(ours, theirs, equal_var=False)
    assert p == pytest.approx(welch.pvalue, rel=1e-4)
    assert estimate[1:] == pytest.approx(welch.confidence_interval(), rel=1e-4)


@pytest.fixture
def stored(robo):
    chance, gold = random.Random(0), "a b c d e f g h i j".split()
    rows = [
        {"system": system, "seed": seed, "id": n, "gold": " ".join(gold) + f" {n}"}
        | {"pred": " ".join(gold[: chance.randint(length, length + 2)])}
        for system, length in (("base", 2), ("ours", 7))
        for seed in range(3)
        for n in range(12)
    ]
    robo("score", write_jsonl("t.jsonl", rows), "--output=o")
    return robo_cli.load("o")


GROUPS = "--system=base*=Base", "--system=ours*=Ours"


def test_a_pattern_or_one_label_makes_a_group(robo, stored):
    [row] = csv_rows(robo("compare", "o", *GROUPS, "--format=csv").stdout)
    means = [stored.means()[f"ours seed={seed}"].value for seed in range(3)]
    assert float(row["mean"]) == pytest.approx(np.mean(means))
    assert float(row["sd"]) == pytest.approx(np.std(means, ddof=1))
    assert (row["system"], row["against"], row["runs"]) == ("Ours", "Base", "3")
    labelled = [f"--system=ours seed={seed}=Ours" for seed in range(3)]
    assert csv_rows(robo("compare", "o", GROUPS[0], *labelled, "--format=csv").stdout) == [row]


def test_tables_figures_and_the_page_show_groups(robo, stored):
    latex = robo("compare", "o", *GROUPS, "--format=latex").stdout
    assert "& Runs &" in latex and r"$\pm$" in latex and "t-test over runs" in latex
    beside = robo("compare", "o", "--system=base seed=0", GROUPS[1]).stdout
    assert "base seed=0 is about its one run" in beside
    figure = Path(robo("plot", "o", *GROUPS, "--format=svg").stdout.strip()).read_text("utf-8")
    assert "3 for Ours" in figure and "seed=" not in figure
    page = Path(robo("report", "o", *GROUPS).stdout.strip()).read_text("utf-8")
    assert "±" in page and "ours seed=2" in page


def test_the_seeds_of_a_sweep(robo):
    robo("evaluate", "--method=random", "--method=lead", "--seed=1", "--seed=2", "--output=o")
    groups = "--system=lead", "--system=random*"
    assert "2 for random" in robo("compare", "o", *groups).stdout
    assert robo("plot", "o", *groups).stdout.strip().endswith("systems.png")


@pytest.mark.parametrize("style", ["png", "svg", "pdf"])
def test_a_figure_with_no_title_has_its_signature_in_its_metadata(robo, stored, style):
    titled, bare = (
        Path(robo("plot", "o", f"--format={style}", *options).stdout.strip()).read_bytes()
        for options in ([], ["--no-title"])
    )
    assert stored.signature.encode() in bare and len(bare) < len(titled)
    if style == "svg":  # The text that is drawn stands in comments.
        assert b"<!-- t, 12 clusters" in titled and b"<!-- t, 12" not in bare
        assert b"<!-- corpus:" in titled and b"<!-- corpus:" not in bare


def test_a_note_says_that_corpora_were_scored_differently():
    runs = [
        robo_cli.score({"a": [text], "b": ["x"]}, [text], rouge_tokens=tokens)
        for text, tokens in (("x y", "ascii"), ("y z", "spaces"), ("z w", "ascii"))
    ]
    assert "different settings: tokens is ascii on" in robo_cli.table(runs[:2])
    assert "different settings" not in robo_cli.table(runs[::2])
