/* Files of Thorbjørn Lindeijer's Tiled editor. The XML and the JSON parser each fill a document,
 * which is all that the rest of the reader sees. */
#ifndef KIT_MAPS_TILED_H
#define KIT_MAPS_TILED_H

#include "maps/lines.h"

constexpr int TILED_MAX_CELLS = 8192 * 4096;
constexpr int TILED_MAX_MEBIBYTES = 512;
constexpr int TILED_MAX_PARTS = 4096; /* layers, and likewise tilesets */

typedef enum tiled_encoding {
    TILED_BINARY, /* 32 bits a tile, the low byte first */
    TILED_CSV,
    TILED_BASE64
} tiled_encoding;

typedef enum tiled_compression {
    TILED_UNCOMPRESSED,
    TILED_DEFLATE, /* gzip or zlib */
    TILED_ZSTD
} tiled_compression;

/* A rectangle of tiles. A layer of a finite map is one chunk. */
typedef struct tiled_chunk {
    int32_t x, y, width, height;
    tiled_encoding encoding;
    tiled_compression compression;
    GString *data;
} tiled_chunk;

typedef struct tiled_layer {
    char *path;       /* "group/group/name" */
    const char *name; /* the end of the path */
    GArray *chunks;   /* of tiled_chunk */
} tiled_layer;

typedef struct tiled_property {
    uint32_t tile; /* counted within its tileset */
    char *name;
    bool set; /* anything but false, 0 or empty */
} tiled_property;

typedef struct tiled_tileset {
    uint32_t first_id;
    char *source;       /* of an external tileset, or nullptr */
    GArray *properties; /* of tiled_property */
} tiled_tileset;

/* A map, or a tileset file, which has one tileset and nothing else. */
typedef struct tiled_document {
    bool is_map, infinite;
    char *orientation;
    int32_t width, height;
    GPtrArray *layers; /* tile layers alone */
    GPtrArray *tilesets;
} tiled_document;

/* Parses XML or JSON, whichever the text is. */
tiled_document *tiled_parse(map_text text, GError **error);
void tiled_document_free(tiled_document *document);

bool tiled_parse_xml(map_text text, tiled_document *document, GError **error);
bool tiled_parse_json(map_text text, tiled_document *document, GError **error);

/* For the parsers. `groups` is the path of the layer's group: "" or "a/b/". */
tiled_layer *tiled_add_layer(tiled_document *document, const char *groups, const char *name,
                             GError **error);
tiled_tileset *tiled_add_tileset(tiled_document *document, uint32_t first_id, const char *source,
                                 GError **error);
void tiled_add_property(tiled_tileset *tileset, uint32_t tile, const char *name, const char *value);

/* Adds a copy of `form` with no data yet. The pointer lasts until the next is added. */
tiled_chunk *tiled_add_chunk(tiled_layer *layer, const tiled_chunk *form);
void tiled_add_tile(tiled_chunk *chunk, uint32_t tile);

/* Sets a chunk's encoding and compression from their names, of which either may be nullptr. */
bool tiled_set_coding(tiled_chunk *chunk, const char *encoding, const char *compression,
                      GError **error);

/* Takes the next `count` tiles, with their flip bits cleared, in reading order. */
typedef void tiled_sink(void *user, const uint32_t *tiles, size_t count);

/* Gives the sink no more tiles than the chunk's size, and fails unless there are just so many. It
 * works a block at a time, and uses up the chunk's data. */
bool tiled_decode(tiled_chunk *chunk, tiled_sink *sink, void *user, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tiled_document, tiled_document_free)

#endif
