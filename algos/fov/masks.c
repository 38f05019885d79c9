/* The options cell by cell, as they are defined. */
#include "fov/masks.h"

#include <string.h>

static bool is_seen_floor(const fovkit_sight *sight, const fovkit_window *cast, int32_t x,
                          int32_t y)
{
    bool own = x == sight->eye.origin.x && y == sight->eye.origin.y;
    return fovkit_window_get(cast, x, y) && (own || !fovkit_grid_wall(sight->grid, x, y));
}

static bool passes_wall_rule(const fovkit_sight *sight, const fovkit_window *cast, int32_t x,
                             int32_t y)
{
    if (!fovkit_grid_wall(sight->grid, x, y) || sight->def->walls == FOVKIT_WALLS_SEEN)
        return fovkit_window_get(cast, x, y);
    if (sight->def->walls == FOVKIT_WALLS_NONE) return false;
    int32_t near_x = x - fovkit_sign(x - sight->eye.origin.x);
    int32_t near_y = y - fovkit_sign(y - sight->eye.origin.y);
    return is_seen_floor(sight, cast, near_x, y) || is_seen_floor(sight, cast, x, near_y) ||
           is_seen_floor(sight, cast, near_x, near_y);
}

static fovkit_status apply(const fovkit_sight *sight, fovkit_worker *worker, bool,
                           fovkit_view *view)
{
    fovkit_window cast = view->cells;
    size_t bytes = fovkit_window_bytes(cast.rect.width, cast.rect.height);
    cast.words.data = fovkit_worker_reserve(worker, FOVKIT_SLOT_SCRATCH, bytes);
    if (!cast.words.data) return FOVKIT_ERROR_MEMORY;
    memcpy(cast.words.data, view->cells.words.data, bytes);
    fovkit_rect box = sight->box;
    if (!fovkit_window_open(&view->allocator, &view->cells, box)) return FOVKIT_ERROR_MEMORY;
    for (int32_t y = box.y; y < box.y + box.height; y++)
        for (int32_t x = box.x; x < box.x + box.width; x++)
            if (passes_wall_rule(sight, &cast, x, y) &&
                fovkit_masks_admit(sight, (fovkit_point){x, y}))
                fovkit_window_set(&view->cells, x, y);
    fovkit_window_set(&view->cells, sight->eye.origin.x, sight->eye.origin.y);
    return FOVKIT_OK;
}

const fovkit_masks *fovkit_masks_for(fovkit_variant variant)
{
    static const fovkit_masks reference = {apply};
    static const fovkit_masks *const variants[FOVKIT_VARIANT_COUNT] = {
        [FOVKIT_VARIANT_REFERENCE] = &reference, FOVKIT_TUNED_ENTRIES(fovkit_masks)};
    return variants[variant];
}
