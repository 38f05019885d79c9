/* permissive: Jonathon Duerig's precise permissive field of view.
 *
 * A cell is seen when some line from inside the viewer's cell reaches inside it without entering a
 * wall. Lines may graze corners. Sight is symmetric and generous: a lone pillar hides little, and
 * a gap between two diagonal walls shows most of what lies behind.
 *
 * Each quadrant is mirrored so that the viewer's cell is the square from (0,0) to (1,1), and x and
 * y grow outward. Cells are visited by the diagonals x + y = 1, 2, ..., the order in which a line
 * meets them. A fan holds the lines that pass the same side of every wall so far, and is known by
 * the shallowest and the steepest of them. */
#include <stdlib.h>

#include "fov/caster.h"

/* Farther than any cell, so that the first fan does not depend on the size of the map. */
constexpr int FAR = 2 * FOVKIT_MAX_SIDE;

typedef struct line {
    fovkit_point near, far;
} line;

enum side {
    SHALLOW,
    STEEP
};

typedef struct fan {
    line edges[2];
    int32_t bump_counts[2];
    int32_t diagonal, y; /* the next cell to visit */
} fan;

typedef struct quadrant {
    const fovkit_sight *sight;
    fovkit_point step, extent;
    fovkit_window *cells; /* nullptr when only the farthest cell is asked about */
    bool farthest_seen;
    fovkit_point *bumps[2]; /* the corners of walls that have narrowed the fan on each side */
    fan *pending;           /* fans that have yet to go round the steep side of their next cell */
    size_t pending_count;
} quadrant;

/* Positive if the point is on the steep side of the line, and negative on the shallow side. */
static int64_t side_of(line edge, fovkit_point point)
{
    return (int64_t)(edge.far.x - edge.near.x) * (point.y - edge.near.y) -
           (int64_t)(edge.far.y - edge.near.y) * (point.x - edge.near.x);
}

/* Positive if the point is on the inner side of one of a fan's edges. */
static int64_t inside(const fan *light, enum side side, fovkit_point point)
{
    return side == SHALLOW ? side_of(light->edges[side], point)
                           : -side_of(light->edges[side], point);
}

/* The corner of a cell that reaches farthest into a fan from that side. */
static fovkit_point corner(fovkit_point cell, enum side side)
{
    return side == SHALLOW ? (fovkit_point){cell.x, cell.y + 1}
                           : (fovkit_point){cell.x + 1, cell.y};
}

/* A fan of one line is kept, unless that line only touches a corner of the viewer's cell. */
static bool is_spent(const fan *light)
{
    line only = light->edges[SHALLOW], other = light->edges[STEEP];
    return side_of(only, other.near) == 0 && side_of(only, other.far) == 0 &&
           (side_of(only, (fovkit_point){0, 1}) == 0 || side_of(only, (fovkit_point){1, 0}) == 0);
}

/* Keeps the lines that leave a wall on the given side. False if there are none. */
static bool go_round(quadrant *scan, fan *light, enum side side, fovkit_point wall)
{
    enum side opposite = side == SHALLOW ? STEEP : SHALLOW;
    fovkit_point bump = corner(wall, side);
    if (inside(light, opposite, bump) < 0) return false;
    scan->bumps[side][light->bump_counts[side]++] = bump;
    light->edges[side].far = bump;
    /* The edge swings about the bump until it clears the walls on the other side. */
    for (int32_t i = 0; i < light->bump_counts[opposite]; i++)
        if (inside(light, side, scan->bumps[opposite][i]) < 0)
            light->edges[side].near = scan->bumps[opposite][i];
    return !is_spent(light);
}

/* Shows a cell that a fan reaches, and says whether it blocks. */
static bool reveal(quadrant *scan, fovkit_point cell)
{
    fovkit_point origin = scan->sight->eye.origin;
    int32_t x = origin.x + cell.x * scan->step.x, y = origin.y + cell.y * scan->step.y;
    if (fovkit_sight_is_pocket(scan->sight, x, y)) return true;
    if (scan->cells) fovkit_window_set(scan->cells, x, y);
    scan->farthest_seen |= cell.x == scan->extent.x && cell.y == scan->extent.y;
    return fovkit_grid_wall(scan->sight->grid, x, y);
}

/* Visits a fan's cells on one diagonal, up to the first wall. The fan keeps the shallow side of
 * that wall, and the rest of it waits. False if nothing is kept. */
