/* permissive, tuned: the same fans as the reference, swept by rows instead of diagonals.
 *
 * A fan covers one span of each row. Its walls are found in the grid's bits and the span is written
 * as a mask, so a row costs the same however long it is, and no quadrant needs transposing. */
#include <math.h>

#include "fov/permissive/fan.h"
#include "grid/canvas.h"
#include "grid/lane.h"

/* The part of a fan that has yet to pass right of a wall, by entering row y at x or beyond. */
typedef struct branch {
    fovkit_fan fan;
    int32_t x, y;
} branch;

typedef struct sweep {
    const fovkit_sight *sight;
    fovkit_hulls hulls;
    branch *pending;        /* at most one a row */
    fovkit_sheet sheet;     /* a word a row, in each strip of 64 cells */
    fovkit_rect box;        /* the cells of the sheet */
    fovkit_point near, far; /* the corners of what has been seen, from the viewer */
} sweep;

/* What is known when a sweep is compiled. */
typedef struct form {
    int32_t step_x;
    bool narrow; /* there is only one strip */
    bool coned;  /* only the cells whose slopes are from `least` to `most` matter */
} form;

typedef struct quadrant {
    const sweep *all;
    fovkit_lane walls; /* these two are the viewer's row */
    uint64_t *cells;
    ptrdiff_t wall_stride, step_y, strip;
    int32_t centre; /* the viewer's bit in a row of cells */
    fovkit_point extent, reached;
    int64_t least, most;
} quadrant;

/* Whether a span crosses from one word to the next is hard to predict, so it is not asked. */
FOVKIT_INLINE void reveal(quadrant *scan, form how, int32_t y, int32_t first, int32_t last)
{
    uint64_t *row = scan->cells + y * scan->step_y;
    int32_t low = how.step_x > 0 ? scan->centre + first : scan->centre - last;
    int32_t high = low + last - first;
    uint64_t head = UINT64_MAX << (low & 63), tail = UINT64_MAX >> (~high & 63);
    if (how.narrow) {
        *row |= head & tail;
        return;
    }
    scan->reached.x = fovkit_max(scan->reached.x, last);
    uint64_t apart = -(uint64_t)(low >> 6 != high >> 6);
    row[(low >> 6) * scan->strip] |= head & (tail | apart);
    row[(high >> 6) * scan->strip] |= tail & apart;
    for (int32_t word = (low >> 6) + 1; FOVKIT_UNLIKELY(word < high >> 6); word++)
        row[word * scan->strip] = UINT64_MAX;
}

/* A pocket can only be entered through its corner, by a fan that is pinched to a point there. */
FOVKIT_INLINE bool enters_pocket(const quadrant *scan, const fovkit_fan *fan, int32_t y)
{
    const fovkit_sight *sight = scan->all->sight;
    return FOVKIT_UNLIKELY(fan->right.x - fan->left.x < FOVKIT_FAN_SLACK) &&
           fovkit_sight_is_pocket(
               sight, sight->eye.origin.x + fovkit_fan_cell(fan->left.x) * scan->walls.step,
               sight->eye.origin.y + y * (int32_t)scan->step_y);
}

/* The last cell of a row that matters. Sight lines to a cell stray at most one cell and one row
 * from the line between the centres, and the cone's edge gets one cell more for rounding. */
FOVKIT_INLINE int32_t row_limit(const quadrant *scan, form how, int32_t y)
{
    int32_t limit = fovkit_min(scan->all->sight->extents[y], scan->extent.x);
    return how.coned ? fovkit_min(limit, fovkit_fan_cell(scan->most * (y + 1)) + 2) : limit;
}

/* Follows a fan from row y until it ends, keeping left of every wall. Returns the new top of the
 * stack, which gains what passes on the right. */
