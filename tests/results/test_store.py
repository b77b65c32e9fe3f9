"""Stored results: what may replace them, how a run resumes, and every released format."""

import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from helpers import (
    ARTICLES,
    ROOT,
    count_calls,
    csv_rows,
    scores_of,
    small_corpus,
    snapshot,
    write,
    write_jsonl,
)

import robo_cli
from robo_cli.running import runner

FOLDER = Path("results/grid/demo")
KEPT = ROOT / "tests" / "results" / "stored"
STORED = [KEPT / name for name in ("evaluate-1", "evaluate-2", "score-3", "evaluate-3")]


@pytest.fixture
def grid():
    return write("grid.yaml", "measure: [robo, cosine]\nlambda: [0.2, 0.5, 0.8]")


@pytest.fixture
def stop_at(monkeypatch):
    """Makes the job of this number fail, and lists the clusters that jobs were begun on."""

    def arrange(number):
        begun, work = [], runner.do_job

        def failing(systems, metrics, answers, job, threads):
            begun.append(job.records.ids[0])
            if len(begun) == number:
                raise robo_cli.RoboError("stop")
            return work(systems, metrics, answers, job, threads)

        monkeypatch.setattr(runner, "do_job", failing)
        return begun

    return arrange


def test_running_again_works_and_other_settings_take_force(robo, grid):
    robo("sweep", grid)
    write(FOLDER / "notes.txt", "mine")
    before = snapshot("results")
    robo("sweep", grid)
    assert "--force" in robo.error("sweep", grid, "--words=50")
    assert snapshot("results") == before
    robo("sweep", grid, "--corpus", small_corpus("other.jsonl", 2))
    robo("sweep", grid, "--words=50", "--force")
    assert json.loads((FOLDER / "run.json").read_text("utf-8"))["settings"]["words"] == 50
    assert (FOLDER / "notes.txt").read_text("utf-8") == "mine"
    assert "--force" in robo.error("sweep", grid, "--corpus", small_corpus("other.jsonl", 3))


def test_another_programs_files_are_never_replaced(robo, grid):
    write(FOLDER / "scores.csv", "precious")
    assert "not robo's" in robo.error("sweep", grid, "--force")
    assert snapshot("results") == {"grid/demo/scores.csv": b"precious"}


def test_edited_scores_are_replaced_only_by_force(robo, grid):
    robo("sweep", grid)
    edited = (FOLDER / "scores.csv").read_text("utf-8") + "my note\n"
    write(FOLDER / "scores.csv", edited)
    assert "was edited" in robo.error("sweep", grid)
    assert (FOLDER / "scores.csv").read_text("utf-8") == edited
    robo("sweep", grid, "--force")
    assert "my note" not in (FOLDER / "scores.csv").read_text("utf-8")


def test_figures_of_replaced_results_go_unless_edited(robo):
    command = "evaluate", "--corpus", small_corpus("c.jsonl", 3), "--output=out"
    robo(*command)
    figure, edited, page = (
        Path(robo(*shown, "out").stdout.strip())
        for shown in (["plot"], ["plot", "--format=svg"], ["report"])
    )
    write(edited, "mine")
    robo(*command)
    assert figure.exists() and page.exists()
    small_corpus("c.jsonl", 4)
    notices = robo(*command, "--force").stderr
    assert not figure.exists() and not page.exists() and edited.read_text("utf-8") == "mine"
    assert "removed" in notices and "systems.svg in" in notices


def test_an_interrupted_sweep_resumes(robo, grid, stop_at):
    robo("sweep", grid, "--output=whole")
    begun = stop_at(3)
    robo.error("sweep", grid)
    assert "resuming: 2 of 4" in robo("sweep", grid).stderr
    assert begun == ["crue", "hopital", "tableau", "tableau", "verrerie"]
    assert snapshot("results") == snapshot("whole")


def test_a_paragraph_break_changes_the_checksum_and_is_not_resumed_over(robo, stop_at):
    def corpus(gap):
        text = f"The dam held{gap}and the town was dry. Nobody left."
        rows = [{"documents": [text], "references": ["The dam held"]}] * 2
        return write_jsonl("c.jsonl", rows)

    def command(gap, output):
        lead = "--method=lead", "--max-sentences=1"
        return "evaluate", "--corpus", corpus(gap), *lead, "--output", output

    robo(*command("\n", "wrapped"))
    robo(*command("\n\n", "fresh"))
    assert robo_cli.load("wrapped").signature != robo_cli.load("fresh").signature
    stop_at(2)
    robo.error(*command("\n", "resumed"))
    robo(*command("\n\n", "resumed"))
    assert snapshot("resumed") == snapshot("fresh") != snapshot("wrapped")