static bool cross_diagonal(quadrant *scan, fan *light)
{
    int32_t last = fovkit_min(light->diagonal, scan->extent.y);
    for (int32_t y = fovkit_max(light->y, light->diagonal - scan->extent.x); y <= last; y++) {
        fovkit_point cell = {light->diagonal - y, y};
        if (inside(light, STEEP, corner(cell, STEEP)) <= 0) break;
        if (inside(light, SHALLOW, corner(cell, SHALLOW)) <= 0) {
            light->y = y + 1;
        } else if (reveal(scan, cell)) {
            fan *rest = &scan->pending[scan->pending_count++];
            *rest = *light;
            rest->y = y;
            return go_round(scan, light, STEEP, cell);
        }
    }
    return true;
}

static void follow(quadrant *scan, fan light)
{
    while (light.diagonal <= scan->extent.x + scan->extent.y && cross_diagonal(scan, &light))
        light.diagonal++;
}

/* Each bump lies on a later column or row than the last, and each diagonal leaves one fan. */
static bool take_memory(quadrant *scan, fovkit_worker *worker)
{
    size_t most = (size_t)scan->sight->box.width + scan->sight->box.height;
    scan->pending = fovkit_worker_reserve(worker, FOVKIT_SLOT_SCRATCH,
                                          most * (sizeof(fan) + 2 * sizeof(fovkit_point)));
    if (!scan->pending) return false;
    scan->bumps[SHALLOW] = (fovkit_point *)(scan->pending + most);
    scan->bumps[STEEP] = scan->bumps[SHALLOW] + most;
    return true;
}

static void scan_quadrant(quadrant *scan)
{
    follow(scan, (fan){.edges = {{{0, 1}, {FAR, 0}}, {{1, 0}, {0, FAR}}}, .diagonal = 1});
    while (scan->pending_count > 0) {
        fan light = scan->pending[--scan->pending_count];
        if (go_round(scan, &light, SHALLOW, (fovkit_point){light.diagonal - light.y, light.y}))
            follow(scan, light);
    }
}

static fovkit_status cast(const fovkit_sight *sight, fovkit_worker *worker, fovkit_view *view)
{
    fovkit_rect box = sight->box;
    fovkit_point origin = sight->eye.origin;
    quadrant scan = {.sight = sight, .cells = &view->cells};
    if (!take_memory(&scan, worker) || !fovkit_window_open(&view->allocator, &view->cells, box))
        return FOVKIT_ERROR_MEMORY;
    fovkit_window_set(&view->cells, origin.x, origin.y);
    static const fovkit_point steps[4] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    for (int quarter = 0; quarter < 4; quarter++) {
        if (!(sight->wedge.octants >> 2 * quarter & 3)) continue;
        scan.step = steps[quarter];
        scan.extent.x = scan.step.x > 0 ? box.x + box.width - 1 - origin.x : origin.x - box.x;
        scan.extent.y = scan.step.y > 0 ? box.y + box.height - 1 - origin.y : origin.y - box.y;
        scan_quadrant(&scan);
    }
    return FOVKIT_OK;
}

static fovkit_status sees(const fovkit_sight *sight, fovkit_worker *worker, fovkit_point target,
                          bool *seen)
{
    int32_t dx = target.x - sight->eye.origin.x, dy = target.y - sight->eye.origin.y;
    quadrant scan = {sight, {dx < 0 ? -1 : 1, dy < 0 ? -1 : 1}, .extent = {abs(dx), abs(dy)}};
    if (!take_memory(&scan, worker)) return FOVKIT_ERROR_MEMORY;
    scan_quadrant(&scan);
    *seen = scan.farthest_seen;
    return FOVKIT_OK;
}

static fovkit_status reserve(const fovkit_sight *sight, fovkit_worker *worker, fovkit_view *)
{
    return take_memory(&(quadrant){.sight = sight}, worker) ? FOVKIT_OK : FOVKIT_ERROR_MEMORY;
}

static const fovkit_caster reference = {.cast = cast, .sees = sees, .reserve = reserve};

FOVKIT_DECLARE_TUNED(fovkit_caster, fovkit_permissive);

const fovkit_registry_entry fovkit_permissive_entry = {
    .info = {.name = "permissive",
             .summary = "Any line from the viewer's cell to any part of a cell",
             .promises = FOVKIT_PROMISE_SYMMETRIC | FOVKIT_PROMISE_EXACT | FOVKIT_PROMISE_NO_LEAKS |
                         FOVKIT_PROMISE_NO_WALL_GAPS},
    .casters = {[FOVKIT_VARIANT_REFERENCE] = &reference, FOVKIT_TUNED_ENTRIES(fovkit_permissive)},
};
