/* The options that are applied to an algorithm's cells: the wall rule, the range and the cone. */
#ifndef FOVKIT_FOV_MASKS_H
#define FOVKIT_FOV_MASKS_H

#include "fov/caster.h"

/* The line along one edge of a cone, in cells from the viewer's own. */
typedef struct fovkit_cone_edge {
    double slant, start; /* it crosses row dy at dx = slant * dy + start */
    bool keeps_left;
} fovkit_cone_edge;

static inline fovkit_cone_edge fovkit_cone_edge_of(const fovkit_sight *sight, bool is_from)
{
    fovkit_direction along = is_from ? sight->wedge.from : sight->wedge.to;
    double slant = along.x / (along.y + 0.25); /* never quite level */
    fovkit_point offset = sight->eye.offset;
    return (fovkit_cone_edge){slant, (offset.x - slant * offset.y) / FOVKIT_SUBCELLS,
                              (along.y >= 0) == is_from};
}

/* The first dx to the right of the edge. Masks and queries both ask here, so they always agree. */
static inline int32_t fovkit_cone_edge_cut(fovkit_cone_edge edge, int32_t dy)
{
    const double far = 2 * FOVKIT_MAX_SIDE;
    double cut = edge.slant * dy + edge.start + far;
    cut = cut > 0 ? cut : 0;
    cut = cut < 2 * far ? cut : 2 * far;
    return (int32_t)cut + (1 - 2 * FOVKIT_MAX_SIDE);
}

/* Whether a cell of the map passes the range and the cone. */
static inline bool fovkit_masks_admit(const fovkit_sight *sight, fovkit_point cell)
{
    const fovkit_eye *eye = &sight->eye;
    int32_t dx = cell.x - eye->origin.x, dy = cell.y - eye->origin.y;
    if (eye->radius == 0 ||
        !fovkit_range_contains(eye->range, eye->radius, dx * FOVKIT_SUBCELLS - eye->offset.x,
                               dy * FOVKIT_SUBCELLS - eye->offset.y))
        return false;
    if (sight->wedge.full) return true;
    fovkit_cone_edge from = fovkit_cone_edge_of(sight, true),
                     to = fovkit_cone_edge_of(sight, false);
    int inside = ((dx < fovkit_cone_edge_cut(from, dy)) == from.keeps_left) +
                 ((dx < fovkit_cone_edge_cut(to, dy)) == to.keeps_left);
    return inside + sight->wedge.reflex >= 2;
}

typedef struct fovkit_masks {
    /* Applies all three to the cells of `view`. `in_range` says that the range holds already. */
    fovkit_status (*apply)(const fovkit_sight *sight, fovkit_worker *worker, bool in_range,
                           fovkit_view *view);
} fovkit_masks;

FOVKIT_DECLARE_TUNED(fovkit_masks, fovkit_masks);

const fovkit_masks *fovkit_masks_for(fovkit_variant variant);

#endif
