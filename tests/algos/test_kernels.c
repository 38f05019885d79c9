/* Every variant of every kernel against its reference, and the public calls' promises. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/heap.h"
#include "support/test.h"

typedef enum kernel_kind {
    BLUR,
    BOX_BLUR,
    LERP,
    UPSAMPLE,
    DOWNSAMPLE,
    COMPOSITE,
    KINDS
} kernel_kind;

/* An image within a block of its own, so that ASan guards both ends. */
typedef struct canvas {
    fovkit_image image;
    uint8_t *block;
    size_t size;
} canvas;

typedef struct trial {
    kernel_kind kind;
    canvas source, second, output;
    fovkit_blur_def blur;
    fovkit_composite_def composite;
    int32_t radius, factor;
    float amount;
} trial;

static canvas canvas_make(uint64_t *seed, int32_t width, int32_t height, fovkit_format format)
{
    ptrdiff_t row = format == FOVKIT_FORMAT_GRAY ? width : 4 * width;
    ptrdiff_t stride = row + (random_between(seed, 0, 1) ? random_between(seed, 1, 70) : 0);
    ptrdiff_t offset = random_between(seed, 0, 3);
    canvas made = {.size = offset + (height - 1) * stride + row};
    made.block = malloc(made.size);
    /* Noise, noise of the two extremes, or one extreme alone. */
    int32_t style = random_between(seed, 0, 7);
    for (size_t i = 0; i < made.size; i++) {
        uint8_t noise = (uint8_t)random_next(seed);
        made.block[i] = (uint8_t)(style < 4 ? noise : (style < 6 ? noise : style) % 2 * 255);
    }
    made.image = (fovkit_image){made.block + offset, width, height, stride, format};
    if (random_between(seed, 0, 3) == 0) {
        made.image.pixels += (height - 1) * stride;
        made.image.stride = -stride;
    }
    return made;
}

/* The same seed gives the same trial, the output's padding included. */
static trial trial_make(kernel_kind kind, uint64_t seed, int32_t width, int32_t height)
{
    trial made = {.kind = kind};
    made.blur.spread = (float)random_between(&seed, 0, seed % 2 ? 100 : 400) / 100;
    made.blur.passes = random_between(&seed, 1, 3);
    made.radius =
        random_between(&seed, 0, 1) ? random_between(&seed, 0, 9) : random_between(&seed, 100, 127);
    made.factor = random_between(&seed, 1, FOVKIT_MAX_UPSAMPLE);
    made.amount = (float)random_between(&seed, 0, 1000) / 1000;
    made.composite.blend = random_between(&seed, 0, 1);
    uint64_t color = random_between(&seed, 0, 2) ? random_next(&seed) : 0xff000000;
    made.composite.color =
        (fovkit_color){color & 255, color >> 8 & 255, color >> 16 & 255, color >> 24 & 255};
    fovkit_format format = FOVKIT_FORMAT_GRAY;
    if (kind == LERP || kind == COMPOSITE) format = random_between(&seed, kind == COMPOSITE, 2);
    made.source = canvas_make(&seed, width, height, format);
    made.second = canvas_make(&seed, width, height, kind == LERP ? format : FOVKIT_FORMAT_GRAY);
    if (kind == DOWNSAMPLE)
        made.output = canvas_make(&seed, (width + 1) / 2, (height + 1) / 2, format);
    else if (kind == UPSAMPLE)
        made.output = canvas_make(&seed, width * made.factor, height * made.factor, format);
    else
        made.output = canvas_make(&seed, width, height, format);
    return made;
}

static void trial_free(trial *done)
{
    free(done->source.block);
    free(done->second.block);
    free(done->output.block);
}

static fovkit_status trial_run(fovkit_context *context, const trial *of, const fovkit_image *output)
{
    const fovkit_image *source = &of->source.image, *second = &of->second.image;
    switch (of->kind) {
    case BLUR:
        return fovkit_blur(context, source, &of->blur, output);
    case BOX_BLUR:
        return fovkit_box_blur(context, source, of->radius, output);
    case LERP:
        return fovkit_lerp(context, source, second, of->amount, output);
    case UPSAMPLE:
        return fovkit_upsample(context, source, of->factor, output);
    case DOWNSAMPLE:
        return fovkit_downsample(context, source, output);
    default:
        return fovkit_composite(context, source, second, &of->composite, output);
    }
}

