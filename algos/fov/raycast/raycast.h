/* What the parts of `raycast` share: rays, what they hit, and the outline through their ends.
 *
 * Positions are measured from the viewer. A ray that meets a corner or runs along a face counts as
 * turned a hair onward, from +x toward +y, which settles every tie and seals diagonals. */
#ifndef FOVKIT_FOV_RAYCAST_RAYCAST_H
#define FOVKIT_FOV_RAYCAST_RAYCAST_H

#include <math.h>

#include "fov/caster.h"
#include "fov/polygon.h"

/* The direction after so many quarter turns onward. */
FOVKIT_INLINE fovkit_direction fovkit_direction_rotate(fovkit_direction d, int32_t quarters)
{
    if (quarters & 1) d = (fovkit_direction){-d.y, d.x};
    return quarters & 2 ? (fovkit_direction){-d.x, -d.y} : d;
}

/* A line that stops rays: a wall's face, or a side of the box that clips the polygon. */
typedef struct fovkit_face {
    int32_t at;    /* its x or y, in subcells */
    bool vertical; /* `at` is an x */
    bool wall;     /* if not, the ray missed */
} fovkit_face;

/* The face across heading 0 (+x), 1 (+y), 2 (-x) or 3 (-y), at a distance in subcells. */
FOVKIT_INLINE fovkit_face fovkit_face_across(int32_t heading, int32_t distance, bool wall)
{
    return (fovkit_face){heading & 2 ? -distance : distance, !(heading & 1), wall};
}

typedef struct fovkit_hit {
    fovkit_direction ray;
    fovkit_face face;
    double distance; /* cells */
} fovkit_hit;

/* `x` for a vertical face, and otherwise `y`. Faces come in no order that a branch could learn. */
FOVKIT_INLINE int32_t fovkit_face_pick(bool vertical, int32_t x, int32_t y)
{
    return y ^ ((x ^ y) & -(int32_t)vertical);
}

FOVKIT_INLINE fovkit_hit fovkit_hit_on(fovkit_face face, fovkit_direction ray)
{
    double toward = fovkit_face_pick(face.vertical, ray.x, ray.y);
    return (fovkit_hit){ray, face, face.at * (0x1p30 / FOVKIT_SUBCELLS) / toward};
}

/* The way out from the viewer along one of the four headings. */
typedef struct fovkit_heading {
    int32_t cell;     /* the x or y of the cell that it starts in */
    int32_t boundary; /* subcells to the end of that cell, 1 to 256 */
    int32_t limit;    /* subcells to the box */
} fovkit_heading;

/* A corner of the outline. It keeps its direction, since it may lie at the viewer. */
typedef struct fovkit_ray_end {
    fovkit_vertex at; /* cells */
    fovkit_direction ray;
} fovkit_ray_end;

/* Two neighbouring hits with an edge between them, which bisection moves toward it. */
typedef struct fovkit_gap {
    fovkit_hit *ends;
    const void *scene; /* for the probe */
} fovkit_gap;

/* One cast in progress. */
typedef struct fovkit_raycast {
    const fovkit_sight *sight;
    fovkit_raycast_def settings;
    fovkit_heading headings[4];
    const fovkit_direction *rays; /* twice round, so that no range of them has to wrap */
    int32_t first, last;          /* the rays to cast; the same ray if they go all round */
    fovkit_hit *hits;             /* in order of angle */
    fovkit_gap *gaps;
    fovkit_ray_end *points; /* the outline */
    size_t hit_count, gap_count, point_count;
} fovkit_raycast;

/* Finds what a ray hits. */
typedef fovkit_hit fovkit_probe(const void *scene, fovkit_direction ray);

/* Fills in the hits of the rays from `first` to `last`, and of those that bisection adds. */
typedef fovkit_status fovkit_tracer(fovkit_raycast *cast, fovkit_worker *worker);

/* The reference tracer: a grid walk for each ray. */
fovkit_status fovkit_raycast_walk_all(fovkit_raycast *cast, fovkit_worker *worker);

/* The parts of a caster. */
fovkit_status fovkit_raycast_view(fovkit_tracer *trace, const fovkit_sight *sight,
                                  fovkit_worker *worker, fovkit_view *view);
fovkit_status fovkit_raycast_sees(const fovkit_sight *sight, fovkit_worker *worker,
                                  fovkit_point target, bool *seen);
fovkit_status fovkit_raycast_reserve(const fovkit_sight *sight, fovkit_worker *worker,
                                     fovkit_view *view);

/* Whether the rays between a heading and the next have no length, as happens to a viewer on the
 * edge of a wall or of the map. If so, `face` is what stops them. */
bool fovkit_raycast_is_shut(const fovkit_raycast *cast, int32_t heading, fovkit_face *face);

/* Joins the hits into the outline. */
void fovkit_raycast_outline(fovkit_raycast *cast);

/* Writes the outline as the view's polygon, cut to the cone. False if memory ran out. */
bool fovkit_raycast_polygon(const fovkit_raycast *cast, fovkit_view *view);

/* A cell counts as touched from this far, in cells. Shadows' edges often pass exactly through
 * centres and corners, which rays come near but never find. */
constexpr double FOVKIT_RAYCAST_TOLERANCE = 1.0 / FOVKIT_SUBCELLS;

/* Places the view's cells and sets those seen. False if memory ran out. */
bool fovkit_raycast_cells(const fovkit_raycast *cast, fovkit_view *view);

/* Whether that would set a cell. */
bool fovkit_raycast_shows(const fovkit_raycast *cast, fovkit_point cell);

/* Adds the hit of the next ray. If it hits something other than the last did, a copy of each goes
 * between them as a gap. That is hard to predict, so the gap is always written and then counted. */
FOVKIT_INLINE void fovkit_raycast_add(fovkit_raycast *cast, fovkit_hit last, fovkit_hit next,
                                      const void *scene)
{
    bool apart = fabs(next.distance - last.distance) > cast->settings.threshold;
    bool differ = (last.face.wall != next.face.wall) | (last.face.wall & apart);
    fovkit_hit *ends = cast->hits + cast->hit_count;
    ends[0] = last;
    ends[1] = next;
    ends[2 * differ] = next;
    cast->gaps[cast->gap_count] = (fovkit_gap){ends, scene};
    cast->gap_count += differ;
    cast->hit_count += 1 + 2 * differ;
}

/* Each step casts a ray down the middle of a gap, and keeps the half whose ends differ more. The
 * gaps take turns, since each step must wait for the one before. */
FOVKIT_INLINE void fovkit_raycast_bisect(fovkit_raycast *cast, fovkit_probe *probe)
{
    for (int32_t step = 0; step < cast->settings.bisections; step++)
        for (const fovkit_gap *gap = cast->gaps; gap < cast->gaps + cast->gap_count; gap++) {
            const fovkit_hit *low = &gap->ends[0], *high = &gap->ends[1];
            fovkit_direction ray = {low->ray.x / 2 + high->ray.x / 2,
                                    low->ray.y / 2 + high->ray.y / 2};
            fovkit_hit middle = probe(gap->scene, ray);
            bool one_misses = low->face.wall != high->face.wall;
            bool nearer_high =
                fabs(middle.distance - high->distance) < fabs(middle.distance - low->distance);
            gap->ends[(one_misses & (middle.face.wall == high->face.wall)) |
                      (!one_misses & nearer_high)] = middle;
        }
}

#endif
