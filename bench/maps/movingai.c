/* The maps of Nathan Sturtevant's Moving AI benchmarks: a header, then a letter for each cell.
 *
 * In `type octile-corner` the header counts corners, so the map is one cell smaller each way. A
 * grid of digits, the corners' heights, comes before a grid of letters of the same size.
 */
#include <string.h>

#include "maps/lines.h"

typedef struct header {
    gint64 width, height;
    bool corners;
} header;

static bool read_side(const map_lines *lines, const char *key, const char *value, gint64 *side,
                      GError **error)
{
    return g_ascii_string_to_signed(value, 10, 1, FOVKIT_MAX_SIDE, side, nullptr) ||
           lines_fail(lines, error, "the %s is '%s', and must be from 1 to the limit of %d", key,
                      value, FOVKIT_MAX_SIDE);
}

static bool read_field(const map_lines *lines, char *line, header *head, GError **error)
{
    char *value = line + strcspn(line, " ");
    if (*value) *value++ = '\0';
    g_strchug(value);
    if (g_ascii_strcasecmp(line, "width") == 0)
        return read_side(lines, "width", value, &head->width, error);
    if (g_ascii_strcasecmp(line, "height") == 0)
        return read_side(lines, "height", value, &head->height, error);
    if (g_ascii_strcasecmp(line, "type") != 0)
        return lines_fail(lines, error,
                          "a Moving AI header has 'type', 'height', 'width' and 'map', not '%s'",
                          line);
    head->corners = g_ascii_strcasecmp(value, "octile-corner") == 0;
    return head->corners || g_ascii_strcasecmp(value, "octile") == 0 ||
           lines_fail(lines, error, "unknown type '%s'; known: octile, octile-corner", value);
}

static bool read_header(map_lines *lines, header *head, GError **error)
{
    while (lines_next_filled(lines)) {
        g_autofree char *line = text_excerpt(text_trim(lines->line));
        if (g_ascii_strcasecmp(line, "map") == 0)
            return (head->width && head->height) ||
                   lines_fail(lines, error, "the header gives no %s",
                              head->width ? "height" : "width");
        if (!read_field(lines, line, head, error)) return false;
    }
    return lines_fail(lines, error, "the file ends within its header");
}

static bool all_between(map_text row, char low, char high)
{
    uint8_t outside = 0;
    for (const char *c = row.start; c < row.end; c++)
        outside |= (uint8_t)(*c - low) > (uint8_t)(high - low);
    return !outside;
}

/* Finds where each row of a grid starts, so that nothing is allocated for rows that are absent. */
static bool find_rows(map_lines *lines, const header *head, bool heights, GPtrArray *rows,
                      GError **error)
{
    for (int y = 0; y < head->height; y++) {
        if (!lines_next_filled(lines))
            return lines_fail(lines, error, "the file ends after %d of its %d rows", y,
                              (int)head->height);
        map_text row = text_trim(lines->line);
        if (heights ? !all_between(row, '0', '9') : !all_between(row, '!', '~'))
            return lines_fail(lines, error, "a character is not a %s",
                              heights ? "height from 0 to 9" : "kind of terrain");
        if (text_length(row) != (size_t)head->width)
            return lines_fail(lines, error, "the row has %zu cells, and the header says %d",
                              text_length(row), (int)head->width);
        g_ptr_array_add(rows, (char *)row.start);
    }
    return true;
}

static void read_walls(kit_map *map, const GPtrArray *rows, const char *letters)
{
    uint8_t is_wall[256] = {};
    for (const char *c = letters; *c; c++)
        is_wall[(uint8_t)g_ascii_toupper(*c)] = is_wall[(uint8_t)g_ascii_tolower(*c)] = 1;
    for (int32_t y = 0; y < map->height; y++) {
        const uint8_t *from = rows->pdata[y];
        uint8_t *row = map_row(map, y);
        for (int32_t x = 0, width = map->width; x < width; x++)
            row[x] = is_wall[from[x]];
    }
    map->rule = g_strdup_printf("the characters '%s'", letters);
}

/* A cell is as high as its lowest corner, so a slope belongs to the ground below it. */
static bool read_levels(kit_map *map, const GPtrArray *heights, GError **error)
{
    uint8_t *level = map->levels = map_new_plane(map, error);
    if (!level) return false;
    const char *const *rows = (const char *const *)heights->pdata;
    for (int32_t y = 0; y < map->height; y++)
        for (int32_t x = 0; x < map->width; x++, level++) {
            int upper = MIN(rows[y][x], rows[y][x + 1]);
            int lower = MIN(rows[y + 1][x], rows[y + 1][x + 1]);
            *level = (uint8_t)(MIN(upper, lower) - '0');
            map->level_count = MAX(map->level_count, *level + 1);
        }
    return true;
}

kit_map *map_read_movingai(const map_file *file, GError **error)
{
    map_lines lines = lines_of(file->text);
    header head = {};
    if (!read_header(&lines, &head, error)) return nullptr;
    g_autoptr(GPtrArray) heights = g_ptr_array_new(), terrain = g_ptr_array_new();
    if (head.corners && !find_rows(&lines, &head, true, heights, error)) return nullptr;
    if (!find_rows(&lines, &head, false, terrain, error)) return nullptr;
    if (lines_next_filled(&lines)) {
        lines_fail(&lines, error, "more rows than the %d that the header says", (int)head.height);
        return nullptr;
    }
    g_autoptr(kit_map) map = map_new(head.width - head.corners, head.height - head.corners, error);
    if (!map || (head.corners && !read_levels(map, heights, error))) return nullptr;
    read_walls(map, terrain, file->options->walls ? file->options->walls : "@OT");
    return g_steal_pointer(&map);
}
