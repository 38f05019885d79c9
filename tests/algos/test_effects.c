/* What all the effects promise: the formula, the same bytes everywhere, and safety. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "algos/effect_trial.h"
#include "support/heap.h"

static void try_size(fovkit_routine routine, uint64_t seed, int32_t width, int32_t height,
                     int32_t threads)
{
    effect_trial trial = trial_make(routine, seed, width, height);
    trial_run_all(&trial, threads);
    trial_expect_formula(&trial);
    trial_free(&trial);
}

static void every_width_follows_the_formula(void **)
{
    FOR_EACH_EFFECT (routine) {
        for (int32_t width = 1; width <= 270; width++)
            try_size(routine, width, width, 1 + width % 5, 1);
        for (int32_t seed = 0; seed < 100; seed++)
            try_size(routine, 1000 + seed, 9 + seed % 30, 24, 1);
        try_size(routine, 1, FOVKIT_MAX_SIDE, 1, 1);
    }
}

static void threads_change_nothing(void **)
{
    FOR_EACH_EFFECT (routine)
        for (int32_t threads = 2; threads <= 4; threads++)
            try_size(routine, threads, 401, 190 + 50 * threads, threads);
}

static void the_bytes_are_the_same_on_every_platform(void **)
{
    static const uint64_t pinned[FOVKIT_ROUTINE_COUNT] = {
        [FOVKIT_ROUTINE_HEIGHT_FOG] = 0x76d49322959905cc,
        [FOVKIT_ROUTINE_CLOAK] = 0xc5ce4c38f8d36e3a,
        [FOVKIT_ROUTINE_WATER] = 0xffb37a0a68d96413,
        [FOVKIT_ROUTINE_FIRE] = 0x16e53b04f63d1dfe,
    };
    FOR_EACH_EFFECT (routine) {
        uint64_t hash = 0;
        for (int32_t seed = 0; seed < 12; seed++) {
            effect_trial trial = trial_make(routine, seed, 67, 41);
            trial_run_all(&trial, 1);
            for (int32_t y = 0; y < 41; y++)
                for (int32_t i = 0; i < 4 * 67; i++)
                    hash = (hash ^ pixel_at(&trial.output, 0, y)[i]) * UINT64_C(0x100000001b3);
            trial_free(&trial);
        }
        assert_int_equal(hash, pinned[routine]);
    }
}

/* A float counts in steps of 1/128 s by then, and would show two of these frames alike. */
static void motion_is_smooth_after_a_day_and_a_year(void **)
{
    const double starts[] = {86400, -86400, 365 * 86400};
    FOR_EACH_EFFECT (routine) {
        if (routine == FOVKIT_ROUTINE_CLOAK) continue;
        effect_trial trial = trial_make(routine, 0, 64, 64);
        effect_call *call = &trial.call;
        const fovkit_sampler noise = {trial_copy(&trial, &call->scene), .tiling = {1, 1}};
        call->water = (fovkit_water_def){noise, noise, 0.2F, {0.7, -0.3}};
        call->fire = (fovkit_fire_def){noise, noise, 0.2F, 1, 0.7};
        call->area = (fovkit_rect){0, 0, 64, 64};
        call->fog = (fovkit_height_fog_def){true, {}, 0.05F, 30, noise, 8, {0.7, -0.3}};
        fovkit_image before = trial_copy(&trial, &call->scene);
        for (size_t i = 0; i < COUNT_OF(starts); i++)
            for (int32_t frame = 0; frame < 5; frame++) {
                call->time = starts[i] + frame / 500.0;
                trial_run_all(&trial, 1);
                trial_expect_formula(&trial);
                if (frame > 0) assert_in_range(greatest_difference(&before, &trial.output), 1, 3);
                fovkit_image spare = before;
                before = trial.output;
                trial.output = spare;
            }
        trial_free(&trial);
    }
}

static void spoil(effect_trial *trial, const fovkit_field *field)
{
    /* NaNs of both kinds, infinities, the greatest and least floats, and zero. */
    static const uint32_t wild[] = {0x7fc00000, 0xffc00001, 0x7f800001, 0x7f800000, 0xff800000,
                                    0x7f7fffff, 0xff7fffff, 0x5f000000, 0x00000001, 0x80000000};
    for (int32_t y = 0; y < field->height; y++)
        for (int32_t i = 0; i < field->width * field->channels; i++) {
            size_t kind = random_next(&trial->seed) % (2 * COUNT_OF(wild));
            if (kind < COUNT_OF(wild)) memcpy(values_at(field, 0, y) + i, &wild[kind], 4);
        }
}

static void any_float_in_a_field_is_safe(void **)
{
    for (int32_t seed = 0; seed < 120; seed++) {
        effect_trial trial = trial_make(seed % 2 ? FOVKIT_ROUTINE_CLOAK : FOVKIT_ROUTINE_HEIGHT_FOG,
                                        seed, 1 + seed, 6);
        spoil(&trial, &trial.call.surface.points);
        spoil(&trial, &trial.call.cloaks[0].normals);
        spoil(&trial, &trial.call.depth);
        trial_run_all(&trial, 1);
        trial_free(&trial);
    }
}

