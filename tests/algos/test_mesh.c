/* The cells of `mesh`, against its definition. */
#include "check/oracle_mesh.h"
#include "support/scene.h"

static fovkit_context *contexts[FOVKIT_VARIANT_COUNT];

static fovkit_view_def mesh_at(double x, double y)
{
    fovkit_view_def def = fovkit_view_def_default();
    def.algorithm = FOVKIT_ALGORITHM_MESH;
    assert_ok(fovkit_view_def_set_position(&def, x, y));
    return def;
}

/* Every tuned variant and the point query must agree with the reference. */
static void expect_everywhere(const fovkit_grid *grid, const fovkit_view_def *def,
                              const fovkit_view *reference)
{
    for (fovkit_variant variant = FOVKIT_VARIANT_PORTABLE; variant < FOVKIT_VARIANT_COUNT;
         variant++) {
        if (!contexts[variant]) continue;
        fovkit_view *view = scene_view(contexts[variant], grid, def);
        scene_expect_same(fovkit_variant_name(variant), grid, def, view, reference);
        fovkit_view_destroy(view);
    }
    FOR_EACH_CELL (cell, grid) {
        bool seen;
        assert_int_equal(fovkit_query_sees(contexts[FOVKIT_VARIANT_AUTO], grid, def, cell, &seen),
                         FOVKIT_OK);
        scene_expect("query", grid, def, cell, seen,
                     fovkit_view_is_seen(reference, cell.x, cell.y));
    }
}

/* Each row is the map, a space, and a `?` for each cell that is not seen. */
static void expect_picture(double x, double y, const char *const *rows)
{
    fovkit_grid *grid = scene_draw(contexts[FOVKIT_VARIANT_AUTO], rows);
    fovkit_view_def def = mesh_at(x, y);
    fovkit_view *view = scene_view(contexts[FOVKIT_VARIANT_REFERENCE], grid, &def);
    FOR_EACH_CELL (cell, grid) {
        bool expected = rows[cell.y][fovkit_grid_width(grid) + 1 + cell.x] != '?';
        scene_expect("oracle", grid, &def, cell, oracle_mesh_sees(grid, &def, cell), expected);
        scene_expect("view", grid, &def, cell, fovkit_view_is_seen(view, cell.x, cell.y), expected);
    }
    expect_everywhere(grid, &def, view);
    fovkit_view_destroy(view);
    fovkit_grid_destroy(grid);
}

#define PICTURE(...) ((const char *const[]){__VA_ARGS__, nullptr})

static void a_ray_may_graze_one_side_but_not_both(void **)
{
    expect_picture(0.5, 0.5, PICTURE(".#.. .#??", ".... ..??", ".... ...?", ".... ...."));
    expect_picture(0.5, 0.5, PICTURE(".#.. .#??", ".... ..??", ".... ...?", "..#. ..#?"));
}

static void a_pinch_hides_floor_but_touches_a_wall(void **)
{
    expect_picture(0.5, 0.5, PICTURE(".#. .#?", "#.. #??", "... ???"));
    expect_picture(0.5, 0.5, PICTURE(".#. .#?", "##. ##?", "... ???"));
    expect_picture(1, 1, PICTURE(".#. ?#?", "#.. #..", "... ?.."));
}

static void a_viewer_on_a_wall_looks_along_it(void **)
{
    expect_picture(0.5, 1, PICTURE("##.#.# ##?#?#", "...... ......"));
    expect_picture(0.5, 1, PICTURE("##.#.# ##?#??", "...#.. ...#??"));
    expect_picture(0.5, 0.5, PICTURE("# #"));
    expect_picture(0, 0, PICTURE(". .", "# #", ". ?"));
}

static int32_t random_offset(uint64_t *seed)
{
    static const int32_t awkward[] = {-128, 128, 0, -127, 127, 64, -64};
    int32_t kind = random_between(seed, 0, COUNT_OF(awkward));
    return kind < (int32_t)COUNT_OF(awkward) ? awkward[kind] : random_between(seed, -128, 128);
}

