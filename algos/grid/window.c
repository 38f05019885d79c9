#include "grid/window.h"

#include <string.h>

bool fovkit_window_open(const fovkit_allocator *allocator, fovkit_window *window, fovkit_rect rect)
{
    if (!fovkit_window_place(allocator, window, rect)) return false;
    memset(window->words.data, 0, fovkit_window_bytes(rect.width, rect.height));
    return true;
}

uint64_t fovkit_window_load(const fovkit_window *window, int32_t x, int32_t y)
{
    int32_t bit = x - window->rect.x, word = bit >> 6, shift = bit & 63;
    if (!fovkit_rect_contains(window->rect, window->rect.x, y)) return 0;
    const uint64_t *row = fovkit_window_row(window, y);
    uint64_t low = (uint32_t)word < (uint32_t)window->stride ? row[word] : 0;
    uint64_t high = (uint32_t)(word + 1) < (uint32_t)window->stride ? row[word + 1] : 0;
    return low >> shift | high << 1 << (63 - shift);
}

void fovkit_window_fill_between_marks(fovkit_window *window)
{
    uint64_t *word = window->words.data;
    uint64_t last_mask = UINT64_MAX >> (-window->rect.width & 63);
    for (int32_t y = 0; y < window->rect.height; y++) {
        uint64_t inside = 0;
        for (int32_t i = 0; i < window->stride; i++, word++) {
            uint64_t bits = *word;
            for (int shift = 1; shift < 64; shift *= 2)
                bits ^= bits << shift;
            *word = bits ^ inside;
            inside ^= -(bits >> 63);
        }
        word[-1] &= last_mask;
    }
}
