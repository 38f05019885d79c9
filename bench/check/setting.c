#include "check/setting.h"

#include <stdlib.h>
#include <string.h>

check_setting *setting_new(int32_t width, int32_t height, fovkit_point origin, int32_t radius)
{
    check_setting *setting = g_new(check_setting, 1);
    *setting =
        (check_setting){.map = map_new(width, height, nullptr), .origin = origin, .radius = radius};
    return setting;
}

void setting_free(check_setting *setting)
{
    check_cells_clear(&setting->exact);
    map_free(setting->map);
    g_free(setting);
}

check_setting *setting_random(GRand *random, int32_t width, int32_t height)
{
    fovkit_point origin = {g_rand_int_range(random, 0, width), 0};
    origin.y = g_rand_int_range(random, 0, height);
    check_setting *setting = setting_new(width, height, origin, SETTING_RADIUS);
    int32_t per_mille = 15 << g_rand_int_range(random, 0, 6);
    for (size_t i = 0; i < map_cells(setting->map); i++)
        setting->map->walls[i] = g_rand_int_range(random, 0, 1000) < per_mille;
    return setting;
}

check_setting *setting_crop(const kit_map *map, fovkit_point viewer, int32_t reach)
{
    fovkit_rect kept = check_window(map, viewer, reach);
    check_setting *setting =
        setting_new(kept.width, kept.height, (fovkit_point){viewer.x - kept.x, viewer.y - kept.y},
                    SETTING_RADIUS);
    for (int32_t y = 0; y < kept.height; y++)
        memcpy(map_row(setting->map, y), map_row(map, kept.y + y) + kept.x, kept.width);
    return setting;
}

/* Twice the radius is kept, so that each cell in range has all its own view too. */
static void add_sample(GPtrArray *settings, const GPtrArray *maps)
{
    constexpr int VIEWS = 240;
    for (guint i = 0; i < maps->len; i++) {
        size_t count = (VIEWS + maps->len - 1) / maps->len;
        g_autofree fovkit_point *viewers = map_viewers(maps->pdata[i], 1, count, nullptr);
        for (size_t k = 0; k < count; k++)
            g_ptr_array_add(settings, setting_crop(maps->pdata[i], viewers[k], 2 * SETTING_RADIUS));
    }
}

/* A ring of wall round a floor of that size, with a margin of two cells outside it. */
static check_setting *room(int32_t width, int32_t height, fovkit_point viewer)
{
    check_setting *setting = setting_new(
        width + 6, height + 6, (fovkit_point){viewer.x + 3, viewer.y + 3}, 3 * SETTING_RADIUS);
    fovkit_rect ring = {2, 2, width + 2, height + 2}, floor = {3, 3, width, height};
    CHECK_EACH_CELL (cell, ring)
        *setting_wall(setting, cell) = !check_contains(floor, cell);
    return setting;
}

static void add_rooms(GPtrArray *settings, GRand *random)
{
    for (int32_t i = 0; i < 96; i++) {
        bool corridor = i & 1, upright = i & 2;
        int32_t length = g_rand_int_range(random, 4, 33);
        int32_t breadth = g_rand_int_range(random, corridor ? 1 : 4, corridor ? 4 : 21);
        int32_t along = g_rand_int_range(random, 0, length);
        int32_t across = g_rand_int_range(random, 0, breadth);
        g_ptr_array_add(settings, upright ? room(breadth, length, (fovkit_point){across, along})
                                          : room(length, breadth, (fovkit_point){along, across}));
    }
}

static void add_diagonals(GPtrArray *settings)
{
    const int32_t centre = SETTING_RADIUS, side = 2 * centre + 1;
    for (int32_t size = 1; size <= 8; size++)
        for (int32_t shift = 0; shift < size; shift++) {
            fovkit_point viewer = {centre + shift - shift / 3, centre + shift / 3};
            check_setting *setting = setting_new(side, side, viewer, SETTING_RADIUS);
            CHECK_EACH_CELL (cell, setting_bounds(setting))
                *setting_wall(setting, cell) = abs(cell.x - centre) + abs(cell.y - centre) == size;
            g_ptr_array_add(settings, setting);
        }
}

static void add_pillars(GPtrArray *settings)
{
    const int32_t centre = SETTING_RADIUS, side = 2 * centre + 1;
    for (int32_t dx = 1; dx <= 6; dx++)
        for (int32_t dy = 0; dy <= dx; dy++) {
            check_setting *setting =
                setting_new(side, side, (fovkit_point){centre, centre}, SETTING_RADIUS);
            *setting_wall(setting, (fovkit_point){centre + dx, centre + dy}) = 1;
            g_ptr_array_add(settings, setting);
        }
}

static void add_corners(GPtrArray *settings)
{
    const int32_t centre = SETTING_RADIUS, side = 2 * centre + 1;
    for (int32_t back = 1; back <= 2; back++)
        for (int32_t breadth = 1; breadth <= 3; breadth++) {
            check_setting *setting =
                setting_new(side, back + breadth + 1, (fovkit_point){centre, 0}, SETTING_RADIUS);
            CHECK_EACH_CELL (cell, setting_bounds(setting))
                *setting_wall(setting, cell) =
                    cell.y < back ? cell.x != centre : cell.y == back + breadth;
            g_ptr_array_add(settings, setting);
        }
}

static void add_small(GPtrArray *settings, GRand *random)
{
    for (int32_t area = 2; area <= 256; area++)
        for (int32_t height = 1; height <= 16; height++)
            for (int repeat = 0; area % height == 0 && area / height <= 16 && repeat < 4;
                 repeat++) {
                check_setting *setting = setting_random(random, area / height, height);
                *setting_wall(setting, setting->origin) = 0;
                g_ptr_array_add(settings, setting);
            }
}

GPtrArray *settings_of(setting_family family, const GPtrArray *maps)
{
    GPtrArray *settings = g_ptr_array_new_with_free_func((GDestroyNotify)setting_free);
    g_autoptr(GRand) random = g_rand_new_with_seed(family);
    if (family == SETTINGS_SAMPLE) add_sample(settings, maps);
    if (family == SETTINGS_ROOMS) add_rooms(settings, random);
    if (family == SETTINGS_DIAGONALS) add_diagonals(settings);
    if (family == SETTINGS_PILLARS) add_pillars(settings);
    if (family == SETTINGS_CORNERS) add_corners(settings);
    if (family == SETTINGS_SMALL) add_small(settings, random);
    return settings;
}
