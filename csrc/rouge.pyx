"""Counts what a summary and a reference share, for each kind of ROUGE, without the GIL.

Texts arrive as word ids in compressed rows. A `Counter` takes many pairs of texts, and gives three
counts for each: the hits, the units in the reference and the units in the summary. It holds scratch
memory, so each thread makes its own.

Longest common subsequences use Hyyrö's bit-parallel recurrence. The usual table has a row for each
word of the reference and a column for each word of the summary. Down a column the table rises by 0
or 1, so a column is kept as bits, with 0 where it rises. The reference is cut into strips of 64
words. A strip hands the next a carry for each column, which is 1 where the strip's last row rises.
"""

from libc.stdint cimport UINT64_MAX, int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from robo_cli._kernel.workspace cimport Workspace, spend

import numpy as np

cdef enum:
    STRIP = 64
    LONGEST_GRAM = 4

cdef uint64_t GOLDEN_RATIO = 0x9E3779B97F4A7C15ULL


cdef struct Words:
    const int32_t *ids
    int64_t length


cdef struct Overlap:
    int64_t hits
    int64_t in_reference
    int64_t in_summary


cdef class Counter:
    """ROUGE-1, and what the other kinds have in common."""

    cdef const int32_t[::1] ids
    cdef const int64_t[::1] starts
    cdef int32_t[::1] unmatched  # This is by word, and zero between uses.
    cdef int64_t text_count, longest
    cdef Workspace work

    def __init__(self, texts):
        self.ids, self.starts = texts.ids, texts.starts
        self.unmatched = np.zeros(len(texts.vocabulary), np.int32)
        self.text_count = self.starts.shape[0] - 1
        cdef int64_t row
        for row in range(self.text_count):
            self.longest = max(self.longest, self.row(row).length)

    def overlaps(self, const int64_t[::1] summaries, const int64_t[::1] references):
        """A row of three counts for each pair, given the index of its two texts."""
        result = np.empty((summaries.shape[0], 3), np.int64)
        cdef int64_t[:, ::1] counts = result
        cdef int64_t pair
        cdef Overlap found
        if references.shape[0] != summaries.shape[0]:
            raise ValueError("each summary needs a reference")
        for pair in range(summaries.shape[0]):
            self.require_text(summaries[pair])
            self.require_text(references[pair])
        with nogil:
            for pair in range(summaries.shape[0]):
                self.count(summaries[pair], references[pair], &found)
                counts[pair, 0] = found.hits
                counts[pair, 1] = found.in_reference
                counts[pair, 2] = found.in_summary
        return result

    cdef inline int require_text(self, int64_t text) except -1:
        if not 0 <= text < self.text_count:
            raise IndexError(f"there is no text {text}")
        return 0

    cdef int count(self, int64_t summary, int64_t reference, Overlap *found) except -1 nogil:
        cdef Words ours = self.row(summary), theirs = self.row(reference)
        found[0] = Overlap(self.shared_words(ours, theirs), theirs.length, ours.length)
        return 0

    cdef inline Words row(self, int64_t row) noexcept nogil:
        return self.rows(row, row + 1)

    cdef inline Words rows(self, int64_t first, int64_t end) noexcept nogil:
        return Words(&self.ids[self.starts[first]], self.starts[end] - self.starts[first])

    cdef inline int64_t shared_words(self, Words ours, Words theirs) noexcept nogil:
        """How many words can be paired with an equal one, each at most once."""
        cdef int32_t *unmatched = &self.unmatched[0]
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


cdef struct Gram:
    uint64_t front  # the first two words
    uint64_t back  # the third and fourth, if there are any


cdef inline uint64_t joined(int32_t first, int32_t second) noexcept nogil:
    return <uint64_t>first << 32 | <uint64_t>second


cdef inline int bits_for(int64_t grams) noexcept nogil:
    """The size of a hash table that is at most an eighth full, where collisions are rare."""
    cdef int bits = 3
    while <int64_t>1 << bits < 8 * grams:
        bits += 1
    return bits


