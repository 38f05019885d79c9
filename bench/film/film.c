#include "film/film.h"

#include <math.h>

#include "base/cleanup.h"
#include "draw/layout.h"
#include "film/walk.h"

constexpr int USUAL_SIDE = 1024;
constexpr int LARGEST_SCALE = 16;
constexpr int MOST_USUAL_UNITS = 40;
constexpr int FOG_SHADES = 25;
constexpr int DOT_SHADES = 5;

constexpr double RADII_A_SECOND = 0.7;

static const fovkit_color white = {255, 255, 255, 255}, blue = {28, 100, 228, 255},
                          red = {220, 44, 60, 255};

struct fog_film {
    film_def def;
    fovkit_rect area;
    kit_map *map; /* that area alone */
    fovkit_context *context;
    fovkit_fog *fog;
    fovkit_renderer *renderer;
    fovkit_viewer *viewers;
    walk_party *party; /* the units, then the strangers */
    fovkit_image *ground, *frame;
};

static bool crop(fog_film *film, const kit_map *map, GError **error)
{
    film_def *def = &film->def;
    if (def->scale < 0)
        def->scale = CLAMP(USUAL_SIDE / MAX(map->width, map->height), 1, LARGEST_SCALE);
    int32_t side = FILM_LARGEST_SIDE / def->scale;
    fovkit_point viewer = map_default_viewer(map);
    fovkit_rect area = {.width = MIN(map->width, side), .height = MIN(map->height, side)};
    area.x = CLAMP(viewer.x - side / 2, 0, map->width - area.width);
    area.y = CLAMP(viewer.y - side / 2, 0, map->height - area.height);
    film->area = area;

    kit_map *part = film->map = map_new(area.width, area.height, error);
    if (!part) return false;
    part->name = g_strdup(map->name);
    part->viewer = (fovkit_point){viewer.x - area.x, viewer.y - area.y};
    part->level_count = map->level_count;
    if (map->levels) part->levels = g_malloc(map_cells(part));
    for (int32_t y = 0; y < area.height; y++) {
        size_t from = (size_t)(area.y + y) * map->width + area.x, to = (size_t)y * area.width;
        memcpy(part->walls + to, map->walls + from, area.width);
        if (map->levels) memcpy(part->levels + to, map->levels + from, area.width);
    }
    return true;
}

static bool make_party(fog_film *film, GError **error)
{
    film_def *def = &film->def;
    const kit_map *map = film->map;
    if (def->radius < 0) def->radius = MAX(10, MAX(map->width, map->height) / 16);
    double views = (double)(map_cells(map) - map_wall_count(map)) / pow(2.0 * def->radius + 1, 2);
    if (def->units < 0) def->units = (int32_t)CLAMP(views / 3, 2, MOST_USUAL_UNITS);
    if (def->strangers < 0) def->strangers = 2 * def->units;

    int32_t count = def->units + def->strangers;
    g_autofree fovkit_point *starts = map_viewers(map, def->seed, count, error);
    if (!starts) return false;
    if (!map_row(map, map->viewer.y)[map->viewer.x]) starts[0] = map->viewer;
    film->party = walk_party_new(map, starts, count, def->radius, def->seed);
    return true;
}

static fovkit_viewer_def viewer_of(const fog_film *film, int32_t unit)
{
    fovkit_viewer_def def = fovkit_viewer_def_default();
    def.view.algorithm = film->def.algorithm;
    def.view.radius = film->def.radius;
    def.view.cone = (fovkit_cone){walk_heading(film->party, unit), film->def.cone};
    fovkit_vertex at = walk_position(film->party, unit);
    def.view.origin = (fovkit_point){(int32_t)at.x, (int32_t)at.y};
    if (fovkit_algorithm_describe(def.view.algorithm)->promises & FOVKIT_PROMISE_POLYGON &&
        fovkit_view_def_set_position(&def.view, at.x, at.y) == FOVKIT_OK && !film->def.cells)
        def.view.output = FOVKIT_OUTPUT_BOTH;
    return def;
}

static bool make_fog(fog_film *film, GError **error)
{
    const kit_map *map = film->map;
    g_autoptr(fovkit_grid) grid = map_grid(map, film->context, error);
    if (!grid) return false;
    fovkit_status status = fovkit_fog_create(film->context, grid, nullptr, &film->fog);
    for (int32_t i = 0; map->levels && i < map->width * map->height && status == FOVKIT_OK; i++)
        status = fovkit_fog_set_level(film->fog, i % map->width, i / map->width, map->levels[i]);
    film->viewers = g_new(fovkit_viewer, film->def.units);
    for (int32_t i = 0; i < film->def.units && status == FOVKIT_OK; i++) {
        fovkit_viewer_def def = viewer_of(film, i);
        status = fovkit_fog_add_viewer(film->fog, &def, &film->viewers[i]);
    }
    if (status == FOVKIT_OK)
        status = fovkit_renderer_create(film->context, film->fog, &film->def.look, &film->renderer);
    return kit_ok(status, error);
}

