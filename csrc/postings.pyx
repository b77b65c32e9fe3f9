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

from robo_cli._kernel.bags cimport Entry, first_from, transpose
from robo_cli._kernel.lanes cimport MAX_LANE_LENGTH
from robo_cli._kernel.scorer cimport tile_row
from robo_cli._kernel.sentences cimport Sentence
from robo_cli._kernel.workspace cimport count_steps

# The vector loop is faster on a tile whose pairs take more matches or steps than this, on average.
cdef double MAX_MATCHES = 0.5, MAX_STEPS = 2


cdef struct Postings:
    int32_t first, end  # of a word's places: those that lie in the tile's columns


cdef struct WordMatch:
    int32_t position
    int32_t earlier  # the column's match before this one, or 0
    float gain  # of the best subsequence that ends here


cdef struct Index:
    const Entry *places
    Postings *spans  # by word, for the words of the tile's rows
    WordMatch *matches  # those of one row, from 1
    int32_t *latest  # by column: its last match, or 0


cdef Csr index_positions(Sentences sentences, Arena memory) except *:
    """For each word, the sentences that hold it, with its position there as the value.

    A sentence's positions come last first, so that one word of a row never extends its own match.
    """
    cdef Arena scratch = Arena.__new__(Arena)
    cdef Csr words
    words.starts = <int64_t *>scratch.take(sentences.count + 1, sizeof(int64_t))
    words.entries = <Entry *>scratch.take(sentences.size, sizeof(Entry))
    cdef int64_t s, i, size = 0
    cdef Sentence sentence
    for s in range(sentences.count):
        sentence = short_words(sentences, s)
        for i in reversed(range(sentence.length)):
            words.entries[size] = Entry(sentence.ids[i], i)
            size += 1
        words.starts[s + 1] = size
    return transpose(words, sentences.count, sentences.distinct, memory)


cdef bint fill_by_index(Aligner aligner, Csr places, const Tile *tile, Workspace *work) except -1:
    """Write the similarities of the sentences that fit a lane. False if they share too much."""
    cdef Sentences sentences = aligner.sentences
    cdef Arena memory = Arena.__new__(Arena)
    cdef int64_t width = tile.right - tile.left, pairs = width * (tile.bottom - tile.top)
    cdef int64_t p, in_row, matches = 0, max_in_row = 0, steps = <int64_t>MAX_STEPS * pairs
    cdef Index index
    index.places = places.entries
    index.spans = <Postings *>memory.take(sentences.distinct, sizeof(Postings))
    with nogil:
        for p in range(tile.top, tile.bottom):
            in_row = find_spans(short_words(sentences, p), &places, tile, index.spans)
            matches, max_in_row = matches + in_row, max(max_in_row, in_row)
    if matches > MAX_MATCHES * pairs:
        return False
    index.matches = <WordMatch *>memory.take(max_in_row + 1, sizeof(WordMatch))
    index.latest = <int32_t *>memory.take(width, sizeof(int32_t))
    with nogil:
        for p in range(tile.top, tile.bottom):
            steps = fill_row(aligner, tile, p, index, steps)
            if steps < 0:
                break
            count_steps(work, width)
    return steps >= 0


cdef inline Sentence short_words(Sentences sentences, int64_t s) noexcept nogil:
    """The sentence, or no word of it if it is too long for a lane."""
    cdef Sentence sentence = sentences.at(s)
    if sentence.length > MAX_LANE_LENGTH:
        sentence.length = 0
    return sentence


cdef int64_t find_spans(
    Sentence row, const Csr *places, const Tile *tile, Postings *spans
) noexcept nogil:
    """Give each of the row's words its span, if it has none yet. Returns the row's matches."""
    cdef int64_t word, matches = 0
    cdef Postings *span
    for word in row.ids[:row.length]:
        span = spans + word
        if span.end == 0:
            span.first = first_from(places, word, tile.left) - places.entries
            span.end = first_from(places, word, tile.right) - places.entries
        matches += span.end - span.first
    return matches


cdef int64_t fill_row(
    Aligner aligner, const Tile *tile, int64_t p, Index index, int64_t steps
) noexcept nogil:
    """Returns the steps that are left. If that is under 0, the row is unfinished."""
    cdef Sentence ours = short_words(aligner.sentences, p)
    cdef float *row = tile_row(tile, p)
    cdef const float *totals = aligner.totals + tile.left
    cdef int64_t width = tile.right - tile.left, i, at
    cdef int32_t column, position, count = 0, earlier
    cdef float match_gain, before, best, most, total = aligner.totals[p]
    cdef Postings span
    cdef WordMatch match
    memset(row, 0, width * sizeof(float))
    memset(index.latest, 0, width * sizeof(int32_t))
    for i in range(ours.length):
        span, match_gain = index.spans[ours.ids[i]], aligner.match_gains[ours.ids[i]]
        for at in range(span.first, span.end):
            column, position = index.places[at].index - tile.left, <int32_t>index.places[at].value
            before = best = 0
            earlier = index.latest[column]
            while earlier:
                match = index.matches[earlier]
                # A product stands in for a branch, which the processor could not predict.
                before = max(before, match.gain * (match.position < position))
                best = max(best, match.gain)
                earlier = match.earlier
                steps -= 1
                if steps < 0:
                    return steps
            count += 1
            index.matches[count] = WordMatch(position, index.latest[column], before + match_gain)
            index.latest[column] = count
            most = (total + totals[column]) * <float>0.5
            row[column] = min(max(best, before + match_gain), most) / most
    return steps
