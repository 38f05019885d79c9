/* Seeded maps. Every feature has a fixed size in cells, so a larger map is more of the same. */
#include <string.h>

#include "base/names.h"
#include "maps/map.h"

static int32_t between(GRand *random, int32_t low, int32_t high)
{
    return g_rand_int_range(random, low, high + 1);
}

/* Paints the rectangle that has two cells as opposite corners. */
static void paint(kit_map *map, fovkit_point a, fovkit_point b, bool wall)
{
    for (int32_t y = MIN(a.y, b.y); y <= MAX(a.y, b.y); y++)
        memset(map_row(map, y) + MIN(a.x, b.x), wall, ABS(a.x - b.x) + 1);
}

static void fill_open(kit_map *map, GRand *, int32_t)
{
    memset(map->walls, 0, map_cells(map));
}

static void fill_noise(kit_map *map, GRand *random, int32_t density)
{
    uint32_t limit = UINT32_MAX / 100 * (uint32_t)density;
    for (size_t i = 0; i < map_cells(map); i++)
        map->walls[i] = g_rand_int(random) < limit;
}

/* One pillar somewhere in each block, clear of the next block's. */
static void fill_pillars(kit_map *map, GRand *random, int32_t)
{
    constexpr int BLOCK = 8;
    for (int32_t top = 0; top + BLOCK <= map->height; top += BLOCK)
        for (int32_t left = 0; left + BLOCK <= map->width; left += BLOCK) {
            int32_t side = between(random, 1, 2);
            int32_t x = left + between(random, 1, BLOCK - 1 - side);
            int32_t y = top + between(random, 1, BLOCK - 1 - side);
            paint(map, (fovkit_point){x, y}, (fovkit_point){x + side - 1, y + side - 1}, true);
        }
}

constexpr int ROOM_BLOCK = 16;

/* Digs a room within a block, and returns a cell of it for corridors to start from. */
static fovkit_point dig_room(kit_map *map, GRand *random, int32_t column, int32_t row)
{
    int32_t width = between(random, 5, ROOM_BLOCK - 2);
    int32_t height = between(random, 5, ROOM_BLOCK - 2);
    fovkit_point corner, hub;
    corner.x = column * ROOM_BLOCK + between(random, 1, ROOM_BLOCK - 1 - width);
    corner.y = row * ROOM_BLOCK + between(random, 1, ROOM_BLOCK - 1 - height);
    paint(map, corner, (fovkit_point){corner.x + width - 1, corner.y + height - 1}, false);
    hub.x = corner.x + between(random, 1, width - 2);
    hub.y = corner.y + between(random, 1, height - 2);
    return hub;
}

static void dig_corridor(kit_map *map, fovkit_point from, fovkit_point to)
{
    fovkit_point bend = {to.x, from.y};
    paint(map, from, bend, false);
    paint(map, bend, to, false);
}

/* Each room joins the one to its left, the one above, or both, so all are connected. */
static void fill_rooms(kit_map *map, GRand *random, int32_t)
{
    memset(map->walls, 1, map_cells(map));
    int32_t columns = map->width / ROOM_BLOCK;
    fovkit_point hubs[MAP_GENERATED_MAX_SIDE / ROOM_BLOCK] = {}; /* the last of each column */
    for (int32_t row = 0; row < map->height / ROOM_BLOCK; row++)
        for (int32_t column = 0; column < columns; column++) {
            constexpr int LEFT = 1;
            constexpr int UP = 2;
            fovkit_point hub = dig_room(map, random, column, row);
            int32_t ways = between(random, LEFT, LEFT | UP);
            if (column > 0 && (ways & LEFT || row == 0)) dig_corridor(map, hub, hubs[column - 1]);
            if (row > 0 && (ways & UP || column == 0)) dig_corridor(map, hub, hubs[column]);
            hubs[column] = hub;
        }
}

/* Each inner cell takes the side of the majority of the nine around it. */
static void smooth(kit_map *map)
{
    g_autofree uint8_t *before = g_memdup2(map->walls, map_cells(map));
    uint8_t columns[MAP_GENERATED_MAX_SIDE] = {};
    const int32_t width = map->width;
    for (int32_t y = 1; y < map->height - 1; y++) {
        const uint8_t *old = before + (size_t)y * width;
        uint8_t *row = map_row(map, y);
        for (int32_t x = 0; x < width; x++)
            columns[x] = (uint8_t)(old[x - width] + old[x] + old[x + width]);
        for (int32_t x = 1; x < width - 1; x++)
            row[x] = columns[x - 1] + columns[x] + columns[x + 1] >= 5;
    }
}

static void fill_caves(kit_map *map, GRand *random, int32_t)
{
    fill_noise(map, random, 45);
    const fovkit_point near = {0, 0}, far = {map->width - 1, map->height - 1};
    const fovkit_point right = {far.x, 0}, bottom = {0, far.y};
    paint(map, near, right, true);
    paint(map, near, bottom, true);
    paint(map, far, right, true);
    paint(map, far, bottom, true);
    for (int step = 0; step < 4; step++)
        smooth(map);
}

