/* From a Tiled document to a map: which layer, which area, and which tiles are walls. */
#include <inttypes.h>
#include <string.h>

#include "base/files.h"
#include "maps/tiled.h"

constexpr int COMMON_IDS = 1 << 16;
constexpr int MOST_LISTED = 24;
enum {
    UNMET,
    MET_FLOOR,
    MET_WALL
};

typedef struct painter {
    const map_options *options;
    GHashTable *marked; /* the ids of the tiles that have --wall-property */
    kit_map *map;
    fovkit_rect area;  /* the chunk's, on the map */
    fovkit_point next; /* within the area */
    uint8_t verdicts[COMMON_IDS];
} painter;

static bool check_kind(const tiled_document *document, GError **error)
{
    if (!document->is_map) {
        g_set_error_literal(error, MAP_ERROR, MAP_ERROR_NOT_A_MAP,
                            document->tilesets->len
                                ? "this is a tileset, not a map"
                                : "not a Tiled map: it has no <map> or \"layers\"");
        return false;
    }
    const char *orientation = document->orientation;
    if (!orientation || g_ascii_strcasecmp(orientation, "orthogonal") == 0 ||
        g_ascii_strcasecmp(orientation, "isometric") == 0)
        return true;
    return kit_bad_input(error, "%.40s maps are not read, only orthogonal and isometric ones",
                         orientation);
}

static void list_item(GString *list, unsigned index, const char *item)
{
    if (index < MOST_LISTED) g_string_append_printf(list, "%s%s", index ? ", " : "", item);
    if (index == MOST_LISTED) g_string_append(list, " and more");
}

/* A layer goes by its path, by its name, or by its place, as "#2". */
static bool is_called(const tiled_document *document, unsigned index, int way, const char *name)
{
    const tiled_layer *layer = document->layers->pdata[index];
    g_autofree char *place = g_strdup_printf("#%u", index + 1);
    return !name || g_str_equal(name, way == 0 ? layer->path : way == 1 ? layer->name : place);
}

static tiled_layer *choose_layer(const tiled_document *document, const char *name, GError **error)
{
    const GPtrArray *layers = document->layers;
    unsigned matches = 0, match = 0;
    for (int way = 0; way < 3 && matches == 0; way++)
        for (unsigned i = 0; i < layers->len; i++)
            if (is_called(document, i, way, name)) matches++, match = i;
    if (matches == 1) return layers->pdata[match];

    g_autoptr(GString) list = g_string_new(nullptr);
    for (unsigned i = 0; i < layers->len; i++)
        g_string_append_printf(list, "%s#%u '%s'", i ? ", " : "", i + 1,
                               ((tiled_layer *)layers->pdata[i])->path);
    if (layers->len == 0)
        kit_bad_input(error, "the map has no tile layer");
    else if (!name)
        map_needs_option(error, "choose a tile layer with --layer: %s", list->str);
    else
        map_needs_option(error, "%s tile layer is called '%s'; --layer takes one of %s",
                         matches ? "more than one" : "no", name, list->str);
    return nullptr;
}

static bool check_size(int64_t width, int64_t height, GError **error)
{
    if (!map_check_size(width, height, error)) return false;
    return width * height <= TILED_MAX_CELLS ||
           kit_bad_input(error,
                         "%" PRId64 "x%" PRId64 " is past the limit of %d cells for a Tiled map",
                         width, height, TILED_MAX_CELLS);
}

/* An infinite map covers the chunks of all its layers, so that they share their coordinates. */
static kit_map *new_map(const tiled_document *document, GError **error)
{
    int64_t left = INT64_MAX, top = INT64_MAX, right = INT64_MIN, bottom = INT64_MIN;
    for (unsigned i = 0; document->infinite && i < document->layers->len; i++) {
        const GArray *chunks = ((tiled_layer *)document->layers->pdata[i])->chunks;
        for (unsigned j = 0; j < chunks->len; j++) {
            const tiled_chunk *chunk = &g_array_index(chunks, tiled_chunk, j);
            left = MIN(left, chunk->x);
            top = MIN(top, chunk->y);
            right = MAX(right, (int64_t)chunk->x + chunk->width);
            bottom = MAX(bottom, (int64_t)chunk->y + chunk->height);
        }
    }
    if (left == INT64_MAX) left = top = 0, right = document->width, bottom = document->height;
    kit_map *map = check_size(right - left, bottom - top, error)
                       ? map_new(right - left, bottom - top, error)
                       : nullptr;
    if (map) map->corner = (fovkit_point){(int32_t)left, (int32_t)top};
    return map;
}

