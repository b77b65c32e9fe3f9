# distutils: sources = csrc/lanes.c
"""Feeds the vector loop of lanes_loop.h, for the measures that align words.

A tile's rows are sorted by length and taken a block at a time, one sentence to a lane. The block
gets a table of gains for each of its words, and the tile's columns then stream past it. Sentences
that are too long for a lane are compared in float64, a pair at a time.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t
from libc.string cimport memcpy

from robo_cli._kernel.lanes cimport (
    MAX_LANE_LENGTH, MAX_VARIANTS, Block, Stream, Variant, robo_variants
)
from robo_cli._kernel.scorer cimport Scorer, Tile, tile_row
from robo_cli._kernel.sentences cimport Sentences, Sentence
from robo_cli._kernel.workspace cimport Arena, Workspace, count_steps

cdef Variant[MAX_VARIANTS] supported
cdef int supported_count = robo_variants(supported)
cdef const Variant *chosen = &supported[0]


def variants():
    """The builds of the vector loop that this processor runs, widest first."""
    return [supported[i].name.decode() for i in range(supported_count)]


def use_variant(name):
    """Switch builds, to test or time one. The widest is in use until then."""
    global chosen
    chosen = &supported[<int>variants().index(name)]


cdef class Aligner(Scorer):
    """A measure that scores a pair by the alignment of its words that gains the most."""

    cdef int prepare(self) except -1:
        # Single pairs never need these, so the first tile makes them. The GIL keeps threads apart.
        if self.totals != NULL:
            return 0
        cdef Sentences sentences = self.sentences
        cdef int64_t word, s, at
        cdef double weight
        self.mismatch_gains = <float *>self.memory.take(sentences.distinct, sizeof(float))
        self.match_gains = <float *>self.memory.take(sentences.distinct, sizeof(float))
        self.totals = <float *>self.memory.take(sentences.count, sizeof(float))
        for word in range(sentences.distinct):
            weight = sentences.word_weights[word]
            self.mismatch_gains[word] = self.mismatch_share * weight
            self.match_gains[word] = self.match_share * weight - self.mismatch_gains[word]
        # Rounded as the loop rounds, so that identical sentences score exactly 1.
        for s in range(sentences.count):
            for at in range(sentences.starts[s], sentences.starts[s + 1]):
                word = sentences.words[at]
                self.totals[s] += self.mismatch_gains[word] + self.match_gains[word]
        return 0

    cdef int fill_tile(self, const Tile *tile, Workspace *work) except -1:
        self.prepare()
        cdef const Variant *variant = chosen
        cdef int lanes = variant.lanes
        cdef Arena memory = Arena.__new__(Arena)
        cdef int64_t *order = <int64_t *>memory.take(tile.bottom - tile.top, sizeof(int64_t))
        cdef int64_t count = self.sort_rows(tile, order), first, members, lane, at
        cdef int64_t longest = self.sentences.length(order[0]) if count else 0
        cdef Stream stream = Stream(
            tile.right - tile.left, self.sentences.starts + tile.left, self.sentences.words,
            self.mismatch_gains, self.totals + tile.left,
        )
        cdef int64_t streamed = stream.starts[stream.count] - stream.starts[0]
        cdef char *in_columns = <char *>memory.take(self.sentences.distinct, sizeof(char))
        for at in range(stream.starts[0], stream.starts[stream.count]):
            in_columns[stream.words[at]] = True
        cdef int64_t max_tables = 1 + min(min(count, lanes) * longest, streamed)
        cdef float *unused = <float *>memory.take(stream.count, sizeof(float))
        cdef Block block
        block.words = <int32_t *>memory.take(longest * lanes, sizeof(int32_t))
        block.tables = <float *>memory.take(max_tables * longest * lanes, sizeof(float))
        block.totals = <float *>memory.take(lanes, sizeof(float))
        block.table_at = work.by_word
        with nogil:
            first = 0
            while first < count:
                members = min(lanes, count - first)
                for lane in range(members):
                    block.out[lane] = tile_row(tile, order[first + lane])
                for lane in range(members, lanes):
                    block.out[lane] = unused
                self.load(&block, lanes, order + first, members, in_columns)
                variant.compare(self.recurrence, &block, &stream)
                for at in range(block.length * lanes):
                    if block.words[at] >= 0:
                        block.table_at[block.words[at]] = 0
                count_steps(work, streamed * block.length)
                first += members
            self.fill_long_pairs(tile, work)
        return 0

    cdef int64_t sort_rows(self, const Tile *tile, int64_t *order) noexcept nogil:
        """List the rows that fit a lane, longest first, by counting. Returns how many."""
        cdef int64_t[MAX_LANE_LENGTH + 1] place
        cdef int64_t p, length, count = 0
        for length in range(MAX_LANE_LENGTH + 1):
            place[length] = 0
        for p in range(tile.top, tile.bottom):
            if self.sentences.length(p) <= MAX_LANE_LENGTH:
                place[self.sentences.length(p)] += 1
        for length in range(MAX_LANE_LENGTH, 0, -1):
            count, place[length] = count + place[length], count
        for p in range(tile.top, tile.bottom):
            length = self.sentences.length(p)
            if 0 < length <= MAX_LANE_LENGTH:
                order[place[length]] = p
                place[length] += 1
        return count

    cdef void load(
        self, Block *block, int lanes, const int64_t *rows, int64_t members, const char *in_columns
    ) noexcept nogil:
        """Put each row in a lane, and make a table for each word that the columns have too."""
        block.length = self.sentences.length(rows[0])
        cdef int64_t size = block.length * lanes, tables = 1, lane, j, cell
        cdef Sentence sentence
        cdef int32_t word
        for cell in range(size):
            block.words[cell], block.tables[cell] = -1, -INFINITY
        for lane in range(members):
            sentence = self.sentences.at(rows[lane])
            block.totals[lane] = self.totals[rows[lane]]
            for j in range(sentence.length):
                block.words[j * lanes + lane] = sentence.ids[j]
                block.tables[j * lanes + lane] = self.mismatch_gains[sentence.ids[j]]
        for cell in range(size):
            word = block.words[cell]
            if word >= 0 and in_columns[word]:
                if not block.table_at[word]:
                    block.table_at[word] = tables * block.length
                    memcpy(block.tables + tables * size, block.tables, size * 4)
                    tables += 1
                block.tables[block.table_at[word] * lanes + cell] = self.match_gains[word]

    cdef int fill_long_pairs(self, const Tile *tile, Workspace *work) except -1 nogil:
        cdef int64_t p, q
        for p in range(tile.top, tile.bottom):
            if self.sentences.length(p) > MAX_LANE_LENGTH:
                for q in range(tile.left, tile.right):
                    tile_row(tile, p)[q - tile.left] = self.score(p, q, work)
        for q in range(tile.left, tile.right):
            if self.sentences.length(q) > MAX_LANE_LENGTH:
                for p in range(tile.top, tile.bottom):
                    if self.sentences.length(p) <= MAX_LANE_LENGTH:
                        tile_row(tile, p)[q - tile.left] = self.score(p, q, work)
        return 0
