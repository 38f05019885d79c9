/* The box blur. Each column's sum slides down the image in 16 bits. Along a row, the box's sum is
 * the running sum of what enters less what leaves, taken over pairs of pixels to halve its cost. */
#include "core/simd.h"
#include "kernels/kernel.h"

enum {
    STEP = FOVKIT_VEC_BYTES,
    LANES = FOVKIT_VEC_LANES16,
    MARGIN = FOVKIT_MAX_BOX_RADIUS + 1 + STEP /* lanes at each end of a row of column sums */
};

static size_t row_lanes(int32_t width)
{
    return (size_t)(width + STEP - 1) / STEP * STEP + 2 * (size_t)MARGIN;
}

static size_t scratch_size(const fovkit_kernel_job *job)
{
    return 2 * row_lanes(job->source.width) * sizeof(uint16_t);
}

static void sum_columns(const fovkit_kernel_job *job, int32_t y, uint16_t *restrict sums)
{
    int32_t width = job->source.width;
    memset(sums, 0, width * sizeof *sums);
    for (int32_t dy = -job->radius; dy <= job->radius; dy++) {
        const uint8_t *row = fovkit_clamped_row(&job->source, y + dy);
        for (int32_t x = 0; x < width; x++)
            sums[x] += row[x];
    }
}

/* From the sums round row y to those round the next. */
static void slide_columns(const fovkit_kernel_job *job, int32_t y, const uint16_t *sums,
                          uint16_t *next)
{
    const uint8_t *entering = fovkit_clamped_row(&job->source, y + job->radius + 1);
    const uint8_t *leaving = fovkit_clamped_row(&job->source, y - job->radius);
    ptrdiff_t x = 0, width = job->source.width;
    for (; x + LANES <= width; x += LANES) {
        fovkit_vec change = fovkit_vec_sub16(fovkit_vec_load_widen_u8(entering + x),
                                             fovkit_vec_load_widen_u8(leaving + x));
        fovkit_vec_store(next + x, fovkit_vec_add16(fovkit_vec_load(sums + x), change));
    }
    for (; x < width; x++)
        next[x] = (uint16_t)(sums[x] + entering[x] - leaving[x]);
}

static void repeat_edges(uint16_t *sums, int32_t width, int32_t radius)
{
    fovkit_vec left = fovkit_vec_splat16(sums[0]), right = fovkit_vec_splat16(sums[width - 1]);
    for (int32_t x = 0; x <= radius; x += LANES) {
        fovkit_vec_store(sums - LANES - x, left);
        fovkit_vec_store(sums + width + x, right);
    }
}

/* The means round LANES pixels. `box` holds the sum round the pixel before, in every lane. */
FOVKIT_INLINE fovkit_vec next_means(const uint16_t *at, int32_t radius, float scale,
                                    fovkit_vec *box)
{
    fovkit_vec entering = fovkit_vec_load(at + radius), leaving = fovkit_vec_load(at - radius - 1);
    fovkit_vec low = fovkit_vec_splat32(0xffff);
    fovkit_vec even_change =
        fovkit_vec_sub32(fovkit_vec_and(entering, low), fovkit_vec_and(leaving, low));
    fovkit_vec odd_change = fovkit_vec_sub32(fovkit_vec_shift_right_u32(entering, 16),
                                             fovkit_vec_shift_right_u32(leaving, 16));
    fovkit_vec changes = fovkit_vec_running_sums32(fovkit_vec_add32(even_change, odd_change));
    fovkit_vec odd = fovkit_vec_add32(*box, changes), even = fovkit_vec_sub32(odd, odd_change);
    *box = fovkit_vec_add32(*box, fovkit_vec_splat_last32(changes));
    return fovkit_vec_or(fovkit_vec_scale32(even, scale),
                         fovkit_vec_shift_left32(fovkit_vec_scale32(odd, scale), 16));
}

FOVKIT_INLINE fovkit_vec next_pixels(const uint16_t *at, int32_t radius, float scale,
                                     fovkit_vec *box)
{
    fovkit_vec first = next_means(at, radius, scale, box);
    return fovkit_vec_narrow_u8(first, next_means(at + LANES, radius, scale, box));
}

static void average_row(const uint16_t *sums, ptrdiff_t width, int32_t radius, uint8_t *output)
{
    int32_t before = (radius + 1) * sums[0];
    for (int32_t x = 0; x < radius; x++)
        before += sums[x];
    fovkit_vec box = fovkit_vec_splat32(before);
    float scale = fovkit_box_scale(radius);
    ptrdiff_t x = 0;
    for (; x + STEP <= width; x += STEP)
        fovkit_vec_store(output + x, next_pixels(sums + x, radius, scale, &box));
    if (x < width)
        fovkit_vec_store_part(output + x, next_pixels(sums + x, radius, scale, &box), width - x);
}

static void box_blur_rows(const fovkit_kernel_job *job, void *scratch, int32_t begin, int32_t end)
{
    int32_t width = job->source.width;
    uint16_t *first = (uint16_t *)scratch + MARGIN, *sums[2] = {first, first + row_lanes(width)};
    sum_columns(job, begin, sums[begin & 1]);
    for (int32_t y = begin; y < end; y++) {
        /* Sliding comes between, since a load across two fresh stores would stall. */
        repeat_edges(sums[y & 1], width, job->radius);
        slide_columns(job, y, sums[y & 1], sums[~y & 1]);
        average_row(sums[y & 1], width, job->radius, fovkit_image_row(&job->output, y));
    }
}

const fovkit_kernel FOVKIT_TUNED(fovkit_box_blur) = {box_blur_rows, scratch_size};
