/* The tally, with a row of a strip in each 64-bit lane. */
#include "fog/tally.h"

#include "core/simd.h"

#define LANES (FOVKIT_VEC_BYTES / 8)

static const uint64_t no_rows[FOVKIT_BLOCK_ROWS];

static void imprint_window(const fovkit_window *window, fovkit_imprint *imprint)
{
    const uint64_t *from = window->words.data;
    uint64_t *to = imprint->words;
    ptrdiff_t words = (ptrdiff_t)window->rect.height * window->stride;
    for (ptrdiff_t done = 0; done < words; done += FOVKIT_BLOCK_ROWS)
        memcpy(to + done, from + done, sizeof no_rows);
    for (int32_t column = 0; column < window->stride; column++)
        memcpy(to + words + column * FOVKIT_BLOCK_ROWS, no_rows, sizeof no_rows);
    imprint->rect = window->rect;
    imprint->stride = window->stride;
}

/* Counts up where only `after` is set, and down where only `before` is. */
FOVKIT_INLINE void count_rows(fovkit_count_block *block, int row, fovkit_vec before,
                              fovkit_vec after)
{
    fovkit_vec ones = fovkit_vec_load(block->bits[0] + row);
    fovkit_vec twos = fovkit_vec_load(block->bits[1] + row);
    fovkit_vec fours = fovkit_vec_load(block->bits[2] + row);
    /* A carry passes a bit that is 1, and a borrow one that is 0: either way, one that differs
     * from `before`. What passes all three would wrap, so that cell keeps its count. */
    fovkit_vec to_ones = fovkit_vec_xor(before, after);
    fovkit_vec to_twos = fovkit_vec_and(to_ones, fovkit_vec_xor(ones, before));
    fovkit_vec to_fours = fovkit_vec_and(to_twos, fovkit_vec_xor(twos, before));
    fovkit_vec stuck = fovkit_vec_and(to_fours, fovkit_vec_xor(fours, before));
    fovkit_vec_store(block->bits[0] + row, fovkit_vec_xor(fovkit_vec_xor(ones, to_ones), stuck));
    fovkit_vec_store(block->bits[1] + row, fovkit_vec_xor(fovkit_vec_xor(twos, to_twos), stuck));
    fovkit_vec_store(block->bits[2] + row, fovkit_vec_xor(fovkit_vec_xor(fours, to_fours), stuck));
    fovkit_vec lossy = fovkit_vec_load(block->lossy + row);
    fovkit_vec_store(block->lossy + row, fovkit_vec_or(lossy, fovkit_vec_and(stuck, after)));
}

/* The imprint's row at the top of a block. A block that misses the imprint gets its margin. */
FOVKIT_INLINE const uint64_t *rows_at(const fovkit_imprint *imprint, int32_t stride, int32_t block)
{
    int32_t row = block * FOVKIT_BLOCK_ROWS - imprint->rect.y;
    return imprint->words + fovkit_clamp(row, -FOVKIT_BLOCK_ROWS, imprint->rect.height) * stride;
}

/* Rows of one word that start `shift` cells to the right of a strip's left edge. */
FOVKIT_INLINE fovkit_vec align_narrow(const uint64_t *rows, int32_t shift)
{
    fovkit_vec moved = fovkit_vec_shift_left64(fovkit_vec_load(rows), fovkit_max(shift, 0));
    return fovkit_vec_shift_right_u64(moved, fovkit_max(-shift, 0));
}

/* The shift that aligns an imprint with a strip. One that misses the strip is cut down to its upper
 * margin. */
FOVKIT_INLINE int32_t shift_into(fovkit_imprint *imprint, int32_t left)
{
    int32_t shift = imprint->rect.x - left, possible = fovkit_clamp(shift, -63, 63);
    imprint->rect.height = shift == possible ? imprint->rect.height : -FOVKIT_BLOCK_ROWS;
    return possible;
}

