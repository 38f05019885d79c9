/* Rectangles on planes of bits that are laid out in strips, as a chart's are. */
#ifndef FOVKIT_FOG_STRIPS_H
#define FOVKIT_FOG_STRIPS_H

#include "fog/watch.h"

static inline int32_t fovkit_strip_count(int32_t width)
{
    return (width + FOVKIT_STRIP_WIDTH - 1) / FOVKIT_STRIP_WIDTH;
}

static inline int32_t fovkit_block_count(int32_t height)
{
    return (height + FOVKIT_BLOCK_ROWS - 1) / FOVKIT_BLOCK_ROWS;
}

/* Each is empty for a rectangle of all zeros. */
static inline fovkit_interval fovkit_strips_under(fovkit_rect area)
{
    return (fovkit_interval){area.x >> 6, (area.x + area.width - 1) >> 6};
}

static inline fovkit_interval fovkit_blocks_under(fovkit_rect area)
{
    return (fovkit_interval){area.y >> 3, (area.y + area.height - 1) >> 3};
}

/* The bits of a strip's words that lie in the columns of `area`. */
static inline uint64_t fovkit_strip_mask(int32_t strip, fovkit_rect area)
{
    int32_t left = area.x - strip * FOVKIT_STRIP_WIDTH;
    return fovkit_low_bits(left + area.width) & ~fovkit_low_bits(left);
}

#endif
