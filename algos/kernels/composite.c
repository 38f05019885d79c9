/* Composite, a vector at a time. */
#include "kernels/blend_simd.h"
#include "kernels/kernel.h"

static void composite_rows(const fovkit_kernel_job *job, void *, int32_t begin, int32_t end)
{
    fovkit_tint tint = job->tint;
    int32_t rows = fovkit_unbroken_rows(job, begin, end);
    size_t pixels = (size_t)job->output.width * rows;
    for (int32_t y = begin; y < end; y += rows) {
        const uint8_t *frame = fovkit_image_row(&job->source, y);
        const uint8_t *fog = fovkit_image_row(&job->second, y);
        uint8_t *output = fovkit_image_row(&job->output, y);
        size_t x = fovkit_vec_lead_in(output, 4 * pixels) / 4;
        if (x > 0) fovkit_tint_row(&tint, frame, fog, output, x);
        fovkit_tint_row(&tint, frame + 4 * x, fog + x, output + 4 * x, pixels - x);
    }
}

const fovkit_kernel FOVKIT_TUNED(fovkit_composite) = {composite_rows, nullptr};
