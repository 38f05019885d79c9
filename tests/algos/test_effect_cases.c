/* Each effect on small scenes whose answers can be worked out on paper, and the noise. */
#include <math.h>
#include <stdlib.h>

#include "algos/effect_trial.h"

constexpr int32_t SIDE = 20;

static const fovkit_color white = {255, 255, 255, 255}, black = {0, 0, 0, 255};

static fovkit_image flat(effect_trial *trial, fovkit_color color)
{
    return trial_flat_image(trial, SIDE, SIDE, FOVKIT_FORMAT_RGBA, color);
}

/* The library's defaults, on a scene of one colour. */
static effect_trial plain_trial(fovkit_routine routine, fovkit_color color)
{
    effect_trial trial = {.call = effect_call_default(routine)};
    trial.call.scene = flat(&trial, color);
    trial.call.area = (fovkit_rect){0, 0, SIDE, SIDE};
    trial.output = flat(&trial, (fovkit_color){});
    return trial;
}

/* Red is ten times x, and green ten times y. */
static fovkit_image ramps(effect_trial *trial)
{
    fovkit_image image = flat(trial, white);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        pixel_at(&image, i % SIDE, i / SIDE)[0] = (uint8_t)(i % SIDE * 10);
        pixel_at(&image, i % SIDE, i / SIDE)[1] = (uint8_t)(i / SIDE * 10);
    }
    return image;
}

static void expect_pixel(const effect_trial *trial, int32_t x, int32_t y, fovkit_color color)
{
    assert_memory_equal(pixel_at(&trial->output, x, y), &color, 4);
}

/* Black fog of density 0.1 below y = -2, over white. Flat noise lifts the point. */
static void expect_fog(fovkit_xyz camera, fovkit_xyz point, float lift, double length)
{
    effect_trial trial = plain_trial(FOVKIT_ROUTINE_HEIGHT_FOG, (fovkit_color){255, 255, 255, 9});
    trial.call.surface =
        (fovkit_surface){trial_flat_field(&trial, SIDE, SIDE, 3, point), .camera = camera};
    trial.call.fog.color = black;
    trial.call.fog.ceiling = -2;
    trial.call.fog.noise.image = flat(&trial, (fovkit_color){255, 0, 0, 0});
    trial.call.fog.strength = lift;
    trial_run_all(&trial, 1);
    uint8_t level = (uint8_t)lround(255 * exp(-0.1 * length));
    expect_pixel(&trial, 3, 3, (fovkit_color){level, level, level, 9});
    trial_free(&trial);
}

static void fog_counts_the_length_under_its_ceiling(void **)
{
    expect_fog((fovkit_xyz){0, 4, 0}, (fovkit_xyz){6, 1, 8}, 0, 0);
    expect_fog((fovkit_xyz){0, 4, 0}, (fovkit_xyz){6, -4, 0}, 0, 2.5);
    expect_fog((fovkit_xyz){6, -4, 0}, (fovkit_xyz){0, 4, 0}, 0, 2.5);
    expect_fog((fovkit_xyz){0, -3, 0}, (fovkit_xyz){0, -7, -3}, 0, 5);
    expect_fog((fovkit_xyz){0, -3, 0}, (fovkit_xyz){-2, -9, -5}, 2, 5);
    expect_fog((fovkit_xyz){0, -3, 0}, (fovkit_xyz){0, -3, 0}, 0, 0);
    expect_fog((fovkit_xyz){0, -3, 0}, (fovkit_xyz){0, NAN, 0}, 1, 0);
}

static void fog_is_right_on_a_level_ray(void **)
{
    expect_fog((fovkit_xyz){0, -3, 0}, (fovkit_xyz){6, -3, 8}, 0, 10);
    expect_fog((fovkit_xyz){0, -1, 0}, (fovkit_xyz){6, -1, 8}, 0, 0);
    expect_fog((fovkit_xyz){0, -2, 0}, (fovkit_xyz){6, -2, 8}, 0, 0);
    expect_fog((fovkit_xyz){0, -2 + 0x1p-20F, 0}, (fovkit_xyz){6, -2 - 0x1p-20F, 8}, 0, 5);
}

