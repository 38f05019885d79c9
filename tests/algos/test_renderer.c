/* A renderer over time: fades, textures, memory and errors. */
#include <math.h>
#include <stdlib.h>

#include "render_stage.h"
#include "support/heap.h"

static const fovkit_rect everywhere = {0, 0, 1000, 1000}, nowhere = {-9, -9, 1, 1};

/* The frames until the first pixel reaches a level, which it must then keep. */
static int32_t frames_until(const stage *on, fovkit_renderer *renderer, int32_t rate, int32_t level)
{
    int32_t frames = 1;
    while (*stage_draw(on, renderer, 1.0 / rate).image.pixels != level)
        assert_in_range(++frames, 0, 100 * rate);
    assert_int_equal(*stage_draw(on, renderer, 1.0 / rate).image.pixels, level);
    return frames;
}

static void a_fade_takes_its_time_at_any_frame_rate(void **)
{
    static const int32_t rates[] = {30, 60, 240, 1000};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        stage on = stage_open(4, 4, nullptr);
        fovkit_renderer_def def = fovkit_renderer_def_default();
        def.explored = 0;
        def.reveal_seconds = 0.2;
        def.hide_seconds = 3; /* less than a level a frame, at the higher rates */
        fovkit_renderer *renderer = stage_renderer(&on, &def);
        stage_draw(&on, renderer, 0);
        stage_flash(&on, everywhere);
        assert_int_equal(frames_until(&on, renderer, rates[i], 255), rates[i] / 5);
        stage_flash(&on, nowhere);
        int32_t frames = 3 * rates[i], one_level = frames / 255;
        assert_in_range(frames_until(&on, renderer, rates[i], 0), frames - one_level, frames);
        fovkit_renderer_destroy(renderer);
        stage_close(&on);
    }
}

static void a_fade_turns_round_without_a_jump(void **)
{
    stage on = stage_open(4, 4, nullptr);
    fovkit_renderer_def def = fovkit_renderer_def_default();
    def.reveal_seconds = 0.255;
    def.hide_seconds = 2.55;
    fovkit_renderer *renderer = stage_renderer(&on, &def);
    assert_int_equal(*stage_draw(&on, renderer, 0).image.pixels, 0);
    stage_flash(&on, everywhere);
    assert_int_equal(*stage_draw(&on, renderer, 0.2).image.pixels, 200);
    stage_flash(&on, nowhere);
    assert_int_equal(*stage_draw(&on, renderer, 0).image.pixels, 200);
    assert_int_equal(*stage_draw(&on, renderer, 0.2).image.pixels, 180);
    stage_flash(&on, everywhere);
    assert_int_equal(*stage_draw(&on, renderer, 0.01).image.pixels, 190);
    stage_flash(&on, nowhere);
    assert_int_equal(*stage_draw(&on, renderer, 1e300).image.pixels, def.explored);
    fovkit_renderer_destroy(renderer);
    stage_close(&on);
}

static void only_what_changed_is_dirty(void **)
{
    stage on = stage_open(250, 250, nullptr);
    fovkit_renderer_def def = fovkit_renderer_def_default();
    def.composite.color = (fovkit_color){10, 20, 30, 40};
    fovkit_renderer *renderer = stage_renderer(&on, &def);
    fovkit_dirty dirty = stage_draw(&on, renderer, 0).dirty;
    assert_int_equal(dirty.count, 1);
    assert_memory_equal(dirty.rects, (&(fovkit_rect){0, 0, 1000, 1000}), sizeof(fovkit_rect));
    assert_int_equal(stage_draw(&on, renderer, 1).dirty.count, 0);

    stage_flash(&on, (fovkit_rect){100, 100, 5, 5});
    dirty = stage_draw(&on, renderer, 0.1).dirty;
    assert_int_equal(dirty.count, 1);
    assert_in_range(dirty.rects->width * dirty.rects->height, 20 * 20, 64 * 64);

    fovkit_texture texture;
    assert_ok(fovkit_renderer_texture(on.context, renderer, 0, FOVKIT_FORMAT_BGRA, &texture));
    assert_int_equal(texture.dirty.rects->width, 1000);
    assert_memory_equal(pixel_at(&texture.image, 0, 0), ((uint8_t[]){30, 20, 10, 255}), 4);
    assert_int_equal(pixel_at(&texture.image, 410, 410)[3], 255 - 102);
    fovkit_renderer_destroy(renderer);
    stage_close(&on);
}

