#include "algos/effect_trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

constexpr uint8_t PADDING = 0xa5;

static int32_t pick(effect_trial *trial, int32_t low, int32_t high)
{
    return random_between(&trial->seed, low, high);
}

static float pick_real(effect_trial *trial, float low, float high)
{
    return low + (high - low) * (float)pick(trial, 0, 4096) / 4096;
}

static fovkit_xy pick_xy(effect_trial *trial, float reach)
{
    double x = pick_real(trial, -reach, reach);
    return (fovkit_xy){x, pick_real(trial, -reach, reach)};
}

static fovkit_color pick_color(effect_trial *trial)
{
    uint64_t bits = random_next(&trial->seed);
    return (fovkit_color){bits & 255, bits >> 8 & 255, bits >> 16 & 255, bits >> 24 & 255};
}

/* The first of `height` rows, each of `row` items of `size` bytes. */
static void *make_rows(effect_trial *trial, ptrdiff_t row, int32_t height, size_t size,
                       ptrdiff_t *stride)
{
    *stride = row + (pick(trial, 0, 1) ? pick(trial, 1, 9) : 0);
    size_t offset = pick(trial, 0, 3) * size, last = (height - 1) * *stride * size;
    if (trial->block_count >= COUNT_OF(trial->blocks)) abort();
    uint8_t *block = trial->blocks[trial->block_count++] = malloc(offset + last + row * size);
    memset(block, PADDING, offset + last + row * size);
    if (pick(trial, 0, 3) > 0) return block + offset;
    *stride = -*stride;
    return block + offset + last;
}

static int32_t row_bytes(const fovkit_image *image)
{
    return image->width * (image->format == FOVKIT_FORMAT_GRAY ? 1 : 4);
}

static fovkit_image make_image(effect_trial *trial, int32_t width, int32_t height,
                               fovkit_format format)
{
    fovkit_image image = {nullptr, width, height, 0, format};
    image.pixels = make_rows(trial, row_bytes(&image), height, 1, &image.stride);
    return image;
}

fovkit_image trial_flat_image(effect_trial *trial, int32_t width, int32_t height,
                              fovkit_format format, fovkit_color color)
{
    fovkit_image image = make_image(trial, width, height, format);
    if (format == FOVKIT_FORMAT_BGRA) color = (fovkit_color){color.b, color.g, color.r, color.a};
    for (int32_t i = 0; i < width * height; i++)
        memcpy(pixel_at(&image, i % width, i / width), &color, row_bytes(&image) / width);
    return image;
}

fovkit_field trial_flat_field(effect_trial *trial, int32_t width, int32_t height, int32_t channels,
                              fovkit_xyz value)
{
    fovkit_field field = {nullptr, width, height, 0, channels};
    field.values = make_rows(trial, width * channels, height, sizeof(float), &field.stride);
    for (int32_t i = 0; i < width * height; i++)
        memcpy(values_at(&field, i % width, i / width), &value, channels * sizeof(float));
    return field;
}

static void copy_pixels(const fovkit_image *from, const fovkit_image *to)
{
    for (int32_t y = 0; y < from->height; y++)
        memcpy(pixel_at(to, 0, y), pixel_at(from, 0, y), row_bytes(from));
}

fovkit_image trial_copy(effect_trial *trial, const fovkit_image *image)
{
    fovkit_image copy = make_image(trial, image->width, image->height, image->format);
    copy_pixels(image, &copy);
    return copy;
}

static fovkit_image smooth_image(effect_trial *trial, int32_t width, int32_t height,
                                 fovkit_format format)
{
    fovkit_image image = make_image(trial, width, height, format);
    fovkit_context *context = context_for(FOVKIT_VARIANT_AUTO, 1);
    assert_ok(fovkit_noise(context, &(fovkit_noise_def){pick(trial, 0, 9999), 2, 1}, &image));
    fovkit_context_destroy(context);
    return image;
}

static fovkit_field random_field(effect_trial *trial, int32_t width, int32_t height,
                                 int32_t channels, float reach)
{
    fovkit_field field = trial_flat_field(trial, width, height, channels, (fovkit_xyz){});
    for (int32_t y = 0; y < height; y++)
        for (int32_t i = 0; i < width * channels; i++)
            values_at(&field, 0, y)[i] = pick_real(trial, -reach, reach);
    return field;
}

