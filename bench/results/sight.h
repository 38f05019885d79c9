/* How much there is to see on a map at a radius.
 *
 * These means predict an algorithm's cost far better than a map's name or size does, and they are
 * the same on every machine. `bench` stores them with each timing; `select` measures them on a map
 * that was never timed, and looks for timings like it.
 */
#ifndef KIT_RESULTS_SIGHT_H
#define KIT_RESULTS_SIGHT_H

#include <fovkit/grid.h>

#include "base/error.h"

/* Means over viewers of the default algorithm's view. */
typedef struct sight {
    double cells;  /* cells seen */
    double walls;  /* walls among them */
    double spans;  /* runs of seen cells along rows */
    double extent; /* width plus height of the smallest rectangle round them */
} sight;

/* `count` is above 0. Only the first few hundred viewers are used. */
bool sight_measure(const fovkit_grid *grid, const fovkit_point *viewers, size_t count,
                   int32_t radius, sight *means, GError **error);

#endif