def test_every_part_of_a_cluster_changes_the_checksum():
    plain = {"documents": ["The dam held."], "references": ["It held."]}
    changes = [
        {},
        {"query": "dam"},
        {"known": ["It rained."]},
        {"references": ["No."]},
        {"id": "x"},
    ]
    runs = [robo_cli.evaluate([plain | change]) for change in changes]
    assert len({run.corpus.checksum for run in runs}) == len(changes)


def test_the_order_of_references_is_signed_only_where_it_can_change_a_score():
    def both_ways(**settings):
        tied = ["a", "a b c d"]
        runs = [robo_cli.score(["a b"], [order], **settings) for order in (tied, tied[::-1])]
        return [(run.signature, run.means("rouge1", "recall")["system"].value) for run in runs]

    first, second = both_ways(rouge_like="rouge-score")
    assert first[0] != second[0] and first[1] != second[1]
    first, second = both_ways(pooling="best-f1")
    assert first == second


# The draft is sealed, the four old files are set aside, and they and the record move into place.
ALL_RENAMES = 10


@pytest.mark.parametrize("renames", range(ALL_RENAMES + 1))
def test_a_kill_at_any_rename_leaves_one_whole_run(robo, grid, monkeypatch, renames):
    again = "sweep", grid, "--k=1", "--measure=robo", "--force"
    robo("sweep", grid)
    robo(*again, "--output=new")
    old, new = (robo_cli.load(folder).frame() for folder in ("results", "new"))
    allowed = iter(range(renames))

    def mortal(source, target):
        if next(allowed, None) is None:
            raise OSError("killed")
        os.replace(source, target)  # noqa: PTH105

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", mortal)
        patch.setattr(Path, "replace", mortal)
        (robo if renames == ALL_RENAMES else robo.error)(*again)
    assert robo_cli.load("results").frame().equals(new if renames else old)
    robo(*again)
    assert snapshot("results") == snapshot("new")


def test_damaged_and_newer_results_are_named(robo, grid):
    robo("sweep", grid)
    write(FOLDER / "scores.csv", (FOLDER / "scores.csv").read_text("utf-8").rsplit("\n", 3)[0])
    assert "damaged" in robo.error("plot", "results")
    description = json.loads((FOLDER / "run.json").read_text("utf-8"))
    write(FOLDER / "run.json", json.dumps(description | {"format": 99}))
    assert "upgrade robo" in robo.error("plot", "results")


@pytest.mark.parametrize("stored", STORED, ids=lambda folder: folder.name)
def test_every_released_format_opens_whole(robo, stored):
    run, written = robo_cli.load(stored), csv_rows((stored / "scores.csv").read_text("utf-8"))
    header, *rows = run.rows()
    cells = [["" if cell is None else str(cell) for cell in row] for row in rows]
    assert [dict(zip(header, row, strict=True)) for row in cells] == written
    robo("report", stored, "--output=page.html")
    assert "Orvanne" in Path("page.html").read_text("utf-8")


@pytest.mark.parametrize("stored", STORED, ids=lambda folder: folder.name)
def test_every_released_format_compares_with_a_new_run(stored):
    old = robo_cli.load(stored)
    scoring = {name: old.settings[name] for name in ("rouge-tokens", "split")}
    new = robo_cli.evaluate("demo", method="random", metric="rouge2", **scoring)
    contrast = robo_cli.compare(old, new).contrasts[-1]
    [ours], [theirs, *_] = (run.means(*contrast.quantity).values() for run in (new, old))
    gap = ours.value - theirs.value
    assert contrast.system == "random" and contrast.difference.value == pytest.approx(gap)
    with pytest.raises(robo_cli.RoboError, match="pooling all against best-f1"):
        robo_cli.compare(old, robo_cli.evaluate("demo", pooling="best-f1", **scoring))


