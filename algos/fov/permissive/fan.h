/* A fan of sight lines for tuned `permissive`, and how walls narrow it.
 *
 * The viewer's cell is the square from (0,0) to (1,1), and lines are x = a + slope * y. Walls on
 * the left (low x) and on the right each keep a convex hull of their corners, as in Joseph
 * O'Rourke's algorithm for fitting lines between ranges. The fan's left edge is its line of least
 * slope: it touches the right hull near the viewer, and the left hull farther on. */
#ifndef FOVKIT_FOV_PERMISSIVE_FAN_H
#define FOVKIT_FOV_PERMISSIVE_FAN_H

#include "fov/caster.h"

/* Positions and slopes have 32 bits of fraction. Slopes are rounded up by about one unit, so over
 * 2^15 rows a position gains less than FOVKIT_FAN_SLACK; and one that is not whole is at least
 * twice that from being so. Every floor and every tie is therefore exact. */
constexpr int64_t FOVKIT_FAN_ONE = INT64_C(1) << 32;
constexpr int64_t FOVKIT_FAN_SLACK = INT64_C(1) << 16;

/* A corner of a wall. Corners on the left are stored at index x and those on the right at index y,
 * which only grow along a fan; so a fan that waits finds its hulls as it left them. Index 0 holds
 * the corner of the viewer's cell. */
typedef struct fovkit_bump {
    int32_t x, y;
    int32_t previous; /* on the hull */
} fovkit_bump;

typedef struct fovkit_hulls {
    fovkit_bump *left, *right;
} fovkit_hulls;

/* False if memory ran out. */
FOVKIT_INLINE bool fovkit_hulls_open(fovkit_hulls *hulls, fovkit_worker *worker, fovkit_rect box)
{
    size_t most = (size_t)fovkit_max(box.width, box.height) + 2;
    hulls->left =
        fovkit_worker_reserve(worker, FOVKIT_SLOT_SCRATCH, 2 * most * sizeof(fovkit_bump));
    hulls->right = hulls->left ? hulls->left + most : nullptr;
    return hulls->left;
}

typedef struct fovkit_fan_edge {
    int64_t x, slope; /* x is where the edge enters the current row */
    int32_t bump;     /* the latest on this side */
    int32_t pivot;    /* the earliest that the edge touches on the other side */
} fovkit_fan_edge;

typedef struct fovkit_fan {
    fovkit_fan_edge left, right;
} fovkit_fan;

/* Level lines get a slope that crosses any map in one row. */
FOVKIT_INLINE int64_t fovkit_fan_slope(int32_t dx, int32_t dy)
{
    return dy > 0 ? (int64_t)(dx * 0x1p32 / dy) + 1 : FOVKIT_MAX_SIDE * FOVKIT_FAN_ONE;
}

/* The lines that enter row 1 no farther right than `wall`. */
FOVKIT_INLINE fovkit_fan fovkit_fan_open(fovkit_hulls hulls, int32_t wall)
{
    hulls.left[0] = (fovkit_bump){0, 1, 0};
    hulls.right[0] = (fovkit_bump){1, 0, 0};
    hulls.right[1] = (fovkit_bump){wall, 1, 0};
    return (fovkit_fan){{0, fovkit_fan_slope(0, 1), 0, 0},
                        {wall * FOVKIT_FAN_ONE, fovkit_fan_slope(wall, 0), 1, 0}};
}

FOVKIT_INLINE void fovkit_fan_advance(fovkit_fan *fan)
{
    fan->left.x += fan->left.slope;
    fan->right.x += fan->right.slope;
}

/* Positive if the bump before `at` on its hull is right of the line from `at` to (x, y). */
FOVKIT_INLINE int32_t fovkit_hull_turn(const fovkit_bump *hull, int32_t at, int32_t x, int32_t y)
{
    fovkit_bump here = hull[at], before = hull[here.previous];
    return (before.x - x) * (y - here.y) - (here.x - x) * (y - before.y);
}

/* Moves an edge in to the corner (x, y). `inward` is 1 for the left edge and -1 for the right. */
FOVKIT_INLINE void fovkit_fan_edge_swing(fovkit_fan_edge *edge, fovkit_bump *own, int32_t index,
                                         const fovkit_bump *other, int32_t pivot, int32_t x,
                                         int32_t y, int32_t inward)
{
    int32_t previous = edge->bump;
    while (previous && inward * fovkit_hull_turn(own, previous, x, y) >= 0)
        previous = own[previous].previous;
    own[index] = (fovkit_bump){x, y, previous};
    while (pivot && inward * fovkit_hull_turn(other, pivot, x, y) <= 0)
        pivot = other[pivot].previous;
    int64_t slope = fovkit_fan_slope(x - other[pivot].x, y - other[pivot].y);
    *edge = (fovkit_fan_edge){x * FOVKIT_FAN_ONE, slope, index, pivot};
}

/* False if all that is left is one line through a corner of the viewer's cell. */
FOVKIT_INLINE bool fovkit_fan_is_lit(const fovkit_fan *fan)
{
    return FOVKIT_LIKELY(fan->left.slope != fan->right.slope) ||
           (fan->left.pivot && fan->right.pivot);
}

/* Keeps the lines that enter row y at x or to the right of it, x being past the left edge.
 * False if there are none. */
FOVKIT_INLINE bool fovkit_fan_cut_left(fovkit_fan *fan, fovkit_hulls hulls, int32_t x, int32_t y)
{
    if (x * FOVKIT_FAN_ONE > fan->right.x) return false;
    fovkit_fan_edge_swing(&fan->left, hulls.left, x, hulls.right, fan->right.bump, x, y, 1);
    return fovkit_fan_is_lit(fan);
}

/* The same for x or to the left of it, x being short of the right edge. */
FOVKIT_INLINE bool fovkit_fan_cut_right(fovkit_fan *fan, fovkit_hulls hulls, int32_t x, int32_t y)
{
    if (x * FOVKIT_FAN_ONE + FOVKIT_FAN_SLACK <= fan->left.x) return false;
    fovkit_fan_edge_swing(&fan->right, hulls.right, y, hulls.left, fan->left.bump, x, y, -1);
    return fovkit_fan_is_lit(fan);
}

/* The cell that a position is in, or begins. */
FOVKIT_INLINE int32_t fovkit_fan_cell(int64_t x)
{
    return (int32_t)(x >> 32);
}

/* The cell that a position is in, or ends. */
FOVKIT_INLINE int32_t fovkit_fan_cell_before(int64_t x)
{
    return fovkit_fan_cell(x - FOVKIT_FAN_SLACK);
}

fovkit_status FOVKIT_TUNED(fovkit_permissive_sees)(const fovkit_sight *sight, fovkit_worker *worker,
                                                   fovkit_point target, bool *seen);

#endif
