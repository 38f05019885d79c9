/* Searching one line of a plane for walls, outward from a viewer, in either direction. */
#ifndef FOVKIT_GRID_LANE_H
#define FOVKIT_GRID_LANE_H

#include "core/numbers.h"
#include "grid/grid.h"

/* Place k of a lane is cell `origin + k * step` of its line. */
typedef struct fovkit_lane {
    const uint8_t *bits;
    int32_t origin;
    int32_t step; /* 1 or -1; a constant wherever speed matters */
} fovkit_lane;

FOVKIT_INLINE fovkit_lane fovkit_lane_at(const fovkit_plane *plane, int32_t line, int32_t origin,
                                         int32_t step)
{
    return (fovkit_lane){plane->bits + line * plane->stride, origin, step};
}

/* How many places from `from` on have the bit that fills `kind`, counting up to 56. */
FOVKIT_INLINE int32_t fovkit_lane_run(fovkit_lane lane, int32_t from, uint64_t kind)
{
    int32_t cell = lane.origin + from * lane.step;
    uint64_t word;
    memcpy(&word, lane.bits + (cell >> 3) - (lane.step > 0 ? 0 : 7), sizeof word);
    word ^= kind;
    if (lane.step > 0) return fovkit_lowest_bit(word >> (cell & 7) | UINT64_C(1) << 56);
    return 63 - fovkit_highest_bit(word << (~cell & 7) | UINT64_C(1) << 7);
}

FOVKIT_INLINE int32_t fovkit_lane_skip(fovkit_lane lane, int32_t from, int32_t to, uint64_t kind)
{
    int32_t run = fovkit_lane_run(lane, from, kind);
    while (FOVKIT_UNLIKELY(to - from >= 56) && run == 56) {
        from += 56;
        run = fovkit_lane_run(lane, from, kind);
    }
    return from + run;
}

/* The first wall from `from` to `to`, or else some place past `to`. Both must be on the map. */
FOVKIT_INLINE int32_t fovkit_lane_next_wall(fovkit_lane lane, int32_t from, int32_t to)
{
    return fovkit_lane_skip(lane, from, to, 0);
}

/* The same for floor. */
FOVKIT_INLINE int32_t fovkit_lane_next_floor(fovkit_lane lane, int32_t from, int32_t to)
{
    return fovkit_lane_skip(lane, from, to, UINT64_MAX);
}

/* The same between two cells of a line, in the map's own numbers. Where there is no such cell, the
 * answer is the one just outside, so that a limit acts as a wall. */

FOVKIT_INLINE int32_t fovkit_plane_next_wall(const fovkit_plane *plane, int32_t line, int32_t first,
                                             int32_t last)
{
    fovkit_lane lane = fovkit_lane_at(plane, line, 0, 1);
    return fovkit_min(fovkit_lane_next_wall(lane, first, last), last + 1);
}

FOVKIT_INLINE int32_t fovkit_plane_next_floor(const fovkit_plane *plane, int32_t line,
                                              int32_t first, int32_t last)
{
    fovkit_lane lane = fovkit_lane_at(plane, line, 0, 1);
    return fovkit_min(fovkit_lane_next_floor(lane, first, last), last + 1);
}

FOVKIT_INLINE int32_t fovkit_plane_previous_wall(const fovkit_plane *plane, int32_t line,
                                                 int32_t first, int32_t last)
{
    fovkit_lane lane = fovkit_lane_at(plane, line, 0, -1);
    return fovkit_max(-fovkit_lane_next_wall(lane, -last, -first), first - 1);
}

#endif
