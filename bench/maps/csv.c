/* Grids of numbers, with commas, semicolons or tabs between them. */
#include <math.h>
#include <string.h>

#include "maps/lines.h"

typedef enum field_kind {
    FIELD_EMPTY,
    FIELD_NUMBER,
    FIELD_OTHER
} field_kind;

/* What a cell holds until the whole file has shown whether 0 is floor or a tile. */
enum {
    CELL_FLOOR,
    CELL_WALL,
    CELL_ZERO
};

typedef struct table {
    map_lines before; /* the next line is the first row */
    char separator;
    size_t width, height;
    bool has_minus_one;
} table;

static field_kind parse_any(map_text field, double *value)
{
    field = text_trim(field);
    if (text_length(field) >= 2 && *field.start == '"' && field.end[-1] == '"')
        field = text_trim((map_text){field.start + 1, field.end - 1});
    size_t length = text_length(field);
    if (length == 0) return FIELD_EMPTY;
    char digits[64], *end;
    if (length >= sizeof digits) return FIELD_OTHER;
    for (size_t i = 0; i < length; i++)
        digits[i] = field.start[i] == ',' ? '.' : field.start[i];
    digits[length] = '\0';
    *value = g_ascii_strtod(digits, &end);
    return end == digits + length && isfinite(*value) ? FIELD_NUMBER : FIELD_OTHER;
}

/* Whole numbers, as 7, -1, "7" or 1.0, are nearly all there is. Returns the end of such a field,
 * or nullptr for any other. */
static inline const char *parse_whole(map_text rest, char separator, int64_t *value)
{
    const char *c = rest.start, *end = rest.end;
    if (end - c > 1 && c[1] == separator && (uint8_t)(*c - '0') < 10) {
        *value = *c - '0';
        return c + 1;
    }
    while (c < end && *c == ' ')
        c++;
    const bool quoted = c < end && *c == '"';
    c += quoted;
    const bool negative = c < end && *c == '-';
    const char *first = c += negative;
    uint64_t number = 0;
    for (; c < end && (uint8_t)(*c - '0') < 10; c++)
        number = number * 10 + (uint8_t)(*c - '0');
    if (c == first || c - first > 15) return nullptr;
    if (c < end && *c == '.')
        for (c++; c < end && *c == '0';)
            c++;
    if (quoted && (c == end || *c != '"')) return nullptr;
    c += quoted;
    *value = negative ? -(int64_t)number : (int64_t)number;
    return c == end || *c == separator ? c : nullptr;
}

static map_text first_field(map_text rest, char separator)
{
    const char *c = rest.start;
    while (c < rest.end && *c != separator)
        c++;
    return (map_text){rest.start, c};
}

/* Where semicolons or tabs part the fields, a comma is a decimal point. */
static char separator_of(map_text line)
{
    for (const char *separator = ";\t"; *separator; separator++)
        if (memchr(line.start, *separator, text_length(line))) return *separator;
    return ',';
}

typedef struct census {
    size_t fields[FIELD_OTHER + 1];
    bool counts_up; /* each number is one more than the last */
} census;

static census take_census(map_text line)
{
    const char separator = separator_of(line);
    census result = {.counts_up = true};
    for (double value = 0, last = 0;; line.start++) {
        const map_text field = first_field(line, separator);
        const field_kind kind = parse_any(field, &value);
        line.start = field.end;
        if (kind == FIELD_NUMBER) {
            result.counts_up &= result.fields[kind] == 0 || value == last + 1;
            last = value;
        }
        result.fields[kind]++;
        if (line.start == line.end) return result;
    }
}

bool map_looks_like_csv(map_text text)
{
    map_lines lines = lines_of(text);
    if (!lines_next_filled(&lines)) return false;
    census first = take_census(lines.line);
    return first.fields[FIELD_NUMBER] > 1 && first.fields[FIELD_OTHER] == 0;
}

/* A line of tabs is not blank, but a row of empty cells. */
static bool is_blank(map_text line)
{
    return text_length(text_trim(line)) == 0 && !memchr(line.start, '\t', text_length(line));
}

/* Titles and headers are the lines with words and no number, above the first that has a number.
 * The empty rows that follow one go with it. */
static bool find_first_row(const map_file *file, table *grid, GError **error)
{
    map_lines lines = grid->before = lines_of(file->text);
    bool titled = false, started = false;
    while (lines_next(&lines)) {
        census line = take_census(lines.line);
        if (line.fields[FIELD_NUMBER] > 0) {
            grid->separator = separator_of(lines.line);
            if (titled)
                map_note(file->path, "skipped the title or header, to line %zu",
                         grid->before.number);
            if (line.counts_up && line.fields[FIELD_NUMBER] > 3)
                map_note(file->path, "line %zu counts up like a header, but is read as cells",
                         lines.number);
            return true;
        }
        titled |= line.fields[FIELD_OTHER] > 0;
        if (!is_blank(lines.line)) grid->separator = separator_of(lines.line);
        if (titled || (!started && is_blank(lines.line)))
            grid->before = lines;
        else
            started = true;
    }
    if (started && !titled) return true;
    return kit_bad_input(error, "no line holds numbers with commas, semicolons or tabs between");
}

