"""LexRank's inner step: the product of a graph of similarities and a vector.

BLAS would round differently from one processor or thread count to another. Here every sum runs in
a fixed order.
"""


def spread(const float[:, ::1] tile not None, Py_ssize_t top, Py_ssize_t left,
           const double[::1] values not None, double[::1] sums not None):
    """Send values both ways along a tile's edges, and add what arrives to `sums`.

    Cell (i, j) joins sentences top + i and left + j. Only cells above the matrix's diagonal count,
    so there are no self-loops and no edge counts twice.
    """
    cdef Py_ssize_t height = tile.shape[0], width = tile.shape[1], i, j, lane, first
    cdef Py_ssize_t count = min(values.shape[0], sums.shape[0])
    if not (0 <= top <= count - height and 0 <= left <= count - width):
        raise IndexError("no such sentence")
    cdef double[4] parts
    cdef double ours
    cdef const float *row
    cdef const double *theirs = &values[left]
    cdef double *received = &sums[left]
    with nogil:
        for i in range(height):
            row, ours = &tile[i, 0], values[top + i]
            first = min(max(top + i + 1 - left, 0), width)
            for j in range(first, width):
                received[j] += row[j] * ours
            parts[:] = [0, 0, 0, 0]
            for j in range(first, width - 3, 4):
                for lane in range(4):
                    parts[lane] += row[j + lane] * theirs[j + lane]
            for j in range(width - (width - first) % 4, width):
                parts[0] += row[j] * theirs[j]
            sums[top + i] += (parts[0] + parts[1]) + (parts[2] + parts[3])
