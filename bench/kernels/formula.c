#include "kernels/formula.h"

#include <math.h>
#include <string.h>

/* Real samples, row after row. */
typedef struct plane {
    float *values;
    int32_t width, height;
} plane;

/* How a separable kernel makes one sample of a line: from `count` in a row, starting at `first`. */
typedef struct footprint {
    int32_t first, count;
    float weights[FORMULA_MAX_WEIGHTS];
} footprint;

int32_t formula_blur_weights(float spread, float weights[FORMULA_MAX_WEIGHTS])
{
    static const double taps[] = {0.0205, 0.0855, 0.232, 0.324, 0.232, 0.0855, 0.0205};
    int32_t reach = (int32_t)ceilf(3 * spread);
    for (int32_t x = -reach; x <= reach; x++) {
        double weight = 0;
        for (int32_t tap = -3; tap <= 3; tap++)
            weight += taps[tap + 3] * MAX(0, 1 - fabs(tap * (double)spread - x));
        weights[x + reach] = (float)weight;
    }
    return 2 * reach + 1;
}

static void find_footprint(const kernel_job *job, int32_t at, footprint *of)
{
    if (job->routine == FOVKIT_ROUTINE_BLUR) {
        of->count = formula_blur_weights(job->blur.spread, of->weights);
        of->first = at - of->count / 2;
    } else if (job->routine == FOVKIT_ROUTINE_UPSAMPLE) {
        double centre = (at + 0.5) / job->factor - 0.5;
        of->first = (int32_t)floor(centre);
        of->count = 2;
        of->weights[1] = (float)(centre - of->first);
        of->weights[0] = 1 - of->weights[1];
    } else {
        bool halving = job->routine == FOVKIT_ROUTINE_DOWNSAMPLE;
        of->first = halving ? 2 * at : at - job->radius;
        of->count = halving ? 2 : 2 * job->radius + 1;
        for (int32_t i = 0; i < of->count; i++)
            of->weights[i] = 1 / (float)of->count;
    }
}

/* Filters the columns to a new length and makes them the rows, so that twice does both axes. */
static void filter_and_turn(const kernel_job *job, plane *samples, int32_t length)
{
    plane turned = {g_new0(float, (size_t)length * samples->width), length, samples->width};
    float *sums = g_new(float, samples->width);
    footprint from = {};
    for (int32_t y = 0; y < length; y++) {
        find_footprint(job, y, &from);
        memset(sums, 0, samples->width * sizeof *sums);
        for (int32_t i = 0; i < from.count; i++) {
            size_t row = CLAMP(from.first + i, 0, samples->height - 1);
            for (int32_t x = 0; x < samples->width; x++)
                // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): a plane is width by height
                sums[x] += from.weights[i] * samples->values[row * samples->width + x];
        }
        for (int32_t x = 0; x < samples->width; x++)
            turned.values[(size_t)x * length + y] = sums[x];
    }
    g_free(sums);
    g_free(samples->values);
    *samples = turned;
}

static float mix(float from, float to, float amount)
{
    return from + (to - from) * amount;
}

static void composite_pixel(const kernel_job *job, float visibility, float *pixel)
{
    fovkit_color color = job->composite.color;
    const float channels[] = {color.r, color.g, color.b};
    for (int32_t i = 0; i < 3; i++) {
        float fog = channels[job->format == FOVKIT_FORMAT_BGRA ? 2 - i : i];
        if (job->composite.blend == FOVKIT_BLEND_MULTIPLY)
            pixel[i] *= mix(fog / 255, 1, visibility);
        else
            pixel[i] = mix(pixel[i], fog, (float)color.a / 255 * (1 - visibility));
    }
}

static float *evaluate_effect(const effect_call *call)
{
    float *values = g_new(float, image_size(&call->scene)), *next = values;
    for (int32_t y = 0; y < call->scene.height; y++)
        for (int32_t x = 0; x < call->scene.width; x++) {
            double pixel[4];
            effect_formula(call, x, y, pixel);
            for (int32_t c = 0; c < 4; c++)
                *next++ = (float)pixel[c];
        }
    return values;
}

float *formula_evaluate(const kernel_job *job, const kernel_images *images)
{
    if (images->stage) return evaluate_effect(&images->stage->call);
    size_t size = image_size(images->source);
    plane samples = {g_new0(float, size), images->source->width, images->source->height};
    for (size_t i = 0; i < size; i++)
        samples.values[i] = images->source->pixels[i];
    const uint8_t *second = images->second->pixels;
    if (job->routine == FOVKIT_ROUTINE_LERP) {
        for (size_t i = 0; i < size; i++)
            samples.values[i] = mix(samples.values[i], second[i], job->amount);
    } else if (job->routine == FOVKIT_ROUTINE_COMPOSITE) {
        for (size_t i = 0; i < size / 4; i++)
            composite_pixel(job, (float)second[i] / 255, samples.values + 4 * i);
    } else {
        for (int32_t pass = 0; pass < MAX(job->blur.passes, 1); pass++) {
            filter_and_turn(job, &samples, images->output->height);
            filter_and_turn(job, &samples, images->output->width);
        }
    }
    return samples.values;
}
