#include "fov/mesh/index.h"

#include "core/context.h"

static void unite_rows(const fovkit_plane *rows, int32_t y, uint64_t *band)
{
    for (int32_t i = 0; i < FOVKIT_INDEX_LEAP; i++) {
        const uint64_t *row = (const uint64_t *)(rows->bits + (y + i) * rows->stride);
        for (size_t word = 0; word < rows->stride / sizeof *row; word++)
            band[word] |= row[word];
    }
}

fovkit_status fovkit_mesh_index_create(const fovkit_context *context, const fovkit_grid *grid,
                                       fovkit_mesh_index **index)
{
    if (!index) return FOVKIT_ERROR_NULL;
    *index = NULL;
    if (!context || !grid) return FOVKIT_ERROR_NULL;
    fovkit_plane bands = grid->rows;
    /* One more word, for loads that start at the end of the last line. */
    size_t bytes = sizeof **index + (size_t)bands.lines * bands.stride + sizeof(uint64_t);
    fovkit_mesh_index *made = fovkit_allocate(&context->allocator, bytes);
    if (!made) return FOVKIT_ERROR_MEMORY;
    bands.bits = (uint8_t *)(made + 1);
    for (int32_t y = 0; y < bands.lines; y++)
        unite_rows(&grid->rows, y, (uint64_t *)(bands.bits + y * bands.stride));
    *made = (fovkit_mesh_index){bands, grid, grid->revision, bytes, context->allocator};
    *index = made;
    return FOVKIT_OK;
}

void fovkit_mesh_index_destroy(fovkit_mesh_index *index)
{
    if (index) fovkit_release(&index->allocator, index);
}

size_t fovkit_mesh_index_bytes(const fovkit_mesh_index *index)
{
    return index ? index->bytes : 0;
}
