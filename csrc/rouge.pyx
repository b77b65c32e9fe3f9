"""Counts what a summary and a reference share, for ROUGE, chrF and novelty, without the GIL.

`Pairs` holds summaries and their references as word ids. It gives three counts for each pair: the
hits, the units in the reference and the units in the summary. Each kind of ROUGE is counted by a
`UnigramCounter`, which holds scratch memory, and so lasts for one call.

Longest common subsequences use Hyyrö's bit-parallel recurrence. The usual table has a row for each
word of the reference and a column for each word of the summary. Down a column the table rises by 0
or 1, so a column is kept as bits, with 0 where it rises. The reference is cut into strips of 64
words. A strip hands the next a carry for each column, which is 1 where the strip's last row rises.
"""

cimport cython
from libc.stdint cimport UINT64_MAX, int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from robo_cli._kernel.hashing cimport Key, HashTable, bits_for, find
from robo_cli._kernel.workspace cimport Arena, Workspace, count_steps

import numpy as np

cdef enum:
    STRIP = 64
    MAX_SKIP = 4  # words between the two of a pair, in ROUGE-SU4
    CODE_POINT_BITS = 21

CHARACTER_NGRAMS = tuple([f"characters{n}" for n in range(1, 7)])


cdef struct TextView:
    const int32_t *ids
    int64_t length


cdef struct Overlap:
    int64_t hits
    int64_t in_reference
    int64_t in_summary


cdef struct TextPair:
    int64_t summary
    int64_t reference


@cython.final
cdef class Pairs:
    """Each summary with each of its references: by system, then by cluster, then by reference.

    `rows` is what `Numbering.number` gives. Text t has the rows from `firsts[t]` to the next, which
    are its sentences. The texts are the summaries, by system and then by cluster, and then the
    references by cluster. `sizes` says how many references each cluster has.
    """

    cdef const int32_t[::1] ids
    cdef const int64_t[::1] starts
    cdef Arena memory
    cdef int64_t *firsts
    cdef TextPair *pairs
    cdef int64_t size, distinct, longest_row
    cdef readonly int64_t longest  # text, in words
    cdef readonly bint has_empty_reference

    def __cinit__(self, tuple rows not None, list firsts not None, list sizes not None):
        vocabulary, self.ids, self.starts = rows
        self.memory, self.distinct = Arena.__new__(Arena), len(vocabulary)
        self.read_texts(firsts)
        self.pair_up(len(firsts) - 1, sizes)

    cdef int read_texts(self, list firsts) except -1:
        cdef int64_t at
        self.firsts = <int64_t *>self.memory.take(len(firsts), sizeof(int64_t))
        for at in range(1, len(firsts)):
            self.firsts[at] = firsts[at]
            if not self.firsts[at - 1] <= self.firsts[at] < self.starts.shape[0]:
                raise ValueError("firsts must be rows, in order")
            self.longest = max(self.longest, self.text(at - 1).length)
        for at in range(self.starts.shape[0] - 1):
            self.longest_row = max(self.longest_row, self.row(at).length)
        return 0

    cdef int pair_up(self, int64_t texts, list sizes) except -1:
        cdef int64_t references = sum(sizes), summaries = texts - references, summary = 0
        cdef int64_t reference, size
        if min(sizes) < 1 or summaries < 1 or summaries % len(sizes):
            raise ValueError("each cluster needs a reference, and a summary by each system")
        self.pairs = <TextPair *>self.memory.take(
            summaries // len(sizes) * references, sizeof(TextPair)
        )
        while summary < summaries:
            reference = summaries
            for size in sizes:
                for _ in range(size):
                    self.pairs[self.size] = TextPair(summary, reference)
                    self.has_empty_reference |= self.text(reference).length == 0
                    self.size += 1
                    reference += 1
                summary += 1
        return 0

    def __len__(self):
        return self.size

    def indices(self):
        """For each pair, which texts its summary and its reference are."""
        return [(self.pairs[at].summary, self.pairs[at].reference) for at in range(self.size)]

    def overlaps(self, metrics, int64_t part=0, int64_t parts=1):
        """The three counts, by metric and then by pair. Each thread may take one `part`."""
        if not 0 <= part < parts:
            raise IndexError("no such part")
        cdef int64_t first = self.size * part // parts, end = self.size * (part + 1) // parts, at
        result = np.empty((len(metrics), end - first, 3), np.int64)
        cdef int64_t[:, :, ::1] counts = result
        cdef Py_ssize_t metric
        cdef UnigramCounter counter
        for metric in range(counts.shape[0]):
            counter = counter_of(metrics[metric], self)
            with nogil:
                for at in range(first, end):
                    counter.count(self.pairs[at], <Overlap *>&counts[metric, at - first, 0])
        return result

    cdef inline TextView text(self, int64_t text) noexcept nogil:
        return self.rows(self.firsts[text], self.firsts[text + 1])

    cdef inline TextView row(self, int64_t row) noexcept nogil:
        return self.rows(row, row + 1)

    cdef inline TextView rows(self, int64_t first, int64_t end) noexcept nogil:
        return TextView(&self.ids[self.starts[first]], self.starts[end] - self.starts[first])