static bool make_images(fog_film *film, GError **error)
{
    draw_def lit = {.map = film->map, .scale = film->def.scale, .style = DRAW_FOG};
    film->ground = draw_image(film->context, &lit, error);
    if (film->ground)
        film->frame =
            image_new(film->ground->width, film->ground->height, FOVKIT_FORMAT_RGBA, error);
    return film->frame != nullptr;
}

fog_film *film_new(const kit_map *map, const film_def *def, GError **error)
{
    fog_film *film = g_new0(fog_film, 1);
    film->def = *def;
    if (kit_ok(fovkit_context_create(nullptr, &film->context), error) && crop(film, map, error) &&
        make_party(film, error) && make_fog(film, error) && make_images(film, error))
        return film;
    film_free(film);
    return nullptr;
}

void film_free(fog_film *film)
{
    if (!film) return;
    image_free(film->frame);
    image_free(film->ground);
    walk_party_free(film->party);
    g_free(film->viewers);
    fovkit_renderer_destroy(film->renderer);
    fovkit_fog_destroy(film->fog);
    fovkit_context_destroy(film->context);
    map_free(film->map);
    g_free(film);
}

fovkit_rect film_area(const fog_film *film)
{
    return film->area;
}

film_palette *film_make_palette(const fog_film *film)
{
    /* The ground has a colour for walls, and one for each level. */
    fovkit_color grounds[FOVKIT_MAX_LEVEL + 2];
    bool found[G_N_ELEMENTS(grounds)] = {};
    int32_t count = 0, scale = film->def.scale;
    const kit_map *map = film->map;
    for (int32_t i = 0; i < map->width * map->height; i++) {
        int32_t kind = map->walls[i] ? 0 : 1 + (map->levels ? map->levels[i] : 0);
        if (found[kind]) continue;
        found[kind] = true;
        memcpy(&grounds[count++],
               image_pixel(film->ground, i % map->width * scale, i / map->width * scale),
               sizeof *grounds);
    }
    film_palette *palette = palette_new();
    palette_add_ramp(palette, white, blue, DOT_SHADES);
    palette_add_ramp(palette, white, red, DOT_SHADES);
    for (int32_t i = 0; i < count; i++)
        palette_add_ramp(palette, film->def.look.composite.color, grounds[i],
                         MIN((PALETTE_MAX_COLORS - 2 * DOT_SHADES) / count, FOG_SHADES));
    return palette;
}

static void draw_disc(const fovkit_image *frame, fovkit_vertex centre, double radius,
                      fovkit_color color)
{
    int32_t left = (int32_t)fmax(centre.x - radius - 1, 0),
            top = (int32_t)fmax(centre.y - radius - 1, 0);
    for (int32_t y = top; y < frame->height && y < centre.y + radius + 1; y++) {
        for (int32_t x = left; x < frame->width && x < centre.x + radius + 1; x++) {
            double cover = radius + 0.5 - hypot(x + 0.5 - centre.x, y + 0.5 - centre.y);
            fovkit_color *pixel = (fovkit_color *)image_pixel(frame, x, y);
            *pixel = draw_mix(*pixel, color, (uint8_t)(255 * CLAMP(cover, 0, 1)));
        }
    }
}

/* A game hides what it must by asking the fog's state, and not by the picture. */
static void draw_party(const fog_film *film)
{
    double scale = film->def.scale, radius = fmax(0.6 * scale, 3.5);
    for (int32_t i = film->def.units + film->def.strangers - 1; i >= 0; i--) {
        fovkit_vertex at = walk_position(film->party, i), centre = {at.x * scale, at.y * scale};
        bool ours = i < film->def.units;
        if (!ours &&
            fovkit_fog_at(film->fog, 0, (int32_t)at.x, (int32_t)at.y) != FOVKIT_FOG_VISIBLE)
            continue;
        draw_disc(film->frame, centre, radius, white);
        draw_disc(film->frame, centre, 0.75 * radius, ours ? blue : red);
    }
}

const fovkit_image *film_next(fog_film *film, GError **error)
{
    fovkit_status status = FOVKIT_OK;
    for (int32_t i = 0; i < film->def.units && status == FOVKIT_OK; i++) {
        fovkit_viewer_def def = viewer_of(film, i);
        status = fovkit_fog_set_viewer(film->fog, film->viewers[i], &def);
    }
    if (status == FOVKIT_OK) status = fovkit_fog_update(film->context, film->fog, nullptr);
    memcpy(film->frame->pixels, film->ground->pixels, film->frame->stride * film->frame->height);
    double seconds = 1.0 / film->def.frames_per_second;
    if (status == FOVKIT_OK)
        status =
            fovkit_renderer_composite(film->context, film->renderer, seconds, nullptr, film->frame);
    if (!kit_ok(status, error)) return nullptr;
    draw_party(film);
    walk_advance(film->party, film->fog, seconds * RADII_A_SECOND * CLAMP(film->def.radius, 6, 40));
    return film->frame;
}
