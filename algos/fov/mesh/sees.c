/* Whether `mesh` sees one cell, from the walls near the line to it alone.
 *
 * The rays that could show the target are those to its centre, for floor, or to its near faces, for
 * a wall. A nearer wall looks wider than the target, so it cannot split them: it only trims them
 * from one side. The target is seen if any are left. */
#include "fov/mesh/sweep.h"
#include "grid/lane.h"

constexpr int CELL = FOVKIT_SUBCELLS;
constexpr int HALF = FOVKIT_HALF_CELL;

/* One axis, mirrored so that the target is ahead, with cells counted from the one that rays start
 * in. That is the viewer's own, unless the viewer is on its far side. */
typedef struct axis {
    int32_t start, sign; /* cell i is start + sign * i on the map */
    int32_t target;
    int32_t edge; /* from the viewer to the near side of cell 0: -255 to 0 */
} axis;

static axis axis_toward(int32_t origin, int32_t offset, int32_t target)
{
    int32_t sign = (target - origin) * CELL < offset ? -1 : 1, ahead = sign * offset;
    int32_t start = origin + (ahead == HALF ? sign : 0);
    return (axis){start, sign, sign * (target - start), ahead == HALF ? 0 : -HALF - ahead};
}

static int32_t side_of(const axis *a, int32_t cell)
{
    return a->edge + cell * CELL;
}

/* The map turned so that its lines of bits run along x, the longer way to the target. */
typedef struct frame {
    const fovkit_plane *plane;
    axis x, y;
    bool starts_at_home; /* cell (0, 0) is the viewer's own, which never blocks */
} frame;

FOVKIT_INLINE bool is_wall(const frame *f, int32_t x, int32_t y)
{
    return fovkit_plane_load(f->plane, f->x.start + f->x.sign * x, f->y.start + f->y.sign * y) & 1;
}

/* The same cells as `first` to `last`, in the map's order. */
FOVKIT_INLINE void to_map(const frame *f, int32_t *first, int32_t *last)
{
    int32_t low = f->x.sign > 0 ? f->x.start + *first : f->x.start - *last;
    *last += low - *first;
    *first = low;
}

/* The rays from `low` to `high`, turning from +x toward +y. Each end is open if a wall grazes it.
 * The two ends may be one ray, which survives being grazed on one side. */
typedef struct fan {
    fovkit_ray low, high;
    bool low_grazed, high_grazed;
} fan;

/* Takes away the rays that wall (x, y) stops, and returns whether any are left. */
static bool trim(fan *rays, const frame *f, int32_t x, int32_t y)
{
    fovkit_ray low = {side_of(&f->x, x + 1), side_of(&f->y, y)};
    fovkit_ray high = {side_of(&f->x, x), side_of(&f->y, y + 1)};
    if (fovkit_direction_turn(rays->low, high) < 0 || fovkit_direction_turn(low, rays->high) < 0)
        return true;
    if (fovkit_direction_turn(low, rays->low) + rays->low_grazed > 0) {
        rays->low = high;
        rays->low_grazed = true;
    } else {
        rays->high = low;
        rays->high_grazed = true;
    }
    return fovkit_direction_turn(rays->low, rays->high) >= (rays->low_grazed && rays->high_grazed);
}

static bool trim_by_line(fan *rays, const frame *f, int32_t y, int32_t first, int32_t last)
{
    int32_t line = f->y.start + f->y.sign * y;
    to_map(f, &first, &last);
    while ((first = fovkit_plane_next_wall(f->plane, line, first, last)) <= last)
        if (!trim(rays, f, f->x.sign * (first++ - f->x.start), y)) return false;
    return true;
}

/* Walks back from the target, so that a wall behind other walls is given up at once. */
static bool any_ray_arrives(const frame *f, bool wall)
{
    int32_t x = f->x.target, y = f->y.target;
    fovkit_ray corner = {side_of(&f->x, x), side_of(&f->y, y)};
    fan rays = {corner, corner, false, false};
    if (wall) {
        /* A wall beside the target covers that face, but not the corner between the faces. */
        rays.low.x += is_wall(f, x, y - 1) ? 0 : CELL;
        rays.high.y += is_wall(f, x - 1, y) ? 0 : CELL;
    } else {
        rays.low = rays.high = (fovkit_ray){corner.x + HALF, corner.y + HALF};
    }

    /* Where the outer rays cross each line, in 2^-32 cells. The slack covers the rounding: these
     * only pick the walls to test. */
    constexpr int64_t unit = INT64_C(1) << 32;
    constexpr int64_t slack = unit >> 10;
    int64_t steep = (int64_t)((double)unit * rays.high.x / rays.high.y);
    int64_t shallow = (int64_t)((double)unit * rays.low.x / rays.low.y);
    int64_t viewer = -f->x.edge * (unit / CELL);
    int64_t first = viewer + steep * corner.y / CELL - slack;
    int64_t last = viewer + (int64_t)rays.low.x * (unit / CELL) + slack;
    if (!wall) last -= shallow / 2;

    int32_t reach = x - 1 - wall;
    for (; y >= 0; y--, first -= steep) {
        int32_t from = fovkit_max((int32_t)(first >> 32), y == 0 && f->starts_at_home);
        if (from <= reach && !trim_by_line(&rays, f, y, from, reach)) return false;
        reach = fovkit_min((int32_t)(last >> 32), y == f->y.target ? x - wall : x);
        last -= shallow;
    }
    return true;
}

/* Whether line y is floor from the viewer up to the target's column. */
static bool is_clear(const fovkit_sight *sight, const frame *f, int32_t y)
{
    int32_t line = f->y.start + f->y.sign * y, first = 0, last = f->x.target - 1;
    bool by_rows = f->plane == &sight->grid->rows;
    fovkit_point start = {by_rows ? f->x.start : line, by_rows ? line : f->x.start};
    if (fovkit_is_pinched_off(sight, start)) return false;
    first += fovkit_point_equal(start, sight->eye.origin);
    to_map(f, &first, &last);
    return fovkit_plane_next_wall(f->plane, line, first, last) > last;
}

static bool sees(const fovkit_sight *sight, fovkit_point target)
{
    fovkit_point origin = sight->eye.origin, offset = sight->eye.offset;
    axis x = axis_toward(origin.x, offset.x, target.x);
    axis y = axis_toward(origin.y, offset.y, target.y);
    fovkit_point start = {x.start, y.start};
    bool wall = fovkit_grid_wall(sight->grid, target.x, target.y);
    if (x.target == 0 && y.target == 0) return wall || !fovkit_is_pinched_off(sight, start);

    bool by_rows = x.target >= y.target;
    frame f = {by_rows ? &sight->grid->rows : &sight->grid->columns, by_rows ? x : y,
               by_rows ? y : x, fovkit_point_equal(start, origin)};
    /* From the line between two rows, a wall in one can be touched by way of the other. */
    if (f.y.target == 0)
        return is_clear(sight, &f, 0) || (wall && f.y.edge == 0 && is_clear(sight, &f, -1));
    return !fovkit_is_pinched_off(sight, start) && any_ray_arrives(&f, wall);
}

fovkit_status fovkit_mesh_sees(const fovkit_sight *sight, fovkit_worker *, fovkit_point target,
                               bool *seen)
{
    *seen = sees(sight, target);
    return FOVKIT_OK;
}
