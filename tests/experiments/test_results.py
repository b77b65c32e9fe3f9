import json
import os
import subprocess
import textwrap
from pathlib import Path

import numpy as np
import pytest
from helpers import ARTICLES, ROBO, ROOT, csv_rows, small_corpus, snapshot, write, write_jsonl
from samples import paragraph

import robo_cli
from robo_cli.experiments import parallel, runner, store
from robo_cli.summarizers import lexrank, pool

FOLDER = Path("results/grid/demo")


@pytest.fixture
def grid():
    return write("grid.yaml", "measure: [robo, cosine]\nlambda: [0.2, 0.5, 0.8]")


def count_calls(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: calls.append(1) or original(*arguments))
    return calls


def test_a_sweep_shares_its_work_and_equals_single_evaluations(robo, grid, monkeypatch):
    ranked = count_calls(monkeypatch, lexrank, "lexrank")
    split = count_calls(monkeypatch, pool, "split_sentences")
    robo("sweep", grid)
    assert (len(ranked), len(split)) == (4 * 2, 4 * 4)
    [run] = store.find_runs([Path("results")])
    for system, scores in zip(run.systems, run.scores, strict=True):
        assert np.array_equal(scores, robo_cli.evaluate("demo", **system.point).scores[0])


def test_axes_of_any_setting_equal_single_evaluations():
    axes = {
        "rouge_tokens": ["ascii", "unicode"],
        "stem": [True, False],
        "idf": ["corpus", "none"],
        "words": [30, 60],
        "method": ["best", "centroid"],
    }
    run = robo_cli.evaluate("demo", **axes)
    for system, scores in list(zip(run.systems, run.scores, strict=True))[::3]:
        assert np.array_equal(scores, robo_cli.evaluate("demo", **system.point).scores[0])
    assert set(run.frame().columns) >= {"rouge-tokens", "stem", "system", "recall"}


def test_running_again_works_and_other_settings_take_force(robo, grid):
    robo("sweep", grid)
    write(FOLDER / "notes.txt", "mine")
    before = snapshot("results")
    robo("sweep", grid)
    assert "--force" in robo.error("sweep", grid, "--words=50")
    assert snapshot("results") == before
    robo("sweep", grid, "--corpus", small_corpus("other.jsonl", 2))
    robo("sweep", grid, "--words=50", "--force")
    assert json.loads((FOLDER / "run.json").read_text())["settings"]["words"] == 50
    assert (FOLDER / "notes.txt").read_text() == "mine"
    assert "--force" in robo.error("sweep", grid, "--corpus", small_corpus("other.jsonl", 3))


def test_another_programs_files_are_never_replaced(robo, grid):
    write(FOLDER / "scores.csv", "precious")
    assert "not robo's" in robo.error("sweep", grid, "--force")
    assert snapshot("results") == {"grid/demo/scores.csv": b"precious"}


def test_an_interrupted_sweep_resumes(robo, grid, monkeypatch):
    robo("sweep", grid, "--output=whole")
    done, original = [], runner.ClusterJob.__call__

    def interrupted(job, threads=1):
        done.append(job.cluster.id)
        if len(done) == 3:
            raise robo_cli.RoboError("stop")
        return original(job)

    monkeypatch.setattr(runner.ClusterJob, "__call__", interrupted)
    robo.error("sweep", grid)
    [journal] = Path("results/grid").iterdir()
    with journal.open("ab") as file:
        file.write(b'["half a li')
    assert "resuming: 2 of 4" in robo("sweep", grid).stderr
    assert done == ["crue", "hopital", "tableau", "tableau", "verrerie"]
    assert snapshot("results") == snapshot("whole")


@pytest.mark.parametrize("renames", range(6))
def test_a_kill_at_any_rename_leaves_one_whole_run(robo, grid, monkeypatch, renames):
    robo("sweep", grid)
    robo("sweep", grid, "--k=1", "--measure=robo", "--output=new")
    old, new = (store.load(folder).scores.tolist() for folder in (FOLDER, Path("new/grid/demo")))
    allowed = iter(range(renames))

    def mortal(source, target):
        if next(allowed, None) is None:
            raise OSError("killed")
        os.replace(source, target)  # noqa: PTH105

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", mortal)
        patch.setattr(Path, "replace", mortal)
        (robo if renames == 5 else robo.error)("sweep", grid, "--k=1", "--measure=robo", "--force")
    [left] = store.find_runs([Path("results")])
    assert left.scores.tolist() == (new if renames else old)
    robo("sweep", grid, "--k=1", "--measure=robo", "--force")
    assert snapshot("results") == snapshot("new")


def test_damaged_and_newer_results_are_named(robo, grid):
    robo("sweep", grid)
    write(FOLDER / "scores.csv", (FOLDER / "scores.csv").read_text().rsplit("\n", 3)[0])
    assert "damaged" in robo.error("plot", "results")
    write(
        FOLDER / "run.json", (FOLDER / "run.json").read_text().replace('"format": 1', '"format": 2')
    )
    assert "upgrade robo" in robo.error("plot", "results")


