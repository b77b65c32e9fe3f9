"""What every measure offers: single pairs in float64, and tiles of the matrix in float32.

A scorer compares sentences by their index, without the GIL, so Python threads can share the tiles
of a matrix. Empty sentences are settled here, and a subclass never has to score them.
"""

from libc.stdint cimport int32_t, int64_t

from robo_cli._kernel.sentences cimport Sentences
from robo_cli._kernel.workspace cimport Arena, Workspace, poll, count_steps


cdef class Scorer:
    """One measure over some sentences. A subclass defines `compare`, and perhaps `fill_tile`."""

    def __cinit__(self, Sentences sentences not None, *arguments, **options):
        self.sentences = sentences
        self.memory = Arena.__new__(Arena)

    cdef double compare(self, int64_t p, int64_t q, Workspace *work) except -1 nogil:
        """The similarity of two sentences that are not empty."""
        raise NotImplementedError()

    cdef int fill_tile(self, const Tile *tile, Workspace *work) except -1:
        """Write the tile's similarities. Those of empty sentences may be left undefined."""
        cdef int64_t p, q
        with nogil:
            for p in range(tile.top, tile.bottom):
                for q in range(tile.left, tile.right):
                    tile_row(tile, p)[q - tile.left] = self.score(p, q, work)
        return 0

    cdef double score(self, int64_t p, int64_t q, Workspace *work) except -1 nogil:
        cdef int64_t ours = self.sentences.length(p), theirs = self.sentences.length(q)
        if p == q or ours == 0 or theirs == 0:
            return 1 if ours == theirs else 0
        count_steps(work, ours + theirs)
        return self.compare(p, q, work)

    cdef int require(self, int64_t start, int64_t stop) except -1:
        if not 0 <= start <= stop <= self.sentences.count:
            raise IndexError("no such sentence")
        return 0

    def fill(self, int64_t top, int64_t left, float[:, :] out not None):
        """Set out[i, j] to the similarity of sentences top + i and left + j."""
        cdef Tile tile = Tile(top, top + out.shape[0], left, left + out.shape[1], NULL, 0)
        self.require(tile.top, tile.bottom)
        self.require(tile.left, tile.right)
        if out.shape[0] == 0 or out.shape[1] == 0:
            return
        if out.shape[1] > 1 and out.strides[1] != 4:
            raise ValueError("the rows of out must be contiguous")
        tile.cells, tile.stride = &out[0, 0], out.strides[0] // 4
        cdef Arena memory = Arena.__new__(Arena)
        cdef Workspace work = self.sentences.workspace(memory, &self.cancelled)
        cdef int64_t p, q
        poll(&work)  # Many short tiles in a row would otherwise never see an interrupt.
        self.fill_tile(&tile, &work)
        for p in range(tile.top, tile.bottom):
            if self.sentences.length(p) == 0:
                for q in range(tile.left, tile.right):
                    out[p - top, q - left] = self.score(p, q, &work)
        for q in range(tile.left, tile.right):
            if self.sentences.length(q) == 0:
                for p in range(tile.top, tile.bottom):
                    out[p - top, q - left] = self.score(p, q, &work)

    def pairs(self, list indices not None):
        """The similarity of each (p, q), in float64."""
        cdef Arena memory = Arena.__new__(Arena)
        cdef Workspace work = self.sentences.workspace(memory, &self.cancelled)
        cdef tuple fixed = tuple(indices)
        cdef int64_t count = len(fixed), n, p, q
        cdef int32_t *pairs = <int32_t *>memory.take(2 * count, sizeof(int32_t))
        cdef double *similarities = <double *>memory.take(count, sizeof(double))
        for n in range(count):
            p, q = fixed[n]
            self.require(p, p + 1)
            self.require(q, q + 1)
            pairs[2 * n], pairs[2 * n + 1] = p, q
        with nogil:
            for n in range(count):
                similarities[n] = self.score(pairs[2 * n], pairs[2 * n + 1], &work)
        return [similarities[n] for n in range(count)]

    def cancel(self):
        """Make every call that is running on another thread raise KeyboardInterrupt."""
        self.cancelled = True
