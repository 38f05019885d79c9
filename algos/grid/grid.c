#include "grid/grid.h"

#include "core/context.h"
#include "core/image.h"
#include "grid/bits.h"

/* A line ends in at least two cells of wall, which also come just before the next line. */
static fovkit_plane plane_shape(int32_t length, int32_t lines)
{
    ptrdiff_t words = (length + 2 + 63) / 64 | 1;
    return (fovkit_plane){nullptr, words * (ptrdiff_t)sizeof(uint64_t), length, lines};
}

/* The margin, and room for loads that start beside its outermost line. */
static size_t margin_bytes(const fovkit_plane *plane)
{
    return FOVKIT_PLANE_MARGIN * plane->stride + 2 * sizeof(uint64_t);
}

static size_t plane_bytes(const fovkit_plane *plane)
{
    return (size_t)plane->lines * plane->stride + 2 * margin_bytes(plane);
}

static uint64_t *plane_line(const fovkit_plane *plane, int32_t line)
{
    return (uint64_t *)(plane->bits + line * plane->stride);
}

/* Fills `memory` with wall, and carves the map's floor out of it. */
static void plane_place(fovkit_plane *plane, uint8_t *memory)
{
    memset(memory, 0xff, plane_bytes(plane));
    plane->bits = memory + margin_bytes(plane);
    for (int32_t line = 0; line < plane->lines; line++) {
        uint64_t *words = plane_line(plane, line);
        memset(words, 0, plane->length / 64 * sizeof *words);
        words[plane->length / 64] = ~fovkit_low_bits(plane->length % 64);
    }
}

fovkit_status fovkit_grid_create(const fovkit_context *context, int32_t width, int32_t height,
                                 fovkit_grid **grid)
{
    if (!context || !grid) return FOVKIT_ERROR_NULL;
    *grid = nullptr;
    if (!fovkit_size_is_valid(width, height)) return FOVKIT_ERROR_SIZE;
    fovkit_plane rows = plane_shape(width, height), columns = plane_shape(height, width);
    size_t size = sizeof(fovkit_grid) + plane_bytes(&rows) + plane_bytes(&columns);
    fovkit_grid *made = fovkit_allocate(&context->allocator, size);
    if (!made) return FOVKIT_ERROR_MEMORY;
    plane_place(&rows, (uint8_t *)(made + 1));
    plane_place(&columns, (uint8_t *)(made + 1) + plane_bytes(&rows));
    *made = (fovkit_grid){.width = width,
                          .height = height,
                          .rows = rows,
                          .columns = columns,
                          .variant = context->variants[FOVKIT_ROUTINE_VIEW],
                          .allocator = context->allocator};
    *grid = made;
    return FOVKIT_OK;
}

void fovkit_grid_copy(fovkit_grid *to, const fovkit_grid *from)
{
    memcpy(to + 1, from + 1, plane_bytes(&from->rows) + plane_bytes(&from->columns));
}

fovkit_grid *fovkit_grid_clone(const fovkit_allocator *allocator, const fovkit_grid *grid)
{
    size_t size = sizeof *grid + plane_bytes(&grid->rows) + plane_bytes(&grid->columns);
    fovkit_grid *made = fovkit_allocate(allocator, size);
    if (!made) return nullptr;
    memcpy(made, grid, size);
    made->rows.bits = (uint8_t *)made + (grid->rows.bits - (const uint8_t *)grid);
    made->columns.bits = (uint8_t *)made + (grid->columns.bits - (const uint8_t *)grid);
    made->allocator = *allocator;
    return made;
}

void fovkit_grid_destroy(fovkit_grid *grid)
{
    if (grid) fovkit_release(&grid->allocator, grid);
}

int32_t fovkit_grid_width(const fovkit_grid *grid)
{
    return grid->width;
}

int32_t fovkit_grid_height(const fovkit_grid *grid)
{
    return grid->height;
}

fovkit_status fovkit_grid_set_wall(fovkit_grid *grid, int32_t x, int32_t y, bool wall)
{
    if (!grid) return FOVKIT_ERROR_NULL;
    if (!fovkit_rect_contains(fovkit_grid_rect(grid), x, y)) return FOVKIT_ERROR_OFF_MAP;
    if (fovkit_grid_wall(grid, x, y) == wall) return FOVKIT_OK;
    plane_line(&grid->rows, y)[x / 64] ^= UINT64_C(1) << x % 64;
    plane_line(&grid->columns, x)[y / 64] ^= UINT64_C(1) << y % 64;
    return FOVKIT_OK;
}

bool fovkit_grid_is_wall(const fovkit_grid *grid, int32_t x, int32_t y)
{
    return !fovkit_rect_contains(fovkit_grid_rect(grid), x, y) || fovkit_grid_wall(grid, x, y);
}

/* Copies up to 64 rows, from `top` on, into the plane of columns. */
static void turn_band(fovkit_grid *grid, const fovkit_bit_routines *routines, int32_t top)
{
    for (int32_t left = 0; left < grid->width; left += 64) {
        uint64_t block[64];
        for (int32_t i = 0; i < 64; i++)
            block[i] = plane_line(&grid->rows, fovkit_min(top + i, grid->height))[left / 64];
        routines->transpose(block);
        for (int32_t i = 0; i < fovkit_min(64, grid->width - left); i++)
            plane_line(&grid->columns, left + i)[top / 64] = block[i];
    }
}

fovkit_status fovkit_grid_load(fovkit_grid *grid, const uint8_t *cells, ptrdiff_t stride)
{
    if (!grid || !cells) return FOVKIT_ERROR_NULL;
    if (!fovkit_stride_is_valid(stride, grid->width, grid->height)) return FOVKIT_ERROR_STRIDE;
    const fovkit_bit_routines *routines = fovkit_bit_routines_for(grid->variant);
    for (int32_t top = 0; top < grid->height; top += 64) {
        for (int32_t y = top; y < fovkit_min(top + 64, grid->height); y++) {
            uint64_t *words = plane_line(&grid->rows, y);
            routines->pack(cells + y * stride, grid->width, words);
            words[grid->width / 64] |= ~fovkit_low_bits(grid->width % 64);
        }
        turn_band(grid, routines, top);
    }
    return FOVKIT_OK;
}
