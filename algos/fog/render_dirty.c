/* From the flags of tiles to the rectangles that a game uploads. */
#include "fog/renderer.h"

void fovkit_renderer_flag_all(fovkit_renderer *renderer, uint8_t flags)
{
    for (int32_t band = 0; band < renderer->bands; band++) {
        renderer->band_flags[band] |= flags;
        for (int32_t column = 0; column < renderer->columns; column++)
            fovkit_band_tiles(renderer, band)[column].flags |= flags;
    }
}

/* Adds a run of tiles, or makes a rectangle of the same width just above it taller. `open` is
 * where such rectangles start in the list. */
static void add_rect(fovkit_rect *rects, size_t open, size_t *count, fovkit_rect run)
{
    for (size_t i = open; i < *count; i++) {
        fovkit_rect *above = &rects[i];
        if (above->x == run.x && above->width == run.width && above->y + above->height == run.y) {
            above->height += run.height;
            return;
        }
    }
    rects[(*count)++] = run;
}

/* Moves the rectangles that end above `y` to before `open`, where they are searched no more. */
static size_t close_rects(fovkit_rect *rects, size_t open, size_t count, int32_t y)
{
    for (size_t i = open; i < count; i++) {
        fovkit_rect rect = rects[i];
        if (rect.y + rect.height == y) continue;
        rects[i] = rects[open];
        rects[open++] = rect;
    }
    return open;
}

fovkit_dirty fovkit_renderer_take_dirty(fovkit_renderer *renderer, uint8_t flag)
{
    fovkit_rect image = {0, 0, renderer->shown.width, renderer->shown.height};
    size_t open = 0, count = 0;
    for (int32_t band = 0; band < renderer->bands; band++) {
        if (!(renderer->band_flags[band] & flag)) continue;
        renderer->band_flags[band] &= (uint8_t)~flag;
        open = close_rects(renderer->rects, open, count, band * FOVKIT_TILE_HEIGHT);
        fovkit_tile *tiles = fovkit_band_tiles(renderer, band);
        for (int32_t column = 0; column < renderer->columns; column++) {
            fovkit_rect run = {column * FOVKIT_TILE_WIDTH, band * FOVKIT_TILE_HEIGHT, 0,
                               FOVKIT_TILE_HEIGHT};
            for (; column < renderer->columns && tiles[column].flags & flag; column++) {
                tiles[column].flags &= (uint8_t)~flag;
                run.width += FOVKIT_TILE_WIDTH;
            }
            if (run.width)
                add_rect(renderer->rects, open, &count, fovkit_rect_intersect(run, image));
        }
    }
    return (fovkit_dirty){renderer->rects, count};
}
