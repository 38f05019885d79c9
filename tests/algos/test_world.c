/* Grids from world geometry. */
#include <math.h>

#include "support/scene.h"

static const fovkit_world tenths = {0.1, {-0.3, -0.2}}, unit = {1, {0, 0}};

static int make_context(void **state)
{
    *state = context_for(FOVKIT_VARIANT_AUTO, 1);
    return 0;
}

static int free_context(void **state)
{
    fovkit_context_destroy(*state);
    return 0;
}

static fovkit_grid *floor_grid(void **state, int32_t width, int32_t height)
{
    fovkit_grid *grid;
    assert_ok(fovkit_grid_create(*state, width, height, &grid));
    return grid;
}

/* Frees the grid. */
static void assert_drawn(fovkit_grid *grid, const char *expected)
{
    char drawn[128] = {}, *next = drawn;
    FOR_EACH_CELL (cell, grid) {
        if (cell.x == 0 && cell.y > 0) *next++ = ' ';
        *next++ = fovkit_grid_is_wall(grid, cell.x, cell.y) ? '#' : '.';
    }
    assert_string_equal(drawn, expected);
    fovkit_grid_destroy(grid);
}

static void coordinates_convert_both_ways(void **)
{
    fovkit_point cell;
    assert_ok(fovkit_world_to_cell(&tenths, (fovkit_vertex){-0.31, 0.1}, &cell));
    assert_true(cell.x == -1 && cell.y == 3);
    for (int32_t i = -500; i <= 500; i++) {
        assert_ok(fovkit_world_to_cell(
            &tenths, fovkit_world_from_cell(&tenths, (fovkit_point){i, -i}), &cell));
        assert_true(cell.x == i && cell.y == -i);
        assert_ok(fovkit_world_to_cell(
            &tenths, fovkit_world_from_map(&tenths, (fovkit_vertex){i, -i}), &cell));
        assert_true(cell.x == i && cell.y == -i);
    }
}

static void shapes_take_the_cells_that_they_overlap(void **state)
{
    fovkit_grid *grid = floor_grid(state, 5, 4);
    assert_ok(fovkit_grid_set_box(grid, &tenths, (fovkit_vertex){-0.05, 0},
                                  (fovkit_vertex){0.2f, 0.3f}, 90, true));
    assert_ok(
        fovkit_grid_set_box(grid, &unit, (fovkit_vertex){-1, 2}, (fovkit_vertex){2, 40}, 0, true));
    assert_ok(fovkit_grid_set_circle(grid, &unit, (fovkit_vertex){2.5, 2.5}, 0, false));
    assert_drawn(grid, "..... .###. .#.#. .....");

    grid = floor_grid(state, 6, 5);
    assert_ok(fovkit_grid_set_circle(grid, &unit, (fovkit_vertex){2.5, 2.5}, 1.55, true));
    assert_drawn(grid, "..#... .###.. #####. .###.. ..#...");

    grid = floor_grid(state, 5, 4);
    const fovkit_vertex notched[] = {{0, 0}, {5, 0}, {5, 3}, {4, 3},
                                     {4, 1}, {1, 1}, {3, 3}, {0, 3}};
    assert_ok(fovkit_grid_set_polygon(grid, &unit, notched, COUNT_OF(notched), true));
    assert_drawn(grid, "##### ##..# ###.# .....");

    grid = floor_grid(state, 4, 4);
    assert_ok(
        fovkit_grid_set_segment(grid, &unit, (fovkit_vertex){-9, -9}, (fovkit_vertex){2, 2}, true));
    assert_drawn(grid, "#... ##.. .##. ....");
}

/* Whether floor leads from the cell to the map's edge, diagonally too. Fills what it passes. */
static bool escapes(fovkit_grid *grid, int32_t x, int32_t y)
{
    if (x < 0 || y < 0 || x >= fovkit_grid_width(grid) || y >= fovkit_grid_height(grid))
        return true;
    if (fovkit_grid_is_wall(grid, x, y)) return false;
    fovkit_grid_set_wall(grid, x, y, true);
    for (int i = 0; i < 9; i++)
        if (escapes(grid, x + i % 3 - 1, y + i / 3 - 1)) return true;
    return false;
}

