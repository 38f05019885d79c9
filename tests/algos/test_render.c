/* The bytes of the fog's picture: against the reference, the kernels and the formulas. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "render_stage.h"
#include "support/scene.h"

/* A renderer, and what a game would keep of its output. */
typedef struct player {
    fovkit_context *context;
    fovkit_renderer *renderer;
    fovkit_image uploaded;
} player;

static fovkit_viewport random_viewport(const stage *on, int32_t upsample, uint64_t *seed)
{
    static const double zooms[] = {0.3, 0.5, 0.51, 1, 1.25, 8, 19.7};
    int32_t x = random_between(seed, -20, on->width * upsample * 3 / 4);
    int32_t y = random_between(seed, -20, on->height * upsample * 3 / 4);
    fovkit_viewport viewport = {(double)x / upsample, (double)y / upsample, upsample, upsample};
    if (random_between(seed, 0, 1)) return viewport;
    viewport.x += random_between(seed, 0, 99) / 100.0;
    viewport.y += random_between(seed, 0, 99) / 100.0;
    viewport.cell_width *= zooms[random_between(seed, 0, COUNT_OF(zooms) - 1)];
    viewport.cell_height *= zooms[random_between(seed, 0, COUNT_OF(zooms) - 1)];
    return viewport;
}

/* Draws a frame with each player. The first is the reference, and the last takes turns with the
 * contexts of all the others. */
static void draw_alike(const stage *on, player *players, int32_t count, int32_t upsample,
                       uint64_t *seed)
{
    double seconds = random_between(seed, 0, 4) / 50.0;
    fovkit_viewport viewport = random_viewport(on, upsample, seed);
    int32_t width = random_between(seed, 1, 300), height = random_between(seed, 1, 70);
    fovkit_format format = random_between(seed, 0, 1) ? FOVKIT_FORMAT_RGBA : FOVKIT_FORMAT_BGRA;
    players[count - 1].context = players[random_between(seed, 0, count - 2)].context;
    fovkit_image expected = {};
    for (player *each = players; each < players + count; each++) {
        fovkit_image frame = random_image(width, height, format, *seed);
        assert_ok(
            fovkit_renderer_composite(each->context, each->renderer, seconds, &viewport, &frame));
        fovkit_texture texture;
        assert_ok(fovkit_renderer_texture(each->context, each->renderer, 0, each->uploaded.format,
                                          &texture));
        upload(&texture.image, texture.dirty, &each->uploaded);
        if (each == players) {
            expected = frame;
            continue;
        }
        if (greatest_difference(&each->uploaded, &players[0].uploaded) ||
            memcmp(frame.pixels, expected.pixels, frame.stride * height) != 0)
            fail_msg("player %d differs on a %dx%d map at upsample %d; the seed is now %llu",
                     (int)(each - players), on->width, on->height, upsample,
                     (unsigned long long)*seed);
        free(frame.pixels);
    }
    free(expected.pixels);
}

static void play_alike(uint64_t seed, bool polygons)
{
    fovkit_renderer_def def = stage_random_settings(&seed);
    /* The reference is slow at wide spreads. */
    int32_t pixels = def.spread > 1 ? 100 : 280,
            width = random_between(&seed, 1, pixels / def.upsample);
    stage on = stage_open(width, random_between(&seed, 1, pixels / 3 / def.upsample), &seed);
    fovkit_format format = (fovkit_format)random_between(&seed, 0, 2);
    player players[FOVKIT_VARIANT_COUNT];
    int32_t count = 0;
    for (fovkit_variant variant = FOVKIT_VARIANT_REFERENCE; variant <= FOVKIT_VARIANT_COUNT;
         variant++) {
        fovkit_context *context = context_for(variant, 1);
        if (!context && variant != FOVKIT_VARIANT_COUNT) continue;
        players[count++] =
            (player){context, stage_renderer(&on, &def),
                     random_image(on.width * def.upsample, on.height * def.upsample, format, 1)};
    }
    for (int32_t frame = 0; frame < 10; frame++) {
        if (frame % 3 != 2) stage_change(&on, &seed, polygons);
        if (frame == 6) {
            def.team = random_between(&seed, 0, 1);
            def.explored = (uint8_t)(def.explored + random_between(&seed, 0, 1) * 50);
            def.composite.color.b ^= 64;
            for (int32_t i = 0; i < count; i++)
                assert_ok(fovkit_renderer_configure(players[i].renderer, &def));
        }
        draw_alike(&on, players, count, def.upsample, &seed);
    }
    for (int32_t i = 0; i < count; i++) {
        fovkit_renderer_destroy(players[i].renderer);
        free(players[i].uploaded.pixels);
        if (i < count - 1) fovkit_context_destroy(players[i].context);
    }
    stage_close(&on);
}

