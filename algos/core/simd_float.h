/* The vector layer's floats, and the loads that a texture needs. Each operation rounds as the
 * scalar one does, so tuned code that keeps the order of its reference gives the same bits. */
#ifndef FOVKIT_CORE_SIMD_FLOAT_H
#define FOVKIT_CORE_SIMD_FLOAT_H

#include "core/simd.h"

#if FOVKIT_VEC_BYTES == 64
typedef __m512 fovkit_vecf;
#define FOVKIT_SIMD_AS_FLOATS _mm512_castsi512_ps
#elif FOVKIT_VEC_BYTES == 32
typedef simde__m256 fovkit_vecf;
#define FOVKIT_SIMD_AS_FLOATS simde_mm256_castsi256_ps
#else
typedef simde__m128 fovkit_vecf;
#define FOVKIT_SIMD_AS_FLOATS simde_mm_castsi128_ps
#endif

/* Conversions */

FOVKIT_INLINE fovkit_vec fovkit_vecf_bits(fovkit_vecf a)
{
    return FOVKIT_SIMD_WHOLE(castps)(a);
}

FOVKIT_INLINE fovkit_vecf fovkit_vecf_from_bits(fovkit_vec a)
{
    return FOVKIT_SIMD_AS_FLOATS(a);
}

FOVKIT_INLINE fovkit_vecf fovkit_vecf_from_i32(fovkit_vec a)
{
    return FOVKIT_SIMD(cvtepi32_ps)(a);
}

/* Toward zero. Every lane must fit. */
FOVKIT_INLINE fovkit_vec fovkit_vecf_to_i32(fovkit_vecf a)
{
#if FOVKIT_VEC_NEON
    return (fovkit_vec)vcvtq_s32_f32(a);
#else
    return FOVKIT_SIMD(cvttps_epi32)(a);
#endif
}

/* Arithmetic */

FOVKIT_INLINE fovkit_vecf fovkit_vecf_splat(float value)
{
    return FOVKIT_SIMD(set1_ps)(value);
}

