#include "grid/canvas.h"

#include "grid/transpose.h"

static bool is_blank(const uint64_t *block)
{
    fovkit_vec any = fovkit_vec_zero();
    for (int i = 0; i < 64; i += FOVKIT_VEC_BYTES / 8)
        any = fovkit_vec_or(any, fovkit_vec_load(block + i));
    return fovkit_vec_is_zero(any);
}

/* Moves a block of the sheet of columns onto its place in the sheet of rows. */
static void turn_block(uint64_t *from, uint64_t *to)
{
    if (is_blank(from)) return;
    fovkit_vec block[FOVKIT_BLOCK_VECTORS];
    FOVKIT_UNROLL
    for (int i = 0; i < FOVKIT_BLOCK_VECTORS; i++) {
        block[i] = fovkit_vec_load(from + i * FOVKIT_VEC_BYTES / 8);
        fovkit_vec_store(from + i * FOVKIT_VEC_BYTES / 8, fovkit_vec_zero());
    }
    fovkit_transpose_block(block);
    FOVKIT_UNROLL
    for (int i = 0; i < FOVKIT_BLOCK_VECTORS; i++) {
        uint64_t *words = to + i * FOVKIT_VEC_BYTES / 8;
        fovkit_vec_store(words, fovkit_vec_or(fovkit_vec_load(words), block[i]));
    }
}

void FOVKIT_TUNED(fovkit_canvas_develop)(const fovkit_canvas *canvas, fovkit_rect lit,
                                         fovkit_window *window)
{
    fovkit_rect box = canvas->box;
    int32_t left = (lit.x - box.x) >> 6, right = (lit.x + lit.width - 1 - box.x) >> 6;
    int32_t top = lit.y - box.y, bottom = top + lit.height - 1;
    ptrdiff_t stride = right - left + 1;
    int32_t x = box.x + 64 * left;
    window->rect = (fovkit_rect){x, lit.y, lit.x + lit.width - x, lit.height};
    window->stride = (int32_t)stride;
    for (ptrdiff_t strip = left; strip <= right; strip++) {
        uint64_t *rows = canvas->rows.words + strip * canvas->rows.strip;
        for (ptrdiff_t band = top >> 6; band <= bottom >> 6; band++)
            turn_block(canvas->columns.words + band * canvas->columns.strip + 64 * strip,
                       rows + 64 * band);
        uint64_t *out = (uint64_t *)window->words.data + (strip - left);
        FOVKIT_UNROLL_4
        for (ptrdiff_t y = top; y <= bottom; y++, out += stride)
            *out = rows[y];
        memset(rows + top, 0, lit.height * sizeof *rows);
    }
}