static void every_variant_equals_the_reference(void **)
{
    for (uint64_t seed = 0; seed < 100; seed++)
        play_alike(seed, seed % 4 == 0);
}

/* Of frames that are large enough to be split over threads, aligned and scaled by turns. */
static uint64_t hash_frames(int32_t threads, bool polygons)
{
    uint64_t seed = 5, hash = 0;
    stage on = stage_open(150, 130, &seed);
    fovkit_context *context = context_for(FOVKIT_VARIANT_AUTO, threads);
    fovkit_renderer *renderer = stage_renderer(&on, nullptr);
    for (int32_t i = 0; i < 12; i++) {
        stage_change(&on, &seed, polygons);
        fovkit_image frame = random_image(600, i % 2 ? 520 : 700, FOVKIT_FORMAT_RGBA, 1);
        assert_ok(fovkit_renderer_composite(context, renderer, 0.05, nullptr, &frame));
        for (ptrdiff_t byte = 0; byte < frame.stride * frame.height; byte++)
            hash = hash * 31 + frame.pixels[byte];
        free(frame.pixels);
    }
    fovkit_renderer_destroy(renderer);
    fovkit_context_destroy(context);
    stage_close(&on);
    return hash;
}

static void every_machine_and_thread_count_gives_the_same_frames(void **)
{
    for (int32_t threads = 1; threads <= 3; threads++)
        assert_int_equal(hash_frames(threads, false), UINT64_C(0x2e4154e22c6b553a));
    assert_int_equal(hash_frames(3, true), hash_frames(1, true));
}

/* The fog's cells through fovkit_upsample and fovkit_blur. */
static fovkit_image chain_kernels(const stage *on, const fovkit_renderer_def *def)
{
    fovkit_image cells = random_image(on->width, on->height, FOVKIT_FORMAT_GRAY, 1);
    const uint8_t levels[] = {0, def->explored, 255};
    for (int32_t y = 0; y < on->height; y++)
        for (int32_t x = 0; x < on->width; x++)
            *pixel_at(&cells, x, y) = levels[fovkit_fog_at(on->fog, def->team, x, y)];
    fovkit_image image =
        random_image(on->width * def->upsample, on->height * def->upsample, FOVKIT_FORMAT_GRAY, 1);
    assert_ok(fovkit_upsample(on->context, &cells, def->upsample, &image));
    assert_ok(fovkit_blur(on->context, &image, &(fovkit_blur_def){def->spread, 1}, &image));
    free(cells.pixels);
    return image;
}

static void the_picture_is_within_two_levels_of_the_kernels(void **)
{
    for (uint64_t run = 0; run < 200; run++) {
        uint64_t seed = run;
        fovkit_renderer_def def = stage_random_settings(&seed);
        if (run % 2) def.spread = (float)random_between(&seed, 0, 400) / 100;
        int32_t width = random_between(&seed, 1, 140);
        stage on = stage_open(width, random_between(&seed, 1, 40), &seed);
        fovkit_renderer *renderer = stage_renderer(&on, &def);
        for (int32_t frame = 0; frame < 4; frame++) {
            for (int32_t i = 0; frame % 2 && i < on.width * on.height / 3; i++) {
                int32_t cell = random_between(&seed, 0, on.width * on.height - 1);
                fovkit_rect speck = {cell % on.width, cell / on.width, 1, 1};
                assert_ok(fovkit_fog_reveal_rect(on.fog, 0, speck, 1, nullptr));
            }
            stage_change(&on, &seed, false);
            fovkit_image chained = chain_kernels(&on, &def);
            fovkit_image fused = stage_draw(&on, renderer, INFINITY).image;
            assert_in_range(greatest_difference(&fused, &chained), 0, 2);
            free(chained.pixels);
        }
        fovkit_renderer_destroy(renderer);
        stage_close(&on);
    }
}

