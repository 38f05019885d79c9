/* The kernels' public calls: checking arguments, choosing the variant and splitting the rows. */
#include <math.h>
#include <string.h>

#include "core/parallel.h"
#include "kernels/kernel.h"
#include "kernels/overlap.h"

/* Some ten microseconds of work. */
enum {
    BAND_BYTES = 1 << 18
};

#define VARIANTS_OF(name) [FOVKIT_VARIANT_REFERENCE] = &name##_reference, FOVKIT_TUNED_ENTRIES(name)

static const fovkit_kernel *const kernels[FOVKIT_ROUTINE_COUNT][FOVKIT_VARIANT_COUNT] = {
    [FOVKIT_ROUTINE_BLUR] = {VARIANTS_OF(fovkit_blur), FOVKIT_AVX512_ENTRY(fovkit_blur)},
    [FOVKIT_ROUTINE_BOX_BLUR] = {VARIANTS_OF(fovkit_box_blur),
                                 FOVKIT_AVX512_ENTRY(fovkit_box_blur)},
    [FOVKIT_ROUTINE_LERP] = {VARIANTS_OF(fovkit_lerp), FOVKIT_AVX512_ENTRY(fovkit_lerp)},
    [FOVKIT_ROUTINE_UPSAMPLE] = {VARIANTS_OF(fovkit_upsample),
                                 FOVKIT_AVX512_ENTRY(fovkit_upsample)},
    [FOVKIT_ROUTINE_DOWNSAMPLE] = {VARIANTS_OF(fovkit_downsample)},
    [FOVKIT_ROUTINE_COMPOSITE] = {VARIANTS_OF(fovkit_composite),
                                  FOVKIT_AVX512_ENTRY(fovkit_composite)},
};

typedef struct banded_job {
    const fovkit_kernel *kernel;
    const fovkit_kernel_job *job;
} banded_job;

static size_t row_bytes(const fovkit_image *image)
{
    return (size_t)image->width * fovkit_format_channels(image->format);
}

static void run_band(void *data, fovkit_worker *worker, size_t begin, size_t end)
{
    const banded_job *banded = data;
    banded->kernel->rows(banded->job, worker->slots[FOVKIT_SLOT_SCRATCH].data, (int32_t)begin,
                         (int32_t)end);
}

/* A band first reads `warm_up` rows that it does not write, so it must be long beside them. */
static fovkit_status run_kernel(fovkit_context *context, const fovkit_kernel *kernel,
                                const fovkit_kernel_job *job, int32_t warm_up)
{
    size_t height = job->output.height, band = BAND_BYTES / row_bytes(&job->output) + 4 * warm_up;
    /* Equal bands, and none shorter than that. */
    size_t bands = height > band ? height / band : 1;
    if (kernel->scratch_size) {
        size_t size = kernel->scratch_size(job);
        if (bands > 1 ? fovkit_context_reserve(context, FOVKIT_SLOT_SCRATCH, size) != FOVKIT_OK
                      : !fovkit_worker_reserve(context->workers, FOVKIT_SLOT_SCRATCH, size))
            return FOVKIT_ERROR_MEMORY;
    }
    banded_job banded = {kernel, job};
    fovkit_parallel_for(context, height, (height + bands - 1) / bands, run_band, &banded);
    return FOVKIT_OK;
}

static fovkit_status run_routine(fovkit_context *context, fovkit_routine routine,
                                 const fovkit_kernel_job *job, int32_t warm_up)
{
    return run_kernel(context, kernels[routine][context->variants[routine]], job, warm_up);
}

static void copy_rows(const fovkit_kernel_job *job, void *, int32_t begin, int32_t end)
{
    for (int32_t y = begin; y < end; y++)
        memcpy(fovkit_image_row(&job->output, y), fovkit_image_row(&job->source, y),
               row_bytes(&job->output));
}