static void fog_that_is_off_or_has_no_density_changes_nothing(void **)
{
    for (int32_t seed = 0; seed < 8; seed++) {
        effect_trial trial = trial_make(FOVKIT_ROUTINE_HEIGHT_FOG, seed, 37, 9);
        trial.call.fog.enabled = seed % 2;
        if (trial.call.fog.enabled) trial.call.fog.density = 0;
        trial_run_all(&trial, 1);
        assert_int_equal(greatest_difference(&trial.output, &trial.call.scene), 0);
        trial_free(&trial);
    }
}

/* Two cloaks alike, over the right half of ramps. A normal of (1,0,0) looks 5 pixels to the left.
 */
static effect_trial cloak_trial(fovkit_xyz normal, fovkit_color color)
{
    effect_trial trial = plain_trial(FOVKIT_ROUTINE_CLOAK, white);
    trial.call.scene = ramps(&trial);
    fovkit_cloak_def *cloak = trial.call.cloaks;
    cloak->at.x = SIDE / 2;
    cloak->mask = trial_flat_image(&trial, SIDE, SIDE, FOVKIT_FORMAT_GRAY, white);
    cloak->normals = trial_flat_field(&trial, SIDE, SIDE, 3, normal);
    cloak->warp = (fovkit_xy){-0.25, 0.25};
    cloak->color = color;
    trial.call.cloaks[1] = *cloak;
    return trial;
}

static void expect_cloak(fovkit_xyz normal, fovkit_color color)
{
    for (size_t count = 1; count <= 2; count++) {
        effect_trial trial = cloak_trial(normal, (fovkit_color){255, 255, 0, 255});
        trial.call.cloak_count = count;
        trial_run_all(&trial, 1);
        expect_pixel(&trial, 17, 4, color);
        expect_pixel(&trial, 9, 4, (fovkit_color){90, 40, 255, 255});
        trial_free(&trial);
    }
}

static void a_cloak_tints_its_rim_and_nothing_warps_twice(void **)
{
    expect_cloak((fovkit_xyz){0, 0, 7}, (fovkit_color){170, 40, 255, 255});
    expect_cloak((fovkit_xyz){2, 0, 0}, (fovkit_color){120, 40, 0, 255});
    expect_cloak((fovkit_xyz){0, 4, 3}, (fovkit_color){170, 80, 214, 255});
    expect_cloak((fovkit_xyz){-4, 0, -3}, (fovkit_color){190, 40, 0, 255});
    expect_cloak((fovkit_xyz){0, 0, 0}, (fovkit_color){170, 40, 255, 255});
    expect_cloak((fovkit_xyz){NAN, 1, 0}, (fovkit_color){170, 40, 255, 255});
}

static void what_is_in_front_hides_a_cloak_and_is_not_dragged_in(void **)
{
    effect_trial trial = cloak_trial((fovkit_xyz){1, 0, 0}, (fovkit_color){255, 255, 0, 255});
    trial.call.depth = trial_flat_field(&trial, SIDE, SIDE, 1, (fovkit_xyz){.x = 5});
    *values_at(&trial.call.depth, 12, 4) = -1;
    trial_run_all(&trial, 1);
    expect_pixel(&trial, 12, 4, (fovkit_color){120, 40, 255, 255});
    expect_pixel(&trial, 17, 4, (fovkit_color){170, 40, 0, 255});
    expect_pixel(&trial, 17, 6, (fovkit_color){120, 60, 0, 255});
    trial_free(&trial);
}

static void water_displaces_and_wraps_or_clamps(void **)
{
    effect_trial trial = plain_trial(FOVKIT_ROUTINE_WATER, white);
    fovkit_water_def *water = &trial.call.water;
    water->texture.image = ramps(&trial);
    water->noise.image = flat(&trial, (fovkit_color){51, 0, 0, 0});
    water->strength = 0;
    water->texture.offset = (fovkit_xy){-1e9, 1e12};
    trial_run_all(&trial, 1);
    assert_int_equal(greatest_difference(&trial.output, &water->texture.image), 0);
    water->strength = 0.5F;
    trial_run_all(&trial, 1);
    expect_pixel(&trial, 3, 19, (fovkit_color){50, 10, 255, 255});
    water->texture.edge = FOVKIT_EDGE_CLAMP;
    trial_run_all(&trial, 1);
    expect_pixel(&trial, 3, 9, (fovkit_color){0, 190, 255, 255});
    trial_free(&trial);
}

