/* The upsample and the blur as one filter, from cells to pixels.
 *
 * Both are separable, and so is their product. Along an axis, the pixels of a cell are its phases,
 * and each phase has weights for a few neighbouring cells. Nothing is rounded between the axes.
 */
#ifndef FOVKIT_FOG_RENDER_FILTER_H
#define FOVKIT_FOG_RENDER_FILTER_H

#include <fovkit/render.h>

#include "core/memory.h"
#include "kernels/taps.h"

constexpr int FOVKIT_FILTER_MAX_TAPS = 2 * FOVKIT_TAPS_MAX_REACH + 2;
constexpr int FOVKIT_FILTER_ACROSS_BITS = 8;
constexpr int FOVKIT_FILTER_DOWN_BITS = 14;
constexpr int FOVKIT_FILTER_BITS = FOVKIT_FILTER_ACROSS_BITS + FOVKIT_FILTER_DOWN_BITS;

typedef struct fovkit_filter_phase {
    int32_t first; /* the cell under tap 0, counted from the pixel's own */
    /* These add up to 1 << FOVKIT_FILTER_DOWN_BITS. */
    uint16_t down[FOVKIT_FILTER_MAX_TAPS];
    /* By fovkit_fog_state: the weights times the state's brightness. They add up to that
     * brightness << FOVKIT_FILTER_ACROSS_BITS. */
    uint16_t across[FOVKIT_FOG_VISIBLE + 1][FOVKIT_FILTER_MAX_TAPS];
    /* For a source of bytes. These add up to 1 << FOVKIT_FILTER_ACROSS_BITS. */
    uint16_t across_bytes[FOVKIT_FILTER_MAX_TAPS];
} fovkit_filter_phase;

typedef struct fovkit_filter {
    int32_t factor;
    int32_t taps;  /* even; a phase that needs fewer ends in zeros */
    int32_t reach; /* the farthest cell with any weight */
    fovkit_filter_phase phases[FOVKIT_MAX_UPSAMPLE];
} fovkit_filter;

void fovkit_filter_make(int32_t factor, float spread, uint8_t explored, fovkit_filter *filter);

/* The cell under the first tap of a pixel, on either axis. It may be off the map. */
static inline int32_t fovkit_filter_first(const fovkit_filter *filter, int32_t pixel)
{
    return pixel / filter->factor + filter->phases[pixel % filter->factor].first;
}

/* The pass along a row, by table. A cell is two bits, and the filter is linear, so a chunk of
 * pixels is the sum of one table entry for each group of cells within its reach. */
constexpr int FOVKIT_CHUNK_WIDTH = 32;
constexpr int FOVKIT_GROUP_CELLS = 6;
/* Ten groups at a factor of 1. A factor of 3 has three kinds of chunk, with four each. */
constexpr int FOVKIT_MAX_GROUPS = 12;

typedef struct fovkit_group_table {
    uint16_t explored[1 << FOVKIT_GROUP_CELLS][FOVKIT_CHUNK_WIDTH];
    uint16_t visible[1 << FOVKIT_GROUP_CELLS][FOVKIT_CHUNK_WIDTH]; /* on top of `explored` */
} fovkit_group_table;

/* Chunk c starts at phase p = c * FOVKIT_CHUNK_WIDTH % factor, and its groups at p * count. The
 * first group begins `reach` cells before the chunk's first cell. */
typedef struct fovkit_row_tables {
    alignas(FOVKIT_ALIGNMENT) fovkit_group_table groups[FOVKIT_MAX_GROUPS];
    int32_t count;
} fovkit_row_tables;

void fovkit_row_tables_make(const fovkit_filter *filter, fovkit_row_tables *tables);

#endif
