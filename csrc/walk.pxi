# LexRank's inner step. BLAS would round differently from one processor or thread count to another.

def spread(const float[:, ::1] tile not None, const double[::1] by_row not None,
           const double[::1] by_column not None, double[::1] to_rows not None,
           double[::1] to_columns not None):
    """Add tile @ by_column to to_rows, and by_row @ tile to to_columns, in one pass."""
    cdef Py_ssize_t height = tile.shape[0], width = tile.shape[1], i, j, lane
    if not (by_row.shape[0] == to_rows.shape[0] == height
            and by_column.shape[0] == to_columns.shape[0] == width):
        raise ValueError("the vectors do not fit the tile")
    cdef double[4] sums
    cdef double ours
    cdef const float *row
    cdef const double *theirs = &by_column[0]
    cdef double *received = &to_columns[0]
    with nogil:
        for i in range(height):
            row, ours = &tile[i, 0], by_row[i]
            for j in range(width):
                received[j] += row[j] * ours
            sums[:] = [0, 0, 0, 0]
            for j in range(0, width - 3, 4):
                for lane in range(4):
                    sums[lane] += row[j + lane] * theirs[j + lane]
            for j in range(width - width % 4, width):
                sums[0] += row[j] * theirs[j]
            to_rows[i] += (sums[0] + sums[1]) + (sums[2] + sums[3])
