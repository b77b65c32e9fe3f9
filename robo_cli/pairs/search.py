"""Finds every pair at or above a similarity, best first, without ever holding the whole matrix."""

import math
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from robo_cli import _kernel
from robo_cli.errors import RoboError
from robo_cli.measures import MEASURES
from robo_cli.measures.scorers import PairScorer
from robo_cli.measures.tiles import Tile, shape_of, spans
from robo_cli.parallel import map_on_threads
from robo_cli.progress import track
from robo_cli.settings import Settings

ScoredPair = tuple[float, int, int]  # the score, then what was compared, by index
PairArray = NDArray[np.void]  # the same, at 16 bytes a pair

_PAIR = np.dtype([("score", np.float64), ("first", np.int32), ("second", np.int32)])
_PAIRS_AT_ONCE = 250_000
_FLOAT32_ERROR = 2e-5
_FLOAT64_ERROR = 1e-12  # 4/5 must reach 0.8, however it was rounded.
# Under this overlap the index leaves so many pairs that the vector loop is faster on all of them.
_USEFUL_OVERLAP = 0.3
# A tile's pairs are listed at once, so its size is bounded.
_MAX_VISITS = 100_000  # entries of the index that a tile may read
_SIDE = 512  # sentences, where there is no index


class Search:
    """A search among a scorer's sentences, none of which is empty.

    In each pair that it finds, the earlier sentence comes first.
    """

    def __init__(self, scorer: PairScorer, settings: Settings, threshold: float) -> None:
        self.scorer, self.threshold = scorer, threshold
        self.highest_score = 1 if isinstance(settings.measure, str) else math.inf
        self.index = None
        # Word vectors, or a user's function, can make sentences close that share no word.
        if isinstance(scorer, _kernel.Scorer):
            overlap = MEASURES[str(settings.measure)].min_overlap(threshold, settings.k)
            if overlap >= _USEFUL_OVERLAP:
                self.index = _kernel.Overlaps(scorer, overlap)

    def ranked(
        self, count: int, boundary: int | None, top: int | None, limit: int, workers: int
    ) -> Iterator[ScoredPair]:
        """The close pairs, best first. With a boundary, only those with a sentence on each side."""
        if boundary is None:
            tiles = self._tiles(slice(0, count), slice(0, count))
        else:
            tiles = self._tiles(slice(0, boundary), slice(boundary, count))

        def search(tile: Tile) -> tuple[int, PairArray]:
            return tile[0].start, pair_array(self._close_pairs(tile))

        found = map_on_threads(search, tiles, workers, self.scorer.cancel)
        return best_first(track(found, len(tiles), "Matching"), top, limit, self.highest_score)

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
            if visits >= _MAX_VISITS or row + 1 == rows.stop:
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
        """The pairs that may be close enough, by the quick scores of the matrix."""
        top, left = tile[0].start, tile[1].start
        rough = np.empty(shape_of(tile), np.float32)
        self.scorer.fill(top, left, rough)
        cells = np.flatnonzero(rough >= self.threshold - _FLOAT32_ERROR)
        rows, columns = np.divmod(cells, rough.shape[1])
        found = zip((top + rows).tolist(), (left + columns).tolist(), strict=True)
        return [(first, second) for first, second in found if first < second]


def pair_array(pairs: list[ScoredPair]) -> PairArray:
    return np.array(pairs, _PAIR)


def best_first(
    found: Iterable[tuple[int, PairArray]], top: int | None, limit: int, highest_score: float
) -> Iterator[ScoredPair]:
    """All the pairs, or the `top` ones. Ties go to the earliest. More than `limit` are refused.

    Each array comes with the smallest first index that it, or any later one, can hold.
    """
    batches, count = [pair_array([])], 0
    last_needed = math.inf
    for earliest, pairs in found:
        if earliest > last_needed:
            break
        batches.append(pairs)
        count += len(pairs)
        require_few(min(count, top or count), limit)
        if top and count >= max(2 * top, _PAIRS_AT_ONCE):
            pairs = np.concatenate(batches)
            best = pairs[_order(pairs)[:top]]
            batches, count = [best], top
            # Later pairs can only tie with perfect scores, so a flood of copies ends early.
            if best[-1]["score"] == highest_score:
                last_needed = best[-1]["first"]
    pairs = np.concatenate(batches)
    batches.clear()
    order = _order(pairs)[:top]
    for part in spans(0, len(order), _PAIRS_AT_ONCE):
        yield from pairs[order[part]].tolist()


def _order(pairs: PairArray) -> NDArray[np.intp]:
    return np.lexsort((pairs["second"], pairs["first"], -pairs["score"]))


def require_few(count: int, limit: int) -> None:
    if count > limit:
        raise RoboError(f"over {limit:,} pairs match; give `top=`, or raise `threshold=`")
