/* The bilinear sampler that all the effects share. This form defines it, rounding included.
 *
 * A coordinate becomes a place: texels from the first one's centre, with 15 bits of fraction.
 * Whatever the coordinate, NaN included, its place is inside the image.
 */
#ifndef FOVKIT_EFFECTS_SAMPLER_H
#define FOVKIT_EFFECTS_SAMPLER_H

#include <fovkit/effects.h>
#include <math.h>

#include "effects/curves.h"
#include "kernels/blend.h"

constexpr int32_t FOVKIT_PLACE_BITS = 15;
constexpr int32_t FOVKIT_PLACE_ONE = 1 << FOVKIT_PLACE_BITS;
/* A filtered colour keeps six bits below the level, as fire's emission magnifies its error. */
constexpr int32_t FOVKIT_FINE_ONE = 64;
constexpr int32_t FOVKIT_FINE_WHITE = 255 * FOVKIT_FINE_ONE;
constexpr int32_t FOVKIT_ALPHA = 3;

/* How coordinates are measured along one axis of an image. */
typedef struct fovkit_ruler {
    int32_t size;
    bool wraps;
    float scale, limit; /* from a coordinate to its place, and the greatest place */
    /* From uv to a coordinate. The offset takes in the time and the half texel to the centre. */
    double tiling, offset;
} fovkit_ruler;

/* A checked sampler of four-byte texels, at one moment. */
typedef struct fovkit_lookup {
    const uint8_t *texels;
    int32_t stride;
    int32_t red; /* which byte of a texel */
    fovkit_ruler u, v;
} fovkit_lookup;

/* Checks the sampler, and moves its offset on by `scroll`. */
fovkit_status fovkit_lookup_make(const fovkit_sampler *sampler, fovkit_xy scroll,
                                 fovkit_lookup *lookup);

/* A clamped lookup whose coordinates are pixels. The image must pass fovkit_span_check. */
fovkit_lookup fovkit_lookup_by_pixel(const void *texels, int32_t width, int32_t height,
                                     ptrdiff_t stride);

/* Whether every byte of an image is within an int32_t of its first. */
fovkit_status fovkit_span_check(int32_t height, ptrdiff_t stride);

/* The nearest finite float. */
float fovkit_narrow(double value);

/* The coordinate of the centre of pixel `index`, of the `count` over which uv runs from 0 to 1.
 * Whole turns are dropped in double precision, so that a float has its bits for the rest. */
float fovkit_ruler_coordinate(const fovkit_ruler *axis, int64_t index, int32_t count);

static inline int32_t fovkit_ruler_place(const fovkit_ruler *axis, float coordinate)
{
    float inside = axis->wraps ? coordinate - floorf(coordinate) : fovkit_at_least(coordinate, 0);
    return (int32_t)fovkit_at_most(inside * axis->scale, axis->limit);
}

/* The texel after the one of a place. A clamped place stops short of the last texel. */
static inline int32_t fovkit_ruler_next(const fovkit_ruler *axis, int32_t place)
{
    int32_t next = (place >> FOVKIT_PLACE_BITS) + 1;
    return next < axis->size ? next : 0;
}

static inline float fovkit_place_fraction(int32_t place)
{
    return (float)(place & (FOVKIT_PLACE_ONE - 1)) * (1.0F / FOVKIT_PLACE_ONE);
}

/* The four texels round a point, and its places. */
typedef struct fovkit_quad {
    const uint8_t *texels[2][2]; /* by row, then column */
    int32_t x, y;
} fovkit_quad;

static inline fovkit_quad fovkit_lookup_quad(const fovkit_lookup *lookup, float u, float v)
{
    int32_t x = fovkit_ruler_place(&lookup->u, u), y = fovkit_ruler_place(&lookup->v, v);
    const uint8_t *top = lookup->texels + (y >> FOVKIT_PLACE_BITS) * lookup->stride;
    const uint8_t *bottom = lookup->texels + fovkit_ruler_next(&lookup->v, y) * lookup->stride;
    int32_t left = 4 * (x >> FOVKIT_PLACE_BITS), right = 4 * fovkit_ruler_next(&lookup->u, x);
    return (fovkit_quad){{{top + left, top + right}, {bottom + left, bottom + right}}, x, y};
}

static inline int32_t fovkit_mix_fine(int32_t from, int32_t to, int32_t place)
{
    return from + fovkit_mul_q15(to - from, place & (FOVKIT_PLACE_ONE - 1));
}

/* One channel as a colour, from 0 to FOVKIT_FINE_WHITE. */
static inline int32_t fovkit_quad_fine(const fovkit_quad *quad, int32_t channel)
{
    int32_t rows[2];
    for (int32_t i = 0; i < 2; i++)
        rows[i] = fovkit_mix_fine(quad->texels[i][0][channel] * FOVKIT_FINE_ONE,
                                  quad->texels[i][1][channel] * FOVKIT_FINE_ONE, quad->x);
    return fovkit_mix_fine(rows[0], rows[1], quad->y);
}

static inline float fovkit_mix_levels(float from, float to, int32_t place)
{
    return from + (to - from) * fovkit_place_fraction(place);
}

/* One channel as data, from 0 to 255 and not rounded. */
static inline float fovkit_quad_level(const fovkit_quad *quad, int32_t channel)
{
    float rows[2];
    for (int32_t i = 0; i < 2; i++)
        rows[i] =
            fovkit_mix_levels(quad->texels[i][0][channel], quad->texels[i][1][channel], quad->x);
    return fovkit_mix_levels(rows[0], rows[1], quad->y);
}

#endif
