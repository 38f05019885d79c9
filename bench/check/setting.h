/* The situations in which algorithms are compared: a small map, a viewer and a radius. */
#ifndef KIT_CHECK_SETTING_H
#define KIT_CHECK_SETTING_H

#include "check/cells.h"

constexpr int SETTING_RADIUS = 16;

typedef struct check_setting {
    kit_map *map;
    fovkit_point origin;
    int32_t radius;
    check_cells exact; /* what exact geometry sees, once a probe has asked */
} check_setting;

/* On a map of floor. */
check_setting *setting_new(int32_t width, int32_t height, fovkit_point origin, int32_t radius);
void setting_free(check_setting *setting);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(check_setting, setting_free)

static inline fovkit_rect setting_bounds(const check_setting *setting)
{
    return (fovkit_rect){0, 0, setting->map->width, setting->map->height};
}

static inline uint8_t *setting_wall(const check_setting *setting, fovkit_point cell)
{
    return map_row(setting->map, cell.y) + cell.x;
}

/* False off the map. */
static inline bool setting_is_floor(const check_setting *setting, fovkit_point cell)
{
    return check_contains(setting_bounds(setting), cell) && !*setting_wall(setting, cell);
}

/* Scattered walls, at a density that is random too. The viewer may stand on one. */
check_setting *setting_random(GRand *random, int32_t width, int32_t height);

/* The part of a map within that many cells of the viewer. */
check_setting *setting_crop(const kit_map *map, fovkit_point viewer, int32_t reach);

typedef enum setting_family {
    SETTINGS_SAMPLE,    /* round viewers on real or generated maps */
    SETTINGS_ROOMS,     /* rectangular rooms and corridors, with floor outside */
    SETTINGS_DIAGONALS, /* rooms whose walls touch only at their corners */
    SETTINGS_PILLARS,   /* one wall on an open map */
    SETTINGS_CORNERS,   /* a side passage that meets a corridor */
    SETTINGS_SMALL,     /* random maps, the smallest first */
    SETTINGS_FAMILIES
} setting_family;

/* An array of check_setting, the same on every machine. Only the sample reads `maps`, an array of
 * kit_map, each with some floor. */
GPtrArray *settings_of(setting_family family, const GPtrArray *maps);

#endif
