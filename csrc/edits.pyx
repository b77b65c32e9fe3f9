"""ROBO, the weighted edit distance on words, with Levenshtein's and Damerau's as special cases.

A single pair follows the paper's Algorithm 1 in float64, a row at a time. A matrix goes through the
vector loop, which finds the heaviest alignment G instead: the distance is W(p) + W(q) - G, where
two equal words gain both their weights, and two different words 1 - k/2 of them. From
k = 2 up, tiles whose sentences share few words go through the index of postings.pyx.
"""

from libc.math cimport ldexp
from libc.stdint cimport int64_t

from robo_cli._kernel.aligner cimport Aligner
from robo_cli._kernel.bags cimport Csr
from robo_cli._kernel.lanes cimport GLOBAL, MAX_LANE_LENGTH, SHARED, SWAPS
from robo_cli._kernel.postings cimport fill_by_index, index_positions
from robo_cli._kernel.scorer cimport Scorer, Tile
from robo_cli._kernel.sentences cimport Sentences, Sentence
from robo_cli._kernel.workspace cimport Arena, Workspace, larger, smaller, count_steps


cdef enum:
    STRIP = 4  # rows


cdef struct Costs:
    double half_k
    bint swaps
    # Optional: the share of its cost that replacing word a by word b keeps, at a * stride + b.
    const float *dissimilarity
    int64_t stride


cdef inline double replacing(
    const Costs *costs, const Sentence *a, int64_t i, const Sentence *b, int64_t j
) noexcept nogil:
    cdef double cost = costs.half_k * (a.weights[i] + b.weights[j])
    if costs.dissimilarity != NULL:
        cost *= costs.dissimilarity[a.ids[i] * costs.stride + b.ids[j]]
    return 0 if a.ids[i] == b.ids[j] else cost


cdef inline void first_row(const Sentence *b, double *row) noexcept nogil:
    cdef int64_t j
    row[0] = 0
    for j in range(b.length):
        row[j + 1] = row[j] + b.weights[j]


cdef inline void next_row(
    Costs costs, Sentence a, int64_t i, Sentence b,
    const double *before, const double *above, double *row,
) noexcept nogil:
    cdef double deleting = a.weights[i], left = above[0] + deleting, best
    cdef int64_t j
    row[0] = left
    for j in range(b.length):
        best = smaller(above[j + 1] + deleting, above[j] + replacing(&costs, &a, i, &b, j))
        if costs.swaps and i and j and a.ids[i] == b.ids[j - 1] and a.ids[i - 1] == b.ids[j]:
            best = smaller(best, before[j - 1] + replacing(&costs, &a, i, &b, j))
        left = smaller(best, left + b.weights[j])
        row[j + 1] = left


cdef inline void next_strip(
    int rows, double half_k, bint unit_weights, Sentence a, int64_t i, Sentence b, double *row
) noexcept nogil:
    """`next_row` for up to STRIP rows, in place. The processor overlaps the rows' work."""
    cdef double[2] rate = [half_k * (1 + unit_weights), 0]  # by whether two words are equal
    cdef double[STRIP] left
    cdef double diagonal, corner = row[0], above = row[0], by_gap, cost
    cdef int64_t j, r
    for r in range(rows):
        above = left[r] = above + a.weights[i + r]
    row[0] = above
    for j in range(b.length):
        diagonal = corner
        above = corner = row[j + 1]
        for r in range(rows):
            cost = rate[a.ids[i + r] == b.ids[j]]
            if unit_weights:
                by_gap = smaller(left[r], above) + 1
            else:
                by_gap = smaller(left[r] + b.weights[j], above + a.weights[i + r])
                cost *= a.weights[i + r] + b.weights[j]
            above = smaller(diagonal + cost, by_gap)
            diagonal, left[r] = left[r], above
        row[j + 1] = above


cdef inline double plain_distance(
    double half_k, bint unit_weights, Sentence a, Sentence b, Workspace *work
) except -1 nogil:
    """ROBO with no swaps and no word vectors."""
    cdef int64_t i = 0
    first_row(&b, work.reals)
    while i + STRIP <= a.length:
        next_strip(STRIP, half_k, unit_weights, a, i, b, work.reals)
        count_steps(work, STRIP * b.length)
        i += STRIP
    for i in range(i, a.length):
        next_strip(1, half_k, unit_weights, a, i, b, work.reals)
    return work.reals[b.length]


cdef double edit_distance(Costs costs, Sentence a, Sentence b, Workspace *work) except -1 nogil:
    if not costs.swaps and costs.dissimilarity == NULL:
        return plain_distance(costs.half_k, False, a, b, work)
    cdef double *above = work.reals
    cdef double *row = above + b.length + 1
    cdef double *before = row + b.length + 1
    cdef int64_t i
    first_row(&b, above)
    for i in range(a.length):
        next_row(costs, a, i, b, before, above, row)
        before, above, row = above, row, before
        count_steps(work, b.length)
    return above[b.length]


