/* Prints the bits that the vector loop gives for some seeded sentences, after checking that every
 * variant on this processor agrees. `make arm` compares the output of two processors. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "lanes.h"

enum { COUNT = 8 * MAX_LANES, VOCABULARY = 30 };

static int32_t words[COUNT * MAX_LANE_LENGTH];
static int64_t starts[COUNT + 1];
static float weights[VOCABULARY], gains[VOCABULARY], match_bonuses[VOCABULARY], totals[COUNT];

static uint32_t below(uint32_t limit) {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (state >> 8) % limit;
}

static void invent_sentences(void) {
    for (int word = 0; word < VOCABULARY; word++) weights[word] = (1 + below(9000)) / 997.0f;
    for (int s = 0; s < COUNT; s++) {
        starts[s + 1] = starts[s] + 1 + below(s % 20 ? 30 : MAX_LANE_LENGTH);
        for (int64_t at = starts[s]; at < starts[s + 1]; at++) words[at] = below(VOCABULARY);
    }
}

/* This and `load` follow aligner.pyx. */
static void weigh(float mismatch_share, float equal_share) {
    for (int word = 0; word < VOCABULARY; word++) {
        gains[word] = mismatch_share * weights[word];
        match_bonuses[word] = equal_share * weights[word] - gains[word];
    }
    for (int s = 0; s < COUNT; s++) {
        totals[s] = 0;
        for (int64_t at = starts[s]; at < starts[s + 1]; at++)
            totals[s] += gains[words[at]] + match_bonuses[words[at]];
    }
}

static Block load(int top, int lanes, float matrix[COUNT][COUNT]) {
    static _Alignas(64) int32_t held[MAX_LANE_LENGTH * MAX_LANES], table_at[VOCABULARY];
    static _Alignas(64) float tables[(1 + VOCABULARY) * MAX_LANE_LENGTH * MAX_LANES];
    static _Alignas(64) float own[MAX_LANES];
    Block block = {.words = held, .tables = tables, .table_at = table_at, .totals = own};
    for (int lane = 0; lane < lanes; lane++) {
        const int length = starts[top + lane + 1] - starts[top + lane];
        if (length > block.length) block.length = length;
        block.totals[lane] = totals[top + lane];
        block.out[lane] = matrix[top + lane];
    }
    memset(table_at, 0, sizeof table_at);
    const int size = block.length * lanes;
    for (int cell = 0; cell < size; cell++) {
        const int s = top + cell % lanes, at = starts[s] + cell / lanes;
        const int word = held[cell] = at < starts[s + 1] ? words[at] : -1;
        for (int table = 0; table <= VOCABULARY; table++)
            tables[table * size + cell] = word < 0 ? -INFINITY : gains[word];
        if (word < 0) continue;
        table_at[word] = (1 + word) * block.length;
        tables[(1 + word) * size + cell] = match_bonuses[word];
    }
    return block;
}

int main(void) {
    static const float mismatch_shares[] = {[GLOBAL] = 0.25f, [SWAPS] = 0.5f, [LOCAL] = -0.5f};
    static float matrices[MAX_VARIANTS][COUNT][COUNT];
    const Stream stream = {COUNT, starts, words, gains, totals};
    Variant variants[MAX_VARIANTS];
    const int count = robo_variants(variants);
    invent_sentences();
    for (Recurrence kind = GLOBAL; kind <= LOCAL; kind++) {
        weigh(mismatch_shares[kind], kind == LOCAL ? 1 : 2);
        for (int v = 0; v < count; v++) {
            for (int top = 0; top < COUNT; top += variants[v].lanes) {
                const Block block = load(top, variants[v].lanes, matrices[v]);
                variants[v].compare(kind, &block, &stream);
            }
            if (memcmp(matrices[v], matrices[0], sizeof matrices[0]) || matrices[v][1][1] != 1) {
                fprintf(stderr, "%s is wrong for alignment %d\n", variants[v].name, kind);
                return 1;
            }
        }
        for (int cell = 0; cell < COUNT * COUNT; cell++)
            printf("%a\n", matrices[0][cell / COUNT][cell % COUNT]);
    }
    for (int v = 0; v < count; v++) fprintf(stderr, "ran %s\n", variants[v].name);
    return 0;
}
