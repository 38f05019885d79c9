/* The sampler, a vector at a time.
 *
 * Tuned effects work on a run of pixels in passes. One pass finds where each pixel's texels lie,
 * and a later one fetches them, so that no load waits for the arithmetic that gives its address.
 */
#ifndef FOVKIT_EFFECTS_SAMPLER_SIMD_H
#define FOVKIT_EFFECTS_SAMPLER_SIMD_H

#include "core/simd_float.h"
#include "effects/sampler.h"

constexpr int FOVKIT_LANES = FOVKIT_VEC_LANES32;
constexpr int FOVKIT_RUN = 256;

/* Calls step(..., i, lanes) for each vector of a run. Only the last call has a count of lanes that
 * is not constant. */
#define FOVKIT_EACH_VECTOR(count, step, ...)                         \
    do {                                                             \
        size_t done = 0;                                             \
        for (; done + FOVKIT_LANES <= (count); done += FOVKIT_LANES) \
            step(__VA_ARGS__, done, FOVKIT_LANES);                   \
        if (done < (count)) step(__VA_ARGS__, done, (count) - done); \
    } while (0)

/* Asks for the next run's pixel `i`, in a row of `size` bytes a pixel. The pass that reads a row is
 * too short to hide the wait for memory, so a longer pass asks for it. */
FOVKIT_INLINE void fovkit_prefetch_next_run(const void *run, size_t size, size_t i)
{
    for (size_t byte = 0; byte < size * FOVKIT_LANES; byte += 64)
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the address may be past the image
        FOVKIT_PREFETCH((const void *)((uintptr_t)run + (FOVKIT_RUN + i) * size + byte));
}

/* For each pixel of a run: its places, and the offset of its top left texel. */
typedef struct fovkit_places {
    alignas(64) int32_t x[FOVKIT_RUN], y[FOVKIT_RUN], offsets[FOVKIT_RUN];
} fovkit_places;

FOVKIT_INLINE fovkit_vec fovkit_ruler_place_vec(const fovkit_ruler *axis, fovkit_vecf coordinate)
{
    fovkit_vecf inside = axis->wraps ? fovkit_vecf_sub(coordinate, fovkit_vecf_floor(coordinate))
                                     : fovkit_vecf_at_least(coordinate, 0);
    return fovkit_vecf_to_i32(
        fovkit_vecf_at_most(fovkit_vecf_scale(inside, axis->scale), axis->limit));
}

FOVKIT_INLINE void fovkit_places_set(const fovkit_lookup *lookup, fovkit_vec x, fovkit_vec y,
                                     fovkit_places *places, size_t i)
{
    fovkit_vec across =
        fovkit_vec_shift_left32(fovkit_vec_shift_right_u32(x, FOVKIT_PLACE_BITS), 2);
    fovkit_vec down = fovkit_vec_mul32(fovkit_vec_shift_right_u32(y, FOVKIT_PLACE_BITS),
                                       fovkit_vec_splat32(lookup->stride));
    fovkit_vec_store(places->x + i, x);
    fovkit_vec_store(places->y + i, y);
    fovkit_vec_store(places->offsets + i, fovkit_vec_add32(across, down));
}

FOVKIT_INLINE void fovkit_places_find(const fovkit_lookup *lookup, fovkit_vecf u, fovkit_vecf v,
                                      fovkit_places *places, size_t i)
{
    fovkit_places_set(lookup, fovkit_ruler_place_vec(&lookup->u, u),
                      fovkit_ruler_place_vec(&lookup->v, v), places, i);
}

typedef struct fovkit_quads {
    fovkit_vec texels[2][2]; /* by row, then column */
    fovkit_vec x, y;         /* the fractions of the places */
} fovkit_quads;

/* The lanes whose next texel is the first again. */
FOVKIT_INLINE fovkit_vec fovkit_ruler_seam(const fovkit_ruler *axis, fovkit_vec place)
{
    return fovkit_vec_greater_i32(place,
                                  fovkit_vec_splat32((axis->size - 1) * FOVKIT_PLACE_ONE - 1));
}

/* The bytes to each lane's next texel. */
FOVKIT_INLINE fovkit_vec fovkit_ruler_steps(const fovkit_ruler *axis, fovkit_vec seam, int32_t step)
{
    return fovkit_vec_select(seam, fovkit_vec_splat32((1 - axis->size) * step),
                             fovkit_vec_splat32(step));
}

