"""Finds every pair at or above a similarity, without ever holding the whole matrix."""

import math
from collections.abc import Iterator

import numpy as np

from robo_cli import _kernel
from robo_cli.measures import MEASURES
from robo_cli.measures.scorers import Scorer
from robo_cli.measures.tiles import Tile, on_threads, shape_of, spans
from robo_cli.pairs.ranking import Batch, ScoredPair, best_first
from robo_cli.progress import track
from robo_cli.settings import Settings

_FLOAT32_ERROR = 2e-5
_FLOAT64_ERROR = 1e-12  # 4/5 must reach 0.8, however it was rounded.
# Under this overlap the index leaves so many pairs that the vector loop is faster on all of them.
_USEFUL_OVERLAP = 0.3
# These bound the pairs that one tile can give: with the index, and without it.
_VISITS, _SIDE = 100_000, 512


class Search:
    """A search among a scorer's sentences, none of which is empty. Each pair comes in order."""

    def __init__(self, scorer: Scorer, settings: Settings, threshold: float) -> None:
        self.scorer, self.threshold = scorer, threshold
        self.highest_score = 1 if isinstance(settings.measure, str) else math.inf
        self.index = None
        # Word vectors, or a user's function, can make sentences close that share no word.
        if isinstance(scorer, _kernel.Scorer):
            overlap = MEASURES[str(settings.measure)].least_overlap(threshold, settings.k)
            if overlap >= _USEFUL_OVERLAP:
                self.index = _kernel.Overlaps(scorer, overlap)

    def ranked(
        self, count: int, boundary: int | None, top: int | None, most: int, workers: int
    ) -> Iterator[ScoredPair]:
        """The close pairs, best first: those across the boundary or, with none, all of them."""
        if boundary is None:
            tiles = self._tiles(slice(0, count), slice(0, count))
        else:
            tiles = self._tiles(slice(0, boundary), slice(boundary, count))

        def batch(tile: Tile) -> Batch:
            return Batch.of(tile[0].start, self._close_pairs(tile))

        batches = on_threads(batch, tiles, workers, self.scorer.cancel)
        return best_first(track(batches, len(tiles), "Matching"), top, most, self.highest_score)

    def between(self, rows: slice, columns: slice) -> Iterator[ScoredPair]:
        """The close pairs between two ranges of sentences, as they are found."""
        for tile in self._tiles(rows, columns):
            yield from self._close_pairs(tile)

    def _tiles(self, rows: slice, columns: slice) -> list[Tile]:
        if self.index is None:
            return [
                (band, part)
                for band in spans(rows.start, rows.stop, _SIDE)
                for part in spans(max(columns.start, band.start), columns.stop, _SIDE)
            ]
        tiles, top, visits = [], rows.start, 0
        for row in range(rows.start, rows.stop):
            visits += self.index.visits(row, columns.start, columns.stop)
            if visits >= _VISITS or row + 1 == rows.stop:
                tiles.append((slice(top, row + 1), columns))
                top, visits = row + 1, 0
        return tiles

    def _close_pairs(self, tile: Tile) -> list[ScoredPair]:
        rows, columns = tile
        if self.index is None:
            candidates = self._close_in_float32(tile)
        else:
            candidates = self.index.among(rows.start, rows.stop, columns.start, columns.stop)
        scored = zip(self.scorer.pairs(candidates), candidates, strict=True)
        least = self.threshold - _FLOAT64_ERROR
        return [(score, first, second) for score, (first, second) in scored if score >= least]

    def _close_in_float32(self, tile: Tile) -> list[tuple[int, int]]:
        top, left = tile[0].start, tile[1].start
        rough = np.empty(shape_of(tile), np.float32)
        self.scorer.fill(top, left, rough)
        cells = np.flatnonzero(rough >= self.threshold - _FLOAT32_ERROR)
        rows, columns = np.divmod(cells, rough.shape[1])
        found = zip((top + rows).tolist(), (left + columns).tolist(), strict=True)
        return [(first, second) for first, second in found if first < second]
