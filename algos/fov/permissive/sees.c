/* permissive, tuned: whether one cell is seen. */
#include <stdlib.h>

#include "fov/permissive/fan.h"
#include "grid/lane.h"

/* The way from one cell to another, in the plane where it crosses fewer lines: dx >= dy >= 0. */
typedef struct corridor {
    fovkit_lane walls;
    ptrdiff_t stride;
    int32_t dx, dy;
    bool sealed;
    fovkit_point exempt; /* a corner that sealing leaves open, because the target is a wall */
} corridor;

/* Sight lines to one cell stay in the corridor that the viewer's cell sweeps on its way there. It
 * is only as wide as a cell, so each wall in it can be passed on one side alone, and one fan does:
 * in each row, only the nearest wall on either side of the centre line matters. */
FOVKIT_INLINE bool is_open(corridor way, fovkit_hulls hulls)
{
    int32_t right = fovkit_min(fovkit_lane_next_wall(way.walls, 1, way.dx), way.dx + 1);
    if (way.dy == 0) return right >= way.dx;
    fovkit_fan fan = fovkit_fan_open(hulls, right);
    int64_t slope = fovkit_fan_slope(way.dx, way.dy), centre = slope;
    for (int32_t y = 1;; y++, centre += slope) {
        way.walls.bits += way.stride;
        int32_t middle = fovkit_min(fovkit_fan_cell(centre), way.dx - 1);
        int32_t reach = middle - fovkit_fan_cell(centre - slope);
        fovkit_lane back = {way.walls.bits, way.walls.origin + middle, -1};
        int32_t gap = fovkit_lane_next_wall(back, 0, reach), left = middle + 1 - gap;
        if (gap <= reach) {
            if (way.sealed && left == right && (left != way.exempt.x || y != way.exempt.y))
                return false;
            if (left > fovkit_fan_cell(fan.left.x) && !fovkit_fan_cut_left(&fan, hulls, left, y))
                return false;
        }
        if (y == way.dy) break;
        fovkit_fan_advance(&fan);
        int32_t last = fovkit_min(fovkit_fan_cell(centre + slope) + 1, way.dx);
        right = fovkit_lane_next_wall(way.walls, middle + 1, last);
        if (right > last)
            right = -1;
        else if (right <= fovkit_fan_cell_before(fan.right.x) &&
                 !fovkit_fan_cut_right(&fan, hulls, right, y + 1))
            return false;
    }
    return fovkit_fan_cell(fan.left.x) <= way.dx &&
           fovkit_fan_cell_before(fan.right.x + fan.right.slope) >= way.dx;
}

fovkit_status FOVKIT_TUNED(fovkit_permissive_sees)(const fovkit_sight *sight, fovkit_worker *worker,
                                                   fovkit_point target, bool *seen)
{
    fovkit_hulls hulls;
    if (!fovkit_hulls_open(&hulls, worker, sight->box)) return FOVKIT_ERROR_MEMORY;
    fovkit_point from = sight->eye.origin, to = target;
    bool steep = abs(to.y - from.y) > abs(to.x - from.x);
    const fovkit_plane *plane = steep ? &sight->grid->columns : &sight->grid->rows;
    from = steep ? (fovkit_point){from.y, from.x} : from;
    to = steep ? (fovkit_point){to.y, to.x} : to;
    /* Sight is symmetric, so it is always traced toward the high end of the lines. */
    bool reversed = to.x < from.x;
    corridor way = {
        .walls = fovkit_lane_at(plane, reversed ? to.y : from.y, fovkit_min(from.x, to.x), 1),
        .stride = (to.y < from.y) != reversed ? -plane->stride : plane->stride,
        .dx = abs(to.x - from.x),
        .dy = abs(to.y - from.y),
        .sealed = sight->def->sealed,
    };
    if (way.sealed && fovkit_grid_wall(sight->grid, target.x, target.y))
        way.exempt = reversed ? (fovkit_point){1, 1} : (fovkit_point){way.dx, way.dy};
    *seen = is_open(way, hulls);
    return FOVKIT_OK;
}
