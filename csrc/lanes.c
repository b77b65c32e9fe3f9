/* Builds lanes_loop.h once per instruction set, and asks the processor which it can run. */
#include "lanes.h"

/* The vectors are an extension of GCC and Clang. Microsoft's compiler gets the scalar variant. */
#ifdef __GNUC__
#define INLINE static inline __attribute__((always_inline)) TARGET
#else
#define INLINE static inline
#endif

#if defined(__GNUC__) && defined(__x86_64__)
#define X86_VECTORS
#include <immintrin.h>

/* Floats that are not negative have the same order as their bits, and a cell is never negative. So
 * an integer maximum gives the same result, and on AMD it leaves the two float adders free. */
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

#define LANES 4
#define TARGET
#define NAMED(name) name##_sse2
#define LARGER(a, b) ((Floats)_mm_max_ps(a, b))
#include "lanes_loop.h"

#elif defined(__GNUC__) && defined(__ARM_NEON)
#define ARM_VECTORS
#include <arm_neon.h>

#define LANES 4
#define TARGET
#define NAMED(name) name##_neon
#define LARGER(a, b) ((Floats)vmaxq_f32((float32x4_t)(a), (float32x4_t)(b)))
#include "lanes_loop.h"
#endif

static inline float larger(float a, float b) { return a > b ? a : b; }

#define LANES 1
#define TARGET
#define NAMED(name) name##_scalar
#define LARGER larger
#include "lanes_loop.h"

int robo_variants(Variant found[MAX_VARIANTS]) {
    int count = 0;
#ifdef X86_VECTORS
    if (__builtin_cpu_supports("avx512f")) found[count++] = (Variant){"avx512", 16, compare_avx512};
    if (__builtin_cpu_supports("avx2")) found[count++] = (Variant){"avx2", 8, compare_avx2};
    found[count++] = (Variant){"sse2", 4, compare_sse2};
#endif
#ifdef ARM_VECTORS
    found[count++] = (Variant){"neon", 4, compare_neon};
#endif
    found[count++] = (Variant){"scalar", 1, compare_scalar};
    return count;
}
