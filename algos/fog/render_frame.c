/* Laying the fog over a frame, in the order of the frame's memory.
 *
 * Rows are cut into runs that are flat or mixed, and many rows share one cut. A flat run takes
 * fewer instructions, and one that is wholly visible is never touched.
 */
#include "core/isa.h"
#include "fog/renderer.h"
#include "kernels/blend_simd.h"

constexpr int MIXED = -1;

typedef struct run {
    int32_t x, width; /* from the first column on the map; whole tiles unless it is mixed */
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

/* Rows of the frame that share their runs, and their fog from the first column on the map. */
typedef struct row_group {
    const run_list *list;
    int32_t top, bottom;
    const uint8_t *fog;
    ptrdiff_t fog_stride;
} row_group;

typedef struct brush {
    const fovkit_tint_vec *tint;
    fovkit_tint_kind kind;
    /* From the most instructions to the fewest. */
    enum {
        BY_FOG,
        BY_LEVEL,
        BY_COLOR
    } by;
    const uint8_t *fog;
    fovkit_vec flat; /* the level, or the colour */
} brush;

FOVKIT_INLINE fovkit_vec shade(brush with, const uint8_t *frame, size_t x)
{
    fovkit_vec pixels = fovkit_vec_load(frame + 4 * x);
    if (with.by == BY_COLOR)
        return fovkit_vec_or(fovkit_vec_and(pixels, fovkit_vec_splat32(~0xffffff)), with.flat);
    return fovkit_tint_pixels(with.tint, with.kind, pixels,
                              with.by == BY_FOG ? fovkit_vec_load_repeat4(with.fog + x)
                                                : with.flat);
}

/* At least a vector of pixels. The ends overlap the rest, so that it can keep to whole cache lines.
 */
FOVKIT_INLINE void shade_pixels(brush with, uint8_t *frame, size_t width)
{
    size_t aligned = FOVKIT_VEC_LANES32 - (uintptr_t)frame % FOVKIT_VEC_BYTES / 4;
    size_t last = width - FOVKIT_VEC_LANES32;
    fovkit_vec head = shade(with, frame, 0), tail = shade(with, frame, last);
    FOVKIT_UNROLL_4
    for (size_t x = aligned; x < last; x += FOVKIT_VEC_LANES32)
        fovkit_vec_store(frame + 4 * x, shade(with, frame, x));
    fovkit_vec_store(frame, head);
    fovkit_vec_store(frame + 4 * last, tail);
}

FOVKIT_INLINE void shade_run(const fovkit_tint_vec *tint, fovkit_tint_kind kind, bool opaque,
                             run part, uint8_t *frame, const uint8_t *fog)
{
    fovkit_vec color = fovkit_vec_join_u8(tint->even_target, tint->odd_target);
    if (part.width < FOVKIT_VEC_LANES32)
        fovkit_tint_vectors(tint, kind, frame, fog, frame, part.width);
    else if (part.level == MIXED)
        shade_pixels((brush){tint, kind, BY_FOG, .fog = fog}, frame, part.width);
    else if (part.level == 0 && opaque)
        shade_pixels((brush){.by = BY_COLOR, .flat = color}, frame, part.width);
    else if (part.level != 255)
        shade_pixels((brush){tint, kind, BY_LEVEL, .flat = fovkit_vec_splat8(part.level)}, frame,
                     part.width);
}

FOVKIT_INLINE void shade_rows_as(fovkit_tint_kind kind, const fovkit_overlay *overlay,
                                 row_group rows)
{
    fovkit_tint_vec tint = fovkit_tint_vec_make(&overlay->tint);
    bool opaque = fovkit_tint_is_opaque(&overlay->tint);
    const run *runs = rows.list->runs, *end = runs + rows.list->count;
    for (int32_t y = rows.top; y < rows.bottom; y++) {
        uint8_t *frame = fovkit_image_row(&overlay->frame, y) + 4 * overlay->x.begin;
        const uint8_t *fog = rows.fog + (y - rows.top) * rows.fog_stride;
        for (const run *part = runs; part < end; part++)
            shade_run(&tint, kind, opaque, *part, frame + 4 * part->x, fog + part->x);
    }
}

static void shade_rows(const fovkit_overlay *overlay, row_group rows)
{
    if (overlay->tint.kind == FOVKIT_TINT_BLACK)
        shade_rows_as(FOVKIT_TINT_BLACK, overlay, rows);
    else if (overlay->tint.kind == FOVKIT_TINT_DARKEN)
        shade_rows_as(FOVKIT_TINT_DARKEN, overlay, rows);
    else
        shade_rows_as(FOVKIT_TINT_COLOR, overlay, rows);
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
    for (int32_t x = 0, width, end = overlay->x.end - overlay->x.begin; x < end; x += width) {
        fovkit_tile tile = fovkit_band_tiles(renderer, band)[(left + x) / FOVKIT_TILE_WIDTH];
        bool flat = (tile.flags & (FOVKIT_TILE_FLAT | FOVKIT_TILE_FADING)) == FOVKIT_TILE_FLAT;
        width = fovkit_min(FOVKIT_TILE_WIDTH - (left + x) % FOVKIT_TILE_WIDTH, end - x);
        add_run(&list, x, width, flat ? tile.level : MIXED);
    }
    const uint8_t *fog = fovkit_image_row(&renderer->shown, top + dy) + left;
    shade_rows(overlay, (row_group){&list, top, bottom, fog, renderer->shown.stride});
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
        add_run(list, x, fovkit_min(FOVKIT_SAMPLES_WIDTH, axis->end - axis->begin - x),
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
            for (int32_t x = part->x; x < part->x + part->width; x += FOVKIT_VEC_BYTES)
                fovkit_vec_store(between + x,
                                 fovkit_lerp_vec(fovkit_vec_load(above + x),
                                                 fovkit_vec_load(below + x), at.weight));
        }
        shade_rows(overlay, (row_group){&list, y, y + 1, between, 0});
    }
}

const fovkit_frame_painter FOVKIT_TUNED(fovkit_frame_painter) = {draw_aligned, draw_scaled};
