/* Making and reading views. */
#include "fov/view.h"

fovkit_status fovkit_view_create(const fovkit_context *context, fovkit_view **view)
{
    if (!context || !view) return FOVKIT_ERROR_NULL;
    *view = fovkit_allocate(&context->allocator, sizeof **view);
    if (!*view) return FOVKIT_ERROR_MEMORY;
    (*view)->allocator = context->allocator;
    fovkit_view_clear(*view);
    return FOVKIT_OK;
}

void fovkit_view_release(fovkit_view *view)
{
    fovkit_buffer_release(&view->allocator, &view->cells.words);
    fovkit_buffer_release(&view->allocator, &view->vertices);
    fovkit_view_clear(view);
}

void fovkit_view_destroy(fovkit_view *view)
{
    if (!view) return;
    fovkit_view_release(view);
    fovkit_release(&view->allocator, view);
}

bool fovkit_view_is_seen(const fovkit_view *view, int32_t x, int32_t y)
{
    return fovkit_window_get(&view->cells, x, y);
}

size_t fovkit_view_count(const fovkit_view *view)
{
    const uint64_t *words = view->cells.words.data;
    size_t count = 0;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)view->cells.rect.height * view->cells.stride; i++)
        count += fovkit_count_bits(words[i]);
    return count;
}

fovkit_rect fovkit_view_bounds(const fovkit_view *view)
{
    return view->cells.rect;
}

/* The first bit from `bit` on that differs from the bits of `skip`, or the end of the row. */
static int32_t skip_bits(const uint64_t *row, int32_t words, int32_t bit, uint64_t skip)
{
    for (; bit < words * 64; bit = (bit | 63) + 1) {
        uint64_t others = (row[bit >> 6] ^ skip) >> (bit & 63);
        if (others) return bit + fovkit_lowest_bit(others);
    }
    return words * 64;
}

bool fovkit_view_next_span(const fovkit_view *view, fovkit_span *span)
{
    const fovkit_window *cells = &view->cells;
    int32_t y = cells->rect.y, bit = 0;
    if (span->length > 0 && span->y >= y) {
        y = span->y;
        bit = fovkit_max(span->x + span->length - cells->rect.x, 0);
    }
    for (; y < cells->rect.y + cells->rect.height; y++, bit = 0) {
        const uint64_t *row = fovkit_window_row(cells, y);
        int32_t first = skip_bits(row, cells->stride, bit, 0);
        if (first >= cells->rect.width) continue;
        int32_t end = skip_bits(row, cells->stride, first, UINT64_MAX);
        *span = (fovkit_span){cells->rect.x + first, y, end - first};
        return true;
    }
    return false;
}
