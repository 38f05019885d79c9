/* disc: every cell in range is seen, walls or not. It is the floor for cost and the ceiling for
 * leaks that the other algorithms are measured against. */
#include <stdlib.h>

#include "fov/caster.h"

/* The range is applied afterwards. */
static fovkit_status fill_box(const fovkit_sight *sight, fovkit_worker *, fovkit_view *view)
{
    fovkit_rect box = sight->box;
    if (!fovkit_window_open(&view->allocator, &view->cells, box)) return FOVKIT_ERROR_MEMORY;
    for (int32_t y = box.y; y < box.y + box.height; y++)
        for (int32_t x = box.x; x < box.x + box.width; x++)
            fovkit_window_set(&view->cells, x, y);
    return FOVKIT_OK;
}

static fovkit_status fill_rows(const fovkit_sight *sight, fovkit_worker *, fovkit_view *view)
{
    fovkit_rect box = sight->box;
    if (!fovkit_window_open(&view->allocator, &view->cells, box)) return FOVKIT_ERROR_MEMORY;
    int32_t centre = sight->eye.origin.x - box.x;
    for (int32_t y = box.y; y < box.y + box.height; y++) {
        int32_t extent = sight->extents[abs(y - sight->eye.origin.y)];
        fovkit_bits_fill(fovkit_window_row(&view->cells, y), fovkit_max(centre - extent, 0),
                         fovkit_min(centre + extent, box.width - 1));
    }
    return FOVKIT_OK;
}

static fovkit_status sees(const fovkit_sight *, fovkit_worker *, fovkit_point, bool *seen)
{
    *seen = true;
    return FOVKIT_OK;
}

static const fovkit_caster reference = {.cast = fill_box, .sees = sees};
static const fovkit_caster tuned = {.cast = fill_rows, .sees = sees, .keeps_range = true};

const fovkit_registry_entry fovkit_disc_entry = {
    .info = {"disc", "Range only; walls are ignored",
             FOVKIT_PROMISE_SYMMETRIC | FOVKIT_PROMISE_EXACT, .baseline = true},
    .casters = {[FOVKIT_VARIANT_REFERENCE] = &reference,
                [FOVKIT_VARIANT_PORTABLE] = &tuned,
                [FOVKIT_VARIANT_SSE41] = &tuned,
                [FOVKIT_VARIANT_AVX2] = &tuned,
                [FOVKIT_VARIANT_NEON] = &tuned},
};
