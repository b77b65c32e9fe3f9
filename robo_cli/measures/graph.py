"""The graph of similarities between sentences, for LexRank, in bounded memory.

A graph gives the same bits for any number of threads: its work is cut into the same parts, and
their sums are added in the same order.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate, groupby
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from robo_cli._kernel import spread
from robo_cli.measures.scorers import Scorer, scorer_of
from robo_cli.measures.tiles import Tile, on_threads, shape_of, upper_tiles
from robo_cli.measures.vectors import Embed
from robo_cli.progress import track
from robo_cli.settings import Settings
from robo_cli.text.prepared import Floats, Prepared

Part = TypeVar("Part")

MEMORY_BUDGET = 1_000_000_000  # in bytes
MOST_DENSE = 60_000  # sentences


class Graph(Protocol):
    count: int

    def times(self, values: Floats) -> Floats:
        """For each sentence, the sum over the others of similarity x value."""


def most_sentences(settings: Settings) -> int:
    """No graph under these settings has more sentences."""
    return MOST_DENSE


def similarity_graph(
    text: Prepared, settings: Settings, embed: Embed | None = None, workers: int = 1
) -> Graph:
    """The graph of a text's sentences. `embed` stands for the vectors that the settings name."""
    return DenseGraph(scorer_of(text, settings, embed), len(text), workers)


class DenseGraph:
    """Holds the tiles of the matrix's upper half, and recomputes those that memory cannot hold."""

    def __init__(self, scorer: Scorer, count: int, workers: int = 1) -> None:
        self.scorer, self.count, self.workers = scorer, count, workers
        tiles = upper_tiles(count)
        self.bands = [list(band) for _, band in groupby(tiles, key=lambda tile: tile[0])]
        sizes = accumulate(4 * height * width for height, width in map(shape_of, tiles))
        self.kept: dict[tuple[int, int], NDArray[np.float32] | None] = {
            (rows.start, columns.start): None
            for (rows, columns), size in zip(tiles, sizes, strict=True)
            if size <= MEMORY_BUDGET
        }

    def times(self, values: Floats) -> Floats:
        def along(band: list[Tile]) -> Floats:
            sums = np.zeros(self.count)
            for rows, columns in band:
                spread(self._cells(rows, columns), rows.start, columns.start, values, sums)
            return sums

        return _add_up(along, self.bands, self.count, self.workers, self.scorer)

    def _cells(self, rows: slice, columns: slice) -> NDArray[np.float32]:
        corner = rows.start, columns.start
        if (cells := self.kept.get(corner)) is None:
            cells = np.empty(shape_of((rows, columns)), np.float32)
            self.scorer.fill(*corner, cells)
            if corner in self.kept:
                self.kept[corner] = cells
        return cells


def _add_up(
    work: Callable[[Part], Floats], parts: Sequence[Part], count: int, workers: int, scorer: Scorer
) -> Floats:
    total = np.zeros(count)
    for sums in track(on_threads(work, parts, workers, scorer.cancel), len(parts), "LexRank"):
        total += sums
    return total