static void a_loaded_save_is_drawn(void **)
{
    uint64_t seed = 4;
    stage on = stage_open(100, 50, &seed);
    fovkit_renderer *early = stage_renderer(&on, nullptr), *late = stage_renderer(&on, nullptr);
    for (int32_t i = 0; i < 6; i++)
        stage_change(&on, &seed, true);
    static uint8_t save[1 << 16];
    size_t size;
    assert_ok(fovkit_fog_save(on.fog, save, sizeof save, &size));
    assert_ok(fovkit_fog_update(on.context, on.fog, nullptr));
    fovkit_image expected = stage_draw(&on, early, 0).image;
    for (int32_t i = 0; i < 20; i++) {
        stage_change(&on, &seed, true);
        stage_draw(&on, late, 0.1);
    }
    assert_ok(fovkit_fog_load(on.fog, save, size));
    stage_draw(&on, late, 0.1);
    assert_ok(fovkit_fog_update(on.context, on.fog, nullptr));
    fovkit_image drawn = stage_draw(&on, late, INFINITY).image;
    assert_int_equal(greatest_difference(&drawn, &expected), 0);
    fovkit_renderer_destroy(early);
    fovkit_renderer_destroy(late);
    stage_close(&on);
}

/* The shader of docs/rendering.md. */
static float shade(float from, float to, const fovkit_fade *fade)
{
    return from + fminf(fmaxf(to - from, -fade->hide), fade->reveal);
}

static void a_shader_gives_the_same_fade(void **)
{
    uint64_t seed = 8;
    stage on = stage_open(60, 30, &seed);
    fovkit_renderer *on_cpu = stage_renderer(&on, nullptr), *on_gpu = stage_renderer(&on, nullptr);
    fovkit_image from = random_image(240, 120, FOVKIT_FORMAT_GRAY, 1);
    fovkit_image to = random_image(240, 120, FOVKIT_FORMAT_GRAY, 2);
    for (int32_t frame = 0; frame < 100; frame++) {
        bool tick = frame % 5 == 0;
        if (tick) stage_change(&on, &seed, true);
        fovkit_fade fade;
        assert_ok(fovkit_renderer_fade(on.context, on_gpu, 1.0 / 144, &fade));
        assert_true(tick || fade.dirty.count == 0);
        upload(&fade.from, fade.dirty, &from);
        upload(&fade.to, fade.dirty, &to);
        fovkit_image expected = stage_draw(&on, on_cpu, 1.0 / 144).image;
        for (int32_t y = 0; y < to.height; y++)
            for (int32_t x = 0; x < to.width; x++) {
                float level = shade((float)*pixel_at(&from, x, y) / 255,
                                    (float)*pixel_at(&to, x, y) / 255, &fade);
                assert_int_equal(lroundf(level * 255), *pixel_at(&expected, x, y));
            }
    }
    free(from.pixels);
    free(to.pixels);
    fovkit_renderer_destroy(on_cpu);
    fovkit_renderer_destroy(on_gpu);
    stage_close(&on);
}

/* A call that runs out of memory is made again, and must then give what it would have given. */
#define RETRY(failed, call)                                       \
    do {                                                          \
        fovkit_status first = (call);                             \
        (failed) |= first == FOVKIT_ERROR_MEMORY;                 \
        assert_ok(first == FOVKIT_ERROR_MEMORY ? (call) : first); \
    } while (0)

/* Draws some frames on `frame`, and returns whether an allocation failed. */
static bool draw_on_heap(test_heap *heap, const fovkit_image *frame)
{
    uint64_t seed = 2;
    stage on = stage_open(70, 30, &seed);
    fovkit_context_def def = heap_context_def(heap, 2);
    fovkit_context *context;
    fovkit_renderer *renderer;
    fovkit_texture texture;
    bool failed = false;
    RETRY(failed, fovkit_context_create(&def, &context));
    RETRY(failed, fovkit_renderer_create(context, on.fog, nullptr, &renderer));
    size_t warm = 0;
    for (int32_t i = 0; i < 24; i++) {
        if (i == 12) warm = heap->calls;
        stage_change(&on, &seed, i > 0);
        fovkit_viewport viewport = {i, 0, i < 14 ? 4 : 5, 4};
        RETRY(failed,
              fovkit_renderer_texture(context, renderer, 0.01, FOVKIT_FORMAT_RGBA, &texture));
        RETRY(failed, fovkit_renderer_composite(context, renderer, 0.01, &viewport, frame));
    }
    assert_int_equal(heap->calls, warm);
    fovkit_renderer_destroy(renderer);
    fovkit_context_destroy(context);
    assert_int_equal(heap->bytes, 0);
    stage_close(&on);
    return failed;
}

static void memory_is_taken_once_and_its_lack_is_survived(void **)
{
    fovkit_image expected = random_image(200, 100, FOVKIT_FORMAT_RGBA, 1);
    test_heap plenty = {};
    assert_false(draw_on_heap(&plenty, &expected));
    for (size_t call = 1; call <= plenty.calls; call++) {
        fovkit_image frame = random_image(200, 100, FOVKIT_FORMAT_RGBA, 1);
        assert_true(draw_on_heap(&(test_heap){.fail_at = call}, &frame));
        assert_int_equal(greatest_difference(&frame, &expected), 0);
        free(frame.pixels);
    }
    free(expected.pixels);
}