FOVKIT_INLINE fovkit_quads fovkit_quads_fetch(const fovkit_lookup *lookup,
                                              const fovkit_places *places, size_t i)
{
    fovkit_vec x = fovkit_vec_load(places->x + i), y = fovkit_vec_load(places->y + i);
    fovkit_vec fraction = fovkit_vec_splat32(FOVKIT_PLACE_ONE - 1);
    fovkit_quads quads = {.x = fovkit_vec_and(x, fraction), .y = fovkit_vec_and(y, fraction)};
    fovkit_vec x_seam = fovkit_ruler_seam(&lookup->u, x), y_seam = fovkit_ruler_seam(&lookup->v, y);
    if (FOVKIT_LIKELY(fovkit_vec_is_zero(fovkit_vec_or(x_seam, y_seam)))) {
        /* Off the seams, one load brings a texel and its right neighbour. */
        fovkit_vec_gather_pairs32(lookup->texels, places->offsets + i, &quads.texels[0][0],
                                  &quads.texels[0][1]);
        fovkit_vec_gather_pairs32(lookup->texels + lookup->stride, places->offsets + i,
                                  &quads.texels[1][0], &quads.texels[1][1]);
        return quads;
    }
    fovkit_vec right = fovkit_ruler_steps(&lookup->u, x_seam, 4);
    fovkit_vec top = fovkit_vec_load(places->offsets + i);
    fovkit_vec bottom =
        fovkit_vec_add32(top, fovkit_ruler_steps(&lookup->v, y_seam, lookup->stride));
    quads.texels[0][0] = fovkit_vec_gather32(lookup->texels, top);
    quads.texels[0][1] = fovkit_vec_gather32(lookup->texels, fovkit_vec_add32(top, right));
    quads.texels[1][0] = fovkit_vec_gather32(lookup->texels, bottom);
    quads.texels[1][1] = fovkit_vec_gather32(lookup->texels, fovkit_vec_add32(bottom, right));
    return quads;
}

/* Colours, which go in two vectors of 16-bit lanes: the even bytes of each pixel, and the odd. */

/* The low half of each 32-bit lane, in both halves. */
FOVKIT_INLINE fovkit_vec fovkit_weight_for_both(fovkit_vec weight)
{
    return fovkit_vec_or(weight, fovkit_vec_shift_left32(weight, 16));
}

FOVKIT_INLINE fovkit_vec fovkit_mix_vec(fovkit_vec from, fovkit_vec to, fovkit_vec weight)
{
    return fovkit_vec_add16(from, fovkit_vec_mul_q15(fovkit_vec_sub16(to, from), weight));
}

FOVKIT_INLINE fovkit_vec fovkit_fine_vec(fovkit_vec pixels, int odd)
{
    return fovkit_vec_widen_scaled_u8(pixels, odd, fovkit_vec_splat16(FOVKIT_FINE_ONE));
}

FOVKIT_INLINE fovkit_vec fovkit_fine_round_vec(fovkit_vec even, fovkit_vec odd)
{
    fovkit_vec scale = fovkit_vec_splat16(32768 / FOVKIT_FINE_ONE);
    return fovkit_vec_join_u8(fovkit_vec_mul_q15(even, scale), fovkit_vec_mul_q15(odd, scale));
}

/* Moves pixels toward fine colours by a weight a pixel, and keeps their alpha. */
FOVKIT_INLINE fovkit_vec fovkit_cover_vec(fovkit_vec pixels, fovkit_vec even, fovkit_vec odd,
                                          fovkit_vec weight)
{
    return fovkit_fine_round_vec(
        fovkit_mix_vec(fovkit_fine_vec(pixels, 0), even, fovkit_weight_for_both(weight)),
        fovkit_mix_vec(fovkit_fine_vec(pixels, 1), odd, weight));
}

FOVKIT_INLINE fovkit_vec fovkit_quads_fine(const fovkit_quads *quads, int odd)
{
    fovkit_vec x = fovkit_weight_for_both(quads->x);
    fovkit_vec top = fovkit_mix_vec(fovkit_fine_vec(quads->texels[0][0], odd),
                                    fovkit_fine_vec(quads->texels[0][1], odd), x);
    fovkit_vec bottom = fovkit_mix_vec(fovkit_fine_vec(quads->texels[1][0], odd),
                                       fovkit_fine_vec(quads->texels[1][1], odd), x);
    return fovkit_mix_vec(top, bottom, fovkit_weight_for_both(quads->y));
}

/* Data, which goes in floats. */

FOVKIT_INLINE fovkit_vecf fovkit_mix_levels_vec(fovkit_vecf from, fovkit_vecf to, fovkit_vecf part)
{
    return fovkit_vecf_add(from, fovkit_vecf_mul(fovkit_vecf_sub(to, from), part));
}

FOVKIT_INLINE fovkit_vecf fovkit_fraction_vec(fovkit_vec fraction)
{
    return fovkit_vecf_scale(fovkit_vecf_from_i32(fraction), 1.0F / FOVKIT_PLACE_ONE);
}

FOVKIT_INLINE fovkit_vecf fovkit_level_vec(fovkit_vec texels, int32_t channel)
{
    return fovkit_vecf_from_i32(
        fovkit_vec_and(fovkit_vec_shift_right_u32(texels, 8 * channel), fovkit_vec_splat32(255)));
}

/* Filtered along one of the two rows only. */
FOVKIT_INLINE fovkit_vecf fovkit_quads_row_level(const fovkit_quads *quads, int row,
                                                 int32_t channel)
{
    return fovkit_mix_levels_vec(fovkit_level_vec(quads->texels[row][0], channel),
                                 fovkit_level_vec(quads->texels[row][1], channel),
                                 fovkit_fraction_vec(quads->x));
}

FOVKIT_INLINE fovkit_vecf fovkit_quads_level(const fovkit_quads *quads, int32_t channel)
{
    return fovkit_mix_levels_vec(fovkit_quads_row_level(quads, 0, channel),
                                 fovkit_quads_row_level(quads, 1, channel),
                                 fovkit_fraction_vec(quads->y));
}

#endif
