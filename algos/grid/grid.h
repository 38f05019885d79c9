/* The inside of a grid: the walls as bits, once by rows and once by columns. */
#ifndef FOVKIT_GRID_GRID_H
#define FOVKIT_GRID_GRID_H

#include <fovkit/grid.h>

#include <string.h>

#include "core/memory.h"

/* This many lines of wall lie before and after a plane, so that small views need no clamping. */
constexpr int FOVKIT_PLANE_MARGIN = 24;

/* How many bits of a fovkit_plane_load are meaningful. */
constexpr int FOVKIT_PLANE_LOAD_BITS = 57;

/* Lines of bits, 1 for a wall, lowest bit first. The two cells before and after each line read as
 * walls. Further off to the side, up to 64 cells can be read but mean nothing. */
typedef struct fovkit_plane {
    uint8_t *bits;    /* line 0, cell 0; aligned to 8 */
    ptrdiff_t stride; /* bytes; an odd number of 64-bit words, to spread lines over the cache */
    int32_t length, lines;
} fovkit_plane;

struct fovkit_grid {
    int32_t width, height;
    fovkit_plane rows;    /* line y, cell x */
    fovkit_plane columns; /* line x, cell y */
    fovkit_variant variant;
    fovkit_allocator allocator;
};

/* A grid with the same cells, or nullptr. */
fovkit_grid *fovkit_grid_clone(const fovkit_allocator *allocator, const fovkit_grid *grid);

/* They must be the same size. */
void fovkit_grid_copy(fovkit_grid *to, const fovkit_grid *from);

/* FOVKIT_PLANE_LOAD_BITS cells or more, starting at `cell`. */
static inline uint64_t fovkit_plane_load(const fovkit_plane *plane, int32_t cell, int32_t line)
{
    uint64_t word;
    memcpy(&word, plane->bits + line * plane->stride + (cell >> 3), sizeof word);
    return word >> (cell & 7);
}

/* Unchecked: (x, y) must be on the map or within two cells of it. */
static inline bool fovkit_grid_wall(const fovkit_grid *grid, int32_t x, int32_t y)
{
    return grid->rows.bits[y * grid->rows.stride + (x >> 3)] >> (x & 7) & 1;
}

static inline fovkit_rect fovkit_grid_rect(const fovkit_grid *grid)
{
    return (fovkit_rect){0, 0, grid->width, grid->height};
}

#endif
