/* Cones as pairs of integer directions. */
#include "fov/sight.h"

/* Each edge of a cone moves out by this many degrees: a cell exactly on an edge is then inside,
 * and cones that tile the circle leave no sliver, even if their angles were rounded to floats. */
constexpr double EDGE_TOLERANCE = 1.0 / 16384;

void fovkit_wedge_narrow(fovkit_wedge *wedge, fovkit_cone cone)
{
    double half = cone.angle / 2 + EDGE_TOLERANCE;
    if (half >= 180 - EDGE_TOLERANCE) return;
    double middle = fovkit_degrees_reduce(cone.direction), from = middle - half, to = middle + half;
    int32_t first = fovkit_small_floor((from - EDGE_TOLERANCE) * (1.0 / 45));
    int32_t last = fovkit_small_floor((to + EDGE_TOLERANCE) * (1.0 / 45));
    uint32_t octants = ((2u << (last - first)) - 1) << (first & 7);
    *wedge = (fovkit_wedge){.reflex = half > 90,
                            .octants = (uint8_t)(octants | octants >> 8),
                            .from = fovkit_direction_near(from),
                            .to = fovkit_direction_near(to)};
}
