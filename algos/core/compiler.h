/* Every compiler builtin and attribute that the library uses. */
#ifndef FOVKIT_CORE_COMPILER_H
#define FOVKIT_CORE_COMPILER_H

#include <stdint.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "fovkit reads its bit planes as little-endian words"
#endif

#define FOVKIT_INLINE [[gnu::always_inline]] static inline
#define FOVKIT_NOINLINE [[gnu::noinline]]
#define FOVKIT_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define FOVKIT_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define FOVKIT_PREFETCH(address) __builtin_prefetch(address)
#define FOVKIT_UNROLL _Pragma("GCC unroll 32")
#define FOVKIT_UNROLL_4 _Pragma("GCC unroll 4")
/* Hides how a loop's index grows, so that it stays one index and does not become many pointers. */
#define FOVKIT_IN_REGISTER(value) __asm__("" : "+r"(value))
/* Stops gcc from loading a vector again for each use, in a loop that loads are the limit of. */
#if defined(__AVX2__)
#define FOVKIT_HOLD_VECTOR(vector) __asm__("" : "+x"(vector))
#else
#define FOVKIT_HOLD_VECTOR(vector) (void)(vector)
#endif
/* x86 only. */
#define FOVKIT_IN_VECTOR_REGISTER(value) __asm__("" : "+v"(value))
#define FOVKIT_CPU_HAS(feature) __builtin_cpu_supports(feature)

/* The place of the lowest set bit, which must exist. */
FOVKIT_INLINE int fovkit_lowest_bit(uint64_t bits)
{
    return __builtin_ctzll(bits);
}

/* The place of the highest set bit, which must exist. */
FOVKIT_INLINE int fovkit_highest_bit(uint64_t bits)
{
    return 63 - __builtin_clzll(bits);
}

FOVKIT_INLINE int fovkit_count_bits(uint64_t bits)
{
    return __builtin_popcountll(bits);
}

#endif
