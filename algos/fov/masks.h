/* The options that are applied to an algorithm's cells: the wall rule, the range and the cone. */
#ifndef FOVKIT_FOV_MASKS_H
#define FOVKIT_FOV_MASKS_H

#include "fov/caster.h"

constexpr int FOVKIT_CONE_BITS = 24;
constexpr int FOVKIT_CONE_MAX_SLANT = 1 << 20;

/* The line along one edge of a cone. In row dy, the first cell to its right is the whole part of
 * slant * dy + start. Masks and queries both go by this, so they always agree. */
typedef struct fovkit_cone_edge {
    int64_t slant, start; /* in fixed point */
    bool keeps_left;
} fovkit_cone_edge;

static inline fovkit_cone_edge fovkit_cone_edge_of(const fovkit_sight *sight, bool is_from)
{
    const int64_t one = INT64_C(1) << FOVKIT_CONE_BITS, most = FOVKIT_CONE_MAX_SLANT * one;
    fovkit_direction along = is_from ? sight->wedge.from : sight->wedge.to;
    int64_t slant = (int64_t)((double)(along.x * one) / (along.y + 0.25)); /* never quite level */
    slant = fovkit_min64(fovkit_max64(slant, -most), most);
    fovkit_point offset = sight->eye.offset;
    return (fovkit_cone_edge){slant, one + ((offset.x * one - slant * offset.y) >> 8),
                              (along.y >= 0) == is_from};
}

static inline bool fovkit_cone_edge_keeps(fovkit_cone_edge edge, int32_t dx, int32_t dy)
{
    return (dx < (edge.slant * dy + edge.start) >> FOVKIT_CONE_BITS) == edge.keeps_left;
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
    int inside = fovkit_cone_edge_keeps(fovkit_cone_edge_of(sight, true), dx, dy) +
                 fovkit_cone_edge_keeps(fovkit_cone_edge_of(sight, false), dx, dy);
    return inside + sight->wedge.reflex >= 2;
}

typedef struct fovkit_masks {
    /* Applies all three to the cells of `view`. `in_range` says that the range holds already. */
    fovkit_status (*apply)(const fovkit_sight *sight, fovkit_worker *worker, bool in_range,
                           fovkit_view *view);
} fovkit_masks;

FOVKIT_DECLARE_TUNED(fovkit_masks, fovkit_masks);

const fovkit_masks *fovkit_masks_for(fovkit_variant variant);

#ifdef FOVKIT_ISA
/* The wall rule's part of a tuned `apply`. False if memory ran out. */
bool FOVKIT_TUNED(fovkit_masks_apply_walls)(const fovkit_sight *sight, fovkit_worker *worker,
                                            fovkit_view *view);
#endif

#endif
