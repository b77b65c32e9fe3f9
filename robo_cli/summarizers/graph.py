"""The graph of similarities between a cluster's sentences, in bounded memory."""

import numpy as np
from numpy.typing import NDArray

from robo_cli import _kernel
from robo_cli.measures.scorers import Scorer
from robo_cli.measures.tiles import on_threads, upper_tiles
from robo_cli.progress import track

Floats = NDArray[np.float64]

MEMORY_BUDGET = 1_000_000_000  # bytes of tiles to keep; the others are recomputed at each step


class Graph:
    """Holds the upper half only. What is kept changes the time taken, never a bit of the result."""

    def __init__(self, scorer: Scorer, count: int, workers: int = 1) -> None:
        self.scorer, self.count, self.workers = scorer, count, workers
        self.tiles = upper_tiles(count)
        sizes = [4 * (r.stop - r.start) * (c.stop - c.start) for r, c in self.tiles]
        self.room = int(np.searchsorted(np.cumsum(sizes), MEMORY_BUDGET, side="right"))
        self.kept: dict[int, NDArray[np.float32]] = {}
        self.passes = 0

    def _tile(self, number: int) -> NDArray[np.float32]:
        if number in self.kept:
            return self.kept[number]
        rows, columns = self.tiles[number]
        tile = np.empty((rows.stop - rows.start, columns.stop - columns.start), np.float32)
        self.scorer.fill(rows.start, columns.start, tile)
        if rows == columns:
            tile = np.triu(tile, 1)  # no self-loops, and each edge once
        if number < self.room:
            self.kept[number] = tile
        return tile

    def times(self, values: Floats) -> Floats:
        """For each sentence, the sum over the others of similarity x value."""

        def work(number: int) -> tuple[Floats, Floats]:
            rows, columns = self.tiles[number]
            sums = np.zeros_like(values[rows]), np.zeros_like(values[columns])
            _kernel.spread(self._tile(number), values[rows], values[columns], *sums)
            return sums

        self.passes += 1
        total = np.zeros(self.count)
        results = on_threads(work, range(len(self.tiles)), self.workers, self.scorer.cancel)
        watched = track(results, len(self.tiles), f"LexRank, pass {self.passes}")
        for (to_rows, to_columns), (rows, columns) in zip(watched, self.tiles, strict=True):
            total[rows] += to_rows
            total[columns] += to_columns
        return total
