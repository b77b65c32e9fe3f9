"""`correlate` on a table of scores, and the choice of systems for a table or a figure."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT, csv_rows, write
from scipy import stats

import robo_cli

CASES = ROOT / "tests" / "inputs" / "cases"


@pytest.fixture
def frame():
    random = np.random.default_rng(0)
    rows = pd.DataFrame([{"id": n, "system": s} for s in "abcde" for n in range(12)])
    rows["human"] = random.integers(5, size=60)
    rows["BERTScore"] = rows.human + random.normal(size=60)
    rows["TER"] = -rows.human + random.normal(size=60) / 9
    rows.loc[7, "TER"] = np.nan
    return rows.assign(note="some text").drop([3, 40]).sample(frac=1, random_state=0)


def test_a_table_with_gaps_gives_what_scipy_gives(robo, frame):
    frame.to_csv("scores.csv")
    records = csv_rows(robo("correlate", "scores.csv", "--against=human", "--format=csv").stdout)
    found = {(r["metric"], r["level"]): r for r in records if r["coefficient"] == "spearman"}
    assert {metric for metric, _ in found} == {"BERTScore", "TER"}
    for metric in "BERTScore", "TER":
        both = frame.dropna(subset=metric)
        means = both.groupby("system")[[metric, "human"]].mean()
        by_input = [stats.spearmanr(g[metric], g.human)[0] for _, g in both.groupby("id")]
        expected = {
            "pooled": stats.spearmanr(both[metric], both.human)[0],
            "system": stats.spearmanr(means[metric], means.human)[0],
            "summary": np.nanmean(by_input),
        }
        for level, value in expected.items():
            assert float(found[metric, level]["value"]) == pytest.approx(value)
            assert int(found[metric, level]["pairs"]) == len(both)
    assert found["TER", "pooled"]["best"] == "True" and not list(Path().glob("*.png"))


@pytest.mark.parametrize("style", ["text", "markdown", "latex"])
@pytest.mark.parametrize("levels", [[], ["system", "summary"]])
def test_python_prints_what_the_command_prints(robo, frame, style, levels):
    frame.to_csv("the table.csv", index=False)
    options = [f"--level={level}" for level in levels]
    printed = robo(
        "correlate", "the table.csv", "--against=human", *options, "--format", style
    ).stdout
    found = robo_cli.correlate(frame, against="human", level=levels or None)
    assert printed == robo_cli.table(found, style) + "\n"
    assert not levels or printed.index("per system") < printed.index("per input")


def test_the_cases_that_were_refused(robo):
    assert "mymetric" in robo("correlate", CASES / "scores_only.csv", "--against=human").stdout
    assert "(n=23)" in robo("correlate", CASES / "one_unrated.jsonl", "--against=relevance").stdout


def test_a_table_of_scores_that_is_unclear_says_so(robo, frame):
    frame.rename(columns={"id": "uid"}).to_csv("uid.csv", index=False)
    assert "--id-column" in robo.error("correlate", "uid.csv", "--against=human")
    assert "TER" in robo("correlate", "uid.csv", "--against=human", "--id-column=uid").stdout
    write("slip.csv", "system,human,good,slip\na,1,1,1\nb,2,3,oops\nc,3,4,2\n")
    result = robo("correlate", "slip.csv", "--against=human")
    assert "line 3: slip is 'oops'" in result.stderr and "good" in result.stdout
    assert "has no humans" in robo.error("correlate", "slip.csv", "--against=humans")


def test_systems_are_chosen_ordered_and_named(robo):
    robo("evaluate", "--method=lead", "--method=best", "--method=random", "--output=out")
    chosen = "out", "--system=best=Ours & co", "--system=lead"
    table = robo("compare", *chosen, "--baseline=lead", "--format=latex").stdout
    assert table.index(r"Ours \& co &") < table.index("lead &") and "random" not in table
    for baseline in "best", "Ours & co":
        [row] = csv_rows(robo("compare", *chosen, "--baseline", baseline, "--format=csv").stdout)
        assert (row["system"], row["against"]) == ("lead", "Ours & co")
    assert "Ours & co: " in robo("compare", *chosen, "--worst=1").stdout
    figure = Path(robo("plot", *chosen, "--format=svg").stdout.strip()).read_text("utf-8")
    page = Path(robo("report", *chosen).stdout.strip()).read_text("utf-8")
    for shown in figure, page:
        assert "Ours &amp; co" in shown and ">random" not in shown and "random," not in shown
    assert "did you mean lead" in robo.error("compare", "out", "--system=leed=Lead")
    assert "both A and B" in robo.error("compare", "out", "--system=lead=A", "--system=lead=B")


def test_a_name_may_hold_an_equals_sign_or_stand_for_a_line():
    run = robo_cli.evaluate("demo", measure=["robo", "cosine"], lambda_=[0.5, 1])
    points = robo_cli.compare(run, system=["robo lambda=1=Ours", "cosine lambda=1"])
    assert points.run.names == ["Ours", "cosine lambda=1"]
    assert robo_cli.compare(run, system="robo=ROBO").run.names == [
        "ROBO lambda=0.5",
        "ROBO lambda=1",
    ]
