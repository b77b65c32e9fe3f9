"""Jaro and Jaro-Winkler on weighted words, in time linear in the two lengths.

The positions of each word of the first sentence are chained once, for a whole row of the matrix.
Each word of the second then takes the first position of its chain that is free and near enough.
Which words match cannot be predicted, so the loops count and select instead of branching.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t

from robo_cli._kernel.scorer cimport Scorer, Tile, tile_row
from robo_cli._kernel.sentences cimport Sentence
from robo_cli._kernel.workspace cimport Workspace, count_steps

cdef extern from "bits.h":
    int lowest_bit(uint64_t) nogil


cdef inline void index_words(const Sentence *a, Workspace *work) noexcept nogil:
    """Chain the positions of each word of `a`, counted from 1: by_word, then ints, until 0."""
    cdef int64_t i
    for i in range(a.length, 0, -1):
        work.ints[i] = work.by_word[a.ids[i - 1]]
        work.by_word[a.ids[i - 1]] = i


cdef inline void forget_words(const Sentence *a, Workspace *work) noexcept nogil:
    cdef int64_t i
    for i in range(a.length):
        work.by_word[a.ids[i]] = 0


cdef inline double jaro(Sentence a, Sentence b, Workspace *work, int64_t stride) noexcept nogil:
    """Jaro's similarity, once `a` is indexed."""
    cdef const int32_t *following = work.ints
    cdef int32_t *theirs = work.ints + stride
    cdef int32_t *waiting = theirs + stride  # by a word's first position: its first unmatched one
    cdef uint64_t *ours = <uint64_t *>work.reals  # a bit per matched position; zero between uses
    cdef int64_t window = max(max(a.length, b.length) // 2 - 1, 0)
    cdef int64_t i, j, n, first, shared = 0, matches = 0
    cdef uint64_t near
    for j in range(b.length):
        first = work.by_word[b.ids[j]]
        waiting[first] = first
        theirs[shared] = j
        shared += first != 0
    for n in range(shared):
        j = theirs[n]
        first = work.by_word[b.ids[j]]
        i = waiting[first]
        while (following[i] != 0) & (i - 1 < j - window):
            i = following[i]
        near = (i != 0) & (<uint64_t>(i - 1 - j + window) <= <uint64_t>(2 * window))
        waiting[first] = following[i] if near else i
        ours[i >> 6] |= near << (i & 63)
        theirs[matches] = j
        matches += near
    if matches == 0:
        return 0
    cdef double x = 0, y = 0, crossed = 0
    first = 0
    for n in range(matches):
        while ours[first] == 0:
            first += 1
        i, j = 64 * first + lowest_bit(ours[first]) - 1, theirs[n]
        ours[first] &= ours[first] - 1
        x += a.weights[i]
        y += b.weights[j]
        crossed += a.weights[i] + b.weights[j] if a.ids[i] != b.ids[j] else 0
    return (x / a.total + y / b.total + (1 - crossed / 2 / (x + y))) / 3


cdef class Jaro(Scorer):
    """Jaro's similarity, raised by `prefix_bonus` for each of up to four shared first words."""

    cdef double prefix_bonus

    def __cinit__(self, sentences, double prefix_bonus=0):
        self.prefix_bonus = prefix_bonus

    @cython.final
    cdef inline double against(self, const Sentence *a, int64_t q, Workspace *work) noexcept nogil:
        cdef Sentence b = self.sentences.at(q)
        cdef double plain = jaro(a[0], b, work, self.sentences.longest + 1)
        cdef int prefix = 0
        while prefix < min(4, a.length, b.length) and a.ids[prefix] == b.ids[prefix]:
            prefix += 1
        return plain + self.prefix_bonus * prefix * (1 - plain)

    cdef double compare(self, int64_t p, int64_t q, Workspace *work) except -1 nogil:
        cdef Sentence a = self.sentences.at(p)
        index_words(&a, work)
        cdef double similarity = self.against(&a, q, work)
        forget_words(&a, work)
        return similarity

    cdef int fill_tile(self, const Tile *tile, Workspace *work) except -1:
        cdef int64_t streamed = self.sentences.starts[tile.right] - self.sentences.starts[tile.left]
        cdef int64_t p, q
        cdef Sentence a
        with nogil:
            for p in range(tile.top, tile.bottom):
                a = self.sentences.at(p)
                index_words(&a, work)
                for q in range(tile.left, tile.right):
                    tile_row(tile, p)[q - tile.left] = self.against(&a, q, work)
                forget_words(&a, work)
                count_steps(work, streamed + a.length * (tile.right - tile.left))
        return 0
