/* `shadow` and `permissive` against libtcod, cell for cell, in every variant. */
#include <libtcod/fov.h>

#include "support/scene.h"

/* libtcod 1.18 overruns its buffers on smaller maps. */
constexpr int LEAST_SIDE = 16;

/* A radius of 0 is unlimited. */
static TCOD_Map *libtcod_view(const fovkit_grid *grid, fovkit_point origin, int32_t radius,
                              TCOD_fov_algorithm_t algorithm)
{
    TCOD_Map *map = TCOD_map_new(fovkit_grid_width(grid), fovkit_grid_height(grid));
    FOR_EACH_CELL (cell, grid)
        TCOD_map_set_properties(map, cell.x, cell.y, !fovkit_grid_is_wall(grid, cell.x, cell.y),
                                true);
    assert_int_equal(TCOD_map_compute_fov(map, origin.x, origin.y, radius, true, algorithm),
                     TCOD_E_OK);
    return map;
}

static void expect_cells(fovkit_context *context, const fovkit_grid *grid,
                         const fovkit_view_def *def, const TCOD_Map *expected)
{
    fovkit_view *view = scene_view(context, grid, def);
    FOR_EACH_CELL (cell, grid) {
        int64_t dx = cell.x - def->origin.x, dy = cell.y - def->origin.y;
        scene_expect("libtcod", grid, def, cell, fovkit_view_is_seen(view, cell.x, cell.y),
                     dx * dx + dy * dy <= (int64_t)def->radius * def->radius &&
                         TCOD_map_is_in_fov(expected, cell.x, cell.y));
    }
    fovkit_view_destroy(view);
}

static void expect_parity(fovkit_algorithm ours, TCOD_fov_algorithm_t theirs)
{
    fovkit_context *contexts[FOVKIT_VARIANT_COUNT] = {};
    for (fovkit_variant variant = FOVKIT_VARIANT_REFERENCE; variant < FOVKIT_VARIANT_COUNT;
         variant++)
        if (fovkit_routine_has_variant(FOVKIT_ROUTINE_VIEW, variant))
            contexts[variant] = context_for(variant, 1);
    uint64_t seed = ours;
    for (int round = 0; round < 3000; round++) {
        int32_t width = round % 2 ? random_between(&seed, 61, 67)
                                  : random_between(&seed, LEAST_SIDE, round % 50 ? 40 : 200);
        int32_t height = random_between(&seed, LEAST_SIDE, round % 5 ? 30 : 70);
        fovkit_grid *grid =
            scene_random_grid(contexts[FOVKIT_VARIANT_PORTABLE], &seed, width, height);
        fovkit_view_def def = scene_random_viewer(grid, &seed, ours);
        TCOD_Map *expected = libtcod_view(grid, def.origin, 0, theirs);
        for (fovkit_variant variant = 0; variant < FOVKIT_VARIANT_COUNT; variant++)
            if (contexts[variant]) expect_cells(contexts[variant], grid, &def, expected);
        TCOD_map_delete(expected);
        fovkit_grid_destroy(grid);
    }
    for (fovkit_variant variant = 0; variant < FOVKIT_VARIANT_COUNT; variant++)
        fovkit_context_destroy(contexts[variant]);
}

/* In libtcod the shape of the range comes with the algorithm. */
static void expect_range(fovkit_algorithm ours, fovkit_range range, TCOD_fov_algorithm_t theirs)
{
    fovkit_context *context = context_for(FOVKIT_VARIANT_AUTO, 1);
    uint64_t seed = ours;
    for (int round = 0; round < 300; round++) {
        fovkit_grid *grid = scene_random_grid(context, &seed, 40, 30);
        fovkit_view_def def = scene_random_viewer(grid, &seed, ours);
        def.radius = random_between(&seed, 1, 20);
        def.range = range;
        TCOD_Map *expected = libtcod_view(grid, def.origin, def.radius, theirs);
        fovkit_view *view = scene_view(context, grid, &def);
        FOR_EACH_CELL (cell, grid)
            scene_expect("libtcod", grid, &def, cell, fovkit_view_is_seen(view, cell.x, cell.y),
                         TCOD_map_is_in_fov(expected, cell.x, cell.y));
        fovkit_view_destroy(view);
        TCOD_map_delete(expected);
        fovkit_grid_destroy(grid);
    }
    fovkit_context_destroy(context);
}

static void shadow_equals_fov_shadow(void **)
{
    expect_parity(FOVKIT_ALGORITHM_SHADOW, FOV_SHADOW);
    expect_range(FOVKIT_ALGORITHM_SHADOW, FOVKIT_RANGE_CIRCLE, FOV_SHADOW);
}

static void permissive_equals_fov_permissive_8(void **)
{
    expect_parity(FOVKIT_ALGORITHM_PERMISSIVE, FOV_PERMISSIVE_8);
    expect_range(FOVKIT_ALGORITHM_PERMISSIVE, FOVKIT_RANGE_SQUARE, FOV_PERMISSIVE_8);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shadow_equals_fov_shadow),
        cmocka_unit_test(permissive_equals_fov_permissive_8),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
