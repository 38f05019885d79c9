/* Drawing polygons as masks. */
#include <math.h>
#include <string.h>

#include "support/scene.h"

constexpr int SIDE = 96;

static fovkit_context *context;
static uint8_t pixels[SIDE][SIDE], other_pixels[SIDE][SIDE];
static const fovkit_image image = {pixels[0], SIDE, SIDE, SIDE, FOVKIT_FORMAT_GRAY};
static const fovkit_image other = {other_pixels[0], SIDE, SIDE, SIDE, FOVKIT_FORMAT_GRAY};

static fovkit_view *random_view(const fovkit_grid *grid, uint64_t *seed, fovkit_view_def *def)
{
    *def = scene_random_viewer(grid, seed, FOVKIT_ALGORITHM_MESH);
    scene_random_options(def, seed);
    def->output = FOVKIT_OUTPUT_BOTH;
    return scene_view(context, grid, def);
}

static double area_drawn(const fovkit_raster_def *def)
{
    double sum = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            sum += pixels[y][x] / 255.0;
    return sum / def->scale_x / def->scale_y;
}

static void a_pixel_a_cell_gives_the_floor_seen(void **)
{
    uint64_t seed = 1;
    for (int i = 0; i < 500; i++) {
        fovkit_grid *grid = scene_random_grid(context, &seed, 45, 40);
        fovkit_view_def def = scene_random_viewer(grid, &seed, FOVKIT_ALGORITHM_MESH);
        def.output = FOVKIT_OUTPUT_BOTH;
        def.range = i % 4;
        if (i % 3 == 0) def.offset = (fovkit_point){i % 255 - 127, 127 - i % 251};
        fovkit_view *view = scene_view(context, grid, &def);
        assert_ok(fovkit_view_rasterize(context, view, nullptr, &image));
        FOR_EACH_CELL (cell, grid) {
            if (cell.x == def.origin.x && cell.y == def.origin.y) continue;
            scene_expect("mask", grid, &def, cell, pixels[cell.y][cell.x] == 255,
                         fovkit_view_is_seen(view, cell.x, cell.y) &&
                             !fovkit_grid_is_wall(grid, cell.x, cell.y));
        }
        fovkit_view_destroy(view);
        fovkit_grid_destroy(grid);
    }
}

/* One pixel, drawn again as a whole image of hard pixels, must have the same mean. */
static void expect_share_of_area(const fovkit_view *view, const fovkit_raster_def *soft, int x,
                                 int y, int level, int tolerance)
{
    fovkit_raster_def hard = {
        {soft->corner.x + x / soft->scale_x, soft->corner.y + y / soft->scale_y},
        soft->scale_x * SIDE,
        soft->scale_y * SIDE,
        false,
        false};
    assert_ok(fovkit_view_rasterize(context, view, &hard, &image));
    double share = area_drawn(&hard) * soft->scale_x * soft->scale_y;
    assert_true(fabs(level - 255 * share) < tolerance);
}

static void a_soft_pixel_is_its_share_of_area(void **)
{
    uint64_t seed = 2;
    for (int i = 0; i < 150; i++) {
        fovkit_grid *grid = scene_random_grid(context, &seed, 30, 30);
        fovkit_view_def def;
        fovkit_view *view = random_view(grid, &seed, &def);
        def.radius = FOVKIT_RADIUS_UNLIMITED;
        assert_ok(fovkit_view_compute(context, grid, &def, view));
        fovkit_raster_def soft = {{-0.3, 2.6}, 0.7 + i % 5, 0.9 + i % 4, .antialias = true};
        assert_ok(fovkit_view_rasterize(context, view, &soft, &other));
        for (int at = 0, tried = 0; at < SIDE * SIDE && tried < 12; at += 7) {
            int x = at % SIDE, y = at / SIDE, level = other_pixels[y][x];
            if (level % 255 == 0 && at % 1001 != 0) continue;
            expect_share_of_area(view, &soft, x, y, level, 3);
            tried++;
        }
        fovkit_view_destroy(view);
        fovkit_grid_destroy(grid);
    }
}

