/* The command-line options that say how to read a map. */
#include <fovkit/fog.h>

#include "maps/reader.h"

static bool parse_number(const char *option, const char *text, int32_t low, int32_t high,
                         int32_t *value, GError **error)
{
    gint64 number;
    if (!g_ascii_string_to_signed(text, 10, low, high, &number, nullptr))
        return kit_bad_input(error, "%s is from %d to %d, not '%s'", option, low, high, text);
    *value = (int32_t)number;
    return true;
}

static gboolean set_threshold(const char *option, const char *text, void *options, GError **error)
{
    return parse_number(option, text, 1, 255, &((map_options *)options)->threshold, error);
}

static gboolean set_levels(const char *option, const char *text, void *options, GError **error)
{
    return parse_number(option, text, 1, FOVKIT_MAX_LEVEL + 1, &((map_options *)options)->levels,
                        error);
}

static gboolean set_seed(const char *option, const char *text, void *options, GError **error)
{
    return parse_number(option, text, 0, INT32_MAX, &((map_options *)options)->seed, error);
}

static bool parse_range(const char *text, map_tile_range *range)
{
    g_auto(GStrv) ends = g_strsplit(text, "-", 2);
    guint64 first, last;
    if (!ends[0] ||
        !g_ascii_string_to_unsigned(g_strstrip(ends[0]), 10, 0, UINT32_MAX, &first, nullptr))
        return false;
    last = first;
    if (ends[1] &&
        !g_ascii_string_to_unsigned(g_strstrip(ends[1]), 10, first, UINT32_MAX, &last, nullptr))
        return false;
    *range = (map_tile_range){(uint32_t)first, (uint32_t)last};
    return true;
}

static gboolean add_wall_tiles(const char *option, const char *text, void *data, GError **error)
{
    map_options *options = data;
    if (!options->wall_tiles)
        options->wall_tiles = g_array_new(false, false, sizeof(map_tile_range));
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    bool good = *parts != nullptr;
    for (char **part = parts; good && *part; part++) {
        map_tile_range range;
        good = parse_range(*part, &range);
        if (good) g_array_append_val(options->wall_tiles, range);
    }
    return good || kit_bad_input(error, "%s takes ids and ranges such as 3,7,12-15, not '%s'",
                                 option, text);
}

/* GLib wants a function as an object pointer, which POSIX allows and ISO C does not. */
#define PARSER(function) (G_GNUC_EXTENSION(void *)(function))

GOptionGroup *map_options_group(map_options *options)
{
    const GOptionEntry entries[] = {
        {"walls", 0, G_OPTION_FLAG_IN_MAIN, G_OPTION_ARG_STRING, &options->walls,
         "Text maps: the characters that are walls (#; @OT for Moving AI)", "CHARS"},
        {"threshold", 0, G_OPTION_FLAG_IN_MAIN, G_OPTION_ARG_CALLBACK, PARSER(set_threshold),
         "Image maps: pixels darker than this, 1 to 255, are walls (128)", "N"},
        {"levels", 0, G_OPTION_FLAG_IN_MAIN, G_OPTION_ARG_CALLBACK, PARSER(set_levels),
         "Image maps: read a heightmap of N levels", "N"},
        {"invert", 0, G_OPTION_FLAG_IN_MAIN, G_OPTION_ARG_NONE, &options->invert,
         "Swap the walls and floor of a map file", nullptr},
        {"layer", 0, G_OPTION_FLAG_IN_MAIN, G_OPTION_ARG_STRING, &options->layer,
         "Tiled maps: the tile layer to read", "NAME"},
        {"wall-tiles", 0, G_OPTION_FLAG_IN_MAIN, G_OPTION_ARG_CALLBACK, PARSER(add_wall_tiles),
         "Tiled and CSV maps: the tiles that are walls, such as 3,7,12-15", "IDS"},
        {"wall-property", 0, G_OPTION_FLAG_IN_MAIN, G_OPTION_ARG_STRING, &options->wall_property,
         "Tiled maps: tiles with this property are walls", "NAME"},
        {"map-seed", 0, G_OPTION_FLAG_IN_MAIN, G_OPTION_ARG_CALLBACK, PARSER(set_seed),
         "Generated maps: the seed (0)", "N"},
        {0},
    };
    GOptionGroup *group =
        g_option_group_new("maps", "Map options:", "Show map options", options, nullptr);
    g_option_group_add_entries(group, entries);
    return group;
}

void map_options_clear(map_options *options)
{
    g_free(options->walls);
    g_free(options->layer);
    g_free(options->wall_property);
    if (options->wall_tiles) g_array_unref(options->wall_tiles);
    *options = (map_options){};
}

bool map_is_wall_tile(const map_options *options, uint32_t id)
{
    for (unsigned i = 0; options->wall_tiles && i < options->wall_tiles->len; i++) {
        map_tile_range range = g_array_index(options->wall_tiles, map_tile_range, i);
        if (id >= range.first && id <= range.last) return true;
    }
    return false;
}