static void bad_settings_are_refused(void **)
{
    static const struct {
        fovkit_renderer_def def;
        fovkit_status status;
    } cases[] = {
        {{.upsample = 1, .team = 2}, FOVKIT_ERROR_TEAM},
        {{.upsample = 1, .team = -1}, FOVKIT_ERROR_TEAM},
        {{.upsample = 0}, FOVKIT_ERROR_SETTING},
        {{.upsample = 5}, FOVKIT_ERROR_SETTING},
        {{.upsample = 4}, FOVKIT_ERROR_SIZE},
        {{.upsample = 1, .spread = 4.5f}, FOVKIT_ERROR_SETTING},
        {{.upsample = 1, .spread = NAN}, FOVKIT_ERROR_NOT_FINITE},
        {{.upsample = 1, .reveal_seconds = -1}, FOVKIT_ERROR_SETTING},
        {{.upsample = 1, .hide_seconds = INFINITY}, FOVKIT_ERROR_NOT_FINITE},
        // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the fault under test
        {{.upsample = 1, .composite.blend = 2}, FOVKIT_ERROR_SETTING},
    };
    stage on = stage_open(FOVKIT_MAX_SIDE / 4 + 1, 1, nullptr);
    fovkit_renderer *good = stage_renderer(&on, &(fovkit_renderer_def){.upsample = 1}), *bad;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(fovkit_renderer_create(on.context, on.fog, &cases[i].def, &bad),
                         cases[i].status);
        assert_null(bad);
        assert_int_equal(fovkit_renderer_configure(good, &cases[i].def), cases[i].status);
    }
    assert_int_equal(fovkit_renderer_configure(good, &(fovkit_renderer_def){.upsample = 2}),
                     FOVKIT_ERROR_MISMATCH);
    assert_int_equal(fovkit_renderer_create(on.context, nullptr, nullptr, &bad), FOVKIT_ERROR_NULL);
    fovkit_renderer_destroy(good);
    stage_close(&on);
}

static void bad_frames_are_refused_and_far_ones_left_alone(void **)
{
    static const struct {
        double seconds;
        fovkit_viewport viewport;
        fovkit_status status;
    } cases[] = {
        {-1, {0, 0, 4, 4}, FOVKIT_ERROR_SETTING},
        {NAN, {0, 0, 4, 4}, FOVKIT_ERROR_NOT_FINITE},
        {0, {NAN, 0, 4, 4}, FOVKIT_ERROR_NOT_FINITE},
        {0, {0, 0, 4, INFINITY}, FOVKIT_ERROR_NOT_FINITE},
        {0, {0, 0, 0, 4}, FOVKIT_ERROR_SETTING},
        {0, {0, 0, 4, 1e6}, FOVKIT_ERROR_SETTING},
        {0, {1e300, 0, 4, 4}, FOVKIT_OK},
        {0, {0, -1e300, 4, 1.0 / 1024}, FOVKIT_OK},
        {0, {8, 0, 32768, 32768}, FOVKIT_OK},
    };
    stage on = stage_open(8, 8, nullptr);
    fovkit_renderer *renderer = stage_renderer(&on, nullptr);
    fovkit_image frame = random_image(50, 50, FOVKIT_FORMAT_RGBA, 1);
    fovkit_image before = random_image(50, 50, FOVKIT_FORMAT_RGBA, 1);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(fovkit_renderer_composite(on.context, renderer, cases[i].seconds,
                                                   &cases[i].viewport, &frame),
                         cases[i].status);
    assert_int_equal(greatest_difference(&frame, &before), 0);
    frame.format = FOVKIT_FORMAT_GRAY;
    assert_int_equal(fovkit_renderer_composite(on.context, renderer, 0, nullptr, &frame),
                     FOVKIT_ERROR_FORMAT);
    assert_int_equal(fovkit_renderer_texture(on.context, renderer, 0, 3, &(fovkit_texture){}),
                     FOVKIT_ERROR_FORMAT);
    assert_int_equal(fovkit_renderer_fade(on.context, renderer, 0, nullptr), FOVKIT_ERROR_NULL);
    free(frame.pixels);
    free(before.pixels);
    fovkit_renderer_destroy(renderer);
    stage_close(&on);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fade_takes_its_time_at_any_frame_rate),
        cmocka_unit_test(a_fade_turns_round_without_a_jump),
        cmocka_unit_test(only_what_changed_is_dirty),
        cmocka_unit_test(a_loaded_save_is_drawn),
        cmocka_unit_test(a_shader_gives_the_same_fade),
        cmocka_unit_test(memory_is_taken_once_and_its_lack_is_survived),
        cmocka_unit_test(bad_settings_are_refused),
        cmocka_unit_test(bad_frames_are_refused_and_far_ones_left_alone),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
