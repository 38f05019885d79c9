/* `permissive` against its definition, and where its fixed point is most strained. */
#include "support/scene.h"

constexpr int SIDE = 8;

/* Follows the line that crosses the antidiagonal of the viewer's cell `start / parts` of the way
 * along, and moves `rise / parts` along each later one. A line enters a cell exactly when it
 * crosses the cell's antidiagonal short of the ends. */
static void follow_line(const fovkit_grid *grid, fovkit_point origin, fovkit_point step,
                        int32_t start, int32_t rise, int32_t parts, bool seen[SIDE][SIDE])
{
    for (int32_t diagonal = 1; diagonal < 2 * SIDE; diagonal++) {
        int32_t along = start + diagonal * rise;
        if (along % parts == 0) continue;
        int32_t x = origin.x + step.x * (diagonal - along / parts);
        int32_t y = origin.y + step.y * (along / parts);
        if (x < 0 || y < 0 || x >= SIDE || y >= SIDE) return;
        seen[y][x] = true;
        if (fovkit_grid_is_wall(grid, x, y)) return;
    }
}

/* A line through two corners has a denominator under 2 * SIDE, so these include every such line,
 * and one between any two of them. */
static void follow_all_lines(const fovkit_grid *grid, fovkit_point origin, bool seen[SIDE][SIDE])
{
    seen[origin.y][origin.x] = true;
    for (int32_t quarter = 0; quarter < 4; quarter++)
        for (int32_t run = 1; run < 4 * SIDE; run++)
            for (int32_t rise = 0; rise <= run; rise++)
                for (int32_t start = 1; start < 2 * run; start++)
                    follow_line(grid, origin,
                                (fovkit_point){quarter & 1 ? -1 : 1, quarter & 2 ? -1 : 1}, start,
                                2 * rise, 2 * run, seen);
}

static void a_cell_is_seen_when_some_line_reaches_it(void **)
{
    fovkit_context *context = context_for(FOVKIT_VARIANT_REFERENCE, 1);
    uint64_t seed = 1;
    for (int round = 0; round < 150; round++) {
        fovkit_grid *grid = scene_random_grid(context, &seed, SIDE, SIDE);
        fovkit_view_def def = scene_random_viewer(grid, &seed, FOVKIT_ALGORITHM_PERMISSIVE);
        def.radius = FOVKIT_RADIUS_UNLIMITED;
        bool seen[SIDE][SIDE] = {};
        follow_all_lines(grid, def.origin, seen);
        fovkit_view *view = scene_view(context, grid, &def);
        FOR_EACH_CELL (cell, grid)
            scene_expect("lines", grid, &def, cell, fovkit_view_is_seen(view, cell.x, cell.y),
                         seen[cell.y][cell.x]);
        fovkit_view_destroy(view);
        fovkit_grid_destroy(grid);
    }
    fovkit_context_destroy(context);
}

/* Compares the tuned view with the reference's, and so many queries with the view. */
static void compare(fovkit_context *tuned, const fovkit_grid *grid, const fovkit_view_def *def,
                    int queries, uint64_t *seed)
{
    fovkit_context *reference = context_for(FOVKIT_VARIANT_REFERENCE, 1);
    fovkit_view *view = scene_view(tuned, grid, def), *expected = scene_view(reference, grid, def);
    scene_expect_same("tuned", grid, def, view, expected);
    for (int i = 0; i < queries; i++) {
        fovkit_point cell = scene_random_cell(grid, seed);
        bool seen;
        assert_ok(fovkit_query_sees(tuned, grid, def, cell, &seen));
        scene_expect("sees", grid, def, cell, seen, fovkit_view_is_seen(view, cell.x, cell.y));
    }
    fovkit_view_destroy(expected);
    fovkit_view_destroy(view);
    fovkit_context_destroy(reference);
}

static void sweep_and_query_equal_the_reference(void **)
{
    fovkit_context *context = context_for(FOVKIT_VARIANT_AUTO, 1);
    uint64_t seed = 2;
    for (int round = 0; round < 3000; round++) {
        int32_t most = round % 20 ? 70 : 300, width = random_between(&seed, 1, most);
        fovkit_grid *grid =
            scene_random_grid(context, &seed, width, random_between(&seed, 1, most));
        fovkit_view_def def = scene_random_viewer(grid, &seed, FOVKIT_ALGORITHM_PERMISSIVE);
        def.range = random_between(&seed, FOVKIT_RANGE_CIRCLE, FOVKIT_RANGE_DIAMOND);
        if (round & 4) scene_random_options(&def, &seed);
        def.sealed = round & 1;
        if (round & 2) def.radius = FOVKIT_RADIUS_UNLIMITED;
        compare(context, grid, &def, 200, &seed);
        fovkit_grid_destroy(grid);
    }
    fovkit_context_destroy(context);
}

static void lines_stay_exact_on_the_longest_map(void **)
{
    fovkit_context *context = context_for(FOVKIT_VARIANT_AUTO, 1);
    uint64_t seed = 3;
    for (int round = 0; round < 12; round++) {
        bool wide = round & 1;
        int32_t across = round < 4 ? 1 : 9, end = round & 2 ? FOVKIT_MAX_SIDE - 1 : 0;
        fovkit_grid *grid;
        assert_ok(fovkit_grid_create(context, wide ? FOVKIT_MAX_SIDE : across,
                                     wide ? across : FOVKIT_MAX_SIDE, &grid));
        for (int walls = 1; walls < 2 * across - 1; walls++) {
            fovkit_point wall = scene_random_cell(grid, &seed);
            assert_ok(fovkit_grid_set_wall(grid, wall.x, wall.y, true));
        }
        fovkit_view_def def = fovkit_view_def_default();
        def.algorithm = FOVKIT_ALGORITHM_PERMISSIVE;
        def.origin = wide ? (fovkit_point){end, across / 2} : (fovkit_point){across / 2, end};
        compare(context, grid, &def, 300, &seed);
        fovkit_grid_destroy(grid);
    }
    fovkit_context_destroy(context);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_is_seen_when_some_line_reaches_it),
        cmocka_unit_test(sweep_and_query_equal_the_reference),
        cmocka_unit_test(lines_stay_exact_on_the_longest_map),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