cdef inline double as_similarity(double distance, double most) noexcept nogil:
    # Rounding can leave unrelated sentences just above 0, which would link them in LexRank's graph.
    return (most - distance) / most if most - distance > 1e-12 * most else 0


cdef Sentences pair_of(list a, list b, weights):
    cdef Sentences pair = Sentences.__new__(Sentences)
    pair.read([a, b], weights)
    return pair


cdef double distance_within(Sentences pair, double k, bint unit_weights) except -1:
    cdef double[MAX_LANE_LENGTH + 1] row
    cdef Workspace work = Workspace(&row[0], NULL, NULL, 0, NULL)
    # Taking memory, or giving up the GIL, costs about as much as a short pair does.
    if pair.longest <= MAX_LANE_LENGTH and unit_weights:
        return plain_distance(k / 2, True, pair.at(0), pair.at(1), &work)
    if pair.longest <= MAX_LANE_LENGTH:
        return plain_distance(k / 2, False, pair.at(0), pair.at(1), &work)
    work = pair.workspace(pair.memory, NULL)
    with nogil:
        return plain_distance(k / 2, False, pair.at(0), pair.at(1), &work)


def distance(list a not None, list b not None, double k, weights):
    """ROBO's distance between two lists of tokens."""
    cdef Sentences pair = pair_of(a, b, weights)
    cdef double found = distance_within(pair, k, weights is None)
    return ldexp(found, pair.exponent) if pair.exponent else found


def similarity(list a not None, list b not None, double k, weights):
    """ROBO's similarity between two lists of tokens."""
    cdef Sentences pair = pair_of(a, b, weights)
    if pair.size == 0:
        return 1.0
    return as_similarity(distance_within(pair, k, weights is None), pair.totals[0] + pair.totals[1])


cdef class Edits(Aligner):
    """ROBO or, with `swaps` and k = 1, Damerau's optimal string alignment.

    `dissimilarity[a, b]` scales the cost of replacing word a by word b. It needs a row for each
    word of the sentences that come first in a pair.
    """

    cdef Costs costs
    cdef const float[:, ::1] dissimilarity
    cdef Csr places  # the inverted index, which the first tile builds

    def __cinit__(self, sentences, double k, bint swaps=False, dissimilarity=None):
        self.costs = Costs(k / 2, swaps, NULL, self.sentences.distinct)
        if swaps:
            self.recurrence = SWAPS
        else:
            self.recurrence = GLOBAL if k < 2 else SHARED
        self.mismatch_share, self.match_share = larger(0, 1 - k / 2), 2
        if dissimilarity is not None and len(dissimilarity):
            self.dissimilarity = dissimilarity
            if self.dissimilarity.shape[1] != self.sentences.distinct:
                raise ValueError("remoteness needs a column for each word")
            self.costs.dissimilarity = &self.dissimilarity[0, 0]

    cdef double compare(self, int64_t p, int64_t q, Workspace *work) except -1 nogil:
        cdef Sentence a = self.sentences.at(p), b = self.sentences.at(q)
        return as_similarity(edit_distance(self.costs, a, b, work), a.total + b.total)

    cdef int fill_tile(self, const Tile *tile, Workspace *work) except -1:
        if self.costs.dissimilarity != NULL:
            return Scorer.fill_tile(self, tile, work)
        self.prepare()
        if self.recurrence == SHARED and self.places.starts == NULL:
            self.places = index_positions(self.sentences, self.memory)
        if self.recurrence == SHARED and fill_by_index(self, self.places, tile, work):
            with nogil:
                return self.fill_long_pairs(tile, work)
        return Aligner.fill_tile(self, tile, work)

    def script(self):
        """The cheapest edits from sentence 0 to 1, as (i, j, cost); None stands for a gap."""
        self.require(0, 2)
        cdef Sentence a = self.sentences.at(0), b = self.sentences.at(1)
        cdef int64_t width = b.length + 1, i, j
        cdef Arena memory = Arena.__new__(Arena)
        cdef double *table = <double *>memory.take((a.length + 1) * width, sizeof(double))
        cdef double *cell
        cdef double cost
        first_row(&b, table)
        for i in range(a.length):
            next_row(self.costs, a, i, b, table, table + i * width, table + (i + 1) * width)
        edits = []
        i, j = a.length, b.length
        while i or j:
            cell = table + i * width + j
            cost = replacing(&self.costs, &a, i - 1, &b, j - 1) if i and j else 0
            if i and j and cell[0] == (cell - width - 1)[0] + cost:
                i, j = i - 1, j - 1
                edits.append((i, j, ldexp(cost, self.sentences.exponent)))
            elif j and (not i or cell[0] == (cell - 1)[0] + b.weights[j - 1]):
                j -= 1
                edits.append((None, j, ldexp(b.weights[j], self.sentences.exponent)))
            else:
                i -= 1
                edits.append((i, None, ldexp(a.weights[i], self.sentences.exponent)))
        edits.reverse()
        return edits
