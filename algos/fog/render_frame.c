/* Laying the fog over a frame, in the order of the frame's memory.
 *
 * Rows are cut into runs that are flat or mixed, and many rows share one cut. A flat run takes
 * fewer instructions, and one that is wholly visible is never touched.
 */
#include "core/isa.h"
#include "fog/renderer.h"
#include "kernels/blend_simd.h"

#define MIXED (-1)

typedef struct run {
    int32_t x, width; /* in the frame; whole vectors unless it is mixed */
    int32_t level;    /* of the fog all along it, or MIXED */
} run;

typedef struct run_list {
    int32_t count;
    run runs[FOVKIT_MAX_SIDE / FOVKIT_TILE_WIDTH + 1];
} run_list;

FOVKIT_INLINE void add_run(run_list *list, int32_t x, int32_t width, int32_t level)
{
    if (width < FOVKIT_TILE_WIDTH) level = MIXED;
    if (list->count > 0 && list->runs[list->count - 1].level == level)
        list->runs[list->count - 1].width += width;
    else
        list->runs[list->count++] = (run){x, width, level};
}

FOVKIT_INLINE void shade_runs(const fovkit_tint *tint, fovkit_tint_kind kind, const run_list *list,
                              uint8_t *frame, const uint8_t *fog, int32_t fog_x)
{
    fovkit_tint_vec lanes = fovkit_tint_vec_make(tint);
    bool opaque = fovkit_tint_is_opaque(tint);
    fovkit_vec alpha = fovkit_vec_splat32(~0xffffff);
    fovkit_vec color = fovkit_vec_join_u8(lanes.even_target, lanes.odd_target);
    for (const run *part = list->runs; part < list->runs + list->count; part++) {
        uint8_t *at = frame + 4 * part->x, *end = at + 4 * part->width;
        if (part->level == MIXED) {
            fovkit_tint_vectors(&lanes, kind, at, fog + (part->x - fog_x), at, part->width);
        } else if (part->level == 0 && opaque) {
            for (; at < end; at += FOVKIT_VEC_BYTES)
                fovkit_vec_store(at,
                                 fovkit_vec_or(fovkit_vec_and(fovkit_vec_load(at), alpha), color));
        } else if (part->level != 255) {
            fovkit_vec level = fovkit_vec_splat8(part->level);
            for (; at < end; at += FOVKIT_VEC_BYTES)
                fovkit_vec_store(at, fovkit_tint_pixels(&lanes, kind, fovkit_vec_load(at), level));
        }
    }
}

/* `fog` starts at the first of the frame's columns that is on the map. */
static void shade_row(const fovkit_overlay *overlay, const run_list *list, int32_t y,
                      const uint8_t *fog)
{
    const fovkit_tint *tint = &overlay->tint;
    uint8_t *frame = fovkit_image_row(&overlay->frame, y);
    if (tint->kind == FOVKIT_TINT_BLACK)
        shade_runs(tint, FOVKIT_TINT_BLACK, list, frame, fog, overlay->x.begin);
    else if (tint->kind == FOVKIT_TINT_DARKEN)
        shade_runs(tint, FOVKIT_TINT_DARKEN, list, frame, fog, overlay->x.begin);
    else
        shade_runs(tint, FOVKIT_TINT_COLOR, list, frame, fog, overlay->x.begin);
}

static void draw_aligned(const fovkit_renderer *renderer, const fovkit_overlay *overlay,
                         int32_t band)
{
    int32_t left = fovkit_axis_sample(&overlay->x, overlay->x.begin).first;
    int32_t dy = fovkit_axis_sample(&overlay->y, overlay->y.begin).first - overlay->y.begin;
    int32_t top = fovkit_max(band * FOVKIT_TILE_HEIGHT - dy, overlay->y.begin);
    int32_t bottom = fovkit_min((band + 1) * FOVKIT_TILE_HEIGHT - dy, overlay->y.end);
    if (top >= bottom) return;

    run_list list;
    list.count = 0;
    for (int32_t x = overlay->x.begin, width; x < overlay->x.end; x += width) {
        int32_t column = left + x - overlay->x.begin;
        fovkit_tile tile = fovkit_band_tiles(renderer, band)[column / FOVKIT_TILE_WIDTH];
        bool flat = (tile.flags & (FOVKIT_TILE_FLAT | FOVKIT_TILE_FADING)) == FOVKIT_TILE_FLAT;
        width = fovkit_min(FOVKIT_TILE_WIDTH - column % FOVKIT_TILE_WIDTH, overlay->x.end - x);
        add_run(&list, x, width, flat ? tile.level : MIXED);
    }
    for (int32_t y = top; y < bottom; y++)
        shade_row(overlay, &list, y, fovkit_image_row(&renderer->shown, y + dy) + left);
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

/* The runs of the frame's rows that lie between two scaled rows. */
static void find_runs(const fovkit_axis *axis, const uint8_t *above, const uint8_t *below,
                      run_list *list)
{
    list->count = 0;
    for (int32_t x = 0; x < axis->end - axis->begin; x += FOVKIT_SAMPLES_WIDTH) {
        fovkit_vec first = fovkit_vec_splat8(above[x]), others = fovkit_vec_zero();
        for (int32_t i = x; i < x + FOVKIT_SAMPLES_WIDTH; i += FOVKIT_VEC_BYTES)
            others = fovkit_vec_or(
                others, fovkit_vec_or(fovkit_vec_xor(first, fovkit_vec_load(above + i)),
                                      fovkit_vec_xor(first, fovkit_vec_load(below + i))));
        add_run(list, axis->begin + x,
                fovkit_min(FOVKIT_SAMPLES_WIDTH, axis->end - axis->begin - x),
                fovkit_vec_is_zero(others) ? above[x] : MIXED);
    }
}

/* Each row of the image is scaled once, and serves all the frame's rows on both sides of it. */
static void draw_scaled(const fovkit_renderer *renderer, const fovkit_overlay *overlay,
                        int32_t begin, int32_t end, uint8_t *scratch)
{
    const fovkit_axis *across = &overlay->x;
    size_t stride =
        (size_t)fovkit_samples_count(across->end - across->begin) * FOVKIT_SAMPLES_WIDTH;
    uint8_t *above = scratch, *below = scratch + stride, *between = scratch + 2 * stride;
    run_list list;
    list.count = 0;
    for (int32_t y = begin, held = -2; y < end; y++) {
        fovkit_phase at = fovkit_axis_sample(&overlay->y, y);
        if (at.first != held) {
            uint8_t *spare = above;
            above = below;
            below = spare;
            if (at.first != held + 1) scale_row(renderer, across, at.first, above);
            scale_row(renderer, across, fovkit_min(at.first + 1, renderer->shown.height - 1),
                      below);
            find_runs(across, above, below, &list);
            held = at.first;
        }
        for (const run *part = list.runs; part < list.runs + list.count; part++) {
            if (part->level != MIXED) continue;
            int32_t x = part->x - across->begin;
            for (int32_t last = x + part->width; x < last; x += FOVKIT_VEC_BYTES)
                fovkit_vec_store(between + x,
                                 fovkit_lerp_vec(fovkit_vec_load(above + x),
                                                 fovkit_vec_load(below + x), at.weight));
        }
        shade_row(overlay, &list, y, between);
    }
}

const fovkit_frame_painter FOVKIT_TUNED(fovkit_frame_painter) = {draw_aligned, draw_scaled};
