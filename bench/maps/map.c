#include "maps/map.h"

#include <inttypes.h>
#include <string.h>

#include "base/cleanup.h"
#include "maps/reader.h"

bool map_check_size(int64_t width, int64_t height, GError **error)
{
    if (width < 1 || height < 1)
        return kit_bad_input(error, "a map of %" PRId64 "x%" PRId64 " has no cells", width, height);
    if (width > FOVKIT_MAX_SIDE || height > FOVKIT_MAX_SIDE)
        return kit_bad_input(error, "%" PRId64 "x%" PRId64 " is past the limit of %d cells a side",
                             width, height, FOVKIT_MAX_SIDE);
    return true;
}

uint8_t *map_new_plane(const kit_map *map, GError **error)
{
    uint8_t *plane = g_try_malloc0(map_cells(map));
    if (!plane) kit_bad_input(error, "not enough memory for %dx%d cells", map->width, map->height);
    return plane;
}

kit_map *map_new(int64_t width, int64_t height, GError **error)
{
    if (!map_check_size(width, height, error)) return nullptr;
    kit_map map = {.width = (int32_t)width, .height = (int32_t)height};
    map.walls = map_new_plane(&map, error);
    return map.walls ? g_memdup2(&map, sizeof map) : nullptr;
}

void map_free(kit_map *map)
{
    if (!map) return;
    g_free(map->name);
    g_free(map->rule);
    g_free(map->walls);
    g_free(map->levels);
    g_free(map);
}

static int32_t walls_in_row(const kit_map *map, int32_t y)
{
    const uint8_t *row = map_row(map, y);
    uint16_t count = 0;
    for (int32_t x = 0; x < map->width; x++)
        count = (uint16_t)(count + row[x]);
    return count;
}

size_t map_wall_count(const kit_map *map)
{
    size_t count = 0;
    for (int32_t y = 0; y < map->height; y++)
        count += walls_in_row(map, y);
    return count;
}

bool map_is_solid(const kit_map *map)
{
    return !memchr(map->walls, 0, map_cells(map));
}

fovkit_grid *map_grid(const kit_map *map, const fovkit_context *context, GError **error)
{
    g_autoptr(fovkit_grid) grid = nullptr;
    if (!kit_ok(fovkit_grid_create(context, map->width, map->height, &grid), error) ||
        !kit_ok(fovkit_grid_load(grid, map->walls, map->width), error))
        return nullptr;
    return g_steal_pointer(&grid);
}

/* The floor cell of that rank in reading order, given the floor above each row. */
static fovkit_point nth_floor(const kit_map *map, const int32_t *floor_above, int32_t rank)
{
    fovkit_point cell = {0, 0};
    for (int32_t end = map->height; end - cell.y > 1;) {
        int32_t middle = (cell.y + end) / 2;
        *(floor_above[middle] <= rank ? &cell.y : &end) = middle;
    }
    const uint8_t *row = map_row(map, cell.y);
    for (int32_t passed = floor_above[cell.y] + !row[0]; passed <= rank;)
        passed += !row[++cell.x];
    return cell;
}

fovkit_point *map_viewers(const kit_map *map, uint32_t seed, size_t count, GError **error)
{
    if (map_is_solid(map)) {
        kit_bad_input(error, "%s has no floor for a viewer to stand on", map->name);
        return nullptr;
    }
    int32_t *floor_above = g_new0(int32_t, map->height + 1);
    for (int32_t y = 0; y < map->height; y++)
        floor_above[y + 1] = floor_above[y] + map->width - walls_in_row(map, y);
    const int32_t floor = floor_above[map->height];
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    fovkit_point *viewers = g_new(fovkit_point, MAX(count, 1));
    for (size_t i = 0; i < count; i++)
        viewers[i] = nth_floor(map, floor_above, g_rand_int_range(random, 0, floor));
    g_free(floor_above);
    return viewers;
}

fovkit_point map_default_viewer(const kit_map *map)
{
    if (map->has_viewer) return map->viewer;
    const fovkit_point middle = {map->width / 2, map->height / 2};
    fovkit_point best = middle;
    int64_t least = INT64_MAX;
    /* Rows are taken outward from the middle, so the first floor soon rules out the rest. */
    for (int32_t i = 0; i < map->height; i++) {
        const int64_t dy = i % 2 ? -(i + 1) / 2 : i / 2;
        const int32_t y = middle.y + (int32_t)dy;
        const uint8_t *row = map_row(map, y);
        for (int32_t x = 0; x < map->width && dy * dy < least; x++) {
            int64_t dx = x - middle.x;
            if (row[x] || dx * dx + dy * dy >= least) continue;
            least = dx * dx + dy * dy;
            best = (fovkit_point){x, y};
        }
    }
    return best;
}
