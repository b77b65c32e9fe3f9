/* Operations on bits that each compiler spells in its own way. */
#ifndef ROBO_BITS_H
#define ROBO_BITS_H

#include <stdint.h>

#ifdef _MSC_VER
#include <intrin.h>
#endif

/* The position of the lowest bit that is set. There must be one. */
static inline int lowest_bit(uint64_t bits) {
#ifdef _MSC_VER
    unsigned long position;
    _BitScanForward64(&position, bits);
    return (int)position;
#else
    return __builtin_ctzll(bits);
#endif
}

#endif