cdef UnigramCounter counter_of(str metric, Pairs pairs):
    if metric == "rouge1":
        return UnigramCounter(pairs)
    if metric == "rougeL":
        return Subsequences(pairs)
    if metric == "rougeLsum":
        return UnionSubsequences(pairs)
    if metric == "rougeSU4":
        return SkipBigrams(pairs, MAX_SKIP + 2)
    if metric == "known-bigrams":
        return KnownBigrams(pairs, 1)
    cdef Ngrams ngrams
    if metric in CHARACTER_NGRAMS:
        ngrams = CharacterNgrams(pairs, 1)
        ngrams.n = 1 + CHARACTER_NGRAMS.index(metric)
    else:
        ngrams = Ngrams(pairs, 1)
        ngrams.n = 2 + ("rouge2", "rouge3", "rouge4").index(metric)
    return ngrams


cdef class UnigramCounter:
    """ROUGE-1, and what the other kinds have in common."""

    cdef Pairs pairs
    cdef Arena memory
    cdef int32_t *unmatched  # This is by word, and zero between uses.
    cdef Workspace work

    def __cinit__(self, Pairs pairs not None, *arguments):
        self.pairs, self.memory = pairs, Arena.__new__(Arena)
        self.unmatched = <int32_t *>self.memory.take(pairs.distinct, sizeof(int32_t))

    cdef int count(self, TextPair pair, Overlap *found) except -1 nogil:
        cdef TextView ours = self.pairs.text(pair.summary), theirs = self.pairs.text(pair.reference)
        found[0] = Overlap(self.shared_words(ours, theirs), theirs.length, ours.length)
        return 0

    cdef inline int64_t shared_words(self, TextView ours, TextView theirs) noexcept nogil:
        """How many words can be paired with an equal one, each at most once."""
        cdef int32_t *unmatched = self.unmatched
        cdef int64_t at, hits = 0
        cdef bint hit
        for at in range(ours.length):
            unmatched[ours.ids[at]] += 1
        for at in range(theirs.length):
            hit = unmatched[theirs.ids[at]] > 0
            unmatched[theirs.ids[at]] -= hit
            hits += hit
        for at in range(ours.length):
            unmatched[ours.ids[at]] = 0
        return hits


cdef inline uint64_t joined(int32_t first, int32_t second) noexcept nogil:
    return <uint64_t>first << 32 | <uint64_t>second


