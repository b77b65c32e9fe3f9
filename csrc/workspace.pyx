"""Memory for code that runs without the GIL, and the means to interrupt that code.

An `Arena` frees what was taken from it when its owner goes, so an exception leaks nothing. A
`Workspace` is the scratch memory of one call, and so of one thread.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uintptr_t
from libc.stdlib cimport calloc, free

cdef enum:
    ALIGNMENT = 64


cdef inline void *aligned(void *address) noexcept:
    return <void *>((<uintptr_t>address + ALIGNMENT - 1) // ALIGNMENT * ALIGNMENT)


@cython.final
@cython.freelist(4)
cdef class Arena:
    """Zeroed memory, aligned for any vector, that is freed with its owner."""

    cdef void *take(self, size_t count, size_t size) except NULL:
        cdef size_t needed = count * size + ALIGNMENT
        if needed <= INLINE_BYTES - self.inline_used:
            self.inline_used += needed
            return aligned(self.inline_memory + self.inline_used - needed)
        cdef void **allocation = <void **>calloc(sizeof(void *) + needed, 1)
        if allocation == NULL:
            raise MemoryError()
        allocation[0] = self.newest
        self.newest = allocation
        return aligned(allocation + 1)

    def __dealloc__(self):
        cdef void **older
        while self.newest != NULL:
            older = <void **>self.newest[0]
            free(self.newest)
            self.newest = older


cdef int poll(Workspace *work) except -1 with gil:
    work.steps = 0
    # Only the main thread receives signals; it tells the others through the flag.
    PyErr_CheckSignals()
    if work.cancelled != NULL and work.cancelled[0]:
        raise KeyboardInterrupt()
    return 0
