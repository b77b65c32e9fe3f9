from libc.stdint cimport int64_t

from robo_cli._kernel.lanes cimport Alignment, Block
from robo_cli._kernel.scorer cimport Scorer, Tile
from robo_cli._kernel.workspace cimport Workspace


cdef class Aligner(Scorer):
    # A subclass sets these three. The shares are of a word's weight.
    cdef Alignment kind
    cdef double stake_share, equal_share

    cdef float *stakes  # by word: its part of the gain when aligned with a different word
    cdef float *rewards  # by word: what its stake lacks of the gain with an equal word
    cdef float *totals  # by sentence: the gain of aligning it with itself

    cdef int prepare(self) except -1
    cdef int64_t sort_rows(self, const Tile *tile, int64_t *order) noexcept nogil
    cdef void load(
        self, Block *block, int lanes, const int64_t *rows, int64_t members, const char *wanted
    ) noexcept nogil
    cdef int cover_long(self, const Tile *tile, Workspace *work) except -1 nogil
