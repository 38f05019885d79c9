/* Maps, from files and from generators. Wherever a command takes a MAP, it takes either.
 *
 *     g_auto(map_options) settings = {};
 *     g_option_context_add_group(options, map_options_group(&settings));
 *     if (!cli_parse(...)) return false;
 *     g_autoptr(kit_map) map = map_load(operand, &settings, error);
 */
#ifndef KIT_MAPS_MAP_H
#define KIT_MAPS_MAP_H

#include <fovkit/grid.h>

#include "base/error.h"

typedef struct kit_map {
    char *name;         /* a file's stem or "caves-256": UTF-8, with no slash or control codes */
    const char *format; /* "text", "Moving AI", "generated" and so on */
    char *rule;         /* what chose the walls, as a phrase */
    int32_t width, height;
    uint8_t *walls;      /* row by row, `width` bytes apart: 1 is a wall and 0 floor */
    uint8_t *levels;     /* the height of each cell, laid out likewise; nullptr on a flat map */
    int32_t level_count; /* every level is below this; 0 on a flat map */
    bool has_viewer;     /* whether the file marks a viewer */
    fovkit_point viewer;
    fovkit_point corner; /* the file's own coordinates of cell (0,0), on an infinite Tiled map */
} kit_map;

/* How to read a map. All zeros are the defaults, and so is a nullptr pointer to it. */
typedef struct map_options {
    char *walls;         /* text: the characters that are walls */
    int32_t threshold;   /* images: pixels darker than this, 1 to 255, are walls */
    int32_t levels;      /* images: read a heightmap of this many levels */
    gboolean invert;     /* swap walls and floor */
    char *layer;         /* Tiled: the layer to read */
    GArray *wall_tiles;  /* Tiled and CSV: the ids that are walls, as map_tile_range */
    char *wall_property; /* Tiled: the property that marks wall tiles */
    int32_t seed;        /* generators */
} map_options;

typedef struct map_tile_range {
    uint32_t first, last;
} map_tile_range;

/* The command-line options that fill `options`, which must outlive the parsing. */
GOptionGroup *map_options_group(map_options *options);
void map_options_clear(map_options *options);

/* Reads the file `source` or, if there is no such file, runs the generator of that name. Errors
 * name the file, and the line or element. Anything skipped is noted on standard error. */
kit_map *map_load(const char *source, const map_options *options, GError **error);

/* Loads the nullptr-terminated `sources`, among which there may be folders, into an array of
 * kit_map with distinct names. It is never empty. A folder gives the maps in it and below it, in
 * order of path. Tilesets and other files that are not maps are passed over, and a map that needs
 * other options is passed over with a note. A damaged map is an error. */
GPtrArray *map_load_all(char *const *sources, const map_options *options, GError **error);

/* A nameless map of floor. A side beyond FOVKIT_MAX_SIDE is an error. */
kit_map *map_new(int64_t width, int64_t height, GError **error);
void map_free(kit_map *map);

static inline size_t map_cells(const kit_map *map)
{
    return (size_t)map->width * map->height;
}

static inline uint8_t *map_row(const kit_map *map, int32_t y)
{
    return map->walls + (size_t)y * map->width;
}

size_t map_wall_count(const kit_map *map);

/* A new grid with the map's walls. */
fovkit_grid *map_grid(const kit_map *map, const fovkit_context *context, GError **error);

/* `count` floor cells, drawn evenly and independently: the same for a seed on every machine. Free
 * them with g_free. A map with no floor is an error. */
fovkit_point *map_viewers(const kit_map *map, uint32_t seed, size_t count, GError **error);

/* The viewer that the file marks, or else the floor cell nearest the middle, or else the middle. */
fovkit_point map_default_viewer(const kit_map *map);

constexpr int MAP_GENERATED_MIN_SIDE = 32;
constexpr int MAP_GENERATED_MAX_SIDE = 4096;

/* A generator's maps have the same local character at every size. */
typedef struct map_generator {
    const char *name;
    const char *summary;
    int32_t density; /* the default percentage of walls, or 0 if that cannot be chosen */
    void (*fill)(kit_map *map, GRand *random, int32_t density);
} map_generator;

/* Ends with an entry whose name is nullptr. */
extern const map_generator map_generators[];

/* Makes "caves-256", "rooms-80x50", or "noise35-256" for 35% of walls. */
kit_map *map_generate(const char *name, uint32_t seed, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(kit_map, map_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(map_options, map_options_clear)

#endif
