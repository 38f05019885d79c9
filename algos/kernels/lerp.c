/* Lerp, a vector at a time. */
#include "kernels/blend_simd.h"
#include "kernels/kernel.h"

enum {
    STEP = FOVKIT_VEC_BYTES
};

FOVKIT_INLINE void lerp_part(const uint8_t *from, const uint8_t *to, int32_t weight,
                             uint8_t *output, size_t count)
{
    fovkit_vec mixed =
        fovkit_lerp_vec(fovkit_vec_load_part(from, count), fovkit_vec_load_part(to, count), weight);
    fovkit_vec_store_part(output, mixed, count);
}

static void lerp_rows(const fovkit_kernel_job *job, void *, int32_t begin, int32_t end)
{
    int32_t rows = fovkit_unbroken_rows(job, begin, end);
    size_t bytes = (size_t)job->source.width * fovkit_format_channels(job->source.format) * rows;
    int32_t weight = job->weight;
    for (int32_t y = begin; y < end; y += rows) {
        const uint8_t *from = fovkit_image_row(&job->source, y);
        const uint8_t *to = fovkit_image_row(&job->second, y);
        uint8_t *output = fovkit_image_row(&job->output, y);
        size_t x = fovkit_vec_lead_in(output, bytes);
        if (x > 0) lerp_part(from, to, weight, output, x);
        for (; x + STEP <= bytes; x += STEP)
            lerp_part(from + x, to + x, weight, output + x, STEP);
        if (x < bytes) lerp_part(from + x, to + x, weight, output + x, bytes - x);
    }
}

const fovkit_kernel FOVKIT_TUNED(fovkit_lerp) = {lerp_rows, nullptr};
