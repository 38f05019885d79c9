#include "fog/terrain.h"

#include <string.h>

static size_t cover_word(fovkit_rect map, int32_t strip, int32_t y)
{
    return (size_t)strip * map.height + y;
}

static size_t cover_bytes(fovkit_rect map)
{
    return cover_word(map, fovkit_strip_count(map.width), 0) * sizeof(uint64_t);
}

size_t fovkit_terrain_bytes(fovkit_rect map, int32_t top, bool brush)
{
    /* A grid is two planes of bits, and the cover one more. */
    return ((top > 0) + brush) * fovkit_terrain_words(map) * 8 + (3 * top + 1) * cover_bytes(map);
}

void fovkit_terrain_release(const fovkit_allocator *allocator, fovkit_terrain *terrain)
{
    fovkit_grid_destroy(terrain->walls);
    fovkit_release(allocator, terrain->levels);
    fovkit_release(allocator, terrain->patches);
    for (int32_t level = 0; level < terrain->top; level++)
        fovkit_grid_destroy(terrain->barriers[level]);
    for (int32_t level = 0; level <= terrain->top; level++)
        fovkit_release(allocator, terrain->cover[level]);
}

/* Brings every level's barriers and cover up to date at one cell. */
static void derive(fovkit_terrain *terrain, fovkit_point cell)
{
    bool wall = fovkit_grid_wall(terrain->walls, cell.x, cell.y);
    bool brush = fovkit_terrain_patch(terrain, cell) != 0;
    int32_t height = fovkit_terrain_level(terrain, cell);
    for (int32_t level = 0; level < terrain->top; level++)
        fovkit_grid_set_wall(terrain->barriers[level], cell.x, cell.y, wall || height > level);
    if (!terrain->cover[0]) return;
    size_t word = cover_word(terrain->map, cell.x / FOVKIT_STRIP_WIDTH, cell.y);
    uint64_t bit = UINT64_C(1) << cell.x % FOVKIT_STRIP_WIDTH;
    for (int32_t level = 0; level <= terrain->top; level++) {
        uint64_t *cover = &terrain->cover[level][word];
        *cover = brush || height > level ? *cover | bit : *cover & ~bit;
    }
}

void fovkit_terrain_set_wall(fovkit_terrain *terrain, fovkit_point cell, bool wall)
{
    fovkit_grid_set_wall(terrain->walls, cell.x, cell.y, wall);
    derive(terrain, cell);
}

/* Takes the memory for `*bytes`, which is the levels or the patches, and for the first cover. */
static bool provide(const fovkit_allocator *allocator, fovkit_terrain *terrain, uint8_t **bytes)
{
    if (!terrain->cover[0])
        terrain->cover[0] = fovkit_allocate(allocator, cover_bytes(terrain->map));
    if (!terrain->cover[0]) return false;
    if (!*bytes) *bytes = fovkit_allocate(allocator, fovkit_terrain_words(terrain->map) * 8);
    return *bytes != nullptr;
}

/* Nothing is above the old top yet, so it and the new one see the same. */
static bool raise_top(const fovkit_allocator *allocator, fovkit_terrain *terrain)
{
    uint64_t *cover = fovkit_allocate(allocator, cover_bytes(terrain->map));
    fovkit_grid *barriers = cover ? fovkit_grid_clone(allocator, terrain->walls) : nullptr;
    if (!barriers) {
        fovkit_release(allocator, cover);
        return false;
    }
    memcpy(cover, terrain->cover[terrain->top], cover_bytes(terrain->map));
    terrain->barriers[terrain->top++] = barriers;
    terrain->cover[terrain->top] = cover;
    return true;
}

bool fovkit_terrain_set_level(const fovkit_allocator *allocator, fovkit_terrain *terrain,
                              fovkit_point cell, int32_t level)
{
    if (!provide(allocator, terrain, &terrain->levels)) return false;
    while (terrain->top < level)
        if (!raise_top(allocator, terrain)) return false;
    terrain->levels[(size_t)cell.y * terrain->map.width + cell.x] = (uint8_t)level;
    derive(terrain, cell);
    return true;
}

bool fovkit_terrain_set_patch(const fovkit_allocator *allocator, fovkit_terrain *terrain,
                              fovkit_point cell, int32_t patch)
{
    if (!provide(allocator, terrain, &terrain->patches)) return false;
    terrain->patches[(size_t)cell.y * terrain->map.width + cell.x] = (uint8_t)patch;
    derive(terrain, cell);
    return true;
}

/* Those of the covered cells that are brush of the viewer's own patch, and low enough to see. */
static uint64_t own_brush(const fovkit_terrain *terrain, int32_t level, int32_t patch,
                          fovkit_point first, uint64_t covered)
{
    uint64_t own = 0;
    for (; covered; covered &= covered - 1) {
        fovkit_point cell = {first.x + fovkit_lowest_bit(covered), first.y};
        if (fovkit_terrain_patch(terrain, cell) == patch &&
            fovkit_terrain_level(terrain, cell) <= level)
            own |= covered & -covered;
    }
    return own;
}

uint64_t fovkit_terrain_hidden(const fovkit_terrain *terrain, int32_t level, int32_t patch,
                               int32_t strip, int32_t y)
{
    const uint64_t *cover = terrain->cover[fovkit_min(level, terrain->top)];
    uint64_t covered = cover ? cover[cover_word(terrain->map, strip, y)] : 0;
    fovkit_point first = {strip * FOVKIT_STRIP_WIDTH, y};
    return patch ? covered & ~own_brush(terrain, level, patch, first, covered) : covered;
}

void fovkit_terrain_conceal(const fovkit_terrain *terrain, fovkit_imprint *imprint)
{
    const uint64_t *cover = terrain->cover[fovkit_min(imprint->level, terrain->top)];
    fovkit_rect rect = imprint->rect;
    int32_t shift = rect.x % FOVKIT_STRIP_WIDTH, stride = imprint->stride, patch = imprint->patch;
    for (int32_t column = 0; column < stride; column++) {
        /* A word straddles two strips. If the second is off the map, none of its cells are set. */
        int32_t strip = rect.x / FOVKIT_STRIP_WIDTH + column;
        int32_t next = fovkit_min(strip + 1, fovkit_strip_count(terrain->map.width) - 1);
        const uint64_t *low = cover + cover_word(terrain->map, strip, rect.y);
        const uint64_t *high = cover + cover_word(terrain->map, next, rect.y);
        uint64_t *word = imprint->words + column;
        for (int32_t row = 0; row < rect.height; row++, word += stride) {
            uint64_t covered = *word & (low[row] >> shift | high[row] << 1 << (63 - shift));
            fovkit_point first = {rect.x + column * 64, rect.y + row};
            if (patch) covered &= ~own_brush(terrain, imprint->level, patch, first, covered);
            *word ^= covered;
        }
    }
}
