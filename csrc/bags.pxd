from libc.stdint cimport int32_t, int64_t

from robo_cli._kernel.scorer cimport Scorer
from robo_cli._kernel.workspace cimport Arena


cdef struct Entry:
    int32_t index  # a word in a sentence's bag; a sentence in a word's postings
    double value


cdef struct Csr:
    # A sparse matrix in CSR form: row n is entries[starts[n]:starts[n + 1]].
    int64_t *starts
    Entry *entries


cdef inline const Entry *first_from(const Csr *lists, int64_t n, int64_t index) noexcept nogil:
    """The first entry of row n whose index is at least `index`."""
    cdef int64_t low = lists.starts[n], high = lists.starts[n + 1], middle
    while low < high:
        middle = (low + high) // 2
        if lists.entries[middle].index < index:
            low = middle + 1
        else:
            high = middle
    return lists.entries + low


cdef Csr transpose(Csr lists, int64_t count, int64_t width, Arena memory) except *


cdef enum Formula:
    COSINE, JACCARD, WORD_ORDER


cdef class Bags(Scorer):
    cdef Formula formula
    cdef Csr bags, postings
    cdef double *norms

    cdef double shared(self, int64_t p, int64_t q) noexcept nogil
