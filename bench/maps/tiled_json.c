/* Tiled's JSON: .tmj maps, .tsj tilesets, and either as .json. */
#include <string.h>

#include "base/cleanup.h"
#include "maps/tiled.h"

static const char *text_member(const json_t *object, const char *key, const char *otherwise)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : otherwise;
}

static bool is_between(const json_t *number, int64_t low, int64_t high)
{
    return json_is_integer(number) && json_integer_value(number) >= low &&
           json_integer_value(number) <= high;
}

/* Leaves the value as it is if the member is absent. */
static bool cell_member(const json_t *object, const char *key, int32_t *value, GError **error)
{
    const json_t *member = json_object_get(object, key);
    if (!member) return true;
    if (!is_between(member, INT32_MIN, INT32_MAX))
        return kit_bad_input(error, "\"%s\" is not a whole number within the limit", key);
    *value = (int32_t)json_integer_value(member);
    return true;
}

static bool size_members(const json_t *object, int32_t *width, int32_t *height, GError **error)
{
    return cell_member(object, "width", width, error) &&
           cell_member(object, "height", height, error);
}

static bool read_data(const json_t *data, tiled_chunk *chunk, GError **error)
{
    if (json_is_string(data)) {
        g_string_assign(chunk->data, json_string_value(data));
        return chunk->encoding != TILED_BINARY ||
               kit_bad_input(error, "\"data\" is text, but has no \"encoding\"");
    }
    if (!json_is_array(data)) return kit_bad_input(error, "\"data\" is missing");
    chunk->encoding = TILED_BINARY;
    chunk->compression = TILED_UNCOMPRESSED;
    for (size_t i = 0, count = json_array_size(data); i < count; i++) {
        const json_t *tile = json_array_get(data, i);
        if (!is_between(tile, 0, UINT32_MAX))
            return kit_bad_input(error, "data[%zu] is not a tile id", i);
        tiled_add_tile(chunk, (uint32_t)json_integer_value(tile));
    }
    return true;
}

static bool read_chunks(const json_t *object, const tiled_document *document, tiled_layer *layer,
                        GError **error)
{
    tiled_chunk form = {.width = document->width, .height = document->height};
    if (!size_members(object, &form.width, &form.height, error) ||
        !tiled_set_coding(&form, text_member(object, "encoding", nullptr),
                          text_member(object, "compression", nullptr), error))
        return false;
    const json_t *chunks = json_object_get(object, "chunks");
    if (!json_is_array(chunks))
        return read_data(json_object_get(object, "data"), tiled_add_chunk(layer, &form), error);
    for (size_t i = 0; i < json_array_size(chunks); i++) {
        const json_t *part = json_array_get(chunks, i);
        tiled_chunk *chunk = tiled_add_chunk(layer, &form);
        if (!cell_member(part, "x", &chunk->x, error) ||
            !cell_member(part, "y", &chunk->y, error) ||
            !size_members(part, &chunk->width, &chunk->height, error) ||
            !read_data(json_object_get(part, "data"), chunk, error)) {
            g_prefix_error(error, "chunks[%zu]: ", i);
            return false;
        }
    }
    return true;
}

/* Jansson bounds the depth of the groups. */
static bool read_layers(const json_t *parent, GString *groups, tiled_document *document,
                        GError **error)
{
    const json_t *layers = json_object_get(parent, "layers");
    for (size_t i = 0, length = groups->len; i < json_array_size(layers); i++) {
        const json_t *object = json_array_get(layers, i);
        const char *type = text_member(object, "type", ""), *name = text_member(object, "name", "");
        if (g_str_equal(type, "group")) {
            g_string_append_printf(groups, "%s/", name);
            if (!read_layers(object, groups, document, error)) return false;
            g_string_truncate(groups, length);
        } else if (g_str_equal(type, "tilelayer")) {
            tiled_layer *layer = tiled_add_layer(document, groups->str, name, error);
            if (!layer) return false;
            if (read_chunks(object, document, layer, error)) continue;
            g_prefix_error(error, "layer '%s': ", layer->path);
            return false;
        }
    }
    return true;
}

static void add_property(tiled_tileset *tileset, uint32_t tile, const char *name,
                         const json_t *value)
{
    bool set = json_is_true(value) || json_is_object(value) || json_number_value(value) != 0;
    tiled_add_property(tileset, tile, name,
                       json_is_string(value) ? json_string_value(value)
                       : set                 ? "1"
                                             : "0");
}

static void read_properties(const json_t *object, tiled_tileset *tileset)
{
    const json_t *tiles = json_object_get(object, "tiles");
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        const json_t *tile = json_array_get(tiles, i);
        const json_t *properties = json_object_get(tile, "properties");
        uint32_t id = (uint32_t)json_integer_value(json_object_get(tile, "id"));
        for (size_t j = 0; j < json_array_size(properties); j++) {
            const json_t *property = json_array_get(properties, j);
            add_property(tileset, id, text_member(property, "name", ""),
                         json_object_get(property, "value"));
        }
    }
}

/* Before Tiled 1.2 they were kept apart from the tiles, by id and then by name. */
static void read_old_properties(const json_t *object, tiled_tileset *tileset)
{
    const char *id, *name;
    json_t *tiles = json_object_get(object, "tileproperties"), *properties, *value;
    json_object_foreach (tiles, id, properties) {
        json_object_foreach (properties, name, value) {
            add_property(tileset, (uint32_t)g_ascii_strtoull(id, nullptr, 10), name, value);
        }
    }
}

static bool read_tileset(const json_t *object, tiled_document *document, GError **error)
{
    uint32_t first_id = (uint32_t)json_integer_value(json_object_get(object, "firstgid"));
    tiled_tileset *tileset =
        tiled_add_tileset(document, first_id, text_member(object, "source", nullptr), error);
    if (!tileset) return false;
    read_properties(object, tileset);
    read_old_properties(object, tileset);
    return true;
}

bool tiled_parse_json(map_text text, tiled_document *document, GError **error)
{
    json_error_t problem;
    g_autoptr(json_t) root = json_loadb(text.start, text_length(text), 0, &problem);
    if (!root && !*problem.text) return kit_ok(FOVKIT_ERROR_MEMORY, error);
    if (!root) return kit_bad_input(error, "line %d: damaged JSON: %s", problem.line, problem.text);

    document->is_map = json_is_array(json_object_get(root, "layers"));
    if (!document->is_map)
        return !json_object_get(root, "tilewidth") || read_tileset(root, document, error);
    document->orientation = g_strdup(text_member(root, "orientation", nullptr));
    document->infinite = json_is_true(json_object_get(root, "infinite"));
    const json_t *tilesets = json_object_get(root, "tilesets");
    for (size_t i = 0; i < json_array_size(tilesets); i++)
        if (!read_tileset(json_array_get(tilesets, i), document, error)) return false;
    g_autoptr(GString) groups = g_string_new(nullptr);
    return size_members(root, &document->width, &document->height, error) &&
           read_layers(root, groups, document, error);
}
