/* Building and freeing the document that both of Tiled's formats parse to. */
#include <string.h>

#include "base/names.h"
#include "maps/tiled.h"

constexpr int MAX_PATH_BYTES = 1024;

static void clear_chunk(void *chunk)
{
    g_string_free(((tiled_chunk *)chunk)->data, true);
}

static void clear_property(void *property)
{
    g_free(((tiled_property *)property)->name);
}

static void free_layer(void *data)
{
    tiled_layer *layer = data;
    g_free(layer->path);
    g_array_unref(layer->chunks);
    g_free(layer);
}

static void free_tileset(void *data)
{
    tiled_tileset *tileset = data;
    g_free(tileset->source);
    g_array_unref(tileset->properties);
    g_free(tileset);
}

void tiled_document_free(tiled_document *document)
{
    g_free(document->orientation);
    g_ptr_array_unref(document->layers);
    g_ptr_array_unref(document->tilesets);
    g_free(document);
}

tiled_document *tiled_parse(map_text text, GError **error)
{
    if (text_length(text) > (size_t)TILED_MAX_MEBIBYTES << 20) {
        kit_bad_input(error, "past the limit of %d MiB for a Tiled file", TILED_MAX_MEBIBYTES);
        return nullptr;
    }
    g_autoptr(tiled_document) document = g_new0(tiled_document, 1);
    document->layers = g_ptr_array_new_with_free_func(free_layer);
    document->tilesets = g_ptr_array_new_with_free_func(free_tileset);
    bool is_xml = text_starts_with(text_trim(text), "<");
    if (!(is_xml ? tiled_parse_xml : tiled_parse_json)(text, document, error)) return nullptr;
    return g_steal_pointer(&document);
}

static bool has_room(const GPtrArray *parts, const char *what, GError **error)
{
    return parts->len < TILED_MAX_PARTS ||
           kit_bad_input(error, "past the limit of %d %s", TILED_MAX_PARTS, what);
}

tiled_layer *tiled_add_layer(tiled_document *document, const char *groups, const char *name,
                             GError **error)
{
    if (!has_room(document->layers, "layers", error)) return nullptr;
    if (strlen(groups) + strlen(name) > MAX_PATH_BYTES) {
        kit_bad_input(error, "a layer's name, with its groups', is over %d bytes", MAX_PATH_BYTES);
        return nullptr;
    }
    tiled_layer *layer = g_new(tiled_layer, 1);
    layer->path = g_strconcat(groups, name, nullptr);
    layer->name = layer->path + strlen(groups);
    layer->chunks = g_array_new(false, false, sizeof(tiled_chunk));
    g_array_set_clear_func(layer->chunks, clear_chunk);
    g_ptr_array_add(document->layers, layer);
    return layer;
}

tiled_tileset *tiled_add_tileset(tiled_document *document, uint32_t first_id, const char *source,
                                 GError **error)
{
    if (!has_room(document->tilesets, "tilesets", error)) return nullptr;
    tiled_tileset *tileset = g_new(tiled_tileset, 1);
    *tileset = (tiled_tileset){first_id, g_strdup(source),
                               g_array_new(false, false, sizeof(tiled_property))};
    g_array_set_clear_func(tileset->properties, clear_property);
    g_ptr_array_add(document->tilesets, tileset);
    return tileset;
}

void tiled_add_property(tiled_tileset *tileset, uint32_t tile, const char *name, const char *value)
{
    char *end;
    bool is_zero = g_ascii_strtod(value, &end) == 0 && !*end;
    tiled_property property = {tile, g_strdup(name),
                               !is_zero && g_ascii_strcasecmp(value, "false") != 0};
    g_array_append_val(tileset->properties, property);
}

tiled_chunk *tiled_add_chunk(tiled_layer *layer, const tiled_chunk *form)
{
    g_array_append_vals(layer->chunks, form, 1);
    tiled_chunk *chunk = &g_array_index(layer->chunks, tiled_chunk, layer->chunks->len - 1);
    chunk->data = g_string_new(nullptr);
    return chunk;
}

void tiled_add_tile(tiled_chunk *chunk, uint32_t tile)
{
    tile = GUINT32_TO_LE(tile);
    g_string_append_len(chunk->data, (const char *)&tile, sizeof tile);
}

bool tiled_set_coding(tiled_chunk *chunk, const char *encoding, const char *compression,
                      GError **error)
{
    static const char *const encodings[] = {"csv", "base64", nullptr};
    static const char *const compressions[] = {"gzip", "zlib", "zstd", nullptr};
    int index;
    chunk->encoding = TILED_BINARY;
    chunk->compression = TILED_UNCOMPRESSED;
    if (!encoding || !*encoding) return true;
    if (!names_find("encoding", encodings, encoding, &index, error)) return false;
    chunk->encoding = index == 0 ? TILED_CSV : TILED_BASE64;
    if (!compression || !*compression) return true;
    if (!names_find("compression", compressions, compression, &index, error)) return false;
    chunk->compression = index == 2 ? TILED_ZSTD : TILED_DEFLATE;
    return true;
}
