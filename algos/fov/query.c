/* Point queries, and the difference between two views. */
#include <fovkit/query.h>

#include <string.h>

#include "fov/masks.h"

typedef struct question {
    fovkit_sight sight;
    const fovkit_caster *caster;
    fovkit_worker *worker;
} question;

static bool is_own_cell(const question *asked, fovkit_point cell)
{
    return fovkit_point_equal(cell, asked->sight.eye.origin);
}

static fovkit_status faces_seen_floor(const question *asked, fovkit_point wall, bool *seen)
{
    fovkit_point near = {wall.x - fovkit_sign(wall.x - asked->sight.eye.origin.x),
                         wall.y - fovkit_sign(wall.y - asked->sight.eye.origin.y)};
    const fovkit_point neighbours[] = {near, {near.x, wall.y}, {wall.x, near.y}};
    fovkit_status status = FOVKIT_OK;
    *seen = is_own_cell(asked, near);
    for (int i = 0; i < 3 && !*seen && status == FOVKIT_OK; i++)
        if (!fovkit_grid_wall(asked->sight.grid, neighbours[i].x, neighbours[i].y))
            status = asked->caster->sees(&asked->sight, asked->worker, neighbours[i], seen);
    return status;
}

FOVKIT_INLINE fovkit_status answer(const question *asked, fovkit_point target, bool *seen)
{
    const fovkit_sight *sight = &asked->sight;
    *seen = is_own_cell(asked, target);
    if (*seen || !fovkit_rect_contains(sight->box, target.x, target.y) ||
        !fovkit_masks_admit(sight, target))
        return FOVKIT_OK;
    if (sight->def->walls == FOVKIT_WALLS_SEEN ||
        !fovkit_grid_wall(sight->grid, target.x, target.y))
        return asked->caster->sees(sight, asked->worker, target, seen);
    return sight->def->walls == FOVKIT_WALLS_FACING ? faces_seen_floor(asked, target, seen)
                                                    : FOVKIT_OK;
}

static fovkit_status answer_all(fovkit_context *context, const fovkit_grid *grid,
                                const fovkit_view_def *def, const fovkit_point *targets,
                                size_t count, bool *seen)
{
    if (!context || (count > 0 && (!targets || !seen))) return FOVKIT_ERROR_NULL;
    question asked;
    fovkit_status status = fovkit_sight_open(grid, def, &asked.sight);
    if (status == FOVKIT_OK) status = fovkit_view_prepare(context, def->algorithm);
    if (status != FOVKIT_OK) return status;
    asked.sight.tables = context->tables[def->algorithm];
    asked.caster = fovkit_caster_for(context, def->algorithm);
    asked.worker = &context->workers[0];
    for (size_t i = 0; i < count && status == FOVKIT_OK; i++)
        status = answer(&asked, targets[i], &seen[i]);
    return status;
}

fovkit_status fovkit_query_targets(fovkit_context *context, const fovkit_grid *grid,
                                   const fovkit_view_def *def, const fovkit_point *targets,
                                   size_t count, bool *seen)
{
    fovkit_status status = answer_all(context, grid, def, targets, count, seen);
    if (status != FOVKIT_OK && seen) memset(seen, false, count * sizeof *seen);
    return status;
}

fovkit_status fovkit_query_sees(fovkit_context *context, const fovkit_grid *grid,
                                const fovkit_view_def *def, fovkit_point target, bool *seen)
{
    return fovkit_query_targets(context, grid, def, &target, 1, seen);
}

static bool subtract(const fovkit_window *from, const fovkit_window *other, fovkit_view *result)
{
    if (!result) return true;
    fovkit_view_clear(result);
    fovkit_rect rect = from->rect;
    if (!fovkit_window_place(&result->allocator, &result->cells, rect)) return false;
    for (int32_t y = rect.y; y < rect.y + rect.height; y++)
        for (int32_t word = 0; word < result->cells.stride; word++)
            fovkit_window_row(&result->cells, y)[word] =
                fovkit_window_row(from, y)[word] &
                ~fovkit_window_load(other, rect.x + 64 * word, y);
    return true;
}

fovkit_status fovkit_query_changes(const fovkit_view *before, const fovkit_view *after,
                                   fovkit_view *entered, fovkit_view *left)
{
    if (!before || !after) return FOVKIT_ERROR_NULL;
    if (entered == before || entered == after || left == before || left == after ||
        (left && left == entered))
        return FOVKIT_ERROR_OVERLAP;
    return subtract(&after->cells, &before->cells, entered) &&
                   subtract(&before->cells, &after->cells, left)
               ? FOVKIT_OK
               : FOVKIT_ERROR_MEMORY;
}
