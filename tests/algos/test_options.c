/* The options and the queries against their definitions, for every algorithm. */
#include <math.h>
#include <stdlib.h>

#include "check/oracle.h"
#include "support/scene.h"

typedef void scene_check(fovkit_context *context, const fovkit_grid *grid, fovkit_view_def def,
                         uint64_t *seed);

/* Runs a check on random maps, for viewers with random options. */
static void for_random_scenes(fovkit_variant variant, int rounds, int32_t side, scene_check *check)
{
    fovkit_context *context = context_for(variant, 1);
    uint64_t seed = (uint64_t)rounds;
    for (int round = 0; context && round < rounds; round++) {
        int32_t most = round % 16 == 15 ? 3 * side : side, width = random_between(&seed, 1, most);
        fovkit_grid *grid =
            scene_random_grid(context, &seed, width, random_between(&seed, 1, most));
        for (fovkit_algorithm algorithm = 0; algorithm < FOVKIT_ALGORITHM_COUNT; algorithm++) {
            fovkit_view_def def = scene_random_viewer(grid, &seed, algorithm);
            scene_random_options(&def, &seed);
            check(context, grid, def, &seed);
        }
        fovkit_grid_destroy(grid);
    }
    fovkit_context_destroy(context);
}

/* Keeps the viewer off its cell's boundary, so that its own cell is the origin. */
static void step_inside(fovkit_view_def *def)
{
    def->offset.x -= def->offset.x / 128;
    def->offset.y -= def->offset.y / 128;
}

static bool is_origin(const fovkit_view_def *def, fovkit_point cell)
{
    return cell.x == def->origin.x && cell.y == def->origin.y;
}

static void check_cone(fovkit_context *context, const fovkit_grid *grid, fovkit_view_def def,
                       uint64_t *)
{
    step_inside(&def);
    fovkit_view_def all_round = def;
    all_round.cone.angle = 360;
    fovkit_view *cone = scene_view(context, grid, &def),
                *full = scene_view(context, grid, &all_round);
    FOR_EACH_CELL (cell, grid) {
        double degrees = 45 / atan(1) *
                         atan2(cell.y - def.origin.y - def.offset.y / 256.0,
                               cell.x - def.origin.x - def.offset.x / 256.0);
        double outside =
            fabs(remainder(degrees - fmod(def.cone.direction, 360), 360)) - def.cone.angle / 2;
        if (outside > 1e-9 && outside < 1e-4) continue; /* the documented tolerance */
        scene_expect("cone", grid, &def, cell, fovkit_view_is_seen(cone, cell.x, cell.y),
                     fovkit_view_is_seen(full, cell.x, cell.y) &&
                         (outside <= 1e-9 || is_origin(&def, cell)));
    }
    fovkit_view_destroy(cone);
    fovkit_view_destroy(full);
}

static void a_cone_is_the_full_view_under_its_mask(void **)
{
    for_random_scenes(FOVKIT_VARIANT_AUTO, 700, 50, check_cone);
}

static void check_turned_cone(fovkit_context *context, const fovkit_grid *grid, fovkit_view_def def,
                              uint64_t *seed)
{
    double turns = ldexp(random_between(seed, -15, 15), random_between(seed, 0, 40));
    def.cone.direction = random_between(seed, 0, 359) + 360 * turns;
    check_cone(context, grid, def, seed);
}

static void a_direction_may_hold_any_number_of_turns(void **)
{
    for_random_scenes(FOVKIT_VARIANT_AUTO, 100, 30, check_turned_cone);
}