def test_stored_results_of_format_1_still_open(robo):
    stored = ROOT / "tests" / "experiments" / "format-1"
    [row] = csv_rows(robo("compare", stored, "--format=csv").stdout)
    written = [
        r for r in csv_rows((stored / "scores.csv").read_text()) if r["system"] == row["system"]
    ]
    assert float(row["mean"]) == pytest.approx(np.mean([float(r["recall"]) for r in written]))
    robo("report", stored, "--output=page.html")
    assert "Orvanne" in Path("page.html").read_text()


def test_select_on_dev_and_report_on_test(robo):
    robo("sweep", ROOT / "configs" / "tuned.yaml")
    grid, chosen = store.find_runs([Path("results")])
    best = grid.systems[int(grid.values().mean(axis=1).argmax())]
    assert (grid.corpus.split, chosen.corpus.split, chosen.systems[0].name) == (
        "dev",
        "test",
        best.name,
    )
    assert np.array_equal(chosen.scores, robo_cli.evaluate("demo", **best.point).scores)
    assert "lacks one" in robo.error(
        "sweep", ROOT / "configs" / "tuned.yaml", "--corpus", small_corpus("c.jsonl", 2)
    )


def test_the_same_bytes_whatever_the_hash_seed():
    def run(seed):
        command = [
            *ROBO,
            "evaluate",
            "--method=all",
            "--measure=all",
            "--metric=all",
            "--format=json",
            f"--output={seed}",
        ]
        return subprocess.check_output(
            command, env=os.environ | {"PYTHONHASHSEED": seed}
        ), snapshot(seed)

    assert run("1") == run("2")


def test_the_same_bytes_on_several_processes(robo, grid, monkeypatch):
    small_corpus("c.jsonl", 60)
    robo("sweep", grid, "--corpus=c.jsonl", "--workers=1", "--output=alone")
    monkeypatch.setattr(parallel, "_WORTH_PROCESSES", 0)
    here = count_calls(monkeypatch, lexrank, "lexrank")
    robo("sweep", grid, "--corpus=c.jsonl", "--workers=2", "--output=shared")
    assert snapshot("alone") == snapshot("shared") and len(here) < 2 * 60


def test_other_vectors_or_another_function_are_other_settings(robo):
    arguments = "evaluate", "--vectors", write("v.vec", "crue 1 0\n"), "--output=out"
    robo(*arguments)
    robo("evaluate", "--vectors", Path("v.vec").absolute(), "--output=out", "--words=100")
    write("v.vec", "crue 0 1\n")
    assert "--force" in robo.error(*arguments)
    robo_cli.evaluate("demo", measure=lambda a, b: 1, output="own")
    with pytest.raises(robo_cli.RoboError, match="--force"):
        robo_cli.evaluate("demo", measure=lambda a, b: 0, output="own")


def test_a_method_scores_the_same_beside_another():
    # With its dateline the story has a new number. Without it, it only repeats.
    story = ARTICLES[0].splitlines()[1]
    dated = f"PARIS (AFP 7) - {story}"
    record = {"documents": [dated, *ARTICLES[1:]], "known": [story]}
    corpus = write_jsonl("c.jsonl", [record | {"references": [story]}])
    together = robo_cli.evaluate(corpus, method=["lexrank", "best"], words=50)
    alone = robo_cli.evaluate(corpus, method="best", words=50)
    assert np.array_equal(together.scores[1], alone.scores[0])


def test_vectors_reach_words_that_wrapping_cut_in_two():
    wrapped = "\n".join(textwrap.wrap(paragraph("zh"), 18))
    corpus = write_jsonl("c.jsonl", [{"documents": [wrapped], "references": [paragraph("zh")]}])
    run = robo_cli.evaluate(corpus, vectors=write("v.vec", "城市 1 0\n"))
    assert run.means("rouge1")["robo"].value == 1


def test_any_repeated_option_is_an_axis(robo):
    rows = csv_rows(robo("evaluate", "--k=1", "--k=2", "--metric=rouge2", "--format=csv").stdout)
    assert {row["system"] for row in rows} == {"robo k=1", "robo k=2"}


def test_a_config_is_the_same_under_another_spelling_of_its_path(robo):
    write("v.vec", "crue 1 0\n")
    config = write("v.yaml", "vectors: [none, v.vec]")
    assert robo("sweep", config).stdout == robo("sweep", config.absolute()).stdout


def test_results_stay_out_of_their_corpus(robo):
    write("flood/a.txt", ARTICLES[0])
    write("flood/references/a.txt", ARTICLES[1])
    before = snapshot(".")
    assert "inside the corpus" in robo.error("sweep-k", "--corpus=.")
    assert snapshot(".") == before and not Path("results").exists()
