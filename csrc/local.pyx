"""Smith and Waterman's local alignment, with Gotoh's affine gaps.

This is the float64 form, for one pair. Matrices go through the vector loop.
"""

from libc.stdint cimport int64_t

from robo_cli._kernel.aligner cimport Aligner
from robo_cli._kernel.lanes cimport LOCAL
from robo_cli._kernel.sentences cimport Sentence
from robo_cli._kernel.workspace cimport Workspace, larger, smaller, count_steps


cdef class Local(Aligner):
    """The best local score over the weight of the lighter sentence.

    An equal word gains its weight, and two different words lose their mean weight. A gap loses the
    weight of its first word, and half that of each further one.
    """

    def __cinit__(self, sentences):
        self.recurrence, self.mismatch_share, self.match_share = LOCAL, -0.5, 1

    cdef double compare(self, int64_t p, int64_t q, Workspace *work) except -1 nogil:
        cdef Sentence a = self.sentences.at(p), b = self.sentences.at(q)
        cdef double *row = work.reals
        cdef double *gaps = row + b.length
        cdef double best = 0, ours, theirs, diagonal, left, left_gap, aligned
        cdef int64_t i, j
        for j in range(b.length):
            row[j] = gaps[j] = 0
        for i in range(a.length):
            ours = a.weights[i] / 2
            diagonal = left = left_gap = 0
            for j in range(b.length):
                theirs = b.weights[j] / 2
                aligned = diagonal + (ours + theirs if a.ids[i] == b.ids[j] else -ours - theirs)
                gaps[j] = larger(gaps[j], row[j] - ours) - ours
                left_gap = larger(left_gap, left - theirs) - theirs
                diagonal = row[j]
                left = row[j] = larger(larger(aligned, 0), larger(gaps[j], left_gap))
                best = larger(best, aligned)
            count_steps(work, b.length)
        return smaller(1, best / smaller(a.total, b.total))
