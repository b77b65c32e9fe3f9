/* The loop itself, for vectors of LANES floats. Lanes never mix, so every width gives the same
 * bits. It finds the heaviest alignment: a cell is max(up, left, diagonal + gain). `gains` has
 * each word's mismatch gain. */

/* Rows swept together: enough to hide an addition's latency, few enough to stay in registers. */
#define STRIP 4
#define LOCAL_STRIP 3

#define ADD EACH(add)
#define SMALLER EACH(min)
#define ZERO SPLAT(0)

typedef union {
    Floats vector;
    float lanes[LANES];
} NAMED(Lanes);

/* Moves the row `above` down by `rows` words, into `row`. `rows` and `local` are constants.
 * A local alignment also carries `gaps`, the scores that end in a vertical gap, and `best`. */
INLINE void NAMED(strip)(const int rows, const int local, const Block *block, const float *gains,
                         const int32_t *words, const Floats *above, Floats *row, Floats *gaps,
                         Floats *best) {
    const Floats *tables = (const Floats *)block->tables, *table[STRIP];
    const int64_t length = block->length;
    Floats gain[STRIP], left[STRIP], left_gap[STRIP], corner = ZERO;
    for (int r = 0; r < rows; r++) {
        table[r] = tables + block->table_at[words[r]];
        gain[r] = SPLAT(gains[words[r]]);
        left[r] = left_gap[r] = ZERO;
    }
    for (int64_t j = 0; j < length; j++) {
        /* Every diagonal is read before its cell is overwritten, which spares copying registers. */
        Floats aligned[STRIP], up = above[j], gap = local ? gaps[j] : ZERO;
        for (int r = 0; r < rows; r++)
            aligned[r] = ADD(r ? left[r - 1] : corner, ADD(gain[r], table[r][j]));
        corner = up;
        for (int r = 0; r < rows; r++) {
            if (local) {
                /* A mismatch gain is minus half a weight here: a gap's first word pays it twice. */
                gap = ADD(LARGER(gap, ADD(up, gain[r])), gain[r]);
                left_gap[r] = ADD(LARGER(left_gap[r], ADD(left[r], tables[j])), tables[j]);
                *best = LARGER(*best, aligned[r]);
                up = LARGER(LARGER(LARGER(aligned[r], ZERO), gap), left_gap[r]);
            } else {
                up = LARGER(LARGER(aligned[r], left[r]), up);
            }
            left[r] = up;
        }
        row[j] = up;
        if (local) gaps[j] = gap;
    }
}

static const Floats NAMED(border)[MAX_LANE_LENGTH] = {0};

/* The same for any number of words. Returns the last row, which is `above` if there are none. */
INLINE const Floats *NAMED(sweep)(const int local, const Block *block, const float *gains,
                                  const int32_t *words, int64_t count, const Floats *above,
                                  Floats *row, Floats *gaps, Floats *best) {
    const int rows = local ? LOCAL_STRIP : STRIP;
    for (; count >= rows; count -= rows, words += rows, above = row)
        NAMED(strip)(rows, local, block, gains, words, above, row, gaps, best);
    if (count == 3) NAMED(strip)(3, local, block, gains, words, above, row, gaps, best);
    if (count == 2) NAMED(strip)(2, local, block, gains, words, above, row, gaps, best);
    if (count == 1) NAMED(strip)(1, local, block, gains, words, above, row, gaps, best);
    return count ? row : above;
}

INLINE Floats NAMED(align)(const Block *block, const float *gains, const int32_t *words,
                           int64_t count) {
    Floats row[MAX_LANE_LENGTH];
    return NAMED(sweep)(0, block, gains, words, count, NAMED(border), row, 0, 0)[block->length - 1];
}

INLINE Floats NAMED(align_shared)(const Block *block, const float *gains, const int32_t *words,
                                  int64_t count) {
    int32_t shared[MAX_LANE_LENGTH];
    int kept = 0;
    for (int i = 0; i < count; i++) {
        shared[kept] = words[i];
        kept += block->table_at[words[i]] != 0;
    }
    return NAMED(align)(block, gains, shared, kept);
}

INLINE Floats NAMED(align_locally)(const Block *block, const float *gains, const int32_t *words,
                                   int64_t count) {
    /* The best local alignment starts and ends on a shared word. A shared word adds at most its
     * weight, and any other word costs at least half of its own. `bound` adds these up, and so is
     * the most that an alignment can have scored so far. Where it reaches 0, every alignment has
     * ended, so only the stretches between such places are swept. */
    Floats row[MAX_LANE_LENGTH], gaps[MAX_LANE_LENGTH], best = ZERO;
    int starts[MAX_LANE_LENGTH + 1], stops[MAX_LANE_LENGTH + 1], stretches = 0, open = 0;
    float bound = 0;
    for (int i = 0; i < count; i++) {
        static const float change[2] = {0.999f, -2.001f}; /* with room for rounding */
        const int shared = block->table_at[words[i]] != 0;
        starts[stretches] = i;
        stretches += shared & !open;
        stops[stretches * shared] = i + 1;
        bound = bound * open + change[shared] * gains[words[i]];
        open = bound > 0;
    }
    for (int n = 0; n < stretches; n++) {
        for (int j = 0; j < block->length; j++) gaps[j] = ZERO;
        NAMED(sweep)(1, block, gains, words + starts[n], stops[n + 1] - starts[n], NAMED(border),
                     row, gaps, &best);
    }
    return best;
}

