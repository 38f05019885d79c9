/* The reference sweep of `mesh`: cell by cell, with every ray an exact fraction.
 *
 * A beam enters a row by its near side. Where it meets walls there it ends on their near faces.
 * Each part that meets floor loses the rays that strike the wall at either end of that run, and
 * what is left enters the next row. */
#include "fov/mesh/sweep.h"

/* The rays between `left` and `right` as they enter a row, with y counted away from the viewer. If
 * `face` is set, they are known to end on it. */
typedef struct beam {
    fovkit_ray left, right;
    int32_t row, near;
    fovkit_face face;
} beam;

static_assert(2 * sizeof(beam) <= FOVKIT_SWEEP_ROW_BYTES, "a row leaves two beams waiting");

typedef struct walk {
    const fovkit_sweep *sweep;
    fovkit_window *cells; /* or nullptr */
    beam *waiting;        /* the top of the stack; the leftmost beam is taken first */
} walk;

static bool is_left_of(fovkit_ray a, fovkit_ray b)
{
    return fovkit_direction_turn(a, b) < 0;
}

static fovkit_ray clamp_ray(fovkit_ray ray, fovkit_ray left, fovkit_ray right)
{
    return is_left_of(ray, left) ? left : is_left_of(right, ray) ? right : ray;
}

/* The ray to the left side of column x at some depth. */
static fovkit_ray corner(const walk *w, int32_t x, int32_t depth)
{
    return (fovkit_ray){x * FOVKIT_SUBCELLS - w->sweep->viewer_x, depth};
}

/* The column that a ray is in at some depth. On a grid line, `side` picks the right or the left. */
static int32_t column_at(const walk *w, fovkit_ray ray, int32_t depth, int side)
{
    int64_t place = (int64_t)w->sweep->viewer_x * ray.y + (int64_t)ray.x * depth;
    return (int32_t)fovkit_floor_div(place - (side < 0), (int64_t)ray.y * FOVKIT_SUBCELLS);
}

static bool blocks(const walk *w, int32_t x, int32_t y)
{
    return !fovkit_rect_contains(w->sweep->box, x, y) ||
           fovkit_grid_wall(w->sweep->sight->grid, x, y);
}

static void mark(const walk *w, int32_t x, int32_t y)
{
    if (w->cells && fovkit_rect_contains(w->sweep->box, x, y)) fovkit_window_set(w->cells, x, y);
}

/* Marks the walls of row y that rays touch on reaching it. */
static void touch(const walk *w, fovkit_ray left, fovkit_ray right, int32_t y, int32_t depth)
{
    for (int32_t x = column_at(w, left, depth, -1); x <= column_at(w, right, depth, 1); x++)
        if (blocks(w, x, y)) mark(w, x, y);
}

static void defer(walk *w, beam b)
{
    if (is_left_of(b.left, b.right)) *w->waiting++ = b;
}

/* Takes a beam through the floor between grid lines `begin` and `end`. */
static void cross_run(walk *w, beam b, int32_t begin, int32_t end)
{
    int32_t far = b.near + FOVKIT_SUBCELLS, next_row = b.row + w->sweep->step;
    for (int32_t x = begin; x < end; x++) {
        fovkit_ray centre = corner(w, x, b.near + FOVKIT_HALF_CELL);
        centre.x += FOVKIT_HALF_CELL;
        if (!is_left_of(centre, b.left) && !is_left_of(b.right, centre)) mark(w, x, b.row);
    }

    fovkit_ray left_exit = corner(w, begin, far), right_exit = corner(w, end, far);
    if (!is_left_of(left_exit, b.left)) mark(w, begin - 1, b.row);
    if (!is_left_of(b.right, right_exit)) mark(w, end, b.row);
    fovkit_ray left = clamp_ray(left_exit, b.left, b.right);
    fovkit_ray right = clamp_ray(right_exit, b.left, b.right);
    /* Even if the run's walls take the whole beam, its edge may reach the next row. */
    if (!is_left_of(b.right, left_exit) && !is_left_of(right_exit, b.left))
        touch(w, left, right, next_row, far);

    defer(w, (beam){right, b.right, .face = fovkit_face_at_x(right_exit.x)});
    defer(w, (beam){left, right, next_row, far, 0});
    defer(w, (beam){b.left, left, .face = fovkit_face_at_x(left_exit.x)});
}

/* Splits off the part of a beam that meets its leftmost run, of wall or of floor. */
static void enter_row(walk *w, beam b)
{
    int32_t begin = column_at(w, b.left, b.near, 1), end = begin + 1;
    bool wall = blocks(w, begin, b.row);
    while (!wall && !blocks(w, begin - 1, b.row))
        begin--;
    while (!wall && !blocks(w, end, b.row))
        end++;

    fovkit_ray split = clamp_ray(corner(w, end, b.near), b.left, b.right);
    defer(w, (beam){split, b.right, b.row, b.near, 0});
    b.right = split;
    if (wall)
        defer(w, (beam){b.left, b.right, .face = fovkit_face_at_y(w->sweep->step * b.near)});
    else
        cross_run(w, b, begin, end);
}

static void run_sweep(const fovkit_sweep *sweep, fovkit_window *cells, fovkit_outline *outline)
{
    walk w = {sweep, cells, sweep->stack};
    beam first = {corner(&w, sweep->left, sweep->depth), corner(&w, sweep->right, sweep->depth),
                  sweep->row, sweep->depth, 0};
    touch(&w, first.left, first.right, first.row, first.near);
    defer(&w, first);
    while (w.waiting != sweep->stack) {
        beam b = *--w.waiting;
        if (!b.face)
            enter_row(&w, b);
        else if (outline)
            fovkit_outline_add(outline, (fovkit_ray){b.left.x, sweep->step * b.left.y}, b.face);
    }
}

static void mark_cells(const fovkit_sweep *sweep, fovkit_window *cells)
{
    run_sweep(sweep, cells, nullptr);
}

static void trace_outline(const fovkit_sweep *sweep, fovkit_outline *outline)
{
    run_sweep(sweep, nullptr, outline);
}

static fovkit_status cast(const fovkit_sight *sight, fovkit_worker *worker, fovkit_view *view)
{
    static const fovkit_sweeper sweeper = {mark_cells, trace_outline};
    return fovkit_mesh_cast(&sweeper, sight, worker, view);
}

const fovkit_caster fovkit_mesh_reference = {
    .cast = cast, .sees = fovkit_mesh_sees, .reserve = fovkit_mesh_reserve};
