/* The vector layer of the tuned sources: SIMDe, at the width that the instruction set really has.
 *
 * A name ends in its lane width; `u` or `i` says unsigned or signed where that matters. Every
 * operation gives the same lanes on every instruction set. Those marked "by block" work within
 * each 16-byte block of a vector. No load or store needs alignment.
 */
#ifndef FOVKIT_CORE_SIMD_H
#define FOVKIT_CORE_SIMD_H

#include <stddef.h>
#include <string.h>

#include "core/compiler.h"

#if defined(__AVX512BW__) && defined(__AVX512DQ__)
/* SIMDe lacks many 512-bit operations, and these are never emulated. */
#include <immintrin.h>
#include <simde/x86/sse2.h>
#define FOVKIT_VEC_BYTES 64
#define FOVKIT_SIMD(operation) _mm512_##operation
#define FOVKIT_SIMD_WHOLE(operation) _mm512_##operation##_si512
#define FOVKIT_SIMD_COMPARE(how, lane, a, b) _mm512_movm_##lane(_mm512_##how##_##lane##_mask(a, b))
typedef __m512i fovkit_vec;
#elif defined(__AVX2__)
#include <simde/x86/avx2.h>
#define FOVKIT_VEC_BYTES 32
#define FOVKIT_SIMD(operation) simde_mm256_##operation
#define FOVKIT_SIMD_WHOLE(operation) simde_mm256_##operation##_si256
#define FOVKIT_SIMD_COMPARE(how, lane, a, b) simde_mm256_##how##_##lane(a, b)
typedef simde__m256i fovkit_vec;
#else
#include <simde/x86/sse4.1.h>
#define FOVKIT_VEC_BYTES 16
#define FOVKIT_SIMD(operation) simde_mm_##operation
#define FOVKIT_SIMD_WHOLE(operation) simde_mm_##operation##_si128
#define FOVKIT_SIMD_COMPARE(how, lane, a, b) simde_mm_##how##_##lane(a, b)
typedef simde__m128i fovkit_vec;
#endif

constexpr int FOVKIT_VEC_LANES16 = FOVKIT_VEC_BYTES / 2;
constexpr int FOVKIT_VEC_LANES32 = FOVKIT_VEC_BYTES / 4;

/* Where NEON has one instruction for what SIMDe spells in several, it is named directly. */
#if defined(SIMDE_ARM_NEON_A64V8_NATIVE)
#define FOVKIT_VEC_NEON 1
#else
#define FOVKIT_VEC_NEON 0
#endif

/* An x86 without SSSE3, for which SIMDe would shuffle and multiply lane by lane. */
#if defined(SIMDE_X86_SSE2_NATIVE) && !defined(SIMDE_X86_SSSE3_NATIVE)
#define FOVKIT_VEC_SSE2 1
#else
#define FOVKIT_VEC_SSE2 0
#endif

/* Constants */

FOVKIT_INLINE fovkit_vec fovkit_vec_zero()
{
    return FOVKIT_SIMD_WHOLE(setzero)();
}

