/* Runs a pass a band at a time, so that a band is still in the cache when it meets the frame. */
#include <string.h>

#include "core/isa.h"
#include "core/parallel.h"
#include "fog/renderer.h"

/* Pixels that are worth waking a thread for. */
#define GRAIN (1 << 16)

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

static void draw_bands(void *data, fovkit_worker *worker, size_t begin, size_t end)
{
    (void)worker;
    const tuned_pass *tuned = data;
    const fovkit_pass *pass = tuned->pass;
    for (int32_t band = (int32_t)begin; band < (int32_t)end; band++) {
        const uint8_t *flags = &pass->renderer->band_flags[band];
        if (*flags & (FOVKIT_TILE_STALE | FOVKIT_TILE_FADING))
            tile_painters[tuned->variant]->advance(pass, band);
        if (pass->color && *flags & FOVKIT_TILE_DIRTY_TEXTURE)
            tile_painters[tuned->variant]->color(pass->renderer, band);
        if (pass->overlay && pass->overlay->aligned)
            frame_painters[tuned->variant]->aligned(pass->renderer, pass->overlay, band);
    }
}

static void draw_scaled_rows(void *data, fovkit_worker *worker, size_t begin, size_t end)
{
    const tuned_pass *tuned = data;
    const fovkit_overlay *overlay = tuned->pass->overlay;
    frame_painters[tuned->variant]->scaled(
        tuned->pass->renderer, overlay, overlay->y.begin + (int32_t)begin,
        overlay->y.begin + (int32_t)end, worker->slots[FOVKIT_SLOT_SCRATCH].data);
}

/* How many bands hold a grain of work, on average. */
static size_t band_grain(const fovkit_pass *pass)
{
    const fovkit_renderer *renderer = pass->renderer;
    const fovkit_overlay *overlay = pass->overlay;
    int32_t busy =
        FOVKIT_TILE_STALE | FOVKIT_TILE_FADING | (pass->color ? FOVKIT_TILE_DIRTY_TEXTURE : 0);
    size_t pixels = 1;
    for (int32_t band = 0; band < renderer->bands; band++)
        if (renderer->band_flags[band] & busy) pixels += renderer->shown.width * FOVKIT_TILE_HEIGHT;
    if (overlay && overlay->aligned)
        pixels += (size_t)(overlay->x.end - overlay->x.begin) * (overlay->y.end - overlay->y.begin);
    return (size_t)GRAIN * renderer->bands / pixels + 1;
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
        fovkit_parallel_for(context, pass->renderer->bands, band_grain(pass), draw_bands, &tuned);
        if (pass->overlay && !pass->overlay->aligned) draw_scaled(context, &tuned);
    }
    if (pass->filter) forget_changes(pass->renderer);
}
