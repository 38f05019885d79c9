/* Which rays `raycast` casts for a view or a query.
 *
 * Casting more rays than needed changes no result, so the C library's angles are good enough for
 * choosing them, although they differ from one machine to another in the last bit. */
#include "fov/raycast/raycast.h"

constexpr double TURN = 6.283185307179586;

/* Covers rounding, and the tolerance of a cone's edges. In turns. */
constexpr double SLACK = 1e-6;

/* How far from a cell's centre the outline can matter to it. */
constexpr double FLOOR_REACH = 1.5 * FOVKIT_RAYCAST_TOLERANCE;
constexpr double WALL_REACH = 0.7072 + FLOOR_REACH;
constexpr double FACING_REACH = 1.4143 + FLOOR_REACH;

/* Bisection stops at this many directions a turn, well before integer directions run together. */
constexpr int FINEST_BITS = 24;

typedef struct ray_table {
    int32_t count;
    fovkit_direction rays[];
} ray_table;

/* The worker keeps the directions for as long as their number stays the same. */
static const fovkit_direction *find_rays(fovkit_worker *worker, int32_t count)
{
    size_t bytes = sizeof(ray_table) + 2 * sizeof(fovkit_direction) * count;
    ray_table *table = fovkit_worker_reserve(worker, FOVKIT_SLOT_RAYCAST, bytes);
    if (!table) return nullptr;
    for (int32_t i = 0; table->count != count && i < count; i++)
        table->rays[i] = table->rays[count + i] = fovkit_direction_at(360.0 * i / count);
    table->count = count;
    return table->rays;
}

/* Each pair of rays gives three hits, each after a corner. The box and the cone give a few more. */
static size_t most_points(int32_t sectors)
{
    return 6 * (size_t)sectors + 12;
}

static bool take_memory(fovkit_raycast *cast, fovkit_worker *worker)
{
    size_t points = most_points(cast->last - cast->first), hits = points / 2, gaps = points / 6;
    cast->points = fovkit_worker_reserve(worker, FOVKIT_SLOT_SCRATCH,
                                         points * sizeof *cast->points + hits * sizeof *cast->hits +
                                             gaps * sizeof *cast->gaps);
    if (!cast->points) return false;
    cast->hits = (fovkit_hit *)(cast->points + points);
    cast->gaps = (fovkit_gap *)(cast->hits + hits);
    return true;
}

static void find_headings(fovkit_heading *headings, int32_t at, int32_t side, int32_t reach)
{
    int32_t low_bits = FOVKIT_SUBCELLS - 1;
    headings[0] = (fovkit_heading){at / FOVKIT_SUBCELLS, FOVKIT_SUBCELLS - (at & low_bits),
                                   fovkit_min(side * FOVKIT_SUBCELLS - at, reach)};
    headings[2] = (fovkit_heading){(at + low_bits) / FOVKIT_SUBCELLS - 1, ((at - 1) & low_bits) + 1,
                                   fovkit_min(at, reach)};
}

/* Prepares to cast the rays that bracket `spread` either side of `middle`, both in turns. */
static bool open_cast(fovkit_raycast *cast, const fovkit_sight *sight, fovkit_worker *worker,
                      double middle, double spread)
{
    fovkit_raycast_def settings = sight->def->raycast;
    int32_t count = settings.rays;
    settings.bisections =
        fovkit_min(settings.bisections, FINEST_BITS - 1 - fovkit_highest_bit((uint64_t)count - 1));
    /* Ends that were pushed less far than this could round onto each other. */
    if (settings.wall_depth < FOVKIT_RAYCAST_TOLERANCE) settings.wall_depth = 0;
    *cast = (fovkit_raycast){sight, settings, .rays = find_rays(worker, count), .last = count};
    if (spread < 0.5) {
        /* Two whole turns keep the angles positive. */
        int32_t first = (int32_t)((middle + 2 - spread - SLACK) * count);
        int32_t last = (int32_t)((middle + 2 + spread + SLACK) * count) + 1;
        cast->first = first % count;
        cast->last = cast->first + fovkit_min(last - first, count);
    }
    const fovkit_eye *eye = &sight->eye;
    int32_t reach = eye->radius * FOVKIT_SUBCELLS + FOVKIT_HALF_CELL;
    find_headings(cast->headings, fovkit_subcell_position(eye->origin.x, eye->offset.x),
                  sight->grid->width, reach);
    find_headings(cast->headings + 1, fovkit_subcell_position(eye->origin.y, eye->offset.y),
                  sight->grid->height, reach);
    return cast->rays && take_memory(cast, worker);
}

