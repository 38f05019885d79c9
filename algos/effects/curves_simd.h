/* curves.h, a vector at a time. */
#ifndef FOVKIT_EFFECTS_CURVES_SIMD_H
#define FOVKIT_EFFECTS_CURVES_SIMD_H

#include "core/simd_float.h"
#include "effects/curves.h"

FOVKIT_INLINE fovkit_vec fovkit_halve_vec(fovkit_vecf halvings)
{
    halvings = fovkit_vecf_at_most(fovkit_vecf_at_least(halvings, 0), FOVKIT_MOST_HALVINGS);
    fovkit_vec whole = fovkit_vecf_to_i32(halvings);
    fovkit_vecf f = fovkit_vecf_sub(halvings, fovkit_vecf_from_i32(whole));
    fovkit_vecf part = fovkit_vecf_plus(fovkit_vecf_scale(f, FOVKIT_HALVE_C), FOVKIT_HALVE_B);
    part = fovkit_vecf_plus(fovkit_vecf_mul(part, f), FOVKIT_HALVE_A);
    part = fovkit_vecf_plus(fovkit_vecf_mul(part, f), FOVKIT_FULL_WEIGHT);
    return fovkit_vecf_to_i32(fovkit_vecf_from_bits(
        fovkit_vec_sub32(fovkit_vecf_bits(part), fovkit_vec_shift_left32(whole, 23))));
}

FOVKIT_INLINE fovkit_vec fovkit_small_power_vec(fovkit_vecf base, int32_t power)
{
    fovkit_vecf product = fovkit_vecf_splat(FOVKIT_FULL_WEIGHT);
    for (int32_t i = 0; i < power; i++)
        product = fovkit_vecf_mul(product, fovkit_vecf_at_least(base, FOVKIT_LEAST_FACTOR));
    return fovkit_vecf_to_i32(product);
}

/* The halvings that make base^power, for any other power. */
FOVKIT_INLINE fovkit_vecf fovkit_power_halvings_vec(fovkit_vecf base, float power)
{
    fovkit_vec root_half = fovkit_vec_splat32(FOVKIT_ROOT_HALF_BITS);
    fovkit_vec bits = fovkit_vec_sub32(fovkit_vecf_bits(base), root_half);
    fovkit_vec near_one =
        fovkit_vec_add32(fovkit_vec_and(bits, fovkit_vec_splat32(0x7fffff)), root_half);
    fovkit_vecf r = fovkit_vecf_plus(fovkit_vecf_from_bits(near_one), -1);
    fovkit_vecf part = fovkit_vecf_plus(fovkit_vecf_scale(r, FOVKIT_LOG_D), FOVKIT_LOG_C);
    part = fovkit_vecf_plus(fovkit_vecf_mul(part, r), FOVKIT_LOG_B);
    part = fovkit_vecf_plus(fovkit_vecf_mul(part, r), FOVKIT_LOG_A);
    fovkit_vecf whole = fovkit_vecf_from_i32(fovkit_vec_shift_right_i32(bits, 23));
    fovkit_vecf logarithm = fovkit_vecf_add(fovkit_vecf_mul(part, r), whole);
    return fovkit_vecf_select(fovkit_vecf_less(base, fovkit_vecf_splat(FLT_MIN)),
                              fovkit_vecf_splat(FOVKIT_MOST_HALVINGS),
                              fovkit_vecf_scale(logarithm, -power));
}

#endif
