/* Builds lanes_loop.h once per instruction set, and asks the processor which it can run. */
#include "lanes.h"

#ifdef __x86_64__
#include <immintrin.h>

/* A float that is not negative orders as its bits do, and no negative score survives a cell, so an
 * integer maximum gives the same result. On AMD it also leaves the two float adders free. */
#define LANES 16
#define TARGET __attribute__((target("avx512f")))
#define NAMED(name) name##_avx512
#define LARGER(a, b) ((Floats)_mm512_max_epi32((__m512i)(a), (__m512i)(b)))
#include "lanes_loop.h"

#define LANES 8
#define TARGET __attribute__((target("avx2")))
#define NAMED(name) name##_avx2
#define LARGER(a, b) ((Floats)_mm256_max_epi32((__m256i)(a), (__m256i)(b)))
#include "lanes_loop.h"

#define LARGER(a, b) ((Floats)_mm_max_ps(a, b))
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#define LARGER(a, b) ((Floats)vmaxq_f32((float32x4_t)(a), (float32x4_t)(b)))
#else
#define LARGER(a, b) (-SMALLER(-(a), -(b)))
#endif

#define LANES 4
#define TARGET
#define NAMED(name) name##_baseline
#include "lanes_loop.h"

int robo_variants(const Variant *found[3]) {
    static const Variant baseline = {"baseline", 4, compare_baseline};
    int count = 0;
#ifdef __x86_64__
    static const Variant avx2 = {"avx2", 8, compare_avx2};
    static const Variant avx512 = {"avx512", 16, compare_avx512};
    if (__builtin_cpu_supports("avx512f")) found[count++] = &avx512;
    if (__builtin_cpu_supports("avx2")) found[count++] = &avx2;
#endif
    found[count++] = &baseline;
    return count;
}