static void range_shapes_have_their_areas(void **)
{
    const double pi = acos(-1), areas[] = {pi * 100, pi * 110.25, 400, 200};
    fovkit_grid *grid;
    assert_ok(fovkit_grid_create(context, 40, 40, &grid));
    fovkit_view_def def = fovkit_view_def_default();
    def.algorithm = FOVKIT_ALGORITHM_MESH;
    def.output = FOVKIT_OUTPUT_POLYGON;
    def.radius = 10;
    assert_ok(fovkit_view_def_set_position(&def, 20.3, 19.9));
    for (def.range = 0; def.range <= FOVKIT_RANGE_DIAMOND; def.range++) {
        fovkit_view *view = scene_view(context, grid, &def);
        fovkit_raster_def soft = {{7.1, 8.2}, 3.3, 2.1, .antialias = true};
        assert_ok(fovkit_view_rasterize(context, view, &soft, &image));
        assert_true(fabs(area_drawn(&soft) / areas[def.range] - 1) < 0.003);
        /* The round range touches the polygon's square, and there the two shares are multiplied. */
        memcpy(other_pixels, pixels, sizeof pixels);
        for (int x = 0; x < SIDE && def.range != FOVKIT_RANGE_ROUND; x++)
            for (int y = 0; y < SIDE && other_pixels[y][x] < 255; y++)
                if (other_pixels[y][x])
                    expect_share_of_area(view, &soft, x, y, other_pixels[y][x], 10);
        fovkit_view_destroy(view);
    }
    fovkit_grid_destroy(grid);
}

/* Part of an image, drawn alone, upside down and merged, changes only that part and only upward. */
static void a_part_matches_the_whole(void **)
{
    uint64_t seed = 3;
    for (int i = 0; i < 200; i++) {
        fovkit_grid *grid = scene_random_grid(context, &seed, 20, 20);
        fovkit_view_def def;
        fovkit_view *view = random_view(grid, &seed, &def);
        fovkit_raster_def placed = {{-2, -2}, 4, 4, .antialias = i % 2};
        assert_ok(fovkit_view_rasterize(context, view, &placed, &other));

        constexpr int LEFT = 21;
        constexpr int TOP = 14;
        constexpr int WIDTH = 37;
        constexpr int HEIGHT = 50;
        constexpr int DIM = 100;
        fovkit_image part = {&pixels[SIDE - 1 - TOP][LEFT], WIDTH, HEIGHT, -SIDE,
                             FOVKIT_FORMAT_GRAY};
        placed.corner = (fovkit_vertex){LEFT / 4.0 - 2, TOP / 4.0 - 2};
        placed.merge = true;
        memset(pixels, DIM, sizeof pixels);
        assert_ok(fovkit_view_rasterize(context, view, &placed, &part));
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                bool inside = x >= LEFT && x < LEFT + WIDTH && y >= TOP && y < TOP + HEIGHT;
                int expected = inside && other_pixels[y][x] > DIM ? other_pixels[y][x] : DIM;
                assert_in_range(pixels[SIDE - 1 - y][x], expected - inside, expected + inside);
            }
        }
        fovkit_view_destroy(view);
        fovkit_grid_destroy(grid);
    }
}

static void bad_arguments_are_refused(void **)
{
    fovkit_grid *grid;
    assert_ok(fovkit_grid_create(context, 4, 4, &grid));
    fovkit_view_def def = fovkit_view_def_default();
    fovkit_view *view = scene_view(context, grid, &def);
    assert_int_equal(fovkit_view_rasterize(context, view, nullptr, &image),
                     FOVKIT_ERROR_NO_POLYGON);
    def.algorithm = FOVKIT_ALGORITHM_MESH;
    def.output = FOVKIT_OUTPUT_POLYGON;
    assert_ok(fovkit_view_compute(context, grid, &def, view));

    const struct {
        fovkit_raster_def def;
        fovkit_status status;
    } cases[] = {
        {{{NAN, 0}, 1, 1, false, false}, FOVKIT_ERROR_NOT_FINITE},
        {{{0, 0}, 1, INFINITY, false, false}, FOVKIT_ERROR_NOT_FINITE},
        {{{0, 0}, 0, 1, false, false}, FOVKIT_ERROR_SETTING},
        {{{0, 0}, 1, -1, false, false}, FOVKIT_ERROR_SETTING},
        {{{-1e308, 1e308}, 32768, 32768, true, false}, FOVKIT_OK},
        {{{0, -1e308}, 32768, 32768, true, false}, FOVKIT_OK},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(fovkit_view_rasterize(context, view, &cases[i].def, &image),
                         cases[i].status);
    assert_true(area_drawn(&cases[0].def) == 0);
    fovkit_image coloured = {pixels[0], 4, 4, 16, FOVKIT_FORMAT_RGBA};
    assert_int_equal(fovkit_view_rasterize(context, view, nullptr, &coloured), FOVKIT_ERROR_FORMAT);
    assert_int_equal(fovkit_view_rasterize(context, view, nullptr, nullptr), FOVKIT_ERROR_NULL);
    fovkit_view_destroy(view);
    fovkit_grid_destroy(grid);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pixel_a_cell_gives_the_floor_seen),
        cmocka_unit_test(a_soft_pixel_is_its_share_of_area),
        cmocka_unit_test(range_shapes_have_their_areas),
        cmocka_unit_test(a_part_matches_the_whole),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    context = context_for(FOVKIT_VARIANT_AUTO, 1);
    int failures = cmocka_run_group_tests(tests, nullptr, nullptr);
    fovkit_context_destroy(context);
    return failures;
}
