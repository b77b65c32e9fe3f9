"""ROBO from k = 2 up, through an inverted index: only pairs that share a word are visited.

There, the gain of a pair is that of its heaviest common subsequence. A row's words are looked up in
order, and each place where a column holds one is a match. The best subsequence that ends in a match
extends the best of that column's earlier matches that lie to its left. So a pair with one shared
word takes one step, and no pair needs a table.

Gains are float32 sums taken from left to right, as in the vector loop. Both give the same bits, so
a tile whose sentences share many words is left to that loop, which is then faster.
"""

from libc.stdint cimport int32_t, int64_t
from libc.string cimport memset

from robo_cli._kernel.lanes cimport LONGEST
from robo_cli._kernel.scorer cimport tile_row
from robo_cli._kernel.sentences cimport Sentences, Words
from robo_cli._kernel.workspace cimport Arena, spend

# For each pair of a tile, on average. Past either, the vector loop is faster.
cdef double MOST_MATCHES = 0.5, MOST_STEPS = 2


cdef struct Place:
    int32_t column, position


cdef struct Match:
    int32_t position
    int32_t earlier  # the column's match before this one, or 0
    float gain  # of the best subsequence that ends here


cdef struct Index:
    int32_t *slots  # by word: a number from 1 if a row holds it, else 0
    int64_t *starts  # The places of slot n are places[starts[n]:starts[n + 1]].
    Place *places
    Match *matches  # those of one row, from 1
    int32_t *latest  # by column: its last match, or 0


cdef bint cover_by_index(Aligner aligner, const Tile *tile, Workspace *work) except -1:
    """Write the similarities of the sentences that fit a lane. False if they share too much."""
    cdef Sentences sentences = aligner.sentences
    cdef Arena memory = Arena.__new__(Arena)
    cdef int64_t width = tile.right - tile.left, pairs = width * (tile.bottom - tile.top)
    cdef int64_t most_slots = sentences.starts[tile.bottom] - sentences.starts[tile.top] + 1
    cdef int64_t p, slot, in_row, matches = 0, most_in_row = 0, steps = <int64_t>MOST_STEPS * pairs
    cdef Index index
    index.slots = <int32_t *>memory.take(sentences.distinct, 4)
    index.starts = <int64_t *>memory.take(most_slots + 1, 8)
    with nogil:
        count_places(sentences, tile, &index)
        for p in range(tile.top, tile.bottom):
            in_row = count_matches(short_words(sentences, p), &index)
            matches, most_in_row = matches + in_row, max(most_in_row, in_row)
        for slot in range(most_slots):
            index.starts[slot + 1] += index.starts[slot]
    if matches > MOST_MATCHES * pairs:
        return False
    index.places = <Place *>memory.take(index.starts[most_slots], sizeof(Place))
    index.matches = <Match *>memory.take(most_in_row + 1, sizeof(Match))
    index.latest = <int32_t *>memory.take(width, 4)
    with nogil:
        list_places(sentences, tile, &index)
        for p in range(tile.top, tile.bottom):
            steps = cover_row(aligner, tile, p, index, steps)
            if steps < 0:
                break
            spend(work, width)
    return steps >= 0


cdef inline Words short_words(Sentences sentences, int64_t s) noexcept nogil:
    """The sentence, or no word of it if it is too long for a lane."""
    cdef Words sentence = sentences.at(s)
    if sentence.length > LONGEST:
        sentence.length = 0
    return sentence


cdef void count_places(Sentences sentences, const Tile *tile, Index *index) noexcept nogil:
    """Give the rows' words their slots, and leave in `starts` how many places each has."""
    cdef int64_t s, i, at
    cdef int32_t slots = 0
    cdef Words sentence
    for at in range(sentences.starts[tile.top], sentences.starts[tile.bottom]):
        slots += 1
        index.slots[sentences.words[at]] = slots
    for s in range(tile.left, tile.right):
        sentence = short_words(sentences, s)
        for i in range(sentence.length):
            index.starts[index.slots[sentence.ids[i]]] += 1


cdef inline int64_t count_matches(Words row, const Index *index) noexcept nogil:
    cdef int64_t i, matches = 0
    for i in range(row.length):
        matches += index.starts[index.slots[row.ids[i]]]
    return matches


cdef void list_places(Sentences sentences, const Tile *tile, Index *index) noexcept nogil:
    """Fill each slot from its end, so that one word of a row never extends its own match."""
    cdef int64_t s, i
    cdef int32_t slot
    cdef Words sentence
    for s in range(tile.left, tile.right):
        sentence = short_words(sentences, s)
        for i in range(sentence.length):
            slot = index.slots[sentence.ids[i]]
            index.starts[slot] -= 1
            index.places[index.starts[slot]] = Place(s - tile.left, i)


cdef int64_t cover_row(
    Aligner aligner, const Tile *tile, int64_t p, Index index, int64_t steps
) noexcept nogil:
    """Returns the steps that are left. If that is under 0, the row is unfinished."""
    cdef Words ours = short_words(aligner.sentences, p)
    cdef float *row = tile_row(tile, p)
    cdef const float *totals = aligner.totals + tile.left
    cdef int64_t width = tile.right - tile.left, i, at
    cdef int32_t slot, count = 0, earlier
    cdef float reward, before, best, most, total = aligner.totals[p]
    cdef Place place
    cdef Match match
    memset(row, 0, width * sizeof(float))
    memset(index.latest, 0, width * sizeof(int32_t))
    for i in range(ours.length):
        slot, reward = index.slots[ours.ids[i]], aligner.rewards[ours.ids[i]]
        for at in range(index.starts[slot], index.starts[slot + 1]):
            place = index.places[at]
            before = best = 0
            earlier = index.latest[place.column]
            while earlier:
                match = index.matches[earlier]
                # A product, as no processor could predict this test.
                before = max(before, match.gain * (match.position < place.position))
                best = max(best, match.gain)
                earlier = match.earlier
                steps -= 1
                if steps < 0:
                    return steps
            count += 1
            index.matches[count] = Match(place.position, index.latest[place.column], before + reward)
            index.latest[place.column] = count
            most = (total + totals[place.column]) * <float>0.5
            row[place.column] = min(max(best, before + reward), most) / most
    return steps
