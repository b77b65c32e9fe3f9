"""The graph of similarities between a cluster's sentences, in bounded memory."""

import math
from array import array
from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby

from robo_cli import _kernel
from robo_cli.measures.scorers import Scorer
from robo_cli.measures.tiles import Cells, Tile, blank, on_threads, upper_tiles
from robo_cli.progress import track

MEMORY_BUDGET = 1_000_000_000  # bytes of tiles to keep; the others are recomputed at each step


class Graph:
    """Holds the upper half only. What is kept changes the time taken, never a bit of the result."""

    def __init__(self, scorer: Scorer, count: int, workers: int = 1) -> None:
        self.scorer, self.count, self.workers = scorer, count, workers
        tiles = upper_tiles(count)
        self.bands = [list(band) for _, band in groupby(tiles, key=lambda tile: tile[0])]
        sizes = accumulate(4 * (r.stop - r.start) * (c.stop - c.start) for r, c in tiles)
        self.kept: dict[tuple[int, int], Cells | None] = {
            (rows.start, columns.start): None
            for (rows, columns), size in zip(tiles, sizes, strict=True)
            if size <= MEMORY_BUDGET
        }
        self.passes = 0

    def _cells(self, rows: slice, columns: slice) -> Cells:
        corner = rows.start, columns.start
        if (cells := self.kept.get(corner)) is None:
            cells = blank(rows.stop - rows.start, columns.stop - columns.start)
            self.scorer.fill(*corner, cells)
            if corner in self.kept:
                self.kept[corner] = cells
        return cells

    def times(self, values: Iterable[float]) -> list[float]:
        """For each sentence, the sum over the others of similarity x value."""
        sent = array("d", values)

        def work(band: list[Tile]) -> Sequence[float]:
            sums = array("d", [0]) * self.count
            for rows, columns in band:
                _kernel.spread(self._cells(rows, columns), rows.start, columns.start, sent, sums)
            return sums

        self.passes += 1
        by_band = on_threads(work, self.bands, self.workers, self.scorer.cancel)
        watched = track(by_band, len(self.bands), f"LexRank, pass {self.passes}")
        return list(map(math.fsum, zip(*watched, strict=True)))