/* The numbers that an effect takes. Lists end with nullptr. */
typedef struct settings {
    double *doubles[13];
    float *floats[8];
    float *never_negative;
} settings;

#define XY(xy) &(xy).x, &(xy).y
#define SAMPLER(sampler) XY((sampler).tiling), XY((sampler).offset)

static settings settings_of(effect_call *call)
{
    fovkit_surface *surface = &call->surface;
    fovkit_height_fog_def *fog = &call->fog;
    fovkit_cloak_def *cloak = &call->cloaks[call->cloak_count - 1];
    fovkit_water_def *water = &call->water;
    fovkit_fire_def *fire = &call->fire;
    switch (call->routine) {
    case FOVKIT_ROUTINE_HEIGHT_FOG:
        return (settings){
            {&call->time, XY(surface->origin), XY(surface->step), SAMPLER(fog->noise),
             XY(fog->speed)},
            {XY(surface->camera), &surface->camera.z, &fog->density, &fog->ceiling, &fog->strength},
            &fog->density};
    case FOVKIT_ROUTINE_CLOAK:
        return (settings){{XY(cloak->warp)}, {&cloak->power, &cloak->depth}, &cloak->power};
    case FOVKIT_ROUTINE_WATER:
        return (settings){
            {&call->time, SAMPLER(water->texture), SAMPLER(water->noise), XY(water->speed)},
            {&water->strength},
            nullptr};
    default:
        return (settings){{&call->time, SAMPLER(fire->flame), SAMPLER(fire->noise), &fire->speed},
                          {&fire->strength, &fire->emission},
                          &fire->emission};
    }
}

static void huge_settings_are_safe(void **)
{
    FOR_EACH_EFFECT (routine)
        for (int32_t seed = 0; seed < 200; seed++) {
            effect_trial trial = trial_make(routine, seed, 19, 5);
            settings all = settings_of(&trial.call);
            for (size_t i = 0; all.doubles[i]; i++)
                if (random_next(&trial.seed) % 4 == 0) *all.doubles[i] *= 1e100;
            for (size_t i = 0; all.floats[i]; i++)
                if (random_next(&trial.seed) % 4 == 0)
                    *all.floats[i] = copysignf(FLT_MAX, *all.floats[i]);
            if (seed % 8 == 0) trial.call.area = (fovkit_rect){-9, 2, INT32_MAX, INT32_MAX};
            if (seed % 8 == 1) trial.call.area = (fovkit_rect){INT32_MAX, INT32_MIN, INT32_MAX, 9};
            if (seed % 8 == 2) trial.call.cloaks[0].at = (fovkit_point){INT32_MAX, INT32_MIN};
            trial_run_all(&trial, 1);
            trial_free(&trial);
        }
}

/* Fails unless the call returns the status, and writes nothing. */
static void expect_refusal(const effect_trial *trial, const effect_call *call, fovkit_status status)
{
    fovkit_context *context = context_for(FOVKIT_VARIANT_AUTO, 1);
    uint8_t *first = pixel_at(&trial->output, 0, 0);
    const fovkit_color mark = {1, 2, 3, 4};
    memcpy(first, &mark, sizeof mark);
    assert_string_equal(fovkit_status_message(effect_run(context, call, &trial->output)),
                        fovkit_status_message(status));
    assert_memory_equal(first, &mark, sizeof mark);
    fovkit_context_destroy(context);
}

static void bad_numbers_are_refused(void **)
{
    const float bad[] = {NAN, INFINITY, -INFINITY};
    FOR_EACH_EFFECT (routine)
        for (size_t seed = 0; seed < 4 * COUNT_OF(bad); seed++) {
            effect_trial trial = trial_make(routine, seed, 8, 8);
            trial.call.fog.enabled = seed % 2;
            effect_call call = trial.call;
            settings all = settings_of(&call);
            for (size_t i = 0; all.doubles[i]; i++, call = trial.call) {
                *all.doubles[i] = bad[seed % COUNT_OF(bad)];
                expect_refusal(&trial, &call, FOVKIT_ERROR_NOT_FINITE);
            }
            for (size_t i = 0; all.floats[i]; i++, call = trial.call) {
                *all.floats[i] = bad[seed % COUNT_OF(bad)];
                expect_refusal(&trial, &call, FOVKIT_ERROR_NOT_FINITE);
            }
            if (all.never_negative) {
                *all.never_negative = -0.01F;
                expect_refusal(&trial, &call, FOVKIT_ERROR_SETTING);
            }
            trial_free(&trial);
        }
}

