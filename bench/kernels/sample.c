#include "kernels/sample.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/cleanup.h"
#include "kernels/formula.h"

int32_t kernel_output_side(const kernel_job *job, int32_t wanted)
{
    int32_t factor = MAX(job->factor, 1);
    return MAX((wanted + factor / 2) / factor, 1) * factor;
}

int32_t kernel_tolerance(const kernel_job *job)
{
    return kernel_is_effect(job) ? EFFECT_TOLERANCE : MAX(job->blur.passes, 1);
}

static int32_t source_side(const kernel_job *job, int32_t output_side)
{
    return job->routine == FOVKIT_ROUTINE_DOWNSAMPLE ? 2 * output_side
                                                     : output_side / MAX(job->factor, 1);
}

static void fill(const fovkit_image *image, GRand *random)
{
    for (int32_t y = 0; y < image->height; y++) {
        uint8_t *row = image_pixel(image, 0, y);
        int32_t third = 3 * y / image->height;
        uint32_t bits = 0;
        for (int32_t x = 0; x < image->stride; x++) {
            bits = x % 4 == 0 ? g_rand_int(random) : bits >> 8;
            row[x] = (uint8_t)(third == 0 ? bits : third == 1 ? bits % 2 * 255 : (uint32_t)(x + y));
        }
    }
}

static bool make_images(kernel_sample *sample, int32_t width, int32_t height, uint32_t seed,
                        GError **error)
{
    const kernel_job *job = sample->job;
    kernel_images *images = &sample->images;
    images->source =
        image_new(source_side(job, width), source_side(job, height), job->format, error);
    if (images->source) images->second = image_new(width, height, FOVKIT_FORMAT_GRAY, error);
    if (images->second) images->output = image_new(width, height, job->format, error);
    if (!images->output) return false;
    if (kernel_is_effect(job)) {
        images->stage = stage_for_trial(job->routine, images->source, seed, error);
        return images->stage != nullptr;
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    fill(images->source, random);
    fill(images->second, random);
    return true;
}

/* So that a kernel which skips pixels does not find the right ones left there. */
static void reset_output(const kernel_sample *sample)
{
    const kernel_images *images = &sample->images;
    if (sample->job->routine == FOVKIT_ROUTINE_COMPOSITE)
        memcpy(images->output->pixels, images->source->pixels, image_size(images->output));
    else
        memset(images->output->pixels, 0x55, image_size(images->output));
}

static bool work_out_answers(kernel_sample *sample, GError **error)
{
    fovkit_context_def def = fovkit_context_def_default();
    def.variant = FOVKIT_VARIANT_REFERENCE;
    def.threads = 1;
    g_autoptr(fovkit_context) context = nullptr;
    reset_output(sample);
    if (!kit_ok(fovkit_context_create(&def, &context), error) ||
        !kit_ok(kernel_run(context, sample->job, &sample->images), error))
        return false;
    sample->reference = g_memdup2(sample->images.output->pixels, image_size(sample->images.output));
    sample->exact = formula_evaluate(sample->job, &sample->images);
    return true;
}

kernel_sample *kernel_sample_new(const kernel_job *job, int32_t width, int32_t height,
                                 uint32_t seed, GError **error)
{
    kernel_sample *sample = g_new0(kernel_sample, 1);
    sample->job = job;
    if (make_images(sample, width, height, seed, error) && work_out_answers(sample, error))
        return sample;
    kernel_sample_free(sample);
    return nullptr;
}

void kernel_sample_free(kernel_sample *sample)
{
    if (!sample) return;
    image_free(sample->images.source);
    image_free(sample->images.second);
    image_free(sample->images.output);
    stage_free(sample->images.stage);
    g_free(sample->reference);
    g_free(sample->exact);
    g_free(sample);
}

bool kernel_sample_try(const kernel_sample *sample, fovkit_context *context,
                       const kernel_rival *rival, kernel_errors *errors, GError **error)
{
    reset_output(sample);
    if (rival)
        rival->run(sample->job, &sample->images);
    else if (!kit_ok(kernel_run(context, sample->job, &sample->images), error))
        return false;

    const uint8_t *output = sample->images.output->pixels;
    size_t size = image_size(sample->images.output);
    kernel_errors found = {};
    for (size_t i = 0; i < size; i++) {
        double off = fabsf((float)output[i] - sample->exact[i]);
        found.greatest = MAX(found.greatest, off);
        found.mean += off;
        found.difference = MAX(found.difference, abs(output[i] - sample->reference[i]));
    }
    found.mean /= (double)size;
    *errors = found;
    return true;
}
