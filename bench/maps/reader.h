/* What the readers of the formats share. A reader's errors name the line or element, and the
 * caller puts the file's name in front. */
#ifndef KIT_MAPS_READER_H
#define KIT_MAPS_READER_H

#include "maps/map.h"

/* Errors that are no fault in the file, so that a folder may pass it over. */
#define MAP_ERROR (map_error_quark())
GQuark map_error_quark();

typedef enum map_error_code {
    MAP_ERROR_NOT_A_MAP,
    MAP_ERROR_NEEDS_OPTION
} map_error_code;

/* Sets MAP_ERROR_NEEDS_OPTION, and returns false. */
bool map_needs_option(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The bits of one of Tiled's tile ids that remain without its flip bits. */
constexpr uint32_t MAP_TILE_ID_MASK = 0x0fffffff;

/* Bytes that need not end in a NUL. */
typedef struct map_text {
    const char *start, *end;
} map_text;

typedef struct map_file {
    const char *path;
    map_text text; /* after any byte-order mark */
    const map_options *options;
} map_file;

typedef kit_map *map_reader(const map_file *file, GError **error);
map_reader map_read_text, map_read_movingai, map_read_csv, map_read_png, map_read_netpbm,
    map_read_tiled;

/* Whether the first line is numbers with separators between. */
bool map_looks_like_csv(map_text text);

/* Reads `bytes` as the contents of the file at `path`. */
kit_map *map_read(const char *path, GBytes *bytes, const map_options *options, GError **error);

/* Whether the path ends as the files of some format do. */
bool map_has_extension(const char *path);

/* Tells the user, on standard error, of something that was passed over. */
void map_note(const char *path, const char *format, ...) G_GNUC_PRINTF(2, 3);

bool map_check_size(int64_t width, int64_t height, GError **error);

/* Whether every cell is a wall. */
bool map_is_solid(const kit_map *map);

/* A byte of 0 for each cell. */
uint8_t *map_new_plane(const kit_map *map, GError **error);

/* Whether --wall-tiles lists the id. */
bool map_is_wall_tile(const map_options *options, uint32_t id);

#endif
