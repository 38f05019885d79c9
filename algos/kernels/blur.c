/* The separable blur, with both passes in one loop.
 *
 * A row is held in 16-bit lanes as two planes, its even pixels and its odd ones. Splitting and
 * joining them takes no shuffle, and the two share most of their neighbours along the row. Each
 * source row is widened once, into a ring of the rows that the vertical pass reads.
 *
 * The horizontal pass lags a turn behind, since a load across two fresh stores would stall. Sharing
 * a loop lets one pass's arithmetic run while the other's loads do.
 */
#include "core/simd.h"
#include "kernels/kernel.h"

enum {
    STEP = FOVKIT_VEC_BYTES,
    LANES = FOVKIT_VEC_LANES16,
    /* Rows a turn. Two halve the loads from the ring, but SSE has too few registers for them. */
    ROWS = STEP > 16 || FOVKIT_VEC_NEON ? 2 : 1,
    /* Lanes from one filtered plane to the next. A constant lets one register address them all,
     * and the surplus spreads them over the cache's sets. */
    PLANE = FOVKIT_MAX_SIDE / 2 + 256,
    MAX_REACH = FOVKIT_TAPS_MAX_REACH,
    /* Up to this reach the taps unroll, and stay in registers. */
    SHORT_REACH = 3
};

typedef struct blur_state {
    fovkit_vec gain, scale, sides[MAX_REACH + 1];
    ptrdiff_t width;
    /* From the top down, ROWS rows each. Their planes take turns, a vector at a time. */
    fovkit_vec *ring[2 * MAX_REACH / ROWS];
    /* ROWS rows after the vertical pass: those being made, and those of the turn before. */
    int16_t *fresh, *ripe;
    const uint8_t *sources[ROWS];
    uint8_t *outputs[ROWS];
} blur_state;

static size_t ring_row_vectors(int32_t width)
{
    return 2 * (((size_t)width + STEP - 1) / STEP);
}

static size_t scratch_size(const fovkit_kernel_job *job)
{
    size_t ring_rows = 2 * (size_t)fovkit_max(job->filter.reach, SHORT_REACH);
    return sizeof(int16_t[2][ROWS][2][PLANE]) +
           ring_rows * ring_row_vectors(job->source.width) * STEP;
}

/* Where pixel x of a row lies in `fresh` or `ripe`. */
FOVKIT_INLINE ptrdiff_t lane_of(int32_t row, ptrdiff_t x)
{
    return (x >> 1) + (2 * row + (x & 1)) * PLANE;
}

/* One plane of the pixels from x on, in a row of the ring. */
FOVKIT_INLINE fovkit_vec *ring_at(const blur_state *state, uint32_t row, size_t x, int32_t odd)
{
    uint8_t *step = (uint8_t *)state->ring[row / ROWS] + x * 2 * ROWS;
    return (fovkit_vec *)step + row % ROWS * 2 + odd;
}

/* The vectors that a pass reads, by their distance from the first of its two outputs. */
typedef struct line {
    size_t x;
    int32_t index;            /* the plane, going down; the row, going along */
    const fovkit_vec *newest; /* going down: the two rows below the ring's; going along: nullptr */
} line;

FOVKIT_INLINE fovkit_vec sample(const blur_state *state, int32_t reach, line of, int32_t distance)
{
    if (!of.newest)
        return fovkit_vec_keep(
            fovkit_vec_load((uint8_t *)(state->ripe + lane_of(of.index, distance)) + of.x));
    if (distance >= reach) return of.newest[distance - reach];
    fovkit_vec held = *ring_at(state, reach + distance, of.x, of.index);
    return ROWS > 1 ? fovkit_vec_keep(held) : held;
}

FOVKIT_INLINE fovkit_vec add_taps(fovkit_vec sum, fovkit_vec a, fovkit_vec b, fovkit_vec weight)
{
    return fovkit_vec_keep(
        fovkit_vec_add16(sum, fovkit_vec_mul_q15(fovkit_vec_add16(a, b), weight)));
}

/* Two neighbouring outputs, which share all but two of their samples. It works from the outside
 * in, so that each sample's last use can overwrite it. */
FOVKIT_INLINE void convolve(const blur_state *state, int32_t reach, line of, fovkit_vec sums[2])
{
    fovkit_vec first = fovkit_vec_zero(), second = first;
    fovkit_vec before = sample(state, reach, of, -reach),
               after = sample(state, reach, of, reach + 1);
    FOVKIT_UNROLL
    for (int32_t d = MAX_REACH; d >= 1; d--) {
        if (d > reach) continue;
        fovkit_vec inner = sample(state, reach, of, d);
        first = add_taps(first, before, inner, state->sides[d]);
        before = sample(state, reach, of, 1 - d);
        second = add_taps(second, after, before, state->sides[d]);
        after = inner;
    }
    sums[0] = fovkit_vec_add16(first, before);
    sums[1] = fovkit_vec_add16(second, after);
}

/* The source rows take the place of the ring's top ones. */
FOVKIT_INLINE void filter_down(const blur_state *state, int32_t reach, const fovkit_vec *bytes,
                               size_t x, int32_t odd)
{
    fovkit_vec sums[2], newest[2] = {fovkit_vec_widen_scaled_u8(bytes[0], odd, state->gain),
                                     fovkit_vec_widen_scaled_u8(bytes[ROWS - 1], odd, state->gain)};
    convolve(state, reach, (line){x, odd, newest}, sums);
    for (int32_t row = 0; row < ROWS; row++) {
        *ring_at(state, row, x, odd) = newest[row];
        fovkit_vec_store((uint8_t *)(state->fresh + lane_of(row, odd)) + x, sums[row]);
    }
}

