/* Builds lanes_loop.h once per instruction set, and asks the processor which it can run.
 * The operations are intrinsics, because Microsoft's compiler has no vector extensions. */
#include "lanes.h"

#if defined(__GNUC__) || defined(__clang__)
#define USING(instructions) __attribute__((target(instructions)))
#define INLINE static inline __attribute__((always_inline)) TARGET
#else
#define USING(instructions)
#define INLINE static __forceinline
#endif

#if defined(__x86_64__) || defined(_M_X64)
#define X86_VECTORS
#include <immintrin.h>

#ifdef _WIN32
__declspec(dllimport) int __stdcall IsProcessorFeaturePresent(unsigned long feature);
#define HAS_AVX2 IsProcessorFeaturePresent(40)
#define HAS_AVX512 IsProcessorFeaturePresent(41)
#else
#define HAS_AVX2 __builtin_cpu_supports("avx2")
#define HAS_AVX512 __builtin_cpu_supports("avx512f")
#endif

/* Floats that are not negative have the same order as their bits, and a cell is never negative. So
 * an integer maximum gives the same result, and on AMD it leaves the two float adders free. */
#define LANES 16
#define TARGET USING("avx512f")
#define NAMED(name) name##_avx512
#define Floats __m512
#define Ints __m512i
#define EACH(operation) _mm512_##operation##_ps
#define SPLAT _mm512_set1_ps
#define LARGER(a, b) \
    _mm512_castsi512_ps(_mm512_max_epi32(_mm512_castps_si512(a), _mm512_castps_si512(b)))
#define WHERE_EQUAL(words, word, a) \
    _mm512_maskz_mov_ps(_mm512_cmpeq_epi32_mask(words, _mm512_set1_epi32(word)), a)
#include "lanes_loop.h"

#define LANES 8
#define TARGET USING("avx2")
#define NAMED(name) name##_avx2
#define Floats __m256
#define Ints __m256i
#define EACH(operation) _mm256_##operation##_ps
#define SPLAT _mm256_set1_ps
#define LARGER(a, b) \
    _mm256_castsi256_ps(_mm256_max_epi32(_mm256_castps_si256(a), _mm256_castps_si256(b)))
#define WHERE_EQUAL(words, word, a) \
    _mm256_and_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(words, _mm256_set1_epi32(word))), a)
#include "lanes_loop.h"

#define LANES 4
#define TARGET
#define NAMED(name) name##_sse2
#define Floats __m128
#define Ints __m128i
#define EACH(operation) _mm_##operation##_ps
#define SPLAT _mm_set1_ps
#define LARGER _mm_max_ps
#define WHERE_EQUAL(words, word, a) \
    _mm_and_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(words, _mm_set1_epi32(word))), a)
#include "lanes_loop.h"

#elif defined(__aarch64__) || defined(_M_ARM64)
#define ARM_VECTORS
#include <arm_neon.h>

#define LANES 4
#define TARGET
#define NAMED(name) name##_neon
#define Floats float32x4_t
#define Ints int32x4_t
#define EACH(operation) v##operation##q_f32
#define SPLAT vdupq_n_f32
#define LARGER vmaxq_f32
#define WHERE_EQUAL(words, word, a) vbslq_f32(vceqq_s32(words, vdupq_n_s32(word)), a, SPLAT(0))
#include "lanes_loop.h"
#endif

static inline float add_floats(float a, float b) { return a + b; }
static inline float mul_floats(float a, float b) { return a * b; }
static inline float div_floats(float a, float b) { return a / b; }
static inline float min_floats(float a, float b) { return a < b ? a : b; }
static inline float max_floats(float a, float b) { return a > b ? a : b; }

#define LANES 1
#define TARGET
#define NAMED(name) name##_scalar
#define Floats float
#define Ints int32_t
#define EACH(operation) operation##_floats
#define SPLAT (float)
#define LARGER max_floats
#define WHERE_EQUAL(words, word, a) ((words) == (word) ? (a) : 0)
#include "lanes_loop.h"

int robo_variants(Variant found[MAX_VARIANTS]) {
    int count = 0;
#ifdef X86_VECTORS
    if (HAS_AVX512) found[count++] = (Variant){"avx512", 16, compare_avx512};
    if (HAS_AVX2) found[count++] = (Variant){"avx2", 8, compare_avx2};
    found[count++] = (Variant){"sse2", 4, compare_sse2};
#endif
#ifdef ARM_VECTORS
    found[count++] = (Variant){"neon", 4, compare_neon};
#endif
    found[count++] = (Variant){"scalar", 1, compare_scalar};
    return count;
}