static void a_ring_of_thin_walls_has_no_gap(void **state)
{
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        fovkit_grid *grid = floor_grid(state, 31, 31);
        fovkit_vertex ring[7];
        /* Whole cells run along edges and through corners. */
        double grain = round & 1 ? 1 : 1 / 64.0;
        for (size_t i = 0; i < COUNT_OF(ring); i++) {
            double angle = 0.9 * (double)i + round;
            double radius = random_between(&seed, 500, 1300) / 100.0;
            ring[i] = (fovkit_vertex){grain * floor((15.5 + radius * cos(angle)) / grain),
                                      grain * floor((15.5 + radius * sin(angle)) / grain)};
        }
        for (size_t i = 0; i < COUNT_OF(ring); i++) {
            fovkit_vertex a = ring[i], b = ring[(i + 1) % COUNT_OF(ring)];
            fovkit_vertex middle = {(a.x + b.x) / 2, (a.y + b.y) / 2};
            /* Boxes overlap a little, as a level's walls do. */
            fovkit_vertex size = {hypot(b.x - a.x, b.y - a.y) + (round % 3 == 1 ? 0.02 : 0), 0.02};
            double degrees = atan2(b.y - a.y, b.x - a.x) * 45 / atan(1);
            assert_ok(round % 3 == 1 ? fovkit_grid_set_box(grid, &unit, middle, size, degrees, true)
                      : round % 3    ? fovkit_grid_set_polygon(
                                           grid, &unit, (fovkit_vertex[]){a, middle, b}, 3, true)
                                     : fovkit_grid_set_segment(grid, &unit, a, b, true));
        }
        assert_false(fovkit_grid_is_wall(grid, 15, 15));
        if (escapes(grid, 15, 15)) fail_msg("round %d has a gap", round);
        fovkit_grid_destroy(grid);
    }
}

static bool crosses_zero(void *user, fovkit_vertex low, fovkit_vertex high)
{
    ++*(int *)user;
    return low.x < 0.01 && high.x > 0.01;
}

static void a_survey_asks_about_each_cell_of_its_area(void **state)
{
    fovkit_grid *grid = scene_draw(*state, (const char *[]){"#....", "#....", "#....", nullptr});
    int calls = 0;
    assert_ok(fovkit_grid_survey(grid, &tenths, &(fovkit_rect){-3, 1, INT32_MAX, INT32_MAX},
                                 crosses_zero, &calls));
    assert_int_equal(calls, 10);
    assert_drawn(grid, "#.... ...#. ...#.");
}

static void bad_numbers_change_nothing(void **state)
{
    fovkit_grid *grid = floor_grid(state, 2, 2);
    fovkit_vertex one = {1, 1};
    assert_int_equal(fovkit_grid_set_segment(grid, &unit, one, (fovkit_vertex){NAN, 0}, true),
                     FOVKIT_ERROR_NOT_FINITE);
    assert_int_equal(fovkit_grid_set_segment(grid, &unit, one, (fovkit_vertex){1e300, 0}, true),
                     FOVKIT_ERROR_OFF_MAP);
    assert_int_equal(fovkit_grid_set_box(grid, &unit, one, one, INFINITY, true),
                     FOVKIT_ERROR_NOT_FINITE);
    assert_int_equal(fovkit_grid_set_circle(grid, &unit, one, -1, true), FOVKIT_ERROR_RADIUS);
    assert_int_equal(fovkit_grid_set_circle(grid, &(fovkit_world){}, one, 1, true),
                     FOVKIT_ERROR_SETTING);
    assert_drawn(grid, ".. ..");
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coordinates_convert_both_ways),
        cmocka_unit_test(shapes_take_the_cells_that_they_overlap),
        cmocka_unit_test(a_ring_of_thin_walls_has_no_gap),
        cmocka_unit_test(a_survey_asks_about_each_cell_of_its_area),
        cmocka_unit_test(bad_numbers_change_nothing),
    };
    return cmocka_run_group_tests(tests, make_context, free_context);
}
