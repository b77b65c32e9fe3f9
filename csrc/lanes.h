/* The vector loop: a block of sentences, one per lane, against a stream of others. */
#ifndef ROBO_LANES_H
#define ROBO_LANES_H

#include <stdint.h>

/* Float32 stays within 1e-5 up to this many words; longer sentences take the float64 path. */
enum { MAX_LANES = 16, MAX_VARIANTS = 4, MAX_LANE_LENGTH = 256 };

typedef enum {
    GLOBAL, /* ROBO below k = 2 */
    SHARED, /* ROBO from k = 2 up, where only shared words gain */
    SWAPS,  /* GLOBAL, and two neighbours may trade places */
    LOCAL   /* Smith-Waterman with Gotoh's gaps */
} Recurrence;

/* Arrays are [position][lane] and aligned to the vector. */
typedef struct {
    int length;
    int32_t *words;
    /* One table per word of the block, after a first one for every other word. Aligning a word
     * with a position gains the word's mismatch gain plus its table's entry, so the loop compares
     * nothing. Padding gains minus infinity. */
    float *tables;
    int32_t *table_at; /* per word of the vocabulary: its table's offset, in vectors */
    float *totals;     /* per lane */
    float *out[MAX_LANES];
} Block;

typedef struct {
    int64_t count;
    const int64_t *starts;
    const int32_t *words;
    const float *mismatch_gains; /* per word of the vocabulary */
    const float *totals; /* per sentence: the gain of aligning it with itself */
} Stream;

typedef struct {
    const char *name;
    int lanes;
    /* Writes out[lane][s] for each sentence s of the stream that fits a lane. */
    void (*compare)(Recurrence, const Block *, const Stream *);
} Variant;

/* Lists the variants that this processor runs, widest first, and returns how many. */
int robo_variants(Variant found[MAX_VARIANTS]);

#endif
