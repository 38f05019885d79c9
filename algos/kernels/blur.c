/* The separable blur, both passes fused by row.
 *
 * A row is held in 16-bit lanes as two planes, its even pixels and its odd ones. Splitting and
 * joining them takes no shuffle, and the two share most of their neighbours along the row. Each
 * source row is widened once, into a ring of the rows that the vertical pass reads.
 */
#include "core/simd.h"
#include "kernels/kernel.h"

enum {
    STEP = FOVKIT_VEC_BYTES,
    LANES = FOVKIT_VEC_LANES16,
    MAX_ROWS = 2 * FOVKIT_TAPS_MAX_REACH
};

typedef struct blur_state {
    fovkit_vec weights[FOVKIT_TAPS_MAX_REACH + 1];
    int16_t *ring[MAX_ROWS]; /* from the top row down; vectors of the two planes alternate */
    int32_t reach, width;
    ptrdiff_t plane; /* lanes from a filtered row's even plane to its odd one */
} blur_state;

/* The lanes of one plane, with a margin for the clamped edges. */
static ptrdiff_t plane_lanes(int32_t width)
{
    return (ptrdiff_t)((width + STEP - 1) / STEP + 2) * LANES;
}

static size_t scratch_size(const fovkit_kernel_job *job)
{
    int32_t rows = 2 * fovkit_max(job->taps.reach, 3) + 2;
    return rows * 2 * plane_lanes(job->source.width) * sizeof(int16_t);
}

FOVKIT_INLINE fovkit_vec widen(fovkit_vec bytes, int32_t odd)
{
    return fovkit_vec_shift_left16(odd ? fovkit_vec_odd_u8(bytes) : fovkit_vec_even_u8(bytes),
                                   FOVKIT_BLUR_BITS);
}

static void widen_row(const uint8_t *source, int32_t width, int16_t *row)
{
    for (int32_t x = 0; x < width; x += STEP) {
        fovkit_vec bytes = fovkit_vec_load_part(source + x, fovkit_min(width - x, STEP));
        fovkit_vec_store(row + x, widen(bytes, 0));
        fovkit_vec_store(row + x + LANES, widen(bytes, 1));
    }
}

FOVKIT_INLINE fovkit_vec add_tap(fovkit_vec sum, fovkit_vec a, fovkit_vec b, fovkit_vec weight)
{
    return fovkit_vec_add16(sum, fovkit_vec_mul_q15(fovkit_vec_add16(a, b), weight));
}

/* `bytes` are the lowest row's, which enters the ring here. */
FOVKIT_INLINE void filter_down(const blur_state *state, fovkit_vec bytes, ptrdiff_t x, int16_t *out)
{
    int32_t reach = state->reach;
    FOVKIT_UNROLL
    for (int32_t odd = 0; odd < 2; odd++) {
        ptrdiff_t at = x + odd * LANES;
        fovkit_vec lowest = widen(bytes, odd);
        fovkit_vec sum =
            fovkit_vec_mul_q15(fovkit_vec_load(state->ring[reach] + at), state->weights[0]);
        for (int32_t d = 1; d < reach; d++)
            sum = add_tap(sum, fovkit_vec_load(state->ring[reach - d] + at),
                          fovkit_vec_load(state->ring[reach + d] + at), state->weights[d]);
        sum = add_tap(sum, fovkit_vec_load(state->ring[0] + at), lowest, state->weights[reach]);
        fovkit_vec_store(state->ring[0] + at, lowest);
        fovkit_vec_store(out + (x >> 1) + odd * state->plane, sum);
    }
}

/* Where pixel x of a filtered row lies. */
FOVKIT_INLINE ptrdiff_t lane_of(const blur_state *state, ptrdiff_t x)
{
    return (x >> 1) + (x & 1) * state->plane;
}

FOVKIT_INLINE void filter_row_down(blur_state *state, const uint8_t *source, int16_t *out)
{
    ptrdiff_t x = 0, width = state->width;
    for (; x + STEP <= width; x += STEP)
        filter_down(state, fovkit_vec_load(source + x), x, out);
    if (x < width) filter_down(state, fovkit_vec_load_part(source + x, width - x), x, out);

    fovkit_vec left = fovkit_vec_splat16(out[0]);
    fovkit_vec right = fovkit_vec_splat16(out[lane_of(state, width - 1)]);
    for (int32_t odd = 0; odd < 2; odd++) {
        fovkit_vec_store(out + odd * state->plane - LANES, left);
        fovkit_vec_store(out + lane_of(state, width + odd), right);
    }

    int16_t *refilled = state->ring[0];
    for (int32_t i = 0; i < 2 * state->reach - 1; i++)
        state->ring[i] = state->ring[i + 1];
    state->ring[2 * state->reach - 1] = refilled;
}

FOVKIT_INLINE fovkit_vec filter_along(const blur_state *state, const int16_t *at)
{
    fovkit_vec levels[2];
    FOVKIT_UNROLL
    for (int32_t odd = 0; odd < 2; odd++) {
        fovkit_vec sum =
            fovkit_vec_mul_q15(fovkit_vec_load(at + lane_of(state, odd)), state->weights[0]);
        for (int32_t d = 1; d <= state->reach; d++)
            sum = add_tap(sum, fovkit_vec_load(at + lane_of(state, odd - d)),
                          fovkit_vec_load(at + lane_of(state, odd + d)), state->weights[d]);
        levels[odd] = fovkit_vec_mul_q15(sum, fovkit_vec_splat16(32768 >> FOVKIT_BLUR_BITS));
    }
    return fovkit_vec_join_u8(levels[0], levels[1]);
}

FOVKIT_INLINE void filter_row_along(const blur_state *state, const int16_t *row, uint8_t *output)
{
    ptrdiff_t x = 0, width = state->width;
    for (; x + STEP <= width; x += STEP, row += LANES)
        fovkit_vec_store(output + x, filter_along(state, row));
    if (x < width) fovkit_vec_store_part(output + x, filter_along(state, row), width - x);
}

FOVKIT_INLINE void blur_band(const fovkit_kernel_job *job, int32_t reach, int16_t *scratch,
                             int32_t begin, int32_t end)
{
    blur_state state = {
        .reach = reach, .width = job->source.width, .plane = plane_lanes(job->source.width)};
    int16_t *filtered[2] = {scratch + LANES, scratch + LANES + 2 * state.plane};
    for (int32_t d = 0; d <= reach; d++)
        state.weights[d] = fovkit_vec_splat16(fovkit_blur_weight(&job->taps, d));
    for (int32_t i = 0; i < 2 * reach; i++) {
        state.ring[i] = scratch + (i + 2) * 2 * state.plane;
        widen_row(fovkit_clamped_row(&job->source, begin - reach + i), state.width, state.ring[i]);
    }
    /* The horizontal pass lags by a row, since a load across two fresh stores would stall. */
    for (int32_t y = begin; y <= end; y++) {
        if (y < end)
            filter_row_down(&state, fovkit_clamped_row(&job->source, y + reach), filtered[y & 1]);
        if (y > begin)
            filter_row_along(&state, filtered[~y & 1], fovkit_image_row(&job->output, y - 1));
    }
}

static void blur_rows(const fovkit_kernel_job *job, void *scratch, int32_t begin, int32_t end)
{
    /* With a constant reach the taps unroll and stay in registers. */
    if (job->taps.reach <= 3)
        blur_band(job, 3, scratch, begin, end);
    else
        blur_band(job, job->taps.reach, scratch, begin, end);
}

const fovkit_kernel FOVKIT_TUNED(fovkit_blur) = {blur_rows, scratch_size};
