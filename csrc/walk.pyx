"""LexRank's inner step: the product of a graph of similarities and a vector.

BLAS would round differently from one processor or thread count to another. Here every sum runs in
a fixed order.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint16_t

from robo_cli._kernel.workspace cimport Arena

cdef enum:
    MAX_TILE_SIDE = 1 << 15  # A column fits 16 bits, and the cells of a square tile 32.


@cython.final
cdef class Edges:
    """The edges in one tile of the matrix, whose cell (i, j) joins sentences top + i and left + j.

    Only cells above the matrix's diagonal count, so there are no self-loops and no edge counts
    twice. A tile that is mostly zeros is copied as a list of edges for each row. Any other is held
    as it is, and must not change.
    """

    cdef readonly int64_t size  # in bytes
    cdef int64_t top, left, height, width
    cdef const float[:, ::1] cells
    cdef Arena memory
    cdef int32_t *starts  # Row i has the edges from starts[i] to starts[i + 1].
    cdef uint16_t *columns
    cdef float *similarities

    def __cinit__(self, const float[:, ::1] cells not None, int64_t top, int64_t left):
        self.top, self.left, self.height, self.width = top, left, cells.shape[0], cells.shape[1]
        if min(top, left) < 0 or max(self.height, self.width) > MAX_TILE_SIDE:
            raise ValueError("no such tile")
        cdef int64_t count
        with nogil:
            count = self.count_edges(cells)
        if 3 * count > self.height * self.width:
            self.cells, self.size = cells, 4 * self.height * self.width
            return
        self.memory, self.size = Arena.__new__(Arena), 6 * count + 4 * self.height
        self.starts = <int32_t *>self.memory.take(self.height + 1, sizeof(int32_t))
        self.columns = <uint16_t *>self.memory.take(count + 1, sizeof(uint16_t))
        self.similarities = <float *>self.memory.take(count + 1, sizeof(float))
        with nogil:
            self.list_edges(cells)

    cdef inline int64_t first_column(self, int64_t i) noexcept nogil:
        return min(max(self.top + i + 1 - self.left, 0), self.width)

    cdef int64_t count_edges(self, const float[:, ::1] cells) noexcept nogil:
        cdef int64_t i, j
        cdef int32_t count = 0
        for i in range(self.height):
            for j in range(self.first_column(i), self.width):
                count += cells[i, j] != 0
        return count

    cdef void list_edges(self, const float[:, ::1] cells) noexcept nogil:
        cdef uint16_t *columns = self.columns
        cdef float *similarities = self.similarities
        cdef const float *row
        cdef int64_t i, j, first, count = 0
        for i in range(self.height):
            row, first = &cells[i, 0], count
            for j in range(self.first_column(i), self.width):
                columns[count] = j
                count += row[j] > 0
            for j in range(first, count):
                similarities[j] = row[columns[j]]
            self.starts[i + 1] = count

    def add_product(self, const double[::1] values not None, double[::1] sums not None):
        """Send values both ways along the edges, and add what arrives to `sums`."""
        cdef int64_t count = min(values.shape[0], sums.shape[0])
        if self.top > count - self.height or self.left > count - self.width:
            raise IndexError("no such sentence")
        cdef const double *theirs = &values[self.left]
        cdef double *received = &sums[self.left]
        cdef int64_t i
        cdef double total
        with nogil:
            for i in range(self.height):
                if self.starts == NULL:
                    total = self.along_cells(i, values[self.top + i], theirs, received)
                else:
                    total = self.along_list(i, values[self.top + i], theirs, received)
                sums[self.top + i] += total

    cdef inline double along_cells(
        self, int64_t i, double ours, const double *theirs, double *received
    ) noexcept nogil:
        cdef const float *row = &self.cells[i, 0]
        cdef int64_t first = self.first_column(i), width = self.width, j, lane
        cdef double[4] parts = [0, 0, 0, 0]
        for j in range(first, width):
            received[j] += row[j] * ours
        for j in range(first, width - 3, 4):
            for lane in range(4):
                parts[lane] += row[j + lane] * theirs[j + lane]
        for j in range(width - (width - first) % 4, width):
            parts[0] += row[j] * theirs[j]
        return (parts[0] + parts[1]) + (parts[2] + parts[3])

    cdef inline double along_list(
        self, int64_t i, double ours, const double *theirs, double *received
    ) noexcept nogil:
        cdef double total = 0, similarity
        cdef int64_t edge, j
        for edge in range(self.starts[i], self.starts[i + 1]):
            j, similarity = self.columns[edge], self.similarities[edge]
            received[j] += similarity * ours
            total += similarity * theirs[j]
        return total
