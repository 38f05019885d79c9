/* The tuned sweep of `mesh`: that of reference.c, a word of cells at a time and in fixed point.
 *
 * It is exact all the same. Every ray passes through a corner of a cell, and is only ever compared
 * with corners and centres. On the largest map it misses one by at least 2^-24 of a cell or not at
 * all, and its position is out by less than 2^-28, so whatever is within 2^-26 is a tie. */
#include <stdlib.h>

#include "fov/mesh/sweep.h"
#include "grid/lane.h"

constexpr int POINT = 44;
constexpr int64_t ONE = INT64_C(1) << POINT;
constexpr int64_t TIE = ONE >> 26;

/* A ray: its x on the near side of a row, and how far that moves in a row. */
typedef struct edge {
    int64_t at, slope;
} edge;

typedef struct beam {
    edge left, right;
    fovkit_ray start; /* the left edge again, for the outline */
    int32_t row, near;
} beam;

/* The part of a beam from a wall in its midst to its right edge. */
typedef struct waiting_beam {
    edge right;
    int32_t wall, row, near;
    int32_t held; /* how many of the held pieces are to its right */
} waiting_beam;

static_assert(sizeof(waiting_beam) + sizeof(fovkit_piece) <= FOVKIT_SWEEP_ROW_BYTES,
              "a row leaves one of each");

typedef struct walk {
    bool tracing; /* a constant: whether this makes the outline, or else the cells */
    fovkit_plane rows;
    int32_t viewer_x, step, end_row;
    int32_t first_column, last_column; /* those that matter in the current row */
    waiting_beam *waiting;             /* the top of their stack */

    fovkit_window cells;
    const uint16_t *extents; /* nullptr for a viewer off centre, whose range is cut afterwards */
    fovkit_point origin;

    fovkit_outline *outline;
    fovkit_piece *next, *limit; /* the room left in it */
    fovkit_face face;           /* of its last piece */
    fovkit_piece *held;         /* a stack of pieces that are to the right of the beam */
    int32_t held_count;
} walk;

/* The column at x; on a grid line, the one before it or the one after it. */
FOVKIT_INLINE int32_t column_before(int64_t x)
{
    return (int32_t)((x - TIE) >> POINT);
}

FOVKIT_INLINE int32_t column_after(int64_t x)
{
    return (int32_t)((x + TIE) >> POINT);
}

/* The outermost columns that a beam touches on its way through its row. */
FOVKIT_INLINE int32_t leftmost(const beam *b)
{
    return column_before(b->left.at + fovkit_min64(b->left.slope, 0));
}

FOVKIT_INLINE int32_t rightmost(const beam *b)
{
    return column_after(b->right.at + fovkit_max64(b->right.slope, 0));
}

FOVKIT_INLINE void advance(const walk *w, beam *b)
{
    b->left.at += b->left.slope;
    b->right.at += b->right.slope;
    b->row += w->step;
    b->near += FOVKIT_SUBCELLS;
}

/* The ray to grid line x at some depth, in its two forms. */
FOVKIT_INLINE fovkit_ray ray_through(const walk *w, int32_t x, int32_t depth)
{
    return (fovkit_ray){x * FOVKIT_SUBCELLS - w->viewer_x, w->step * depth};
}

FOVKIT_INLINE edge edge_through(const walk *w, int32_t x, int32_t depth)
{
    double slope = ray_through(w, x, depth).x * ((double)ONE / depth);
    /* Flatter rays would overflow, and these already leave any map in half a row. */
    constexpr double most = 2.0 * FOVKIT_MAX_SIDE * ONE;
    if (FOVKIT_UNLIKELY(depth < FOVKIT_HALF_CELL)) slope = fovkit_clamp_real(slope, -most, most);
    return (edge){x * ONE, (int64_t)slope};
}

FOVKIT_INLINE void cut_left(const walk *w, beam *b, int32_t x)
{
    b->left = edge_through(w, x, b->near);
    b->start = ray_through(w, x, b->near);
}

/* The outline. */

FOVKIT_INLINE void add_piece(walk *w, fovkit_ray start, fovkit_face face)
{
    if (!w->tracing) return;
    *w->next = (fovkit_piece){start, face};
    w->next += face != w->face;
    w->face = face;
}

/* Makes room for the pieces that are held and those of one more row. False if memory ran out. */
FOVKIT_INLINE bool make_room(walk *w)
{
    size_t wanted = ((size_t)w->held_count + 4) * sizeof(fovkit_piece);
    if (FOVKIT_LIKELY((size_t)((char *)w->limit - (char *)w->next) >= wanted)) return true;
    fovkit_outline *outline = w->outline;
    size_t count = (size_t)(w->next - fovkit_outline_pieces(outline));
    outline->failed =
        !fovkit_worker_reserve(outline->worker, outline->slot, count * sizeof *w->next + wanted);
    size_t room = outline->worker->slots[outline->slot].capacity / sizeof *w->next;
    w->next = fovkit_outline_pieces(outline) + count;
    w->limit = fovkit_outline_pieces(outline) + room;
    return !outline->failed;
}

