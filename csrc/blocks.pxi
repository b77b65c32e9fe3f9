# Feeds the vector loop: groups a tile's rows by length, one per lane, and builds their tables.

cdef extern from "lanes.h" nogil:
    enum: MOST_LANES, LONGEST
    ctypedef enum Alignment: GLOBAL, SHARED, SWAPS, LOCAL
    ctypedef struct Block:
        int length
        int32_t *words
        float *tables
        int32_t *table_at
        float *totals
        float *out[MOST_LANES]
    ctypedef struct Stream:
        int64_t count
        const int64_t *starts
        const int32_t *words
        const float *stakes
        const float *totals
    ctypedef struct Variant:
        const char *name
        int lanes
        void (*compare)(Alignment, const Block *, const Stream *) noexcept nogil
    int robo_variants(const Variant **found)

cdef const Variant *supported[3]
cdef int supported_count = robo_variants(supported)
cdef const Variant *chosen = supported[0]


def variants():
    """The builds of the vector loop that this processor runs, widest first."""
    return [supported[i].name.decode() for i in range(supported_count)]


def use_variant(name):
    """Switch builds, to test or time one. The widest is in use until then."""
    global chosen
    chosen = supported[<int>variants().index(name)]


cdef class Aligner(Scorer):
    """A measure whose matrix is a heaviest alignment."""

    cdef Alignment kind
    cdef float *stakes  # per word: its part of the gain when aligned with a different word
    cdef float *rewards  # per word: what its stake lacks of the gain with an equal word
    cdef float *totals
    cdef double stake_share, equal_share

    cdef int prepare(self) except -1:
        # Left to the first tile, which holds the GIL here: single pairs never need it.
        cdef Sentences sentences = self.sentences
        cdef int64_t word, s, at
        self.stakes = <float *>self.memory.take(sentences.distinct, 4)
        self.rewards = <float *>self.memory.take(sentences.distinct, 4)
        self.totals = <float *>self.memory.take(sentences.count, 4)
        for word in range(sentences.distinct):
            self.stakes[word] = self.stake_share * sentences.word_weights[word]
            self.rewards[word] = self.equal_share * sentences.word_weights[word] - self.stakes[word]
        # Rounded as the loop rounds, so that identical sentences score exactly 1.
        for s in range(sentences.count):
            for at in range(sentences.starts[s], sentences.starts[s + 1]):
                word = sentences.words[at]
                self.totals[s] += self.stakes[word] + self.rewards[word]
        return 0

    cdef int cover(self, const Tile *tile, Workspace *work) except -1:
        if self.totals == NULL:
            self.prepare()
        cdef const Variant *variant = chosen
        cdef int lanes = variant.lanes
        cdef Arena memory = Arena.__new__(Arena)
        cdef int64_t *order = <int64_t *>memory.take(tile.bottom - tile.top, 8)
        cdef int64_t count = self.sort_rows(tile, order), first, members, lane
        cdef int64_t longest = self.sentences.length(order[0]) if count else 0
        cdef Stream stream = Stream(
            tile.right - tile.left, self.sentences.starts + tile.left, self.sentences.words,
            self.stakes, self.totals + tile.left,
        )
        cdef int64_t streamed = stream.starts[stream.count] - stream.starts[0]
        cdef char *wanted = <char *>memory.take(self.sentences.distinct, 1)
        for first in range(streamed):
            wanted[stream.words[stream.starts[0] + first]] = True
        cdef int64_t most_tables = 1 + min(min(count, lanes) * longest, streamed)
        cdef float *unused = <float *>memory.take(stream.count, 4)
        cdef Block block
        block.words = <int32_t *>memory.take(longest * lanes, 4)
        block.tables = <float *>memory.take(most_tables * longest * lanes, 4)
        block.totals = <float *>memory.take(lanes, 4)
        block.table_at = work.by_word
        with nogil:
            first = 0
            while first < count:
                members = min(lanes, count - first)
                for lane in range(lanes):
                    block.out[lane] = tile_row(tile, order[first + lane]) if lane < members else unused
                self.load(&block, lanes, order + first, members, wanted)
                variant.compare(self.kind, &block, &stream)
                for lane in range(block.length * lanes):
                    if block.words[lane] >= 0:
                        block.table_at[block.words[lane]] = 0
                spend(work, streamed * block.length)
                first += members
            self.cover_long(tile, work)
        return 0

    cdef int64_t sort_rows(self, const Tile *tile, int64_t *order) noexcept nogil:
        """List the rows that fit a lane, longest first, by counting. Returns how many."""
        cdef int64_t[LONGEST + 1] place
        cdef int64_t p, length, count = 0
        for length in range(LONGEST + 1):
            place[length] = 0
        for p in range(tile.top, tile.bottom):
            if self.sentences.length(p) <= LONGEST:
                place[self.sentences.length(p)] += 1
        for length in range(LONGEST, 0, -1):
            count, place[length] = count + place[length], count
        for p in range(tile.top, tile.bottom):
            length = self.sentences.length(p)
            if 0 < length <= LONGEST:
                order[place[length]] = p
                place[length] += 1
        return count

    cdef void load(
        self, Block *block, int lanes, const int64_t *rows, int64_t members, const char *wanted
    ) noexcept nogil:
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
                block.words[j * lanes + lane] = sentence.words[j]
                block.tables[j * lanes + lane] = self.stakes[sentence.words[j]]
        for cell in range(size):
            word = block.words[cell]
            if word >= 0 and wanted[word]:
                if not block.table_at[word]:
                    block.table_at[word] = tables * block.length
                    memcpy(block.tables + tables * size, block.tables, size * 4)
                    tables += 1
                block.tables[block.table_at[word] * lanes + cell] = self.rewards[word]

    cdef int cover_long(self, const Tile *tile, Workspace *work) except -1 nogil:
        cdef int64_t p, q
        for p in range(tile.top, tile.bottom):
            if self.sentences.length(p) > LONGEST:
                for q in range(tile.left, tile.right):
                    tile_row(tile, p)[q - tile.left] = self.score(p, q, work)
        for q in range(tile.left, tile.right):
            if self.sentences.length(q) > LONGEST:
                for p in range(tile.top, tile.bottom):
                    if self.sentences.length(p) <= LONGEST:
                        tile_row(tile, p)[q - tile.left] = self.score(p, q, work)
        return 0
