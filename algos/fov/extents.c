/* The half-width of each row of a range shape, as tables that a worker keeps. */
#include <math.h>

#include "core/numbers.h"
#include "fov/sight.h"

/* Games mix small radii from one call to the next, so each keeps its own table. */
constexpr int SMALL_RADII = 48;

typedef struct extent_cache {
    uint8_t small_ranges[SMALL_RADII]; /* the shape that each table is for, plus 1; 0 if none */
    uint16_t small[SMALL_RADII][SMALL_RADII + 2];
    int32_t radius, rows; /* of the last large table */
    fovkit_range range;
    uint16_t large[];
} extent_cache;

static int64_t extent_at(fovkit_range range, int64_t radius, int64_t row)
{
    if (row > radius) return 0;
    if (range == FOVKIT_RANGE_SQUARE) return radius;
    if (range == FOVKIT_RANGE_DIAMOND) return radius - row;
    /* Between whole numbers, (r + ½)² acts as r² + r. The root is exact at this size. */
    int64_t square = radius * radius + (range == FOVKIT_RANGE_ROUND ? radius : 0);
    return (int64_t)sqrt((double)(square - row * row));
}

static void fill(uint16_t *extents, int32_t rows, const fovkit_eye *eye)
{
    for (int32_t row = 0; row < rows; row++)
        extents[row] =
            (uint16_t)fovkit_min((int32_t)extent_at(eye->range, eye->radius, row), UINT16_MAX);
}

static int32_t rows_needed(const fovkit_sight *sight)
{
    return fovkit_min(sight->eye.radius, fovkit_max(sight->grid->width, sight->grid->height)) + 2;
}

fovkit_status fovkit_sight_find_extents(fovkit_sight *sight, fovkit_worker *worker)
{
    const fovkit_eye *eye = &sight->eye;
    int32_t rows = rows_needed(sight);
    extent_cache *cache = fovkit_worker_reserve(worker, FOVKIT_SLOT_EXTENTS,
                                                sizeof(extent_cache) + rows * sizeof(uint16_t));
    if (!cache) return FOVKIT_ERROR_MEMORY;
    if (eye->radius < SMALL_RADII) {
        sight->extents = cache->small[eye->radius];
        if (cache->small_ranges[eye->radius] == eye->range + 1) return FOVKIT_OK;
        cache->small_ranges[eye->radius] = (uint8_t)(eye->range + 1);
        fill(cache->small[eye->radius], eye->radius + 2, eye);
        return FOVKIT_OK;
    }
    sight->extents = cache->large;
    if (cache->radius == eye->radius && cache->range == eye->range && cache->rows >= rows)
        return FOVKIT_OK;
    cache->radius = eye->radius;
    cache->range = eye->range;
    cache->rows = rows;
    fill(cache->large, rows, eye);
    return FOVKIT_OK;
}