static bool check_chunks(const tiled_document *document, const GArray *chunks, GError **error)
{
    if (!document->infinite && chunks->len != 1)
        return kit_bad_input(error, chunks->len ? "it has chunks, but the map is not infinite"
                                                : "it has no data");
    int64_t cells = 0;
    for (unsigned i = 0; i < chunks->len; i++) {
        const tiled_chunk *chunk = &g_array_index(chunks, tiled_chunk, i);
        if (!check_size(chunk->width, chunk->height, error)) return false;
        if (!document->infinite && (chunk->x || chunk->y || chunk->width != document->width ||
                                    chunk->height != document->height))
            return kit_bad_input(error, "it is %dx%d at %d,%d, but the map is %dx%d", chunk->width,
                                 chunk->height, chunk->x, chunk->y, document->width,
                                 document->height);
        cells += chunk->width * chunk->height;
    }
    return cells <= TILED_MAX_CELLS ||
           kit_bad_input(error, "its chunks are past the limit of %d cells", TILED_MAX_CELLS);
}

static tiled_document *load_tileset(const char *map_path, const char *source, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(map_path);
    g_autofree char *path =
        g_path_is_absolute(source) ? g_strdup(source) : g_build_filename(folder, source, nullptr);
    g_autoptr(GBytes) bytes = nullptr;
    g_autoptr(tiled_document) document = nullptr;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        bytes = files_read(path, error);
    else
        kit_bad_input(error, "no such file, and --wall-property needs it");
    if (bytes) document = tiled_parse(text_of(bytes), error);
    if (document && !document->is_map && document->tilesets->len == 1)
        return g_steal_pointer(&document);
    if (document) kit_bad_input(error, "not a tileset");
    files_blame(error, path);
    g_prefix_error(error, "the tileset ");
    return nullptr;
}

/* External tilesets are opened only here, so a map without them loads for every other rule. */
static bool mark_tiles(const map_file *file, const tiled_document *document, GHashTable *marked,
                       GError **error)
{
    const char *wanted = file->options->wall_property;
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autoptr(GString) list = g_string_new(nullptr);
    for (unsigned i = 0; i < document->tilesets->len; i++) {
        const tiled_tileset *tileset = document->tilesets->pdata[i], *body = tileset;
        g_autoptr(tiled_document) external = nullptr;
        if (tileset->source) {
            external = load_tileset(file->path, tileset->source, error);
            if (!external) return false;
            body = external->tilesets->pdata[0];
        }
        for (unsigned j = 0; j < body->properties->len; j++) {
            const tiled_property *property = &g_array_index(body->properties, tiled_property, j);
            if (g_hash_table_add(names, g_strdup(property->name)))
                list_item(list, g_hash_table_size(names) - 1, property->name);
            if (property->set && g_str_equal(property->name, wanted))
                g_hash_table_add(marked, GUINT_TO_POINTER(tileset->first_id + property->tile));
        }
    }
    return g_hash_table_contains(names, wanted) ||
           map_needs_option(error, "no tile has the property '%s'; known: %s", wanted,
                            list->len ? list->str : "none");
}

static bool is_wall(const painter *paint, uint32_t tile)
{
    const map_options *options = paint->options;
    if (!options->wall_tiles && !options->wall_property) return tile != 0;
    return map_is_wall_tile(options, tile) ||
           g_hash_table_contains(paint->marked, GUINT_TO_POINTER(tile));
}