FOVKIT_INLINE branch *follow(quadrant *scan, form how, fovkit_fan fan, int32_t y, branch *top)
{
    for (; y <= scan->extent.y; y++) {
        int32_t limit = row_limit(scan, how, y), first = fovkit_fan_cell(fan.left.x);
        if (how.coned) first = fovkit_max(first, fovkit_fan_cell(scan->least * (y - 1)) - 1);
        int32_t last = fovkit_min(fovkit_fan_cell_before(fan.right.x + fan.right.slope), limit);
        if (first > last || enters_pocket(scan, &fan, y)) break;
        fovkit_lane walls = scan->walls;
        walls.bits += y * scan->wall_stride;
        int32_t wall = fovkit_lane_next_wall(walls, first, last);
        if (wall > last) {
            reveal(scan, how, y, first, last);
            fovkit_fan_advance(&fan);
            continue;
        }
        /* Walls show where the fan enters the row. Past that, the first one stops it. */
        int32_t entered = fovkit_min(fovkit_fan_cell_before(fan.right.x), limit);
        int32_t beyond = fovkit_min(fovkit_lane_next_floor(walls, wall, entered), entered + 1);
        beyond = fovkit_max(beyond, wall + 1);
        reveal(scan, how, y, first, beyond - 1);
        *top = (branch){fan, beyond, y};
        top += beyond <= fovkit_min(fovkit_fan_cell(fan.right.x), limit);
        fovkit_fan_advance(&fan);
        if (wall == first || !fovkit_fan_cut_right(&fan, scan->all->hulls, wall, y + 1)) break;
    }
    scan->reached.y = fovkit_max(scan->reached.y, fovkit_min(y, scan->extent.y));
    return top;
}

FOVKIT_INLINE void scan_quadrant(quadrant *scan, form how)
{
    int32_t limit = row_limit(scan, how, 0);
    int32_t wall = fovkit_min(fovkit_lane_next_wall(scan->walls, 1, limit), limit + 1);
    reveal(scan, how, 0, 0, fovkit_min(wall, limit));
    fovkit_hulls hulls = scan->all->hulls;
    fovkit_fan fan = fovkit_fan_open(hulls, wall);
    branch *bottom = scan->all->pending, *top = bottom;
    for (int32_t y = 1;; y = top->y) {
        top = follow(scan, how, fan, y, top);
        do {
            if (top == bottom) return;
            fan = (--top)->fan;
        } while (!fovkit_fan_cut_left(&fan, hulls, top->x, top->y));
    }
}

/* Finds the least and the greatest slope of the cone within a quadrant that it reaches. */
FOVKIT_INLINE void find_slopes(quadrant *scan, const fovkit_wedge *wedge, int32_t step_x)
{
    const int64_t level = fovkit_fan_slope(1, 0);
    /* Turning from the quadrant's column to its row goes with the cone's turn, or against it. */
    bool along = step_x * scan->step_y < 0;
    fovkit_direction low = along ? wedge->from : wedge->to, high = along ? wedge->to : wedge->from;
    double slopes[2] = {fabs(low.x * 0x1p32 / (fabs((double)low.y) + 0x1p-4)),
                        fabs(high.x * 0x1p32 / (fabs((double)high.y) + 0x1p-4))};
    int64_t least = slopes[0] < (double)level ? (int64_t)slopes[0] : level;
    int64_t most = slopes[1] < (double)level ? (int64_t)slopes[1] : level;
    bool has_low = low.x * (int64_t)step_x >= 0 && low.y * scan->step_y >= 0;
    bool has_high = high.x * (int64_t)step_x >= 0 && high.y * scan->step_y >= 0;
    /* A reflex cone with both edges here has its gap between them. */
    bool split = wedge->reflex && has_low && has_high;
    scan->least = has_low && !split ? least : 0;
    scan->most = has_high && !split ? most : level;
}

/* The two quadrants on one side of the viewer's column. */
FOVKIT_INLINE void scan_side(sweep *all, form how)
{
    const fovkit_sight *sight = all->sight;
    fovkit_point origin = sight->eye.origin;
    fovkit_rect box = all->box;
    for (int32_t step_y = -1; step_y <= 1; step_y += 2) {
        int quarter = step_y > 0 ? how.step_x < 0 : 2 + (how.step_x > 0);
        if (!(sight->wedge.octants >> 2 * quarter & 3)) continue;
        quadrant scan = {
            .all = all,
            .walls = fovkit_lane_at(&sight->grid->rows, origin.y, origin.x, how.step_x),
            .cells = all->sheet.words + (origin.y - box.y),
            .wall_stride = step_y * sight->grid->rows.stride,
            .step_y = step_y,
            .strip = all->sheet.strip,
            .centre = origin.x - box.x,
            .extent = {how.step_x > 0 ? box.x + box.width - 1 - origin.x : origin.x - box.x,
                       step_y > 0 ? box.y + box.height - 1 - origin.y : origin.y - box.y},
        };
        if (how.coned) find_slopes(&scan, &sight->wedge, how.step_x);
        scan_quadrant(&scan, how);
        fovkit_point end = {scan.reached.x * how.step_x, scan.reached.y * step_y};
        all->near = (fovkit_point){fovkit_min(all->near.x, end.x), fovkit_min(all->near.y, end.y)};
        all->far = (fovkit_point){fovkit_max(all->far.x, end.x), fovkit_max(all->far.y, end.y)};
    }
}