static void an_aligned_frame_equals_the_composite_kernel(void **)
{
    for (uint64_t run = 0; run < 30; run++) {
        uint64_t seed = run;
        fovkit_renderer_def def = stage_random_settings(&seed);
        stage on = stage_open(90, 40, &seed);
        for (int32_t i = 0; i < 4; i++)
            stage_change(&on, &seed, false);
        fovkit_renderer *renderer = stage_renderer(&on, &def);
        fovkit_image fog = stage_draw(&on, renderer, 0).image;
        fovkit_format format = run % 2 ? FOVKIT_FORMAT_RGBA : FOVKIT_FORMAT_BGRA;
        fovkit_image frame = random_image(fog.width, fog.height, format, run);
        fovkit_image expected = random_image(fog.width, fog.height, format, run);
        fovkit_image bottom_up = {pixel_at(&frame, 0, fog.height - 1), fog.width, fog.height,
                                  -frame.stride, format};
        fog.pixels = pixel_at(&fog, 0, fog.height - 1);
        fog.stride = -fog.stride;
        assert_ok(fovkit_composite(on.context, &expected, &fog, &def.composite, &expected));
        assert_ok(fovkit_renderer_composite(on.context, renderer, 0, nullptr, &bottom_up));
        assert_int_equal(greatest_difference(&frame, &expected), 0);
        free(frame.pixels);
        free(expected.pixels);
        fovkit_renderer_destroy(renderer);
        stage_close(&on);
    }
}

/* The image between its pixels' centres, in real numbers. */
static double bilinear(const fovkit_image *image, double x, double y)
{
    x = fmin(fmax(x - 0.5, 0), image->width - 1);
    y = fmin(fmax(y - 0.5, 0), image->height - 1);
    double sum = 0;
    for (int32_t row = (int32_t)y; row <= (int32_t)ceil(y); row++)
        for (int32_t column = (int32_t)x; column <= (int32_t)ceil(x); column++)
            sum += *pixel_at(image, column, row) * (1 - fabs(x - column)) * (1 - fabs(y - row));
    return sum;
}

/* Black fog over a white frame shows the samples themselves, so a seam would show too. */
static void a_viewport_samples_the_image_up_to_the_edge_of_the_map(void **)
{
    uint64_t seed = 3;
    stage on = stage_open(40, 20, &seed);
    assert_ok(fovkit_fog_set_explored(on.fog, 0, (fovkit_rect){0, 0, 40, 20}, true));
    fovkit_renderer *renderer = stage_renderer(&on, nullptr);
    fovkit_image frame = random_image(200, 120, FOVKIT_FORMAT_RGBA, 1);
    for (int32_t run = 0; run < 60; run++) {
        stage_change(&on, &seed, false);
        fovkit_viewport view = random_viewport(&on, 4, &seed);
        view.x += 1e-4; /* keeps pixel centres off the map's very edge */
        view.y += 1e-4;
        memset(frame.pixels, 255, frame.stride * frame.height);
        assert_ok(fovkit_renderer_composite(on.context, renderer, 0.1, &view, &frame));
        fovkit_image image = stage_draw(&on, renderer, 0).image;
        for (int32_t i = 0; i < frame.width * frame.height; i++) {
            int32_t column = i % frame.width, row = i / frame.width;
            double x = view.x + (column + 0.5) / view.cell_width;
            double y = view.y + (row + 0.5) / view.cell_height;
            bool on_map = x >= 0 && x < on.width && y >= 0 && y < on.height;
            double expected = on_map ? bilinear(&image, 4 * x, 4 * y) : 255;
            assert_true(fabs(*pixel_at(&frame, column, row) - expected) < 1.25);
        }
    }
    free(frame.pixels);
    fovkit_renderer_destroy(renderer);
    stage_close(&on);
}

static void a_polygon_is_drawn_less_what_is_hidden_and_with_its_walls(void **)
{
    stage on = stage_open(80, 24, nullptr);
    assert_ok(fovkit_fog_set_wall(on.fog, 64, 9, true));
    assert_ok(fovkit_fog_set_brush(on.fog, 58, 12, 1));
    fovkit_viewer_def def = fovkit_viewer_def_default();
    def.view.algorithm = FOVKIT_ALGORITHM_MESH;
    def.view.output = FOVKIT_OUTPUT_POLYGON;
    def.view.radius = 9;
    fovkit_viewer viewer;
    assert_ok(fovkit_fog_add_viewer(on.fog, &def, &viewer));
    fovkit_renderer_def settings = fovkit_renderer_def_default();
    settings.spread = 0;
    settings.explored = 0;
    fovkit_renderer *renderer = stage_renderer(&on, &settings);
    fovkit_view *view;
    assert_ok(fovkit_view_create(on.context, &view));
    fovkit_image expected = random_image(320, 96, FOVKIT_FORMAT_GRAY, 1);

    /* Steps this small leave most cells as they were. */
    for (int32_t step = 0; step < 20; step++) {
        assert_ok(fovkit_view_def_set_position(&def.view, 60.2 + step * 0.05, 11.4));
        assert_ok(fovkit_fog_set_viewer(on.fog, viewer, &def));
        assert_ok(fovkit_fog_update(on.context, on.fog, nullptr));
        assert_ok(fovkit_view_compute(on.context, fovkit_fog_grid(on.fog), &def.view, view));
        fovkit_raster_def raster = {.scale_x = 4, .scale_y = 4, .antialias = true};
        assert_ok(fovkit_view_rasterize(on.context, view, &raster, &expected));
        for (int32_t y = 0; y < 4; y++) {
            memset(pixel_at(&expected, 64 * 4, 9 * 4 + y), 255, 4);
            memset(pixel_at(&expected, 58 * 4, 12 * 4 + y), 0, 4);
        }
        fovkit_image drawn = stage_draw(&on, renderer, INFINITY).image;
        assert_in_range(greatest_difference(&drawn, &expected), 0, 1);
    }
    free(expected.pixels);
    fovkit_view_destroy(view);
    fovkit_renderer_destroy(renderer);
    stage_close(&on);
}