/* At least half the angle, in turns, that a disc fills when its centre is at a squared distance. */
static double spread_of(double radius, double distance_squared)
{
    double tangent_squared = distance_squared - radius * radius;
    return tangent_squared > 0 ? radius / TURN / sqrt(tangent_squared) : 0.5;
}

/* From the viewer to a cell's centre, in subcells. */
static fovkit_direction way_to(const fovkit_eye *eye, int32_t x, int32_t y)
{
    return (fovkit_direction){(x - eye->origin.x) * FOVKIT_SUBCELLS - eye->offset.x,
                              (y - eye->origin.y) * FOVKIT_SUBCELLS - eye->offset.y};
}

static double cells_squared(fovkit_direction way)
{
    return ((double)way.x * way.x + (double)way.y * way.y) / (FOVKIT_SUBCELLS * FOVKIT_SUBCELLS);
}

/* A wall in the cone may be seen by rays outside it: the farther outside, the nearer the wall. */
static double cone_margin(const fovkit_sight *sight)
{
    const fovkit_view_def *def = sight->def;
    if (!(def->output & FOVKIT_OUTPUT_CELLS)) return 0;
    if (def->walls == FOVKIT_WALLS_NONE) return spread_of(FLOOR_REACH, 0.5 * 0.5);
    fovkit_point own = sight->eye.origin;
    double nearest = 2.5 * 2.5;
    for (int32_t y = own.y - 2; y <= own.y + 2; y++)
        for (int32_t x = own.x - 2; x <= own.x + 2; x++) {
            fovkit_direction way = way_to(&sight->eye, x, y);
            if (fovkit_grid_wall(sight->grid, x, y) && cells_squared(way) < nearest &&
                fovkit_wedge_contains(&sight->wedge, way))
                nearest = cells_squared(way);
        }
    double margin = spread_of(def->walls == FOVKIT_WALLS_SEEN ? WALL_REACH : FACING_REACH, nearest);
    /* From a cell's centre, even the next cell fills only a quarter turn. */
    return fovkit_is_centred(sight->eye.offset) ? fovkit_min_real(margin, 0.13) : margin;
}

fovkit_status fovkit_raycast_view(fovkit_tracer *trace, const fovkit_sight *sight,
                                  fovkit_worker *worker, fovkit_view *view)
{
    const fovkit_view_def *def = sight->def;
    double middle = 0, spread = 0.5;
    if (!sight->wedge.full) {
        middle = fmod(def->cone.direction, 360) / 360;
        spread = def->cone.angle / 720 + cone_margin(sight);
    }
    fovkit_raycast cast;
    if (!open_cast(&cast, sight, worker, middle, spread)) return FOVKIT_ERROR_MEMORY;
    fovkit_status status = trace(&cast, worker);
    if (status != FOVKIT_OK) return status;
    fovkit_raycast_outline(&cast);
    if (def->output & FOVKIT_OUTPUT_POLYGON && !fovkit_raycast_polygon(&cast, view))
        return FOVKIT_ERROR_MEMORY;
    if (def->output & FOVKIT_OUTPUT_CELLS && !fovkit_raycast_cells(&cast, view))
        return FOVKIT_ERROR_MEMORY;
    return FOVKIT_OK;
}

fovkit_status fovkit_raycast_sees(const fovkit_sight *sight, fovkit_worker *worker,
                                  fovkit_point target, bool *seen)
{
    fovkit_direction way = way_to(&sight->eye, target.x, target.y);
    double reach = fovkit_grid_wall(sight->grid, target.x, target.y) ? WALL_REACH : FLOOR_REACH;
    fovkit_raycast cast;
    if (!open_cast(&cast, sight, worker, atan2(way.y, way.x) / TURN,
                   spread_of(reach, cells_squared(way))))
        return FOVKIT_ERROR_MEMORY;
    fovkit_status status = fovkit_raycast_walk_all(&cast, worker);
    fovkit_raycast_outline(&cast);
    *seen = fovkit_raycast_shows(&cast, target);
    return status;
}

fovkit_status fovkit_raycast_reserve(const fovkit_sight *sight, fovkit_worker *worker,
                                     fovkit_view *view)
{
    fovkit_raycast cast;
    if (!open_cast(&cast, sight, worker, 0, 0.5)) return FOVKIT_ERROR_MEMORY;
    bool needs_polygon = view && sight->def->output & FOVKIT_OUTPUT_POLYGON;
    return !needs_polygon || fovkit_polygon_reserve(view, most_points(cast.last) + 4)
               ? FOVKIT_OK
               : FOVKIT_ERROR_MEMORY;
}
