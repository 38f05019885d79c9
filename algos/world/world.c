/* From world units to fixed point on the map, and from a shape's cells into the grid. */
#include <fovkit/world.h>

#include <math.h>

#include "core/direction.h"
#include "grid/grid.h"
#include "world/cover.h"

constexpr int FARTHEST_CELL = 1 << 20;

static fovkit_status check_world(const fovkit_world *world)
{
    if (!world) return FOVKIT_ERROR_NULL;
    if (!isfinite(world->cell_size) || !isfinite(world->origin.x) || !isfinite(world->origin.y))
        return FOVKIT_ERROR_NOT_FINITE;
    return world->cell_size > 0 ? FOVKIT_OK : FOVKIT_ERROR_SETTING;
}

fovkit_vertex fovkit_world_to_map(const fovkit_world *world, fovkit_vertex point)
{
    return (fovkit_vertex){(point.x - world->origin.x) / world->cell_size,
                           (point.y - world->origin.y) / world->cell_size};
}

fovkit_vertex fovkit_world_from_map(const fovkit_world *world, fovkit_vertex position)
{
    return (fovkit_vertex){world->origin.x + position.x * world->cell_size,
                           world->origin.y + position.y * world->cell_size};
}

fovkit_vertex fovkit_world_from_cell(const fovkit_world *world, fovkit_point cell)
{
    return fovkit_world_from_map(world, (fovkit_vertex){cell.x + 0.5, cell.y + 0.5});
}

/* To 1/256 of a cell. */
static fovkit_status snap(const fovkit_world *world, fovkit_vertex point, fovkit_point *snapped)
{
    fovkit_status status = check_world(world);
    if (status != FOVKIT_OK) return status;
    if (!isfinite(point.x) || !isfinite(point.y)) return FOVKIT_ERROR_NOT_FINITE;
    fovkit_vertex at = fovkit_world_to_map(world, point);
    if (fabs(at.x) > FARTHEST_CELL || fabs(at.y) > FARTHEST_CELL) return FOVKIT_ERROR_OFF_MAP;
    *snapped = (fovkit_point){(int32_t)lround(at.x * FOVKIT_SUBCELLS),
                              (int32_t)lround(at.y * FOVKIT_SUBCELLS)};
    return FOVKIT_OK;
}

static fovkit_point cell_holding(fovkit_point snapped)
{
    return (fovkit_point){(int32_t)fovkit_floor_div(snapped.x, FOVKIT_SUBCELLS),
                          (int32_t)fovkit_floor_div(snapped.y, FOVKIT_SUBCELLS)};
}

fovkit_status fovkit_world_to_cell(const fovkit_world *world, fovkit_vertex point,
                                   fovkit_point *cell)
{
    fovkit_point snapped;
    fovkit_status status = cell ? snap(world, point, &snapped) : FOVKIT_ERROR_NULL;
    if (status == FOVKIT_OK) *cell = cell_holding(snapped);
    return status;
}

/* Opens a window on the cells around some points. It reaches one cell off the map, so that a shape
 * which only touches the map from outside is known to lie outside. */
