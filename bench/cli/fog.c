/* fovkit fog: units explore a map under fog of war, as frames and an animation. */
#include <errno.h>
#include <stdio.h>

#include "base/files.h"
#include "base/names.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "draw/draw.h"
#include "film/film.h"

constexpr int MOST_UNITS = 10000;
constexpr int MOST_FRAMES = 9999;

/* The options as typed. */
typedef struct typed {
    char *out, *frames, *fps, *scale, *seed, *units, *strangers, *radius, *algorithm, *cone;
    char *upsample, *spread, *explored, *color, *fade;
    gboolean cells;
} typed;

static bool read_look(const typed *given, fovkit_renderer_def *look, GError **error)
{
    *look = fovkit_renderer_def_default();
    look->composite = (fovkit_composite_def){FOVKIT_BLEND_ALPHA, {12, 16, 32, 255}};
    int32_t explored = 80;
    double spread = look->spread, fade[2] = {look->reveal_seconds, look->hide_seconds};
    bool good =
        cli_optional_integer("--upsample", given->upsample, 1, FOVKIT_MAX_UPSAMPLE, &look->upsample,
                             error) &&
        cli_optional_integer("--explored", given->explored, 0, 255, &explored, error) &&
        cli_optional_reals("--spread", given->spread, 1, FOVKIT_MAX_BLUR_SPREAD, &spread, error) &&
        cli_optional_reals("--fade", given->fade, 2, 60, fade, error) &&
        cli_optional_color(given->color, &look->composite.color, error);
    look->explored = (uint8_t)explored;
    look->spread = (float)spread;
    look->reveal_seconds = fade[0];
    look->hide_seconds = fade[1];
    return good;
}

static bool read_film(const typed *given, film_def *def, GError **error)
{
    *def = (film_def){.units = -1,
                      .strangers = -1,
                      .radius = -1,
                      .algorithm = FOVKIT_ALGORITHM_MESH,
                      .cone = 360,
                      .cells = given->cells,
                      .scale = -1,
                      .frames_per_second = 20};
    return cli_optional_integer("--units", given->units, 1, MOST_UNITS, &def->units, error) &&
           cli_optional_integer("--strangers", given->strangers, 0, MOST_UNITS, &def->strangers,
                                error) &&
           cli_optional_integer("--radius", given->radius, 0, FOVKIT_MAX_SIDE, &def->radius,
                                error) &&
           (!given->algorithm || names_algorithm(given->algorithm, &def->algorithm, error)) &&
           cli_optional_reals("--cone", given->cone, 1, 360, &def->cone, error) &&
           cli_optional_integer("--scale", given->scale, 1, DRAW_MAX_SCALE, &def->scale, error) &&
           cli_optional_integer("--fps", given->fps, 1, 240, &def->frames_per_second, error) &&
           cli_optional_integer("--seed", given->seed, 0, INT32_MAX, &def->seed, error) &&
           read_look(given, &def->look, error);
}

/* `folder` is for the single frames, and may be nullptr. */
static bool shoot(fog_film *film, int32_t frames, image_animation *animation, const char *folder,
                  GError **error)
{
    if (folder && g_mkdir_with_parents(folder, 0777) != 0)
        return kit_bad_input(error, "cannot make the folder %s: %s", folder, g_strerror(errno));
    g_autoptr(film_palette) palette = film_make_palette(film);
    image_animation_set_palette(animation, palette->colors, palette->count);
    for (int32_t i = 0; i < frames; i++) {
        const fovkit_image *frame = film_next(film, error);
        g_autoptr(fovkit_image) indexed = frame ? palette_apply(palette, frame, error) : nullptr;
        if (!indexed || !image_animation_add(animation, indexed, error)) return false;
        if (!folder) continue;
        g_autofree char *path = g_strdup_printf("%s/frame-%04d.png", folder, i);
        if (!image_write(frame, path, error)) return false;
    }
    return true;
}

