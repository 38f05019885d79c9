/* What the variants of `mesh` differ in: sweeping a beam of rays over the rows of a half plane. */
#ifndef FOVKIT_FOV_MESH_SWEEP_H
#define FOVKIT_FOV_MESH_SWEEP_H

#include "fov/caster.h"
#include "fov/mesh/outline.h"

/* A sweep may use this much of its stack for each row of the box. */
constexpr int FOVKIT_SWEEP_ROW_BYTES = 96;

/* The rays that leave the viewer's row on one side. Lengths are as in outline.h. */
typedef struct fovkit_sweep {
    const fovkit_sight *sight;
    fovkit_rect box;     /* all beyond it counts as wall */
    int32_t viewer_x;    /* from the map's left edge */
    int32_t step;        /* from a row to the next: 1 or -1 */
    int32_t row;         /* the first that the rays enter; it may be past the box */
    int32_t depth;       /* the distance to that row, above 0 */
    int32_t left, right; /* they enter it between these two grid lines, counted in cells */
    void *stack;
} fovkit_sweep;

/* One variant's sweeps. */
typedef struct fovkit_sweeper {
    /* Sets the floor cells whose centres the rays reach, and the walls that they touch. */
    void (*mark)(const fovkit_sweep *sweep, fovkit_window *cells);
    /* Adds the pieces on which the rays end, from left to right, to an outline that has some. */
    void (*trace)(const fovkit_sweep *sweep, fovkit_outline *outline);
} fovkit_sweeper;

/* The parts of a fovkit_caster. */
fovkit_status fovkit_mesh_cast(const fovkit_sweeper *sweeper, const fovkit_sight *sight,
                               fovkit_worker *worker, fovkit_view *view);
fovkit_status fovkit_mesh_sees(const fovkit_sight *sight, fovkit_worker *worker,
                               fovkit_point target, bool *seen);
fovkit_status fovkit_mesh_reserve(const fovkit_sight *sight, fovkit_worker *worker,
                                  fovkit_view *view);

extern const fovkit_caster fovkit_mesh_reference;

/* Whether the viewer stands where two walls meet at a corner, and `cell` is on the far side. */
static inline bool fovkit_is_pinched_off(const fovkit_sight *sight, fovkit_point cell)
{
    fovkit_point origin = sight->eye.origin;
    return cell.x != origin.x && cell.y != origin.y &&
           fovkit_grid_wall(sight->grid, cell.x, origin.y) &&
           fovkit_grid_wall(sight->grid, origin.x, cell.y);
}

#endif