static fovkit_status copy_image(fovkit_context *context, const fovkit_image *source,
                                const fovkit_image *output)
{
    static const fovkit_kernel copy = {copy_rows, nullptr};
    if (fovkit_images_are_same(source, output)) return FOVKIT_OK;
    return run_kernel(context, &copy, &(fovkit_kernel_job){.source = *source, .output = *output},
                      0);
}

/* Runs a filter that cannot work in place. Its passes go to and fro between the output and a spare
 * image, starting so that the last one ends in the output. */
static fovkit_status run_passes(fovkit_context *context, fovkit_routine routine,
                                fovkit_kernel_job job, int32_t reach, int32_t passes)
{
    if (reach == 0 || passes == 0) return copy_image(context, &job.source, &job.output);
    bool in_place = fovkit_images_are_same(&job.source, &job.output);
    fovkit_image output = job.output, spare = job.output;
    if (in_place || passes > 1) {
        spare.stride = spare.width;
        spare.pixels = fovkit_worker_reserve(context->workers, FOVKIT_SLOT_SCRATCH_2,
                                             (size_t)spare.width * spare.height);
        if (!spare.pixels) return FOVKIT_ERROR_MEMORY;
    }
    fovkit_status status = FOVKIT_OK;
    if (in_place && passes % 2 == 1) {
        status = copy_image(context, &job.source, &spare);
        job.source = spare;
    }
    for (int32_t left = passes; left > 0 && status == FOVKIT_OK; left--) {
        job.output = left % 2 == 1 ? output : spare;
        status = run_routine(context, routine, &job, 2 * reach);
        job.source = job.output;
    }
    return status;
}

static fovkit_status check_pair(const fovkit_context *context, const fovkit_image *source,
                                const fovkit_image *output, int32_t channels)
{
    if (!context) return FOVKIT_ERROR_NULL;
    fovkit_status status = fovkit_image_check(source, channels);
    return status != FOVKIT_OK ? status : fovkit_image_check(output, channels);
}

/* That the output has this size, and is either clear of the input or the very same image. */
static fovkit_status check_output(const fovkit_image *input, const fovkit_image *output,
                                  int32_t width, int32_t height)
{
    if (output->width != width || output->height != height) return FOVKIT_ERROR_MISMATCH;
    return fovkit_images_are_same(input, output) || !fovkit_images_overlap(input, output)
               ? FOVKIT_OK
               : FOVKIT_ERROR_OVERLAP;
}

/* That the two are alike in size and format. */
static fovkit_status check_alike(const fovkit_context *context, const fovkit_image *source,
                                 const fovkit_image *output, int32_t channels)
{
    fovkit_status status = check_pair(context, source, output, channels);
    if (status != FOVKIT_OK) return status;
    if (source->format != output->format) return FOVKIT_ERROR_FORMAT;
    return check_output(source, output, source->width, source->height);
}

fovkit_blur_def fovkit_blur_def_default()
{
    return (fovkit_blur_def){.spread = 1, .passes = 1};
}

fovkit_status fovkit_blur(fovkit_context *context, const fovkit_image *source,
                          const fovkit_blur_def *def, const fovkit_image *output)
{
    fovkit_status status = check_alike(context, source, output, 1);
    if (status != FOVKIT_OK) return status;
    fovkit_blur_def chosen = def ? *def : fovkit_blur_def_default();
    if (!isfinite(chosen.spread)) return FOVKIT_ERROR_NOT_FINITE;
    if (chosen.spread < 0 || chosen.spread > FOVKIT_MAX_BLUR_SPREAD || chosen.passes < 0 ||
        chosen.passes > FOVKIT_MAX_BLUR_PASSES)
        return FOVKIT_ERROR_SETTING;
    fovkit_kernel_job job = {*source, *output,
                             .filter = fovkit_blur_filter_for_spread(chosen.spread)};
    return run_passes(context, FOVKIT_ROUTINE_BLUR, job, job.filter.reach, chosen.passes);
}

