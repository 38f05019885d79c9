/* The grid: which cells block sight.
 *
 * Any number of threads may read a grid, and compute views on it, while none changes it.
 */
#ifndef FOVKIT_GRID_H
#define FOVKIT_GRID_H

#include "context.h"

typedef struct fovkit_grid fovkit_grid;

/* Makes a grid of floor, 1 to FOVKIT_MAX_SIDE cells a side. It may outlive the context. */
FOVKIT_API fovkit_status fovkit_grid_create(const fovkit_context *context, int32_t width,
                                            int32_t height, fovkit_grid **grid);
FOVKIT_API void fovkit_grid_destroy(fovkit_grid *grid);

FOVKIT_API int32_t fovkit_grid_width(const fovkit_grid *grid);
FOVKIT_API int32_t fovkit_grid_height(const fovkit_grid *grid);

/* Takes constant time. */
FOVKIT_API fovkit_status fovkit_grid_set_wall(fovkit_grid *grid, int32_t x, int32_t y, bool wall);

/* Cells off the map count as walls. */
FOVKIT_API bool fovkit_grid_is_wall(const fovkit_grid *grid, int32_t x, int32_t y);

/* Sets every cell from one byte each: 0 is floor, and any other value a wall. `stride` is the
 * number of bytes from a row to the next, and may be negative. */
FOVKIT_API fovkit_status fovkit_grid_load(fovkit_grid *grid, const uint8_t *cells,
                                          ptrdiff_t stride);

#endif
