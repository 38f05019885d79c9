/* A window: one bit for each cell of a rectangle. Views keep their cells in one. */
#ifndef FOVKIT_GRID_WINDOW_H
#define FOVKIT_GRID_WINDOW_H

#include "core/memory.h"
#include "core/numbers.h"

/* This many words past a window's last row may be read and overwritten, for vector code. */
constexpr int FOVKIT_WINDOW_SLACK = 8;

typedef struct fovkit_window {
    fovkit_rect rect; /* within the map */
    int32_t stride;   /* words a row: (width + 63) / 64. Bits past the width are 0. */
    fovkit_buffer words;
} fovkit_window;

static inline size_t fovkit_window_bytes(int32_t width, int32_t height)
{
    return ((size_t)(width + 63) / 64 * height + FOVKIT_WINDOW_SLACK) * sizeof(uint64_t);
}

/* Moves the window to `rect`, leaving its bits undefined. False if memory ran out. */
static inline bool fovkit_window_place(const fovkit_allocator *allocator, fovkit_window *window,
                                       fovkit_rect rect)
{
    size_t bytes = fovkit_window_bytes(rect.width, rect.height);
    if (!fovkit_buffer_reserve(allocator, &window->words, bytes)) return false;
    window->rect = rect;
    window->stride = (rect.width + 63) >> 6;
    return true;
}

/* The same, with every bit cleared. */
bool fovkit_window_open(const fovkit_allocator *allocator, fovkit_window *window, fovkit_rect rect);

/* Map row y, which must be in the window. Bit 0 of its first word is cell rect.x. */
static inline uint64_t *fovkit_window_row(const fovkit_window *window, int32_t y)
{
    return (uint64_t *)window->words.data + (ptrdiff_t)(y - window->rect.y) * window->stride;
}

/* False outside the window. */
static inline bool fovkit_window_get(const fovkit_window *window, int32_t x, int32_t y)
{
    if (!fovkit_rect_contains(window->rect, x, y)) return false;
    int32_t bit = x - window->rect.x;
    return fovkit_window_row(window, y)[bit >> 6] >> (bit & 63) & 1;
}

/* The cell must be in the window. */
static inline void fovkit_window_set(fovkit_window *window, int32_t x, int32_t y)
{
    int32_t bit = x - window->rect.x;
    fovkit_window_row(window, y)[bit >> 6] |= UINT64_C(1) << (bit & 63);
}

/* Sets bits `first` to `last` of a row of words; first <= last. */
static inline void fovkit_bits_fill(uint64_t *row, int32_t first, int32_t last)
{
    uint64_t mask = UINT64_MAX << (first & 63);
    for (int32_t word = first >> 6; word < last >> 6; word++) {
        row[word] |= mask;
        mask = UINT64_MAX;
    }
    row[last >> 6] |= mask & UINT64_MAX >> (~last & 63);
}

/* The 64 cells from (x, y) on, with zeros for those outside the window. */
uint64_t fovkit_window_load(const fovkit_window *window, int32_t x, int32_t y);

/* Turns each bit into the parity of its row up to it. If the bits mark where an outline crosses
 * the rows, that fills the outline. */
void fovkit_window_fill_between_marks(fovkit_window *window);

#endif
