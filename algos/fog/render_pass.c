/* Runs a pass a band at a time, so that a band is still in the cache when it meets the frame. */
#include <string.h>

#include "core/isa.h"
#include "core/parallel.h"
#include "fog/renderer.h"

/* Pixels that are worth waking a thread for. */
constexpr int GRAIN = 1 << 16;

FOVKIT_DECLARE_TUNED(fovkit_tile_painter, fovkit_tile_painter);
FOVKIT_DECLARE_TUNED(fovkit_frame_painter, fovkit_frame_painter);

static const fovkit_tile_painter *const tile_painters[FOVKIT_VARIANT_COUNT] = {
    FOVKIT_TUNED_ENTRIES(fovkit_tile_painter), FOVKIT_AVX512_ENTRY(fovkit_tile_painter)};
static const fovkit_frame_painter *const frame_painters[FOVKIT_VARIANT_COUNT] = {
    FOVKIT_TUNED_ENTRIES(fovkit_frame_painter), FOVKIT_AVX512_ENTRY(fovkit_frame_painter)};

typedef struct tuned_pass {
    const fovkit_pass *pass;
    fovkit_variant variant;
} tuned_pass;

static void draw_scaled_rows(void *data, fovkit_worker *worker, size_t begin, size_t end)
{
    const tuned_pass *tuned = data;
    const fovkit_overlay *overlay = tuned->pass->overlay;
    frame_painters[tuned->variant]->scaled(
        tuned->pass->renderer, overlay, overlay->y.begin + (int32_t)begin,
        overlay->y.begin + (int32_t)end, worker->slots[FOVKIT_SLOT_SCRATCH].data);
}

static void draw_band(const tuned_pass *tuned, int32_t band)
{
    const fovkit_pass *pass = tuned->pass;
    const uint8_t *flags = &pass->renderer->band_flags[band];
    if (*flags & (FOVKIT_TILE_STALE | FOVKIT_TILE_FADING))
        tile_painters[tuned->variant]->advance(pass, band);
    if (pass->color && *flags & FOVKIT_TILE_DIRTY_TEXTURE)
        tile_painters[tuned->variant]->color(pass->renderer, band);
    if (pass->overlay && pass->overlay->aligned)
        frame_painters[tuned->variant]->aligned(pass->renderer, pass->overlay, band);
}

/* The bands, cut into one stretch for each thread. */
typedef struct band_shares {
    const tuned_pass *tuned;
    int32_t count;
    int32_t starts[FOVKIT_MAX_THREADS + 1];
} band_shares;

static void draw_shares(void *data, fovkit_worker *, size_t begin, size_t end)
{
    const band_shares *shares = data;
    for (int32_t band = shares->starts[begin]; band < shares->starts[end]; band++)
        draw_band(shares->tuned, band);
}

/* Roughly, in pixels. */
static int64_t band_work(const fovkit_pass *pass, int32_t band)
{
    const fovkit_overlay *overlay = pass->overlay;
    int32_t busy =
        FOVKIT_TILE_STALE | FOVKIT_TILE_FADING | (pass->color ? FOVKIT_TILE_DIRTY_TEXTURE : 0);
    int64_t width = pass->renderer->band_flags[band] & busy ? pass->renderer->shown.width : 0;
    if (overlay && overlay->aligned && overlay->y.begin < overlay->y.end &&
        band >= fovkit_axis_sample(&overlay->y, overlay->y.begin).first / FOVKIT_TILE_HEIGHT &&
        band <= fovkit_axis_sample(&overlay->y, overlay->y.end - 1).first / FOVKIT_TILE_HEIGHT)
        width += overlay->x.end - overlay->x.begin;
    return width * FOVKIT_TILE_HEIGHT;
}

static void draw_bands(fovkit_context *context, const tuned_pass *tuned)
{
    int32_t bands = tuned->pass->renderer->bands;
    int64_t total = 0, done = 0;
    for (int32_t band = 0; band < bands; band++)
        total += band_work(tuned->pass, band);
    band_shares shares = {tuned,
                          .count = fovkit_clamp((int32_t)(total / GRAIN), 1, context->threads)};
    for (int32_t share = 1, band = 0; share < shares.count; share++) {
        while (done < total * share / shares.count)
            done += band_work(tuned->pass, band++);
        shares.starts[share] = band;
    }
    shares.starts[shares.count] = bands;
    fovkit_parallel_for(context, shares.count, 1, draw_shares, &shares);
}

/* A scaled row may read two bands, so this waits for them all. */
static void draw_scaled(fovkit_context *context, tuned_pass *tuned)
{
    const fovkit_overlay *overlay = tuned->pass->overlay;
    int32_t width = overlay->x.end - overlay->x.begin;
    if (width == 0) return;
    fovkit_samples_make(&overlay->x, tuned->pass->renderer->samples.data);
    fovkit_parallel_for(context, overlay->y.end - overlay->y.begin, 2 * GRAIN / width,
                        draw_scaled_rows, tuned);
}

static void forget_changes(fovkit_renderer *renderer)
{
    for (int32_t band = 0; band < renderer->bands; band++) {
        if (!(renderer->band_flags[band] & FOVKIT_TILE_STALE)) continue;
        renderer->band_flags[band] &= (uint8_t)~FOVKIT_TILE_STALE;
        memset(fovkit_bit_row(&renderer->changes, band) - 1, 0,
               renderer->changes.stride * sizeof(uint64_t));
    }
    renderer->stale = false;
}

fovkit_status fovkit_pass_reserve(fovkit_context *context, fovkit_renderer *renderer,
                                  int32_t frame_width)
{
    size_t count = fovkit_samples_count(frame_width);
    if (!fovkit_buffer_reserve(&renderer->allocator, &renderer->samples,
                               count * sizeof(fovkit_samples)))
        return FOVKIT_ERROR_MEMORY;
    return fovkit_context_reserve(context, FOVKIT_SLOT_SCRATCH, 3 * count * FOVKIT_SAMPLES_WIDTH);
}

void fovkit_pass_run(fovkit_context *context, const fovkit_pass *pass)
{
    tuned_pass tuned = {pass, context->variants[FOVKIT_ROUTINE_FOG_RENDER]};
    if (tuned.variant == FOVKIT_VARIANT_REFERENCE) {
        fovkit_pass_reference(pass);
    } else {
        draw_bands(context, &tuned);
        if (pass->overlay && !pass->overlay->aligned) draw_scaled(context, &tuned);
    }
    if (pass->filter) forget_changes(pass->renderer);
}
