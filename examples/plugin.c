/* An algorithm of your own, as a plugin:
 *
 *     cc -O2 -shared -fPIC -I algos/include examples/plugin.c -o either-way.so
 *     fovkit check --plugin either-way.so
 *     fovkit bench --plugin either-way.so --radius 8,16 --filter '^fov/[a-z-]+/' --out results
 *
 * This one makes Bresenham's lines symmetric: a cell is seen if the line is clear in either
 * direction.
 */
#include <fovkit/plugin.h>
#include <stdlib.h>

/* step * span / steps, rounded to nearest with halves toward zero. */
static int32_t along(int32_t span, int32_t step, int32_t steps)
{
    int32_t distance = (int32_t)((2 * (int64_t)step * abs(span) + steps - 1) / (2 * steps));
    return span < 0 ? -distance : distance;
}

static bool is_clear(const fovkit_plugin_map *map, fovkit_point from, fovkit_point to)
{
    int32_t dx = to.x - from.x, dy = to.y - from.y;
    int32_t steps = abs(dx) > abs(dy) ? abs(dx) : abs(dy);
    for (int32_t step = 1; step < steps; step++) {
        int32_t x = from.x + along(dx, step, steps), y = from.y + along(dy, step, steps);
        if (map->walls[y * map->width + x]) return false;
    }
    return true;
}

static void see(const fovkit_plugin_map *map, const fovkit_plugin_view *view)
{
    fovkit_rect window = view->window;
    for (int32_t y = 0; y < window.height; y++)
        for (int32_t x = 0; x < window.width; x++) {
            fovkit_point cell = {window.x + x, window.y + y};
            view->seen[y * window.width + x] =
                is_clear(map, view->origin, cell) || is_clear(map, cell, view->origin);
        }
}

const fovkit_plugin *fovkit_plugin_describe(void)
{
    static const fovkit_plugin plugin = {
        .version = FOVKIT_PLUGIN_VERSION,
        .name = "either-way",
        .summary = "A Bresenham line to each cell, or back from it",
        .promises = FOVKIT_PROMISE_SYMMETRIC | FOVKIT_PROMISE_EXACT | FOVKIT_PROMISE_NO_LEAKS,
        .see = see,
    };
    return &plugin;
}
