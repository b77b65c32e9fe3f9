"""Every sentence against every other."""

import os
from collections.abc import Iterable
from itertools import product

import numpy as np
from numpy.typing import NDArray

from robo_cli.errors import RoboError
from robo_cli.measures.scorers import make_scorer, measure_settings
from robo_cli.measures.tiles import SIDE, Tile, on_threads, spans, upper_tiles, worker_count
from robo_cli.settings import Settings
from robo_cli.settings.measure import CustomMeasure
from robo_cli.text.weights import Sentence, Weights, end_to_end, tokenized

MOST_CELLS = 4_000_000_000


def similarity_matrix(
    queries: Iterable[Sentence],
    choices: Iterable[Sentence] | None = None,
    *,
    measure: str | CustomMeasure = Settings.measure,
    k: float = Settings.k,
    weights: Weights | None = None,
    ngram: int = Settings.ngram,
    vectors: str | os.PathLike[str] | None = None,
    workers: int = 1,
) -> NDArray[np.float32]:
    """A row per query and a column per choice; without choices, the queries against themselves."""
    settings = measure_settings(measure, k, ngram, vectors)
    sentences, offset = end_to_end(queries, choices)
    height, first_choice = (len(sentences), 0) if offset is None else (offset, offset)
    width = len(sentences) - first_choice
    if height * width > MOST_CELLS:
        raise RoboError(
            f"a matrix holds {MOST_CELLS:,} pairs at most; use match to find close ones"
        )
    scorer = make_scorer(*tokenized(sentences, weights), settings)
    matrix = np.empty((height, width), np.float32)

    def fill(tile: Tile) -> None:
        rows, columns = tile
        scorer.fill(rows.start, first_choice + columns.start, matrix[tile])
        if choices is None and rows != columns:
            matrix[columns, rows] = matrix[tile].T

    share = min(SIDE, max(SIDE // 8, -(-width // worker_count(workers))))
    tiles = (
        upper_tiles(height)
        if choices is None
        else product(spans(0, height), spans(0, width, share))
    )
    for _ in on_threads(fill, tiles, workers, scorer.cancel):
        pass
    return matrix
