#include "support/scene.h"

#include <stdio.h>
#include <string.h>

fovkit_grid *scene_draw(const fovkit_context *context, const char *const *rows)
{
    int32_t width = (int32_t)strcspn(rows[0], " "), height = 0;
    while (rows[height])
        height++;
    fovkit_grid *grid;
    assert_ok(fovkit_grid_create(context, width, height, &grid));
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            assert_ok(fovkit_grid_set_wall(grid, x, y, rows[y][x] == '#'));
    return grid;
}

fovkit_grid *scene_random_grid(const fovkit_context *context, uint64_t *seed, int32_t width,
                               int32_t height)
{
    static const int32_t per_thousand[] = {1, 5, 20, 50, 100, 200, 400};
    fovkit_grid *grid;
    assert_ok(fovkit_grid_create(context, width, height, &grid));
    int32_t density = per_thousand[random_between(seed, 0, COUNT_OF(per_thousand) - 1)];
    for (int32_t walls = width * height * density / 1000; walls > 0; walls--) {
        int32_t x = random_between(seed, 0, width - 1);
        fovkit_grid_set_wall(grid, x, random_between(seed, 0, height - 1), true);
    }
    for (int32_t lines = random_between(seed, -3, 4); lines > 0; lines--) {
        fovkit_point at = scene_random_cell(grid, seed);
        int32_t dx = random_between(seed, -1, 1), dy = random_between(seed, -1, 1);
        for (int32_t i = random_between(seed, 2, 80); i > 0; i--)
            fovkit_grid_set_wall(grid, at.x + i * dx, at.y + i * dy, true); /* or off the map */
    }
    return grid;
}

static int32_t random_coordinate(uint64_t *seed, int32_t size)
{
    int32_t kind = random_between(seed, 0, 15);
    return kind == 0 ? 0 : kind == 1 ? size - 1 : random_between(seed, 0, size - 1);
}

fovkit_point scene_random_cell(const fovkit_grid *grid, uint64_t *seed)
{
    int32_t x = random_coordinate(seed, fovkit_grid_width(grid));
    return (fovkit_point){x, random_coordinate(seed, fovkit_grid_height(grid))};
}

fovkit_view_def scene_random_viewer(const fovkit_grid *grid, uint64_t *seed,
                                    fovkit_algorithm algorithm)
{
    fovkit_view_def def = fovkit_view_def_default();
    def.algorithm = algorithm;
    def.origin = scene_random_cell(grid, seed);
    int32_t kind = random_between(seed, 0, 4);
    if (kind > 0) def.radius = random_between(seed, 0, kind > 1 ? 36 : 140);
    return def;
}

/* Half of them are multiples of 15 degrees, which put cells exactly on a cone's edge. */
static double random_angle(uint64_t *seed, int32_t low, int32_t high)
{
    return random_between(seed, 0, 1) ? 15 * random_between(seed, low / 15, high / 15)
                                      : random_between(seed, low * 97, high * 97) / 97.0;
}

static int32_t random_offset(uint64_t *seed)
{
    return random_between(seed, 0, 1) ? 128 * random_between(seed, -1, 1)
                                      : random_between(seed, -128, 128);
}

void scene_random_options(fovkit_view_def *def, uint64_t *seed)
{
    def->range = random_between(seed, FOVKIT_RANGE_CIRCLE, FOVKIT_RANGE_DIAMOND);
    def->walls = random_between(seed, FOVKIT_WALLS_SEEN, FOVKIT_WALLS_FACING);
    def->sealed = random_between(seed, 0, 1);
    if (random_between(seed, 0, 1)) {
        def->cone.direction = random_angle(seed, -720, 720);
        def->cone.angle = random_angle(seed, 0, 360);
    }
    if (scene_promises(def->algorithm, FOVKIT_PROMISE_POLYGON) && random_between(seed, 0, 1)) {
        def->offset.x = random_offset(seed);
        def->offset.y = random_offset(seed);
    }
}

bool scene_promises(fovkit_algorithm algorithm, fovkit_promise promise)
{
    return fovkit_algorithm_describe(algorithm)->promises & promise;
}

fovkit_view *scene_view(fovkit_context *context, const fovkit_grid *grid,
                        const fovkit_view_def *def)
{
    fovkit_view *view;
    assert_ok(fovkit_view_create(context, &view));
    assert_ok(fovkit_view_compute(context, grid, def, view));
    return view;
}

void scene_expect(const char *what, const fovkit_grid *grid, const fovkit_view_def *def,
                  fovkit_point cell, bool seen, bool expected)
{
    if (seen == expected) return;
    int32_t width = fovkit_grid_width(grid), height = fovkit_grid_height(grid);
    for (int32_t y = 0; y < height && width * height <= 40000; y++) {
        for (int32_t x = 0; x < width; x++)
            fputc(fovkit_grid_is_wall(grid, x, y) ? '#' : '.', stderr);
        fputc('\n', stderr);
    }
    fail_msg(
        "%s: %s at %d,%d%+d%+d on %dx%d, radius %d, range %d, walls %d, sealed %d, cone %.9g,%.9g: "
        "cell %d,%d should be %s",
        what, fovkit_algorithm_describe(def->algorithm)->name, def->origin.x, def->origin.y,
        def->offset.x, def->offset.y, width, height, def->radius, def->range, def->walls,
        def->sealed, def->cone.direction, def->cone.angle, cell.x, cell.y,
        expected ? "seen" : "hidden");
}

void scene_expect_same(const char *what, const fovkit_grid *grid, const fovkit_view_def *def,
                       const fovkit_view *view, const fovkit_view *expected)
{
    FOR_EACH_CELL (cell, grid)
        scene_expect(what, grid, def, cell, fovkit_view_is_seen(view, cell.x, cell.y),
                     fovkit_view_is_seen(expected, cell.x, cell.y));
    assert_int_equal(fovkit_view_count(view), fovkit_view_count(expected));
}
