"""The graph of similarities between sentences, for LexRank, in bounded memory.

A graph gives the same bits for any number of threads: its work is cut into the same parts, and
their sums are added in the same order. Caching edges changes only the time taken.
"""

from itertools import groupby
from threading import Lock

import numpy as np

from robo_cli._kernel import Edges
from robo_cli.errors import RoboError
from robo_cli.measures.scorers import scorer_of
from robo_cli.measures.tiles import SIDE, Tile, shape_of, upper_tiles
from robo_cli.measures.vectors import Embed
from robo_cli.parallel import map_on_threads
from robo_cli.progress import track
from robo_cli.settings import Settings
from robo_cli.text.prepared import Floats, PreparedText, TokenIds

MEMORY_BUDGET = 4_000_000_000  # bytes of edges to keep; others are recomputed at each step
MAX_DENSE, MAX_SPARSE = 60_000, 200_000  # sentences
MAX_SPARSE_EDGES = 1_000_000_000  # Past this, so many are recomputed that a walk takes too long.


def sentence_limit(settings: Settings) -> int:
    """The most sentences that a graph may have under these settings."""
    only_shared_words_link = settings.measure == "robo" and settings.k >= 2 and not settings.vectors
    return MAX_SPARSE if only_shared_words_link else MAX_DENSE


class Graph:
    """The graph of a text's sentences. `embed` is as in `scorer_of`.

    Sentences with the same terms share one node, so a flood of copies costs no more than one.
    """

    def __init__(
        self, text: PreparedText, settings: Settings, embed: Embed | None = None, workers: int = 1
    ) -> None:
        # A small graph is done before its threads would have started.
        self.count, self.workers = len(text), workers if len(text) > SIDE else 1
        if isinstance(settings.measure, str):
            self.nodes = text.terms.duplicate_groups()
        else:  # A user's function need not give 1 for equal sentences.
            self.nodes = np.arange(len(text))
        distinct = text.take(np.unique(self.nodes, return_index=True)[1])
        _require_few_edges(distinct.terms, settings)
        self.scorer = scorer_of(distinct, settings, embed)
        tiles = upper_tiles(len(distinct))
        self.bands = [list(band) for _, band in groupby(tiles, key=lambda tile: tile[0])]
        self.cached_edges: dict[tuple[int, int], Edges] = {}
        self.bytes_left, self.lock = MEMORY_BUDGET, Lock()

    def times(self, values: Floats) -> Floats:
        """For each sentence, the sum over the others of similarity x value."""
        sent = np.bincount(self.nodes, values).astype(float)

        def multiply_band(band: list[Tile]) -> Floats:
            sums = np.zeros(len(sent))
            for tile in band:
                self._edges(tile).add_product(sent, sums)
            return sums

        received = np.zeros(len(sent))
        by_band = map_on_threads(multiply_band, self.bands, self.workers, self.scorer.cancel)
        for sums in track(by_band, len(self.bands), "LexRank"):
            received += sums
        # Copies share a node, so what they send one another, at a similarity of 1, is added here.
        from_copies: Floats = sent[self.nodes] - values
        return received[self.nodes] + from_copies

    def _edges(self, tile: Tile) -> Edges:
        corner = tile[0].start, tile[1].start
        if corner in self.cached_edges:
            return self.cached_edges[corner]
        cells = np.empty(shape_of(tile), np.float32)
        self.scorer.fill(*corner, cells)
        edges = Edges(cells, *corner)
        with self.lock:
            if edges.size <= self.bytes_left:
                self.bytes_left -= edges.size
                self.cached_edges[corner] = edges
        return edges


def _require_few_edges(terms: TokenIds, settings: Settings) -> None:
    """Refuse a graph that may have too many edges, before any is found."""
    if len(terms) <= MAX_DENSE:
        return
    if len(terms) > sentence_limit(settings):
        raise RoboError(
            f"LexRank takes up to {sentence_limit(settings):,} sentences with these settings, "
            f"not {len(terms):,}; use `method=best`"
        )
    # A term that n sentences hold links about n * n / 2 pairs.
    frequencies = terms.frequencies(np.arange(len(terms)))
    if frequencies @ frequencies / 2 > MAX_SPARSE_EDGES:
        remedy = "`stop_words=drop`" if settings.stop_words == "keep" else "`method=best`"
        raise RoboError(
            f"too many of these {len(terms):,} sentences share words: LexRank takes up to "
            f"{MAX_SPARSE_EDGES:,} such pairs; use {remedy}"
        )