cdef class GramCounter(UnigramCounter):
    """Clipped counts of the grams that a subclass lists for a text, each as a key."""

    cdef HashTable ours  # It is at most an eighth full, where collisions are rare.
    cdef Key *theirs
    cdef int32_t *copies  # by the number of one of our keys: how many are still unmatched

    def __cinit__(self, Pairs pairs, int64_t grams_per_word):
        cdef int64_t most = grams_per_word * pairs.longest
        self.ours.keys = <Key *>self.memory.take(most + 1, sizeof(Key))
        self.ours.slots = <int32_t *>self.memory.take(
            <size_t>1 << bits_for(8 * most), sizeof(int32_t)
        )
        self.theirs = <Key *>self.memory.take(most, sizeof(Key))
        self.copies = <int32_t *>self.memory.take(most + 1, sizeof(int32_t))

    cdef int64_t list_grams(self, TextView text, Key *grams) noexcept nogil:
        """Write the grams of some words, and return how many there are."""
        return 0

    cdef int64_t list_text(self, int64_t text, Key *grams) noexcept nogil:
        return self.list_grams(self.pairs.text(text), grams)

    cdef int count(self, TextPair pair, Overlap *found) except -1 nogil:
        cdef int64_t in_summary = self.list_text(pair.summary, self.ours.keys + 1)
        cdef int64_t in_reference = self.list_text(pair.reference, self.theirs)
        self.count_copies(in_summary)
        found[0] = Overlap(self.count_hits(in_reference), in_reference, in_summary)
        return count_steps(&self.work, in_summary + in_reference)

    cdef void count_copies(self, int64_t in_summary) noexcept nogil:
        self.ours.bits = bits_for(8 * in_summary)
        cdef HashTable ours = self.ours
        cdef int32_t *copies = self.copies
        cdef int32_t *slot
        cdef int64_t at
        memset(ours.slots, 0, sizeof(int32_t) << ours.bits)
        memset(copies, 0, sizeof(int32_t) * (in_summary + 1))
        for at in range(1, in_summary + 1):
            slot = find(ours, ours.keys[at])
            if slot[0] == 0:
                slot[0] = <int32_t>at
            copies[slot[0]] += 1

    cdef int64_t count_hits(self, int64_t in_reference) noexcept nogil:
        cdef HashTable ours = self.ours
        cdef const Key *theirs = self.theirs
        cdef int32_t *copies = self.copies
        cdef int64_t at, hits = 0
        cdef int32_t gram
        cdef bint hit
        for at in range(in_reference):
            gram = find(ours, theirs[at])[0]
            hit = copies[gram] > 0
            copies[gram] -= hit
            hits += hit
        return hits


cdef class Ngrams(GramCounter):
    """ROUGE-2 to ROUGE-4. A key's front holds two words, and its back any others."""

    cdef int n

    cdef int64_t list_grams(self, TextView text, Key *grams) noexcept nogil:
        cdef int64_t at, count = max(text.length - self.n + 1, 0)
        for at in range(count):
            grams[at] = Key(joined(text.ids[at], text.ids[at + 1]), 0)
        if self.n > 2:
            for at in range(count):
                grams[at].back = joined(text.ids[at + 2], text.ids[at + self.n - 1])
        return count


cdef class CharacterNgrams(Ngrams):
    """chrF's n-grams. The ids are code points, of which each half of a key holds three."""

    cdef int64_t list_grams(self, TextView text, Key *grams) noexcept nogil:
        cdef int64_t at, count = max(text.length - self.n + 1, 0)
        cdef int offset
        memset(grams, 0, count * sizeof(Key))
        for offset in range(min(self.n, 3)):
            for at in range(count):
                grams[at].front = grams[at].front << CODE_POINT_BITS | text.ids[at + offset]
        for offset in range(3, self.n):
            for at in range(count):
                grams[at].back = grams[at].back << CODE_POINT_BITS | text.ids[at + offset]
        return count


cdef class KnownBigrams(Ngrams):
    """For novelty: each bigram of the summary that the other text has at all. None spans rows."""

    def __cinit__(self, *arguments):
        self.n = 2

    cdef int64_t list_text(self, int64_t text, Key *grams) noexcept nogil:
        cdef int64_t row, count = 0
        for row in range(self.pairs.firsts[text], self.pairs.firsts[text + 1]):
            count += self.list_grams(self.pairs.row(row), grams + count)
        return count

    cdef int64_t count_hits(self, int64_t in_reference) noexcept nogil:
        cdef int64_t at, hits = 0
        cdef int32_t gram
        for at in range(in_reference):
            gram = find(self.ours, self.theirs[at])[0]
            hits += self.copies[gram]
            self.copies[gram] = 0
        return hits


cdef class SkipBigrams(GramCounter):
    """ROUGE-SU4: ordered pairs of words that are close, and every word but the last."""

    cdef int64_t list_grams(self, TextView text, Key *grams) noexcept nogil:
        cdef int64_t first, second, count = 0
        for first in range(text.length - 1):
            grams[count] = Key(joined(text.ids[first], 0), 1)  # No pair has a back of 1.
            count += 1
            for second in range(first + 1, min(first + MAX_SKIP + 2, text.length)):
                grams[count] = Key(joined(text.ids[first], text.ids[second]), 0)
                count += 1
        return count