cdef class Grams(Counter):
    """Clipped counts of the units that a subclass lists for a text."""

    cdef uint64_t[:, ::1] ours, theirs  # Each row is a Gram.
    cdef int32_t[::1] slots  # Each is 0 if empty, or else the position in `ours`, from 1.
    cdef int32_t[::1] copies  # How many are still unmatched, by the same position.

    def __init__(self, texts, int64_t grams_per_word):
        super().__init__(texts)
        cdef int64_t most = grams_per_word * self.longest + 1
        self.ours = np.empty((most, 2), np.uint64)
        self.theirs = np.empty((most, 2), np.uint64)
        self.slots = np.empty(<int64_t>1 << bits_for(most), np.int32)
        self.copies = np.empty(most, np.int32)

    cdef int64_t list_grams(self, Words text, Gram *grams) noexcept nogil:
        """Write the text's units, and return how many there are."""
        return 0

    cdef int count(self, int64_t summary, int64_t reference, Overlap *found) except -1 nogil:
        cdef Gram *ours = <Gram *>&self.ours[0, 0]
        cdef Gram *theirs = <Gram *>&self.theirs[0, 0]
        cdef int32_t *slots = &self.slots[0]
        cdef int32_t *copies = &self.copies[0]
        cdef int64_t in_summary = self.list_grams(self.row(summary), ours)
        cdef int64_t in_reference = self.list_grams(self.row(reference), theirs)
        cdef int bits = bits_for(in_summary)
        cdef int64_t at, hits = 0
        cdef int32_t *slot
        cdef bint hit
        memset(slots, 0, sizeof(int32_t) << bits)
        memset(copies, 0, sizeof(int32_t) * (in_summary + 1))
        for at in range(in_summary):
            slot = find_slot(ours[at], ours, slots, bits)
            if slot[0] == 0:
                slot[0] = <int32_t>(at + 1)
            copies[slot[0]] += 1
        for at in range(in_reference):
            slot = find_slot(theirs[at], ours, slots, bits)
            hit = copies[slot[0]] > 0
            copies[slot[0]] -= hit
            hits += hit
        found[0] = Overlap(hits, in_reference, in_summary)
        return spend(&self.work, in_summary + in_reference)


cdef inline int32_t *find_slot(Gram gram, const Gram *ours, int32_t *slots, int bits) noexcept nogil:
    """The slot that points to an equal gram, or else the empty one where it belongs."""
    cdef uint64_t at = (gram.front + gram.back * GOLDEN_RATIO) * GOLDEN_RATIO >> (64 - bits)
    cdef const Gram *held
    while slots[at]:
        held = ours + slots[at] - 1
        if held.front == gram.front and held.back == gram.back:
            break
        at = (at + 1) & ((<uint64_t>1 << bits) - 1)
    return slots + at


cdef class Ngrams(Grams):
    """ROUGE-2 to ROUGE-4."""

    cdef int n

    def __init__(self, texts, int n):
        if not 2 <= n <= LONGEST_GRAM:
            raise ValueError(f"n must be from 2 to {LONGEST_GRAM}")
        super().__init__(texts, 1)
        self.n = n

    cdef int64_t list_grams(self, Words text, Gram *grams) noexcept nogil:
        cdef int64_t at, count = max(text.length - self.n + 1, 0)
        for at in range(count):
            grams[at] = Gram(joined(text.ids[at], text.ids[at + 1]), 0)
        if self.n > 2:
            for at in range(count):
                grams[at].back = joined(text.ids[at + 2], text.ids[at + self.n - 1])
        return count


cdef class SkipBigrams(Grams):
    """ROUGE-SU: ordered pairs with at most `gap` words between them, and all words but the last."""

    cdef int64_t gap

    def __init__(self, texts, int64_t gap):
        super().__init__(texts, gap + 2)
        self.gap = gap

    cdef int64_t list_grams(self, Words text, Gram *grams) noexcept nogil:
        cdef int64_t first, second, count = 0
        for first in range(text.length - 1):
            grams[count] = Gram(joined(text.ids[first], 0), 1)  # No pair has a back of 1.
            count += 1
            for second in range(first + 1, min(first + self.gap + 2, text.length)):
                grams[count] = Gram(joined(text.ids[first], text.ids[second]), 0)
                count += 1
        return count


