/* line: one of Jack Bresenham's lines to every cell.
 *
 * A cell is seen when no wall lies strictly between it and the viewer on that line, whose steps are
 * rounded to the nearest cell, halves toward the viewer. It leaves gaps in walls seen at a shallow
 * angle, and A may see B while B does not see A.
 */
#include <stdlib.h>

#include "fov/engine/engine.h"

/* step * offset / steps, rounded to nearest, halves toward zero. */
static int32_t along(int32_t step, int32_t offset, int32_t steps)
{
    return fovkit_sign(offset) *
           (int32_t)((2 * (int64_t)step * abs(offset) + steps - 1) / (2 * (int64_t)steps));
}

static bool is_clear(const fovkit_sight *sight, fovkit_point target)
{
    fovkit_point origin = sight->eye.origin;
    int32_t dx = target.x - origin.x, dy = target.y - origin.y;
    int32_t steps = fovkit_max(abs(dx), abs(dy));
    for (int32_t step = 1; step <= steps; step++) {
        int32_t x = origin.x + along(step, dx, steps), y = origin.y + along(step, dy, steps);
        if (step < steps && fovkit_grid_wall(sight->grid, x, y)) return false;
        if (fovkit_sight_is_pocket(sight, x, y)) return false;
    }
    return true;
}

static fovkit_status cast(const fovkit_sight *sight, fovkit_worker *, fovkit_view *view)
{
    fovkit_rect box = sight->box;
    if (!fovkit_window_open(&view->allocator, &view->cells, box)) return FOVKIT_ERROR_MEMORY;
    for (int32_t y = box.y; y < box.y + box.height; y++)
        for (int32_t x = box.x; x < box.x + box.width; x++)
            if (is_clear(sight, (fovkit_point){x, y})) fovkit_window_set(&view->cells, x, y);
    return FOVKIT_OK;
}

static fovkit_status sees(const fovkit_sight *sight, fovkit_worker *, fovkit_point target,
                          bool *seen)
{
    *seen = is_clear(sight, target);
    return FOVKIT_OK;
}

static const fovkit_caster reference = {.cast = cast, .sees = sees};

static void *build_tables(const fovkit_allocator *allocator)
{
    return fovkit_engine_tables_build(allocator, FOVKIT_RULE_LINE);
}

const fovkit_registry_entry fovkit_line_entry = {
    .info = {"line", "A Bresenham line to every cell",
             FOVKIT_PROMISE_EXACT | FOVKIT_PROMISE_NO_LEAKS, .table_radius = FOVKIT_SIEVE_RADIUS},
    .build_tables = build_tables,
    .casters = {[FOVKIT_VARIANT_REFERENCE] = &reference, FOVKIT_TUNED_ENTRIES(fovkit_engine)},
};