/* `value` in the lanes that hold words[i], then words[i - 1], ending at position j; else 0. */
INLINE Floats NAMED(where_swapped)(const Block *block, const int32_t *words, int i, int j,
                                   Floats value) {
    const Ints *theirs = (const Ints *)block->words;
    return WHERE_EQUAL(theirs[j - 1], words[i], WHERE_EQUAL(theirs[j], words[i - 1], value));
}

INLINE int NAMED(any_swap)(const Block *block, const int32_t *words, int i) {
    Floats found = ZERO;
    for (int j = 1; j < block->length; j++)
        found = LARGER(found, NAMED(where_swapped)(block, words, i, j, SPLAT(1)));
    const NAMED(Lanes) each = {found};
    int any = 0;
    for (int lane = 0; lane < LANES; lane++) any |= each.lanes[lane] != 0;
    return any;
}

/* Swaps are rare, so the plain sweep runs from one to the next. */
INLINE Floats NAMED(align_with_swaps)(const Block *block, const float *gains,
                                      const int32_t *words, int64_t count) {
    Floats rows[3][MAX_LANE_LENGTH];
    const Floats *above = NAMED(border), *before = above;
    int shared[MAX_LANE_LENGTH], candidates = 0, done = 0, turn = 0;
    for (int i = 1; i < count; i++) {
        shared[candidates] = i;
        candidates += (block->table_at[words[i]] != 0) & (block->table_at[words[i - 1]] != 0);
    }
    for (int n = 0; n < candidates; n++) {
        const int i = shared[n];
        if (!NAMED(any_swap)(block, words, i)) continue;
        if (done < i - 1)
            above = NAMED(sweep)(0, block, gains, words + done, i - 1 - done, above,
                                 rows[turn++ % 3], 0, 0);
        if (done < i) {
            NAMED(strip)(1, 0, block, gains, words + i - 1, above, rows[turn % 3], 0, 0);
            before = above, above = rows[turn++ % 3];
        }
        Floats *row = rows[turn++ % 3], corner = ZERO, best = ZERO;
        NAMED(strip)(1, 0, block, gains, words + i, above, row, 0, 0);
        /* At k = 1 a mismatch gain is half a weight. A swap keeps 3/4 of the four words' weight. */
        const Floats gain = SPLAT(3 * (gains[words[i]] + gains[words[i - 1]]));
        for (int j = 1; j < block->length; j++) {
            best = LARGER(best, NAMED(where_swapped)(block, words, i, j, ADD(corner, gain)));
            row[j] = LARGER(row[j], best);
            corner = before[j - 1];
        }
        before = above, above = row, done = i + 1;
    }
    above = NAMED(sweep)(0, block, gains, words + done, count - done, above, rows[turn % 3], 0, 0);
    return above[block->length - 1];
}

static TARGET void NAMED(compare)(Recurrence recurrence, const Block *block, const Stream *stream) {
    const Floats ours = *(const Floats *)block->totals;
    const float *gains = stream->mismatch_gains;
    for (int64_t s = 0; s < stream->count; s++) {
        const int32_t *words = stream->words + stream->starts[s];
        const int64_t count = stream->starts[s + 1] - stream->starts[s];
        if (count > MAX_LANE_LENGTH) continue;
        Floats gain = recurrence == GLOBAL   ? NAMED(align)(block, gains, words, count)
                      : recurrence == SHARED ? NAMED(align_shared)(block, gains, words, count)
                      : recurrence == SWAPS  ? NAMED(align_with_swaps)(block, gains, words, count)
                                             : NAMED(align_locally)(block, gains, words, count);
        Floats theirs = SPLAT(stream->totals[s]);
        Floats bound = EACH(mul)(ADD(ours, theirs), SPLAT(0.5f));
        if (recurrence == LOCAL) bound = SMALLER(ours, theirs);
        NAMED(Lanes) similarity = {EACH(div)(SMALLER(gain, bound), bound)};
        for (int lane = 0; lane < LANES; lane++) block->out[lane][s] = similarity.lanes[lane];
    }
}

#undef Floats
#undef Ints
#undef EACH
#undef SPLAT
#undef WHERE_EQUAL
#undef LANES
#undef LARGER
#undef TARGET
#undef NAMED
