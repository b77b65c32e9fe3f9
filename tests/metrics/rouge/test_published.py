"""Real summaries, against what ROUGE-1.5.5 printed and what rouge-score gives."""

import csv
import json
import re

import pytest
from helpers import csv_rows
from rouge_score.rouge_scorer import RougeScorer

import robo_cli

STATISTICS = "recall", "precision", "f1"


@pytest.mark.parametrize(
    ("flags", "options", "rows"),
    [
        ("-f A", [], 120),
        ("-f B", ["--pooling=best-recall"], 120),
        ("-f A -l 100", ["--limit-words=100"], 120),
        ("-f A -m", ["--rouge-stem"], 160),
        ("-f A -m -l 30", ["--rouge-stem", "--limit-words=30"], 160),
    ],
)
def test_every_digit_that_the_perl_script_printed(robo, data, flags, options, rows):
    cases = data.parent / "cases" / "rouge155"
    if "-m" in flags:
        inputs, table = [cases / "english.jsonl"], "english-expected.csv"
    else:
        inputs = [cases / "summaries", "--corpus", data / "rpm2", "--split=all"]
        table = "expected.csv"
    result = robo("score", *inputs, "--rouge-like=perl", "--metric=all", "--format=csv", *options)
    ours = {(row["cluster"], row["metric"]): row for row in csv_rows(result.stdout)}
    with (cases / table).open() as file:
        expected = [row for row in csv.DictReader(file) if row["flags"] == flags]
    assert len(expected) == rows
    for row in expected:
        found = ours[row["cluster"], row["metric"]]
        assert [float(found[s]) for s in STATISTICS] == [float(row[s]) for s in STATISTICS], row


@pytest.mark.parametrize("stem", [False, True])
def test_all_of_realsumm_as_rouge_score_gives_it(data, stem):
    pairs = [
        (article["ref_summ"], made["system_summary"])
        for name in ("abs.json", "ext.json")
        for article in json.loads((data / "realsumm" / name).read_text("utf-8")).values()
        for made in article["system_summaries"].values()
    ]
    assert len(pairs) == 2_500
    metrics = ["rouge1", "rouge2", "rougeL", "rougeLsum"]
    references, summaries = zip(*pairs, strict=True)
    run = robo_cli.score(
        summaries, references, metric=metrics, rouge_like="rouge-score", rouge_stem=stem
    )
    scorer = RougeScorer(metrics, use_stemmer=stem)
    for number, pair in enumerate(pairs):
        theirs = scorer.score(*(re.sub("</?t>|<[nq]>", "\n", text) for text in pair))
        for metric, (precision, recall, f1) in theirs.items():
            assert run.systems[0].scores[metric][number].tolist() == [recall, precision, f1]


def test_the_perl_scripts_rounding():
    for hits, length in (1, 64), (3, 64), (3, 320), (7, 320), (11, 1600), (2, 3):
        found = robo_cli.rouge("a " * hits, "a " * length, rouge_like="perl")["rouge1"]
        recall = round(hits / length, 5)
        assert found == (recall, 1, round(2 * recall / (recall + 1), 5))
