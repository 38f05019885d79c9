/* mesh: the exact visibility polygon of a point among square walls.
 *
 * A floor cell is seen when its centre is in the polygon, edge included, and a wall when the
 * polygon touches it. The polygon is made of beams of some width, so a ray may graze walls on its
 * left or on its right but not on both, and nothing is seen between walls that meet at a corner.
 * Its artefact: floor that is in plain sight but for its centre is not seen.
 *
 * The method is that of shadowcasting. The viewer's row is lit out to the nearest wall on each
 * side, and the rays that leave it are swept over the rows below, then over the rows above. This
 * file does what is common to the variants, which supply the sweeps. */
#include "fov/mesh/sweep.h"
#include "fov/polygon.h"
#include "grid/lane.h"

/* The box, less the sides of the viewer that the cone has no use for. What is seen of a cell
 * depends only on the rectangle between it and the viewer. */
static fovkit_rect trim_to_cone(const fovkit_sight *sight, fovkit_rect box)
{
    if (sight->wedge.full) return box;
    constexpr unsigned RIGHT = 0xc3;
    constexpr unsigned BELOW = 0x0f;
    constexpr unsigned LEFT = 0x3c;
    constexpr unsigned ABOVE = 0xf0;
    unsigned octants = sight->wedge.octants;
    fovkit_point origin = sight->eye.origin;
    int32_t left = octants & LEFT ? 0 : origin.x - 1, top = octants & ABOVE ? 0 : origin.y - 1;
    int32_t right = octants & RIGHT ? FOVKIT_MAX_SIDE : origin.x + 2;
    int32_t bottom = octants & BELOW ? FOVKIT_MAX_SIDE : origin.y + 2;
    return fovkit_rect_intersect(box, (fovkit_rect){left, top, right - left, bottom - top});
}

static bool is_open(const fovkit_sweep *sweep, int32_t x, int32_t y)
{
    return fovkit_rect_contains(sweep->box, x, y) && !fovkit_grid_wall(sweep->sight->grid, x, y);
}

/* For a viewer on the line between two rows: moves `cell` from the viewer's own to an open cell
 * across that line, or returns false. */
static bool cross_line(const fovkit_sweep *sweep, fovkit_point *cell)
{
    cell->y += sweep->step;
    if (is_open(sweep, cell->x, cell->y)) return true;
    cell->x += sweep->sight->eye.offset.x / FOVKIT_HALF_CELL;
    return is_open(sweep, cell->x, cell->y) && !fovkit_is_pinched_off(sweep->sight, *cell);
}

/* Aims the sweep through the run of floor that the viewer stands in. False if there is none on that
 * side, because the viewer stands against a wall. */
static bool aim(fovkit_sweep *sweep, int32_t step)
{
    const fovkit_plane *rows = &sweep->sight->grid->rows;
    fovkit_point cell = sweep->sight->eye.origin;
    sweep->step = step;
    sweep->depth = FOVKIT_HALF_CELL - step * sweep->sight->eye.offset.y;
    if (sweep->depth == 0) {
        if (!cross_line(sweep, &cell)) return false;
        sweep->depth = FOVKIT_SUBCELLS;
    }
    sweep->row = cell.y + step;
    sweep->left = fovkit_plane_previous_wall(rows, cell.y, sweep->box.x, cell.x - 1) + 1;
    sweep->right =
        fovkit_plane_next_wall(rows, cell.y, cell.x + 1, sweep->box.x + sweep->box.width - 1);
    return true;
}

static size_t stack_bytes(int32_t rows)
{
    return ((size_t)rows + 1) * FOVKIT_SWEEP_ROW_BYTES;
}

/* False if memory ran out. */
static bool begin(fovkit_sweep *sweep, const fovkit_sight *sight, fovkit_worker *worker,
                  fovkit_rect box)
{
    sweep->sight = sight;
    sweep->box = trim_to_cone(sight, box);
    sweep->viewer_x = fovkit_subcell_position(sight->eye.origin.x, sight->eye.offset.x);
    sweep->stack = fovkit_worker_reserve(worker, FOVKIT_SLOT_SCRATCH_3, stack_bytes(box.height));
    return sweep->stack != nullptr;
}

/* The viewer's run and the walls at its ends. From the line between two rows, the run also touches
 * the walls of the other row. */
static void mark_run(const fovkit_sweep *sweep, fovkit_window *cells)
{
    fovkit_rect box = sweep->box;
    int32_t y = sweep->row - sweep->step, other = y - sweep->step;
    int32_t first = fovkit_max(sweep->left - 1, box.x);
    int32_t last = fovkit_min(sweep->right, box.x + box.width - 1);
    fovkit_bits_fill(fovkit_window_row(cells, y), first - box.x, last - box.x);
    if (sweep->depth < FOVKIT_SUBCELLS || !fovkit_rect_contains(box, first, other)) return;
    for (int32_t x = first; x <= last; x++)
        if (fovkit_grid_wall(sweep->sight->grid, x, other)) fovkit_window_set(cells, x, other);
}

static fovkit_status cast_cells(const fovkit_sweeper *sweeper, const fovkit_sight *sight,
                                fovkit_worker *worker, fovkit_view *view)
{
    fovkit_sweep sweep;
    if (!begin(&sweep, sight, worker, sight->box) ||
        !fovkit_window_open(&view->allocator, &view->cells, sweep.box))
        return FOVKIT_ERROR_MEMORY;
    for (int32_t step = 1; step >= -1; step -= 2) {
        if (!aim(&sweep, step)) continue;
        mark_run(&sweep, &view->cells);
        sweeper->mark(&sweep, &view->cells);
    }
    return FOVKIT_OK;
}

