/* The tally, with a row of a strip in each 64-bit lane. */
#include "fog/tally.h"

#include "core/simd.h"

constexpr int LANES = FOVKIT_VEC_BYTES / 8;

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

/* Both imprints fit in the 64 columns from `left` on, as they do after a step at radius 31 or less.
 * Those columns may straddle two strips. */
FOVKIT_INLINE void count_narrow(const fovkit_count_area *area, const fovkit_imprint *before,
                                const fovkit_imprint *after, int32_t left, bool straddles)
{
    int32_t top = area->blocks.first * FOVKIT_BLOCK_ROWS, next = area->strip_blocks;
    const uint64_t *gone = before->words + (top - before->rect.y);
    const uint64_t *come = after->words + (top - after->rect.y);
    int32_t gone_shift = before->rect.x - left, come_shift = after->rect.x - left;
    int32_t shift = left % FOVKIT_STRIP_WIDTH;
    fovkit_count_block *block = area->counts + area->strips.first * next + area->blocks.first;
    fovkit_count_block *last = block + (area->blocks.last - area->blocks.first);
    for (; block <= last; block++, gone += FOVKIT_BLOCK_ROWS, come += FOVKIT_BLOCK_ROWS) {
        FOVKIT_UNROLL
        for (int row = 0; row < FOVKIT_BLOCK_ROWS; row += LANES) {
            fovkit_vec old = fovkit_vec_shift_left64(fovkit_vec_load(gone + row), gone_shift);
            fovkit_vec now = fovkit_vec_shift_left64(fovkit_vec_load(come + row), come_shift);
            count_rows(block, row, fovkit_vec_shift_left64(old, shift),
                       fovkit_vec_shift_left64(now, shift));
            if (straddles)
                count_rows(block + next, row, fovkit_vec_shift_right_u64(old, 64 - shift),
                           fovkit_vec_shift_right_u64(now, 64 - shift));
        }
    }
}

/* One word of each of the rows from y on, or zeros if the imprint has no such word. */
FOVKIT_INLINE fovkit_vec load_column(const fovkit_imprint *imprint, int32_t word, int32_t y)
{
    ptrdiff_t stride = imprint->stride;
    if ((size_t)word >= (size_t)stride) return fovkit_vec_zero();
    const uint64_t *first = imprint->words + (y - imprint->rect.y) * stride + word;
    return stride == 1 ? fovkit_vec_load(first) : fovkit_vec_load_strided64(first, stride);
}

FOVKIT_INLINE fovkit_vec load_strip(const fovkit_imprint *imprint, int32_t strip, int32_t y)
{
    int32_t bit = strip * FOVKIT_STRIP_WIDTH - imprint->rect.x;
    fovkit_vec low = load_column(imprint, bit >> 6, y);
    fovkit_vec high = fovkit_vec_shift_left64(load_column(imprint, (bit >> 6) + 1, y), 1);
    return fovkit_vec_or(fovkit_vec_shift_right_u64(low, bit & 63),
                         fovkit_vec_shift_left64(high, ~bit & 63));
}

FOVKIT_NOINLINE static void count_any(const fovkit_count_area *area, const fovkit_imprint *before,
                                      const fovkit_imprint *after)
{
    /* Copies, which the compiler knows that no store changes. */
    fovkit_imprint gone = *before, come = *after;
    fovkit_interval strips = area->strips, blocks = area->blocks;
    for (int32_t strip = strips.first; strip <= strips.last; strip++) {
        fovkit_count_block *counts = area->counts + strip * area->strip_blocks;
        for (int32_t block = blocks.first; block <= blocks.last; block++)
            for (int row = 0; row < FOVKIT_BLOCK_ROWS; row += LANES) {
                int32_t y = block * FOVKIT_BLOCK_ROWS + row;
                count_rows(&counts[block], row, load_strip(&gone, strip, y),
                           load_strip(&come, strip, y));
            }
    }
}

static void count(const fovkit_count_area *area, const fovkit_imprint *before,
                  const fovkit_imprint *after)
{
    fovkit_rect both = fovkit_rect_around(before->rect, after->rect);
    if (before->stride != 1 || after->stride != 1 || both.width > 64 ||
        both.x >> 6 != area->strips.first)
        count_any(area, before, after);
    else if (area->strips.first == area->strips.last)
        count_narrow(area, before, after, both.x, false);
    else
        count_narrow(area, before, after, both.x, true);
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

const fovkit_tally_routines FOVKIT_TUNED(fovkit_tally) = {count, publish};