FOVKIT_INLINE fovkit_vec fovkit_vec_splat8(int32_t value)
{
    return FOVKIT_SIMD(set1_epi8)((int8_t)value);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_splat16(int32_t value)
{
    return FOVKIT_SIMD(set1_epi16)((int16_t)value);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_splat32(int32_t value)
{
    return FOVKIT_SIMD(set1_epi32)(value);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_splat64(uint64_t value)
{
#if FOVKIT_VEC_BYTES == 64
    return _mm512_set1_epi64((int64_t)value);
#else
    return FOVKIT_SIMD(set1_epi64x)((int64_t)value);
#endif
}

/* start, start + step, start + 2 step and so on. */
FOVKIT_INLINE fovkit_vec fovkit_vec_ramp64(int64_t start, int64_t step)
{
#if FOVKIT_VEC_BYTES == 64
    return _mm512_set_epi64(start + 7 * step, start + 6 * step, start + 5 * step, start + 4 * step,
                            start + 3 * step, start + 2 * step, start + step, start);
#elif FOVKIT_VEC_BYTES == 32
    return simde_mm256_set_epi64x(start + 3 * step, start + 2 * step, start + step, start);
#else
    return simde_mm_set_epi64x(start + step, start);
#endif
}

/* Bits */

FOVKIT_INLINE fovkit_vec fovkit_vec_and(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD_WHOLE(and)(a, b);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_or(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD_WHOLE(or)(a, b);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_xor(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD_WHOLE(xor)(a, b);
}

/* a & ~b. */
FOVKIT_INLINE fovkit_vec fovkit_vec_and_not(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD_WHOLE(andnot)(b, a);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_not(fovkit_vec a)
{
    return fovkit_vec_xor(a, fovkit_vec_splat32(-1));
}

/* Bit by bit, mask ? a : b. */
FOVKIT_INLINE fovkit_vec fovkit_vec_select(fovkit_vec mask, fovkit_vec a, fovkit_vec b)
{
    return fovkit_vec_xor(fovkit_vec_and(fovkit_vec_xor(a, b), mask), b);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_shift_left16(fovkit_vec a, int count)
{
    return FOVKIT_SIMD(sll_epi16)(a, simde_mm_cvtsi32_si128(count));
}

FOVKIT_INLINE fovkit_vec fovkit_vec_shift_left32(fovkit_vec a, int count)
{
    return FOVKIT_SIMD(sll_epi32)(a, simde_mm_cvtsi32_si128(count));
}

FOVKIT_INLINE fovkit_vec fovkit_vec_shift_right_u16(fovkit_vec a, int count)
{
    return FOVKIT_SIMD(srl_epi16)(a, simde_mm_cvtsi32_si128(count));
}

FOVKIT_INLINE fovkit_vec fovkit_vec_shift_right_u32(fovkit_vec a, int count)
{
    return FOVKIT_SIMD(srl_epi32)(a, simde_mm_cvtsi32_si128(count));
}

FOVKIT_INLINE fovkit_vec fovkit_vec_shift_right_i32(fovkit_vec a, int count)
{
    return FOVKIT_SIMD(sra_epi32)(a, simde_mm_cvtsi32_si128(count));
}

/* The count is below 64: SIMDe's portable shift is undefined from there on. */
FOVKIT_INLINE fovkit_vec fovkit_vec_shift_left64(fovkit_vec a, int count)
{
    return FOVKIT_SIMD(sll_epi64)(a, simde_mm_cvtsi32_si128(count));
}

FOVKIT_INLINE fovkit_vec fovkit_vec_shift_right_u64(fovkit_vec a, int count)
{
    return FOVKIT_SIMD(srl_epi64)(a, simde_mm_cvtsi32_si128(count));
}

/* Each lane by its own count, from 0 to 64. */
FOVKIT_INLINE fovkit_vec fovkit_vec_shift_left_each64(fovkit_vec a, fovkit_vec counts)
{
#if FOVKIT_VEC_BYTES > 16
    return FOVKIT_SIMD(sllv_epi64)(a, counts);
#elif FOVKIT_VEC_NEON
    return (fovkit_vec)vshlq_u64((uint64x2_t)a, (int64x2_t)counts);
#else
    fovkit_vec high = simde_mm_sll_epi64(a, simde_mm_unpackhi_epi64(counts, counts));
    return simde_mm_unpacklo_epi64(simde_mm_sll_epi64(a, counts),
                                   simde_mm_unpackhi_epi64(high, high));
#endif
}

/* Arithmetic, which wraps unless it says that it saturates */

FOVKIT_INLINE fovkit_vec fovkit_vec_add16(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD(add_epi16)(a, b);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_add32(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD(add_epi32)(a, b);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_add64(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD(add_epi64)(a, b);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_add_saturate_u8(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD(adds_epu8)(a, b);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_sub16(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD(sub_epi16)(a, b);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_sub32(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD(sub_epi32)(a, b);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_sub_saturate_u8(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD(subs_epu8)(a, b);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_min_u8(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD(min_epu8)(a, b);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_min_i16(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD(min_epi16)(a, b);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_min_i32(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD(min_epi32)(a, b);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_max_u8(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD(max_epu8)(a, b);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_max_i32(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD(max_epi32)(a, b);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_mul16(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD(mullo_epi16)(a, b);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_mul32(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD(mullo_epi32)(a, b);
}

/* The products of signed 16-bit lanes, added in pairs into 32-bit lanes. */
FOVKIT_INLINE fovkit_vec fovkit_vec_dot_i16(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD(madd_epi16)(a, b);
}

/* (a * b + 16384) >> 15 on signed 16-bit lanes, which must not both be -32768. */
FOVKIT_INLINE fovkit_vec fovkit_vec_mul_q15(fovkit_vec a, fovkit_vec b)
{
#if FOVKIT_VEC_NEON
    return (fovkit_vec)vqrdmulhq_s16((int16x8_t)a, (int16x8_t)b);
#elif FOVKIT_VEC_SSE2
    fovkit_vec high = simde_mm_mulhi_epi16(a, b);
    fovkit_vec low = fovkit_vec_shift_right_u16(fovkit_vec_mul16(a, b), 14);
    return fovkit_vec_add16(fovkit_vec_add16(high, high),
                            simde_mm_avg_epu16(low, fovkit_vec_zero()));
#else
    return FOVKIT_SIMD(mulhrs_epi16)(a, b);
#endif
}

/* The first and the second byte of each 16-bit lane. */
FOVKIT_INLINE fovkit_vec fovkit_vec_even_u8(fovkit_vec a)
{
    return fovkit_vec_and(a, fovkit_vec_splat16(255));
}

FOVKIT_INLINE fovkit_vec fovkit_vec_odd_u8(fovkit_vec a)
{
    return fovkit_vec_shift_right_u16(a, 8);
}

/* even + 256 * odd, which undoes those two. */
FOVKIT_INLINE fovkit_vec fovkit_vec_join_u8(fovkit_vec even, fovkit_vec odd)
{
    return fovkit_vec_add16(even, fovkit_vec_shift_left16(odd, 8));
}

/* The products of bytes, added in pairs into 16-bit lanes. Weights are at most 127, and a pair of
 * them adds up to at most 128. */
FOVKIT_INLINE fovkit_vec fovkit_vec_dot_u8(fovkit_vec a, fovkit_vec weights)
{
#if FOVKIT_VEC_NEON
    uint8x16_t x = (uint8x16_t)a, w = (uint8x16_t)weights;
    return (fovkit_vec)vpaddq_u16(vmull_u8(vget_low_u8(x), vget_low_u8(w)), vmull_high_u8(x, w));
#elif defined(SIMDE_X86_SSSE3_NATIVE)
    return FOVKIT_SIMD(maddubs_epi16)(a, weights);
#else
    return fovkit_vec_add16(fovkit_vec_mul16(fovkit_vec_even_u8(a), fovkit_vec_even_u8(weights)),
                            fovkit_vec_mul16(fovkit_vec_odd_u8(a), fovkit_vec_odd_u8(weights)));
#endif
}

/* The even bytes (`odd` is 0) or the odd ones (1), times 16-bit lanes of at most 127. */
FOVKIT_INLINE fovkit_vec fovkit_vec_widen_scaled_u8(fovkit_vec a, int odd, fovkit_vec gain)
{
#if defined(SIMDE_X86_SSSE3_NATIVE)
    return fovkit_vec_dot_u8(a, odd ? fovkit_vec_shift_left16(gain, 8) : gain);
#else
    return fovkit_vec_mul16(odd ? fovkit_vec_odd_u8(a) : fovkit_vec_even_u8(a), gain);
#endif
}

/* Comparisons, which set all the bits of a lane or none */

FOVKIT_INLINE fovkit_vec fovkit_vec_equal8(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD_COMPARE(cmpeq, epi8, a, b);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_greater_i8(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD_COMPARE(cmpgt, epi8, a, b);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_equal32(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD_COMPARE(cmpeq, epi32, a, b);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_greater_i32(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD_COMPARE(cmpgt, epi32, a, b);
}

/* `a` in the lanes where `b` and `c` share a bit, and 0 elsewhere. The top bit must not be shared.
 */
FOVKIT_INLINE fovkit_vec fovkit_vec_if_shared32(fovkit_vec a, fovkit_vec b, fovkit_vec c)
{
#if FOVKIT_VEC_NEON
    return fovkit_vec_and(a, (fovkit_vec)vtstq_u32((uint32x4_t)b, (uint32x4_t)c));
#elif FOVKIT_VEC_SSE2 || FOVKIT_VEC_BYTES == 64
    return fovkit_vec_and_not(a, fovkit_vec_equal32(fovkit_vec_and(b, c), fovkit_vec_zero()));
#else
    return FOVKIT_SIMD(sign_epi32)(a, fovkit_vec_and(b, c));
#endif
}

/* Bit i is the top bit of byte i. Dear on NEON. */
FOVKIT_INLINE uint64_t fovkit_vec_top_bits8(fovkit_vec a)
{
#if FOVKIT_VEC_BYTES == 64
    return _mm512_movepi8_mask(a);
#else
    return (uint32_t)FOVKIT_SIMD(movemask_epi8)(a);
#endif
}

FOVKIT_INLINE int fovkit_vec_is_zero(fovkit_vec a)
{
#if FOVKIT_VEC_BYTES == 64
    return _mm512_test_epi32_mask(a, a) == 0;
#elif FOVKIT_VEC_NEON
    return vmaxvq_u32((uint32x4_t)a) == 0;
#elif defined(SIMDE_X86_SSE4_1_NATIVE)
    return FOVKIT_SIMD_WHOLE(testz)(a, a);
#else
    /* SIMDe's portable testz gives wrong answers. */
    return fovkit_vec_top_bits8(fovkit_vec_equal8(a, fovkit_vec_zero())) == 0xffff;
#endif
}

/* Moving lanes */

/* By block: a0 b0 a1 b1 and so on, from the low or the high halves. Zipping with zero widens. */
FOVKIT_INLINE fovkit_vec fovkit_vec_zip_low8(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD(unpacklo_epi8)(a, b);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_zip_low16(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD(unpacklo_epi16)(a, b);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_zip_high16(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD(unpackhi_epi16)(a, b);
}

/* By block: the signed lanes of a, then of b, saturated to half their width. This undoes the
 * widening by zip_low and zip_high. */
FOVKIT_INLINE fovkit_vec fovkit_vec_pack_u8(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD(packus_epi16)(a, b);
}

FOVKIT_INLINE fovkit_vec fovkit_vec_pack_i16(fovkit_vec a, fovkit_vec b)
{
    return FOVKIT_SIMD(packs_epi32)(a, b);
}

/* By block: byte i is a[b[i]] for b[i] below 16, and 0 for b[i] from 128. */
FOVKIT_INLINE fovkit_vec fovkit_vec_shuffle8(fovkit_vec a, fovkit_vec b)
{
#if FOVKIT_VEC_SSE2
    uint8_t from[16], picks[16];
    memcpy(from, &a, 16);
    memcpy(picks, &b, 16);
    uint64_t halves[2] = {};
    FOVKIT_UNROLL
    for (int i = 0; i < 16; i++)
        halves[i / 8] |= (uint64_t)from[picks[i] % 16] << i % 8 * 8;
    return fovkit_vec_and_not(simde_mm_set_epi64x((int64_t)halves[1], (int64_t)halves[0]),
                              fovkit_vec_greater_i8(fovkit_vec_zero(), b));
#else
    return FOVKIT_SIMD(shuffle_epi8)(a, b);
#endif
}

/* Puts the result of a pack in order across the whole vector: all of a, then all of b. */
FOVKIT_INLINE fovkit_vec fovkit_vec_order_packed(fovkit_vec packed)
{
#if FOVKIT_VEC_BYTES == 64
    return _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), packed);
#elif FOVKIT_VEC_BYTES == 32
    return simde_mm256_permute4x64_epi64(packed, 0xd8);
#else
    return packed;
#endif
}

/* The signed 16-bit lanes of a, then of b, saturated to bytes. */
FOVKIT_INLINE fovkit_vec fovkit_vec_narrow_u8(fovkit_vec a, fovkit_vec b)
{
    return fovkit_vec_order_packed(fovkit_vec_pack_u8(a, b));
}

/* Memory */

FOVKIT_INLINE fovkit_vec fovkit_vec_load(const void *from)
{
    return FOVKIT_SIMD_WHOLE(loadu)(from);
}

FOVKIT_INLINE void fovkit_vec_store(void *to, fovkit_vec a)
{
    FOVKIT_SIMD_WHOLE(storeu)(to, a);
}

/* The same vector, held in a register from here. On x86, gcc would otherwise load it afresh for
 * each use, or put off computing it. */
FOVKIT_INLINE fovkit_vec fovkit_vec_keep(fovkit_vec a)
{
#if defined(SIMDE_X86_SSE2_NATIVE)
    FOVKIT_IN_VECTOR_REGISTER(a);
#endif
    return a;
}

/* The first `count` bytes, up to a whole vector, and zeros. Fast when the count is constant. */
FOVKIT_INLINE fovkit_vec fovkit_vec_load_part(const void *from, size_t count)
{
    if (count == FOVKIT_VEC_BYTES) return fovkit_vec_load(from);
#if FOVKIT_VEC_BYTES == 64
    return _mm512_maskz_loadu_epi8((UINT64_C(1) << count) - 1, from);
#else
    uint8_t bytes[FOVKIT_VEC_BYTES] = {};
    memcpy(bytes, from, count);
    return fovkit_vec_load(bytes);
#endif
}

FOVKIT_INLINE void fovkit_vec_store_part(void *to, fovkit_vec a, size_t count)
{
    if (count == FOVKIT_VEC_BYTES) {
        fovkit_vec_store(to, a);
        return;
    }
#if FOVKIT_VEC_BYTES == 64
    _mm512_mask_storeu_epi8(to, (UINT64_C(1) << count) - 1, a);
#else
    uint8_t bytes[FOVKIT_VEC_BYTES];
    fovkit_vec_store(bytes, a);
    memcpy(to, bytes, count);
#endif
}

/* 64-bit lanes from words that lie `stride` words apart. */
FOVKIT_INLINE fovkit_vec fovkit_vec_load_strided64(const uint64_t *from, ptrdiff_t stride)
{
    const int64_t *w = (const int64_t *)from;
#if FOVKIT_VEC_BYTES == 64
    return _mm512_set_epi64(w[7 * stride], w[6 * stride], w[5 * stride], w[4 * stride],
                            w[3 * stride], w[2 * stride], w[stride], w[0]);
#elif FOVKIT_VEC_BYTES == 32
    return simde_mm256_set_epi64x(w[3 * stride], w[2 * stride], w[stride], w[0]);
#else
    return simde_mm_set_epi64x(w[stride], w[0]);
#endif
}

/* The bytes to take first from a run of `count`, so that the rest starts on a vector's boundary and
 * no store straddles two cache lines. None if the run is too short to repay it. */
FOVKIT_INLINE size_t fovkit_vec_lead_in(const void *start, size_t count)
{
    return count < 4096 ? 0 : -(uintptr_t)start % FOVKIT_VEC_BYTES;
}

/* The same 16 bytes in every block. */
FOVKIT_INLINE fovkit_vec fovkit_vec_load_block(const void *from)
{
#if FOVKIT_VEC_BYTES == 64
    return _mm512_broadcast_i32x4(simde_mm_loadu_si128(from));
#elif FOVKIT_VEC_BYTES == 32
    return simde_mm256_broadcastsi128_si256(simde_mm_loadu_si128(from));
#else
    return fovkit_vec_load(from);
#endif
}

/* Block i is the 16 bytes at from + offsets[i]. */
FOVKIT_INLINE fovkit_vec fovkit_vec_gather_blocks(const uint8_t *from, const int32_t *offsets)
{
#if FOVKIT_VEC_BYTES == 64
    __m256i low =
        _mm256_loadu2_m128i((const void *)(from + offsets[1]), (const void *)(from + offsets[0]));
    __m256i high =
        _mm256_loadu2_m128i((const void *)(from + offsets[3]), (const void *)(from + offsets[2]));
    return _mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
#elif FOVKIT_VEC_BYTES == 32
    return simde_mm256_set_m128i(simde_mm_loadu_si128((const void *)(from + offsets[1])),
                                 simde_mm_loadu_si128((const void *)(from + offsets[0])));
#else
    return fovkit_vec_load(from + offsets[0]);
#endif
}

/* FOVKIT_VEC_LANES16 bytes, each widened to 16 bits. */
FOVKIT_INLINE fovkit_vec fovkit_vec_load_widen_u8(const uint8_t *from)
{
#if FOVKIT_VEC_BYTES == 64
    return _mm512_cvtepu8_epi16(_mm256_loadu_si256((const void *)from));
#elif FOVKIT_VEC_BYTES == 32
    return simde_mm256_cvtepu8_epi16(simde_mm_loadu_si128((const void *)from));
#elif FOVKIT_VEC_NEON
    return (fovkit_vec)vmovl_u8(vld1_u8(from));
#else
    return fovkit_vec_zip_low8(simde_mm_loadl_epi64((const void *)from), fovkit_vec_zero());
#endif
}

/* FOVKIT_VEC_LANES32 bytes, each four times: a gray pixel for every channel of a colour one. */
FOVKIT_INLINE fovkit_vec fovkit_vec_load_repeat4(const uint8_t *from)
{
    alignas(64) static const uint32_t order[16] = {0x00000000, 0x01010101, 0x02020202, 0x03030303,
                                                   0x04040404, 0x05050505, 0x06060606, 0x07070707,
                                                   0x08080808, 0x09090909, 0x0a0a0a0a, 0x0b0b0b0b,
                                                   0x0c0c0c0c, 0x0d0d0d0d, 0x0e0e0e0e, 0x0f0f0f0f};
#if FOVKIT_VEC_BYTES == 64
    fovkit_vec bytes = fovkit_vec_load_block(from);
#elif FOVKIT_VEC_BYTES == 32
    int64_t eight;
    memcpy(&eight, from, sizeof eight);
    fovkit_vec bytes = simde_mm256_set1_epi64x(eight);
#else
    int32_t four;
    memcpy(&four, from, sizeof four);
    fovkit_vec bytes = FOVKIT_VEC_NEON ? fovkit_vec_splat32(four) : simde_mm_cvtsi32_si128(four);
    if (FOVKIT_VEC_SSE2) {
        bytes = fovkit_vec_zip_low8(bytes, bytes);
        return fovkit_vec_zip_low16(bytes, bytes);
    }
#endif
    return fovkit_vec_shuffle8(bytes, fovkit_vec_load(order));
}

/* Block i is the 16 bytes at from + i * step, where the step is 4 or 8. Reads a whole vector. */
FOVKIT_INLINE fovkit_vec fovkit_vec_load_windows(const uint8_t *from, [[maybe_unused]] int step)
{
#if FOVKIT_VEC_BYTES == 16
    return fovkit_vec_load(from);
#else
    alignas(64) static const int32_t words[2][16] = {
        {0, 1, 2, 3, 1, 2, 3, 4, 2, 3, 4, 5, 3, 4, 5, 6},
        {0, 1, 2, 3, 2, 3, 4, 5, 4, 5, 6, 7, 6, 7, 8, 9}};
    fovkit_vec bytes = fovkit_vec_load(from), order = fovkit_vec_load(words[step / 8]);
#if FOVKIT_VEC_BYTES == 64
    return _mm512_permutexvar_epi32(order, bytes);
#else
    return simde_mm256_permutevar8x32_epi32(bytes, order);
#endif
#endif
}

/* Sums */

/* The two bytes of each 16-bit lane, added. */
FOVKIT_INLINE fovkit_vec fovkit_vec_pair_sums_u8(fovkit_vec a)
{
#if FOVKIT_VEC_NEON
    return (fovkit_vec)vpaddlq_u8((uint8x16_t)a);
#else
    return fovkit_vec_dot_u8(a, fovkit_vec_splat8(1));
#endif
}

/* Lane i becomes the sum of lanes 0 to i. */
FOVKIT_INLINE fovkit_vec fovkit_vec_running_sums32(fovkit_vec a)
{
#if FOVKIT_VEC_BYTES == 64
    a = fovkit_vec_add32(a, _mm512_slli_epi64(a, 32));
    a = fovkit_vec_add32(a, _mm512_maskz_shuffle_epi32(0xcccc, a, _MM_PERM_BBBB));
    fovkit_vec ends = _mm512_set_epi32(11, 11, 11, 11, 0, 0, 0, 0, 3, 3, 3, 3, 0, 0, 0, 0);
    a = fovkit_vec_add32(a, _mm512_maskz_permutexvar_epi32(0xf0f0, ends, a));
    return fovkit_vec_add32(a, _mm512_maskz_permutexvar_epi32(0xff00, fovkit_vec_splat32(7), a));
#else
    a = fovkit_vec_add32(a, FOVKIT_SIMD_WHOLE(slli)(a, 4));
    a = fovkit_vec_add32(a, FOVKIT_SIMD_WHOLE(slli)(a, 8));
#if FOVKIT_VEC_BYTES == 32
    fovkit_vec ends = simde_mm256_shuffle_epi32(a, 0xff);
    a = fovkit_vec_add32(a, simde_mm256_permute2x128_si256(ends, ends, 0x08));
#endif
    return a;
#endif
}

/* The last lane in every lane. */
FOVKIT_INLINE fovkit_vec fovkit_vec_splat_last32(fovkit_vec a)
{
#if FOVKIT_VEC_BYTES == 64
    return _mm512_permutexvar_epi32(fovkit_vec_splat32(15), a);
#elif FOVKIT_VEC_BYTES == 32
    return simde_mm256_permutevar8x32_epi32(a, fovkit_vec_splat32(7));
#elif FOVKIT_VEC_NEON
    return (fovkit_vec)vdupq_laneq_s32((int32x4_t)a, 3);
#else
    return simde_mm_shuffle_epi32(a, 0xff);
#endif
}

/* (int32_t)((float)a * scale) on lanes from 0 to 2^24, for a scale from 0 to 1. */
FOVKIT_INLINE fovkit_vec fovkit_vec_scale32(fovkit_vec a, float scale)
{
#if FOVKIT_VEC_NEON
    return (fovkit_vec)vcvtq_s32_f32(vmulq_n_f32(vcvtq_f32_s32((int32x4_t)a), scale));
#else
    return FOVKIT_SIMD(cvttps_epi32)(
        FOVKIT_SIMD(mul_ps)(FOVKIT_SIMD(cvtepi32_ps)(a), FOVKIT_SIMD(set1_ps)(scale)));
#endif
}

#endif
