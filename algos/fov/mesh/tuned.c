/* The tuned sweep of `mesh`: a word of cells at a time, with rays in fixed point.
 *
 * It is exact all the same. Every ray passes through a corner of a cell, and is only ever compared
 * with corners and centres. On the largest map it misses one by at least 2^-24 of a cell or not at
 * all, and its position is out by less than 2^-28, so whatever is within 2^-26 is a tie. */
#include <stdlib.h>

#include "fov/mesh/index.h"
#include "fov/mesh/runs.h"
#include "fov/mesh/sweep.h"

enum {
    CELL = FOVKIT_SUBCELLS,
    POINT = 44
};
#define ONE (INT64_C(1) << POINT)
#define TIE (ONE >> 26)

/* A ray: its x on the near side of a row, and how far that moves in a row. */
typedef struct edge {
    int64_t at, slope;
} edge;

typedef struct beam {
    edge left, right;
    fovkit_ray start; /* the left edge again, for the outline */
    int32_t row, near;
} beam;

/* The part of a beam that is right of a wall waits its turn, with the pieces further right. */
typedef struct waiting_beam {
    edge right;
    int32_t wall, row, near;
    int32_t held;
} waiting_beam;

_Static_assert(sizeof(waiting_beam) + sizeof(fovkit_piece) <= FOVKIT_SWEEP_ROW_BYTES,
               "a row leaves one of each");

typedef struct walk {
    bool tracing; /* a constant: whether this makes the outline or the cells */
    fovkit_plane rows;
    int32_t viewer_x, step, end_row;
    int32_t first_column, last_column; /* those that matter in the current row */
    waiting_beam *waiting;
    fovkit_window cells;
    const uint16_t *extents; /* NULL unless the cells keep to the range */
    fovkit_point origin;
    const fovkit_plane *bands;  /* the index's, or NULL */
    fovkit_piece *next, *limit; /* in the outline */
    fovkit_face face;           /* the last in it */
    fovkit_piece *held;         /* pieces to the right of the beam, rightmost first */
    int32_t held_count;
} walk;

