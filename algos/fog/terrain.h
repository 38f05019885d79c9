/* The ground under a fog: walls, levels and brush. A flat, bare map costs only its walls. */
#ifndef FOVKIT_FOG_TERRAIN_H
#define FOVKIT_FOG_TERRAIN_H

#include <assert.h>

#include "fog/tally.h"

typedef struct fovkit_terrain {
    fovkit_rect map;
    fovkit_grid *walls;
    /* A byte a cell, row by row and padded to whole words; nullptr until one is set. */
    uint8_t *levels, *patches;
    int32_t top; /* no cell is higher */
    /* For each level below `top`: the walls and all higher ground. */
    fovkit_grid *barriers[FOVKIT_MAX_LEVEL];
    /* For each level up to `top`, in strips: the brush and all higher ground. nullptr for none. */
    uint64_t *cover[FOVKIT_MAX_LEVEL + 1];
} fovkit_terrain;

void fovkit_terrain_release(const fovkit_allocator *allocator, fovkit_terrain *terrain);

/* The cell must be on the map, and the value in range. False means that memory ran out. */
void fovkit_terrain_set_wall(fovkit_terrain *terrain, fovkit_point cell, bool wall);
bool fovkit_terrain_set_level(const fovkit_allocator *allocator, fovkit_terrain *terrain,
                              fovkit_point cell, int32_t level);
bool fovkit_terrain_set_patch(const fovkit_allocator *allocator, fovkit_terrain *terrain,
                              fovkit_point cell, int32_t patch);

/* Roughly the bytes that ground up to `top`, and brush, take on this map. */
size_t fovkit_terrain_bytes(fovkit_rect map, int32_t top, bool brush);

/* The length of `levels` and `patches`, in words. */
static inline size_t fovkit_terrain_words(fovkit_rect map)
{
    return ((size_t)map.width * map.height + 7) / 8;
}

static inline uint8_t fovkit_terrain_level(const fovkit_terrain *terrain, fovkit_point cell)
{
    return terrain->levels ? terrain->levels[(size_t)cell.y * terrain->map.width + cell.x] : 0;
}

static inline uint8_t fovkit_terrain_patch(const fovkit_terrain *terrain, fovkit_point cell)
{
    return terrain->patches ? terrain->patches[(size_t)cell.y * terrain->map.width + cell.x] : 0;
}

/* What blocks sight from a level. */
static inline const fovkit_grid *fovkit_terrain_grid(const fovkit_terrain *terrain, int32_t level)
{
    assert(terrain->top <= FOVKIT_MAX_LEVEL);
    return level < terrain->top ? terrain->barriers[level] : terrain->walls;
}

/* The cells in row y of a strip that are hidden from a level and a patch. */
uint64_t fovkit_terrain_hidden(const fovkit_terrain *terrain, int32_t level, int32_t patch,
                               int32_t strip, int32_t y);

/* Takes from an imprint the cells that are hidden from its level and patch. There must be cover. */
void fovkit_terrain_conceal(const fovkit_terrain *terrain, fovkit_imprint *imprint);

#endif
