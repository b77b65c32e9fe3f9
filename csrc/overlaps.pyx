"""Finds the pairs that share enough weight to matter, without visiting the others.

A pair matters if its shared weight is at least share x (W(p) + W(q)) / 2. The shared weight cannot
exceed that of either sentence, so it must be at least W x share / (2 - share) for each of the two.

This is prefix filtering. List each sentence's words from the rarest. Its prefix is the words from
which that much weight is still left. A pair that matters has its first shared word in both
prefixes, so only prefixes are indexed.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t

from robo_cli._kernel.bags cimport Bags, Entry, Csr, first_from, transpose
from robo_cli._kernel.scorer cimport Scorer
from robo_cli._kernel.sentences cimport Sentences
from robo_cli._kernel.workspace cimport Arena, smaller


@cython.final
cdef class Overlaps:
    """An index of the pairs whose shared weight is at least `share` of their mean weight."""

    cdef Bags bags
    cdef Csr prefixes, postings  # an entry's value is the weight left from that word on
    cdef double share

    def __cinit__(self, Scorer scorer not None, double share):
        cdef Sentences sentences = scorer.sentences
        self.bags = Bags(sentences, "jaccard")
        self.share = share * (1 - 1e-6)  # rounding must never lose a pair
        cdef Csr bags = self.bags.bags
        cdef int64_t s, at, size = 0
        cdef double left
        self.prefixes.starts = <int64_t *>self.bags.memory.take(
            sentences.count + 1, sizeof(int64_t)
        )
        self.prefixes.entries = <Entry *>self.bags.memory.take(sentences.size, sizeof(Entry))
        for s in range(sentences.count):
            left = sentences.totals[s]
            for at in range(bags.starts[s], bags.starts[s + 1]):
                if left >= sentences.totals[s] * self.share / (2 - self.share):
                    self.prefixes.entries[size] = Entry(bags.entries[at].index, left)
                    size += 1
                left -= bags.entries[at].value
            self.prefixes.starts[s + 1] = size
        self.postings = transpose(
            self.prefixes, sentences.count, sentences.distinct, self.bags.memory
        )

    def visits(self, int64_t p, int64_t left, int64_t right):
        """How many entries of the index `among` reads for sentence p, which bounds its pairs."""
        self.bags.require(p, p + 1)
        cdef int64_t at, word, count = 0
        cdef const Entry *last
        left = min(max(left, p + 1), right)
        for at in range(self.prefixes.starts[p], self.prefixes.starts[p + 1]):
            word = self.prefixes.entries[at].index
            last = first_from(&self.postings, word, right)
            count += last - first_from(&self.postings, word, left)
        return count

    def among(self, int64_t top, int64_t bottom, int64_t left, int64_t right):
        """Every such (p, q) with top <= p < bottom, left <= q < right and q > p."""
        self.bags.require(top, bottom)
        self.bags.require(left, right)
        cdef int64_t most = sum([self.visits(row, left, right) for row in range(top, bottom)]), p, n
        cdef Arena memory = Arena.__new__(Arena)
        cdef int32_t *visited = <int32_t *>memory.take(right - left, sizeof(int32_t))
        cdef int32_t *found = <int32_t *>memory.take(most, sizeof(int32_t))
        cdef int64_t *starts = <int64_t *>memory.take(bottom - top + 1, sizeof(int64_t))
        with nogil:
            for p in range(top, bottom):
                n = starts[p - top]
                starts[p - top + 1] = n + self.partners(p, left, right, visited, found + n)
        return [
            (p, found[n])
            for p in range(top, bottom)
            for n in range(starts[p - top], starts[p - top + 1])
        ]

    cdef int64_t partners(
        self, int64_t p, int64_t left, int64_t right, int32_t *visited, int32_t *out
    ) noexcept nogil:
        cdef const double *totals = self.bags.sentences.totals
        cdef const Entry *posting
        cdef const Entry *last
        cdef Entry word
        cdef int64_t at, q, found = 0
        cdef double needed
        for at in range(self.prefixes.starts[p], self.prefixes.starts[p + 1]):
            word = self.prefixes.entries[at]
            posting = first_from(&self.postings, word.index, max(left, p + 1))
            last = first_from(&self.postings, word.index, right)
            while posting < last:
                q = posting.index
                needed = self.share * (totals[p] + totals[q]) / 2
                if smaller(word.value, posting.value) >= needed and visited[q - left] != p + 1:
                    visited[q - left] = p + 1
                    if self.bags.shared(p, q) >= needed:
                        out[found] = q
                        found += 1
                posting += 1
        return found
