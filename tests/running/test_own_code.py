"""The user's own method and metric, beside robo's."""

import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from helpers import ARTICLES, ROBO, csv_rows, scores_of, small_corpus, write, write_jsonl

import robo_cli
from robo_cli import parallel

MINE = """
import os, pathlib, time
from robo_cli.errors import notice

def opening(documents, words):
    print("working")
    return " ".join(documents[0].split()[:words])

def bleu4(summary, references, documents):
    return len(summary) + len(references) / 10 + len(documents) / 100

def fragile(summary, references, documents):
    with open("calls.txt", "a") as calls:
        calls.write("x")
    return 1 / (len(documents) != 4 or "tableau" not in documents[0] or os.path.exists("mended"))

fragile.version = 1

def slow(documents, words):
    pathlib.Path(f"{os.getpid()}.pid").touch()
    notice("a \\x1b[2J name")
    time.sleep(0.06)
    return "Une phrase."
"""


@pytest.fixture(autouse=True)
def mine():
    write("mine.py", MINE)


def test_they_appear_in_every_table_figure_and_page(robo):
    own = "--method=lead", "--method=mine:opening", "--metric=rouge2,mine:bleu4", "--metric=words"
    rows = csv_rows(robo("evaluate", *own, "--words=20", "--output=out", "--format=csv").stdout)
    found = {
        row["metric"]: row for row in rows if (row["system"], row["cluster"]) == ("opening", "crue")
    }
    summary = " ".join(ARTICLES[0].split()[:20])
    assert float(found["bleu4"]["value"]) == pytest.approx(len(summary) + 0.24)
    assert (found["words"]["value"], found["bleu4"]["recall"], found["rouge2"]["value"]) == (
        "20.0",
        "",
        "",
    )
    for style in "text", "csv", "json", "markdown", "latex":
        shown = robo("compare", "out", "--format", style).stdout
        assert "opening" in shown and "bleu4" in shown
    assert "systems-bleu4.png" in robo("plot", "out").stdout
    assert "Differences in bleu4" in Path(robo("report", "out").stdout.strip()).read_text("utf-8")


def test_one_that_raises_is_named_and_finished_clusters_are_kept(robo):
    command = "evaluate", "--metric=mine:fragile", "--output=out"
    message = robo.error(*command)
    assert (
        "fragile, on cluster tableau, raised ZeroDivisionError" in message and "mine.py" in message
    )
    write("mended", "")
    assert "resuming: 2 of 4" in robo(*command).stderr
    assert Path("calls.txt").read_text("utf-8") == "xxx" + "xx"


def test_a_new_version_is_never_resumed_over(robo):
    robo.error("evaluate", "--metric=mine:fragile", "--output=out")
    write("mine.py", MINE.replace("return 1 / (", "return 2 + 0 * (").replace("n = 1", "n = 2"))
    del sys.modules["mine"]
    robo("evaluate", "--metric=mine:fragile", "--output=out")
    assert scores_of(robo_cli.load("out")) == {"fragile": [[2]] * 4}


def test_nor_is_an_edited_method(robo):
    def shorter(documents, words):
        return "Un mot" if "tableau" not in documents[0] else 1 / 0

    shorter.__name__ = "opening"
    with pytest.raises(robo_cli.RoboError):
        robo_cli.evaluate(method=shorter, metric="words", output="out")
    robo("evaluate", "--method=mine:opening", "--metric=words", "--output=out")
    assert min(robo_cli.load("out").systems[0].lengths) > 2


@pytest.mark.parametrize("result", ["0.5", float("nan"), {"style": "good"}])
def test_a_metric_must_give_a_number(result):
    with pytest.raises(robo_cli.RoboError, match="not a finite number"):
        robo_cli.score(["a"], ["a"], metric=lambda *_: result)


def test_a_config_never_loads_code(robo):
    for line in "method: mine:opening", "metric: [mine:bleu4]", "measure: mine:opening":
        assert "is code" in robo.error("sweep", write("c.yaml", line))
    assert "mine" not in sys.modules
    assert "cannot load mine:absent" in robo.error("evaluate", "--method=mine:absent")


def test_workers_run_them_and_send_their_notices_back(robo, monkeypatch):
    command = "evaluate", "--corpus", small_corpus("c.jsonl", 12), "--method=mine:slow"
    command += "--metric=mine:bleu4", "--format=csv"
    alone = robo(*command, "--workers=1")
    monkeypatch.setattr(parallel, "_MIN_SECONDS_LEFT", 0)
    shared = robo(*command, "--workers=2")
    assert len(list(Path().glob("*.pid"))) > 1
    assert (shared.stdout, shared.stderr) == (alone.stdout, alone.stderr)
    assert shared.stderr.count("name") == 1 and "\x1b" not in shared.stderr


