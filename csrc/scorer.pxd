from libc.stdint cimport int64_t

from robo_cli._kernel.sentences cimport Sentences
from robo_cli._kernel.workspace cimport Arena, Workspace


cdef struct Tile:
    int64_t top, bottom, left, right  # sentences top..bottom against left..right, ends excluded
    float *cells
    int64_t stride


cdef inline float *tile_row(const Tile *tile, int64_t s) noexcept nogil:
    return tile.cells + (s - tile.top) * tile.stride


cdef class Scorer:
    cdef Sentences sentences
    cdef Arena memory
    cdef bint cancelled

    cdef double compare(self, int64_t p, int64_t q, Workspace *work) except -1 nogil
    cdef int fill_tile(self, const Tile *tile, Workspace *work) except -1
    cdef double score(self, int64_t p, int64_t q, Workspace *work) except -1 nogil
    cdef int require(self, int64_t start, int64_t stop) except -1