/* The cells. */

FOVKIT_INLINE void find_columns(walk *w, int32_t row)
{
    if (!w->extents) return;
    int32_t extent = w->extents[abs(row - w->origin.y)];
    w->first_column = fovkit_max(w->origin.x - extent, w->cells.rect.x);
    w->last_column = fovkit_min(w->origin.x + extent, w->cells.rect.x + w->cells.rect.width - 1);
}

/* Rays that have left the range never return to it, so an edge that is far outside may be moved to
 * one column outside. False if the whole beam is beyond that. */
FOVKIT_INLINE bool keep_near_range(walk *w, beam *b)
{
    find_columns(w, b->row);
    int64_t first = (w->first_column - 1) * ONE, last = (w->last_column + 2) * ONE;
    b->left.at = fovkit_max64(b->left.at, first);
    b->right.at = fovkit_min64(b->right.at, last);
    return b->right.at > first + TIE && b->left.at < last - TIE;
}

FOVKIT_INLINE void mark(walk *w, int32_t row, int32_t first, int32_t last)
{
    if (w->tracing) return;
    first = fovkit_max(first, w->first_column) - w->cells.rect.x;
    last = fovkit_min(last, w->last_column) - w->cells.rect.x;
    if (first <= last) fovkit_bits_fill(fovkit_window_row(&w->cells, row), first, last);
}

/* The cells from `first` to `last` whose centres are in the beam. */
FOVKIT_INLINE void mark_floor(walk *w, const beam *b, int32_t first, int32_t last)
{
    mark(w, b->row, fovkit_max(column_before(b->left.at + ((b->left.slope + ONE) >> 1)), first),
         fovkit_min(column_after(b->right.at + ((b->right.slope - ONE) >> 1)), last));
}

