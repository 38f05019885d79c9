/* Each kernel's variants against its reference, and the reference against the real formula. */
#include "base/cleanup.h"
#include "check/check.h"
#include "kernels/sample.h"

/* Output sizes, round the widths of the vectors. */
static const fovkit_point sizes[] = {{1, 1},    {2, 19},   {15, 3},   {16, 16},
                                     {17, 9},   {33, 40},  {63, 7},   {64, 12},
                                     {65, 130}, {127, 33}, {200, 48}, {323, 201}};

/* The errors over all the samples, and the first sample that breaks each promise. */
typedef struct tally {
    double greatest, sum, bytes;
    const kernel_sample *unequal, *inexact;
} tally;

static bool try_samples(const GPtrArray *samples, fovkit_context *context,
                        const kernel_rival *rival, tally *total, GError **error)
{
    for (guint i = 0; i < samples->len; i++) {
        const kernel_sample *sample = samples->pdata[i];
        kernel_errors errors;
        if (!kernel_sample_try(sample, context, rival, &errors, error)) return false;
        double bytes = (double)image_size(sample->images.output);
        total->greatest = MAX(total->greatest, errors.greatest);
        total->sum += errors.mean * bytes;
        total->bytes += bytes;
        if (errors.difference > 0 && !total->unequal) total->unequal = sample;
        if (errors.greatest > kernel_tolerance(sample->job) && !total->inexact)
            total->inexact = sample;
    }
    return true;
}

static bool check_variant(check_log *log, const char *job, const GPtrArray *samples,
                          fovkit_variant variant, uint32_t seed, GError **error)
{
    fovkit_context_def def = fovkit_context_def_default();
    def.variant = variant;
    g_autoptr(fovkit_context) context = nullptr;
    tally total = {};
    if (!kit_ok(fovkit_context_create(&def, &context), error) ||
        !try_samples(samples, context, nullptr, &total, error))
        return false;

    bool reference = variant == FOVKIT_VARIANT_REFERENCE;
    const kernel_sample *failed = reference ? total.inexact : total.unequal;
    g_autofree char *failure = nullptr;
    if (failed)
        failure = g_strdup_printf("differs at %dx%d with seed %u", failed->images.output->width,
                                  failed->images.output->height, seed);
    const char *name = fovkit_variant_name(variant);
    check_verdict(log, job, name, reference ? "formula" : "reference", samples->len, failure);
    if (reference) check_accuracy(log, job, name, total.greatest, total.sum / total.bytes);
    return true;
}

static bool check_job(check_log *log, const kernel_job *job, uint32_t seed, GError **error)
{
    g_autoptr(GPtrArray) samples =
        g_ptr_array_new_with_free_func((GDestroyNotify)kernel_sample_free);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        kernel_sample *sample = kernel_sample_new(job, kernel_output_side(job, sizes[i].x),
                                                  kernel_output_side(job, sizes[i].y), seed, error);
        if (!sample) return false;
        g_ptr_array_add(samples, sample);
    }
    g_autofree char *name = g_strconcat("kernel/", job->name, nullptr);
    for (fovkit_variant variant = FOVKIT_VARIANT_REFERENCE; variant < FOVKIT_VARIANT_COUNT;
         variant++)
        if (fovkit_routine_has_variant(job->routine, variant) &&
            !check_variant(log, name, samples, variant, seed, error))
            return false;
    for (const kernel_rival *rival = kernel_rivals; rival->name; rival++) {
        if (!rival->does(job)) continue;
        tally total = {};
        if (!try_samples(samples, nullptr, rival, &total, error)) return false;
        check_accuracy(log, name, rival->name, total.greatest, total.sum / total.bytes);
    }
    return true;
}

static bool check_kernels(check_log *log, const check_request *request, GError **error)
{
    for (const kernel_job *job = kernel_jobs; job->name; job++)
        if (!check_job(log, job, (uint32_t)request->seed, error)) return false;
    return true;
}

const check_suite kernel_checks = {"kernels", check_kernels};
