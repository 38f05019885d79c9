/* Directions as pairs of integers, which give the same cells on every CPU. Sines come from our own
 * polynomial, because those of C libraries differ in the last bit, and one bit can move a cell. */
#ifndef FOVKIT_CORE_DIRECTION_H
#define FOVKIT_CORE_DIRECTION_H

#include <math.h>

#include "core/compiler.h"

/* Of any length. Turning from +x toward +y is "onward". */
typedef struct fovkit_direction {
    int32_t x, y;
} fovkit_direction;

/* Positive if `b` is less than a half turn onward from `a`. */
static inline int64_t fovkit_direction_turn(fovkit_direction a, fovkit_direction b)
{
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

/* The same angle, within 1024 degrees of 0. */
static inline double fovkit_degrees_reduce(double degrees)
{
    if (fabs(degrees) <= 1024) return degrees;
    /* Both are exact, but fmod is slow. */
    return fabs(degrees) < 0x1p40 ? degrees - 360 * (double)(int64_t)(degrees * (1.0 / 360))
                                  : fmod(degrees, 360);
}

/* floor(value), for values above -64. */
static inline int32_t fovkit_small_floor(double value)
{
    return (int32_t)(value + 64) - 64;
}

/* The direction of length 2^30 at an angle that is within 5000 degrees of 0. */
FOVKIT_INLINE fovkit_direction fovkit_direction_near(double degrees)
{
    int32_t quarters = fovkit_small_floor(degrees * (1.0 / 90) + 0.5);
    /* Taylor series, within an eighth of a turn: the first term dropped is below 2^-32. */
    double a = (degrees - 90 * quarters) * 0.017453292519943295, a2 = a * a, a4 = a2 * a2;
    double sine = a * ((1 - a2 * (1.0 / 6)) + a4 * (1.0 / 120 - a2 * (1.0 / 5040)) +
                       a4 * a4 * (1.0 / 362880 - a2 * (1.0 / 39916800)));
    double cosine = (1 - a2 * 0.5) + a4 * (1.0 / 24 - a2 * (1.0 / 720)) +
                    a4 * a4 * (1.0 / 40320 - a2 * (1.0 / 3628800));
    int32_t x = (int32_t)(cosine * (1 << 30)), y = (int32_t)(sine * (1 << 30));
    /* Turn by the whole quarters, with no branch to mispredict. */
    int32_t odd = quarters & 1, even = 1 - odd, sign = 1 - (quarters & 2);
    return (fovkit_direction){sign * (even * x - odd * y), sign * (even * y + odd * x)};
}

/* The same at any finite angle. */
static inline fovkit_direction fovkit_direction_at(double degrees)
{
    return fovkit_direction_near(fovkit_degrees_reduce(degrees));
}

#endif
