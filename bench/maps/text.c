/* Maps drawn in ASCII or UTF-8 text: a character is a cell. */
#include <string.h>

#include "maps/lines.h"

typedef struct wall_set {
    uint8_t ascii[128];
    gunichar *all; /* ends with 0 */
} wall_set;

/* Where the rows are, once blank lines at either end are left out. */
typedef struct layout {
    map_lines before; /* the next line is the first row */
    size_t width, height;
} layout;

static bool is_plain_ascii(map_text line)
{
    uint8_t odd = 0;
    for (const char *c = line.start; c < line.end; c++)
        odd |= (signed char)*c <= 0;
    return !odd;
}

static size_t count_characters(map_text line)
{
    size_t count = 0;
    for (const char *c = line.start; c < line.end; c++)
        count += (*c & 0xc0) != 0x80;
    return count;
}

static bool measure_width(map_text text, size_t *width, GError **error)
{
    *width = 0;
    for (map_lines lines = lines_of(text); lines_next_filled(&lines);) {
        size_t count = text_length(lines.line);
        if (!is_plain_ascii(lines.line)) {
            if (!g_utf8_validate_len(lines.line.start, count, nullptr))
                return lines_fail(&lines, error, "not UTF-8 text, nor any other format of map");
            count = count_characters(lines.line);
        }
        if (count > FOVKIT_MAX_SIDE)
            return lines_fail(&lines, error, "%zu cells are past the limit of %d a side", count,
                              FOVKIT_MAX_SIDE);
        *width = MAX(*width, count);
    }
    return *width > 0 || kit_bad_input(error, "the file holds only blank lines");
}

/* White space as wide as the map is a row of floor, drawn with spaces. */
static bool is_blank(map_text line, size_t width)
{
    return text_length(line) != width && text_length(text_trim(line)) == 0;
}

static bool measure(map_text text, layout *rows, GError **error)
{
    if (!measure_width(text, &rows->width, error)) return false;
    map_lines lines = lines_of(text);
    rows->before = lines;
    rows->height = 0;
    while (lines_next(&lines)) {
        if (!is_blank(lines.line, rows->width))
            rows->height = lines.number - rows->before.number;
        else if (rows->height == 0)
            rows->before = lines;
        if (rows->height > FOVKIT_MAX_SIDE)
            return lines_fail(&lines, error, "past the limit of %d rows", FOVKIT_MAX_SIDE);
    }
    return true;
}

static bool is_wall(const wall_set *walls, gunichar character)
{
    if (character < G_N_ELEMENTS(walls->ascii)) return walls->ascii[character];
    const gunichar *wall = walls->all;
    while (*wall && *wall != character)
        wall++;
    return *wall != 0;
}

static void read_row(map_text line, const wall_set *walls, uint8_t *row, size_t width)
{
    if (is_plain_ascii(line)) {
        /* Only a line of white space can be longer than the map is wide. */
        for (size_t x = 0, count = MIN(text_length(line), width); x < count; x++)
            row[x] = walls->ascii[(uint8_t)line.start[x]];
        return;
    }
    for (const char *c = line.start; c < line.end; c = g_utf8_next_char(c))
        *row++ = is_wall(walls, *c & 0x80 ? g_utf8_get_char(c) : (gunichar)*c);
}

static void find_viewer(kit_map *map, map_lines lines)
{
    const char *mark = memchr(lines.rest.start, '@', text_length(lines.rest));
    if (!mark || memchr(mark + 1, '@', (size_t)(lines.rest.end - mark - 1))) return;
    while (lines_next(&lines) && lines.line.end <= mark)
        map->viewer.y++;
    map->viewer.x = (int32_t)count_characters((map_text){lines.line.start, mark});
    map->has_viewer = true;
}

/* Whether anything is drawn but the usual floor and the viewer. */
static bool has_symbols(map_text text)
{
    for (const char *c = text.start; c < text.end; c++)
        if (*c != '.' && *c != '@' && !g_ascii_isspace(*c)) return true;
    return false;
}

kit_map *map_read_text(const map_file *file, GError **error)
{
    layout rows;
    if (!measure(file->text, &rows, error)) return nullptr;
    kit_map *map = map_new((int64_t)rows.width, (int64_t)rows.height, error);
    if (!map) return nullptr;

    const char *characters = file->options->walls ? file->options->walls : "#";
    g_autofree gunichar *all = g_utf8_to_ucs4_fast(characters, -1, nullptr);
    wall_set walls = {.all = all};
    for (const gunichar *wall = all; *wall; wall++)
        if (*wall < G_N_ELEMENTS(walls.ascii)) walls.ascii[*wall] = 1;

    map_lines lines = rows.before;
    for (int32_t y = 0; y < map->height && lines_next(&lines); y++)
        read_row(lines.line, &walls, map_row(map, y), rows.width);
    if (!walls.ascii['@']) find_viewer(map, rows.before);
    if (!memchr(map->walls, 1, map_cells(map)) && has_symbols(file->text))
        map_note(file->path,
                 "it has none of the characters '%s', and so no walls; --walls names them",
                 characters);
    map->rule = g_strdup_printf("the characters '%s'", characters);
    return map;
}
