"""The `paper` preset's numbers are frozen. paper_scores.csv holds those of robo 0.2.0."""

from pathlib import Path

import pytest
from helpers import csv_rows

import robo_cli

PINNED = csv_rows(Path(__file__).with_name("paper_scores.csv").read_text("utf-8"))


@pytest.mark.parametrize(
    "measure", ["robo", "levenshtein", "wordorder", "cosine", "jaccard", "jaro"]
)
def test_rouge2_of_every_rpm2_cluster(rpm2, measure):
    run = robo_cli.evaluate(
        rpm2, split="all", preset="paper", measure=measure, rouge_tokens="ascii"
    )
    expected = {
        row["cluster"]: [float(row["recall"]), float(row["precision"])]
        for row in PINNED
        if row["measure"] == measure
    }
    found = run.systems[0].scores["rouge2"][:, :2].tolist()
    assert len(expected) == 20
    assert dict(zip(run.clusters, found, strict=True)) == expected