/* Textures of one or two texels a side are all seam. */
static fovkit_sampler random_sampler(effect_trial *trial, fovkit_format format, float tiling)
{
    int32_t most = pick(trial, 0, 4) ? 40 : 2, width = pick(trial, 1, most);
    fovkit_sampler sampler = {.image = smooth_image(trial, width, pick(trial, 1, most), format)};
    sampler.edge = pick(trial, 0, 1);
    sampler.tiling = pick_xy(trial, tiling);
    sampler.offset = pick_xy(trial, pick(trial, 0, 2) ? 1 : 1e7F);
    return sampler;
}

static fovkit_format random_format(effect_trial *trial)
{
    return pick(trial, FOVKIT_FORMAT_RGBA, FOVKIT_FORMAT_BGRA);
}

static fovkit_rect random_rect(effect_trial *trial)
{
    fovkit_rect rect = {0, 0, trial->output.width, trial->output.height};
    if (pick(trial, 0, 1)) return rect;
    rect.x = pick(trial, -9, rect.width);
    rect.y = pick(trial, -3, rect.height);
    rect.width = pick(trial, 1, rect.width + 9);
    rect.height = pick(trial, 1, rect.height + 3);
    return rect;
}

static void set_height_fog(effect_trial *trial)
{
    fovkit_surface *surface = &trial->call.surface;
    int32_t channels = pick(trial, 0, 1) ? 1 : 3;
    surface->points = random_field(trial, trial->output.width, trial->output.height, channels, 20);
    surface->origin = pick_xy(trial, 20);
    surface->step = pick_xy(trial, 0.2F);
    surface->camera.x = pick_real(trial, -20, 20);
    surface->camera.y = pick_real(trial, -20, 20);
    surface->camera.z = pick_real(trial, -20, 20);
    fovkit_height_fog_def *fog = &trial->call.fog;
    fog->color = pick_color(trial);
    fog->density = pick_real(trial, 0, 0.3F);
    fog->ceiling = pick_real(trial, -15, 15);
    if (pick(trial, 0, 3)) fog->noise = random_sampler(trial, random_format(trial), 0.1F);
    fog->strength = pick_real(trial, -5, 5);
    fog->speed = pick_xy(trial, 1);
}

static void set_cloaks(effect_trial *trial)
{
    effect_call *call = &trial->call;
    call->cloak_count = pick(trial, 1, 3);
    for (size_t i = 0; i < call->cloak_count; i++) {
        fovkit_cloak_def *cloak = &call->cloaks[i];
        fovkit_rect rect = random_rect(trial);
        cloak->at = (fovkit_point){rect.x, rect.y};
        cloak->mask = smooth_image(trial, rect.width, rect.height, FOVKIT_FORMAT_GRAY);
        /* Stretched, so that some of it is empty and some full. */
        for (int32_t j = 0; j < rect.width * rect.height; j++) {
            uint8_t *level = pixel_at(&cloak->mask, j % rect.width, j / rect.width);
            *level = (uint8_t)(*level < 112 ? 0 : *level >= 144 ? 255 : (*level - 112) * 8);
        }
        cloak->normals = random_field(trial, rect.width, rect.height, 3, 3);
        cloak->warp = pick_xy(trial, pick(trial, 0, 3) ? 0.1F : 3);
        cloak->power = pick_real(trial, 0, pick(trial, 0, 1) ? 1 : 12);
        if (pick(trial, 0, 2) == 0) cloak->power = floorf(cloak->power);
        cloak->color = pick_color(trial);
        cloak->depth = pick_real(trial, -1.2F, -0.5F);
    }
    if (pick(trial, 0, 1))
        call->depth = random_field(trial, trial->output.width, trial->output.height, 1, 1);
}

static void set_flows(effect_trial *trial)
{
    effect_call *call = &trial->call;
    call->water.texture = call->fire.flame = random_sampler(trial, trial->output.format, 3);
    call->water.noise = call->fire.noise = random_sampler(trial, random_format(trial), 3);
    call->water.strength = call->fire.strength = pick_real(trial, -1, 1);
    call->water.speed = pick_xy(trial, 1);
    call->fire.speed = pick_real(trial, -1, 1);
    call->fire.emission = pick_real(trial, 0, pick(trial, 0, 3) ? 2 : 20);
    call->area = random_rect(trial);
}