FOVKIT_INLINE int64_t lesser(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

FOVKIT_INLINE int64_t greater(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* How far beyond the columns that matter a beam may be. */
FOVKIT_INLINE int32_t margin(const walk *w)
{
    return w->tracing ? 0 : 1;
}

/* The column at x; on a grid line, the one to its left or to its right. */
FOVKIT_INLINE int32_t column_before(int64_t x)
{
    return (int32_t)((x - TIE) >> POINT);
}

FOVKIT_INLINE int32_t column_after(int64_t x)
{
    return (int32_t)((x + TIE) >> POINT);
}

/* From the viewer to grid line x. */
FOVKIT_INLINE int32_t across(const walk *w, int32_t x)
{
    return x * CELL - w->viewer_x;
}

FOVKIT_INLINE edge edge_through(const walk *w, int32_t x, int32_t depth)
{
    double slope = across(w, x) * ((double)ONE / depth);
    /* Steeper rays would overflow, and these already leave any map in half a row. */
    const double steepest = 2.0 * FOVKIT_MAX_SIDE * ONE;
    if (FOVKIT_UNLIKELY(depth < CELL / 2))
        slope = slope > steepest ? steepest : slope < -steepest ? -steepest : slope;
    return (edge){x * ONE, (int64_t)slope};
}

FOVKIT_INLINE fovkit_ray ray_through(const walk *w, int32_t x, int32_t depth)
{
    return (fovkit_ray){across(w, x), w->step * depth};
}

FOVKIT_INLINE void add_piece(walk *w, fovkit_ray start, fovkit_face face)
{
    if (!w->tracing) return;
    *w->next = (fovkit_piece){start, face};
    w->next += face != w->face;
    w->face = face;
}

FOVKIT_INLINE void mark(walk *w, int32_t row, int32_t first, int32_t last)
{
    if (w->tracing) return;
    first = fovkit_max(first, w->first_column) - w->cells.rect.x;
    last = fovkit_min(last, w->last_column) - w->cells.rect.x;
    if (first <= last) fovkit_bits_fill(fovkit_window_row(&w->cells, row), first, last);
}

FOVKIT_INLINE void mark_wall(walk *w, int32_t row, int32_t x)
{
    if (!w->tracing && x >= w->first_column && x <= w->last_column)
        fovkit_window_set(&w->cells, x, row);
}

/* Narrows the columns that matter to those of a row that are in range. */
FOVKIT_INLINE void find_columns(walk *w, int32_t row)
{
    if (!w->extents) return;
    int32_t extent = w->extents[abs(row - w->origin.y)];
    w->first_column = fovkit_max(w->origin.x - extent, w->cells.rect.x);
    w->last_column = fovkit_min(w->origin.x + extent, w->cells.rect.x + w->cells.rect.width - 1);
}

/* A ray that ends on grid line x, on the near side of a row, touches the walls on both sides. */
FOVKIT_INLINE void touch_corner(walk *w, int32_t row, int32_t x)
{
    if (w->tracing || row == w->end_row) return;
    find_columns(w, row);
    uint64_t walls = fovkit_plane_load(&w->rows, x - 1, row);
    if (walls & 1) mark_wall(w, row, x - 1);
    if (walls & 2) mark_wall(w, row, x);
}

/* Ends the rays that meet the near faces of walls from column `first` on. Returns the first column
 * of floor, or -1 if the beam does not reach one. */
FOVKIT_INLINE int32_t pass_walls(walk *w, beam *b, int32_t first)
{
    int32_t touched = fovkit_min(column_after(b->right.at), w->last_column + margin(w));
    int32_t floor = fovkit_next_floor(&w->rows, b->row, first, touched);
    add_piece(w, b->start, fovkit_face_at_y(w->step * b->near));
    mark(w, b->row, first, floor - 1);
    if (FOVKIT_UNLIKELY(column_before(b->left.at) < first)) touch_corner(w, b->row, first);
    if (floor > column_before(b->right.at)) return -1;
    b->left = edge_through(w, floor, b->near);
    b->start = ray_through(w, floor, b->near);
    return floor;
}

/* Takes a beam across its row, or returns false if it ends there. */
FOVKIT_INLINE bool cross_row(walk *w, beam *b)
{
    int32_t row = b->row, far = b->near + CELL, first = column_after(b->left.at);
    if (fovkit_plane_load(&w->rows, first, row) & 1) {
        first = pass_walls(w, b, first);
        if (first < 0) return false;
    }
    int64_t left = b->left.at + b->left.slope, right = b->right.at + b->right.slope;
    int32_t low = column_before(left < b->left.at ? left : b->left.at);
    int32_t high = column_after(right > b->right.at ? right : b->right.at);
    int32_t left_wall = fovkit_previous_wall(
        &w->rows, row, fovkit_max(low, w->first_column - margin(w)), first - 1);
    int32_t right_wall =
        fovkit_next_wall(&w->rows, row, first, fovkit_min(high, w->last_column + margin(w)));

    if (right_wall <= column_before(b->right.at)) {
        *w->waiting++ = (waiting_beam){b->right, right_wall, row, b->near, w->held_count};
        b->right = edge_through(w, right_wall, b->near);
        right = b->right.at + b->right.slope;
    }
    mark(w, row, fovkit_max(column_before(b->left.at + (b->left.slope + ONE) / 2), left_wall + 1),
         fovkit_min(column_after(b->right.at + (b->right.slope - ONE) / 2), right_wall - 1));
    if (left_wall >= low) mark_wall(w, row, left_wall);
    if (right_wall <= high) mark_wall(w, row, right_wall);
    b->row += w->step;
    b->near = far;
    b->left.at = left;
    b->right.at = right;

    if (column_after(left) <= left_wall) {
        int32_t side = left_wall + 1;
        add_piece(w, b->start, fovkit_face_at_x(across(w, side)));
        if (column_before(right) < side) {
            if (column_after(right) == side) touch_corner(w, b->row, side);
            return false;
        }
        b->left = edge_through(w, side, far);
        b->start = ray_through(w, side, far);
    }
    if (column_before(right) >= right_wall) {
        fovkit_face face = fovkit_face_at_x(across(w, right_wall));
        if (column_after(left) >= right_wall) {
            add_piece(w, b->start, face);
            if (column_before(left) < right_wall) touch_corner(w, b->row, right_wall);
            return false;
        }
        if (w->tracing)
            w->held[w->held_count++] = (fovkit_piece){ray_through(w, right_wall, far), face};
        b->right = edge_through(w, right_wall, far);
    }
    return true;
}

FOVKIT_INLINE void advance(const walk *w, beam *b, int32_t rows)
{
    b->left.at += rows * b->left.slope;
    b->right.at += rows * b->right.slope;
    b->row += rows * w->step;
    b->near += rows * CELL;
}

/* Whether a beam touches no wall of a plane's line in so many rows. The sides of the box bound an
 * outline, but for cells it is enough to stop looking there. */
FOVKIT_INLINE bool is_clear(const walk *w, const beam *b, const fovkit_plane *plane, int32_t line,
                            int32_t rows)
{
    int32_t low = column_before(b->left.at + rows * lesser(b->left.slope, 0));
    int32_t high = column_after(b->right.at + rows * greater(b->right.slope, 0));
    if (w->tracing && (low < w->first_column || high > w->last_column)) return false;
    if (!w->tracing) {
        low = fovkit_max(low, w->first_column);
        high = fovkit_min(high, w->last_column);
    }
    return fovkit_next_wall(plane, line, low, high) > high;
}

FOVKIT_INLINE void leap(const walk *w, beam *b)
{
    enum {
        ROWS = FOVKIT_INDEX_LEAP
    };
    while (abs(w->end_row - b->row) >= ROWS &&
           is_clear(w, b, w->bands, w->step > 0 ? b->row : b->row - (ROWS - 1), ROWS))
        advance(w, b, ROWS);
}

/* Rays that have left the range never return to it, so an edge that is outside may be moved to just
 * outside. False if the whole beam is. */
FOVKIT_INLINE bool keep_near_range(walk *w, beam *b)
{
    find_columns(w, b->row);
    int64_t first = (w->first_column - 1) * ONE, last = (w->last_column + 2) * ONE;
    b->left.at = greater(b->left.at, first);
    b->right.at = lesser(b->right.at, last);
    return b->right.at > first + TIE && b->left.at < last - TIE;
}

/* Makes room for the pieces that are held and those of one more row. */
FOVKIT_INLINE bool make_room(walk *w, fovkit_outline *outline)
{
    if (FOVKIT_LIKELY(w->limit - w->next >= w->held_count + 4)) return true;
    outline->count = (size_t)(w->next - fovkit_outline_pieces(outline));
    size_t bytes = (outline->count + w->held_count + 4) * sizeof(fovkit_piece);
    outline->failed = !fovkit_worker_reserve(outline->worker, outline->slot, bytes);
    w->next = fovkit_outline_pieces(outline) + outline->count;
    w->limit = fovkit_outline_pieces(outline) +
               outline->worker->slots[outline->slot].capacity / sizeof(fovkit_piece);
    return !outline->failed;
}

/* Follows the leftmost part of a beam to its end. False if memory ran out. */
FOVKIT_INLINE bool follow(walk *w, beam b, fovkit_outline *outline)
{
    for (bool may_leap = true;;) {
        if (w->tracing && !make_room(w, outline)) return false;
        if (b.row == w->end_row) break;
        if (!w->tracing && !keep_near_range(w, &b)) return true;
        if (!is_clear(w, &b, &w->rows, b.row, 1)) {
            if (!cross_row(w, &b)) return true;
            may_leap = true;
            continue;
        }
        mark(w, b.row, column_before(b.left.at + (b.left.slope + ONE) / 2),
             column_after(b.right.at + (b.right.slope - ONE) / 2));
        advance(w, &b, 1);
        if (w->bands && may_leap) leap(w, &b);
        may_leap = false;
    }
    add_piece(w, b.start, fovkit_face_at_y(w->step * b.near));
    return true;
}

FOVKIT_INLINE void run_sweep(walk *w, const fovkit_sweep *sweep, fovkit_outline *outline)
{
    fovkit_rect box = sweep->box;
    w->rows = sweep->sight->grid->rows;
    w->viewer_x = sweep->viewer_x;
    w->step = sweep->step;
    w->first_column = box.x;
    w->last_column = box.x + box.width - 1;
    w->end_row = sweep->step > 0 ? box.y + box.height : box.y - 1;
    w->waiting = sweep->stack;
    w->held = (fovkit_piece *)(w->waiting + box.height);

    waiting_beam next = {edge_through(w, sweep->right, sweep->depth), sweep->left, sweep->row,
                         sweep->depth, 0};
    for (bool more = true; more;) {
        beam b = {edge_through(w, next.wall, next.near), next.right,
                  ray_through(w, next.wall, next.near), next.row, next.near};
        if (!follow(w, b, outline)) return;
        more = w->waiting != sweep->stack;
        if (more) next = *--w->waiting;
        while (w->tracing && w->held_count > (more ? next.held : 0)) {
            w->held_count--;
            add_piece(w, w->held[w->held_count].start, w->held[w->held_count].face);
        }
    }
}

static void mark_cells(const fovkit_sweep *sweep, fovkit_window *cells)
{
    const fovkit_eye *eye = &sweep->sight->eye;
    walk w = {.tracing = false, .cells = *cells, .origin = eye->origin};
    if ((eye->offset.x | eye->offset.y) == 0) w.extents = sweep->sight->extents;
    run_sweep(&w, sweep, NULL);
}

static void trace_outline(const fovkit_sweep *sweep, fovkit_outline *outline)
{
    fovkit_piece *next = fovkit_outline_pieces(outline) + outline->count;
    walk w = {.tracing = true, .next = next, .limit = next, .face = next[-1].face};
    if (sweep->sight->def->index) w.bands = &sweep->sight->def->index->bands;
    run_sweep(&w, sweep, outline);
    outline->count = (size_t)(w.next - fovkit_outline_pieces(outline));
}

static fovkit_status cast(const fovkit_sight *sight, fovkit_worker *worker, fovkit_view *view)
{
    static const fovkit_sweeper sweeper = {mark_cells, trace_outline};
    return fovkit_mesh_cast(&sweeper, sight, worker, view);
}

const fovkit_caster FOVKIT_TUNED(fovkit_mesh) = {
    .cast = cast, .sees = fovkit_mesh_sees, .reserve = fovkit_mesh_reserve, .keeps_range = true};
