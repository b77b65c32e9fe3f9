# The vector loop, as lanes.h declares and describes it.

from libc.stdint cimport int32_t, int64_t

cdef extern from "lanes.h" nogil:
    enum: MAX_LANES, MAX_VARIANTS, MAX_LANE_LENGTH
    ctypedef enum Recurrence: GLOBAL, SHARED, SWAPS, LOCAL
    ctypedef struct Block:
        int length
        int32_t *words
        float *tables
        int32_t *table_at
        float *totals
        float *out[MAX_LANES]
    ctypedef struct Stream:
        int64_t count
        const int64_t *starts
        const int32_t *words
        const float *mismatch_gains
        const float *totals
    ctypedef struct Variant:
        const char *name
        int lanes
        void (*compare)(Recurrence, const Block *, const Stream *) noexcept nogil
    int robo_variants(Variant *found)