cdef class Subsequences(Counter):
    """ROUGE-L: the longest common subsequence of two whole texts."""

    cdef uint64_t[::1] places  # Each word's places in the strip, as bits. Zero between uses.
    cdef uint8_t[::1] carries

    def __init__(self, texts):
        super().__init__(texts)
        self.places = np.zeros(len(texts.vocabulary), np.uint64)
        self.carries = np.empty(self.longest + 1, np.uint8)

    cdef int count(self, int64_t summary, int64_t reference, Overlap *found) except -1 nogil:
        cdef Words ours = self.row(summary), theirs = self.row(reference)
        cdef int64_t column, hits = 0
        self.fill_table(ours, theirs, NULL)
        for column in range(ours.length):
            hits += self.carries[column]
        found[0] = Overlap(hits, theirs.length, ours.length)
        return 0

    cdef int fill_table(self, Words ours, Words theirs, uint64_t *table) except -1 nogil:
        """Leave the last row's rises in `carries`, and the columns in `table`, strip after strip."""
        cdef uint64_t *places = &self.places[0]
        cdef uint8_t *carries = &self.carries[0]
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
            spend(&self.work, ours.length + height)
        return 0


cdef class UnionSubsequences(Subsequences):
    """ROUGE-Lsum. The rows are sentences, and text t has those from `firsts[t]` to the next."""

    cdef const int64_t[::1] firsts
    cdef uint64_t[::1] table
    cdef uint8_t[::1] marked
    cdef int32_t[::1] united

    def __init__(self, sentences, const int64_t[::1] firsts):
        super().__init__(sentences)
        self.firsts = firsts
        self.text_count = firsts.shape[0] - 1
        cdef int64_t text, longest_text = 0
        for text in range(self.text_count):
            longest_text = max(longest_text, self.text(text).length)
        self.table = np.empty((self.longest // STRIP + 1) * (self.longest + 1), np.uint64)
        self.marked = np.empty(self.longest + 1, np.uint8)
        self.united = np.empty(longest_text + 1, np.int32)

    cdef inline Words text(self, int64_t text) noexcept nogil:
        return self.rows(self.firsts[text], self.firsts[text + 1])

    cdef int count(self, int64_t summary, int64_t reference, Overlap *found) except -1 nogil:
        cdef int64_t sentence, other, row, size = 0
        cdef Words theirs
        for sentence in range(self.firsts[reference], self.firsts[reference + 1]):
            theirs = self.row(sentence)
            memset(&self.marked[0], 0, theirs.length)
            for other in range(self.firsts[summary], self.firsts[summary + 1]):
                self.fill_table(self.row(other), theirs, &self.table[0])
                self.mark_subsequence(self.row(other), theirs)
            for row in range(theirs.length):
                self.united[size] = theirs.ids[row]
                size += self.marked[row]
        # A word of the summary is a hit only once, however many subsequences hold it.
        found.hits = self.shared_words(self.text(summary), Words(&self.united[0], size))
        found.in_reference = self.text(reference).length
        found.in_summary = self.text(summary).length
        return 0

    cdef void mark_subsequence(self, Words ours, Words theirs) noexcept nogil:
        """Walk the table back from its last cell, and mark the reference's words on the way.

        Of several longest subsequences, ROUGE-1.5.5 and rouge-score choose the same one: they take
        equal words whenever they meet them, and otherwise go up unless that loses a word.
        """
        cdef const uint64_t *table = &self.table[0]
        cdef uint8_t *marked = &self.marked[0]
        cdef int64_t row = theirs.length - 1, column = ours.length - 1
        cdef bint equal, flat
        while row >= 0 and column >= 0:
            equal = theirs.ids[row] == ours.ids[column]
            flat = table[row // STRIP * ours.length + column] >> (row % STRIP) & 1
            marked[row] |= equal
            row -= equal | flat
            column -= equal | (not flat)
