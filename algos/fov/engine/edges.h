/* Where a beam of light meets a row of cells, under each rule. Columns count from the viewer. */
#ifndef FOVKIT_FOV_ENGINE_EDGES_H
#define FOVKIT_FOV_ENGINE_EDGES_H

#include "fov/engine/engine.h"

constexpr int64_t FOVKIT_SLOPE_HALF = FOVKIT_SLOPE_ONE / 2;

FOVKIT_INLINE int64_t fovkit_edge_slope(const int64_t *reciprocals, int64_t rise, int64_t run)
{
    return FOVKIT_LIKELY(run < FOVKIT_RECIPROCALS) ? rise * reciprocals[run]
                                                   : rise * FOVKIT_SLOPE_ONE / run;
}

/* The slopes at which a cell ends, on its low side and on its high side. */
FOVKIT_INLINE int64_t fovkit_edge_low(const int64_t *reciprocals, int64_t depth, int64_t column,
                                      fovkit_rule rule)
{
    int64_t corner = rule != FOVKIT_RULE_SHADOW ? 0 : ((column - 1) >> 63) | 1;
    return fovkit_edge_slope(reciprocals, 2 * column - 1, 2 * depth + corner);
}

FOVKIT_INLINE int64_t fovkit_edge_high(const int64_t *reciprocals, int64_t depth, int64_t column,
                                       fovkit_rule rule)
{
    int64_t corner = rule != FOVKIT_RULE_SHADOW ? 0 : (column >> 63) | 1;
    return fovkit_edge_slope(reciprocals, 2 * column + 1, 2 * depth - corner);
}

/* The last column that light up to the slope `high` touches is the whole part of high * depth plus
 * this. Mirror it for the first. */
FOVKIT_INLINE int64_t fovkit_edge_touch_bias(int64_t high, fovkit_rule rule)
{
    if (rule != FOVKIT_RULE_SHADOW) return FOVKIT_SLOPE_HALF - FOVKIT_COLUMN_TIE;
    /* A slope reaches furthest at the row's far side if it is positive, and near side if not. */
    return FOVKIT_SLOPE_HALF + ((high < 0 ? -high : high) >> 1) + FOVKIT_COLUMN_TIE;
}

/* The same for the last centre that it lights. A line on a wall's outer edge rounds into it. */
FOVKIT_INLINE int64_t fovkit_edge_centre_bias(int64_t high, fovkit_rule rule)
{
    return rule == FOVKIT_RULE_LINE ? FOVKIT_COLUMN_TIE ^ high >> 63 : FOVKIT_COLUMN_TIE;
}

/* The pockets (see sight.h) among FOVKIT_PLANE_LOAD_BITS - 2 cells from `cell` on, in a line that
 * is not the viewer's. `nearer` is the next line toward the viewer, whose own cell is `centre`. */
FOVKIT_INLINE uint64_t fovkit_edge_pockets(const fovkit_plane *plane, int32_t cell, int32_t line,
                                           int32_t nearer, int32_t centre)
{
    uint64_t wider = fovkit_plane_load(plane, cell - 1, line);
    uint64_t candidates = fovkit_plane_load(plane, cell, nearer) & ~(wider >> 1);
    if (!(candidates & (wider | wider >> 2) & fovkit_low_bits(FOVKIT_PLANE_LOAD_BITS - 2)))
        return 0;
    return candidates & ((wider >> 2 & fovkit_low_bits(centre - cell)) |
                         (wider & ~fovkit_low_bits(centre - cell + 1)));
}

#endif
