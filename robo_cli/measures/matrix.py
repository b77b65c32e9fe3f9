"""Every sentence against every other."""

import math
import os
from collections.abc import Iterable
from itertools import product

import numpy as np
from numpy.typing import NDArray

from robo_cli.errors import RoboError
from robo_cli.measures.arguments import concatenated, measure_settings, tokenized
from robo_cli.measures.scorers import make_scorer
from robo_cli.measures.tiles import SIDE, Tile, spans, upper_tiles
from robo_cli.parallel import map_on_threads, worker_count
from robo_cli.settings import Settings
from robo_cli.settings.table import CustomMeasure
from robo_cli.text.weights import TextOrTokens, Weights

MAX_CELLS = 4_000_000_000


def similarity_matrix(
    queries: Iterable[TextOrTokens],
    choices: Iterable[TextOrTokens] | None = None,
    *,
    measure: str | CustomMeasure = Settings.measure,
    k: float = Settings.k,
    weights: Weights | None = None,
    ngram: int = Settings.ngram,
    vectors: str | os.PathLike[str] | None = None,
    workers: int = 1,
) -> NDArray[np.float32]:
    """The similarity of every query to every choice.

    Args:
        queries: Sentences, each a string or a sequence of tokens.
        choices: The sentences to compare them with. By default, the queries themselves.
        measure: A name, such as "robo", "cosine" or "jaro", or a function of two token sequences.
        k: The cost of replacing a word, as a multiple of the two words' mean weight.
        weights: A weight above 0 for each token, such as `idf` gives. Tokens that it lacks weigh
            1, or in an `idf` result as much as the rarest.
        ngram: Compare runs of this many words.
        vectors: A file of word vectors or a model's name, to make close words cheaper to replace.
        workers: How many threads to use, or -1 for every core. It never changes the result.

    Returns:
        A float32 array with a row for each query and a column for each choice.

    Raises:
        RoboError: A setting or a weight is out of its range, or there are over 4 billion pairs.

    Example:
        >>> similarity_matrix(["the cat sat"], ["the cat sat", "the dog sat"]).tolist()
        [[1.0, 0.75]]
    """
    settings = measure_settings(measure, k, ngram, vectors, weights)
    sentences, offset = concatenated(queries, choices)
    height = len(sentences) if offset is None else offset
    first_choice = offset or 0
    width = len(sentences) - first_choice
    if height * width > MAX_CELLS:
        raise RoboError(f"a matrix holds {MAX_CELLS:,} pairs at most; use match to find close ones")
    scorer = make_scorer(*tokenized(sentences, weights), settings)
    matrix = np.empty((height, width), np.float32)

    def fill(tile: Tile) -> None:
        rows, columns = tile
        scorer.fill(rows.start, first_choice + columns.start, matrix[tile])
        if choices is None and rows != columns:
            matrix[columns, rows] = matrix[tile].T

    if choices is None:
        tiles = upper_tiles(height)
    else:
        # With few queries, narrower tiles still give every thread some work.
        per_thread = math.ceil(width / worker_count(workers))
        tile_width = min(SIDE, max(SIDE // 8, per_thread))
        tiles = list(product(spans(0, height), spans(0, width, tile_width)))
    for _ in map_on_threads(fill, tiles, workers, scorer.cancel):
        pass
    return matrix