#define EXPECT_REFUSAL(change, status)                        \
    do {                                                      \
        effect_call call = trial.call;                        \
        (change);                                             \
        expect_refusal(&trial, &call, FOVKIT_ERROR_##status); \
    } while (0)

static void bad_images_are_refused(void **)
{
    effect_trial trial = trial_make(FOVKIT_ROUTINE_HEIGHT_FOG, 0, 8, 8);
    const fovkit_image texture = trial_copy(&trial, &trial.call.scene);
    fovkit_image vast = texture, gray = texture, swapped = texture;
    vast.stride = INT32_MAX / 7;
    gray.format = FOVKIT_FORMAT_GRAY;
    swapped.format = FOVKIT_FORMAT_RGBA + FOVKIT_FORMAT_BGRA - texture.format;
    EXPECT_REFUSAL(call.scene.pixels = nullptr, NULL);
    EXPECT_REFUSAL(call.scene.width = 7, MISMATCH);
    EXPECT_REFUSAL(call.scene = swapped, FORMAT);
    EXPECT_REFUSAL((call.scene = trial.output, call.scene.pixels += 4), OVERLAP);
    EXPECT_REFUSAL(call.surface.points.values = nullptr, NULL);
    EXPECT_REFUSAL(call.surface.points.channels = 2, FORMAT);
    EXPECT_REFUSAL(call.surface.points.stride = 7, STRIDE);
    EXPECT_REFUSAL(call.surface.points.height = 0, SIZE);
    EXPECT_REFUSAL(call.surface.points.height = 7, MISMATCH);
    EXPECT_REFUSAL(call.fog.noise.image = gray, FORMAT);
    EXPECT_REFUSAL(call.fog.noise.image = trial.output, OVERLAP);

    trial.call.routine = FOVKIT_ROUTINE_CLOAK;
    EXPECT_REFUSAL(call.cloaks[0].mask.pixels = nullptr, NULL);
    trial.call.cloaks[0].mask = gray;
    trial.call.cloaks[0].normals = trial_flat_field(&trial, 8, 8, 3, (fovkit_xyz){});
    EXPECT_REFUSAL(call.cloaks[0].mask = texture, FORMAT);
    EXPECT_REFUSAL(call.cloaks[0].mask.width = 7, MISMATCH);
    EXPECT_REFUSAL(call.cloaks[0].normals.channels = 1, FORMAT);
    EXPECT_REFUSAL(call.depth = call.cloaks[0].normals, FORMAT);
    EXPECT_REFUSAL(call.depth = trial_flat_field(&trial, 8, 9, 1, (fovkit_xyz){}), MISMATCH);

    trial.call.routine = FOVKIT_ROUTINE_WATER;
    trial.call.water.texture.image = texture;
    EXPECT_REFUSAL(call.water.noise.image.pixels = nullptr, NULL);
    trial.call.water.noise.image = texture;
    EXPECT_REFUSAL(call.water.texture.image = swapped, FORMAT);
    EXPECT_REFUSAL(call.water.texture.image = trial.output, OVERLAP);
    EXPECT_REFUSAL(call.water.texture.image = vast, SPAN);
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): that is the test
    EXPECT_REFUSAL(call.water.noise.edge = 2, SETTING);

    trial.call.routine = FOVKIT_ROUTINE_FIRE;
    trial.call.fire.flame.image = trial.call.fire.noise.image = texture;
    EXPECT_REFUSAL(call.area.width = -1, SIZE);
    trial_free(&trial);
}

static void only_the_first_call_allocates(void **)
{
    FOR_EACH_EFFECT (routine)
        for (size_t fail_at = 1, failed = 1; failed; fail_at++) {
            effect_trial trial = trial_make(routine, 0, 40, 9);
            trial.call.area = (fovkit_rect){0, 0, 40, 9};
            trial_run_all(&trial, 1);
            const fovkit_image scene = trial.call.scene;
            const fovkit_image frame = trial.call.scene = trial_copy(&trial, &scene);
            test_heap heap = {};
            fovkit_context_def def = heap_context_def(&heap, 2);
            fovkit_context *context;
            assert_ok(fovkit_context_create(&def, &context));
            heap.fail_at = heap.calls + fail_at;
            failed = effect_run(context, &trial.call, &frame) == FOVKIT_ERROR_MEMORY;
            assert_int_equal(greatest_difference(&frame, failed ? &scene : &trial.output), 0);
            size_t calls = heap.calls;
            assert_ok(effect_run(context, &trial.call, &frame));
            assert_true(failed || heap.calls == calls);
            fovkit_context_destroy(context);
            assert_int_equal(heap.bytes, 0);
            trial_free(&trial);
        }
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_width_follows_the_formula),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(the_bytes_are_the_same_on_every_platform),
        cmocka_unit_test(motion_is_smooth_after_a_day_and_a_year),
        cmocka_unit_test(any_float_in_a_field_is_safe),
        cmocka_unit_test(huge_settings_are_safe),
        cmocka_unit_test(bad_numbers_are_refused),
        cmocka_unit_test(bad_images_are_refused),
        cmocka_unit_test(only_the_first_call_allocates),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
