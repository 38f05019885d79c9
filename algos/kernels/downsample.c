/* The 2x downsample, a vector at a time. */
#include "core/simd.h"
#include "kernels/kernel.h"

enum {
    STEP = FOVKIT_VEC_BYTES
};

/* The means of the blocks in `count` bytes of two rows, in 16-bit lanes. */
FOVKIT_INLINE fovkit_vec block_means(const uint8_t *top, const uint8_t *bottom, size_t count)
{
    fovkit_vec sums =
        fovkit_vec_add16(fovkit_vec_pair_sums_u8(fovkit_vec_load_part(top, count)),
                         fovkit_vec_pair_sums_u8(fovkit_vec_load_part(bottom, count)));
    return fovkit_vec_mul_q15(sums, fovkit_vec_splat16(32768 / 4));
}

static void halve_row(const uint8_t *top, const uint8_t *bottom, size_t width, uint8_t *output)
{
    size_t x = 0, blocks = width / 2;
    for (; x + STEP <= blocks; x += STEP)
        fovkit_vec_store(
            output + x,
            fovkit_vec_narrow_u8(block_means(top + 2 * x, bottom + 2 * x, STEP),
                                 block_means(top + 2 * x + STEP, bottom + 2 * x + STEP, STEP)));
    for (; x < blocks; x += STEP / 2) {
        size_t count = blocks - x < STEP / 2 ? blocks - x : STEP / 2;
        fovkit_vec means = block_means(top + 2 * x, bottom + 2 * x, 2 * count);
        fovkit_vec_store_part(output + x, fovkit_vec_narrow_u8(means, means), count);
    }
    if (width % 2 == 1) output[blocks] = (uint8_t)((top[width - 1] + bottom[width - 1] + 1) / 2);
}

static void downsample_rows(const fovkit_kernel_job *job, void *, int32_t begin, int32_t end)
{
    for (int32_t y = begin; y < end; y++)
        halve_row(fovkit_image_row(&job->source, 2 * y),
                  fovkit_clamped_row(&job->source, 2 * y + 1), job->source.width,
                  fovkit_image_row(&job->output, y));
}

const fovkit_kernel FOVKIT_TUNED(fovkit_downsample) = {downsample_rows, nullptr};