static size_t count_fields(map_text line, char separator)
{
    size_t count = 1;
    for (const char *c = line.start; c < line.end;) {
        uint8_t part = 0; /* a byte, so that the loop vectorises well */
        for (const char *stop = c + MIN(line.end - c, 240); c < stop; c++)
            part = (uint8_t)(part + (*c == separator));
        count += part;
    }
    return count;
}

static bool ends_empty(map_text line, char separator)
{
    while (line.end > line.start && line.end[-1] == ' ')
        line.end--;
    return line.end > line.start && line.end[-1] == separator;
}

/* A separator that ends a line may or may not have an empty cell after it, so each row allows one
 * or two widths. The map takes the least width that every row allows. */
static bool measure(table *grid, GError **error)
{
    size_t least = 1, most = SIZE_MAX;
    for (map_lines lines = grid->before; lines_next(&lines);) {
        if (is_blank(lines.line)) continue;
        size_t fields = count_fields(lines.line, grid->separator);
        size_t filled = fields - ends_empty(lines.line, grid->separator);
        if (filled > FOVKIT_MAX_SIDE || lines.number - grid->before.number > FOVKIT_MAX_SIDE)
            return lines_fail(&lines, error, "past the limit of %d cells a side", FOVKIT_MAX_SIDE);
        if (fields < least || filled > most)
            return lines_fail(&lines, error,
                              "the row has %zu cells, where the first, on line %zu, has %zu",
                              filled, grid->before.number + 1, least);
        least = MAX(least, filled);
        most = MIN(most, fields);
        if (least > 1 && lines.number - grid->before.number > grid->height + 1)
            return lines_fail(&lines, error, "a blank line parts this row from those above");
        grid->height = lines.number - grid->before.number;
    }
    grid->width = least;
    return true;
}

/* Tiled exports a flipped tile with its flip bits, as a signed number. */
static inline uint8_t classify(const map_options *by_list, int64_t value)
{
    if (!by_list) return (uint8_t)((value != -1) + (value == 0));
    return value != -1 && value >= INT32_MIN && value <= UINT32_MAX &&
           map_is_wall_tile(by_list, (uint32_t)value & MAP_TILE_ID_MASK);
}

/* A fraction, or a number too large to be an id, is only ever "not 0". */
static int64_t as_whole(double value)
{
    return value == floor(value) && fabs(value) <= UINT32_MAX ? (int64_t)value : INT64_MAX;
}

static bool read_row(const map_lines *lines, table *grid, const map_options *options, uint8_t *row,
                     GError **error)
{
    map_text rest = lines->line;
    const char separator = grid->separator;
    const map_options *by_list = options->wall_tiles ? options : nullptr;
    bool has_minus_one = false;
    for (size_t x = 0, width = grid->width; x < width; x++) {
        int64_t value;
        field_kind kind = FIELD_NUMBER;
        const char *end = parse_whole(rest, separator, &value);
        if (!end) {
            const map_text field = first_field(rest, separator);
            double real = 0;
            kind = field.start == field.end ? FIELD_EMPTY : parse_any(field, &real);
            if (kind == FIELD_OTHER) {
                g_autofree char *text = text_excerpt(field);
                return lines_fail(lines, error, "'%s', in column %zu, is not a number", text,
                                  x + 1);
            }
            value = as_whole(real);
            end = field.end;
        }
        has_minus_one |= value == -1;
        row[x] = kind == FIELD_NUMBER ? classify(by_list, value) : CELL_FLOOR;
        rest.start = end < rest.end ? end + 1 : end;
    }
    grid->has_minus_one |= has_minus_one;
    return true;
}

static void settle_zeros(kit_map *map, bool are_walls)
{
    uint8_t *cells = map->walls;
    for (size_t i = 0, count = map_cells(map); i < count; i++)
        cells[i] = cells[i] == CELL_ZERO ? are_walls : cells[i];
}

kit_map *map_read_csv(const map_file *file, GError **error)
{
    table grid = {};
    if (!find_first_row(file, &grid, error) || !measure(&grid, error)) return nullptr;
    g_autoptr(kit_map) map = map_new((int64_t)grid.width, (int64_t)grid.height, error);
    if (!map) return nullptr;
    map_lines lines = grid.before;
    for (int32_t y = 0; y < map->height && lines_next(&lines); y++)
        if (!read_row(&lines, &grid, file->options, map_row(map, y), error)) return nullptr;
    settle_zeros(map, grid.has_minus_one);
    if (take_census(lines.line).fields[FIELD_NUMBER] == 0)
        map_note(file->path, "the last row, on line %zu, is empty and read as floor", lines.number);

    if (file->options->wall_tiles)
        map->rule = g_strdup("the numbers in --wall-tiles");
    else if (map_is_solid(map) && !file->options->invert) {
        map_needs_option(error, "every cell is a wall, as none is 0, -1 or empty; "
                                "name the wall numbers with --wall-tiles");
        return nullptr;
    } else
        map->rule = g_strdup(grid.has_minus_one ? "any number but -1" : "any number but 0");
    return g_steal_pointer(&map);
}
