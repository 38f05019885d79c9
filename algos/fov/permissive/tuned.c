/* permissive, tuned: the same fans as the reference, swept by rows instead of diagonals.
 *
 * A fan covers one span of each row. Its walls are found in the grid's bits and the span is written
 * as a mask, so a row costs the same however long it is, and no quadrant needs transposing. */
#include <stdlib.h>

#include "fov/caster.h"
#include "fov/permissive/fan.h"
#include "grid/lane.h"

/* The part of a fan that has yet to pass right of a wall, by entering row y at x or beyond. */
typedef struct branch {
    fovkit_fan fan;
    int32_t x, y;
} branch;

typedef struct workspace {
    fovkit_hulls hulls;
    branch *pending; /* at most one a row */
} workspace;

typedef struct quadrant {
    const fovkit_sight *sight;
    workspace memory;
    fovkit_lane walls; /* these two are the viewer's row */
    uint64_t *cells;
    ptrdiff_t wall_stride, cell_stride;
    int32_t centre; /* the viewer's bit in a row of cells */
    int32_t step_y;
    fovkit_point extent;
} quadrant;

FOVKIT_INLINE bool take_memory(const fovkit_sight *sight, fovkit_worker *worker, workspace *memory)
{
    size_t most = (size_t)fovkit_max(sight->box.width, sight->box.height) + 2;
    memory->pending = fovkit_worker_reserve(worker, FOVKIT_SLOT_SCRATCH,
                                            most * (sizeof(branch) + 2 * sizeof(fovkit_bump)));
    if (!memory->pending) return false;
    memory->hulls.left = (fovkit_bump *)(memory->pending + most);
    memory->hulls.right = memory->hulls.left + most;
    return true;
}

/* Whether a span crosses from one word to the next is hard to predict, so it is not asked. */
FOVKIT_INLINE void reveal(const quadrant *scan, int32_t y, int32_t first, int32_t last, bool narrow)
{
    uint64_t *row = scan->cells + y * scan->cell_stride;
    int32_t low = scan->walls.step > 0 ? scan->centre + first : scan->centre - last;
    int32_t high = low + last - first;
    uint64_t head = UINT64_MAX << (low & 63), tail = UINT64_MAX >> (~high & 63);
    if (narrow) {
        *row |= head & tail;
        return;
    }
    uint64_t apart = -(uint64_t)(low >> 6 != high >> 6);
    row[low >> 6] |= head & (tail | apart);
    row[high >> 6] |= tail & apart;
    if (FOVKIT_UNLIKELY((high >> 6) - (low >> 6) > 1)) fovkit_bits_fill(row, (low | 63) + 1, high);
}

/* A pocket can only be entered through its corner, by a fan that is pinched to a point there. */
FOVKIT_INLINE bool enters_pocket(const quadrant *scan, const fovkit_fan *fan, int32_t y)
{
    fovkit_point origin = scan->sight->eye.origin;
    return FOVKIT_UNLIKELY(fan->right.x - fan->left.x < FOVKIT_FAN_SLACK) &&
           fovkit_sight_is_pocket(scan->sight,
                                  origin.x + fovkit_fan_cell(fan->left.x) * scan->walls.step,
                                  origin.y + y * scan->step_y);
}

/* Follows a fan from row y until it ends, keeping left of every wall. Returns the new top of the
 * stack, which gains what passes on the right. */
FOVKIT_INLINE branch *follow(const quadrant *scan, fovkit_fan fan, int32_t y, branch *top,
                             bool narrow)
{
    for (; y <= scan->extent.y; y++) {
        int32_t limit = fovkit_min(scan->sight->extents[y], scan->extent.x);
        int32_t first = fovkit_fan_cell(fan.left.x);
        if (first > limit || enters_pocket(scan, &fan, y)) break;
        int32_t last = fovkit_min(fovkit_fan_cell_before(fan.right.x + fan.right.slope), limit);
        fovkit_lane walls = scan->walls;
        walls.bits += y * scan->wall_stride;
        int32_t wall = fovkit_lane_next_wall(walls, first, last);
        if (wall > last) {
            reveal(scan, y, first, last, narrow);
            fovkit_fan_advance(&fan);
            continue;
        }
        /* Walls show where the fan enters the row. Past that, the first one stops it. */
        int32_t entered = fovkit_min(fovkit_fan_cell_before(fan.right.x), limit);
        int32_t beyond = fovkit_min(fovkit_lane_next_floor(walls, wall, entered), entered + 1);
        beyond = fovkit_max(beyond, wall + 1);
        reveal(scan, y, first, beyond - 1, narrow);
        *top = (branch){fan, beyond, y};
        top += beyond <= fovkit_min(fovkit_fan_cell(fan.right.x), limit);
        fovkit_fan_advance(&fan);
        if (wall == first || !fovkit_fan_cut_right(&fan, scan->memory.hulls, wall, y + 1)) break;
    }
    return top;
}

