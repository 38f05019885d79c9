/* The ends of runs in a line of a plane, between two cells. Where there is none, the answer is the
 * cell just outside, so that a limit acts as a wall. */
#ifndef FOVKIT_FOV_MESH_RUNS_H
#define FOVKIT_FOV_MESH_RUNS_H

#include "core/numbers.h"
#include "grid/lane.h"

FOVKIT_INLINE int32_t fovkit_next_wall(const fovkit_plane *plane, int32_t line, int32_t first,
                                       int32_t last)
{
    fovkit_lane lane = fovkit_lane_at(plane, line, 0, 1);
    return fovkit_min(fovkit_lane_next_wall(lane, first, last), last + 1);
}

FOVKIT_INLINE int32_t fovkit_next_floor(const fovkit_plane *plane, int32_t line, int32_t first,
                                        int32_t last)
{
    fovkit_lane lane = fovkit_lane_at(plane, line, 0, 1);
    return fovkit_min(fovkit_lane_next_floor(lane, first, last), last + 1);
}

FOVKIT_INLINE int32_t fovkit_previous_wall(const fovkit_plane *plane, int32_t line, int32_t first,
                                           int32_t last)
{
    fovkit_lane lane = fovkit_lane_at(plane, line, 0, -1);
    return fovkit_max(-fovkit_lane_next_wall(lane, -last, -first), first - 1);
}

#endif