static void assert_same_pixels(const fovkit_image *a, const fovkit_image *b)
{
    size_t row = a->format == FOVKIT_FORMAT_GRAY ? a->width : 4 * a->width;
    for (int32_t y = 0; y < a->height; y++)
        assert_memory_equal(a->pixels + y * a->stride, b->pixels + y * b->stride, row);
}

/* Each context must give the first one's bytes, in the padding too. nullptr ones are skipped. */
static void assert_agree(fovkit_context *const *contexts, size_t count, kernel_kind kind,
                         uint64_t seed, int32_t width, int32_t height)
{
    trial expected = trial_make(kind, seed, width, height);
    assert_ok(trial_run(contexts[0], &expected, &expected.output.image));
    for (size_t i = 1; i < count; i++) {
        if (!contexts[i]) continue;
        trial actual = trial_make(kind, seed, width, height);
        assert_ok(trial_run(contexts[i], &actual, &actual.output.image));
        if (memcmp(actual.output.block, expected.output.block, expected.output.size) != 0)
            fail_msg("kernel %d, context %zu, seed %d, %dx%d", kind, i, (int)seed, width, height);
        trial_free(&actual);
    }
    trial_free(&expected);
}

static void variants_equal_the_reference(void **)
{
    fovkit_context *contexts[FOVKIT_VARIANT_COUNT];
    for (fovkit_variant variant = 0; variant < FOVKIT_VARIANT_COUNT; variant++)
        contexts[variant] = context_for(variant, 1);
    uint64_t seed = 0;
    for (kernel_kind kind = 0; kind < KINDS; kind++)
        for (int32_t width = 1; width <= 260; width++)
            for (int32_t height = 1 + width % 4; height <= 12; height += 4)
                assert_agree(contexts, FOVKIT_VARIANT_COUNT, kind, seed++, width, height);
    for (fovkit_variant variant = 0; variant < FOVKIT_VARIANT_COUNT; variant++)
        fovkit_context_destroy(contexts[variant]);
}

static void threads_change_nothing(void **)
{
    fovkit_context *contexts[] = {context_for(FOVKIT_VARIANT_AUTO, 1),
                                  context_for(FOVKIT_VARIANT_AUTO, 3),
                                  context_for(FOVKIT_VARIANT_REFERENCE, 2)};
    for (kernel_kind kind = 0; kind < KINDS; kind++) {
        int32_t height = kind == UPSAMPLE ? 601 : kind == COMPOSITE ? 401 : 4801;
        int32_t width = kind == UPSAMPLE || kind == DOWNSAMPLE ? 467 : 203;
        for (uint64_t seed = 0; seed < 3; seed++)
            assert_agree(contexts, seed == 0 ? 3 : 2, kind, seed, width, height);
    }
    for (size_t i = 0; i < 3; i++)
        fovkit_context_destroy(contexts[i]);
}

static void the_longest_sides_work(void **)
{
    fovkit_context *contexts[] = {context_for(FOVKIT_VARIANT_REFERENCE, 1),
                                  context_for(FOVKIT_VARIANT_AUTO, 2)};
    for (kernel_kind kind = 0; kind < KINDS; kind++) {
        int32_t side = FOVKIT_MAX_SIDE / (kind == UPSAMPLE ? FOVKIT_MAX_UPSAMPLE : 1);
        assert_agree(contexts, 2, kind, 1, side, 3);
        assert_agree(contexts, 2, kind, 2, 1, side);
    }
    fovkit_context_destroy(contexts[0]);
    fovkit_context_destroy(contexts[1]);
}

/* FNV-1a, over outputs whose inputs are the same on every platform. */
static void every_platform_gives_these_bytes(void **state)
{
    uint32_t hash = 2166136261U;
    for (int32_t seed = 0; seed < 20 * KINDS; seed++) {
        trial made = trial_make(seed % KINDS, seed, 131, 40);
        assert_ok(trial_run(*state, &made, &made.output.image));
        for (size_t i = 0; i < made.output.size; i++)
            hash = (hash ^ made.output.block[i]) * 16777619U;
        trial_free(&made);
    }
    assert_int_equal(hash, 0xc6e1ef05);
}

