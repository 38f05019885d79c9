/* Every variant against the reference, and the reference against its oracle. */
#include "check/oracle.h"
#include "support/scene.h"

typedef struct variants {
    fovkit_context *contexts[FOVKIT_VARIANT_COUNT];
    /* Reused throughout, so that anything left over from an earlier view shows. */
    fovkit_view *views[FOVKIT_VARIANT_COUNT];
} variants;

static int make_variants(void **state)
{
    variants *all = test_calloc(1, sizeof *all);
    for (fovkit_variant variant = FOVKIT_VARIANT_REFERENCE; variant < FOVKIT_VARIANT_COUNT;
         variant++) {
        if (!fovkit_routine_has_variant(FOVKIT_ROUTINE_VIEW, variant)) continue;
        all->contexts[variant] = context_for(variant, 1);
        assert_ok(fovkit_view_create(all->contexts[variant], &all->views[variant]));
    }
    *state = all;
    return 0;
}

static int free_variants(void **state)
{
    variants *all = *state;
    for (fovkit_variant variant = 0; variant < FOVKIT_VARIANT_COUNT; variant++) {
        fovkit_view_destroy(all->views[variant]);
        fovkit_context_destroy(all->contexts[variant]);
    }
    test_free(all);
    return 0;
}

/* Returns the reference's view. */
static const fovkit_view *compare_variants(const variants *all, const fovkit_grid *grid,
                                           const fovkit_view_def *def)
{
    const fovkit_view *reference = all->views[FOVKIT_VARIANT_REFERENCE];
    for (fovkit_variant variant = 0; variant < FOVKIT_VARIANT_COUNT; variant++) {
        if (!all->contexts[variant]) continue;
        assert_ok(fovkit_view_compute(all->contexts[variant], grid, def, all->views[variant]));
        if (variant != FOVKIT_VARIANT_REFERENCE)
            scene_expect_same(fovkit_variant_name(variant), grid, def, all->views[variant],
                              reference);
    }
    return reference;
}

/* Mostly small, with one side often near 64, where rows of bits meet. */
static fovkit_grid *random_grid(const variants *all, uint64_t *seed)
{
    int32_t kind = random_between(seed, 0, 7);
    int32_t side = kind < 3 ? random_between(seed, 61, 67) : random_between(seed, 1, 30);
    int32_t other = random_between(seed, 1, kind == 0 ? 67 : 20);
    const fovkit_context *context = all->contexts[FOVKIT_VARIANT_PORTABLE];
    return random_between(seed, 0, 1) ? scene_random_grid(context, seed, side, other)
                                      : scene_random_grid(context, seed, other, side);
}

static void all_variants_equal_the_oracle(void **state)
{
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        fovkit_grid *grid = random_grid(*state, &seed);
        for (fovkit_algorithm algorithm = 0; algorithm < FOVKIT_ALGORITHM_COUNT; algorithm++) {
            if (!oracle_covers(algorithm)) continue;
            fovkit_view_def def = scene_random_viewer(grid, &seed, algorithm);
            def.range = random_between(&seed, FOVKIT_RANGE_CIRCLE, FOVKIT_RANGE_DIAMOND);
            const fovkit_view *view = compare_variants(*state, grid, &def);
            FOR_EACH_CELL (cell, grid)
                scene_expect("oracle", grid, &def, cell, fovkit_view_is_seen(view, cell.x, cell.y),
                             oracle_in_range(&def, cell) && oracle_sees(grid, &def, cell));
        }
        fovkit_grid_destroy(grid);
    }
}

static void all_variants_agree_under_every_option(void **state)
{
    const variants *all = *state;
    uint64_t seed = 2;
    for (int round = 0; round < 600; round++) {
        fovkit_grid *grid = round % 12 ? random_grid(all, &seed)
                                       : scene_random_grid(all->contexts[FOVKIT_VARIANT_PORTABLE],
                                                           &seed, 100 + round / 6, 200 - round / 6);
        for (fovkit_algorithm algorithm = 0; algorithm < FOVKIT_ALGORITHM_COUNT; algorithm++) {
            fovkit_view_def def = scene_random_viewer(grid, &seed, algorithm);
            scene_random_options(&def, &seed);
            compare_variants(all, grid, &def);
        }
        fovkit_grid_destroy(grid);
    }
}

/* Far down a long map, slopes differ by less than a float, or a careless fixed point, can tell. */
static void slopes_stay_exact_on_the_longest_map(void **state)
{
    const variants *all = *state;
    uint64_t seed = 3;
    for (int round = 0; round < 4; round++) {
        bool wide = round & 1;
        fovkit_grid *grid;
        assert_ok(fovkit_grid_create(all->contexts[FOVKIT_VARIANT_PORTABLE],
                                     wide ? FOVKIT_MAX_SIDE : 9, wide ? 9 : FOVKIT_MAX_SIDE,
                                     &grid));
        for (int walls = 0; walls < 12; walls++) {
            fovkit_point wall = scene_random_cell(grid, &seed);
            assert_ok(fovkit_grid_set_wall(grid, wall.x, wall.y, true));
        }
        fovkit_view_def def = fovkit_view_def_default();
        int32_t end = round & 2 ? FOVKIT_MAX_SIDE - 1 : 0;
        def.origin = wide ? (fovkit_point){end, 3} : (fovkit_point){3, end};
        def.algorithm = FOVKIT_ALGORITHM_SHADOW;
        compare_variants(all, grid, &def);
        def.algorithm = FOVKIT_ALGORITHM_SYMMETRIC;
        compare_variants(all, grid, &def);
        fovkit_grid_destroy(grid);
    }
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_variants_equal_the_oracle),
        cmocka_unit_test(all_variants_agree_under_every_option),
        cmocka_unit_test(slopes_stay_exact_on_the_longest_map),
    };
    return cmocka_run_group_tests(tests, make_variants, free_variants);
}
