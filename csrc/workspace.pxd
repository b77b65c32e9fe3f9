cimport cython
from libc.stdint cimport int32_t, int64_t

cdef enum:
    STEPS_BETWEEN_POLLS = 1 << 25
    INLINE_BYTES = 6000


@cython.final
cdef class Arena:
    cdef void **newest  # Each allocation starts with a pointer to the one before.
    # Small requests are served from here, as calloc takes longer than comparing two sentences.
    cdef char[INLINE_BYTES] inline_memory
    cdef size_t inline_used

    cdef void *take(self, size_t count, size_t size) except NULL


cdef struct Workspace:
    double *reals  # 4 x (longest sentence + 1)
    int32_t *ints  # the same number
    int32_t *by_word  # one for each word of the vocabulary; zero between uses
    int64_t steps
    bint *cancelled


cdef int poll(Workspace *work) except -1 with gil


cdef inline int count_steps(Workspace *work, int64_t steps) except -1 nogil:
    """Count steps of work. After enough of them, check for Ctrl-C or a cancellation."""
    work.steps += steps
    if work.steps > STEPS_BETWEEN_POLLS:
        poll(work)
    return 0


cdef inline double smaller(double a, double b) noexcept nogil:
    return a if a < b else b


cdef inline double larger(double a, double b) noexcept nogil:
    return a if a > b else b
