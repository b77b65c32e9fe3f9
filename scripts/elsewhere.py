"""Tests the paper on five corpora, and why it fails, in docs/paper.md. `make paper` runs it."""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from common import ROOT, publish, relative_gain

import robo_cli
from robo_cli.reporting.figures import draw
from robo_cli.reporting.scores import comparison_tables
from robo_cli.reporting.tables import with_interval
from robo_cli.running.config import read_config
from robo_cli.settings import Settings
from robo_cli.summarizers.summarizer import Summarizer

# Each altered measure, and the system that it is set against.
ALTERED = {
    "k = 1.5 without its floor": "robo k=1.5",
    "k = 2 with that floor": "robo k=2",
    "cosine with that floor": "cosine",
}


def with_and_without_floor(cluster):
    """The cluster's ROUGE-2 recall under each altered measure, and the floor's share of ROBO.

    The floor of two sentences is what they would score at k = 1.5 if they shared no word.
    """
    text = Summarizer(cluster).pool(Settings()).text
    sentences, weights = text.terms.to_lists(), text.term_weights()
    # A twin has its sentence's weights, and none of the cluster's words.
    twins = [[(word, "twin") for word in sentence] for sentence in sentences]
    weights |= {(word, "twin"): weight for word, weight in weights.items()}
    floor = robo_cli.similarity_matrix(sentences, twins, k=1.5, weights=weights)
    robo, at_two, cosine = (
        robo_cli.similarity_matrix(sentences, weights=weights, **settings)
        for settings in ({"k": 1.5}, {"k": 2}, {"measure": "cosine"})
    )
    matrices = {
        "unaltered": robo,
        "k = 1.5 without its floor": np.maximum(robo - floor, 0) / (1 - floor),
        "k = 2 with that floor": floor + (1 - floor) * at_two,
        "cosine with that floor": floor + (1 - floor) * cosine,
    }
    numbers = {tuple(sentence): number for number, sentence in enumerate(sentences)}
    measures = [_looking_up(name, matrix.tolist(), numbers) for name, matrix in matrices.items()]
    run = robo_cli.evaluate([cluster], measure=measures, metric="rouge2")
    scores = dict(zip(matrices, run.values(run.quantity("rouge2", "recall"))[:, 0], strict=True))
    apart = ~np.eye(len(sentences), dtype=bool)
    return scores, floor[apart].sum() / robo[apart].sum()


def _looking_up(name, matrix, numbers):
    def measure(first, second):
        return matrix[numbers[tuple(first)]][numbers[tuple(second)]]

    measure.__name__ = name
    return measure


def floor_column(run):
    scores, shares = zip(
        *map(with_and_without_floor, robo_cli.read_corpus(run.corpus.name)), strict=True
    )
    usual = dict(zip(run.names, run.values(run.quantity("rouge2", "recall")), strict=True))
    altered = {name: np.array([found[name] for found in scores]) for name in scores[0]}
    if abs(altered["unaltered"].mean() - usual["robo k=1.5"].mean()) > 1e-4:
        raise SystemExit(f"on {run.corpus.name}, looking ROBO up does not give its own scores")
    gains = [relative_gain(altered[name], usual[system]) for name, system in ALTERED.items()]
    gains.insert(0, relative_gain(usual["robo k=2"], usual["robo k=1.5"]))
    return [f"{100 * np.mean(shares):.0f}", *(with_interval(g, sign="+", digits=0) for g in gains)]


def main(results):
    names = read_config(ROOT / "configs" / "elsewhere.yaml").corpora
    runs = [robo_cli.load(results / "elsewhere" / Path(name).name) for name in names]
    shown = [
        replace(run, systems=[s for s in run.systems if s.point.get("k", 2) in (1.5, 2)])
        for run in runs
    ]
    comparison = robo_cli.compare(shown, metric="rouge2", baseline="cosine")
    [table] = comparison_tables(comparison, [], points=True)
    publish("docs/paper.md", "elsewhere", table.header, table.rows, table.notes[:2])
    labels = ["The floor's share of all similarity at k = 1.5", "k = 2, against k = 1.5", *ALTERED]
    rows = zip(labels, *map(floor_column, runs), strict=True)
    publish("docs/paper.md", "floor", ["In per cent", *(run.corpus.name for run in runs)], rows)
    [(_, figure)] = draw(runs, comparison.quantities[0], "png")
    (ROOT / "docs" / "figures" / "elsewhere.png").write_bytes(figure)


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "results"))
