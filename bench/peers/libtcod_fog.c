#include "peers/libtcod_fog.h"

#include <libtcod/fov.h>

/* libtcod 1.18 overruns its scratch on tiny maps, so no crop is smaller than this. */
constexpr int LEAST_SIDE = 16;

typedef struct TCOD_MapCell map_cell;

/* What a unit last added to its team's counts. */
typedef struct unit_sight {
    fovkit_rect window;
    uint8_t *seen;
    bool stale;
} unit_sight;

struct libtcod_fog {
    const fog_scene *scene;
    TCOD_fov_algorithm_t algorithm;
    TCOD_Map whole; /* in libtcod's form, so that a crop is a memcpy a row */
    TCOD_Map crop;
    uint16_t *counts;
    uint8_t *explored;
    unit_sight *sights;
};

static size_t cell_index(const fog_scene *scene, int32_t team, int32_t x, int32_t y)
{
    return ((size_t)team * scene->height + y) * scene->width + x;
}

static fovkit_rect window_of(const fog_scene *scene, const fog_unit *unit)
{
    int32_t x = MAX(unit->cell.x - unit->radius, 0), y = MAX(unit->cell.y - unit->radius, 0);
    return (fovkit_rect){x, y, MIN(unit->cell.x + unit->radius + 1, scene->width) - x,
                         MIN(unit->cell.y + unit->radius + 1, scene->height) - y};
}

static void cast(libtcod_fog *fog, const fog_unit *unit, fovkit_rect window)
{
    TCOD_Map *crop = &fog->crop;
    crop->width = MAX(window.width, LEAST_SIDE);
    crop->height = MAX(window.height, LEAST_SIDE);
    crop->nbcells = crop->width * crop->height;
    for (int32_t y = 0; y < crop->height; y++)
        memcpy(crop->cells + (size_t)y * crop->width,
               fog->whole.cells + (size_t)(window.y + y) * fog->whole.width + window.x,
               crop->width * sizeof(map_cell));
    TCOD_map_compute_fov(crop, unit->cell.x - window.x, unit->cell.y - window.y, unit->radius, true,
                         fog->algorithm);
}

/* A quarter turn's edges lie an eighth to either side of the heading, so they are whole steps. */
static void cut_to_cone(const fog_unit *unit, unit_sight *sight)
{
    G_STATIC_ASSERT(FOG_SCENE_CONE_ANGLE == 90);
    fovkit_point a = fog_scene_heading(unit->heading + 7), b = fog_scene_heading(unit->heading + 1);
    fovkit_rect window = sight->window;
    uint8_t *seen = sight->seen;
    for (int32_t y = 0; y < window.height; y++, seen += window.width) {
        int32_t left = window.x - unit->cell.x, dy = window.y + y - unit->cell.y;
        for (int32_t x = 0; x < window.width; x++)
            seen[x] &= (a.x * (left + x) + a.y * dy >= 0) & (b.x * (left + x) + b.y * dy >= 0);
    }
}

static void subtract_row(uint16_t *restrict counts, const uint8_t *restrict seen, int32_t width)
{
    for (int32_t x = 0; x < width; x++)
        counts[x] -= seen[x];
}

static void add_row(uint16_t *restrict counts, uint8_t *restrict explored,
                    const uint8_t *restrict seen, int32_t width)
{
    for (int32_t x = 0; x < width; x++) {
        counts[x] += seen[x];
        explored[x] |= seen[x];
    }
}

static void read_row(uint8_t *restrict seen, const map_cell *restrict cells, int32_t width)
{
    for (int32_t x = 0; x < width; x++)
        seen[x] = cells[x].fov;
}

static void recompute(libtcod_fog *fog, int32_t index)
{
    const fog_unit *unit = &fog->scene->units[index];
    unit_sight *sight = &fog->sights[index];
    fovkit_rect old = sight->window, window = window_of(fog->scene, unit);
    for (int32_t y = 0; y < old.height; y++)
        subtract_row(fog->counts + cell_index(fog->scene, unit->team, old.x, old.y + y),
                     sight->seen + (size_t)y * old.width, old.width);
    cast(fog, unit, window);
    sight->window = window;
    sight->stale = false;
    for (int32_t y = 0; y < window.height; y++)
        read_row(sight->seen + (size_t)y * window.width,
                 fog->crop.cells + (size_t)y * fog->crop.width, window.width);
    if (unit->cone) cut_to_cone(unit, sight);
    for (int32_t y = 0; y < window.height; y++) {
        size_t first = cell_index(fog->scene, unit->team, window.x, window.y + y);
        add_row(fog->counts + first, fog->explored + first, sight->seen + (size_t)y * window.width,
                window.width);
    }
}

