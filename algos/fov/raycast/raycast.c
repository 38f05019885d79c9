/* raycast: the field-of-view mesh of engine tutorials, best known from Sebastian Lague's.
 *
 * Rays leave the viewer at fixed angles. Where two neighbours hit different things, bisection looks
 * for the edge between them, and the ends of all the rays make a polygon. Floor is seen when its
 * centre is in the polygon, and a wall when the polygon touches it.
 *
 * Being sampled, it misses whatever fits between two rays: far pillars flicker, and far gaps close.
 * It is neither symmetric nor the same in a mirror, and approaches `mesh` as the rays grow many. */
#include "fov/raycast/raycast.h"

/* Which heading a ray lies at or after. */
static int32_t heading_of(fovkit_direction ray)
{
    if (ray.x > 0 && ray.y >= 0) return 0;
    return ray.y > 0 ? 1 : ray.x < 0 ? 2 : 3;
}

static fovkit_point start_cell(const fovkit_raycast *cast, int32_t heading)
{
    int32_t ahead = cast->headings[heading].cell, across = cast->headings[(heading + 1) & 3].cell;
    return heading & 1 ? (fovkit_point){across, ahead} : (fovkit_point){ahead, across};
}

bool fovkit_raycast_is_shut(const fovkit_raycast *cast, int32_t heading, fovkit_face *face)
{
    const fovkit_grid *grid = cast->sight->grid;
    fovkit_point own = cast->sight->eye.origin, start = start_cell(cast, heading);
    if (fovkit_point_equal(start, own)) return false;
    bool on_map = fovkit_rect_contains(fovkit_grid_rect(grid), start.x, start.y);
    *face = fovkit_face_across(heading, 0, on_map);
    return fovkit_grid_wall(grid, start.x, start.y) ||
           (fovkit_grid_wall(grid, start.x, own.y) && fovkit_grid_wall(grid, own.x, start.y));
}

/* A ray's progress along one axis. */
typedef struct stride {
    int32_t heading, boundary, limit;
    fovkit_direction step;
    int64_t cost; /* in proportion to the time that a subcell takes */
} stride;

static stride start_stride(const fovkit_raycast *cast, int32_t heading, int64_t cost)
{
    fovkit_heading way = cast->headings[heading];
    return (stride){heading, fovkit_min(way.boundary, way.limit), way.limit,
                    fovkit_direction_rotate((fovkit_direction){1, 0}, heading), cost};
}

/* Steps into the next cell, unless it is a wall or outside the box. */
FOVKIT_INLINE bool cross(const fovkit_grid *grid, stride *axis, fovkit_point *cell)
{
    *cell = (fovkit_point){cell->x + axis->step.x, cell->y + axis->step.y};
    if (axis->boundary == axis->limit || fovkit_grid_wall(grid, cell->x, cell->y)) return false;
    axis->boundary = fovkit_min(axis->boundary + FOVKIT_SUBCELLS, axis->limit);
    return true;
}

FOVKIT_INLINE fovkit_hit stop(const stride *axis, fovkit_direction ray)
{
    return fovkit_hit_on(
        fovkit_face_across(axis->heading, axis->boundary, axis->boundary < axis->limit), ray);
}

/* John Amanatides and Andrew Woo's grid walk, in integers. */
FOVKIT_INLINE fovkit_hit walk(const void *scene, fovkit_direction ray)
{
    const fovkit_raycast *cast = scene;
    const fovkit_grid *grid = cast->sight->grid;
    int32_t heading = heading_of(ray);
    fovkit_face face;
    if (fovkit_raycast_is_shut(cast, heading, &face)) return fovkit_hit_on(face, ray);
    fovkit_direction local = fovkit_direction_rotate(ray, -heading);
    stride ahead = start_stride(cast, heading, local.y);
    stride across = start_stride(cast, (heading + 1) & 3, local.x);
    for (fovkit_point cell = start_cell(cast, heading);;) {
        if (across.boundary * across.cost <= ahead.boundary * ahead.cost) {
            if (!cross(grid, &across, &cell)) return stop(&across, ray);
        } else if (!cross(grid, &ahead, &cell)) {
            return stop(&ahead, ray);
        }
    }
}

fovkit_status fovkit_raycast_walk_all(fovkit_raycast *cast, fovkit_worker *)
{
    fovkit_hit last = cast->hits[cast->hit_count++] = walk(cast, cast->rays[cast->first]);
    for (int32_t ray = cast->first + 1; ray <= cast->last; ray++) {
        fovkit_hit next = walk(cast, cast->rays[ray]);
        fovkit_raycast_add(cast, last, next, cast);
        last = next;
    }
    fovkit_raycast_bisect(cast, walk);
    return FOVKIT_OK;
}

static fovkit_status cast_view(const fovkit_sight *sight, fovkit_worker *worker, fovkit_view *view)
{
    return fovkit_raycast_view(fovkit_raycast_walk_all, sight, worker, view);
}

static fovkit_status check(const fovkit_grid *, const fovkit_view_def *def)
{
    fovkit_raycast_def settings = def->raycast;
    if (!isfinite(settings.threshold) || !isfinite(settings.wall_depth))
        return FOVKIT_ERROR_NOT_FINITE;
    bool valid = settings.rays >= FOVKIT_MIN_RAYS && settings.rays <= FOVKIT_MAX_RAYS &&
                 settings.bisections >= 0 && settings.bisections <= FOVKIT_MAX_BISECTIONS &&
                 settings.threshold >= 0 && settings.wall_depth >= 0;
    return valid ? FOVKIT_OK : FOVKIT_ERROR_SETTING;
}

static const fovkit_caster reference = {
    .cast = cast_view, .sees = fovkit_raycast_sees, .reserve = fovkit_raycast_reserve};

FOVKIT_DECLARE_TUNED(fovkit_caster, fovkit_raycast);

const fovkit_registry_entry fovkit_raycast_entry = {
    .info = {.name = "raycast",
             .summary = "A polygon through the ends of evenly spaced rays",
             .promises = FOVKIT_PROMISE_SEALED | FOVKIT_PROMISE_POLYGON},
    .check = check,
    .casters = {[FOVKIT_VARIANT_REFERENCE] = &reference, FOVKIT_TUNED_ENTRIES(fovkit_raycast)},
};
