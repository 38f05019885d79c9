/* fovkit map: what was understood of a map, and the map in another format. */
#include <stdio.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/names.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "draw/draw.h"

enum {
    FORMAT_INFO,
    FORMAT_MASK,
    FORMAT_TEXT
};
static const char *const format_names[] = {"info", "mask", "text", nullptr};

/* The largest map that is drawn under its facts. */
constexpr int DRAWN_WIDTH = 100;
constexpr int DRAWN_HEIGHT = 50;

/* The map as text. `symbols` has the floor's character, the wall's and, if wanted, the viewer's. */
static GBytes *as_text(const kit_map *map, const char *symbols, GError **error)
{
    const size_t stride = (size_t)map->width + 1;
    char *text = g_try_malloc(stride * map->height);
    if (!text) {
        kit_ok(FOVKIT_ERROR_MEMORY, error);
        return nullptr;
    }
    for (int32_t y = 0; y < map->height; y++) {
        const uint8_t *walls = map_row(map, y);
        char *line = text + y * stride;
        for (size_t x = 0; x < stride - 1; x++)
            line[x] = symbols[walls[x]];
        line[stride - 1] = '\n';
    }
    const fovkit_point viewer = map->viewer;
    if (symbols[2] && map->has_viewer && !map_row(map, viewer.y)[viewer.x])
        text[viewer.y * stride + viewer.x] = symbols[2];
    return g_bytes_new_take(text, stride * map->height);
}

static bool print_text(const kit_map *map, const char *symbols, GError **error)
{
    g_autoptr(GBytes) text = as_text(map, symbols, error);
    if (text) fwrite(g_bytes_get_data(text, nullptr), 1, g_bytes_get_size(text), stdout);
    return text != nullptr;
}

static bool print_info(const kit_map *map, bool drawn, GError **error)
{
    size_t walls = map_wall_count(map);
    printf("name    %s\nformat  %s\nsize    %dx%d\nwalls   %zu of %zu cells (%.1f%%)\nrule    %s\n",
           map->name, map->format, map->width, map->height, walls, map_cells(map),
           100.0 * (double)walls / (double)map_cells(map), map->rule);
    if (map->levels) printf("levels  0 to %d\n", map->level_count - 1);
    if (map->has_viewer) printf("viewer  %d,%d\n", map->viewer.x, map->viewer.y);
    if (map->corner.x || map->corner.y)
        printf("origin  cell 0,0 is the file's %d,%d\n", map->corner.x, map->corner.y);
    if (!drawn || map->width > DRAWN_WIDTH || map->height > DRAWN_HEIGHT) return true;
    putchar('\n');
    return print_text(map, ".#@", error);
}

/* Black walls on white, a pixel a cell, which reads back as the same walls. */
static bool write_png(const kit_map *map, const char *path, GError **error)
{
    g_autoptr(fovkit_image) image = image_new(map->width, map->height, FOVKIT_FORMAT_GRAY, error);
    for (size_t i = 0; image && i < map_cells(map); i++)
        image->pixels[i] = map->walls[i] ? 0 : 255;
    return image && image_write(image, path, error);
}

static bool write_picture(const kit_map *map, int32_t scale, const char *path, GError **error)
{
    fovkit_view_def viewer = fovkit_view_def_default();
    viewer.origin = map->viewer;
    const draw_def picture = {
        .map = map, .viewer = map->has_viewer ? &viewer : nullptr, .scale = scale};
    g_autoptr(fovkit_context) context = nullptr;
    return kit_ok(fovkit_context_create(nullptr, &context), error) &&
           draw_file(context, &picture, path, error);
}

static bool write_file(const kit_map *map, int32_t scale, const char *path, GError **error)
{
    if (scale || files_has_extension(path, ".svg")) return write_picture(map, scale, path, error);
    if (files_has_extension(path, ".png")) return write_png(map, path, error);
    if (!files_has_extension(path, ".txt"))
        return kit_bad_input(error, "--out takes a name that ends in .txt, .png or .svg");
    g_autoptr(GBytes) text = as_text(map, ".#@", error);
    return text && files_write(path, text, error);
}

static bool run(GOptionContext *options, char ***argv, GError **error)
{
    g_autofree char *format_name = nullptr, *out = nullptr, *scale_text = nullptr;
    const GOptionEntry entries[] = {
        {"format", 0, 0, G_OPTION_ARG_STRING, &format_name,
         "Print info (the default), a mask of 1 for wall and 0 for floor, or text", "FORMAT"},
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &out,
         "Convert to .txt or to .png (black walls, a pixel a cell), or draw as .svg", "FILE"},
        {"scale", 0, 0, G_OPTION_ARG_STRING, &scale_text,
         "Make --out a picture in colour, with N pixels a cell", "N"},
        {0},
    };
    g_auto(map_options) reading = {};
    g_option_context_add_group(options, map_options_group(&reading));
    int format = FORMAT_INFO;
    int32_t scale = 0;
    if (!cli_parse(options, entries, argv, 1, 1, error) ||
        (format_name && !names_find("format", format_names, format_name, &format, error)) ||
        !cli_optional_integer("--scale", scale_text, 1, DRAW_MAX_SCALE, &scale, error) ||
        !cli_spare_input(**argv, out, error))
        return false;
    if (scale && !out) return kit_bad_input(error, "--scale needs --out");
    g_autoptr(kit_map) map = map_load(**argv, &reading, error);
    if (!map || (out && !write_file(map, scale, out, error))) return false;
    if (format == FORMAT_INFO) return print_info(map, !out, error);
    return print_text(map, format == FORMAT_MASK ? "01" : ".#@", error);
}

const cli_command map_command = {
    .name = "map",
    .operands = "MAP",
    .summary = "Show how a map is understood, draw it, or convert it",
    .examples = "  fovkit map data/keep.txt\n"
                "  fovkit map level.tmx --layer Walls --out level.txt\n"
                "  fovkit map caves-256 --out caves.png --scale 3\n",
    .run = run,
};
