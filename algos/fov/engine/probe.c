/* Point queries: following only the slopes that a target is seen by. */
#include <stdlib.h>

#include "fov/engine/edges.h"

/* The target, in a quadrant that holds it. Lines and cells are those of the plane. */
typedef struct probe {
    const fovkit_plane *plane;
    const int64_t *reciprocals;
    int32_t line, centre, step; /* the viewer, and the way to the target's line */
    int32_t depth, column;
} probe;

FOVKIT_INLINE uint64_t load_walls(const probe *to, int32_t depth, int32_t column, bool sealed)
{
    int32_t line = to->line + depth * to->step, cell = to->centre + column;
    uint64_t walls = fovkit_plane_load(to->plane, cell, line);
    if (sealed) walls |= fovkit_edge_pockets(to->plane, cell, line, line - to->step, to->centre);
    return walls;
}

/* Walks to the target's centre. Between two cells it takes the one on the side of `tie`. */
FOVKIT_INLINE bool centre_is_lit(const probe *to, int32_t tie, bool sealed)
{
    int64_t slope = fovkit_edge_slope(to->reciprocals, to->column, to->depth);
    int64_t across = FOVKIT_SLOPE_HALF + tie * FOVKIT_COLUMN_TIE;
    for (int32_t depth = 1; depth < to->depth; depth++) {
        across += slope;
        if (load_walls(to, depth, (int32_t)(across >> FOVKIT_SLOPE_BITS), sealed) & 1) return false;
    }
    return true;
}

/* Raises the slope `low` past each wall that covers it, nearest wall first, until it is free or has
 * left the target. A raised slope may meet a nearer wall, so the walk then starts again. */
FOVKIT_INLINE bool any_part_is_lit(const probe *to, fovkit_rule rule, bool sealed)
{
    int64_t low = fovkit_edge_low(to->reciprocals, to->depth, to->column, rule);
    int64_t high = fovkit_edge_high(to->reciprocals, to->depth, to->column, rule);
    if (to->column == -to->depth) low = -FOVKIT_SLOPE_ONE;
    if (to->column == to->depth) high = FOVKIT_SLOPE_ONE;
    high += rule == FOVKIT_RULE_SHADOW ? FOVKIT_SLOPE_TIE : -FOVKIT_SLOPE_TIE;
    while (low <= high) {
        /* The columns whose slopes hold `low`: for squares strictly, and so up to two. */
        int64_t lean = rule == FOVKIT_RULE_SHADOW ? llabs(low) / 2 - FOVKIT_COLUMN_TIE : 0;
        int64_t first =
            FOVKIT_SLOPE_HALF + (rule == FOVKIT_RULE_SHADOW ? -lean : FOVKIT_COLUMN_TIE);
        int64_t last = rule == FOVKIT_RULE_SHADOW ? FOVKIT_SLOPE_HALF + lean : first;
        int32_t depth = 1, column = 0;
        uint64_t walls = 0;
        for (; depth < to->depth && !walls; depth++) {
            first += low, last += low;
            column = (int32_t)(first >> FOVKIT_SLOPE_BITS);
            uint64_t touched = (UINT64_C(2) << ((last >> FOVKIT_SLOPE_BITS) - column)) - 1;
            walls = load_walls(to, depth, column, sealed) & touched;
        }
        if (!walls) return true;
        low =
            fovkit_edge_high(to->reciprocals, depth - 1, column + fovkit_highest_bit(walls), rule);
    }
    return false;
}

FOVKIT_INLINE bool is_lit(const probe *to, fovkit_rule rule, bool sealed)
{
    if (rule == FOVKIT_RULE_LINE) return centre_is_lit(to, to->column > 0 ? -1 : 1, sealed);
    if (rule == FOVKIT_RULE_SHADOW) return any_part_is_lit(to, FOVKIT_RULE_SHADOW, sealed);
    if (load_walls(to, to->depth, to->column, false) & 1)
        return any_part_is_lit(to, FOVKIT_RULE_SYMMETRIC, sealed);
    /* The way passes between two cells only if the depth has more factors of 2 than the column. */
    bool has_ties = (to->depth & -to->depth) > (to->column & -to->column);
    return centre_is_lit(to, 1, sealed) || (has_ties && centre_is_lit(to, -1, sealed));
}

static bool quadrant_sees(const fovkit_sight *sight, const fovkit_plane *plane, fovkit_point viewer,
                          fovkit_point target, fovkit_rule rule)
{
    int32_t ahead = target.y - viewer.y;
    probe to = {.plane = plane,
                .reciprocals = ((const fovkit_engine_tables *)sight->tables)->reciprocals,
                .line = viewer.y,
                .centre = viewer.x,
                .step = fovkit_sign(ahead),
                .depth = abs(ahead),
                .column = target.x - viewer.x};
    return sight->def->sealed ? is_lit(&to, rule, true) : is_lit(&to, rule, false);
}

bool FOVKIT_TUNED(fovkit_probe_sees)(const fovkit_sight *sight, fovkit_point target,
                                     fovkit_rule rule)
{
    if (fovkit_sight_is_pocket(sight, target.x, target.y)) return false;
    fovkit_point viewer = sight->eye.origin;
    int32_t steepness = abs(target.y - viewer.y) - abs(target.x - viewer.x);
    return (steepness >= 0 && quadrant_sees(sight, &sight->grid->rows, viewer, target, rule)) ||
           (steepness <= 0 &&
            quadrant_sees(sight, &sight->grid->columns, (fovkit_point){viewer.y, viewer.x},
                          (fovkit_point){target.y, target.x}, rule));
}
