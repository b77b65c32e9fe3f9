"""The table for a paper: what it shows, and that it compiles and fits."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from helpers import csv_rows, small_corpus, write

import robo_cli

REFERENCES = [f"a{n} b c d e f" for n in range(12)]
SYSTEMS = {
    "short": [f"a{n} b c" for n in range(12)],
    "long": [f"a{n} b c d {'x ' * 20}" for n in range(12)],
}


def markdown_rows(text):
    return [line[2:-2].split(" | ") for line in text.splitlines() if line.startswith("| ")]


def test_f1_is_compared_unless_lengths_are_held_alike(robo):
    def statistic(run):
        return robo_cli.compare(run).quantities[0].statistic

    assert statistic(robo_cli.score(SYSTEMS, REFERENCES)) == "f1"
    assert statistic(robo_cli.score(SYSTEMS, REFERENCES, limit_words=3)) == "recall"
    for settings, expected in [
        ({}, "recall"),
        ({"max_sentences": 3}, "f1"),
        ({"words": [30, 60]}, "f1"),
        ({"method": ["lead", lambda documents, words: " ".join(documents)]}, "f1"),
    ]:
        run = robo_cli.evaluate("demo", **{"method": ["lead", "best"]} | settings)
        assert statistic(run) == expected
    assert "ROUGE-2 precision" in robo("evaluate", "--k=1", "--k=2", "--statistic=precision").stdout


def test_points_lengths_bold_and_marks():
    def cost(summary, references, documents):
        return len(summary.split())

    cost.better = "lower"
    run = robo_cli.score(SYSTEMS, REFERENCES, metric=["rouge1", "words", cost])
    assert markdown_rows(robo_cli.table(run, "markdown")) == [
        ["System", "ROUGE-1", "words", "cost"],
        ["short", "**66.67**", "3.00", "**3.00**"],
        ["long", "26.67 †", "24.00 †", "24.00 †"],
    ]
    by_recall = robo_cli.table(run, "markdown", statistic="recall")
    assert markdown_rows(by_recall)[2][1] == "**66.67** †" and "shown as recall" in by_recall
    wins = {c.quantity.metric: c.wins for c in robo_cli.compare(run).contrasts}
    assert wins == {"rouge1": 0, "words": 12, "cost": 0}


def test_neither_a_ceiling_nor_an_unlike_score_is_bold(robo):
    methods = "--method=lead", "--method=oracle", "--method=random"
    _, lead, oracle, chance = markdown_rows(robo("evaluate", *methods, "--format=markdown").stdout)
    assert "**" in lead[2] + chance[2] and "**" not in oracle[2]
    unlike = robo("evaluate", "--pooling=all", "--pooling=best-f1", "--format=markdown").stdout
    assert "**" not in unlike and unlike.count("Signature of") == 2


def test_every_metric_asked_for_is_compared(robo):
    robo_cli.score(SYSTEMS, REFERENCES, output="out")
    rows = csv_rows(
        robo("compare", "out", "--metric=rouge1", "--metric=rouge2", "--format=csv").stdout
    )
    assert [row["metric"] for row in rows] == ["rouge1", "rouge2"]
    assert "has no rougeL" in robo.error("compare", "out", "--metric=rougeL")


def test_runs_are_paired_by_cluster_whatever_their_order():
    corpus = robo_cli.read_corpus("demo")
    runs = (robo_cli.evaluate(clusters, method="lead") for clusters in (corpus, corpus[::-1]))
    assert {contrast.ties for contrast in robo_cli.compare(*runs).contrasts} == {4}


def test_a_comparison_corrects_p_and_keeps_each_length():
    runs = [robo_cli.score({name: texts}, REFERENCES) for name, texts in SYSTEMS.items()]
    found = robo_cli.compare(
        *runs, robo_cli.score({"copy": REFERENCES}, REFERENCES), metric="rouge1"
    )
    assert [(c.p, c.p_holm) for c in found.contrasts] == [(2 / 2**12, 4 / 2**12)] * 2
    _, *rows = markdown_rows(robo_cli.table(found, "markdown"))
    assert [row[1] for row in rows] == ["3.0", "24.0", "6.0"]


def test_a_baseline_in_another_run_is_honoured_by_the_report(robo):
    robo("evaluate", "--method=lead", "--output=out")
    robo("evaluate", "--method=best", "--output=out/more")
    robo("sweep-k", "--rouge-tokens=unicode", "--output=out")
    page = Path(robo("report", "out", "--baseline=best").stdout.strip()).read_text("utf-8")
    assert page.count("<section") == page.count("recall, against best") == 2


@pytest.mark.slow
@pytest.mark.parametrize("size", ["10pt", "11pt", "12pt"])
def test_latex_compiles_and_fits_an_article(robo, require, size):
    names = ["W" * 60, "facebook/bart-large-cnn_finetuned on 100% of #data & more", "[a]", "$x_1$"]
    systems = SYSTEMS | dict.fromkeys([*names, *map(str, range(50))], SYSTEMS["long"])
    robo_cli.score(systems, REFERENCES, metric=["all", "words"], output="wide")
    robo_cli.score(SYSTEMS | {"PEGASUS-LARGE": REFERENCES}, REFERENCES, metric="all", output="few")
    robo_cli.evaluate(["demo", small_corpus("a_b.jsonl", 6)], k=[1, 2], output="corpora")
    tables = [
        robo(*command, "--format=latex").stdout
        for command in (
            ["compare", "wide"],
            ["compare", "few", "--all-pairs"],
            ["compare", "few", "--worst=1"],
            ["compare", "corpora", "--by=length"],
            ["correlate", "few", "--against=rouge1", "--metric=rougeLsum"],
        )
    ]
    preamble = rf"\documentclass[{size}]{{article}}\usepackage{{booktabs}}\begin{{document}}"
    write("paper.tex", "\n".join([preamble, *tables, r"\end{document}"]))
    command = [require(shutil.which("pdflatex"), "pdflatex"), "-halt-on-error", "paper.tex"]
    log = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL).stdout
    assert "Output written" in log and not re.findall("Overfull.*|Float too large.*", log)


def test_table_refuses_what_it_cannot_honour():
    run = robo_cli.score({"a": ["x", "y"], "b": ["x y", "y z"]}, ["x y", "y z"])
    assert "F1" in robo_cli.table(robo_cli.compare(run), statistic="f1")
    with pytest.raises(robo_cli.RoboError, match="give the statistic to compare"):
        robo_cli.table(robo_cli.compare(run), statistic="recall")
    with pytest.raises(TypeError, match="a Run or a Comparison"):
        robo_cli.table("results")


def test_the_signature_omits_what_decides_only_a_metric_that_was_left_out():
    runs = (
        robo_cli.score(
            {form: ["x", "y"]}, ["x y", "y z"], metric="rouge1,rougeLsum", sentences=form
        )
        for form in ("lines", "prose")
    )
    assert "sentences" not in robo_cli.compare(*runs).run.signature


def test_a_caption_does_not_call_a_single_value_an_f1():
    caption = robo_cli.table(robo_cli.score(["x"], ["x"], metric="rouge1,words"), "markdown")
    assert caption.startswith("Mean scores") and "is shown as F1" in caption


@pytest.mark.parametrize("count", [1, 2])
def test_length_is_shown_once_and_says_if_it_is_uncut(robo, count):
    files = [write(f"{name}.txt", "\n".join(texts)) for name, texts in SYSTEMS.items()][:count]
    scoring = (
        "score",
        *files,
        "--line-by-line",
        "--reference",
        write("r.txt", "\n".join(REFERENCES)),
    )
    assert "length" in robo(*scoring).stdout and "whole summary" not in robo(*scoring).stdout
    assert "length" not in robo(*scoring, "--metric=words").stdout
    assert "whole summary. ROUGE read it cut to 3" in robo(*scoring, "--limit-words=3").stdout


def test_the_papers_experiment_ends_with_its_own_count(robo, rpm2):
    def last_line(*options):
        return robo("evaluate", "--corpus", rpm2, *options).stdout.splitlines()[-1]

    assert last_line("--measure=robo", "--lambda=0.8").endswith(
        "0.144 for robo (published: 0.148)."
    )
    assert last_line("--k=1", "--metric=rouge1").endswith("0.132 for robo (published: 0.137).")
    for other in "--words=50", "--split=dev", "--preset=reader", "--lambda=0.81", "--method=lead":
        assert last_line(other).startswith("Signature")
