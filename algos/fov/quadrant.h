/* The four quarters of the plane between the diagonals, as the reference shadowcasters scan them:
 * row by row away from the viewer, at `depth` 1, 2, ..., with columns from -depth to depth. */
#ifndef FOVKIT_FOV_QUADRANT_H
#define FOVKIT_FOV_QUADRANT_H

#include "fov/caster.h"

/* Slopes are integer fractions, so a ray grazing a corner gets the same answer on every CPU. */
typedef struct fovkit_slope {
    int32_t rise, run; /* columns over depth; the run is positive */
} fovkit_slope;

static inline bool fovkit_slope_less(fovkit_slope a, fovkit_slope b)
{
    return (int64_t)a.rise * b.run < (int64_t)b.rise * a.run;
}

/* The light that enters one row. */
typedef struct fovkit_beam {
    int32_t depth;
    fovkit_slope low, high;
} fovkit_beam;

typedef struct fovkit_quadrant {
    const fovkit_sight *sight;
    fovkit_point ahead, across; /* one step in depth, and one in column */
    fovkit_window *cells;
    /* The beams still to scan. Recursion would overflow the stack on a long map. */
    fovkit_beam *pending;
    size_t pending_count;
} fovkit_quadrant;

/* Scans one row of a beam, revealing cells and passing on the light that gets through. */
typedef void fovkit_row_scan(fovkit_quadrant *quadrant, fovkit_beam beam);

/* Walls, pockets when diagonals are sealed, and cells off the map. */
bool fovkit_quadrant_blocks(const fovkit_quadrant *quadrant, int32_t depth, int32_t column);

/* Pockets and cells outside the view's box stay hidden. */
void fovkit_quadrant_reveal(fovkit_quadrant *quadrant, int32_t depth, int32_t column);

void fovkit_quadrant_pass_on(fovkit_quadrant *quadrant, fovkit_beam beam);

/* The parts of a reference caster. `sees` reads its answer from a whole view. */
fovkit_status fovkit_quadrants_cast(fovkit_row_scan *scan, const fovkit_sight *sight,
                                    fovkit_worker *worker, fovkit_view *view);
fovkit_status fovkit_quadrants_sees(fovkit_row_scan *scan, const fovkit_sight *sight,
                                    fovkit_worker *worker, fovkit_point target, bool *seen);
fovkit_status fovkit_quadrants_reserve(const fovkit_sight *sight, fovkit_worker *worker,
                                       fovkit_view *view);

#endif
