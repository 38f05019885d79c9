#include "timing/scene.h"

#include <math.h>

#include "base/cleanup.h"

constexpr int HEADINGS = 8;
constexpr int STEPS_A_TURN = 12;
/* Floor cells that are tried for each unit or door, before any is accepted. */
constexpr int TRIES = 16;

static const fovkit_point steps[HEADINGS] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                             {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

fovkit_point fog_scene_heading(int heading)
{
    return steps[heading % HEADINGS];
}

fog_scene_def fog_scene_def_default()
{
    return (fog_scene_def){.units = 2000,
                           .teams = 4,
                           .least_radius = 8,
                           .most_radius = 24,
                           .moving = 1,
                           .door_ticks = 30,
                           .algorithm = FOVKIT_ALGORITHM_SYMMETRIC,
                           .seed = 1};
}

static bool check_def(const fog_scene_def *def, GError **error)
{
    if (def->units < 1 || def->units > FOG_SCENE_MAX_UNITS)
        return kit_bad_input(error, "the number of units must be 1 to %d", FOG_SCENE_MAX_UNITS);
    if (def->teams < 1 || def->teams > FOVKIT_MAX_TEAMS)
        return kit_bad_input(error, "the number of teams must be 1 to %d", FOVKIT_MAX_TEAMS);
    if (def->least_radius < 1 || def->least_radius > def->most_radius ||
        def->most_radius > FOVKIT_MAX_SIDE)
        return kit_bad_input(error, "the radii of units must be 1 to %d, the least first",
                             FOVKIT_MAX_SIDE);
    if (!(def->moving >= 0 && def->moving <= 1))
        return kit_bad_input(error, "the share of units that move must be 0 to 1");
    if (!(def->cones >= 0 && def->cones <= 1))
        return kit_bad_input(error, "the share of units with cones must be 0 to 1");
    if (def->doors < 0 || def->doors > FOG_SCENE_MAX_UNITS)
        return kit_bad_input(error, "the number of doors must be 0 to %d", FOG_SCENE_MAX_UNITS);
    return def->door_ticks >= 1 || kit_bad_input(error, "a door's period must be 1 tick or more");
}

static bool is_floor(const fog_scene *scene, int32_t x, int32_t y)
{
    return x >= 0 && y >= 0 && x < scene->width && y < scene->height &&
           !scene->walls[(size_t)y * scene->width + x];
}

/* Nobody squeezes between two walls that touch at a corner. */
static bool can_step(const fog_scene *scene, fovkit_point from, int heading)
{
    int32_t x = from.x + steps[heading].x, y = from.y + steps[heading].y;
    return is_floor(scene, x, y) && (is_floor(scene, x, from.y) || is_floor(scene, from.x, y));
}

static bool has_way_out(const fog_scene *scene, fovkit_point cell)
{
    for (int heading = 0; heading < HEADINGS; heading++)
        if (can_step(scene, cell, heading)) return true;
    return false;
}

static bool is_narrow(const fog_scene *scene, fovkit_point cell)
{
    return (!is_floor(scene, cell.x - 1, cell.y) && !is_floor(scene, cell.x + 1, cell.y)) ||
           (!is_floor(scene, cell.x, cell.y - 1) && !is_floor(scene, cell.x, cell.y + 1));
}

/* `count` floor cells, each the first of its tries that suits. */
static fovkit_point *choose_cells(const fog_scene *scene, const kit_map *map, int32_t count,
                                  bool (*suits)(const fog_scene *, fovkit_point), GError **error)
{
    fovkit_point *cells =
        map_viewers(map, g_rand_int(scene->random), (size_t)MAX(count, 1) * TRIES, error);
    for (int32_t i = 0; cells && i < count; i++) {
        const fovkit_point *tried = cells + (size_t)i * TRIES, *last = tried + TRIES - 1;
        while (tried < last && !suits(scene, *tried))
            tried++;
        cells[i] = *tried;
    }
    return cells;
}

static void place_units(fog_scene *scene, const fovkit_point *cells)
{
    const fog_scene_def *def = &scene->def;
    for (int32_t i = 0; i < def->units; i++) {
        fog_unit *unit = &scene->units[i];
        unit->cell = cells[i];
        unit->radius = g_rand_int_range(scene->random, def->least_radius, def->most_radius + 1);
        unit->team = (uint8_t)(i % def->teams);
        unit->heading = (uint8_t)g_rand_int_range(scene->random, 0, HEADINGS);
        unit->cone = g_rand_double(scene->random) < def->cones;
    }
}

fog_scene *fog_scene_new(const kit_map *map, const fog_scene_def *def, GError **error)
{
    if (!check_def(def, error)) return nullptr;
    fog_scene *scene = g_new(fog_scene, 1);
    *scene = (fog_scene){.def = *def,
                         .width = map->width,
                         .height = map->height,
                         .walls = g_memdup2(map->walls, map_cells(map)),
                         .units = g_new0(fog_unit, def->units),
                         .moved = g_new(int32_t, def->units),
                         .toggled = g_new(fovkit_point, def->doors),
                         .random = g_rand_new_with_seed(def->seed)};
    g_autofree fovkit_point *cells = choose_cells(scene, map, def->units, has_way_out, error);
    if (cells) scene->doors = choose_cells(scene, map, def->doors, is_narrow, error);
    if (!cells || !scene->doors) {
        fog_scene_free(scene);
        return nullptr;
    }
    place_units(scene, cells);
    return scene;
}

void fog_scene_free(fog_scene *scene)
{
    if (!scene) return;
    g_free(scene->walls);
    g_free(scene->units);
    g_free(scene->doors);
    g_free(scene->moved);
    g_free(scene->toggled);
    g_rand_free(scene->random);
    g_free(scene);
}

fovkit_viewer_def fog_scene_viewer(const fog_scene *scene, const fog_unit *unit)
{
    fovkit_viewer_def def = fovkit_viewer_def_default();
    def.team = unit->team;
    def.view.origin = unit->cell;
    def.view.radius = unit->radius;
    def.view.algorithm = scene->def.algorithm;
    if (scene->def.polygons) def.view.output = FOVKIT_OUTPUT_BOTH;
    if (unit->cone)
        def.view.cone = (fovkit_cone){unit->heading * 360.0 / HEADINGS, FOG_SCENE_CONE_ANGLE};
    return def;
}

static fovkit_grid *grid_of(const fog_scene *scene, const fovkit_context *context, GError **error)
{
    kit_map map = {.width = scene->width, .height = scene->height, .walls = scene->walls};
    return map_grid(&map, context, error);
}

fovkit_fog *fog_scene_fog(fog_scene *scene, fovkit_context *context, GError **error)
{
    g_autoptr(fovkit_grid) grid = grid_of(scene, context, error);
    if (!grid) return nullptr;
    fovkit_fog_def def = fovkit_fog_def_default();
    def.teams = scene->def.teams;
    g_autoptr(fovkit_fog) fog = nullptr;
    fovkit_status status = fovkit_fog_create(context, grid, &def, &fog);
    for (int32_t i = 0; i < scene->def.units && status == FOVKIT_OK; i++) {
        fovkit_viewer_def viewer = fog_scene_viewer(scene, &scene->units[i]);
        status = fovkit_fog_add_viewer(fog, &viewer, &scene->units[i].handle);
    }
    if (status == FOVKIT_OK) status = fovkit_fog_update(context, fog, nullptr);
    return kit_ok(status, error) ? g_steal_pointer(&fog) : nullptr;
}

/* Mostly straight on. Returns false if the unit is shut in. */
static bool walk(fog_scene *scene, fog_unit *unit)
{
    uint32_t chance = g_rand_int(scene->random);
    int turn = chance & 1 ? 1 : HEADINGS - 1;
    int heading = unit->heading + (chance / 2 % STEPS_A_TURN == 0 ? turn : 0);
    /* Sliding along walls would gather everyone at the map's edge. */
    if (!can_step(scene, unit->cell, heading % HEADINGS)) heading = (int)(chance >> 16) % HEADINGS;
    for (int tried = 0; tried < HEADINGS; tried++, heading += turn) {
        if (!can_step(scene, unit->cell, heading % HEADINGS)) continue;
        unit->heading = (uint8_t)(heading % HEADINGS);
        unit->cell.x += steps[unit->heading].x;
        unit->cell.y += steps[unit->heading].y;
        return true;
    }
    return false;
}

void fog_scene_step(fog_scene *scene)
{
    const fog_scene_def *def = &scene->def;
    scene->toggled_count = 0;
    for (int64_t i = (int64_t)(scene->tick++ % def->door_ticks); i < def->doors;
         i += def->door_ticks) {
        fovkit_point door = scene->doors[i];
        scene->walls[(size_t)door.y * scene->width + door.x] ^= 1;
        scene->toggled[scene->toggled_count++] = door;
    }
    /* Selection sampling: exactly so many are chosen, in order. */
    int32_t wanted = (int32_t)lround(def->moving * def->units);
    scene->moved_count = 0;
    for (int32_t i = 0; wanted > 0; i++) {
        if (g_rand_int_range(scene->random, 0, def->units - i) >= wanted) continue;
        wanted--;
        if (walk(scene, &scene->units[i])) scene->moved[scene->moved_count++] = i;
    }
}

static fovkit_status apply_move(const fog_scene *scene, const fog_unit *unit, fovkit_fog *fog)
{
    if (!unit->cone) return fovkit_fog_move_viewer(fog, unit->handle, unit->cell);
    fovkit_viewer_def def = fog_scene_viewer(scene, unit);
    return fovkit_fog_set_viewer(fog, unit->handle, &def);
}

fovkit_status fog_scene_apply(const fog_scene *scene, fovkit_context *context, fovkit_fog *fog)
{
    fovkit_status status = FOVKIT_OK;
    for (int32_t i = 0; i < scene->toggled_count && status == FOVKIT_OK; i++) {
        fovkit_point door = scene->toggled[i];
        status = fovkit_fog_set_wall(fog, door.x, door.y, !is_floor(scene, door.x, door.y));
    }
    for (int32_t i = 0; i < scene->moved_count && status == FOVKIT_OK; i++)
        status = apply_move(scene, &scene->units[scene->moved[i]], fog);
    return status == FOVKIT_OK ? fovkit_fog_update(context, fog, nullptr) : status;
}

bool fog_scene_look(const fog_scene *scene, fovkit_context *context, int32_t team, uint8_t *seen,
                    GError **error)
{
    g_autoptr(fovkit_grid) grid = grid_of(scene, context, error);
    g_autoptr(fovkit_view) view = nullptr;
    if (!grid || !kit_ok(fovkit_view_create(context, &view), error)) return false;
    memset(seen, 0, (size_t)scene->width * scene->height);
    for (int32_t i = team; i < scene->def.units; i += scene->def.teams) {
        fovkit_viewer_def def = fog_scene_viewer(scene, &scene->units[i]);
        if (!kit_ok(fovkit_view_compute(context, grid, &def.view, view), error)) return false;
        for (fovkit_span span = {}; fovkit_view_next_span(view, &span);)
            memset(seen + (size_t)span.y * scene->width + span.x, 1, span.length);
    }
    return true;
}

/* `expected` holds the team's states of the tick before. */
static bool check_team(const fog_scene *scene, const fovkit_fog *fog, int32_t team,
                       const uint8_t *seen, uint8_t *expected, GError **error)
{
    for (int32_t y = 0; y < scene->height; y++)
        for (int32_t x = 0; x < scene->width; x++, expected++) {
            *expected = *seen++ ? FOVKIT_FOG_VISIBLE : MIN(*expected, FOVKIT_FOG_EXPLORED);
            if (fovkit_fog_at(fog, team, x, y) != *expected)
                return kit_failed(error,
                                  "team %d differs from its views at %d,%d in tick %d of seed %u",
                                  team, x, y, (int)scene->tick, scene->def.seed);
        }
    return true;
}

bool fog_scene_check(fog_scene *scene, fovkit_context *context, fovkit_fog *fog, int ticks,
                     GError **error)
{
    fovkit_context_def def = fovkit_context_def_default();
    def.variant = FOVKIT_VARIANT_REFERENCE;
    g_autoptr(fovkit_context) reference = nullptr;
    bool same = kit_ok(fovkit_context_create(&def, &reference), error);
    size_t cells = (size_t)scene->width * scene->height;
    uint8_t *seen = g_malloc0_n(1 + scene->def.teams, cells), *expected = seen + cells;
    for (int tick = 0; same && tick <= ticks; tick++) {
        if (tick > 0) {
            fog_scene_step(scene);
            same = kit_ok(fog_scene_apply(scene, context, fog), error);
        }
        for (int32_t team = 0; same && team < scene->def.teams; team++)
            same = fog_scene_look(scene, reference, team, seen, error) &&
                   check_team(scene, fog, team, seen, expected + team * cells, error);
    }
    g_free(seen);
    return same;
}
