# Memory for code that runs without the GIL, and the means to interrupt that code.

cdef enum:
    ALIGNMENT = 64
    STEPS_BETWEEN_POLLS = 1 << 25


@cython.final
@cython.freelist(4)
cdef class Arena:
    """Zeroed memory, aligned for any vector, that is freed with its owner."""

    cdef void **newest  # each allocation starts with a pointer to the one before

    cdef void *take(self, size_t count, size_t size) except NULL:
        cdef void **allocation = <void **>calloc(count * size + sizeof(void *) + ALIGNMENT, 1)
        if allocation == NULL:
            raise MemoryError()
        allocation[0] = self.newest
        self.newest = allocation
        return <void *>((<uintptr_t>(allocation + 1) + ALIGNMENT - 1) // ALIGNMENT * ALIGNMENT)

    def __dealloc__(self):
        cdef void **older
        while self.newest != NULL:
            older = <void **>self.newest[0]
            free(self.newest)
            self.newest = older


cdef struct Workspace:
    # One per call, so one per thread.
    double *reals  # 4 x (longest sentence + 1)
    int32_t *ints  # the same number
    int32_t *by_word  # zero between uses
    int64_t steps
    bint *cancelled


cdef int poll(Workspace *work) except -1 with gil:
    work.steps = 0
    # Only the main thread receives signals; it tells the others through the flag.
    PyErr_CheckSignals()
    if work.cancelled != NULL and work.cancelled[0]:
        raise KeyboardInterrupt()
    return 0


cdef inline int spend(Workspace *work, int64_t steps) except -1 nogil:
    work.steps += steps
    return poll(work) if work.steps > STEPS_BETWEEN_POLLS else 0


cdef inline double smaller(double a, double b) noexcept nogil:
    return a if a < b else b


cdef inline double larger(double a, double b) noexcept nogil:
    return a if a > b else b
