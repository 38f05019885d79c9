/* Reading the fog. Its revisions say which blocks may have changed, and the renderer's own copy
 * says which cells did. */
#include <assert.h>

#include "fog/renderer.h"

/* Stores one word of a row, repeating the map's edges, and returns the cells that it changed. */
static uint64_t store_word(uint64_t *row, int32_t width, int32_t strip, uint64_t cells)
{
    int32_t remaining = width - strip * FOVKIT_STRIP_WIDTH;
    assert(remaining > 0);
    uint64_t on_map = fovkit_low_bits(remaining), changed = (row[strip] ^ cells) & on_map;
    if (strip == 0) row[-1] = -(cells & 1);
    if (remaining <= FOVKIT_STRIP_WIDTH) {
        uint64_t edge = -(cells >> (remaining - 1) & 1);
        row[strip + 1] = row[strip + 2] = edge;
        cells |= edge & ~on_map;
    }
    row[strip] = cells;
    return changed;
}

/* Tells every band that the filter carries these cells to. */
static void note_change(fovkit_renderer *renderer, int32_t strip, int32_t y, uint64_t cells)
{
    int32_t factor = renderer->filter.factor, reach = renderer->filter.reach;
    int32_t top = fovkit_max(y - reach, 0) * factor;
    int32_t bottom = fovkit_min(y + reach + 1, renderer->height) * factor - 1;
    for (int32_t band = top / FOVKIT_TILE_HEIGHT; band <= bottom / FOVKIT_TILE_HEIGHT; band++) {
        fovkit_bit_row(&renderer->changes, band)[strip] |= cells;
        renderer->band_flags[band] |= FOVKIT_TILE_STALE;
    }
    renderer->stale = true;
}

static void read_block(fovkit_renderer *renderer, const fovkit_chart *chart, int32_t strip,
                       int32_t block)
{
    const fovkit_cover *cover = renderer->cover;
    const uint64_t *visible = cover ? cover->others : chart->visible;
    uint64_t redrawn = cover ? cover->blocks[strip * chart->blocks + block].changed : 0;
    if (renderer->revision == 0) redrawn = UINT64_MAX;
    int32_t end = fovkit_min((block + 1) * FOVKIT_BLOCK_ROWS, renderer->height);
    for (int32_t y = block * FOVKIT_BLOCK_ROWS; y < end; y++) {
        size_t word = fovkit_chart_word(chart, strip, y);
        uint64_t changed = redrawn;
        changed |= store_word(fovkit_bit_row(&renderer->explored, y), renderer->width, strip,
                              chart->explored[word]);
        changed |= store_word(fovkit_bit_row(&renderer->visible, y), renderer->width, strip,
                              visible[word]);
        if (changed) note_change(renderer, strip, y, changed);
    }
}

fovkit_status fovkit_renderer_read(fovkit_context *context, fovkit_renderer *renderer)
{
    uint64_t revision = fovkit_fog_revision(renderer->fog);
    if (revision == renderer->revision) return FOVKIT_OK;
    fovkit_status status = fovkit_cover_draw(context, renderer);
    if (status != FOVKIT_OK) return status;

    const fovkit_chart *chart = fovkit_fog_chart(renderer->fog, renderer->def.team);
    for (int32_t strip = 0; strip < chart->strips; strip++) {
        if (!fovkit_renderer_is_behind(renderer, chart->strip_revisions[strip])) continue;
        const uint64_t *revisions = &chart->block_revisions[strip * chart->blocks];
        for (int32_t block = 0; block < chart->blocks; block++)
            if (fovkit_renderer_is_behind(renderer, revisions[block]))
                read_block(renderer, chart, strip, block);
    }
    renderer->revision = revision;
    return FOVKIT_OK;
}
