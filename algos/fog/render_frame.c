/* Laying the fog over a frame, in the order of the frame's memory. Most of the time goes to moving
 * the frame through the cache, so what is wholly visible is never touched. */
#include "core/isa.h"
#include "fog/renderer.h"
#include "kernels/blend_simd.h"

#define MIXED (-1)
/* Pixels that are tested together for being clear or hidden. */
#define STRETCH 64

typedef struct brush {
    fovkit_tint_vec lanes;
    fovkit_vec color;
    bool has_target;
    bool opaque; /* where nothing is seen, only `color` and the frame's alpha remain */
} brush;

FOVKIT_INLINE brush make_brush(const fovkit_tint *tint)
{
    int32_t color = tint->target[0] | tint->target[1] << 8 | tint->target[2] << 16;
    return (brush){fovkit_tint_vec_make(tint), fovkit_vec_splat32(color), color != 0,
                   (tint->pull[0] & tint->pull[1] & tint->pull[2]) == INT16_MAX};
}

FOVKIT_INLINE fovkit_vec blot(const brush *with, fovkit_vec pixels)
{
    return fovkit_vec_or(fovkit_vec_and(pixels, fovkit_vec_splat32(~0xffffff)), with->color);
}

/* Lays one level of fog over whole vectors of pixels. */
FOVKIT_INLINE void shade_flat(const brush *with, uint8_t *frame, int32_t level, size_t width)
{
    const uint8_t *end = frame + 4 * width;
    if (level == 0 && with->opaque) {
        for (; frame < end; frame += FOVKIT_VEC_BYTES)
            fovkit_vec_store(frame, blot(with, fovkit_vec_load(frame)));
    } else if (level != 255) {
        fovkit_vec fog = fovkit_vec_splat8(level);
        for (; frame < end; frame += FOVKIT_VEC_BYTES)
            fovkit_vec_store(frame,
                             fovkit_tint_pixels(&with->lanes, true, fovkit_vec_load(frame), fog));
    }
}

FOVKIT_INLINE void shade_exactly(const brush *with, uint8_t *frame, const uint8_t *fog,
                                 size_t width)
{
    if (with->has_target)
        fovkit_tint_vectors(&with->lanes, true, frame, fog, frame, width);
    else
        fovkit_tint_vectors(&with->lanes, false, frame, fog, frame, width);
}

FOVKIT_INLINE void shade_mixed(const brush *with, uint8_t *frame, const uint8_t *fog, size_t width)
{
    for (; width >= STRETCH; width -= STRETCH, fog += STRETCH, frame += 4 * STRETCH) {
        fovkit_vec first = fovkit_vec_splat8(fog[0]), others = fovkit_vec_zero();
        for (int32_t x = 0; x < STRETCH; x += FOVKIT_VEC_BYTES)
            others = fovkit_vec_or(others, fovkit_vec_xor(first, fovkit_vec_load(fog + x)));
        if (fovkit_vec_is_zero(others))
            shade_flat(with, frame, fog[0], STRETCH);
        else
            shade_exactly(with, frame, fog, STRETCH);
    }
    if (width) shade_exactly(with, frame, fog, width);
}

/* Columns of the image whose tiles all show one level, or are all MIXED. */
typedef struct run {
    int32_t x, width, level;
} run;

/* A tile that the frame cuts counts as mixed, so that flat runs are whole vectors. */
static int32_t find_runs(const fovkit_tile *tiles, int32_t begin, int32_t end, run *runs)
{
    int32_t count = 0;
    for (int32_t x = begin, width; x < end; x += width) {
        fovkit_tile tile = tiles[x / FOVKIT_TILE_WIDTH];
        width = fovkit_min(FOVKIT_TILE_WIDTH - x % FOVKIT_TILE_WIDTH, end - x);
        bool flat = (tile.flags & (FOVKIT_TILE_FLAT | FOVKIT_TILE_FADING)) == FOVKIT_TILE_FLAT;
        int32_t level = flat && width == FOVKIT_TILE_WIDTH ? tile.level : MIXED;
        if (count > 0 && runs[count - 1].level == level)
            runs[count - 1].width += width;
        else
            runs[count++] = (run){x, width, level};
    }
    return count;
}

