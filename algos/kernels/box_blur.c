/* The box blur. Each column's sum slides down the image in 16 bits. Along a row, the box's sum is
 * the running sum of what enters less what leaves, taken over pairs of pixels to halve its cost. */
#include "core/simd.h"
#include "kernels/kernel.h"

enum {
    STEP = FOVKIT_VEC_BYTES,
    LANES = FOVKIT_VEC_LANES16,
    MARGIN = FOVKIT_MAX_BOX_RADIUS + 1 + STEP /* lanes at each end of a row of column sums */
};

/* One row's work: its output from its column sums, and the next row's sums. */
typedef struct box_row {
    fovkit_vec box; /* the sum round the pixel before, in every lane */
    const uint16_t *sums;
    uint16_t *next;
    const uint8_t *entering, *leaving;
    ptrdiff_t radius;
    float scale;
} box_row;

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
    int32_t width = job->source.width, top = y - job->radius;
    const uint8_t *row = fovkit_clamped_row(&job->source, top);
    uint16_t repeats = (uint16_t)(1 + fovkit_max(-top, 0));
    for (int32_t x = 0; x < width; x++)
        sums[x] = (uint16_t)(row[x] * repeats);
    for (int32_t at = top + repeats; at <= y + job->radius; at++) {
        row = fovkit_clamped_row(&job->source, at);
        for (int32_t x = 0; x < width; x++)
            sums[x] += row[x];
    }
}

/* Repeats the ends of the sums, and returns the sum of the box round the pixel before the first. */
FOVKIT_INLINE fovkit_vec start_row(uint16_t *sums, int32_t width, int32_t radius)
{
    fovkit_vec left = fovkit_vec_splat16(sums[0]), right = fovkit_vec_splat16(sums[width - 1]);
    for (int32_t x = 0; x <= radius; x += LANES) {
        fovkit_vec_store(sums - LANES - x, left);
        fovkit_vec_store(sums + width + x, right);
    }
    int32_t box = fovkit_box_bias(radius) + (radius + 1) * sums[0];
    for (int32_t x = 0; x < radius; x++)
        box += sums[x];
    return fovkit_vec_splat32(box);
}

FOVKIT_INLINE void slide_down(const box_row *row, const uint8_t *entering, const uint8_t *leaving,
                              ptrdiff_t x)
{
    fovkit_vec change =
        fovkit_vec_sub16(fovkit_vec_load_widen_u8(entering), fovkit_vec_load_widen_u8(leaving));
    fovkit_vec_store(row->next + x, fovkit_vec_add16(fovkit_vec_load(row->sums + x), change));
}

/* The means round the LANES pixels from x on. */
FOVKIT_INLINE fovkit_vec slide_along(box_row *row, ptrdiff_t x)
{
    fovkit_vec entering = fovkit_vec_keep(fovkit_vec_load(row->sums + x + row->radius));
    fovkit_vec leaving = fovkit_vec_keep(fovkit_vec_load(row->sums + x - row->radius - 1));
    fovkit_vec low = fovkit_vec_splat32(0xffff);
    fovkit_vec even_change =
        fovkit_vec_sub32(fovkit_vec_and(entering, low), fovkit_vec_and(leaving, low));
    fovkit_vec odd_change = fovkit_vec_sub32(fovkit_vec_shift_right_u32(entering, 16),
                                             fovkit_vec_shift_right_u32(leaving, 16));
    fovkit_vec changes = fovkit_vec_running_sums32(fovkit_vec_add32(even_change, odd_change));
    fovkit_vec odd = fovkit_vec_add32(row->box, changes), even = fovkit_vec_sub32(odd, odd_change);
    row->box = fovkit_vec_add32(row->box, fovkit_vec_splat_last32(changes));
    return fovkit_vec_or(fovkit_vec_scale32(even, row->scale),
                         fovkit_vec_shift_left32(fovkit_vec_scale32(odd, row->scale), 16));
}

FOVKIT_INLINE fovkit_vec box_step(box_row *row, const uint8_t *entering, const uint8_t *leaving,
                                  ptrdiff_t x)
{
    slide_down(row, entering, leaving, x);
    slide_down(row, entering + LANES, leaving + LANES, x + LANES);
    fovkit_vec first = slide_along(row, x);
    return fovkit_vec_narrow_u8(first, slide_along(row, x + LANES));
}

FOVKIT_INLINE void blur_row(box_row row, ptrdiff_t width, uint8_t *output)
{
    ptrdiff_t x = 0;
    for (; x + STEP <= width; x += STEP)
        fovkit_vec_store(output + x, box_step(&row, row.entering + x, row.leaving + x, x));
    if (x == width) return;
    uint8_t entering[STEP], leaving[STEP];
    fovkit_vec_store(entering, fovkit_vec_load_part(row.entering + x, width - x));
    fovkit_vec_store(leaving, fovkit_vec_load_part(row.leaving + x, width - x));
    fovkit_vec_store_part(output + x, box_step(&row, entering, leaving, x), width - x);
}

static void box_blur_rows(const fovkit_kernel_job *job, void *scratch, int32_t begin, int32_t end)
{
    int32_t width = job->source.width, radius = job->radius;
    uint16_t *first = (uint16_t *)scratch + MARGIN, *sums[2] = {first, first + row_lanes(width)};
    float scale = fovkit_box_scale(radius);
    sum_columns(job, begin, sums[begin & 1]);
    for (int32_t y = begin; y < end; y++) {
        box_row row = {.box = start_row(sums[y & 1], width, radius),
                       .sums = sums[y & 1],
                       .next = sums[~y & 1],
                       .entering = fovkit_clamped_row(&job->source, y + radius + 1),
                       .leaving = fovkit_clamped_row(&job->source, y - radius),
                       .radius = radius,
                       .scale = scale};
        blur_row(row, width, fovkit_image_row(&job->output, y));
    }
}

const fovkit_kernel FOVKIT_TUNED(fovkit_box_blur) = {box_blur_rows, scratch_size};
