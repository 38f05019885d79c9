/* The arithmetic of blend.h, a vector at a time. */
#ifndef FOVKIT_KERNELS_BLEND_SIMD_H
#define FOVKIT_KERNELS_BLEND_SIMD_H

#include "core/simd.h"
#include "kernels/blend.h"

/* fovkit_lerp_pixel on every byte. The weight is below FOVKIT_LERP_ONE. */
FOVKIT_INLINE fovkit_vec fovkit_lerp_vec(fovkit_vec from, fovkit_vec to, int32_t weight)
{
    from = fovkit_vec_keep(from);
    to = fovkit_vec_keep(to);
    fovkit_vec share = fovkit_vec_splat16(weight * 128);
    fovkit_vec even = fovkit_vec_sub16(fovkit_vec_even_u8(to), fovkit_vec_even_u8(from));
    fovkit_vec odd = fovkit_vec_sub16(fovkit_vec_odd_u8(to), fovkit_vec_odd_u8(from));
    /* Each byte ends within 0 to 255, so the borrows between the two cancel. */
    return fovkit_vec_add16(
        from, fovkit_vec_join_u8(fovkit_vec_mul_q15(even, share), fovkit_vec_mul_q15(odd, share)));
}

/* A fovkit_tint in 16-bit lanes: channels 0 and 2 are even, 1 and 3 odd. */
typedef struct fovkit_tint_vec {
    fovkit_vec even_target, odd_target, even_pull, odd_pull;
} fovkit_tint_vec;

FOVKIT_INLINE fovkit_tint_vec fovkit_tint_vec_make(const fovkit_tint *tint)
{
    return (fovkit_tint_vec){fovkit_vec_splat32(tint->target[0] | tint->target[2] << 16),
                             fovkit_vec_splat32(tint->target[1] | tint->target[3] << 16),
                             fovkit_vec_splat32(tint->pull[0] | tint->pull[2] << 16),
                             fovkit_vec_splat32(tint->pull[1] | tint->pull[3] << 16)};
}

/* fovkit_tint_pixel on FOVKIT_VEC_LANES32 pixels, with `visibility` as fovkit_vec_load_repeat4
 * gives it. `kind` is the tint's, and should be a constant. */
FOVKIT_INLINE fovkit_vec fovkit_tint_pixels(const fovkit_tint_vec *tint, fovkit_tint_kind kind,
                                            fovkit_vec frame, fovkit_vec visibility)
{
    frame = fovkit_vec_keep(frame);
    fovkit_vec even = fovkit_vec_even_u8(frame), odd = fovkit_vec_odd_u8(frame);
    if (kind == FOVKIT_TINT_BLACK) {
        fovkit_vec seen = fovkit_vec_shift_right_u16(visibility, 1);
        fovkit_vec keeping_alpha = fovkit_vec_or(seen, fovkit_vec_splat32(INT16_MAX << 16));
        return fovkit_vec_join_u8(fovkit_vec_mul_q15(even, seen),
                                  fovkit_vec_mul_q15(odd, keeping_alpha));
    }
    fovkit_vec hidden = fovkit_vec_shift_right_u16(fovkit_vec_not(visibility), 1);
    if (kind == FOVKIT_TINT_COLOR) {
        even = fovkit_vec_sub16(even, tint->even_target);
        odd = fovkit_vec_sub16(odd, tint->odd_target);
    }
    even = fovkit_vec_mul_q15(even, fovkit_vec_mul_q15(hidden, tint->even_pull));
    odd = fovkit_vec_mul_q15(odd, fovkit_vec_mul_q15(hidden, tint->odd_pull));
    return fovkit_vec_sub16(frame, fovkit_vec_join_u8(even, odd));
}

FOVKIT_INLINE void fovkit_tint_vectors(const fovkit_tint_vec *tint, fovkit_tint_kind kind,
                                       const uint8_t *frame, const uint8_t *fog, uint8_t *output,
                                       size_t width)
{
    size_t x = 0;
    FOVKIT_UNROLL_4
    for (; x + FOVKIT_VEC_LANES32 <= width; x += FOVKIT_VEC_LANES32)
        fovkit_vec_store(output + 4 * x,
                         fovkit_tint_pixels(tint, kind, fovkit_vec_load(frame + 4 * x),
                                            fovkit_vec_load_repeat4(fog + x)));
    if (x == width) return;
    uint8_t last[FOVKIT_VEC_LANES32] = {};
    memcpy(last, fog + x, width - x);
    fovkit_vec pixels = fovkit_vec_load_part(frame + 4 * x, 4 * (width - x));
    pixels = fovkit_tint_pixels(tint, kind, pixels, fovkit_vec_load_repeat4(last));
    fovkit_vec_store_part(output + 4 * x, pixels, 4 * (width - x));
}

/* fovkit_tint_pixel along a row of any width. `output` may be `frame`. */
FOVKIT_INLINE void fovkit_tint_row(const fovkit_tint *tint, const uint8_t *frame,
                                   const uint8_t *fog, uint8_t *output, size_t width)
{
    fovkit_tint_vec lanes = fovkit_tint_vec_make(tint);
    if (tint->kind == FOVKIT_TINT_BLACK)
        fovkit_tint_vectors(&lanes, FOVKIT_TINT_BLACK, frame, fog, output, width);
    else if (tint->kind == FOVKIT_TINT_DARKEN)
        fovkit_tint_vectors(&lanes, FOVKIT_TINT_DARKEN, frame, fog, output, width);
    else
        fovkit_tint_vectors(&lanes, FOVKIT_TINT_COLOR, frame, fog, output, width);
}

#endif
