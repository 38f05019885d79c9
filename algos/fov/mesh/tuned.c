/* The tuned sweep of `mesh`: a word of cells at a time, with rays in fixed point.
 *
 * It is exact all the same. Every ray passes through a corner of a cell, and is only ever compared
 * with corners and centres. On the largest map it misses one by at least 2^-24 of a cell or not at
 * all, and its position is out by less than 2^-28, so whatever is within 2^-26 is a tie. */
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
    int32_t viewer_x, step, first_column, last_column, end_row;
    waiting_beam *waiting;
    fovkit_window cells;
    fovkit_piece *next, *limit; /* in the outline */
    fovkit_face face;           /* the last in it */
    fovkit_piece *held;         /* pieces to the right of the beam, rightmost first */
    int32_t held_count;
} walk;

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
    first = fovkit_max(first, w->first_column) - w->first_column;
    last = fovkit_min(last, w->last_column) - w->first_column;
    if (first <= last) fovkit_bits_fill(fovkit_window_row(&w->cells, row), first, last);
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
    uint64_t walls = fovkit_plane_load(&w->rows, x - 1, row);
    if (walls & 1) mark_wall(w, row, x - 1);
    if (walls & 2) mark_wall(w, row, x);
}

/* Ends the rays that meet the near faces of walls from column `first` on. Returns the first column
 * of floor, or -1 if the beam does not reach one. */
FOVKIT_INLINE int32_t pass_walls(walk *w, beam *b, int32_t first)
{
    int32_t touched = fovkit_min(column_after(b->right.at), w->last_column);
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
    int32_t left_wall =
        fovkit_previous_wall(&w->rows, row, fovkit_max(low, w->first_column), first - 1);
    int32_t right_wall = fovkit_next_wall(&w->rows, row, first, fovkit_min(high, w->last_column));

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

/* Whether a beam touches no wall of a plane's line, and no side of the box, in so many rows. */
FOVKIT_INLINE bool is_clear(const walk *w, const beam *b, const fovkit_plane *plane, int32_t line,
                            int32_t rows)
{
    int32_t low = column_before(b->left.at + (b->left.slope < 0 ? rows * b->left.slope : 0));
    int32_t high = column_after(b->right.at + (b->right.slope > 0 ? rows * b->right.slope : 0));
    return low >= w->first_column && high <= w->last_column &&
           fovkit_next_wall(plane, line, low, high) > high;
}

FOVKIT_INLINE void advance(const walk *w, beam *b, int32_t rows)
{
    b->left.at += rows * b->left.slope;
    b->right.at += rows * b->right.slope;
    b->row += rows * w->step;
    b->near += rows * CELL;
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
    for (;;) {
        if (w->tracing && !make_room(w, outline)) return false;
        if (b.row == w->end_row) break;
        if (!cross_row(w, &b)) return true;
        while (b.row != w->end_row && is_clear(w, &b, &w->rows, b.row, 1)) {
            mark(w, b.row, column_before(b.left.at + (b.left.slope + ONE) / 2),
                 column_after(b.right.at + (b.right.slope - ONE) / 2));
            advance(w, &b, 1);
        }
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
    walk w = {.tracing = false, .cells = *cells};
    run_sweep(&w, sweep, NULL);
}

static void trace_outline(const fovkit_sweep *sweep, fovkit_outline *outline)
{
    fovkit_piece *next = fovkit_outline_pieces(outline) + outline->count;
    walk w = {.tracing = true, .next = next, .limit = next, .face = next[-1].face};
    run_sweep(&w, sweep, outline);
    outline->count = (size_t)(w.next - fovkit_outline_pieces(outline));
}

static fovkit_status cast(const fovkit_sight *sight, fovkit_worker *worker, fovkit_view *view)
{
    static const fovkit_sweeper sweeper = {mark_cells, trace_outline};
    return fovkit_mesh_cast(&sweeper, sight, worker, view);
}

const fovkit_caster FOVKIT_TUNED(fovkit_mesh) = {
    .cast = cast, .sees = fovkit_mesh_sees, .reserve = fovkit_mesh_reserve};