static void fire_saturates_blends_and_rises(void **)
{
    effect_trial trial = plain_trial(FOVKIT_ROUTINE_FIRE, (fovkit_color){5, 100, 200, 9});
    fovkit_fire_def *fire = &trial.call.fire;
    fire->flame.image = flat(&trial, (fovkit_color){200, 20, 0, 51});
    fire->noise.image = flat(&trial, (fovkit_color){});
    pixel_at(&fire->noise.image, 4, 15)[3] = 255;
    fire->emission = 2.5F;
    trial.call.time = 1;
    trial_run_all(&trial, 1);
    expect_pixel(&trial, 4, 5, (fovkit_color){55, 90, 160, 9});
    expect_pixel(&trial, 4, 15, (fovkit_color){5, 100, 200, 9});
    trial_free(&trial);
}

static void noise_is_seeded_smooth_and_tiles(void **)
{
    effect_trial trial = {};
    const fovkit_image noise = trial_flat_image(&trial, 200, 150, FOVKIT_FORMAT_RGBA, black);
    const fovkit_image other = trial_flat_image(&trial, 200, 150, FOVKIT_FORMAT_BGRA, black);
    const fovkit_image gray = trial_flat_image(&trial, 200, 150, FOVKIT_FORMAT_GRAY, black);
    fovkit_context *one = context_for(FOVKIT_VARIANT_AUTO, 1);
    fovkit_context *many = context_for(FOVKIT_VARIANT_AUTO, 3);
    assert_ok(fovkit_noise(one, nullptr, &noise));
    assert_ok(fovkit_noise(many, nullptr, &other));
    assert_ok(fovkit_noise(many, nullptr, &gray));
    int32_t dark = 0, bright = 0;
    for (int32_t y = 0; y < 150; y++)
        for (int32_t x = 0; x < 200; x++) {
            uint8_t red = *pixel_at(&noise, x, y);
            assert_int_equal(red, pixel_at(&other, x, y)[2]);
            assert_int_equal(red, *pixel_at(&gray, x, y));
            assert_in_range(abs(red - *pixel_at(&noise, (x + 1) % 200, y)), 0, 20);
            assert_in_range(abs(red - *pixel_at(&noise, x, (y + 1) % 150)), 0, 20);
            dark += red < 80;
            bright += red > 176;
        }
    assert_true(dark > 1500 && bright > 1500);

    const fovkit_image first = trial_copy(&trial, &noise);
    assert_ok(fovkit_noise(one, &(fovkit_noise_def){1, 4, 3}, &noise));
    assert_true(greatest_difference(&first, &noise) > 100);
    assert_int_equal(fovkit_noise(one, &(fovkit_noise_def){0, 0, 3}, &noise), FOVKIT_ERROR_SETTING);
    assert_int_equal(fovkit_noise(one, &(fovkit_noise_def){0, 4, 13}, &noise),
                     FOVKIT_ERROR_SETTING);
    fovkit_context_destroy(one);
    fovkit_context_destroy(many);
    trial_free(&trial);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fog_counts_the_length_under_its_ceiling),
        cmocka_unit_test(fog_is_right_on_a_level_ray),
        cmocka_unit_test(fog_that_is_off_or_has_no_density_changes_nothing),
        cmocka_unit_test(a_cloak_tints_its_rim_and_nothing_warps_twice),
        cmocka_unit_test(what_is_in_front_hides_a_cloak_and_is_not_dragged_in),
        cmocka_unit_test(water_displaces_and_wraps_or_clamps),
        cmocka_unit_test(fire_saturates_blends_and_rises),
        cmocka_unit_test(noise_is_seeded_smooth_and_tiles),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