/* start, start + 1 and so on. */
FOVKIT_INLINE fovkit_vecf fovkit_vecf_count_from(int32_t start)
{
    static const int32_t steps[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return fovkit_vecf_from_i32(
        fovkit_vec_add32(fovkit_vec_splat32(start), fovkit_vec_load(steps)));
}

FOVKIT_INLINE fovkit_vecf fovkit_vecf_add(fovkit_vecf a, fovkit_vecf b)
{
    return FOVKIT_SIMD(add_ps)(a, b);
}

FOVKIT_INLINE fovkit_vecf fovkit_vecf_sub(fovkit_vecf a, fovkit_vecf b)
{
    return FOVKIT_SIMD(sub_ps)(a, b);
}

FOVKIT_INLINE fovkit_vecf fovkit_vecf_mul(fovkit_vecf a, fovkit_vecf b)
{
    return FOVKIT_SIMD(mul_ps)(a, b);
}

FOVKIT_INLINE fovkit_vecf fovkit_vecf_div(fovkit_vecf a, fovkit_vecf b)
{
    return FOVKIT_SIMD(div_ps)(a, b);
}

FOVKIT_INLINE fovkit_vecf fovkit_vecf_sqrt(fovkit_vecf a)
{
    return FOVKIT_SIMD(sqrt_ps)(a);
}

FOVKIT_INLINE fovkit_vecf fovkit_vecf_scale(fovkit_vecf a, float factor)
{
    return fovkit_vecf_mul(a, fovkit_vecf_splat(factor));
}

FOVKIT_INLINE fovkit_vecf fovkit_vecf_plus(fovkit_vecf a, float term)
{
    return fovkit_vecf_add(a, fovkit_vecf_splat(term));
}

FOVKIT_INLINE fovkit_vecf fovkit_vecf_abs(fovkit_vecf a)
{
    return fovkit_vecf_from_bits(
        fovkit_vec_and(fovkit_vecf_bits(a), fovkit_vec_splat32(INT32_MAX)));
}

/* Both give the bound for a quiet NaN, which is the only kind that arithmetic makes. */
FOVKIT_INLINE fovkit_vecf fovkit_vecf_at_most(fovkit_vecf a, float bound)
{
#if FOVKIT_VEC_NEON
    return vminnmq_f32(a, vdupq_n_f32(bound));
#else
    return FOVKIT_SIMD(min_ps)(a, fovkit_vecf_splat(bound));
#endif
}

FOVKIT_INLINE fovkit_vecf fovkit_vecf_at_least(fovkit_vecf a, float bound)
{
#if FOVKIT_VEC_NEON
    return vmaxnmq_f32(a, vdupq_n_f32(bound));
#else
    return FOVKIT_SIMD(max_ps)(a, fovkit_vecf_splat(bound));
#endif
}

/* All the bits of a lane, or none; none for NaN. */
FOVKIT_INLINE fovkit_vec fovkit_vecf_less(fovkit_vecf a, fovkit_vecf b)
{
#if FOVKIT_VEC_BYTES == 64
    return _mm512_movm_epi32(_mm512_cmp_ps_mask(a, b, _CMP_LT_OQ));
#elif FOVKIT_VEC_BYTES == 32
    return fovkit_vecf_bits(simde_mm256_cmp_ps(a, b, SIMDE_CMP_LT_OQ));
#else
    return fovkit_vecf_bits(simde_mm_cmplt_ps(a, b));
#endif
}

FOVKIT_INLINE fovkit_vecf fovkit_vecf_select(fovkit_vec mask, fovkit_vecf a, fovkit_vecf b)
{
    return fovkit_vecf_from_bits(fovkit_vec_select(mask, fovkit_vecf_bits(a), fovkit_vecf_bits(b)));
}

FOVKIT_INLINE fovkit_vecf fovkit_vecf_floor(fovkit_vecf a)
{
#if FOVKIT_VEC_NEON
    return vrndmq_f32(a);
#elif defined(SIMDE_X86_SSE2_NATIVE) && !defined(SIMDE_X86_SSE4_1_NATIVE)
    /* From 2^23 on, every float is whole. */
    fovkit_vec small = fovkit_vecf_less(fovkit_vecf_abs(a), fovkit_vecf_splat(0x1p23F));
    fovkit_vec whole = simde_mm_cvttps_epi32(a);
    whole = fovkit_vec_add32(whole, fovkit_vecf_less(a, fovkit_vecf_from_i32(whole)));
    return fovkit_vecf_select(small, fovkit_vecf_from_i32(whole), a);
#else
    return FOVKIT_SIMD(floor_ps)(a);
#endif
}

/* Memory */

FOVKIT_INLINE fovkit_vecf fovkit_vecf_load(const float *from)
{
    return fovkit_vecf_from_bits(fovkit_vec_load(from));
}

/* The first `count` lanes, and zeros. */
FOVKIT_INLINE fovkit_vecf fovkit_vecf_load_part(const float *from, size_t count)
{
    return fovkit_vecf_from_bits(fovkit_vec_load_part(from, count * sizeof *from));
}

FOVKIT_INLINE void fovkit_vecf_store(float *to, fovkit_vecf a)
{
    fovkit_vec_store(to, fovkit_vecf_bits(a));
}

typedef struct fovkit_vecf3 {
    fovkit_vecf x, y, z;
} fovkit_vecf3;

/* The first `count` lanes from x, y and z that lie side by side, and zeros. */
FOVKIT_INLINE fovkit_vecf3 fovkit_vecf_load3_part(const float *from, size_t count)
{
    float padded[3 * FOVKIT_VEC_LANES32];
    if (count < FOVKIT_VEC_LANES32) {
        memset(padded, 0, sizeof padded);
        from = memcpy(padded, from, 3 * count * sizeof *from);
    }
#if FOVKIT_VEC_NEON
    float32x4x3_t lanes = vld3q_f32(from);
    return (fovkit_vecf3){lanes.val[0], lanes.val[1], lanes.val[2]};
#else
    static const int32_t blocks[4] = {0, 48, 96, 144};
    const uint8_t *bytes = (const uint8_t *)from;
    fovkit_vecf xyzx = fovkit_vecf_from_bits(fovkit_vec_gather_blocks(bytes, blocks));
    fovkit_vecf yzxy = fovkit_vecf_from_bits(fovkit_vec_gather_blocks(bytes + 16, blocks));
    fovkit_vecf zxyz = fovkit_vecf_from_bits(fovkit_vec_gather_blocks(bytes + 32, blocks));
    fovkit_vecf xyxy = FOVKIT_SIMD(shuffle_ps)(yzxy, zxyz, SIMDE_MM_SHUFFLE(2, 1, 3, 2));
    fovkit_vecf yzyz = FOVKIT_SIMD(shuffle_ps)(xyzx, yzxy, SIMDE_MM_SHUFFLE(1, 0, 2, 1));
    return (fovkit_vecf3){FOVKIT_SIMD(shuffle_ps)(xyzx, xyxy, SIMDE_MM_SHUFFLE(2, 0, 3, 0)),
                          FOVKIT_SIMD(shuffle_ps)(yzyz, xyxy, SIMDE_MM_SHUFFLE(3, 1, 2, 0)),
                          FOVKIT_SIMD(shuffle_ps)(yzyz, zxyz, SIMDE_MM_SHUFFLE(3, 0, 3, 1))};
#endif
}

/* The first `count` of FOVKIT_VEC_LANES32 bytes, each widened to 32 bits, and zeros. */
FOVKIT_INLINE fovkit_vec fovkit_vec_load_widen32_part(const uint8_t *from, size_t count)
{
    int64_t bytes[2] = {};
    memcpy(bytes, from, count);
    simde__m128i block = simde_mm_set_epi64x(bytes[1], bytes[0]);
#if FOVKIT_VEC_SSE2
    return fovkit_vec_zip_low16(fovkit_vec_zip_low8(block, fovkit_vec_zero()), fovkit_vec_zero());
#else
    return FOVKIT_SIMD(cvtepu8_epi32)(block);
#endif
}

/* Block i is the 8 bytes at from + offsets[4 i], and the 8 at from + offsets[4 i + 1]. Plain loads
 * beat the gather instructions on AMD, and on Intel since their mitigation. */
FOVKIT_INLINE fovkit_vec fovkit_vec_gather_halves(const uint8_t *from, const int32_t *offsets)
{
    int64_t halves[FOVKIT_VEC_BYTES / 8];
    FOVKIT_UNROLL
    for (int i = 0; i < FOVKIT_VEC_BYTES / 8; i++)
        memcpy(&halves[i], from + offsets[i / 2 * 4 + i % 2], 8);
#if FOVKIT_VEC_BYTES == 64
    fovkit_vec lanes = fovkit_vec_splat64(halves[0]);
    FOVKIT_UNROLL
    for (int i = 1; i < 8; i++)
        lanes = _mm512_mask_set1_epi64(lanes, (__mmask8)(1 << i), halves[i]);
    return lanes;
#elif FOVKIT_VEC_BYTES == 32
    fovkit_vec low =
        simde_mm256_blend_epi32(fovkit_vec_splat64(halves[0]), fovkit_vec_splat64(halves[1]), 0x0c);
    fovkit_vec high =
        simde_mm256_blend_epi32(fovkit_vec_splat64(halves[2]), fovkit_vec_splat64(halves[3]), 0xc0);
    return simde_mm256_blend_epi32(low, high, 0xf0);
#else
    return simde_mm_set_epi64x(halves[1], halves[0]);
#endif
}

/* Lane i of `first` is the 4 bytes at from + offsets[i], and of `second` the 4 after them. */
FOVKIT_INLINE void fovkit_vec_gather_pairs32(const uint8_t *from, const int32_t *offsets,
                                             fovkit_vec *first, fovkit_vec *second)
{
    fovkit_vecf a = fovkit_vecf_from_bits(fovkit_vec_gather_halves(from, offsets));
    fovkit_vecf b = fovkit_vecf_from_bits(fovkit_vec_gather_halves(from, offsets + 2));
#if FOVKIT_VEC_NEON
    *first = fovkit_vecf_bits(vuzp1q_f32(a, b));
    *second = fovkit_vecf_bits(vuzp2q_f32(a, b));
#else
    *first = fovkit_vecf_bits(FOVKIT_SIMD(shuffle_ps)(a, b, SIMDE_MM_SHUFFLE(2, 0, 2, 0)));
    *second = fovkit_vecf_bits(FOVKIT_SIMD(shuffle_ps)(a, b, SIMDE_MM_SHUFFLE(3, 1, 3, 1)));
#endif
}

/* Lane i is the 4 bytes at from + offsets[i]. */
FOVKIT_INLINE fovkit_vec fovkit_vec_gather32(const uint8_t *from, fovkit_vec offsets)
{
    int32_t lanes[FOVKIT_VEC_LANES32];
    fovkit_vec_store(lanes, offsets);
    FOVKIT_UNROLL
    for (int i = 0; i < FOVKIT_VEC_LANES32; i++)
        memcpy(&lanes[i], from + lanes[i], 4);
    return fovkit_vec_load(lanes);
}

#endif
