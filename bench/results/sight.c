#include "results/sight.h"

#include "base/cleanup.h"

constexpr int MOST_VIEWERS = 256;
/* Wide views are slow to walk cell by cell, and vary little from one viewer to the next. */
constexpr int MOST_CELLS = 1 << 20;
constexpr int FEWEST_VIEWERS = 16;

static void add_view(const fovkit_grid *grid, const fovkit_view *view, sight *sums)
{
    int32_t left = INT32_MAX, right = 0, top = INT32_MAX, bottom = 0;
    for (fovkit_span span = {}; fovkit_view_next_span(view, &span);) {
        sums->spans++;
        sums->cells += span.length;
        for (int32_t x = span.x; x < span.x + span.length; x++)
            sums->walls += fovkit_grid_is_wall(grid, x, span.y);
        left = MIN(left, span.x);
        right = MAX(right, span.x + span.length);
        top = MIN(top, span.y);
        bottom = span.y + 1;
    }
    sums->extent += right - left + bottom - top;
}

bool sight_measure(const fovkit_grid *grid, const fovkit_point *viewers, size_t count,
                   int32_t radius, sight *means, GError **error)
{
    g_autoptr(fovkit_context) context = nullptr;
    g_autoptr(fovkit_view) view = nullptr;
    if (!kit_ok(fovkit_context_create(nullptr, &context), error) ||
        !kit_ok(fovkit_view_create(context, &view), error))
        return false;

    fovkit_view_def def = fovkit_view_def_default();
    def.radius = radius;
    sight sums = {};
    size_t used = 0;
    while (used < MIN(count, MOST_VIEWERS) && (used < FEWEST_VIEWERS || sums.cells < MOST_CELLS)) {
        def.origin = viewers[used++];
        if (!kit_ok(fovkit_view_compute(context, grid, &def, view), error)) return false;
        add_view(grid, view, &sums);
    }
    double n = (double)used;
    *means = (sight){sums.cells / n, sums.walls / n, sums.spans / n, sums.extent / n};
    return true;
}