static void expect_oracle(uint64_t *seed, int32_t width, int32_t height)
{
    fovkit_grid *grid = scene_random_grid(contexts[FOVKIT_VARIANT_AUTO], seed, width, height);
    fovkit_view_def def = mesh_at(0.5, 0.5);
    def.origin = scene_random_cell(grid, seed);
    if (random_between(seed, 0, 2)) {
        def.offset.x = random_offset(seed);
        def.offset.y = random_offset(seed);
    }
    fovkit_view *view = scene_view(contexts[FOVKIT_VARIANT_REFERENCE], grid, &def);
    FOR_EACH_CELL (cell, grid)
        scene_expect("reference", grid, &def, cell, fovkit_view_is_seen(view, cell.x, cell.y),
                     oracle_mesh_sees(grid, &def, cell));
    expect_everywhere(grid, &def, view);
    fovkit_view_destroy(view);
    fovkit_grid_destroy(grid);
}

static void small_maps_match_the_oracle(void **)
{
    uint64_t seed = 1;
    for (int i = 0; i < 6000; i++) {
        int32_t width = random_between(&seed, 1, 14);
        expect_oracle(&seed, width, random_between(&seed, 1, 14));
    }
}

static void maps_of_several_words_match_the_oracle(void **)
{
    uint64_t seed = 2;
    for (int i = 0; i < 120; i++) {
        int32_t wide = random_between(&seed, 54, i % 4 ? 70 : 200);
        int32_t narrow = random_between(&seed, 1, 30);
        expect_oracle(&seed, i % 3 ? wide : narrow, i % 3 ? narrow : wide);
    }
}

/* Fixed point has the least to spare on the longest rays. */
static void the_longest_maps_are_exact(void **)
{
    uint64_t seed = 3;
    for (int i = 0; i < 12; i++) {
        int32_t width = i % 2 ? FOVKIT_MAX_SIDE : 5, height = i % 2 ? 5 : FOVKIT_MAX_SIDE;
        fovkit_grid *grid;
        assert_ok(fovkit_grid_create(contexts[FOVKIT_VARIANT_AUTO], width, height, &grid));
        for (int walls = 0; walls < 6; walls++) {
            fovkit_point cell = scene_random_cell(grid, &seed);
            assert_ok(fovkit_grid_set_wall(grid, cell.x, cell.y, true));
        }
        fovkit_view_def def = mesh_at(2.5, 2.5);
        def.offset.x = random_offset(&seed);
        def.offset.y = random_offset(&seed);
        fovkit_view *reference = scene_view(contexts[FOVKIT_VARIANT_REFERENCE], grid, &def);
        fovkit_view *tuned = scene_view(contexts[FOVKIT_VARIANT_AUTO], grid, &def);
        scene_expect_same("auto", grid, &def, tuned, reference);
        for (int targets = 0; targets < 20; targets++) {
            fovkit_point cell = scene_random_cell(grid, &seed);
            bool seen, expected = oracle_mesh_sees(grid, &def, cell);
            assert_ok(fovkit_query_sees(contexts[FOVKIT_VARIANT_AUTO], grid, &def, cell, &seen));
            scene_expect("query", grid, &def, cell, seen, expected);
            scene_expect("view", grid, &def, cell, fovkit_view_is_seen(tuned, cell.x, cell.y),
                         expected);
        }
        fovkit_view_destroy(tuned);
        fovkit_view_destroy(reference);
        fovkit_grid_destroy(grid);
    }
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_may_graze_one_side_but_not_both),
        cmocka_unit_test(a_pinch_hides_floor_but_touches_a_wall),
        cmocka_unit_test(a_viewer_on_a_wall_looks_along_it),
        cmocka_unit_test(small_maps_match_the_oracle),
        cmocka_unit_test(maps_of_several_words_match_the_oracle),
        cmocka_unit_test(the_longest_maps_are_exact),
    };
    for (fovkit_variant variant = 0; variant < FOVKIT_VARIANT_COUNT; variant++)
        contexts[variant] = context_for(variant, 1);
    int failures = cmocka_run_group_tests(tests, nullptr, nullptr);
    for (fovkit_variant variant = 0; variant < FOVKIT_VARIANT_COUNT; variant++)
        fovkit_context_destroy(contexts[variant]);
    return failures;
}