fovkit_status fovkit_box_blur(fovkit_context *context, const fovkit_image *source, int32_t radius,
                              const fovkit_image *output)
{
    fovkit_status status = check_alike(context, source, output, 1);
    if (status != FOVKIT_OK) return status;
    if (radius < 0) return FOVKIT_ERROR_RADIUS;
    if (radius > FOVKIT_MAX_BOX_RADIUS) return FOVKIT_ERROR_SETTING;
    fovkit_kernel_job job = {*source, *output, .radius = radius};
    return run_passes(context, FOVKIT_ROUTINE_BOX_BLUR, job, radius, 1);
}

fovkit_status fovkit_lerp(fovkit_context *context, const fovkit_image *from, const fovkit_image *to,
                          float amount, const fovkit_image *output)
{
    if (!from) return FOVKIT_ERROR_NULL;
    int32_t channels = fovkit_format_channels(from->format);
    fovkit_status status = check_alike(context, from, output, channels);
    if (status == FOVKIT_OK) status = check_alike(context, to, output, channels);
    if (status != FOVKIT_OK) return status;
    if (!isfinite(amount)) return FOVKIT_ERROR_NOT_FINITE;
    fovkit_kernel_job job = {*from, *output, *to, .weight = fovkit_lerp_weight(amount)};
    if (job.weight == 0) return copy_image(context, from, output);
    if (job.weight == FOVKIT_LERP_ONE) return copy_image(context, to, output);
    return run_routine(context, FOVKIT_ROUTINE_LERP, &job, 0);
}

fovkit_status fovkit_upsample(fovkit_context *context, const fovkit_image *source, int32_t factor,
                              const fovkit_image *output)
{
    fovkit_status status = check_pair(context, source, output, 1);
    if (status != FOVKIT_OK) return status;
    if (factor < 1 || factor > FOVKIT_MAX_UPSAMPLE) return FOVKIT_ERROR_SETTING;
    status = check_output(source, output, source->width * factor, source->height * factor);
    if (status != FOVKIT_OK) return status;
    if (factor == 1) return copy_image(context, source, output);
    fovkit_kernel_job job = {*source, *output, .factor = factor};
    return run_routine(context, FOVKIT_ROUTINE_UPSAMPLE, &job, factor);
}

fovkit_status fovkit_downsample(fovkit_context *context, const fovkit_image *source,
                                const fovkit_image *output)
{
    fovkit_status status = check_pair(context, source, output, 1);
    if (status != FOVKIT_OK) return status;
    status = check_output(source, output, (source->width + 1) / 2, (source->height + 1) / 2);
    if (status != FOVKIT_OK) return status;
    fovkit_kernel_job job = {.source = *source, .output = *output};
    return run_routine(context, FOVKIT_ROUTINE_DOWNSAMPLE, &job, 0);
}

fovkit_composite_def fovkit_composite_def_default()
{
    return (fovkit_composite_def){.blend = FOVKIT_BLEND_MULTIPLY, .color = {.a = 255}};
}

fovkit_status fovkit_composite(fovkit_context *context, const fovkit_image *frame,
                               const fovkit_image *fog, const fovkit_composite_def *def,
                               const fovkit_image *output)
{
    fovkit_status status = check_alike(context, frame, output, 4);
    if (status == FOVKIT_OK) status = fovkit_image_check(fog, 1);
    if (status == FOVKIT_OK) status = check_output(fog, output, fog->width, fog->height);
    if (status != FOVKIT_OK) return status;
    fovkit_composite_def chosen = def ? *def : fovkit_composite_def_default();
    if ((unsigned)chosen.blend > FOVKIT_BLEND_ALPHA) return FOVKIT_ERROR_SETTING;
    fovkit_kernel_job job = {*frame, *output, *fog,
                             .tint = fovkit_tint_make(chosen.blend, chosen.color, frame->format)};
    return run_routine(context, FOVKIT_ROUTINE_COMPOSITE, &job, 0);
}