/* A sliver of a polygon can reach far past the last cell whose centre it holds. */
static void no_part_of_a_polygon_is_lost(void **)
{
    for (uint64_t run = 0; run < 300; run++) {
        uint64_t seed = run;
        stage on = stage_open(90, 40, &seed);
        const fovkit_grid *grid = fovkit_fog_grid(on.fog);
        fovkit_viewer_def def = fovkit_viewer_def_default();
        def.view = scene_random_viewer(grid, &seed,
                                       run % 3 ? FOVKIT_ALGORITHM_MESH : FOVKIT_ALGORITHM_RAYCAST);
        scene_random_options(&def.view, &seed);
        def.view.output = FOVKIT_OUTPUT_BOTH;
        assert_ok(fovkit_fog_add_viewer(on.fog, &def, &(fovkit_viewer){}));
        fovkit_renderer *renderer = stage_renderer(&on, &(fovkit_renderer_def){.upsample = 2});
        stage_draw(&on, renderer, 0);
        assert_ok(fovkit_fog_update(on.context, on.fog, nullptr));
        fovkit_image drawn = stage_draw(&on, renderer, 0).image;

        fovkit_view *view = scene_view(on.context, grid, &def.view);
        fovkit_image least = random_image(drawn.width, drawn.height, FOVKIT_FORMAT_GRAY, 1);
        fovkit_raster_def raster = {.scale_x = 2, .scale_y = 2, .antialias = true};
        assert_ok(fovkit_view_rasterize(on.context, view, &raster, &least));
        for (int32_t y = 0; y < drawn.height; y++)
            for (int32_t x = 0; x < drawn.width; x++)
                if (*pixel_at(&drawn, x, y) + 1 < *pixel_at(&least, x, y))
                    fail_msg("seed %d lacks pixel %d,%d", (int)run, x, y);
        free(least.pixels);
        fovkit_view_destroy(view);
        fovkit_renderer_destroy(renderer);
        stage_close(&on);
    }
}

static void the_picture_does_not_depend_on_the_way_there(void **)
{
    for (uint64_t run = 0; run < 20; run++) {
        uint64_t seed = run;
        fovkit_renderer_def def = stage_random_settings(&seed);
        stage on = stage_open(135, 45, &seed);
        fovkit_renderer *old = stage_renderer(&on, &def);
        for (int32_t frame = 0; frame < 30; frame++) {
            stage_change(&on, &seed, frame > 3);
            fovkit_renderer *fresh = stage_renderer(&on, &def);
            fovkit_image expected = stage_draw(&on, fresh, 0).image;
            fovkit_image drawn = stage_draw(&on, old, INFINITY).image;
            assert_int_equal(greatest_difference(&drawn, &expected), 0);
            fovkit_renderer_destroy(fresh);
        }
        fovkit_renderer_destroy(old);
        stage_close(&on);
    }
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_variant_equals_the_reference),
        cmocka_unit_test(every_machine_and_thread_count_gives_the_same_frames),
        cmocka_unit_test(the_picture_is_within_two_levels_of_the_kernels),
        cmocka_unit_test(an_aligned_frame_equals_the_composite_kernel),
        cmocka_unit_test(a_viewport_samples_the_image_up_to_the_edge_of_the_map),
        cmocka_unit_test(a_polygon_is_drawn_less_what_is_hidden_and_with_its_walls),
        cmocka_unit_test(no_part_of_a_polygon_is_lost),
        cmocka_unit_test(the_picture_does_not_depend_on_the_way_there),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