FOVKIT_INLINE void filter_along(const blur_state *state, int32_t reach, int32_t row, size_t x,
                                size_t count)
{
    fovkit_vec sums[2];
    convolve(state, reach, (line){x, row, nullptr}, sums);
    fovkit_vec pixels = fovkit_vec_join_u8(fovkit_vec_mul_q15(sums[0], state->scale),
                                           fovkit_vec_mul_q15(sums[1], state->scale));
    fovkit_vec_store_part(state->outputs[row] + x, pixels, count);
}

FOVKIT_INLINE void filter_step(const blur_state *state, int32_t reach, size_t x, size_t count)
{
    fovkit_vec bytes[ROWS];
    for (int32_t row = 0; row < ROWS; row++)
        bytes[row] = fovkit_vec_load_part(state->sources[row] + x, count);
    filter_down(state, reach, bytes, x, 0);
    filter_down(state, reach, bytes, x, 1);
    if (ROWS > 1) filter_along(state, reach, ROWS - 1, x, count);
    filter_along(state, reach, 0, x, count);
}

/* Repeats the ends of the fresh rows and lets them ripen, and turns the ring. */
FOVKIT_INLINE void end_turn(blur_state *state, int32_t reach)
{
    int16_t *made = state->fresh;
    for (int32_t row = 0; row < ROWS; row++) {
        fovkit_vec left = fovkit_vec_splat16(made[lane_of(row, 0)]);
        fovkit_vec right = fovkit_vec_splat16(made[lane_of(row, state->width - 1)]);
        for (int32_t odd = 0; odd < 2; odd++) {
            fovkit_vec_store(made + lane_of(row, odd - STEP), left);
            fovkit_vec_store(made + lane_of(row, odd + state->width), right);
        }
    }
    state->fresh = state->ripe;
    state->ripe = made;

    int32_t last = 2 * reach / ROWS - 1;
    fovkit_vec *refilled = state->ring[0];
    for (int32_t i = 0; i < last; i++)
        state->ring[i] = state->ring[i + 1];
    state->ring[last] = refilled;
}

FOVKIT_INLINE void start_band(blur_state *state, int32_t reach, const fovkit_kernel_job *job,
                              int16_t *scratch, int32_t begin)
{
    int32_t width = job->source.width;
    state->gain = fovkit_vec_splat16(job->filter.gain);
    state->scale = fovkit_vec_splat16(job->filter.scale);
    for (int32_t d = 1; d <= reach; d++)
        state->sides[d] = fovkit_vec_splat16(job->filter.sides[d]);
    state->width = width;
    state->fresh = scratch + LANES;
    state->ripe = state->fresh + lane_of(ROWS, 0);
    fovkit_vec *ring = (fovkit_vec *)(scratch + lane_of(2 * ROWS, 0));
    for (int32_t row = 0; row < 2 * reach; row++) {
        if (row % ROWS == 0) state->ring[row / ROWS] = ring + row * ring_row_vectors(width);
        const uint8_t *source = fovkit_clamped_row(&job->source, begin - reach + row);
        for (int32_t x = 0; x < width; x += STEP) {
            fovkit_vec bytes = fovkit_vec_load_part(source + x, fovkit_min(width - x, STEP));
            for (int32_t odd = 0; odd < 2; odd++)
                *ring_at(state, row, x, odd) = fovkit_vec_widen_scaled_u8(bytes, odd, state->gain);
        }
    }
}

FOVKIT_INLINE void blur_band(const fovkit_kernel_job *job, int32_t reach, int16_t *scratch,
                             int32_t begin, int32_t end)
{
    blur_state state = {};
    start_band(&state, reach, job, scratch, begin);
    for (int32_t y = begin; y < end + ROWS; y += ROWS) {
        for (int32_t row = 0; row < ROWS; row++) {
            state.sources[row] = fovkit_clamped_row(&job->source, y + row + reach);
            /* A row outside the band lands on one inside, whose own pixels come after it. */
            state.outputs[row] =
                fovkit_image_row(&job->output, fovkit_clamp(y + row - ROWS, begin, end - 1));
        }
        size_t x = 0, width = state.width, whole = width - width % STEP;
        for (; x < whole; x += STEP) {
            FOVKIT_IN_REGISTER(x);
            filter_step(&state, reach, x, STEP);
        }
        if (whole < width) filter_step(&state, reach, whole, width - whole);
        end_turn(&state, reach);
    }
}

static void blur_rows(const fovkit_kernel_job *job, void *scratch, int32_t begin, int32_t end)
{
    if (job->filter.reach < SHORT_REACH)
        blur_band(job, SHORT_REACH - 1, scratch, begin, end);
    else if (job->filter.reach == SHORT_REACH)
        blur_band(job, SHORT_REACH, scratch, begin, end);
    else
        blur_band(job, fovkit_min(job->filter.reach, MAX_REACH), scratch, begin, end);
}

const fovkit_kernel FOVKIT_TUNED(fovkit_blur) = {blur_rows, scratch_size};
