/* The mesh index: which cells have a wall within the next few rows. */
#ifndef FOVKIT_FOV_MESH_INDEX_H
#define FOVKIT_FOV_MESH_INDEX_H

#include <fovkit/polygon.h>

#include "grid/grid.h"

/* The rows that a beam crosses at once where the index shows them clear. */
#define FOVKIT_INDEX_LEAP 8

struct fovkit_mesh_index {
    /* Line y is the union of the grid's rows y to y + FOVKIT_INDEX_LEAP - 1. */
    fovkit_plane bands;
    const fovkit_grid *grid; /* only ever compared */
    uint64_t revision;
    size_t bytes;
    fovkit_allocator allocator;
};

static inline bool fovkit_mesh_index_fits(const fovkit_mesh_index *index, const fovkit_grid *grid)
{
    return index->grid == grid && index->revision == grid->revision &&
           index->bands.length == grid->width && index->bands.lines == grid->height;
}

#endif
