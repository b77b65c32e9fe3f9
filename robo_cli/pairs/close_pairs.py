"""Every pair at or above a similarity, without ever holding the whole matrix."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from robo_cli._kernel import Overlaps, Sentences
from robo_cli.measures import MEASURES
from robo_cli.measures.scorers import as_ngrams, make_scorer
from robo_cli.measures.tiles import Tile, on_threads, spans
from robo_cli.measures.vectors import Embed
from robo_cli.progress import track
from robo_cli.settings import Settings
from robo_cli.text.weights import Tokens, Weights

PAIR = np.dtype([("first", np.int32), ("second", np.int32), ("score", np.float64)])

_FLOAT32_ERROR = 2e-5
_FLOAT64_ERROR = 1e-12  # so that 4/5 reaches 0.8 however it was rounded
# Under this overlap the index leaves so many pairs that the vector loop is faster on all of them.
_USEFUL_OVERLAP = 0.3
_PAIRS_AT_ONCE = 500_000  # were they all to match


def close_pairs(
    sentences: Sequence[Tokens],
    boundary: int | None,
    weights: Weights | None,
    settings: Settings,
    threshold: float,
    workers: int,
    embed: Embed | None,
) -> Iterator[tuple[int, NDArray[np.void]]]:
    """Batches of pairs across the boundary or, with none, of any two. No sentence may be empty.

    Each batch comes with the first sentence that it looked at, and those never go down.
    """
    scorer = make_scorer(sentences, weights, settings, embed)
    count, left = len(sentences), boundary or 0
    height = count if boundary is None else boundary
    bounded = isinstance(settings.measure, str) and not settings.vectors
    overlap = MEASURES[str(settings.measure)].least_overlap(threshold, settings.k) if bounded else 0
    index = None
    if overlap >= _USEFUL_OVERLAP:
        index = Overlaps(Sentences(*as_ngrams(sentences, weights, settings.ngram)), overlap)
        tiles = [
            (rows, slice(left, count))
            for rows in spans(0, height, 1 + _PAIRS_AT_ONCE // (count + 1))
        ]
    else:
        tiles = [
            (rows, c) for rows in spans(0, height) for c in spans(max(left, rows.start), count)
        ]

    def candidates(rows: slice, columns: slice) -> list[tuple[int, int]]:
        if index:
            return index.among(rows.start, rows.stop, columns.start)
        rough = np.empty((rows.stop - rows.start, columns.stop - columns.start), np.float32)
        scorer.fill(rows.start, columns.start, rough)
        found = np.argwhere(rough >= threshold - _FLOAT32_ERROR) + np.array(
            [rows.start, columns.start]
        )
        return [(p, q) for p, q in found.tolist() if p < q]

    def work(tile: Tile) -> tuple[int, NDArray[np.void]]:
        pairs = candidates(*tile)
        scored = zip(pairs, scorer.pairs(pairs), strict=True)
        close = [(*pair, score) for pair, score in scored if score >= threshold - _FLOAT64_ERROR]
        return tile[0].start, np.array(close, PAIR)

    yield from track(on_threads(work, tiles, workers, scorer.cancel), len(tiles), "Matching")