@pytest.mark.slow
@pytest.mark.parametrize("end", [subprocess.Popen.terminate, subprocess.Popen.kill])
def test_workers_end_with_their_parent(end):
    write_jsonl("c.jsonl", [{"documents": ["Une phrase."], "references": ["Une"]}] * 5_000)
    command = [*ROBO, "evaluate", "--corpus=c.jsonl", "--method=mine:slow", "--workers=3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        while len(list(Path().glob("*.pid"))) < 3:
            assert run.poll() is None
            time.sleep(0.05)
        end(run)
        # The pipes close only when every worker has gone.
        _, errors = run.communicate(timeout=30)
    assert b"Traceback" not in errors


def test_the_library_in_memory_gives_plain_data():
    def first(documents, words):
        return documents[0]

    corpus = [{"documents": ["a b", "c"], "references": ["a b c d"]}, *robo_cli.read_corpus("demo")]
    run = robo_cli.evaluate(corpus, method=[first, "lead"], metric=["rouge1", lambda *_: 2])
    copy = pickle.loads(pickle.dumps(run))
    assert copy.frame().equals(run.frame()) and copy.systems[0].scores["rouge1"][0, 0] == 0.5
    assert (
        "&lt;lambda&gt;" in copy._repr_html_() and "<table" in robo_cli.compare(run)._repr_html_()
    )


def test_runs_from_several_threads_equal_one_alone():
    def run(_):
        return robo_cli.evaluate("demo", method=["lexrank", "icsi"], metric="all").frame()

    with ThreadPoolExecutor(4) as threads:
        first, *others = threads.map(run, range(4))
    assert all(first.equals(other) for other in [*others, run(0)])


def test_results_know_a_function_by_the_name_that_it_was_given_under(robo):
    robo(
        "evaluate",
        "--method=lead",
        "--method=mine:opening",
        "--metric=words,mine:bleu4",
        "--output=out",
    )
    del sys.modules["mine"]
    chosen = "out", "--metric=mine:bleu4", "--baseline=mine:opening"
    assert "Differences in bleu4, against opening" in robo("compare", *chosen).stdout
    page = Path(robo("report", *chosen, "--system=lead").stdout.strip()).read_text("utf-8")
    assert "Differences in bleu4, against opening" in page
    assert "metric  bleu4" in robo("correlate", "out", "--against=mine:bleu4").stdout
    assert "mine" not in sys.modules


def test_python_takes_the_function_itself_for_its_name():
    def first(documents, words):
        return documents[0]

    def letters(summary, references, documents):
        return len(summary)

    run = robo_cli.evaluate("demo", method=["lead", first], metric=["words", letters])
    assert run.means(letters) == run.means("letters")
    [contrast] = robo_cli.compare(run, metric=letters, baseline=first).contrasts
    assert (contrast.against, contrast.quantity.metric) == ("first", "letters")
    assert robo_cli.correlate(run, against=letters).against.metric == "letters"


def test_a_sweep_calls_a_method_once_for_each_cluster_and_budget():
    budgets = []

    def counted(documents, words):
        budgets.append(words)
        return "Un mot"

    robo_cli.evaluate("demo", method=counted, k=[1, 1.5, 2], words=[10, 20])
    assert sorted(budgets) == [10] * 4 + [20] * 4


def test_a_large_grid_shows_every_metric(robo):
    shown = robo("sweep-k", "--metric=rouge2,mine:bleu4").stdout
    assert "of 20 systems, by ROUGE-2 recall" in shown and "bleu4" in shown.splitlines()[1]


def test_a_model_that_is_loaded_on_first_use_is_no_change_of_code():
    model = None

    def lazy(summary, references, documents):
        nonlocal model
        model = model or "loaded"
        return len(summary)

    first, again = (robo_cli.score(["a"], ["a"], metric=lazy, output="out") for _ in range(2))
    assert first.signature == again.signature


def test_code_that_exits_is_an_error(robo):
    write("script.py", "raise SystemExit(0)")
    assert "cannot load script:f: SystemExit" in robo.error("evaluate", "--method=script:f")
    with pytest.raises(robo_cli.RoboError, match="on cluster 1, raised SystemExit"):
        robo_cli.score(["a"], ["a"], metric=lambda *_: sys.exit(0))


def test_a_metric_names_a_real_end_and_keeps_its_small_differences():
    def small(summary, references, documents):
        return len(summary) / 1000

    small.better = "low"
    with pytest.raises(robo_cli.RoboError, match="give one of higher, lower, neither"):
        robo_cli.score(["a"], ["a"], metric=small)
    small.better = "lower"
    run = robo_cli.score({"a": ["x"], "b": ["xy"]}, ["x"], metric=small)
    assert "| **0.0010** |\n| b | 1.0 | 0.0020 |" in robo_cli.table(run, "markdown")


def test_a_signal_to_end_is_not_blamed_on_the_function():
    write("ends.py", "import signal\ndef f(*_): signal.raise_signal(signal.SIGTERM)")
    ended = subprocess.run([*ROBO, "evaluate", "--method=ends:f"], capture_output=True)
    assert ended.returncode == 128 + signal.SIGTERM and b"Error" not in ended.stderr