static bool is_wall_remembered(painter *paint, uint32_t tile)
{
    if (tile >= COMMON_IDS) return is_wall(paint, tile);
    if (paint->verdicts[tile] == UNMET)
        paint->verdicts[tile] = is_wall(paint, tile) ? MET_WALL : MET_FLOOR;
    return paint->verdicts[tile] == MET_WALL;
}

static void paint_tiles(void *user, const uint32_t *tiles, size_t count)
{
    painter *paint = user;
    while (count > 0) {
        uint8_t *cells =
            map_row(paint->map, paint->area.y + paint->next.y) + paint->area.x + paint->next.x;
        size_t run = MIN(count, (size_t)(paint->area.width - paint->next.x));
        for (size_t i = 0; i < run; i++)
            cells[i] = is_wall_remembered(paint, tiles[i]);
        tiles += run;
        count -= run;
        paint->next.x = (paint->next.x + (int32_t)run) % paint->area.width;
        paint->next.y += paint->next.x == 0;
    }
}

static bool paint_layer(painter *paint, const tiled_document *document, const tiled_layer *layer,
                        GError **error)
{
    if (!check_chunks(document, layer->chunks, error)) return false;
    for (unsigned i = 0; i < layer->chunks->len; i++) {
        tiled_chunk *chunk = &g_array_index(layer->chunks, tiled_chunk, i);
        paint->area = (fovkit_rect){chunk->x - paint->map->corner.x,
                                    chunk->y - paint->map->corner.y, chunk->width, chunk->height};
        paint->next = (fovkit_point){0, 0};
        if (tiled_decode(chunk, paint_tiles, paint, error)) continue;
        if (document->infinite) g_prefix_error(error, "the chunk at %d,%d: ", chunk->x, chunk->y);
        return false;
    }
    return true;
}

static bool refuse_solid(const painter *paint, const tiled_layer *layer, GError **error)
{
    g_autoptr(GString) list = g_string_new(nullptr);
    for (unsigned tile = 0, count = 0; tile < COMMON_IDS; tile++) {
        char id[8];
        if (paint->verdicts[tile] == UNMET) continue;
        g_snprintf(id, sizeof id, "%u", tile);
        list_item(list, count++, id);
    }
    return map_needs_option(error,
                            "every cell is a wall, as layer '%s' has no empty tile; name the wall "
                            "tiles with --wall-tiles or --wall-property (it uses %s)",
                            layer->path, list->len ? list->str : "large ids");
}

static char *describe_rule(const map_options *options, const tiled_layer *layer)
{
    const char *property = options->wall_property;
    if (!property)
        return g_strdup_printf("%s of layer '%s'",
                               options->wall_tiles ? "the --wall-tiles" : "the non-empty tiles",
                               layer->path);
    return g_strdup_printf("the tiles of layer '%s' with the property '%s'%s", layer->path,
                           property, options->wall_tiles ? " or in --wall-tiles" : "");
}

kit_map *map_read_tiled(const map_file *file, GError **error)
{
    const map_options *options = file->options;
    g_autoptr(tiled_document) document = tiled_parse(file->text, error);
    if (!document || !check_kind(document, error)) return nullptr;
    g_autoptr(kit_map) map = new_map(document, error);
    const tiled_layer *layer = map ? choose_layer(document, options->layer, error) : nullptr;
    g_autoptr(GHashTable) marked = g_hash_table_new(nullptr, nullptr);
    if (!layer || (options->wall_property && !mark_tiles(file, document, marked, error)))
        return nullptr;

    painter paint = {.options = options, .marked = marked, .map = map};
    if (!paint_layer(&paint, document, layer, error)) {
        g_prefix_error(error, "layer '%s': ", layer->path);
        return nullptr;
    }
    bool by_default = !options->wall_tiles && !options->wall_property && !options->invert;
    if (by_default && map_is_solid(map) && !refuse_solid(&paint, layer, error)) return nullptr;
    map->rule = describe_rule(options, layer);
    return g_steal_pointer(&map);
}