cdef class Subsequences(UnigramCounter):
    """ROUGE-L: the longest common subsequence of two whole texts."""

    cdef uint64_t *places  # by word: its places in the strip, as bits; zero between uses
    cdef uint8_t *carries

    def __cinit__(self, Pairs pairs):
        self.places = <uint64_t *>self.memory.take(pairs.distinct, sizeof(uint64_t))
        self.carries = <uint8_t *>self.memory.take(pairs.longest, sizeof(uint8_t))

    cdef int count(self, TextPair pair, Overlap *found) except -1 nogil:
        cdef TextView ours = self.pairs.text(pair.summary), theirs = self.pairs.text(pair.reference)
        cdef int64_t column, hits = 0
        self.fill_table(ours, theirs, NULL)
        for column in range(ours.length):
            hits += self.carries[column]
        found[0] = Overlap(hits, theirs.length, ours.length)
        return 0

    cdef int fill_table(self, TextView ours, TextView theirs, uint64_t *table) except -1 nogil:
        """Leave the last row's rises in `carries`, and each strip's columns in `table`."""
        cdef uint64_t *places = self.places
        cdef uint8_t *carries = self.carries
        cdef uint64_t flat, equal, partial, total
        cdef int64_t top = 0, height, row, column
        memset(carries, 0, ours.length)
        while top < theirs.length:
            height = min(theirs.length - top, <int64_t>STRIP)
            for row in range(height):
                places[theirs.ids[top + row]] |= <uint64_t>1 << row
            flat = UINT64_MAX
            for column in range(ours.length):
                equal = places[ours.ids[column]]
                partial = flat + (flat & equal)
                total = partial + carries[column]
                carries[column] = (partial < flat) | (total < partial)
                flat = total | (flat & ~equal)
                if table != NULL:
                    table[top // STRIP * ours.length + column] = flat
            for row in range(height):
                places[theirs.ids[top + row]] = 0
            top += STRIP
            count_steps(&self.work, ours.length + height)
        return 0


cdef class UnionSubsequences(Subsequences):
    """ROUGE-Lsum: the words of each reference sentence that are in its longest common subsequence
    with any sentence of the summary.
    """

    cdef uint64_t *table
    cdef uint8_t *marked  # by position in the reference's sentence
    cdef int32_t *union_words  # the marked words of the whole reference

    def __cinit__(self, Pairs pairs):
        cdef int64_t longest = pairs.longest_row
        self.table = <uint64_t *>self.memory.take(
            (longest // STRIP + 1) * longest, sizeof(uint64_t)
        )
        self.marked = <uint8_t *>self.memory.take(longest, sizeof(uint8_t))
        self.union_words = <int32_t *>self.memory.take(pairs.longest + 1, sizeof(int32_t))

    cdef int count(self, TextPair pair, Overlap *found) except -1 nogil:
        cdef const int64_t *firsts = self.pairs.firsts
        cdef int64_t sentence, other, row, size = 0
        cdef TextView ours, theirs
        for sentence in range(firsts[pair.reference], firsts[pair.reference + 1]):
            theirs = self.pairs.row(sentence)
            memset(self.marked, 0, theirs.length)
            for other in range(firsts[pair.summary], firsts[pair.summary + 1]):
                ours = self.pairs.row(other)
                self.fill_table(ours, theirs, self.table)
                self.mark_subsequence(ours, theirs)
            for row in range(theirs.length):
                self.union_words[size] = theirs.ids[row]
                size += self.marked[row]
        # A word of the summary is a hit only once, however many subsequences hold it.
        ours, theirs = self.pairs.text(pair.summary), self.pairs.text(pair.reference)
        found.hits = self.shared_words(ours, TextView(self.union_words, size))
        found.in_reference, found.in_summary = theirs.length, ours.length
        return 0

    cdef void mark_subsequence(self, TextView ours, TextView theirs) noexcept nogil:
        """Walk the table back from its last cell, and mark the reference's words on the way.

        Of several longest subsequences, ROUGE-1.5.5 and rouge-score choose the same one: they take
        equal words whenever they meet them, and otherwise go up unless that loses a word.
        """
        cdef const uint64_t *table = self.table
        cdef uint8_t *marked = self.marked
        cdef int64_t row = theirs.length - 1, column = ours.length - 1
        cdef bint equal, flat
        while row >= 0 and column >= 0:
            equal = theirs.ids[row] == ours.ids[column]
            flat = table[row // STRIP * ours.length + column] >> (row % STRIP) & 1
            marked[row] |= equal
            row -= equal | flat
            column -= equal | (not flat)
