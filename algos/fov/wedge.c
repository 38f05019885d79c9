/* Cones as pairs of integer directions. Sines come from our own polynomial, because those of C
 * libraries differ in the last bit, and one bit can move a cell. */
#include <math.h>

#include "fov/sight.h"

/* Each edge of a cone moves out by this many degrees: a cell exactly on an edge is then inside,
 * and cones that tile the circle leave no sliver, even if their angles were rounded to floats. */
constexpr double EDGE_TOLERANCE = 1.0 / 16384;

static double reduce(double degrees)
{
    return fabs(degrees) <= 1024 ? degrees : fmod(degrees, 360);
}

/* floor(value), for values above -64. */
static int32_t small_floor(double value)
{
    return (int32_t)(value + 64) - 64;
}

FOVKIT_INLINE fovkit_direction direction_at(double degrees)
{
    int32_t quarters = small_floor(degrees * (1.0 / 90) + 0.5);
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

fovkit_direction fovkit_direction_at(double degrees)
{
    return direction_at(reduce(degrees));
}

fovkit_wedge fovkit_wedge_from_cone(fovkit_cone cone)
{
    double half = cone.angle / 2 + EDGE_TOLERANCE;
    if (half >= 180 - EDGE_TOLERANCE) return (fovkit_wedge){.full = true, .octants = 0xff};
    double middle = reduce(cone.direction), from = middle - half, to = middle + half;
    int32_t first = small_floor((from - EDGE_TOLERANCE) * (1.0 / 45));
    int32_t last = small_floor((to + EDGE_TOLERANCE) * (1.0 / 45));
    uint32_t octants = ((2u << (last - first)) - 1) << (first & 7);
    return (fovkit_wedge){.reflex = half > 90,
                          .octants = (uint8_t)(octants | octants >> 8),
                          .from = direction_at(from),
                          .to = direction_at(to)};
}
