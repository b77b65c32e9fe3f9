from libc.stdint cimport int64_t

from robo_cli._kernel.lanes cimport Recurrence, Block
from robo_cli._kernel.scorer cimport Scorer, Tile
from robo_cli._kernel.workspace cimport Workspace


cdef class Aligner(Scorer):
    # A subclass sets these three. Two different words gain the sum of their mismatch gains.
    cdef Recurrence recurrence
    cdef double mismatch_share  # a word's mismatch gain, as a multiple of its weight
    cdef double match_share  # the gain of two equal words, as a multiple of the weight of one

    cdef float *mismatch_gains  # by word
    cdef float *match_gains  # by word: the gain of two equal words, less the word's mismatch gain
    cdef float *totals  # by sentence: the gain of aligning it with itself

    cdef int prepare(self) except -1
    cdef int64_t sort_rows(self, const Tile *tile, int64_t *order) noexcept nogil
    cdef void load(
        self, Block *block, int lanes, const int64_t *rows, int64_t members, const char *wanted
    ) noexcept nogil
    cdef int fill_long_pairs(self, const Tile *tile, Workspace *work) except -1 nogil