static void copy_cell(libtcod_fog *fog, int32_t x, int32_t y)
{
    fog->whole.cells[(size_t)y * fog->whole.width + x].transparent =
        !fog->scene->walls[cell_index(fog->scene, 0, x, y)];
}

static size_t window_cells(const fog_scene *scene, int32_t radius)
{
    return (size_t)CLAMP(2 * radius + 1, LEAST_SIDE, MAX(scene->width, LEAST_SIDE)) *
           CLAMP(2 * radius + 1, LEAST_SIDE, MAX(scene->height, LEAST_SIDE));
}

libtcod_fog *libtcod_fog_new(const fog_scene *scene)
{
    const fog_scene_def *def = &scene->def;
    libtcod_fog *fog = g_new0(libtcod_fog, 1);
    fog->scene = scene;
    fog->algorithm = def->algorithm == FOVKIT_ALGORITHM_LINE         ? FOV_BASIC
                     : def->algorithm == FOVKIT_ALGORITHM_PERMISSIVE ? FOV_PERMISSIVE_8
                                                                     : FOV_SHADOW;
    fog->whole.width = scene->width + LEAST_SIDE;
    fog->whole.cells = g_new0(map_cell, (size_t)fog->whole.width * (scene->height + LEAST_SIDE));
    fog->crop.cells = g_new0(map_cell, window_cells(scene, def->most_radius));
    fog->counts = g_new0(uint16_t, cell_index(scene, def->teams, 0, 0));
    fog->explored = g_new0(uint8_t, cell_index(scene, def->teams, 0, 0));
    fog->sights = g_new0(unit_sight, def->units);
    for (int32_t y = 0; y < scene->height; y++)
        for (int32_t x = 0; x < scene->width; x++)
            copy_cell(fog, x, y);
    for (int32_t i = 0; i < def->units; i++) {
        fog->sights[i].seen = g_malloc(window_cells(scene, scene->units[i].radius));
        recompute(fog, i);
    }
    return fog;
}

void libtcod_fog_free(libtcod_fog *fog)
{
    if (!fog) return;
    for (int32_t i = 0; i < fog->scene->def.units; i++)
        g_free(fog->sights[i].seen);
    g_free(fog->sights);
    g_free(fog->explored);
    g_free(fog->counts);
    g_free(fog->crop.cells);
    g_free(fog->whole.cells);
    g_free(fog);
}

static void toggle_door(libtcod_fog *fog, fovkit_point door)
{
    copy_cell(fog, door.x, door.y);
    for (int32_t i = 0; i < fog->scene->def.units; i++) {
        const fog_unit *unit = &fog->scene->units[i];
        if (MAX(ABS(unit->cell.x - door.x), ABS(unit->cell.y - door.y)) <= unit->radius)
            fog->sights[i].stale = true;
    }
}

void libtcod_fog_update(libtcod_fog *fog)
{
    const fog_scene *scene = fog->scene;
    for (int32_t i = 0; i < scene->toggled_count; i++)
        toggle_door(fog, scene->toggled[i]);
    for (int32_t i = 0; i < scene->moved_count; i++)
        recompute(fog, scene->moved[i]);
    for (int32_t i = 0; scene->toggled_count > 0 && i < scene->def.units; i++)
        if (fog->sights[i].stale) recompute(fog, i);
}

const uint16_t *libtcod_fog_counts(const libtcod_fog *fog, int32_t team)
{
    return fog->counts + cell_index(fog->scene, team, 0, 0);
}

const uint8_t *libtcod_fog_explored(const libtcod_fog *fog, int32_t team)
{
    return fog->explored + cell_index(fog->scene, team, 0, 0);
}
