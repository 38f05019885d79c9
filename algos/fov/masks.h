/* The options that are applied to an algorithm's cells: the wall rule, the range and the cone. */
#ifndef FOVKIT_FOV_MASKS_H
#define FOVKIT_FOV_MASKS_H

#include "fov/caster.h"

/* Whether a cell passes the range and the cone. */
static inline bool fovkit_masks_admit(const fovkit_sight *sight, fovkit_point cell)
{
    const fovkit_eye *eye = &sight->eye;
    int64_t dx = ((int64_t)cell.x - eye->origin.x) * FOVKIT_SUBCELLS - eye->offset.x;
    int64_t dy = ((int64_t)cell.y - eye->origin.y) * FOVKIT_SUBCELLS - eye->offset.y;
    return eye->radius > 0 && fovkit_range_contains(eye->range, eye->radius, dx, dy) &&
           fovkit_wedge_contains(&sight->wedge, dx, dy);
}

/* Applies all three to the cells of `view`. The range is skipped where it holds already. */
fovkit_status fovkit_masks_apply(const fovkit_sight *sight, fovkit_worker *worker, bool in_range,
                                 fovkit_view *view);

#endif
