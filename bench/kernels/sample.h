/* Seeded inputs for a job, with what the reference and the formula make of them. */
#ifndef KIT_KERNELS_SAMPLE_H
#define KIT_KERNELS_SAMPLE_H

#include "kernels/jobs.h"

typedef struct kernel_sample {
    const kernel_job *job;
    kernel_images images;
    uint8_t *reference;
    float *exact;
} kernel_sample;

/* How an output compares, in levels. */
typedef struct kernel_errors {
    double greatest, mean; /* against the formula */
    int32_t difference;    /* the greatest, against the reference */
} kernel_errors;

/* The nearest side to `wanted` that the job's output can have. */
int32_t kernel_output_side(const kernel_job *job, int32_t wanted);

/* The sides are the output's. A third of each input is noise, a third is noise of 0 and 255, and a
 * third is a ramp; but an effect's inputs are smooth. */
kernel_sample *kernel_sample_new(const kernel_job *job, int32_t width, int32_t height,
                                 uint32_t seed, GError **error);
void kernel_sample_free(kernel_sample *sample);

/* Runs the job afresh, by the rival if there is one and otherwise in the context. */
bool kernel_sample_try(const kernel_sample *sample, fovkit_context *context,
                       const kernel_rival *rival, kernel_errors *errors, GError **error);

/* The greatest error that the library promises: a level, for each time that it rounds to bytes, and
 * two for an effect. */
int32_t kernel_tolerance(const kernel_job *job);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(kernel_sample, kernel_sample_free)

#endif