static bool open_around(const fovkit_grid *grid, const fovkit_point *points, size_t count,
                        fovkit_window *cells)
{
    fovkit_point low = cell_holding(points[0]), high = low;
    for (size_t i = 1; i < count; i++) {
        fovkit_point cell = cell_holding(points[i]);
        low = (fovkit_point){fovkit_min(low.x, cell.x), fovkit_min(low.y, cell.y)};
        high = (fovkit_point){fovkit_max(high.x, cell.x), fovkit_max(high.y, cell.y)};
    }
    fovkit_rect bounds = {low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
    fovkit_rect near_map = fovkit_rect_bordered(fovkit_grid_rect(grid));
    return fovkit_window_open(&grid->allocator, cells, fovkit_rect_intersect(bounds, near_map));
}

static void set_and_close(fovkit_grid *grid, fovkit_window *cells, bool wall)
{
    for (int32_t y = cells->rect.y; y < cells->rect.y + cells->rect.height; y++)
        for (int32_t word = 0; word < cells->stride; word++)
            for (uint64_t bits = fovkit_window_row(cells, y)[word]; bits; bits &= bits - 1)
                fovkit_grid_set_wall(grid, cells->rect.x + 64 * word + fovkit_lowest_bit(bits), y,
                                     wall);
    fovkit_buffer_release(&grid->allocator, &cells->words);
}

static fovkit_status set_outline(fovkit_grid *grid, const fovkit_world *world,
                                 const fovkit_vertex *vertices, size_t count, bool wall)
{
    if (!grid || !vertices) return FOVKIT_ERROR_NULL;
    fovkit_point *points =
        fovkit_allocate(&grid->allocator, fovkit_array_bytes(count, sizeof *points));
    fovkit_status status = points ? FOVKIT_OK : FOVKIT_ERROR_MEMORY;
    for (size_t i = 0; i < count && status == FOVKIT_OK; i++)
        status = snap(world, vertices[i], &points[i]);
    fovkit_window cells = {};
    if (status == FOVKIT_OK && !open_around(grid, points, count, &cells))
        status = FOVKIT_ERROR_MEMORY;
    if (status == FOVKIT_OK) {
        fovkit_cover_outline(&cells, points, count);
        set_and_close(grid, &cells, wall);
    }
    fovkit_release(&grid->allocator, points);
    return status;
}

fovkit_status fovkit_grid_set_polygon(fovkit_grid *grid, const fovkit_world *world,
                                      const fovkit_vertex *vertices, size_t count, bool wall)
{
    return count < 3 ? FOVKIT_ERROR_SETTING : set_outline(grid, world, vertices, count, wall);
}

fovkit_status fovkit_grid_set_segment(fovkit_grid *grid, const fovkit_world *world,
                                      fovkit_vertex from, fovkit_vertex to, bool wall)
{
    return set_outline(grid, world, (fovkit_vertex[]){from, to}, 2, wall);
}

fovkit_status fovkit_grid_set_box(fovkit_grid *grid, const fovkit_world *world,
                                  fovkit_vertex centre, fovkit_vertex size, double degrees,
                                  bool wall)
{
    if (!isfinite(degrees)) return FOVKIT_ERROR_NOT_FINITE;
    if (size.x < 0 || size.y < 0) return FOVKIT_ERROR_SETTING;
    fovkit_direction way = fovkit_direction_at(degrees);
    double cosine = ldexp(way.x, -30), sine = ldexp(way.y, -30);
    fovkit_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        double x = (i == 0 || i == 3 ? -size.x : size.x) / 2, y = (i < 2 ? -size.y : size.y) / 2;
        corners[i] =
            (fovkit_vertex){centre.x + (x * cosine - y * sine), centre.y + (x * sine + y * cosine)};
    }
    return set_outline(grid, world, corners, 4, wall);
}

fovkit_status fovkit_grid_set_circle(fovkit_grid *grid, const fovkit_world *world,
                                     fovkit_vertex centre, double radius, bool wall)
{
    fovkit_point at, rim;
    fovkit_status status = grid ? snap(world, centre, &at) : FOVKIT_ERROR_NULL;
    if (status != FOVKIT_OK) return status;
    status =
        snap(&(fovkit_world){.cell_size = world->cell_size}, (fovkit_vertex){radius, radius}, &rim);
    if (status != FOVKIT_OK) return status;
    if (radius < 0) return FOVKIT_ERROR_RADIUS;
    const fovkit_point corners[] = {{at.x - rim.x, at.y - rim.y}, {at.x + rim.x, at.y + rim.y}};
    fovkit_window cells = {};
    if (!open_around(grid, corners, 2, &cells)) return FOVKIT_ERROR_MEMORY;
    fovkit_cover_circle(&cells, at, rim.x);
    set_and_close(grid, &cells, wall);
    return FOVKIT_OK;
}

fovkit_status fovkit_grid_survey(fovkit_grid *grid, const fovkit_world *world,
                                 const fovkit_rect *area, fovkit_cell_test *test, void *user)
{
    fovkit_status status = grid && test ? check_world(world) : FOVKIT_ERROR_NULL;
    if (status != FOVKIT_OK) return status;
    fovkit_rect map = fovkit_grid_rect(grid), rect = area ? fovkit_area_clip(*area, map) : map;
    for (int32_t y = rect.y; y < rect.y + rect.height; y++)
        for (int32_t x = rect.x; x < rect.x + rect.width; x++)
            fovkit_grid_set_wall(grid, x, y,
                                 test(user, fovkit_world_from_map(world, (fovkit_vertex){x, y}),
                                      fovkit_world_from_map(world, (fovkit_vertex){x + 1, y + 1})));
    return FOVKIT_OK;
}