effect_trial trial_make(fovkit_routine routine, uint64_t seed, int32_t width, int32_t height)
{
    effect_trial trial = {effect_call_default(routine), .first_seed = seed, .seed = seed};
    trial.call.scene = smooth_image(&trial, width, height, random_format(&trial));
    trial.output = make_image(&trial, width, height, trial.call.scene.format);
    trial.call.time = pick_real(&trial, -1, 1);
    if (pick(&trial, 0, 1)) trial.call.time += 86400;
    if (routine == FOVKIT_ROUTINE_HEIGHT_FOG)
        set_height_fog(&trial);
    else if (routine == FOVKIT_ROUTINE_CLOAK)
        set_cloaks(&trial);
    else
        set_flows(&trial);
    return trial;
}

void trial_free(effect_trial *trial)
{
    while (trial->block_count > 0)
        free(trial->blocks[--trial->block_count]);
}

int32_t greatest_difference(const fovkit_image *a, const fovkit_image *b)
{
    int32_t greatest = 0;
    for (int32_t y = 0; y < a->height; y++)
        for (int32_t i = 0; i < row_bytes(a); i++) {
            int32_t difference = abs(pixel_at(a, 0, y)[i] - pixel_at(b, 0, y)[i]);
            if (difference > greatest) greatest = difference;
        }
    return greatest;
}

static void fail_trial(const effect_trial *trial, const char *who, const char *what, double levels)
{
    fail_msg("%s, %dx%d, seed %d: %s is %.2f from the %s", fovkit_routine_name(trial->call.routine),
             trial->output.width, trial->output.height, (int)trial->first_seed, who, levels, what);
}

static void expect_padding(const fovkit_image *image)
{
    for (int32_t y = image->stride < 0; y < image->height - (image->stride > 0); y++)
        for (ptrdiff_t i = row_bytes(image); i < llabs(image->stride); i++)
            assert_int_equal(pixel_at(image, 0, y)[i], PADDING);
}

static void try_variant(effect_trial *trial, fovkit_context *context, bool in_place)
{
    effect_call call = trial->call;
    fovkit_image output =
        make_image(trial, call.scene.width, call.scene.height, trial->output.format);
    if (in_place) {
        copy_pixels(&call.scene, &output);
        call.scene = output;
    }
    assert_ok(effect_run(context, &call, &output));
    int32_t difference = greatest_difference(&output, &trial->output);
    if (difference > 0)
        fail_trial(trial, fovkit_variant_name(fovkit_context_variant(context, call.routine)),
                   in_place ? "reference, in place" : "reference", difference);
    expect_padding(&output);
    free(trial->blocks[--trial->block_count]);
}

void trial_run_all(effect_trial *trial, int32_t threads)
{
    fovkit_context *context = context_for(FOVKIT_VARIANT_REFERENCE, 1);
    assert_ok(effect_run(context, &trial->call, &trial->output));
    fovkit_context_destroy(context);
    for (fovkit_variant variant = FOVKIT_VARIANT_REFERENCE; variant < FOVKIT_VARIANT_COUNT;
         variant++) {
        if (!fovkit_routine_has_variant(trial->call.routine, variant)) continue;
        context = context_for(variant, threads);
        try_variant(trial, context, true);
        try_variant(trial, context, false);
        fovkit_context_destroy(context);
    }
}

void trial_expect_formula(const effect_trial *trial)
{
    for (int32_t y = 0; y < trial->output.height; y++)
        for (int32_t x = 0; x < trial->output.width; x++) {
            double exact[4];
            effect_formula(&trial->call, x, y, exact);
            for (int32_t c = 0; c < 4; c++) {
                double error = fabs(pixel_at(&trial->output, x, y)[c] - exact[c]);
                if (isnan(error) ? !trial->call.depth.values : error > EFFECT_TOLERANCE)
                    fail_trial(trial, "the output", "formula", error);
            }
        }
}
