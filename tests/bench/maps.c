#include "bench/maps.h"

#include <locale.h>
#include <stdio.h>

static kit_map *try_load(const char *line, const void *data, size_t size, GError **error)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    g_auto(GStrv) words = nullptr;
    g_auto(map_options) options = {};
    g_autoptr(GOptionContext) parser = g_option_context_new(nullptr);
    g_option_context_add_group(parser, map_options_group(&options));
    assert_true(g_shell_parse_argv(line, nullptr, &words, nullptr));
    assert_true(g_option_context_parse_strv(parser, &words, nullptr));
    FILE *file = fopen(words[0], "wb");
    assert_true(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
    kit_map *map = map_load(words[0], &options, error);
    if (!map) assert_true(g_str_has_prefix((*error)->message, words[0]));
    return map;
}

kit_map *load_bytes(const char *line, const void *data, size_t size)
{
    g_autoptr(GError) error = nullptr;
    kit_map *map = try_load(line, data, size, &error);
    if (!map) fail_msg("%s", error->message);
    return map;
}

void assert_walls(const kit_map *map, const char *rows)
{
    g_autoptr(GString) drawn = g_string_new(nullptr);
    for (size_t i = 0; i < map_cells(map); i++) {
        if (i > 0 && i % map->width == 0) g_string_append_c(drawn, '/');
        g_string_append_c(drawn, ".#?"[MIN(map->walls[i], 2)]);
    }
    assert_string_equal(drawn->str, rows);
}

void assert_reads(const char *line, const void *data, size_t size, const char *rows)
{
    g_autoptr(kit_map) map = load_bytes(line, data, size);
    assert_walls(map, rows);
}

void assert_unread(const char *line, const void *data, size_t size, const char *cause)
{
    g_autoptr(GError) error = nullptr;
    g_autoptr(kit_map) map = try_load(line, data, size, &error);
    if (map) fail_msg("%s was read, where '%s' was expected", line, cause);
    assert_contains(error ? error->message : "", cause);
}
