#include "fov/quadrant.h"

static fovkit_point cell_at(const fovkit_quadrant *quadrant, int32_t depth, int32_t column)
{
    fovkit_point origin = quadrant->sight->eye.origin;
    return (fovkit_point){origin.x + depth * quadrant->ahead.x + column * quadrant->across.x,
                          origin.y + depth * quadrant->ahead.y + column * quadrant->across.y};
}

bool fovkit_quadrant_blocks(const fovkit_quadrant *quadrant, int32_t depth, int32_t column)
{
    fovkit_point cell = cell_at(quadrant, depth, column);
    return fovkit_grid_is_wall(quadrant->sight->grid, cell.x, cell.y) ||
           fovkit_sight_is_pocket(quadrant->sight, cell.x, cell.y);
}

void fovkit_quadrant_reveal(fovkit_quadrant *quadrant, int32_t depth, int32_t column)
{
    fovkit_point cell = cell_at(quadrant, depth, column);
    if (fovkit_rect_contains(quadrant->sight->box, cell.x, cell.y) &&
        !fovkit_sight_is_pocket(quadrant->sight, cell.x, cell.y))
        fovkit_window_set(quadrant->cells, cell.x, cell.y);
}

void fovkit_quadrant_pass_on(fovkit_quadrant *quadrant, fovkit_beam beam)
{
    if (beam.depth <= quadrant->sight->eye.radius)
        quadrant->pending[quadrant->pending_count++] = beam;
}

/* A wall that splits a beam at depth d takes 1/d or more out of the quadrant's 2 units of slope,
 * so there are at most 2d splits in all. */
static fovkit_beam *reserve_beams(const fovkit_sight *sight, fovkit_worker *worker)
{
    size_t beams = 2 * (size_t)fovkit_max(sight->box.width, sight->box.height) + 4;
    return fovkit_worker_reserve(worker, FOVKIT_SLOT_SCRATCH, beams * sizeof(fovkit_beam));
}

static fovkit_status scan_all(fovkit_row_scan *scan, const fovkit_sight *sight,
                              fovkit_worker *worker, const fovkit_allocator *allocator,
                              fovkit_window *cells)
{
    static const fovkit_point aheads[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    fovkit_beam *pending = reserve_beams(sight, worker);
    if (!pending || !fovkit_window_open(allocator, cells, sight->box)) return FOVKIT_ERROR_MEMORY;
    fovkit_window_set(cells, sight->eye.origin.x, sight->eye.origin.y);
    for (int i = 0; i < 4; i++) {
        fovkit_quadrant quadrant = {sight, aheads[i], {aheads[i].y, aheads[i].x},
                                    cells, pending,   0};
        fovkit_quadrant_pass_on(&quadrant, (fovkit_beam){1, {-1, 1}, {1, 1}});
        while (quadrant.pending_count > 0)
            scan(&quadrant, pending[--quadrant.pending_count]);
    }
    return FOVKIT_OK;
}

fovkit_status fovkit_quadrants_cast(fovkit_row_scan *scan, const fovkit_sight *sight,
                                    fovkit_worker *worker, fovkit_view *view)
{
    return scan_all(scan, sight, worker, &view->allocator, &view->cells);
}

fovkit_status fovkit_quadrants_sees(fovkit_row_scan *scan, const fovkit_sight *sight,
                                    fovkit_worker *worker, fovkit_point target, bool *seen)
{
    fovkit_window cells = {.words = worker->slots[FOVKIT_SLOT_SCRATCH_2]};
    fovkit_status status = scan_all(scan, sight, worker, &worker->context->allocator, &cells);
    worker->slots[FOVKIT_SLOT_SCRATCH_2] = cells.words;
    *seen = status == FOVKIT_OK && fovkit_window_get(&cells, target.x, target.y);
    return status;
}

fovkit_status fovkit_quadrants_reserve(const fovkit_sight *sight, fovkit_worker *worker,
                                       fovkit_view *)
{
    size_t bytes = fovkit_window_bytes(sight->box.width, sight->box.height);
    return reserve_beams(sight, worker) &&
                   fovkit_worker_reserve(worker, FOVKIT_SLOT_SCRATCH_2, bytes)
               ? FOVKIT_OK
               : FOVKIT_ERROR_MEMORY;
}