def test_a_run_of_format_1_is_run_again_without_force_and_kept(robo):
    old = robo_cli.load(STORED[0])
    folder = Path("out", old.name, "demo")
    shutil.copytree(STORED[0], folder)
    settings = {name: value for name, value in (old.settings | old.axes).items() if value != "auto"}
    robo_cli.evaluate("demo", output="out", **settings)
    assert json.loads((folder / "run.json").read_text("utf-8"))["format"] == 3
    assert snapshot(folder / ".robo" / "replaced") == snapshot(STORED[0])


def test_a_stored_run_equals_the_one_returned():
    run = robo_cli.evaluate(
        "demo", method=["lead", "oracle"], metric=["rouge2", "words"], output="o"
    )
    stored = robo_cli.load("o")
    assert stored.frame().equals(run.frame()) and stored.metrics == run.metrics
    assert np.array_equal(stored.systems[1].lengths, run.systems[1].scores["words"][:, 0])
    assert scores_of(stored, 1) == scores_of(run, 1) and stored.systems[1].ceiling


def test_other_vectors_or_another_function_are_other_settings(robo):
    arguments = "evaluate", "--vectors", write("v.vec", "crue 1 0\n"), "--output=out"
    robo(*arguments)
    robo("evaluate", "--vectors", Path("v.vec").absolute(), "--output=out")
    write("v.vec", "crue 0 1\n")
    assert "--force" in robo.error(*arguments)
    robo_cli.evaluate("demo", measure=lambda a, b: 1, output="own")
    with pytest.raises(robo_cli.RoboError, match="`force=`"):
        robo_cli.evaluate("demo", measure=lambda a, b: len(a) * len(b), output="own")


def test_results_stay_out_of_their_corpus(robo):
    write("flood/a.txt", ARTICLES[0])
    write("flood/references/a.txt", ARTICLES[1])
    before = snapshot(".")
    assert "inside the corpus" in robo.error("sweep-k", "--corpus=.")
    assert snapshot(".") == before and not Path("results").exists()


def test_outside_summaries_record_no_method_and_a_new_system_goes_beside_them(robo, monkeypatch):
    write("ref.txt", "a b c d\ne f g h\n")
    for name, text in ("one", "a b\ne f\n"), ("two", "a b c\ne f g\n"):
        write(f"{name}.txt", text)
    common = "--reference=ref.txt", "--line-by-line", "--output=out"
    robo("score", "one.txt", *common)
    assert "method" not in robo_cli.load("out").settings
    first = snapshot("out/score/references")
    robo("score", "one.txt", "two.txt", *common)
    jobs = count_calls(monkeypatch, runner, "do_job")
    assert snapshot("out/score/references") == first
    [row] = csv_rows(robo("compare", "out", "--format=csv").stdout)
    assert (row["system"], row["against"], row["statistic"]) == ("two", "one", "f1")
    assert "together-systems.png" in robo("plot", "out").stdout
    page = Path(robo("report", "out").stdout.strip()).read_text("utf-8")
    assert page.count("<section") == 1 and "against one" in page and not jobs
    write("one.txt", "a\ne\n")
    assert "other data" in robo.error("score", "one.txt", *common)


def test_python_expands_a_tilde_in_the_output(monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(Path("home").resolve()))
    robo_cli.score(["a"], ["a"], output="~/scored")
    robo_cli.evaluate("demo", method="lead", output="~/made")
    assert Path("home/scored").is_dir() and Path("home/made").is_dir()


def test_format_3_keeps_fields_gaps_and_reasons(robo):
    run = robo_cli.load(STORED[2])
    assert run.fields["desk"] == ["news", "culture"] * 2 and min(run.source_lengths) > 100
    assert run.scored_only and run.metrics["errors"].better == "lower"
    assert (
        np.isnan(run.values(run.quantity("errors"))).tolist() == [[False, True, False, False]] * 2
    )
    robo("report", STORED[2], "--output=page.html")
    assert "One line for each sentence." in Path("page.html").read_text("utf-8")


def test_a_rating_of_format_2_opens_as_one():
    run = robo_cli.load(KEPT / "score-2")
    assert {name: scale.given for name, scale in run.metrics.items()} == {
        "rouge2": False,
        "words": False,
        "human": True,
    }
    assert run.scored_only and run.metrics["human"].better == "neither"
