/* Small arithmetic, on numbers, intervals and rectangles. */
#ifndef FOVKIT_CORE_NUMBERS_H
#define FOVKIT_CORE_NUMBERS_H

#include <fovkit/base.h>

static inline int32_t fovkit_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t fovkit_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t fovkit_clamp(int32_t value, int32_t low, int32_t high)
{
    return fovkit_min(fovkit_max(value, low), high);
}

static inline int64_t fovkit_min64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t fovkit_max64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t fovkit_clamp64(int64_t value, int64_t low, int64_t high)
{
    return fovkit_min64(fovkit_max64(value, low), high);
}

/* Not fmin and fmax, whose rules for NaN make them calls. */
static inline double fovkit_min_real(double a, double b)
{
    return a < b ? a : b;
}

static inline double fovkit_max_real(double a, double b)
{
    return a > b ? a : b;
}

static inline double fovkit_clamp_real(double value, double low, double high)
{
    return fovkit_min_real(fovkit_max_real(value, low), high);
}

static inline int32_t fovkit_sign(int32_t value)
{
    return (value > 0) - (value < 0);
}

/* Division that rounds toward minus infinity. The divisor must be positive. */
static inline int64_t fovkit_floor_div(int64_t dividend, int64_t divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

static inline int64_t fovkit_ceil_div(int64_t dividend, int64_t divisor)
{
    return -fovkit_floor_div(-dividend, divisor);
}

/* The lowest `count` bits, for any count: none below 1, and all from 64. */
static inline uint64_t fovkit_low_bits(int32_t count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << fovkit_max(count, 0)) - 1;
}

/* Both ends are included. It is empty if they are in the wrong order. */
typedef struct fovkit_interval {
    int32_t first, last;
} fovkit_interval;

static inline bool fovkit_interval_holds(fovkit_interval interval, int32_t value)
{
    return value >= interval.first && value <= interval.last;
}

static inline fovkit_interval fovkit_interval_intersect(fovkit_interval a, fovkit_interval b)
{
    return (fovkit_interval){fovkit_max(a.first, b.first), fovkit_min(a.last, b.last)};
}

static inline bool fovkit_point_equal(fovkit_point a, fovkit_point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool fovkit_rect_contains(fovkit_rect rect, int32_t x, int32_t y)
{
    return (uint32_t)x - (uint32_t)rect.x < (uint32_t)rect.width &&
           (uint32_t)y - (uint32_t)rect.y < (uint32_t)rect.height;
}

/* All zeros if they share nothing. */
static inline fovkit_rect fovkit_rect_intersect(fovkit_rect a, fovkit_rect b)
{
    int32_t x = fovkit_max(a.x, b.x), y = fovkit_max(a.y, b.y);
    int32_t right = fovkit_min(a.x + a.width, b.x + b.width);
    int32_t bottom = fovkit_min(a.y + a.height, b.y + b.height);
    return x < right && y < bottom ? (fovkit_rect){x, y, right - x, bottom - y} : (fovkit_rect){};
}

/* The smallest rectangle round two that are not empty. */
static inline fovkit_rect fovkit_rect_around(fovkit_rect a, fovkit_rect b)
{
    int32_t x = fovkit_min(a.x, b.x), y = fovkit_min(a.y, b.y);
    return (fovkit_rect){x, y, fovkit_max(a.x + a.width, b.x + b.width) - x,
                         fovkit_max(a.y + a.height, b.y + b.height) - y};
}

/* With a border of one cell. */
static inline fovkit_rect fovkit_rect_bordered(fovkit_rect rect)
{
    return (fovkit_rect){rect.x - 1, rect.y - 1, rect.width + 2, rect.height + 2};
}

/* The part of a caller's area that is on the map, or all zeros. No values overflow. */
static inline fovkit_rect fovkit_area_clip(fovkit_rect area, fovkit_rect map)
{
    int32_t x = fovkit_max(area.x, 0), y = fovkit_max(area.y, 0);
    int64_t right = fovkit_min64((int64_t)area.x + area.width, map.width);
    int64_t bottom = fovkit_min64((int64_t)area.y + area.height, map.height);
    if (x >= right || y >= bottom) return (fovkit_rect){};
    return (fovkit_rect){x, y, (int32_t)right - x, (int32_t)bottom - y};
}

/* The cells of the map that are no further than `reach` from one of them, across or down. */
static inline fovkit_rect fovkit_square_within(fovkit_point cell, int32_t reach, fovkit_rect map)
{
    int32_t x = fovkit_max(cell.x - reach, 0), y = fovkit_max(cell.y - reach, 0);
    return (fovkit_rect){x, y, fovkit_min(cell.x + reach + 1, map.width) - x,
                         fovkit_min(cell.y + reach + 1, map.height) - y};
}

#endif
