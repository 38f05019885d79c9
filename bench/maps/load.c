/* From a path to a map: the file's bytes, their format, and that format's reader. */
#include <string.h>

#include "base/files.h"
#include "maps/lines.h"

GQuark map_error_quark()
{
    return g_quark_from_static_string("fovkit-map-error");
}

/* The options that only some formats take. */
enum {
    WALLS = 1,
    PIXELS = 2,
    TILES = 4,
    LAYERS = 8
};

typedef struct map_format {
    const char *name;
    const char *extensions[4];
    map_reader *read;
    unsigned options;
} map_format;

enum {
    TEXT,
    MOVING_AI,
    CSV,
    PNG,
    NETPBM,
    TILED
};

static const map_format formats[] = {
    [TEXT] = {"text", {".txt", ".ascii", ".asc"}, map_read_text, WALLS},
    [MOVING_AI] = {"Moving AI", {".map"}, map_read_movingai, WALLS},
    [CSV] = {"CSV", {".csv", ".tsv"}, map_read_csv, TILES},
    [PNG] = {"PNG", {".png"}, map_read_png, PIXELS},
    [NETPBM] = {"Netpbm", {".pbm", ".pgm", ".ppm", ".pnm"}, map_read_netpbm, PIXELS},
    [TILED] = {"Tiled", {".tmx", ".tmj", ".json"}, map_read_tiled, TILES | LAYERS},
};

static const map_format *format_by_extension(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        for (size_t j = 0; j < G_N_ELEMENTS(formats[i].extensions) && formats[i].extensions[j]; j++)
            if (files_has_extension(path, formats[i].extensions[j])) return &formats[i];
    return nullptr;
}

bool map_has_extension(const char *path)
{
    return format_by_extension(path) != nullptr;
}

static bool has_movingai_header(map_text text)
{
    map_lines lines = lines_of(text);
    for (int i = 0; i < 8 && lines_next_filled(&lines); i++)
        if (text_starts_with(text_trim(lines.line), "type octile")) return true;
    return false;
}

static bool has_netpbm_header(map_text text)
{
    return text_length(text) > 2 && text.start[0] == 'P' && text.start[1] >= '1' &&
           text.start[1] <= '6' && g_ascii_isspace(text.start[2]);
}

static bool has_tiled_header(map_text text)
{
    text = text_trim(text);
    if (text_starts_with(text, "<?xml") || text_starts_with(text, "<map ")) return true;
    return text_starts_with(text, "{") &&
           text_starts_with(text_trim((map_text){text.start + 1, text.end}), "\"");
}

/* An extension decides, but for .txt and .map, which many formats use. Then the contents do. */
static const map_format *choose_format(const map_file *file)
{
    const map_text text = file->text;
    const map_format *named = format_by_extension(file->path);
    if (text_starts_with(text, "\x89PNG")) return &formats[PNG];
    if (named && named != &formats[TEXT] && named != &formats[MOVING_AI]) return named;
    if (has_movingai_header(text)) return &formats[MOVING_AI];
    if (has_netpbm_header(text)) return &formats[NETPBM];
    if (has_tiled_header(text)) return &formats[TILED];
    if (file->options->walls || memchr(text.start, '#', text_length(text))) return &formats[TEXT];
    if (map_looks_like_csv(text)) return &formats[CSV];
    return named ? named : &formats[TEXT];
}

bool map_needs_option(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(MAP_ERROR, MAP_ERROR_NEEDS_OPTION, format, arguments));
    va_end(arguments);
    return false;
}

void map_note(const char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *name = g_filename_display_name(path);
    g_printerr("fovkit: note: %s: %s\n", name, note);
}

static void note_idle_options(const map_file *file, const map_format *format)
{
    const map_options *given = file->options;
    const struct {
        const char *name;
        bool given;
        unsigned kind;
    } options[] = {
        {"--walls", given->walls, WALLS},    {"--threshold", given->threshold, PIXELS},
        {"--levels", given->levels, PIXELS}, {"--wall-tiles", given->wall_tiles, TILES},
        {"--layer", given->layer, LAYERS},   {"--wall-property", given->wall_property, LAYERS},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        if (options[i].given && !(format->options & options[i].kind))
            map_note(file->path, "%s does not apply to a %s map", options[i].name, format->name);
}

static void invert(kit_map *map)
{
    for (size_t i = 0, count = map_cells(map); i < count; i++)
        map->walls[i] ^= 1;
    g_autofree char *rule = map->rule;
    map->rule = g_strconcat("all but ", rule, nullptr);
}

static char *stem_of(const char *path)
{
    char *stem = g_filename_display_basename(path);
    char *dot = strrchr(stem, '.');
    if (dot && dot != stem) *dot = '\0';
    for (char *c = stem; *c; c++)
        if (g_ascii_iscntrl(*c)) *c = '_';
    return stem;
}

static kit_map *read_contents(map_file *file, GError **error)
{
    if (text_length(file->text) == 0) {
        kit_bad_input(error, "the file is empty");
        return nullptr;
    }
    const map_format *format = choose_format(file);
    kit_map *map = format->read(file, error);
    if (!map) return nullptr;
    note_idle_options(file, format);
    /* Images turn their own rule round, since transparency is floor either way. */
    if (file->options->invert && !(format->options & PIXELS)) invert(map);
    map->format = format->name;
    map->name = stem_of(file->path);
    return map;
}

/* Not g_convert, which needs modules that a static build lacks. */
static char *from_utf16(map_text text, GError **error)
{
    const uint8_t *bytes = (const uint8_t *)text.start;
    const size_t high = bytes[0] == 0xff, count = text_length(text) / 2 - 1;
    gunichar2 *units = g_new(gunichar2, count + 1);
    for (size_t i = 0; i < count; i++)
        units[i] = (gunichar2)(bytes[2 * i + 2 + high] << 8 | bytes[2 * i + 3 - high]);
    glong taken = 0;
    char *converted = g_utf16_to_utf8(units, (glong)count, &taken, nullptr, nullptr);
    g_free(units);
    if (converted && 2 * (size_t)taken + 2 == text_length(text)) return converted;
    g_free(converted);
    kit_bad_input(error, "the file starts as UTF-16 text, but is not");
    return nullptr;
}

kit_map *map_read(const char *path, GBytes *bytes, const map_options *options, GError **error)
{
    static const map_options defaults;
    map_file file = {path, text_of(bytes), options ? options : &defaults};

    g_autofree char *converted = nullptr;
    if (text_starts_with(file.text, "\xff\xfe") || text_starts_with(file.text, "\xfe\xff")) {
        converted = from_utf16(file.text, error);
        if (!converted) return nullptr;
        file.text = (map_text){converted, converted + strlen(converted)};
    }
    return read_contents(&file, error);
}

kit_map *map_load(const char *source, const map_options *options, GError **error)
{
    kit_map *map = nullptr;
    if (!strpbrk(source, "./") && !g_file_test(source, G_FILE_TEST_EXISTS)) {
        map = map_generate(source, options ? (uint32_t)options->seed : 0, error);
        if (!map) g_prefix_error(error, "no such file; ");
    } else {
        g_autoptr(GBytes) bytes = files_read(source, error);
        if (bytes) map = map_read(source, bytes, options, error);
    }
    if (!map) files_blame(error, source);
    return map;
}