FOVKIT_INLINE void mark_wall(walk *w, int32_t row, int32_t x)
{
    if (!w->tracing && x >= w->first_column && x <= w->last_column)
        fovkit_window_set(&w->cells, x, row);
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

/* The sweep. Beyond these two columns all counts as wall. */

FOVKIT_INLINE int32_t left_bound(const walk *w)
{
    return w->first_column - !w->tracing;
}

FOVKIT_INLINE int32_t right_bound(const walk *w)
{
    return w->last_column + !w->tracing;
}

/* The nearest wall from column x on, or some column past `reach` if there is none before it. The
 * answer is not cut to `reach`, so that it need not wait for the slope that `reach` comes from. */
FOVKIT_INLINE int32_t wall_to_right(const walk *w, int32_t row, int32_t x, int32_t reach)
{
    fovkit_lane lane = fovkit_lane_at(&w->rows, row, 0, 1);
    int32_t last = right_bound(w);
    return fovkit_min(fovkit_lane_next_wall(lane, x, fovkit_min(reach, last)), last + 1);
}

FOVKIT_INLINE int32_t wall_to_left(const walk *w, int32_t row, int32_t x, int32_t reach)
{
    fovkit_lane lane = fovkit_lane_at(&w->rows, row, 0, -1);
    int32_t first = left_bound(w);
    return fovkit_max(-fovkit_lane_next_wall(lane, -x, -fovkit_max(reach, first)), first - 1);
}

/* Takes a beam over the rows in which it touches nothing. False if it leaves the range. */
FOVKIT_INLINE bool glide(walk *w, beam *b)
{
    for (; b->row != w->end_row; advance(w, b)) {
        if (!w->tracing && !keep_near_range(w, b)) return false;
        int32_t low = leftmost(b), high = rightmost(b);
        if (!w->tracing) {
            low = fovkit_max(low, w->first_column);
            high = fovkit_min(high, w->last_column);
        } else if (low < w->first_column || high > w->last_column) {
            break;
        }
        if (fovkit_plane_next_wall(&w->rows, b->row, low, high) <= high) break;
        mark_floor(w, b, low, high);
    }
    return true;
}

/* Ends the rays that meet the near faces of walls from column `*first` on, and moves that to the
 * first column of floor. False if the beam does not reach one. */
FOVKIT_INLINE bool pass_walls(walk *w, beam *b, int32_t *first)
{
    int32_t touched = fovkit_min(column_after(b->right.at), right_bound(w));
    int32_t floor = fovkit_plane_next_floor(&w->rows, b->row, *first, touched);
    add_piece(w, b->start, fovkit_face_at_y(w->step * b->near));
    mark(w, b->row, *first, floor - 1);
    if (column_before(b->left.at) < *first) touch_corner(w, b->row, *first);
    if (floor > column_before(b->right.at)) return false;
    cut_left(w, b, floor);
    *first = floor;
    return true;
}

typedef enum crossing {
    UNTOUCHED,
    TRIMMED,
    ENDED
} crossing;

/* For a beam that has just crossed the floor between grid lines `begin` and `end`: ends the rays
 * that struck the walls there. */
FOVKIT_INLINE crossing leave_run(walk *w, beam *b, int32_t begin, int32_t end)
{
    int64_t left = b->left.at, right = b->right.at;
    crossing result = UNTOUCHED;
    if (column_after(left) < begin) {
        add_piece(w, b->start, fovkit_face_at_x(ray_through(w, begin, b->near).x));
        if (column_before(right) < begin) {
            if (column_after(right) == begin) touch_corner(w, b->row, begin);
            return ENDED;
        }
        cut_left(w, b, begin);
        result = TRIMMED;
    }
    if (column_before(right) >= end) {
        fovkit_ray exit = ray_through(w, end, b->near);
        if (column_after(left) >= end) {
            add_piece(w, b->start, fovkit_face_at_x(exit.x));
            if (column_before(left) < end) touch_corner(w, b->row, end);
            return ENDED;
        }
        if (w->tracing) w->held[w->held_count++] = (fovkit_piece){exit, fovkit_face_at_x(exit.x)};
        b->right = edge_through(w, end, b->near);
        result = TRIMMED;
    }
    return result;
}

/* Takes a beam through the first run of floor that it meets in its row. The rest of it waits. */
FOVKIT_INLINE crossing cross_row(walk *w, beam *b)
{
    int32_t first = column_after(b->left.at);
    if (fovkit_plane_load(&w->rows, first, b->row) & 1 && !pass_walls(w, b, &first)) return ENDED;

    int32_t low = leftmost(b), high = rightmost(b);
    int32_t left_wall = wall_to_left(w, b->row, first - 1, low);
    int32_t right_wall = wall_to_right(w, b->row, first, high);
    if (right_wall <= column_before(b->right.at)) {
        *w->waiting++ = (waiting_beam){b->right, right_wall, b->row, b->near, w->held_count};
        b->right = edge_through(w, right_wall, b->near);
    }
    mark_floor(w, b, left_wall + 1, right_wall - 1);
    if (left_wall >= low) mark_wall(w, b->row, left_wall);
    if (right_wall <= high) mark_wall(w, b->row, right_wall);
    advance(w, b);
    return leave_run(w, b, left_wall + 1, right_wall);
}

/* Follows the leftmost part of a beam to its end. False if memory ran out. */
FOVKIT_INLINE bool follow(walk *w, beam b)
{
    for (crossing last = TRIMMED; last != ENDED; last = cross_row(w, &b)) {
        if (w->tracing && !make_room(w)) return false;
        /* An outline that follows a wall tends to keep to it. */
        if ((!w->tracing || last == UNTOUCHED) && !glide(w, &b)) break;
        if (b.row == w->end_row) {
            add_piece(w, b.start, fovkit_face_at_y(w->step * b.near));
            break;
        }
    }
    return true;
}

FOVKIT_INLINE void run_sweep(walk *w, const fovkit_sweep *sweep)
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
        beam b = {.right = next.right, .row = next.row, .near = next.near};
        cut_left(w, &b, next.wall);
        if (!follow(w, b)) return;
        more = w->waiting != sweep->stack;
        if (more) next = *--w->waiting;
        while (w->tracing && w->held_count > (more ? next.held : 0)) {
            fovkit_piece piece = w->held[--w->held_count];
            add_piece(w, piece.start, piece.face);
        }
    }
}

static void mark_cells(const fovkit_sweep *sweep, fovkit_window *cells)
{
    const fovkit_eye *eye = &sweep->sight->eye;
    walk w = {.tracing = false, .cells = *cells, .origin = eye->origin};
    if (fovkit_is_centred(eye->offset)) w.extents = sweep->sight->extents;
    run_sweep(&w, sweep);
}

static void trace_outline(const fovkit_sweep *sweep, fovkit_outline *outline)
{
    fovkit_piece *next = fovkit_outline_pieces(outline) + outline->count;
    walk w = {
        .tracing = true, .outline = outline, .next = next, .limit = next, .face = next[-1].face};
    run_sweep(&w, sweep);
    outline->count = (size_t)(w.next - fovkit_outline_pieces(outline));
}

static fovkit_status cast(const fovkit_sight *sight, fovkit_worker *worker, fovkit_view *view)
{
    static const fovkit_sweeper sweeper = {mark_cells, trace_outline};
    return fovkit_mesh_cast(&sweeper, sight, worker, view);
}

const fovkit_caster FOVKIT_TUNED(fovkit_mesh) = {
    .cast = cast, .sees = fovkit_mesh_sees, .reserve = fovkit_mesh_reserve, .keeps_range = true};