FOVKIT_INLINE void scan_quadrant(const quadrant *scan, bool narrow)
{
    int32_t limit = fovkit_min(scan->sight->extents[0], scan->extent.x);
    int32_t wall = fovkit_min(fovkit_lane_next_wall(scan->walls, 1, limit), limit + 1);
    reveal(scan, 0, 0, fovkit_min(wall, limit), narrow);
    fovkit_fan fan = fovkit_fan_open(scan->memory.hulls, wall);
    branch *top = scan->memory.pending;
    for (int32_t y = 1;; y = top->y) {
        top = follow(scan, fan, y, top, narrow);
        do {
            if (top == scan->memory.pending) return;
            fan = (--top)->fan;
        } while (!fovkit_fan_cut_left(&fan, scan->memory.hulls, top->x, top->y));
    }
}

/* The two quadrants on one side of the viewer's column. `narrow` means one word a row. */
FOVKIT_INLINE void scan_side(const fovkit_sight *sight, workspace memory, fovkit_window *cells,
                             int32_t step_x, bool narrow)
{
    fovkit_point origin = sight->eye.origin;
    fovkit_rect box = sight->box;
    for (int32_t step_y = -1; step_y <= 1; step_y += 2) {
        int quarter = step_y > 0 ? step_x < 0 : 2 + (step_x > 0);
        if (!(sight->wedge.octants >> 2 * quarter & 3)) continue;
        quadrant scan = {
            .sight = sight,
            .memory = memory,
            .walls = fovkit_lane_at(&sight->grid->rows, origin.y, origin.x, step_x),
            .cells = fovkit_window_row(cells, origin.y),
            .wall_stride = step_y * sight->grid->rows.stride,
            .cell_stride = step_y * cells->stride,
            .centre = origin.x - box.x,
            .step_y = step_y,
            .extent = {step_x > 0 ? box.x + box.width - 1 - origin.x : origin.x - box.x,
                       step_y > 0 ? box.y + box.height - 1 - origin.y : origin.y - box.y},
        };
        scan_quadrant(&scan, narrow);
    }
}

static fovkit_status cast(const fovkit_sight *sight, fovkit_worker *worker, fovkit_view *view)
{
    workspace memory;
    if (!take_memory(sight, worker, &memory) ||
        !fovkit_window_open(&view->allocator, &view->cells, sight->box))
        return FOVKIT_ERROR_MEMORY;
    if (view->cells.stride == 1) {
        scan_side(sight, memory, &view->cells, 1, true);
        scan_side(sight, memory, &view->cells, -1, true);
    } else {
        scan_side(sight, memory, &view->cells, 1, false);
        scan_side(sight, memory, &view->cells, -1, false);
    }
    return FOVKIT_OK;
}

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

static fovkit_status sees(const fovkit_sight *sight, fovkit_worker *worker, fovkit_point target,
                          bool *seen)
{
    workspace memory;
    if (!take_memory(sight, worker, &memory)) return FOVKIT_ERROR_MEMORY;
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
    *seen = is_open(way, memory.hulls);
    return FOVKIT_OK;
}

static fovkit_status reserve(const fovkit_sight *sight, fovkit_worker *worker, fovkit_view *view)
{
    (void)view;
    workspace memory;
    return take_memory(sight, worker, &memory) ? FOVKIT_OK : FOVKIT_ERROR_MEMORY;
}

const fovkit_caster FOVKIT_TUNED(fovkit_permissive) = {cast, sees, reserve, .keeps_range = true};