static void check_tiling(fovkit_context *context, const fovkit_grid *grid, fovkit_view_def def,
                         uint64_t *seed)
{
    fovkit_view *cones[11];
    int32_t count = random_between(seed, 2, COUNT_OF(cones));
    float angle = 360.0f / (float)count; /* rounded as a game would round it */
    for (int32_t i = 0; i < count; i++) {
        def.cone = (fovkit_cone){angle / 2 + angle * (float)i, angle};
        cones[i] = scene_view(context, grid, &def);
    }
    def.cone.angle = 360;
    fovkit_view *full = scene_view(context, grid, &def);
    FOR_EACH_CELL (cell, grid) {
        bool seen = false;
        for (int32_t i = 0; i < count; i++)
            seen = seen || fovkit_view_is_seen(cones[i], cell.x, cell.y);
        scene_expect("tiling", grid, &def, cell, seen, fovkit_view_is_seen(full, cell.x, cell.y));
    }
    fovkit_view_destroy(full);
    while (count > 0)
        fovkit_view_destroy(cones[--count]);
}

static void cones_that_tile_the_circle_add_up(void **)
{
    for_random_scenes(FOVKIT_VARIANT_AUTO, 150, 40, check_tiling);
}

static bool sees_floor(const fovkit_grid *grid, const fovkit_view_def *def, const fovkit_view *view,
                       int32_t x, int32_t y)
{
    return fovkit_view_is_seen(view, x, y) &&
           (!fovkit_grid_is_wall(grid, x, y) || is_origin(def, (fovkit_point){x, y}));
}

static void check_walls(fovkit_context *context, const fovkit_grid *grid, fovkit_view_def def,
                        uint64_t *)
{
    step_inside(&def);
    def.cone.angle = 360;
    fovkit_view_def plain_def = def;
    plain_def.walls = FOVKIT_WALLS_SEEN;
    if (scene_promises(def.algorithm, FOVKIT_PROMISE_EXACT))
        plain_def.radius = FOVKIT_RADIUS_UNLIMITED;
    fovkit_view *view = scene_view(context, grid, &def),
                *plain = scene_view(context, grid, &plain_def);
    FOR_EACH_CELL (cell, grid) {
        bool expected = fovkit_view_is_seen(plain, cell.x, cell.y);
        if (def.walls != FOVKIT_WALLS_SEEN && fovkit_grid_is_wall(grid, cell.x, cell.y)) {
            int32_t x = cell.x + (cell.x < def.origin.x) - (cell.x > def.origin.x);
            int32_t y = cell.y + (cell.y < def.origin.y) - (cell.y > def.origin.y);
            bool faces = sees_floor(grid, &def, plain, x, y) ||
                         sees_floor(grid, &def, plain, cell.x, y) ||
                         sees_floor(grid, &def, plain, x, cell.y);
            expected = is_origin(&def, cell) || (def.walls == FOVKIT_WALLS_FACING && faces);
        }
        scene_expect("walls", grid, &def, cell, fovkit_view_is_seen(view, cell.x, cell.y),
                     expected && oracle_in_range(&def, cell));
    }
    fovkit_view_destroy(view);
    fovkit_view_destroy(plain);
}

static void wall_rules_and_ranges_follow_their_definitions(void **)
{
    for_random_scenes(FOVKIT_VARIANT_AUTO, 600, 50, check_walls);
}

static void check_queries(fovkit_context *context, const fovkit_grid *grid, fovkit_view_def def,
                          uint64_t *seed)
{
    fovkit_view *view = scene_view(context, grid, &def);
    fovkit_point targets[200] = {{-1, 0}, {INT32_MIN, INT32_MAX}, {0, fovkit_grid_height(grid)}};
    bool answers[COUNT_OF(targets)];
    for (size_t i = 3; i < COUNT_OF(targets); i++)
        targets[i] = scene_random_cell(grid, seed);
    assert_ok(fovkit_query_targets(context, grid, &def, targets, COUNT_OF(targets), answers));
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        bool expected = fovkit_view_is_seen(view, targets[i].x, targets[i].y), seen;
        assert_ok(fovkit_query_sees(context, grid, &def, targets[i], &seen));
        scene_expect("sees", grid, &def, targets[i], seen, expected);
        scene_expect("targets", grid, &def, targets[i], answers[i], expected);
    }
    fovkit_view_destroy(view);
}