constexpr int MAZE_PITCH = 4;

/* Digs two junctions of the maze and the passage between them. */
static void dig_passage(kit_map *map, fovkit_point a, fovkit_point b)
{
    fovkit_point first = {MIN(a.x, b.x) * MAZE_PITCH + 1, MIN(a.y, b.y) * MAZE_PITCH + 1};
    fovkit_point last = {(MAX(a.x, b.x) + 1) * MAZE_PITCH - 1,
                         (MAX(a.y, b.y) + 1) * MAZE_PITCH - 1};
    paint(map, first, last, false);
}

static bool is_undug(const kit_map *map, fovkit_point junction)
{
    return junction.x >= 0 && (junction.x + 1) * MAZE_PITCH < map->width && junction.y >= 0 &&
           (junction.y + 1) * MAZE_PITCH < map->height &&
           map_row(map, junction.y * MAZE_PITCH + 1)[junction.x * MAZE_PITCH + 1];
}

/* A random depth-first walk. */
static void fill_maze(kit_map *map, GRand *random, int32_t)
{
    memset(map->walls, 1, map_cells(map));
    fovkit_point *path = g_new0(fovkit_point, map_cells(map) / MAZE_PITCH / MAZE_PITCH);
    for (ptrdiff_t depth = 0; depth >= 0;) {
        const fovkit_point at = path[depth];
        fovkit_point ways[] = {
            {at.x + 1, at.y}, {at.x - 1, at.y}, {at.x, at.y + 1}, {at.x, at.y - 1}};
        int32_t count = 0;
        for (size_t i = 0; i < G_N_ELEMENTS(ways); i++)
            if (is_undug(map, ways[i])) ways[count++] = ways[i];
        if (count == 0) {
            depth--;
            continue;
        }
        path[++depth] = ways[between(random, 0, count - 1)];
        dig_passage(map, at, path[depth]);
    }
    g_free(path);
}

const map_generator map_generators[] = {
    {"open", "a field with no walls", 0, fill_open},
    {"pillars", "a pillar of 1x1 or 2x2 in every 8x8 cells", 0, fill_pillars},
    {"rooms", "rooms 5 to 14 cells a side, joined by corridors", 0, fill_rooms},
    {"caves", "caves grown by a cellular automaton", 0, fill_caves},
    {"maze", "a perfect maze with passages 3 cells wide", 0, fill_maze},
    {"noise", "20% of cells are walls, at random; noise35 has 35%", 20, fill_noise},
    {0},
};

static const map_generator *find_generator(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(map_generators)];
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        names[i] = map_generators[i].name;
    int index;
    return names_find("generator", names, name, &index, error) ? &map_generators[index] : nullptr;
}

static bool parse_side(const char *text, gint64 *side, GError **error)
{
    return g_ascii_string_to_signed(text, 10, MAP_GENERATED_MIN_SIDE, MAP_GENERATED_MAX_SIDE, side,
                                    nullptr) ||
           kit_bad_input(error, "a generated map is %d to %d cells a side, not %s",
                         MAP_GENERATED_MIN_SIDE, MAP_GENERATED_MAX_SIDE, text);
}

static bool parse_density(const map_generator *generator, const char *text, gint64 *density,
                          GError **error)
{
    *density = generator->density;
    if (!*text) return true;
    if (!generator->density) return kit_bad_input(error, "%s takes no density", generator->name);
    return g_ascii_string_to_signed(text, 10, 0, 99, density, nullptr) ||
           kit_bad_input(error, "a density is a percentage from 0 to 99, not %s", text);
}

kit_map *map_generate(const char *name, uint32_t seed, GError **error)
{
    enum {
        KIND = 1,
        DENSITY,
        WIDTH,
        HEIGHT
    };
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_auto(GStrv) parts = g_regex_split_simple("^([a-z]+)(\\d*)-(\\d+)(?:x(\\d+))?\\z", lower,
                                               G_REGEX_RAW, G_REGEX_MATCH_DEFAULT);
    if (g_strv_length(parts) <= WIDTH) {
        kit_bad_input(error, "not a generator and a size, such as caves-256");
        return nullptr;
    }
    const map_generator *generator = find_generator(parts[KIND], error);
    const char *second = parts[HEIGHT] && *parts[HEIGHT] ? parts[HEIGHT] : parts[WIDTH];
    gint64 density, width, height;
    if (!generator || !parse_density(generator, parts[DENSITY], &density, error) ||
        !parse_side(parts[WIDTH], &width, error) || !parse_side(second, &height, error))
        return nullptr;
    kit_map *map = map_new(width, height, error);
    if (!map) return nullptr;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    generator->fill(map, random, (int32_t)density);
    map->name = g_steal_pointer(&lower);
    map->format = "generated";
    map->rule = g_strdup_printf("the generator %s, with seed %u", generator->name, seed);
    return map;
}
