/* Rectangles on planes of bits that are laid out in strips, as a chart's are. */
#ifndef FOVKIT_FOG_STRIPS_H
#define FOVKIT_FOG_STRIPS_H

#include "fog/watch.h"

/* Both ends are included. */
typedef struct fovkit_interval {
    int32_t first, last;
} fovkit_interval;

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

/* The smallest rectangle round two that are not empty. */
static inline fovkit_rect fovkit_rect_around(fovkit_rect a, fovkit_rect b)
{
    int32_t x = fovkit_min(a.x, b.x), y = fovkit_min(a.y, b.y);
    return (fovkit_rect){x, y, fovkit_max(a.x + a.width, b.x + b.width) - x,
                         fovkit_max(a.y + a.height, b.y + b.height) - y};
}

/* The part of a caller's area that is on the map, or all zeros. No values overflow. */
static inline fovkit_rect fovkit_area_clip(fovkit_rect area, fovkit_rect map)
{
    int64_t right = (int64_t)area.x + area.width, bottom = (int64_t)area.y + area.height;
    int32_t x = fovkit_max(area.x, 0), y = fovkit_max(area.y, 0);
    right = right < map.width ? right : map.width;
    bottom = bottom < map.height ? bottom : map.height;
    if (x >= right || y >= bottom) return (fovkit_rect){};
    return (fovkit_rect){x, y, (int32_t)right - x, (int32_t)bottom - y};
}

#endif
