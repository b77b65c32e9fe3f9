"""Cosine, Jaccard and word order: the measures on vectors with one dimension per word.

Only shared words add to them, so a tile is covered through an inverted index, which lists the
sentences that hold each word. Words are ranked from the rarest, and every sum runs in that order.
"""

from libc.math cimport sqrt
from libc.stdint cimport int32_t, int64_t

from robo_cli._kernel.scorer cimport Scorer, Tile, tile_row
from robo_cli._kernel.sentences cimport Sentences, Sentence
from robo_cli._kernel.workspace cimport Arena, Workspace, larger, smaller, count_steps


cdef Csr transpose(Csr lists, int64_t count, int64_t width, Arena memory) except *:
    """Transpose the matrix. The entries of each new row are sorted."""
    cdef Csr other
    cdef int64_t n, at, place
    other.starts = <int64_t *>memory.take(width + 2, sizeof(int64_t))
    other.entries = <Entry *>memory.take(lists.starts[count], sizeof(Entry))
    for at in range(lists.starts[count]):
        other.starts[lists.entries[at].index + 2] += 1
    for n in range(width):
        other.starts[n + 2] += other.starts[n + 1]
    for n in range(count):
        for at in range(lists.starts[n], lists.starts[n + 1]):
            place = other.starts[lists.entries[at].index + 1]
            other.starts[lists.entries[at].index + 1] += 1
            other.entries[place] = Entry(n, lists.entries[at].value)
    return other


cdef int32_t *rank_by_rarity(Sentences sentences, Arena memory) except NULL:
    """Each word's rank, from the rarest to the commonest. This is a counting sort."""
    cdef int32_t *rank = <int32_t *>memory.take(
        sentences.distinct + sentences.size + 2, sizeof(int32_t)
    )
    cdef int32_t *place = rank + sentences.distinct
    cdef int64_t at, word, occurrences
    for at in range(sentences.size):
        rank[sentences.words[at]] += 1
    for word in range(sentences.distinct):
        place[rank[word] + 1] += 1
    for occurrences in range(sentences.size):
        place[occurrences + 1] += place[occurrences]
    for word in range(sentences.distinct):
        occurrences = rank[word]
        rank[word] = place[occurrences]
        place[occurrences] += 1
    return rank


cdef Csr build_bags(Sentences sentences, bint positions, Arena memory) except *:
    """Each sentence's distinct words, as ranks, each with a value.

    The value is the word's weight times its count or, with `positions`, times its first position.
    """
    cdef int32_t *rank = rank_by_rarity(sentences, memory)
    cdef int64_t *seen_until = <int64_t *>memory.take(sentences.distinct, sizeof(int64_t))
    cdef Csr bags
    bags.starts = <int64_t *>memory.take(sentences.count + 1, sizeof(int64_t))
    bags.entries = <Entry *>memory.take(sentences.size, sizeof(Entry))
    cdef int64_t s, i, word, size = 0
    cdef Sentence sentence
    for s in range(sentences.count):
        sentence = sentences.at(s)
        for i in range(sentence.length):
            word = sentence.ids[i]
            if seen_until[word] <= bags.starts[s]:
                bags.entries[size] = Entry(rank[word], sentence.weights[i])
                if positions:
                    bags.entries[size].value *= i + 1
                size += 1
                seen_until[word] = size
            elif not positions:
                bags.entries[seen_until[word] - 1].value += sentence.weights[i]
        bags.starts[s + 1] = size
    return bags


cdef inline double combine(Formula formula, double ours, double theirs) noexcept nogil:
    return smaller(ours, theirs) if formula == JACCARD else ours * theirs


cdef inline double similarity_from(
    Formula formula, double shared, double ours, double theirs
) noexcept nogil:
    """The similarity, given the sum over shared words and that of each sentence with itself."""
    if formula == COSINE:
        return smaller(1, shared / sqrt(ours * theirs))
    if formula == JACCARD:
        return smaller(1, shared / (ours + theirs - shared))
    return 1 - sqrt(larger(0, ours + theirs - 2 * shared) / (ours + theirs + 2 * shared))


cdef class Bags(Scorer):
    """Cosine, Jaccard or word order. (p, q) and (q, p) agree to the last bit."""

    def __cinit__(self, Sentences sentences, str formula):
        self.formula = <Formula><int>("cosine", "jaccard", "wordorder").index(formula)
        cdef Arena scratch = Arena.__new__(Arena)
        cdef Csr unsorted = build_bags(sentences, self.formula == WORD_ORDER, scratch)
        cdef int64_t s
        self.postings = transpose(unsorted, sentences.count, sentences.distinct, self.memory)
        self.bags = transpose(self.postings, sentences.distinct, sentences.count, self.memory)
        self.norms = <double *>self.memory.take(sentences.count, sizeof(double))
        for s in range(sentences.count):
            self.norms[s] = self.shared(s, s)

    cdef double shared(self, int64_t p, int64_t q) noexcept nogil:
        cdef const Entry *entries = self.bags.entries
        cdef int64_t i = self.bags.starts[p], j = self.bags.starts[q]
        cdef int32_t ours, theirs
        cdef double total = 0
        while i < self.bags.starts[p + 1] and j < self.bags.starts[q + 1]:
            ours, theirs = entries[i].index, entries[j].index
            if ours == theirs:
                total += combine(self.formula, entries[i].value, entries[j].value)
            i += ours <= theirs
            j += theirs <= ours
        return total

    cdef double compare(self, int64_t p, int64_t q, Workspace *work) except -1 nogil:
        return similarity_from(self.formula, self.shared(p, q), self.norms[p], self.norms[q])

    cdef int fill_tile(self, const Tile *tile, Workspace *work) except -1:
        cdef Arena memory = Arena.__new__(Arena)
        cdef int64_t width = tile.right - tile.left, left = tile.left, right = tile.right, p, q, at
        cdef double *shared = <double *>memory.take(width, sizeof(double))
        cdef const double *norms = self.norms + left
        cdef const Entry *posting
        cdef const Entry *last
        cdef Formula formula = self.formula
        cdef Entry word
        cdef float *row
        cdef double norm
        with nogil:
            for p in range(tile.top, tile.bottom):
                for at in range(self.bags.starts[p], self.bags.starts[p + 1]):
                    word = self.bags.entries[at]
                    posting = first_from(&self.postings, word.index, left)
                    last = self.postings.entries + self.postings.starts[word.index + 1]
                    while posting < last and posting.index < right:
                        shared[posting.index - left] += combine(formula, word.value, posting.value)
                        posting += 1
                row, norm = tile_row(tile, p), self.norms[p]
                for q in range(width):
                    row[q] = similarity_from(formula, shared[q], norm, norms[q])
                    shared[q] = 0
                count_steps(work, width * self.sentences.length(p))
        return 0
