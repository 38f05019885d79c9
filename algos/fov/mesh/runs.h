/* Finding the ends of runs of wall and of floor in one line of a plane. */
#ifndef FOVKIT_FOV_MESH_RUNS_H
#define FOVKIT_FOV_MESH_RUNS_H

#include "core/numbers.h"
#include "grid/grid.h"

/* The first cell from `first` to `last` whose bit differs from `skipped`'s, or last + 1. */
FOVKIT_INLINE int32_t fovkit_run_end(const fovkit_plane *plane, int32_t line, int32_t first,
                                     int32_t last, uint64_t skipped)
{
    const int step = FOVKIT_PLANE_LOAD_BITS - 1;
    for (;; first += step) {
        uint64_t stops = (fovkit_plane_load(plane, first, line) ^ skipped) | UINT64_C(1) << step;
        int length = fovkit_lowest_bit(stops);
        if (FOVKIT_LIKELY(last - first < step) || length < step)
            return fovkit_min(first + length, last + 1);
    }
}

FOVKIT_INLINE int32_t fovkit_next_wall(const fovkit_plane *plane, int32_t line, int32_t first,
                                       int32_t last)
{
    return fovkit_run_end(plane, line, first, last, 0);
}

FOVKIT_INLINE int32_t fovkit_next_floor(const fovkit_plane *plane, int32_t line, int32_t first,
                                        int32_t last)
{
    return fovkit_run_end(plane, line, first, last, UINT64_MAX);
}

/* The last wall from `first` to `last`, or first - 1. */
FOVKIT_INLINE int32_t fovkit_previous_wall(const fovkit_plane *plane, int32_t line, int32_t first,
                                           int32_t last)
{
    const int step = FOVKIT_PLANE_LOAD_BITS - 1;
    for (;; last -= step) {
        uint64_t stops = fovkit_plane_load(plane, last - step, line) << (63 - step);
        int length = 63 - fovkit_highest_bit(stops | UINT64_C(1) << (63 - step));
        if (FOVKIT_LIKELY(last - first < step) || length < step)
            return fovkit_max(last - length, first - 1);
    }
}

#endif