static bool make_film(const typed *given, const char *source, const map_options *reading,
                      GError **error)
{
    film_def def;
    int32_t frames = 100;
    if (!read_film(given, &def, error) ||
        !cli_optional_integer("--frames", given->frames, 1, MOST_FRAMES, &frames, error))
        return false;
    const char *out = given->out ? given->out : "fog";
    if (files_has_extension(out, ".gif") || files_has_extension(out, ".mp4"))
        return kit_bad_input(error, "the animation is a PNG: --out takes a folder or a .png name");
    if (!cli_spare_input(source, out, error)) return false;
    g_autoptr(kit_map) map = map_load(source, reading, error);
    g_autoptr(fog_film) film = map ? film_new(map, &def, error) : nullptr;
    if (!film) return false;
    fovkit_rect area = film_area(film);
    if (area.width < map->width || area.height < map->height)
        fprintf(stderr, "Showing %dx%d cells from %d,%d, as many as fit in %d pixels.\n",
                area.width, area.height, area.x, area.y, FILM_LARGEST_SIDE);

    const char *folder = files_has_extension(out, ".png") ? nullptr : out;
    g_autofree char *path = folder ? g_build_filename(folder, "fog.png", nullptr) : g_strdup(out);
    g_autoptr(image_animation) animation = image_animation_new((uint16_t)def.frames_per_second);
    if (!shoot(film, frames, animation, folder, error) ||
        !image_animation_write(animation, path, error))
        return false;
    printf("Wrote %s, an animation of %d frames%s\n", path, frames,
           folder ? ", and each frame beside it" : "");
    return true;
}

static bool run(GOptionContext *options, char ***argv, GError **error)
{
    typed given = {};
    const GOptionEntry entries[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &given.out,
         "A folder for fog.png and its frames (fog), or a .png for the animation alone", "PATH"},
        {"frames", 0, 0, G_OPTION_ARG_STRING, &given.frames, "How many frames (100)", "N"},
        {"fps", 0, 0, G_OPTION_ARG_STRING, &given.fps, "Frames a second (20)", "N"},
        {"scale", 0, 0, G_OPTION_ARG_STRING, &given.scale, "Pixels a cell", "N"},
        {"seed", 0, 0, G_OPTION_ARG_STRING, &given.seed, "Chooses the units' ways (0)", "N"},
        {"units", 0, 0, G_OPTION_ARG_STRING, &given.units, "Units that see, in blue", "N"},
        {"strangers", 0, 0, G_OPTION_ARG_STRING, &given.strangers,
         "Units that show only while they are seen, in red", "N"},
        {"radius", 0, 0, G_OPTION_ARG_STRING, &given.radius, "How far units see", "R"},
        {"algo", 0, 0, G_OPTION_ARG_STRING, &given.algorithm, "The algorithm (mesh)", "NAME"},
        {"cone", 0, 0, G_OPTION_ARG_STRING, &given.cone, "The angle that units see (360)",
         "DEGREES"},
        {"cells", 0, 0, G_OPTION_ARG_NONE, &given.cells,
         "Draw the cells of mesh and raycast, and not their polygons", nullptr},
        {"upsample", 0, 0, G_OPTION_ARG_STRING, &given.upsample,
         "Pixels a cell in the fog's image, 1 to 4 (4)", "N"},
        {"spread", 0, 0, G_OPTION_ARG_STRING, &given.spread, "The blur's spread, 0 to 4 (1)", "S"},
        {"explored", 0, 0, G_OPTION_ARG_STRING, &given.explored,
         "The brightness of what was seen before, 0 to 255 (80)", "N"},
        {"color", 0, 0, G_OPTION_ARG_STRING, &given.color, "The fog's colour (0c1020)", "RRGGBB"},
        {"fade", 0, 0, G_OPTION_ARG_STRING, &given.fade, "Seconds to reveal and to hide (0.25,0.5)",
         "S,S"},
        {0},
    };
    g_auto(map_options) reading = {};
    g_option_context_add_group(options, map_options_group(&reading));
    bool done = cli_parse(options, entries, argv, 1, 1, error) &&
                make_film(&given, **argv, &reading, error);
    for (const GOptionEntry *entry = entries; entry->long_name; entry++)
        if (entry->arg != G_OPTION_ARG_NONE) g_free(*(char **)entry->arg_data);
    return done;
}

const cli_command fog_command = {
    .name = "fog",
    .operands = "MAP",
    .summary = "Walk units over a map under fog of war, and write frames and an animation",
    .examples = "  fovkit fog data/keep.txt --out keep\n"
                "  fovkit fog data/hills.pgm --levels 4 --out hills.png\n"
                "  fovkit fog caves-256 --algo shadow --units 20 --cone 120 --out caves.png\n",
    .run = run,
};