FOVKIT_INLINE void scan_all(sweep *all, bool narrow)
{
    /* Facing walls depend on floor outside the cone. */
    if (all->sight->wedge.full || all->sight->def->walls == FOVKIT_WALLS_FACING) {
        scan_side(all, (form){1, narrow, false});
        scan_side(all, (form){-1, narrow, false});
    } else {
        scan_side(all, (form){1, narrow, true});
        scan_side(all, (form){-1, narrow, true});
    }
}

/* A window of one word a row is its own sheet. It needs only the halves that the cone reaches. */
static bool cast_narrow(sweep *all, fovkit_view *view)
{
    const fovkit_sight *sight = all->sight;
    fovkit_rect box = sight->box;
    int32_t top = sight->wedge.octants & 0xf0 ? box.y : sight->eye.origin.y;
    int32_t end = sight->wedge.octants & 0x0f ? box.y + box.height : sight->eye.origin.y + 1;
    all->box = (fovkit_rect){box.x, top, box.width, end - top};
    if (!fovkit_window_open(&view->allocator, &view->cells, all->box)) return false;
    all->sheet.words = view->cells.words.data;
    scan_all(all, true);
    return true;
}

/* Otherwise the window is cut down to what was seen, so that walls make a long view cheap. */
static bool cast_wide(sweep *all, fovkit_worker *worker, fovkit_view *view)
{
    fovkit_canvas canvas;
    all->box = all->sight->box;
    if (!fovkit_canvas_open(&canvas, worker, all->box) ||
        !fovkit_window_place(&view->allocator, &view->cells, all->box))
        return false;
    all->sheet = canvas.rows;
    scan_all(all, false);
    fovkit_point origin = all->sight->eye.origin;
    fovkit_rect lit = {origin.x + all->near.x, origin.y + all->near.y, all->far.x - all->near.x + 1,
                       all->far.y - all->near.y + 1};
    FOVKIT_TUNED(fovkit_canvas_develop)(&canvas, lit, &view->cells);
    return true;
}

FOVKIT_INLINE bool open_sweep(sweep *all, const fovkit_sight *sight, fovkit_worker *worker)
{
    size_t bytes = ((size_t)sight->box.height + 1) * sizeof(branch);
    *all = (sweep){sight, .pending = fovkit_worker_reserve(worker, FOVKIT_SLOT_SCRATCH_2, bytes)};
    return all->pending && fovkit_hulls_open(&all->hulls, worker, sight->box);
}

static fovkit_status cast(const fovkit_sight *sight, fovkit_worker *worker, fovkit_view *view)
{
    sweep all;
    bool done = open_sweep(&all, sight, worker) &&
                (sight->box.width <= 64 ? cast_narrow(&all, view) : cast_wide(&all, worker, view));
    return done ? FOVKIT_OK : FOVKIT_ERROR_MEMORY;
}

static fovkit_status reserve(const fovkit_sight *sight, fovkit_worker *worker, fovkit_view *)
{
    sweep all;
    fovkit_canvas canvas;
    bool done = open_sweep(&all, sight, worker) && fovkit_canvas_open(&canvas, worker, sight->box);
    return done ? FOVKIT_OK : FOVKIT_ERROR_MEMORY;
}

const fovkit_caster FOVKIT_TUNED(fovkit_permissive) = {cast, FOVKIT_TUNED(fovkit_permissive_sees),
                                                       reserve, .keeps_range = true};