static fovkit_face run_end_face(int32_t x)
{
    return x ? fovkit_face_at_x(x) : FOVKIT_FACE_BLIND;
}

/* Adds the half turn from -x to +x on one side of the viewer. */
static void trace_half(const fovkit_sweeper *sweeper, fovkit_sweep *sweep, int32_t step,
                       fovkit_outline *outline)
{
    fovkit_ray west = {-1, 0};
    if (!aim(sweep, step)) {
        fovkit_outline_add(outline, west, FOVKIT_FACE_BLIND);
        return;
    }
    int32_t left = sweep->left * FOVKIT_SUBCELLS - sweep->viewer_x;
    int32_t right = sweep->right * FOVKIT_SUBCELLS - sweep->viewer_x;
    fovkit_outline_add(outline, west, run_end_face(left));
    if (!outline->failed) sweeper->trace(sweep, outline);
    fovkit_outline_add(outline, (fovkit_ray){right, step * sweep->depth}, run_end_face(right));
}

/* The cells that the square of r + ½ about the viewer covers. */
static fovkit_rect polygon_box(const fovkit_sight *sight)
{
    const fovkit_eye *eye = &sight->eye;
    fovkit_rect square = {eye->origin.x - eye->radius - (eye->offset.x < 0),
                          eye->origin.y - eye->radius - (eye->offset.y < 0),
                          2 * eye->radius + 1 + (eye->offset.x != 0),
                          2 * eye->radius + 1 + (eye->offset.y != 0)};
    return fovkit_rect_intersect(square, fovkit_grid_rect(sight->grid));
}

static fovkit_status cast_polygon(const fovkit_sweeper *sweeper, const fovkit_sight *sight,
                                  fovkit_worker *worker, fovkit_view *view)
{
    const fovkit_eye *eye = &sight->eye;
    fovkit_sweep sweep;
    if (!begin(&sweep, sight, worker, polygon_box(sight))) return FOVKIT_ERROR_MEMORY;

    fovkit_outline outline = {.worker = worker, .slot = FOVKIT_SLOT_SCRATCH};
    trace_half(sweeper, &sweep, 1, &outline);
    fovkit_outline_reverse(&outline);
    trace_half(sweeper, &sweep, -1, &outline);

    /* From a cell's centre, the square follows grid lines and is the box. */
    if (!fovkit_is_centred(eye->offset) && eye->radius < FOVKIT_MAX_SIDE)
        fovkit_outline_clip_to_square(&outline, eye->radius * FOVKIT_SUBCELLS + FOVKIT_HALF_CELL);
    if (!sight->wedge.full) fovkit_outline_cut_to_cone(&outline, sight->def->cone);
    return fovkit_outline_to_polygon(&outline, eye, view);
}

fovkit_status fovkit_mesh_cast(const fovkit_sweeper *sweeper, const fovkit_sight *sight,
                               fovkit_worker *worker, fovkit_view *view)
{
    fovkit_status status = FOVKIT_OK;
    if (sight->def->output & FOVKIT_OUTPUT_CELLS) status = cast_cells(sweeper, sight, worker, view);
    if (sight->def->output & FOVKIT_OUTPUT_POLYGON && status == FOVKIT_OK)
        status = cast_polygon(sweeper, sight, worker, view);
    return status;
}

fovkit_status fovkit_mesh_reserve(const fovkit_sight *sight, fovkit_worker *worker,
                                  fovkit_view *view)
{
    int32_t side = 2 * sight->eye.radius + 3;
    int32_t width = fovkit_min(side, sight->grid->width);
    int32_t height = fovkit_min(side, sight->grid->height);
    if (!fovkit_worker_reserve(worker, FOVKIT_SLOT_SCRATCH_3, stack_bytes(height)))
        return FOVKIT_ERROR_MEMORY;
    if (!(sight->def->output & FOVKIT_OUTPUT_POLYGON)) return FOVKIT_OK;

    /* A piece starts at a corner of a cell, or where a grid line or the cone meets the square. */
    size_t pieces = (size_t)fovkit_min((width + 4) * (height + 4), FOVKIT_RESERVED_VERTICES);
    size_t bytes = pieces * sizeof(fovkit_piece);
    bool reserved = fovkit_worker_reserve(worker, FOVKIT_SLOT_SCRATCH, bytes) &&
                    fovkit_worker_reserve(worker, FOVKIT_SLOT_SCRATCH_2, bytes) &&
                    (!view || fovkit_polygon_reserve(view, 2 * pieces));
    return reserved ? FOVKIT_OK : FOVKIT_ERROR_MEMORY;
}

FOVKIT_DECLARE_TUNED(fovkit_caster, fovkit_mesh);

const fovkit_registry_entry fovkit_mesh_entry = {
    .info = {.name = "mesh",
             .summary = "The exact visibility polygon, and the cells in it",
             .promises = FOVKIT_PROMISE_SYMMETRIC | FOVKIT_PROMISE_EXACT | FOVKIT_PROMISE_NO_LEAKS |
                         FOVKIT_PROMISE_NO_WALL_GAPS | FOVKIT_PROMISE_SEALED |
                         FOVKIT_PROMISE_POLYGON},
    .casters = {[FOVKIT_VARIANT_REFERENCE] = &fovkit_mesh_reference,
                FOVKIT_TUNED_ENTRIES(fovkit_mesh)},
};