static void draw_aligned(const fovkit_renderer *renderer, const fovkit_overlay *overlay,
                         int32_t band)
{
    /* From the frame's pixels to the image's. */
    int32_t dx = fovkit_axis_sample(&overlay->x, overlay->x.begin).first - overlay->x.begin;
    int32_t dy = fovkit_axis_sample(&overlay->y, overlay->y.begin).first - overlay->y.begin;
    int32_t top = fovkit_max(band * FOVKIT_TILE_HEIGHT - dy, overlay->y.begin);
    int32_t bottom = fovkit_min((band + 1) * FOVKIT_TILE_HEIGHT - dy, overlay->y.end);
    if (top >= bottom) return;

    run runs[FOVKIT_MAX_SIDE / FOVKIT_TILE_WIDTH];
    int32_t count = find_runs(fovkit_band_tiles(renderer, band), overlay->x.begin + dx,
                              overlay->x.end + dx, runs);
    brush with = make_brush(&overlay->tint);
    for (int32_t y = top; y < bottom; y++) {
        uint8_t *frame = fovkit_image_row(&overlay->frame, y);
        const uint8_t *fog = fovkit_image_row(&renderer->shown, y + dy);
        for (const run *part = runs; part < runs + count; part++) {
            if (part->level == MIXED)
                shade_mixed(&with, frame + 4 * (part->x - dx), fog + part->x, part->width);
            else
                shade_flat(&with, frame + 4 * (part->x - dx), part->level, part->width);
        }
    }
}

/* Samples FOVKIT_VEC_LANES16 of the frame's columns, from the i-th of a run. */
FOVKIT_INLINE fovkit_vec sample_columns(const uint8_t *row, const fovkit_samples *samples,
                                        int32_t i)
{
    fovkit_vec bytes = fovkit_vec_gather_blocks(row, &samples->starts[i / 8]);
    fovkit_vec picks = fovkit_vec_load(&samples->picks[i]);
    fovkit_vec left = fovkit_vec_shuffle8(bytes, picks);
    fovkit_vec right = fovkit_vec_shuffle8(bytes, fovkit_vec_add16(picks, fovkit_vec_splat16(1)));
    return fovkit_vec_add16(left, fovkit_vec_mul_q15(fovkit_vec_sub16(right, left),
                                                     fovkit_vec_load(&samples->weights[i])));
}

/* One row of the image at the frame's scale. */
static void scale_row(const fovkit_renderer *renderer, const fovkit_axis *axis, int32_t y,
                      uint8_t *output)
{
    const uint8_t *row = fovkit_image_row(&renderer->shown, y);
    if (axis->step > FOVKIT_SAMPLES_MAX_STEP) {
        for (int32_t x = axis->begin; x < axis->end; x++) {
            fovkit_phase at = fovkit_axis_sample(axis, x);
            *output++ =
                fovkit_lerp_pixel(row[at.first], row[at.first + (at.weight > 0)], at.weight);
        }
        return;
    }
    const fovkit_samples *samples = renderer->samples.data;
    for (int32_t count = fovkit_samples_count(axis->end - axis->begin); count--; samples++)
        for (int32_t i = 0; i < FOVKIT_SAMPLES_WIDTH; i += FOVKIT_VEC_BYTES) {
            fovkit_vec_store(
                output, fovkit_vec_narrow_u8(sample_columns(row, samples, i),
                                             sample_columns(row, samples, i + FOVKIT_VEC_LANES16)));
            output += FOVKIT_VEC_BYTES;
        }
}

/* Each row of the image is scaled once, and serves all the frame's rows on both sides of it. */
static void draw_scaled(const fovkit_renderer *renderer, const fovkit_overlay *overlay,
                        int32_t begin, int32_t end, uint8_t *scratch)
{
    int32_t width = overlay->x.end - overlay->x.begin;
    size_t stride = (size_t)fovkit_samples_count(width) * FOVKIT_SAMPLES_WIDTH;
    uint8_t *by_parity[2] = {scratch, scratch + stride}, *between = scratch + 2 * stride;
    int32_t held[2] = {-1, -1};
    brush with = make_brush(&overlay->tint);
    for (int32_t y = begin; y < end; y++) {
        fovkit_phase at = fovkit_axis_sample(&overlay->y, y);
        int32_t last = at.first + (at.weight > 0);
        for (int32_t row = at.first; row <= last; row++) {
            if (held[row & 1] != row) scale_row(renderer, &overlay->x, row, by_parity[row & 1]);
            held[row & 1] = row;
        }
        const uint8_t *above = by_parity[at.first & 1], *below = by_parity[last & 1];
        for (int32_t x = 0; x < width; x += FOVKIT_VEC_BYTES)
            fovkit_vec_store(between + x, fovkit_lerp_vec(fovkit_vec_load(above + x),
                                                          fovkit_vec_load(below + x), at.weight));
        shade_mixed(&with, fovkit_image_row(&overlay->frame, y) + 4 * overlay->x.begin, between,
                    width);
    }
}

const fovkit_frame_painter FOVKIT_TUNED(fovkit_frame_painter) = {draw_aligned, draw_scaled};
