/* Computing a view: the algorithm, then the options. */
#include "fov/crowd.h"
#include "fov/masks.h"

fovkit_status fovkit_view_prepare(fovkit_context *context, fovkit_algorithm algorithm)
{
    if ((unsigned)algorithm >= FOVKIT_ALGORITHM_COUNT) return FOVKIT_ERROR_ALGORITHM;
    const fovkit_registry_entry *entry = fovkit_registry[algorithm];
    if (context->tables[algorithm] || !entry->build_tables) return FOVKIT_OK;
    context->tables[algorithm] = entry->build_tables(&context->allocator);
    return context->tables[algorithm] ? FOVKIT_OK : FOVKIT_ERROR_MEMORY;
}

FOVKIT_INLINE fovkit_status cast_and_mask(fovkit_worker *worker, const fovkit_grid *grid,
                                          const fovkit_view_def *def, fovkit_view *view)
{
    fovkit_sight sight;
    fovkit_status status = fovkit_sight_open(grid, def, &sight);
    if (status == FOVKIT_OK) status = fovkit_sight_find_extents(&sight, worker);
    if (status != FOVKIT_OK) return status;
    sight.tables = worker->context->tables[def->algorithm];
    view->eye = sight.eye;
    view->vertex_count = 0;
    const fovkit_caster *caster = fovkit_caster_for(worker->context, def->algorithm);
    status = caster->cast(&sight, worker, view);
    if (status != FOVKIT_OK) return status;
    if (def->output == FOVKIT_OUTPUT_POLYGON) {
        view->cells.rect = (fovkit_rect){};
        return FOVKIT_OK;
    }
    bool in_range = caster->keeps_range && fovkit_is_centred(def->offset);
    if (in_range && def->walls == FOVKIT_WALLS_SEEN && sight.wedge.full) return FOVKIT_OK;
    return fovkit_masks_for(worker->context->variants[FOVKIT_ROUTINE_VIEW])
        ->apply(&sight, worker, in_range, view);
}

fovkit_status fovkit_view_compute_on(fovkit_worker *worker, const fovkit_grid *grid,
                                     const fovkit_view_def *def, fovkit_view *view)
{
    fovkit_status status = cast_and_mask(worker, grid, def, view);
    if (status != FOVKIT_OK) fovkit_view_clear(view);
    return status;
}

fovkit_status fovkit_view_compute(fovkit_context *context, const fovkit_grid *grid,
                                  const fovkit_view_def *def, fovkit_view *view)
{
    if (!view) return FOVKIT_ERROR_NULL;
    fovkit_status status =
        context && def ? fovkit_view_prepare(context, def->algorithm) : FOVKIT_ERROR_NULL;
    if (status == FOVKIT_OK) return fovkit_view_compute_on(&context->workers[0], grid, def, view);
    fovkit_view_clear(view);
    return status;
}

fovkit_status fovkit_view_reserve(fovkit_context *context, const fovkit_grid *grid,
                                  const fovkit_view_def *def, fovkit_view *view)
{
    fovkit_sight sight;
    fovkit_status status = context ? fovkit_sight_open(grid, def, &sight) : FOVKIT_ERROR_NULL;
    if (status == FOVKIT_OK) status = fovkit_view_prepare(context, def->algorithm);
    if (status != FOVKIT_OK) return status;

    /* The largest box of all: a viewer off centre, in the middle of the map. */
    int32_t side = 2 * sight.eye.radius + 3;
    sight.box = (fovkit_rect){0, 0, fovkit_min(side, grid->width), fovkit_min(side, grid->height)};
    sight.eye.origin = (fovkit_point){sight.box.width / 2, sight.box.height / 2};
    sight.tables = context->tables[def->algorithm];
    size_t bytes = fovkit_window_bytes(sight.box.width, sight.box.height);
    if (view && !fovkit_buffer_reserve(&view->allocator, &view->cells.words, bytes))
        return FOVKIT_ERROR_MEMORY;

    const fovkit_caster *caster = fovkit_caster_for(context, def->algorithm);
    const fovkit_crowd_caster *crowds =
        fovkit_crowd_caster_for(context->variants[FOVKIT_ROUTINE_VIEW]);
    /* A smaller radius could be in a crowd, even if this one is not. */
    if (crowds && def->algorithm < FOVKIT_CROWD_ALGORITHMS && bytes < crowds->scratch_bytes)
        bytes = crowds->scratch_bytes;
    status = fovkit_context_reserve(context, FOVKIT_SLOT_SCRATCH, bytes);
    for (int32_t i = 0; i < context->threads && status == FOVKIT_OK; i++) {
        status = fovkit_sight_find_extents(&sight, &context->workers[i]);
        if (status == FOVKIT_OK && caster->reserve)
            status = caster->reserve(&sight, &context->workers[i], view);
    }
    return status;
}