static void padding_is_never_written(void **state)
{
    for (kernel_kind kind = 0; kind < KINDS; kind++)
        for (int32_t width = 1; width < 70; width++) {
            trial before = trial_make(kind, width, width, 3),
                  after = trial_make(kind, width, width, 3);
            assert_ok(trial_run(*state, &after, &after.output.image));
            /* Putting the old pixels back must restore the whole block. */
            assert_ok(fovkit_lerp(*state, &before.output.image, &before.output.image, 0,
                                  &after.output.image));
            assert_memory_equal(before.output.block, after.output.block, after.output.size);
            trial_free(&before);
            trial_free(&after);
        }
}

static void in_place_gives_the_same(void **state)
{
    static const kernel_kind kinds[] = {BLUR, BOX_BLUR, LERP, COMPOSITE};
    for (int32_t seed = 0; seed < 200; seed++) {
        trial made = trial_make(kinds[seed % 4], seed, 1 + seed, 17);
        const canvas *reused = made.kind == LERP && seed % 8 < 4 ? &made.second : &made.source;
        assert_ok(trial_run(*state, &made, &made.output.image));
        assert_ok(trial_run(*state, &made, &reused->image));
        assert_same_pixels(&reused->image, &made.output.image);
        trial_free(&made);
    }
}

static void flat_images_stay_flat(void **state)
{
    for (kernel_kind kind = 0; kind < COMPOSITE; kind++)
        for (int32_t seed = 0; seed < 1024; seed++) {
            trial made = trial_make(kind, seed, 9, 2);
            memset(made.source.block, seed % 256, made.source.size);
            memset(made.second.block, seed % 256, made.second.size);
            const fovkit_image *output = &made.output.image;
            assert_ok(trial_run(*state, &made, output));
            for (int32_t y = 0; y < output->height; y++)
                for (int32_t x = 0; x < output->width; x++)
                    assert_int_equal(output->pixels[y * output->stride + x], seed % 256);
            trial_free(&made);
        }
}

static fovkit_image gray(uint8_t *pixels, int32_t width, int32_t height)
{
    return (fovkit_image){pixels, width, height, width, FOVKIT_FORMAT_GRAY};
}

/* One row in, and the first row out, against values worked out from the formulas. */
static void assert_row(fovkit_context *context, trial of, uint8_t *row, int32_t width,
                       const uint8_t *expected, int32_t output_width)
{
    uint8_t actual[64];
    of.source.image = gray(row, width, 1);
    fovkit_image output = gray(actual, output_width, of.kind == UPSAMPLE ? of.factor : 1);
    assert_ok(trial_run(context, &of, &output));
    assert_memory_equal(actual, expected, output_width);
}

static void filters_give_known_values(void **state)
{
    uint8_t dot[] = {0, 0, 0, 0, 255, 0, 0, 0, 0}, edge[] = {0, 240}, odd[] = {10, 21, 200};
    assert_row(*state, (trial){BLUR, .blur = {1, 1}}, dot, 9,
               (uint8_t[]){0, 5, 22, 59, 83, 59, 22, 5, 0}, 9);
    assert_row(*state, (trial){BLUR, .blur = {0.5F, 1}}, dot, 9,
               (uint8_t[]){0, 0, 3, 54, 142, 54, 3, 0, 0}, 9);
    assert_row(*state, (trial){BLUR, .blur = {2, 1}}, dot, 9,
               (uint8_t[]){22, 0, 59, 0, 83, 0, 59, 0, 22}, 9);
    assert_row(*state, (trial){BLUR, .blur = {0, 5}}, dot, 9, dot, 9);
    assert_row(*state, (trial){BLUR, .blur = {1, 0}}, dot, 9, dot, 9);
    assert_row(*state, (trial){BOX_BLUR, .radius = 2}, edge, 2, (uint8_t[]){96, 144}, 2);
    assert_row(*state, (trial){UPSAMPLE, .factor = 2}, edge, 2, (uint8_t[]){0, 60, 180, 240}, 4);
    assert_row(*state, (trial){UPSAMPLE, .factor = 3}, edge, 2,
               (uint8_t[]){0, 0, 80, 160, 240, 240}, 6);
    assert_row(*state, (trial){UPSAMPLE, .factor = 4}, edge, 2,
               (uint8_t[]){0, 0, 30, 90, 150, 210, 240, 240}, 8);
    assert_row(*state, (trial){.kind = DOWNSAMPLE}, odd, 3, (uint8_t[]){16, 200}, 2);
}

