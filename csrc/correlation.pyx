"""Pearson's r, Spearman's rho and Kendall's tau-b of two lists, under many resamples.

A resample is a count for each item, so the items are sorted once. Kendall's pairs are counted in a
Fenwick tree over the distinct values of y, in n log n.
"""

import numpy as np

cimport cython
from libc.math cimport NAN, sqrt
from libc.stdint cimport int64_t
from libc.string cimport memset


@cython.final
cdef class Correlator:
    # All are in the order of x. A level is a value's place among the distinct values.
    cdef const int64_t[::1] order, x_levels, y_levels
    cdef const double[::1] x, y

    def __cinit__(self, x, y):
        x, y = np.asarray(x, float), np.asarray(y, float)
        if x.ndim != 1 or x.shape != y.shape or not len(x):
            raise ValueError("x and y must be lists of one length")
        self.order = order = x.argsort(kind="stable").astype(np.int64)
        self.x, self.y = x[order], y[order]
        self.x_levels = np.unique(x).searchsorted(self.x).astype(np.int64)
        self.y_levels = np.unique(y).searchsorted(self.y).astype(np.int64)

    def coefficients(self, const double[:, ::1] counts not None):
        """The three for each row of counts. They are NaN where x or y does not vary."""
        cdef Py_ssize_t count = self.x.shape[0], row, i
        if counts.shape[1] != count:
            raise ValueError("there must be a count for each item")
        result = np.empty((counts.shape[0], 3))
        cdef double[:, ::1] found = result
        cdef double[:, ::1] scratch = np.empty((5, count + 1))
        cdef double *weights = &scratch[0, 0]
        cdef double *x_ranks = &scratch[1, 0]
        cdef double *y_ranks = &scratch[2, 0]
        cdef double untied
        with nogil:
            for row in range(counts.shape[0]):
                for i in range(count):
                    weights[i] = counts[row, self.order[i]]
                untied = rank(&self.x_levels[0], weights, count, &scratch[3, 0], x_ranks)
                untied *= rank(&self.y_levels[0], weights, count, &scratch[3, 0], y_ranks)
                if untied == 0:
                    found[row, 0] = found[row, 1] = found[row, 2] = NAN
                    continue
                found[row, 0] = pearson(&self.x[0], &self.y[0], weights, count)
                found[row, 1] = pearson(x_ranks, y_ranks, weights, count)
                found[row, 2] = self.concordance(weights, &scratch[3, 0], &scratch[4, 0])
                found[row, 2] /= sqrt(untied)
        return result

    cdef double concordance(self, const double *weights, double *tree, double *seen) noexcept nogil:
        """The pairs that x and y order alike, less those that they order in opposite ways."""
        cdef Py_ssize_t count = self.x.shape[0], added = 0, i, node
        cdef double earlier = 0, balance = 0, below
        memset(tree, 0, (count + 1) * sizeof(double))
        memset(seen, 0, count * sizeof(double))
        for i in range(count):
            # An item enters the tree only once x has risen past it, so ties in x count for nothing.
            while self.x_levels[added] < self.x_levels[i]:
                earlier += weights[added]
                seen[self.y_levels[added]] += weights[added]
                node = self.y_levels[added] + 1
                while weights[added] and node <= count:
                    tree[node] += weights[added]
                    node += node & -node
                added += 1
            below, node = 0, self.y_levels[i]
            while weights[i] and node:
                below += tree[node]
                node -= node & -node
            balance += weights[i] * (2 * below + seen[self.y_levels[i]] - earlier)
        return balance


cdef double rank(
    const int64_t *levels, const double *weights, Py_ssize_t count, double *sizes, double *ranks
) noexcept nogil:
    """Give each item the mean rank of its level. Returns the number of pairs that are not tied."""
    cdef Py_ssize_t i
    cdef double below = 0, untied = 0, size
    memset(sizes, 0, count * sizeof(double))
    for i in range(count):
        sizes[levels[i]] += weights[i]
    for i in range(count):
        size = sizes[i]
        sizes[i] = below + size / 2
        untied += below * size
        below += size
    for i in range(count):
        ranks[i] = sizes[levels[i]]
    return untied


cdef double pearson(
    const double *x, const double *y, const double *weights, Py_ssize_t count
) noexcept nogil:
    cdef Py_ssize_t i
    cdef double total = 0, x_mean = 0, y_mean = 0, xx = 0, yy = 0, xy = 0
    for i in range(count):
        total += weights[i]
        x_mean += weights[i] * x[i]
        y_mean += weights[i] * y[i]
    x_mean /= total
    y_mean /= total
    for i in range(count):
        xx += weights[i] * (x[i] - x_mean) * (x[i] - x_mean)
        yy += weights[i] * (y[i] - y_mean) * (y[i] - y_mean)
        xy += weights[i] * (x[i] - x_mean) * (y[i] - y_mean)
    return min(1, max(-1, xy / sqrt(xx * yy)))
