#include "peers/libtcod.h"

#include <glib.h>
#include <libtcod/fov.h>

/* libtcod 1.18 sizes its scratch by the map, and overruns it on tiny ones, so they are padded with
 * walls. Timed crops are padded less, since libtcod would pay for clearing the padding. */
constexpr int SAFE_SIDE = 16;
constexpr int TIMED_SIDE = 8;

struct libtcod_crop {
    TCOD_Map map;
    TCOD_fov_algorithm_t algorithm;
    fovkit_point origin;
    int32_t radius, least_side, capacity;
};

void libtcod_crop_fill(libtcod_crop *crop, const fovkit_plugin_map *map,
                       const fovkit_plugin_view *view)
{
    fovkit_rect window = view->window;
    TCOD_Map *cropped = &crop->map;
    cropped->width = MAX(window.width, crop->least_side);
    cropped->height = MAX(window.height, crop->least_side);
    cropped->nbcells = cropped->width * cropped->height;
    if (!cropped->cells || cropped->nbcells > crop->capacity) {
        crop->capacity = cropped->nbcells;
        cropped->cells = g_renew(struct TCOD_MapCell, cropped->cells, crop->capacity);
    }
    if ((size_t)cropped->nbcells > (size_t)window.width * window.height)
        TCOD_map_clear(cropped, false, false);
    for (int32_t y = 0; y < window.height; y++) {
        const uint8_t *walls = map->walls + (size_t)(window.y + y) * map->width + window.x;
        struct TCOD_MapCell *cells = cropped->cells + (size_t)y * cropped->width;
        for (int32_t x = 0; x < window.width; x++)
            cells[x].transparent = !walls[x];
    }
    crop->origin = (fovkit_point){view->origin.x - window.x, view->origin.y - window.y};
    /* 0 is libtcod's unlimited range; the square of a huge radius would overflow there. */
    crop->radius = view->radius < FOVKIT_MAX_SIDE ? view->radius : 0;
}

void libtcod_crop_cast(libtcod_crop *crop)
{
    TCOD_map_compute_fov(&crop->map, crop->origin.x, crop->origin.y, crop->radius, true,
                         crop->algorithm);
}

static void see(TCOD_fov_algorithm_t algorithm, const fovkit_plugin_map *map,
                const fovkit_plugin_view *view)
{
    libtcod_crop crop = {.algorithm = algorithm, .least_side = SAFE_SIDE};
    libtcod_crop_fill(&crop, map, view);
    libtcod_crop_cast(&crop);
    for (int32_t y = 0; y < view->window.height; y++)
        for (int32_t x = 0; x < view->window.width; x++)
            view->seen[y * view->window.width + x] = crop.map.cells[y * crop.map.width + x].fov;
    g_free(crop.map.cells);
}

static void see_basic(const fovkit_plugin_map *map, const fovkit_plugin_view *view)
{
    see(FOV_BASIC, map, view);
}

static void see_diamond(const fovkit_plugin_map *map, const fovkit_plugin_view *view)
{
    see(FOV_DIAMOND, map, view);
}

static void see_shadow(const fovkit_plugin_map *map, const fovkit_plugin_view *view)
{
    see(FOV_SHADOW, map, view);
}

static void see_permissive(const fovkit_plugin_map *map, const fovkit_plugin_view *view)
{
    see(FOV_PERMISSIVE_8, map, view);
}

static void see_restrictive(const fovkit_plugin_map *map, const fovkit_plugin_view *view)
{
    see(FOV_RESTRICTIVE, map, view);
}

static void see_symmetric(const fovkit_plugin_map *map, const fovkit_plugin_view *view)
{
    /* It alone leaves out the rim of the circle, and the range is not what is being compared. */
    fovkit_plugin_view wider = *view;
    wider.radius++;
    see(FOV_SYMMETRIC_SHADOWCAST, map, &wider);
}

enum {
    BASIC,
    SHADOW,
    PERMISSIVE
};

const fovkit_plugin libtcod_algorithms[] = {
    [BASIC] = {.name = "libtcod-basic", .summary = "libtcod's FOV_BASIC", .see = see_basic},
    [SHADOW] = {.name = "libtcod-shadow", .summary = "libtcod's FOV_SHADOW", .see = see_shadow},
    [PERMISSIVE] = {.name = "libtcod-permissive",
                    .summary = "libtcod's FOV_PERMISSIVE_8",
                    .see = see_permissive},
    {.name = "libtcod-diamond", .summary = "libtcod's FOV_DIAMOND", .see = see_diamond},
    {.name = "libtcod-restrictive", .summary = "libtcod's FOV_RESTRICTIVE", .see = see_restrictive},
    {.name = "libtcod-symmetric",
     .summary = "libtcod's FOV_SYMMETRIC_SHADOWCAST",
     .see = see_symmetric},
    {0},
};

const fovkit_plugin *libtcod_twin(fovkit_algorithm algorithm)
{
    if (algorithm == FOVKIT_ALGORITHM_SHADOW) return &libtcod_algorithms[SHADOW];
    return algorithm == FOVKIT_ALGORITHM_PERMISSIVE ? &libtcod_algorithms[PERMISSIVE] : nullptr;
}

const fovkit_plugin *libtcod_rival(fovkit_algorithm algorithm)
{
    if (algorithm == FOVKIT_ALGORITHM_LINE) return &libtcod_algorithms[BASIC];
    /* FOV_SHADOW is faster than libtcod's symmetric caster. */
    if (algorithm == FOVKIT_ALGORITHM_SYMMETRIC || algorithm == FOVKIT_ALGORITHM_MESH)
        return &libtcod_algorithms[SHADOW];
    return libtcod_twin(algorithm);
}

libtcod_crop *libtcod_crop_new(const fovkit_plugin *rival)
{
    static const TCOD_fov_algorithm_t rivals[] = {
        [BASIC] = FOV_BASIC, [SHADOW] = FOV_SHADOW, [PERMISSIVE] = FOV_PERMISSIVE_8};
    libtcod_crop *crop = g_new0(libtcod_crop, 1);
    crop->algorithm = rivals[rival - libtcod_algorithms];
    crop->least_side = TIMED_SIDE;
    return crop;
}

void libtcod_crop_free(libtcod_crop *crop)
{
    if (crop) g_free(crop->map.cells);
    g_free(crop);
}
