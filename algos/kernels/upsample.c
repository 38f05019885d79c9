/* The bilinear upsample. Two source rows are stretched sideways in registers, each pixel by one
 * shuffle and one dot product, and all the output rows between them follow by repeated addition. */
#include "core/simd.h"
#include "kernels/kernel.h"

enum {
    STEP = FOVKIT_VEC_BYTES
};

/* For the low and the high half of each block of output: the two source bytes of each pixel, and
 * their weights. */
typedef struct stretch {
    fovkit_vec picks[2], weights[2];
} stretch;

/* Source bytes from one block's window to the next. */
FOVKIT_INLINE int32_t window_step(int32_t factor)
{
    return factor == 2 ? 8 : 4;
}

FOVKIT_INLINE stretch stretch_for(int32_t factor)
{
    uint8_t picks[2][STEP], weights[2][STEP];
    for (int32_t x = 0; x < STEP; x++) {
        fovkit_phase phase = fovkit_upsample_phase(x, factor);
        int32_t block = x / 16, half = x / 8 % 2, at = block * 16 + x % 8 * 2;
        /* A padded row starts one pixel early. */
        picks[half][at] = (uint8_t)(phase.first + 1 - block * window_step(factor));
        picks[half][at + 1] = picks[half][at] + 1;
        weights[half][at] = (uint8_t)(2 * factor - phase.weight);
        weights[half][at + 1] = (uint8_t)phase.weight;
    }
    return (stretch){{fovkit_vec_load(picks[0]), fovkit_vec_load(picks[1])},
                     {fovkit_vec_load(weights[0]), fovkit_vec_load(weights[1])}};
}

static size_t padded_size(int32_t width)
{
    return ((size_t)width / STEP + 3) * STEP;
}

/* Three padded source rows, and one that takes the output rows outside the band. */
static size_t scratch_size(const fovkit_kernel_job *job)
{
    return 3 * padded_size(job->source.width) + job->output.width;
}

/* Source row y has its turn in one of three buffers. */
FOVKIT_INLINE uint8_t *padded_row(const fovkit_kernel_job *job, uint8_t *scratch, int32_t y)
{
    return scratch + (size_t)(y + 1) % 3 * padded_size(job->source.width);
}

FOVKIT_INLINE void pad_row(const fovkit_kernel_job *job, uint8_t *scratch, int32_t y)
{
    const uint8_t *source = fovkit_clamped_row(&job->source, y);
    uint8_t *row = padded_row(job, scratch, y);
    int32_t width = job->source.width;
    memcpy(row + 1, source, width);
    row[0] = source[0];
    row[width + 1] = source[width - 1];
}

/* `count` pixels from x on, in each of the output rows between `top` and `bottom`. */
FOVKIT_INLINE void enlarge(const stretch *by, int32_t factor, const uint8_t *top,
                           const uint8_t *bottom, uint8_t *const *outputs, size_t x, size_t count)
{
    fovkit_vec upper = fovkit_vec_load_windows(top, window_step(factor));
    fovkit_vec lower = fovkit_vec_load_windows(bottom, window_step(factor));
    fovkit_vec scale = fovkit_vec_splat16(fovkit_upsample_scale(factor)), sums[2], steps[2];
    FOVKIT_UNROLL
    for (int32_t half = 0; half < 2; half++) {
        fovkit_vec from =
            fovkit_vec_dot_u8(fovkit_vec_shuffle8(upper, by->picks[half]), by->weights[half]);
        fovkit_vec to =
            fovkit_vec_dot_u8(fovkit_vec_shuffle8(lower, by->picks[half]), by->weights[half]);
        fovkit_vec rise = fovkit_vec_sub16(to, from);
        /* The lower row's weight grows by 2 a row, from 0 for an odd factor and 1 for an even. */
        sums[half] = fovkit_vec_mul16(from, fovkit_vec_splat16(2 * factor));
        if (factor % 2 == 0) sums[half] = fovkit_vec_add16(sums[half], rise);
        steps[half] = fovkit_vec_add16(rise, rise);
    }
    FOVKIT_UNROLL
    for (int32_t i = 0; i < factor; i++) {
        fovkit_vec pixels = fovkit_vec_pack_u8(fovkit_vec_mul_q15(sums[0], scale),
                                               fovkit_vec_mul_q15(sums[1], scale));
        fovkit_vec_store_part(outputs[i] + x, pixels, count);
        sums[0] = fovkit_vec_add16(sums[0], steps[0]);
        sums[1] = fovkit_vec_add16(sums[1], steps[1]);
    }
}

FOVKIT_INLINE void upsample_band(const fovkit_kernel_job *job, int32_t factor, uint8_t *scratch,
                                 int32_t begin, int32_t end)
{
    stretch by = stretch_for(factor);
    uint8_t *unwanted = scratch + 3 * padded_size(job->source.width);
    /* Whole source pixels a step keep the phases in place; for a factor of 3 the stores overlap. */
    size_t advance = STEP / factor, width = job->output.width;
    int32_t row = fovkit_upsample_phase(begin, factor).first;
    pad_row(job, scratch, row);
    pad_row(job, scratch, row + 1);
    for (int32_t y = row * factor + factor / 2; y < end; y += factor, row++) {
        /* Padded a turn early, since a load across two fresh stores would stall. */
        pad_row(job, scratch, row + 2);
        uint8_t *outputs[FOVKIT_MAX_UPSAMPLE];
        for (int32_t i = 0; i < factor; i++)
            outputs[i] =
                y + i >= begin && y + i < end ? fovkit_image_row(&job->output, y + i) : unwanted;
        const uint8_t *top = padded_row(job, scratch, row),
                      *bottom = padded_row(job, scratch, row + 1);
        size_t x = 0;
        for (; x + STEP <= width; x += advance * factor, top += advance, bottom += advance)
            enlarge(&by, factor, top, bottom, outputs, x, STEP);
        if (x < width) enlarge(&by, factor, top, bottom, outputs, x, width - x);
    }
}

static void upsample_rows(const fovkit_kernel_job *job, void *scratch, int32_t begin, int32_t end)
{
    if (job->factor == 2)
        upsample_band(job, 2, scratch, begin, end);
    else if (job->factor == 3)
        upsample_band(job, 3, scratch, begin, end);
    else
        upsample_band(job, 4, scratch, begin, end);
}

const fovkit_kernel FOVKIT_TUNED(fovkit_upsample) = {upsample_rows, scratch_size};