static void a_query_equals_membership_in_the_view(void **)
{
    for_random_scenes(FOVKIT_VARIANT_AUTO, 800, 36, check_queries);
    for_random_scenes(FOVKIT_VARIANT_PORTABLE, 60, 30, check_queries);
    for_random_scenes(FOVKIT_VARIANT_REFERENCE, 12, 14, check_queries);
}

static void check_changes(fovkit_context *context, const fovkit_grid *grid, fovkit_view_def def,
                          uint64_t *seed)
{
    fovkit_view_def moved = scene_random_viewer(grid, seed, def.algorithm);
    fovkit_view *before = scene_view(context, grid, &def),
                *after = scene_view(context, grid, &moved);
    fovkit_view *entered = scene_view(context, grid, &def), *left = scene_view(context, grid, &def);
    assert_int_equal(fovkit_query_changes(before, after, after, nullptr), FOVKIT_ERROR_OVERLAP);
    assert_ok(fovkit_query_changes(before, after, entered, left));
    FOR_EACH_CELL (cell, grid) {
        bool was = fovkit_view_is_seen(before, cell.x, cell.y),
             is = fovkit_view_is_seen(after, cell.x, cell.y);
        scene_expect("entered", grid, &def, cell, fovkit_view_is_seen(entered, cell.x, cell.y),
                     is && !was);
        scene_expect("left", grid, &def, cell, fovkit_view_is_seen(left, cell.x, cell.y),
                     was && !is);
    }
    fovkit_view_destroy(before);
    fovkit_view_destroy(after);
    fovkit_view_destroy(entered);
    fovkit_view_destroy(left);
}

static void changes_are_the_two_differences(void **)
{
    for_random_scenes(FOVKIT_VARIANT_AUTO, 64, 60, check_changes);
}

static void sealing_closes_a_diagonal_but_keeps_a_rooms_corner(void **)
{
    fovkit_context *context = context_for(FOVKIT_VARIANT_AUTO, 1);
    fovkit_grid *grid =
        scene_draw(context, (const char *[]){"##...", "#....", "...#.", "..#..", ".....", nullptr});
    for (fovkit_algorithm algorithm = 0; algorithm < FOVKIT_ALGORITHM_COUNT; algorithm++) {
        if (fovkit_algorithm_describe(algorithm)->baseline ||
            !scene_promises(algorithm, FOVKIT_PROMISE_EXACT))
            continue;
        fovkit_view_def def = fovkit_view_def_default();
        def.algorithm = algorithm;
        def.origin = (fovkit_point){1, 1};
        for (int sealed = 0; sealed <= 1; sealed++) {
            def.sealed = sealed;
            fovkit_view *view = scene_view(context, grid, &def);
            bool open = !sealed && !scene_promises(algorithm, FOVKIT_PROMISE_SEALED);
            assert_int_equal(fovkit_view_is_seen(view, 3, 3), open);
            assert_int_equal(fovkit_view_is_seen(view, 4, 4), open);
            assert_true(fovkit_view_is_seen(view, 2, 2) && fovkit_view_is_seen(view, 0, 0));
            fovkit_view_destroy(view);
        }
    }
    fovkit_grid_destroy(grid);
    fovkit_context_destroy(context);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cone_is_the_full_view_under_its_mask),
        cmocka_unit_test(a_direction_may_hold_any_number_of_turns),
        cmocka_unit_test(cones_that_tile_the_circle_add_up),
        cmocka_unit_test(wall_rules_and_ranges_follow_their_definitions),
        cmocka_unit_test(a_query_equals_membership_in_the_view),
        cmocka_unit_test(changes_are_the_two_differences),
        cmocka_unit_test(sealing_closes_a_diagonal_but_keeps_a_rooms_corner),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
