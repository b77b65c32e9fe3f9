from libc.stdint cimport int64_t

from robo_cli._kernel.lanes cimport Recurrence, Block
from robo_cli._kernel.scorer cimport Scorer, Tile
from robo_cli._kernel.workspace cimport Workspace


cdef class Aligner(Scorer):
    # A subclass sets these three.
    cdef Recurrence recurrence
    cdef double stake_share  # a word's stake, as a multiple of its weight
    cdef double equal_share  # the gain of two equal words, as a multiple of the weight of one

    cdef float *stakes  # by word: what it adds to the gain when aligned with a different word
    cdef float *rewards  # by word: the gain when aligned with an equal word, less its stake
    cdef float *totals  # by sentence: the gain of aligning it with itself

    cdef int prepare(self) except -1
    cdef int64_t sort_rows(self, const Tile *tile, int64_t *order) noexcept nogil
    cdef void load(
        self, Block *block, int lanes, const int64_t *rows, int64_t members, const char *wanted
    ) noexcept nogil
    cdef int cover_long(self, const Tile *tile, Workspace *work) except -1 nogil
