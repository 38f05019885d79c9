/* What the parts of `raycast` share: rays, what they hit, and the outline through their ends.
 *
 * Positions are measured from the viewer. A ray that meets a corner or runs along a face counts as
 * turned a hair onward, from +x toward +y, which settles every tie and seals diagonals. */
#ifndef FOVKIT_FOV_RAYCAST_RAYCAST_H
#define FOVKIT_FOV_RAYCAST_RAYCAST_H

#include <math.h>

#include "fov/caster.h"
#include "fov/polygon.h"

/* Positive if `b` is less than a half turn onward from `a`. */
static inline int64_t fovkit_direction_turn(fovkit_direction a, fovkit_direction b)
{
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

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

FOVKIT_INLINE fovkit_hit fovkit_hit_on(fovkit_face face, fovkit_direction ray)
{
    double along = face.vertical ? ray.x : ray.y;
    return (fovkit_hit){ray, face, face.at * (0x1p30 / FOVKIT_SUBCELLS) / along};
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

/* One cast in progress. */
typedef struct fovkit_raycast {
    const fovkit_sight *sight;
    fovkit_raycast_def settings;
    fovkit_heading headings[4];
    const fovkit_direction *rays; /* twice round, so that no range of them has to wrap */
    int32_t first, last;          /* the rays to cast; the same ray if they go all round */
    fovkit_hit latest;
    fovkit_ray_end *points;
    size_t point_count;
} fovkit_raycast;

/* Finds what a ray hits. */
typedef fovkit_hit fovkit_probe(const void *scene, fovkit_direction ray);

/* Casts the rays from `first` to `last`, and adds their hits to the outline. */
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

/* Adds the end of a ray to the outline, after any corners that lie between it and the latest. */
void fovkit_raycast_add(fovkit_raycast *cast, const fovkit_hit *hit);

/* Writes the outline as the view's polygon, cut to the cone. False if memory ran out. */
bool fovkit_raycast_polygon(const fovkit_raycast *cast, fovkit_view *view);

/* A cell counts as touched from this far, in cells. Shadows' edges often pass exactly through
 * centres and corners, which rays come near but never find. */
#define FOVKIT_RAYCAST_TOLERANCE (1.0 / FOVKIT_SUBCELLS)

/* Places the view's cells and sets those seen. False if memory ran out. */
bool fovkit_raycast_cells(const fovkit_raycast *cast, fovkit_view *view);

/* Whether that would set a cell. */
bool fovkit_raycast_shows(const fovkit_raycast *cast, fovkit_point cell);

/* Carries the outline from the latest hit to that of the next ray, by way of the edge between them
 * if they hit different things. */
FOVKIT_INLINE void fovkit_raycast_bridge(fovkit_raycast *cast, fovkit_hit next, fovkit_probe *probe,
                                         const void *scene)
{
    fovkit_hit low = cast->latest, high = next;
    bool one_misses = low.face.wall != high.face.wall;
    if (one_misses ||
        (low.face.wall && fabs(high.distance - low.distance) > cast->settings.threshold)) {
        for (int32_t step = 0; step < cast->settings.bisections; step++) {
            fovkit_hit middle = probe(scene, (fovkit_direction){low.ray.x / 2 + high.ray.x / 2,
                                                                low.ray.y / 2 + high.ray.y / 2});
            bool like_low = one_misses ? middle.face.wall == low.face.wall
                                       : fabs(middle.distance - low.distance) <=
                                             fabs(middle.distance - high.distance);
            if (like_low)
                low = middle;
            else
                high = middle;
        }
        fovkit_raycast_add(cast, &low);
        fovkit_raycast_add(cast, &high);
    }
    fovkit_raycast_add(cast, &next);
}

#endif
