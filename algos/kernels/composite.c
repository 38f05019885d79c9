/* Composite, a vector at a time. */
#include "kernels/blend_simd.h"
#include "kernels/kernel.h"

static void composite_rows(const fovkit_kernel_job *job, void *scratch, int32_t begin, int32_t end)
{
    (void)scratch;
    fovkit_tint tint = job->tint;
    for (int32_t y = begin; y < end; y++)
        fovkit_tint_row(&tint, fovkit_image_row(&job->source, y), fovkit_image_row(&job->second, y),
                        fovkit_image_row(&job->output, y), job->output.width);
}

const fovkit_kernel FOVKIT_TUNED(fovkit_composite) = {composite_rows, NULL};
