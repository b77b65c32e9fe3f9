"""Every kind of run that each release stored opens, with its own numbers."""

import json
import shutil
from pathlib import Path

import pytest
from helpers import DATA, csv_rows, snapshot, write

import robo_cli

KEPT, CASES = Path(__file__).parent / "stored", Path(__file__).parent / "cases"
RELEASED = DATA.parent / "cases" / "stored"
RUNS = sorted(path.parent for top in (KEPT, RELEASED) for path in top.glob("**/run.json"))


def copy_of(folder, target):
    for name, content in snapshot(folder).items():
        write(Path(target, name), content)
    return Path(target)


@pytest.fixture
def released(require):
    require(RELEASED.is_dir(), "the folder of runs that releases stored")
    return RELEASED


def test_all_the_released_runs_are_found(released):
    assert len(RUNS) - len(list(KEPT.iterdir())) >= 80


@pytest.mark.slow
@pytest.mark.parametrize("stored", RUNS, ids=lambda folder: "/".join(folder.parts[-4:]))
def test_a_stored_run_loads_compares_plots_and_reports(robo, stored):
    run = robo_cli.load(copy_of(stored, "run"))
    header, *rows = run.rows()
    for row, written in zip(rows, csv_rows(Path("run/scores.csv").read_text("utf-8")), strict=True):
        cells = dict(zip(header, row, strict=True))
        for name in {"recall", "precision", "f1", "value"} & written.keys():
            assert cells[name] == (float(written[name]) if written[name] else None)
    assert Path(robo("plot", "run", "--format=svg").stdout.splitlines()[0]).is_relative_to("run")
    assert "<table>" in Path(robo("report", "run").stdout.strip()).read_text("utf-8")
    if len(run.systems) == 1 or "scoring-axis" in stored.parts:
        assert robo.error("compare", "run")
    else:
        for record in json.loads(robo("compare", "run", "--format=json").stdout):
            mean = run.means(record["metric"], record["statistic"])[record["system"]]
            assert record["mean"] == mean.value
    for rating in (name for name, scale in run.metrics.items() if scale.given):
        assert rating in robo("correlate", "run", "--against", rating).stdout
    for field in run.fields.keys() & {"domain", "desk"}:
        assert f"by {field}" in robo("compare", "run", "--by", field).stdout


def test_format_1_tells_a_sweep_named_score_from_scored_summaries(released):
    sweep, scored = (
        robo_cli.load(released / "0.1.0" / k) for k in ("sweep-named-score", "score-table")
    )
    assert (sweep.scored_only, sweep.systems[0].budget) == (False, "20 words")
    assert (scored.scored_only, scored.systems[0].budget) == (True, None)


@pytest.mark.parametrize("file", ["summaries.jsonl", "run.json"])
def test_force_sets_a_damaged_run_aside(robo, file):
    folder = copy_of(KEPT / "evaluate-1", "out/evaluate/demo")
    write(folder / file, "{")
    damaged = snapshot(folder)
    assert robo.error("evaluate", "--output=out") and snapshot(folder) == damaged
    robo("evaluate", "--output=out", "--force")
    assert robo_cli.load("out").names == ["robo"]
    assert snapshot(folder / ".robo" / "replaced") == damaged


@pytest.mark.parametrize("command", ["plot", "report"])
def test_one_damaged_run_does_not_stop_the_others(robo, command):
    copy_of(KEPT / "evaluate-3", "out/good")
    write(copy_of(KEPT / "evaluate-2", "out/bad") / "scores.csv", "system\n")
    result = robo.status(command, "out")
    assert result.exit_code == 1 and f"{Path('out/bad')} are damaged" in result.stderr
    assert Path(result.stdout.splitlines()[0]).is_file()
    assert "damaged" in robo.error("compare", "out")


def test_a_direction_that_format_2_did_not_record_stays_unknown(robo, released):
    old = copy_of(released / "0.2.0" / "score-given-errors", "old")
    table = robo("compare", old, "--format=markdown").stdout
    assert "| 3.50" in table and "**3.50" not in table and "**0.00" not in table
    assert "errors:lower" in robo.error("compare", old, "--baseline=old", "--fail-if-worse")
    found = robo_cli.correlate(old, against="errors")
    assert not any(row.best for row in found.rows)
    shutil.copy(CASES / "errors.jsonl", ".")
    robo("score", "errors.jsonl", "--given=errors:lower", "--output=new")
    for runs in ("old", "new"), ("new", "old"):
        assert robo_cli.compare(*runs).run.metrics["errors"].better == "lower"
    robo("score", "errors.jsonl", "--given=errors", "--output=wrong")
    assert "when lower in another" in robo.error("compare", "new", "wrong")