/* Both imprints are one word wide, as they are up to radius 31. */
static void count_narrow(fovkit_count_block *counts, int32_t left, fovkit_interval blocks,
                         fovkit_imprint before, fovkit_imprint after)
{
    int32_t before_shift = shift_into(&before, left), after_shift = shift_into(&after, left);
    for (int32_t block = blocks.first; block <= blocks.last; block++) {
        const uint64_t *gone = rows_at(&before, 1, block), *come = rows_at(&after, 1, block);
        FOVKIT_UNROLL
        for (int row = 0; row < FOVKIT_BLOCK_ROWS; row += LANES)
            count_rows(&counts[block], row, align_narrow(gone + row, before_shift),
                       align_narrow(come + row, after_shift));
    }
}

/* One word of each of the rows that start at `rows`, or zeros if they have no such word. */
FOVKIT_INLINE fovkit_vec load_column(const uint64_t *rows, int32_t stride, int32_t word)
{
    if ((uint32_t)word >= (uint32_t)stride) return fovkit_vec_zero();
    return fovkit_vec_load_strided64(rows + word, stride);
}

FOVKIT_INLINE fovkit_vec align_wide(const fovkit_imprint *imprint, int32_t left, int32_t block,
                                    int row)
{
    int32_t stride = imprint->stride, bit = left - imprint->rect.x;
    const uint64_t *rows = rows_at(imprint, stride, block) + row * stride;
    fovkit_vec low = load_column(rows, stride, bit >> 6);
    fovkit_vec high = load_column(rows, stride, (bit >> 6) + 1);
    return fovkit_vec_or(fovkit_vec_shift_right_u64(low, bit & 63),
                         fovkit_vec_shift_left64(fovkit_vec_shift_left64(high, 1), ~bit & 63));
}

static FOVKIT_NOINLINE void count_wide(fovkit_count_block *counts, int32_t left,
                                       fovkit_interval blocks, fovkit_imprint before,
                                       fovkit_imprint after)
{
    for (int32_t block = blocks.first; block <= blocks.last; block++)
        for (int row = 0; row < FOVKIT_BLOCK_ROWS; row += LANES)
            count_rows(&counts[block], row, align_wide(&before, left, block, row),
                       align_wide(&after, left, block, row));
}

static void count(fovkit_count_block *counts, int32_t strip, fovkit_interval blocks,
                  const fovkit_imprint *before, const fovkit_imprint *after)
{
    if (before->stride <= 1 && after->stride <= 1)
        count_narrow(counts, strip * FOVKIT_STRIP_WIDTH, blocks, *before, *after);
    else
        count_wide(counts, strip * FOVKIT_STRIP_WIDTH, blocks, *before, *after);
}

FOVKIT_INLINE bool publish_from(const fovkit_news *news, int32_t source_count)
{
    uint64_t *visible = news->visible, *explored = news->explored;
    fovkit_vec doubt = fovkit_vec_zero();
    for (uint64_t blocks = news->blocks; blocks; blocks &= blocks - 1) {
        int index = fovkit_lowest_bit(blocks);
        FOVKIT_UNROLL
        for (int row = 0; row < FOVKIT_BLOCK_ROWS; row += LANES) {
            fovkit_vec seen = fovkit_vec_zero();
            for (int32_t i = 0; i < source_count; i++) {
                const fovkit_count_block *block = &news->sources[i][index];
                fovkit_vec counted = fovkit_vec_zero();
                for (int bit = 0; bit < FOVKIT_COUNT_BITS; bit++)
                    counted = fovkit_vec_or(counted, fovkit_vec_load(block->bits[bit] + row));
                fovkit_vec lossy = fovkit_vec_load(block->lossy + row);
                doubt = fovkit_vec_or(doubt, fovkit_vec_and_not(lossy, counted));
                seen = fovkit_vec_or(seen, counted);
            }
            int y = index * FOVKIT_BLOCK_ROWS + row;
            fovkit_vec_store(visible + y, seen);
            fovkit_vec_store(explored + y, fovkit_vec_or(fovkit_vec_load(explored + y), seen));
        }
    }
    return !fovkit_vec_is_zero(doubt);
}

static bool publish(const fovkit_news *news)
{
    return news->source_count == 1 ? publish_from(news, 1) : publish_from(news, news->source_count);
}

const fovkit_tally_routines FOVKIT_TUNED(fovkit_tally) = {imprint_window, count, publish};
