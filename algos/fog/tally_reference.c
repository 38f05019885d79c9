/* The tally, a cell at a time. */
#include "fog/tally.h"

constexpr int GREATEST_COUNT = (1 << FOVKIT_COUNT_BITS) - 1;

static int cell_of(const fovkit_imprint *imprint, int32_t x, int32_t y)
{
    if (!fovkit_rect_contains(imprint->rect, x, y)) return 0;
    int32_t column = x - imprint->rect.x, row = y - imprint->rect.y;
    return (int)(imprint->words[row * imprint->stride + column / 64] >> column % 64 & 1);
}

static void add_to_count(fovkit_count_block *block, int row, int column, int change)
{
    uint64_t cell = UINT64_C(1) << column;
    int count = change;
    for (int bit = 0; bit < FOVKIT_COUNT_BITS; bit++)
        if (block->bits[bit][row] & cell) count += 1 << bit;
    if (count > GREATEST_COUNT) block->lossy[row] |= cell;
    count = fovkit_clamp(count, 0, GREATEST_COUNT);
    for (int bit = 0; bit < FOVKIT_COUNT_BITS; bit++)
        block->bits[bit][row] = (block->bits[bit][row] & ~cell) | (count >> bit & 1 ? cell : 0);
}

static void count(const fovkit_count_area *area, const fovkit_imprint *before,
                  const fovkit_imprint *after)
{
    fovkit_interval strips = area->strips, blocks = area->blocks;
    for (int32_t y = blocks.first * FOVKIT_BLOCK_ROWS; y < (blocks.last + 1) * FOVKIT_BLOCK_ROWS;
         y++)
        for (int32_t x = strips.first * FOVKIT_STRIP_WIDTH;
             x < (strips.last + 1) * FOVKIT_STRIP_WIDTH; x++) {
            int32_t block = x / FOVKIT_STRIP_WIDTH * area->strip_blocks + y / FOVKIT_BLOCK_ROWS;
            int change = cell_of(after, x, y) - cell_of(before, x, y);
            if (change)
                add_to_count(&area->counts[block], y % FOVKIT_BLOCK_ROWS, x % FOVKIT_STRIP_WIDTH,
                             change);
        }
}

static bool publish(const fovkit_news *news)
{
    bool doubt = false;
    for (int y = 0; y < 64 * FOVKIT_BLOCK_ROWS; y++) {
        int block = y / FOVKIT_BLOCK_ROWS, row = y % FOVKIT_BLOCK_ROWS;
        if (!(news->blocks >> block & 1)) continue;
        news->visible[y] = 0;
        for (int32_t i = 0; i < news->source_count; i++) {
            uint64_t seen = fovkit_count_block_seen(&news->sources[i][block], row);
            news->visible[y] |= seen;
            if (news->sources[i][block].lossy[row] & ~seen) doubt = true;
        }
        news->explored[y] |= news->visible[y];
    }
    return doubt;
}

const fovkit_tally_routines fovkit_tally_reference = {count, publish};
