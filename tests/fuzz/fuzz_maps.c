/* A libFuzzer target for the map readers; docs/maps.md says how to run it. An input is a file,
 * whose last byte is taken off to choose its extension and the options. */
#include <stdlib.h>

#include "maps/reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void discard(const char *)
{
}

static void check(const kit_map *map)
{
    bool good = map->rule && map->name;
    for (size_t i = 0; i < map_cells(map); i++)
        good &= map->walls[i] <= 1 && (!map->levels || map->levels[i] < map->level_count);
    if (map->has_viewer) good &= map->viewer.x < map->width && map->viewer.y < map->height;
    if (!good) abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const paths[] = {"a",     "a.txt", "a.map", "a.csv",
                                        "a.pgm", "a.png", "a.tmx", "a.tmj"};
    if (size == 0) return 0;
    g_set_printerr_handler(discard);
    const uint8_t choice = data[size - 1];
    g_autoptr(GArray) tiles = g_array_new(false, false, sizeof(map_tile_range));
    g_array_append_vals(tiles, &(map_tile_range){2, 5}, 1);
    const map_options options = {
        .walls = choice & 8 ? "X▓" : nullptr,
        .levels = choice & 8 ? 4 : 0,
        .invert = (choice & 16) != 0,
        .wall_tiles = choice & 32 ? tiles : nullptr,
        .layer = choice & 64 ? "#1" : nullptr,
        .wall_property = choice & 128 ? "solid" : nullptr,
    };
    /* A copy, so that reading one byte too many is caught. */
    g_autoptr(GBytes) bytes = g_bytes_new(data, size - 1);
    g_autoptr(GError) error = nullptr;
    g_autoptr(kit_map) map = map_read(paths[choice % G_N_ELEMENTS(paths)], bytes, &options, &error);
    if (!map == !error) abort();
    if (map) check(map);
    return 0;
}