static void lerp_ends_give_the_inputs(void **state)
{
    uint8_t from[] = {0, 255, 7}, to[] = {255, 0, 107};
    trial lerp = {LERP, .second.image = gray(to, 3, 1)};
    const struct {
        float amount;
        const uint8_t *expected;
    } cases[] = {{-3, from}, {0, from}, {0.25F, (uint8_t[]){64, 191, 32}}, {1, to}, {1e30F, to}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        lerp.amount = cases[i].amount;
        assert_row(*state, lerp, from, 3, cases[i].expected, 3);
    }
}

static void composite_gives_known_values(void **state)
{
    static const struct {
        fovkit_composite_def def;
        fovkit_format format;
        uint8_t visibility, expected[4];
    } cases[] = {
        {{FOVKIT_BLEND_MULTIPLY, {255, 51, 0, 0}}, FOVKIT_FORMAT_RGBA, 0, {200, 20, 0, 9}},
        {{FOVKIT_BLEND_MULTIPLY, {255, 51, 0, 0}}, FOVKIT_FORMAT_BGRA, 0, {0, 20, 255, 9}},
        {{FOVKIT_BLEND_MULTIPLY, {0, 0, 0, 255}}, FOVKIT_FORMAT_RGBA, 51, {40, 20, 51, 9}},
        {{FOVKIT_BLEND_MULTIPLY, {0, 0, 0, 255}}, FOVKIT_FORMAT_RGBA, 255, {200, 100, 255, 9}},
        {{FOVKIT_BLEND_ALPHA, {0, 2, 255, 255}}, FOVKIT_FORMAT_BGRA, 0, {255, 2, 0, 9}},
        {{FOVKIT_BLEND_ALPHA, {0, 200, 0, 51}}, FOVKIT_FORMAT_RGBA, 0, {160, 120, 204, 9}},
        {{FOVKIT_BLEND_ALPHA, {1, 2, 3, 255}}, FOVKIT_FORMAT_RGBA, 255, {200, 100, 255, 9}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint8_t pixel[] = {200, 100, 255, 9}, visibility = cases[i].visibility;
        fovkit_image frame = {pixel, 1, 1, 4, cases[i].format}, fog = gray(&visibility, 1, 1);
        assert_ok(fovkit_composite(*state, &frame, &fog, &cases[i].def, &frame));
        assert_memory_equal(pixel, cases[i].expected, 4);
    }
}

static void bad_images_are_refused(void **state)
{
    for (kernel_kind kind = 0; kind < KINDS; kind++) {
        trial made = trial_make(kind, 1, 8, 8);
        fovkit_image good = made.output.image, bad[] = {good, good, good, good, good, good};
        static const fovkit_status expected[] = {FOVKIT_ERROR_NULL,     FOVKIT_ERROR_SIZE,
                                                 FOVKIT_ERROR_STRIDE,   FOVKIT_ERROR_FORMAT,
                                                 FOVKIT_ERROR_MISMATCH, FOVKIT_ERROR_OVERLAP};
        bad[0].pixels = nullptr;
        bad[1].height = 0;
        bad[2].stride = 1;
        bad[3].format = (good.format + 1) % 3;
        bad[4].width--;
        bad[5].pixels = made.source.image.pixels + 1;
        for (size_t i = 0; i < COUNT_OF(bad); i++)
            assert_int_equal(trial_run(*state, &made, &bad[i]), expected[i]);
        assert_int_equal(trial_run(*state, &made, nullptr), FOVKIT_ERROR_NULL);
        assert_int_equal(trial_run(nullptr, &made, &good), FOVKIT_ERROR_NULL);
        trial_free(&made);
    }
}

static void bad_settings_are_refused(void **state)
{
    static const struct {
        trial of;
        fovkit_status expected;
    } cases[] = {
        {{BLUR, .blur = {NAN, 1}}, FOVKIT_ERROR_NOT_FINITE},
        {{BLUR, .blur = {-0.1F, 1}}, FOVKIT_ERROR_SETTING},
        {{BLUR, .blur = {4.1F, 1}}, FOVKIT_ERROR_SETTING},
        {{BLUR, .blur = {1, -1}}, FOVKIT_ERROR_SETTING},
        {{BLUR, .blur = {1, 65}}, FOVKIT_ERROR_SETTING},
        {{BOX_BLUR, .radius = -1}, FOVKIT_ERROR_RADIUS},
        {{BOX_BLUR, .radius = 128}, FOVKIT_ERROR_SETTING},
        {{LERP, .amount = NAN}, FOVKIT_ERROR_NOT_FINITE},
        {{UPSAMPLE, .factor = 0}, FOVKIT_ERROR_SETTING},
        {{UPSAMPLE, .factor = 5}, FOVKIT_ERROR_SETTING},
        // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the fault under test
        {{COMPOSITE, .composite.blend = 2}, FOVKIT_ERROR_SETTING},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trial made = trial_make(cases[i].of.kind, 1, 4, 4), bad = cases[i].of;
        bad.source = made.source;
        bad.second = made.second;
        assert_int_equal(trial_run(*state, &bad, &made.output.image), cases[i].expected);
        trial_free(&made);
    }
}

static void only_shared_bytes_overlap(void **state)
{
    uint8_t atlas[8][16] = {};
    fovkit_image left = {atlas[0], 8, 8, 16, FOVKIT_FORMAT_GRAY}, right = left, flipped = left;
    right.pixels += 8;
    assert_ok(fovkit_blur(*state, &left, nullptr, &right));
    right.pixels--;
    assert_int_equal(fovkit_blur(*state, &left, nullptr, &right), FOVKIT_ERROR_OVERLAP);
    flipped.pixels = atlas[7];
    flipped.stride = -16;
    assert_int_equal(fovkit_blur(*state, &left, nullptr, &flipped), FOVKIT_ERROR_OVERLAP);
    flipped.pixels += 8;
    assert_ok(fovkit_blur(*state, &left, nullptr, &flipped));
}

static void memory_is_taken_once_and_may_run_out(void **)
{
    for (kernel_kind kind = 0; kind < KINDS; kind++)
        for (size_t failing = 1; failing <= 3; failing++) {
            test_heap heap = {};
            fovkit_context_def def = heap_context_def(&heap, 2);
            fovkit_context *context;
            assert_ok(fovkit_context_create(&def, &context));
            trial made = trial_make(kind, 3, 50, 20), untouched = trial_make(kind, 3, 50, 20);
            made.blur = (fovkit_blur_def){1, 2};
            heap.fail_at = heap.calls + failing;
            fovkit_status status = trial_run(context, &made, &made.output.image);
            assert_int_equal(status, heap.calls >= heap.fail_at ? FOVKIT_ERROR_MEMORY : FOVKIT_OK);
            if (status != FOVKIT_OK)
                assert_same_pixels(&made.output.image, &untouched.output.image);
            heap.fail_at = 0;
            assert_ok(trial_run(context, &made, &made.output.image));
            size_t warm = heap.calls;
            assert_ok(trial_run(context, &made, &made.output.image));
            assert_int_equal(heap.calls, warm);
            fovkit_context_destroy(context);
            assert_int_equal(heap.bytes, 0);
            trial_free(&made);
            trial_free(&untouched);
        }
}

static int set_up(void **state)
{
    *state = context_for(FOVKIT_VARIANT_AUTO, 2);
    return 0;
}

static int tear_down(void **state)
{
    fovkit_context_destroy(*state);
    return 0;
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(variants_equal_the_reference),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(the_longest_sides_work),
        cmocka_unit_test(every_platform_gives_these_bytes),
        cmocka_unit_test(padding_is_never_written),
        cmocka_unit_test(in_place_gives_the_same),
        cmocka_unit_test(flat_images_stay_flat),
        cmocka_unit_test(filters_give_known_values),
        cmocka_unit_test(lerp_ends_give_the_inputs),
        cmocka_unit_test(composite_gives_known_values),
        cmocka_unit_test(bad_images_are_refused),
        cmocka_unit_test(bad_settings_are_refused),
        cmocka_unit_test(only_shared_bytes_overlap),
        cmocka_unit_test(memory_is_taken_once_and_may_run_out),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
