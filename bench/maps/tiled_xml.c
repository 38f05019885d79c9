/* Tiled's XML: .tmx maps and .tsx tilesets.
 *
 * libxml2 reports elements as it meets them, so no tree is built. It is given no handler that
 * could fetch a DTD or an entity, and a file that declares an entity is refused.
 */
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <libxml/valid.h>
#include <string.h>

#include "maps/tiled.h"

constexpr int MAX_DEPTH = 256;

/* What an element is, given where it stands. */
typedef enum role {
    ROLE_IGNORED,
    ROLE_ROOT,
    ROLE_MAP,
    ROLE_GROUP,
    ROLE_LAYER,
    ROLE_DATA,
    ROLE_CHUNK,
    ROLE_CELL,
    ROLE_TILESET,
    ROLE_TILE,
    ROLE_PROPERTIES,
    ROLE_PROPERTY
} role;

typedef struct parser {
    xmlParserCtxt *xml;
    map_text rest;
    size_t blank_lines; /* before the XML, which must start at its first byte */
    GError *error;
    tiled_document *document;

    struct {
        role role;
        size_t groups_length;
    } open[MAX_DEPTH];
    int depth;
    const xmlChar **attributes; /* of the element that is being opened */
    int attribute_count;

    GString *groups;
    tiled_layer *layer;
    tiled_chunk form;   /* the layer's size and coding */
    tiled_chunk *chunk; /* the one that is taking data, if any */
    tiled_tileset *tileset;
    uint32_t tile;
} parser;

static bool find_attribute(const parser *in, const char *name, map_text *value)
{
    enum {
        NAME,
        PREFIX,
        URI,
        START,
        END,
        FIELDS
    };
    for (int i = 0; i < in->attribute_count; i++) {
        const char **attribute = (const char **)in->attributes + i * FIELDS;
        *value = (map_text){attribute[START], attribute[END]};
        if (g_str_equal(attribute[NAME], name)) return true;
    }
    return false;
}

/* A new string. libxml2 leaves an ampersand escaped when it is told to expand no entities. */
static char *text_attribute(const parser *in, const char *name, const char *otherwise)
{
    map_text value;
    if (!find_attribute(in, name, &value)) return g_strdup(otherwise);
    g_autofree char *escaped = g_strndup(value.start, text_length(value));
    g_auto(GStrv) parts = g_strsplit(escaped, "&#38;", -1);
    return g_strjoinv("&", parts);
}

/* An error is left in the parser. */
static int64_t number_attribute(parser *in, const char *name, int64_t low, int64_t high,
                                int64_t otherwise)
{
    map_text value;
    if (in->error || !find_attribute(in, name, &value)) return otherwise;
    char digits[24] = {}, *end;
    memcpy(digits, value.start, MIN(text_length(value), sizeof digits - 1));
    int64_t number = strtoll(digits, &end, 10);
    if (end > digits && !*end && number >= low && number <= high) return number;
    g_autofree char *excerpt = text_excerpt(value);
    kit_bad_input(&in->error, "%s=\"%s\" is not a whole number within the limit", name, excerpt);
    return otherwise;
}

static int32_t cell_attribute(parser *in, const char *name, int32_t otherwise)
{
    return (int32_t)number_attribute(in, name, INT32_MIN, INT32_MAX, otherwise);
}

static uint32_t id_attribute(parser *in, const char *name)
{
    return (uint32_t)number_attribute(in, name, 0, UINT32_MAX, 0);
}

static void open_map(parser *in)
{
    in->document->is_map = true;
    in->document->orientation = text_attribute(in, "orientation", nullptr);
    in->document->width = cell_attribute(in, "width", 0);
    in->document->height = cell_attribute(in, "height", 0);
    in->document->infinite = cell_attribute(in, "infinite", 0);
}

static void open_group(parser *in)
{
    g_autofree char *name = text_attribute(in, "name", "");
    g_string_append_printf(in->groups, "%s/", name);
}

static void open_layer(parser *in)
{
    g_autofree char *name = text_attribute(in, "name", "");
    in->layer = tiled_add_layer(in->document, in->groups->str, name, &in->error);
    in->form.width = cell_attribute(in, "width", in->document->width);
    in->form.height = cell_attribute(in, "height", in->document->height);
}

static void open_data(parser *in)
{
    g_autofree char *encoding = text_attribute(in, "encoding", nullptr);
    g_autofree char *compression = text_attribute(in, "compression", nullptr);
    if (tiled_set_coding(&in->form, encoding, compression, &in->error) && !in->document->infinite)
        in->chunk = tiled_add_chunk(in->layer, &in->form);
}

static void open_chunk(parser *in)
{
    in->chunk = tiled_add_chunk(in->layer, &in->form);
    in->chunk->x = cell_attribute(in, "x", 0);
    in->chunk->y = cell_attribute(in, "y", 0);
    in->chunk->width = cell_attribute(in, "width", 0);
    in->chunk->height = cell_attribute(in, "height", 0);
}

static void open_cell(parser *in)
{
    if (in->chunk && in->chunk->encoding == TILED_BINARY)
        tiled_add_tile(in->chunk, id_attribute(in, "gid"));
    else
        kit_bad_input(&in->error, "a <tile> stands outside a chunk, or in encoded data");
}

static void open_tileset(parser *in)
{
    g_autofree char *source = text_attribute(in, "source", nullptr);
    uint32_t first_id = id_attribute(in, "firstgid");
    if (!in->error) in->tileset = tiled_add_tileset(in->document, first_id, source, &in->error);
}

static void open_tile(parser *in)
{
    in->tile = id_attribute(in, "id");
}

/* A property with no value attribute holds several lines, or members, and so is set. */
static void open_property(parser *in)
{
    g_autofree char *name = text_attribute(in, "name", "");
    g_autofree char *value = text_attribute(in, "value", "true");
    tiled_add_property(in->tileset, in->tile, name, value);
}

static const struct element {
    const char *name;
    role parent, role;
    void (*open)(parser *in);
} elements[] = {
    {"tile", ROLE_DATA, ROLE_CELL, open_cell},
    {"tile", ROLE_CHUNK, ROLE_CELL, open_cell},
    {"map", ROLE_ROOT, ROLE_MAP, open_map},
    {"group", ROLE_MAP, ROLE_GROUP, open_group},
    {"group", ROLE_GROUP, ROLE_GROUP, open_group},
    {"layer", ROLE_MAP, ROLE_LAYER, open_layer},
    {"layer", ROLE_GROUP, ROLE_LAYER, open_layer},
    {"data", ROLE_LAYER, ROLE_DATA, open_data},
    {"chunk", ROLE_DATA, ROLE_CHUNK, open_chunk},
    {"tileset", ROLE_ROOT, ROLE_TILESET, open_tileset},
    {"tileset", ROLE_MAP, ROLE_TILESET, open_tileset},
    {"tile", ROLE_TILESET, ROLE_TILE, open_tile},
    {"properties", ROLE_TILE, ROLE_PROPERTIES, nullptr},
    {"property", ROLE_PROPERTIES, ROLE_PROPERTY, open_property},
};

static void blame_line(parser *in, int line)
{
    g_prefix_error(&in->error, "line %zu: ", in->blank_lines + (size_t)line);
}

static void stop(parser *in)
{
    blame_line(in, xmlSAX2GetLineNumber(in->xml));
    xmlStopParser(in->xml);
}

static void on_start(void *user, const xmlChar *name, const xmlChar *, const xmlChar *, int,
                     const xmlChar **, int attribute_count, int, const xmlChar **attributes)
{
    parser *in = user;
    if (in->error) return;
    const role parent = in->open[in->depth].role;
    if (++in->depth == MAX_DEPTH) {
        kit_bad_input(&in->error, "elements nest more than %d deep", MAX_DEPTH);
        stop(in);
        return;
    }
    in->open[in->depth].role = ROLE_IGNORED;
    in->open[in->depth].groups_length = in->groups->len;
    in->attributes = attributes;
    in->attribute_count = attribute_count;
    for (const struct element *known = elements; known < elements + G_N_ELEMENTS(elements); known++)
        if (known->parent == parent && g_str_equal(known->name, (const char *)name)) {
            in->open[in->depth].role = known->role;
            if (known->open) known->open(in);
            break;
        }
    if (in->error) stop(in);
}

static void on_end(void *user, const xmlChar *, const xmlChar *, const xmlChar *)
{
    parser *in = user;
    if (in->error) return;
    const role closed = in->open[in->depth].role;
    if (closed == ROLE_GROUP) g_string_truncate(in->groups, in->open[in->depth].groups_length);
    if (closed == ROLE_DATA || closed == ROLE_CHUNK) in->chunk = nullptr;
    in->depth--;
}

static void on_text(void *user, const xmlChar *characters, int length)
{
    parser *in = user;
    if (in->error) return;
    const map_text text = {(const char *)characters, (const char *)characters + length};
    if (in->chunk && in->chunk->encoding != TILED_BINARY)
        g_string_append_len(in->chunk->data, text.start, length);
    else if (!in->chunk && in->open[in->depth].role == ROLE_DATA && text_length(text_trim(text))) {
        kit_bad_input(&in->error, "tile data stands outside a <chunk>");
        stop(in);
    }
}

static void refuse_declaration(parser *in, const char *kind, const xmlChar *name)
{
    if (in->error) return;
    kit_bad_input(&in->error, "the XML %s '%.40s' is refused; Tiled declares none", kind, name);
    stop(in);
}

static void on_entity(void *user, const xmlChar *name, int, const xmlChar *, const xmlChar *,
                      xmlChar *)
{
    refuse_declaration(user, "entity", name);
}

/* A default value is repeated in every element, and so multiplies text as an entity does. */
static void on_attribute_list(void *user, const xmlChar *element, const xmlChar *, int, int,
                              const xmlChar *, xmlEnumeration *choices)
{
    xmlFreeEnumeration(choices);
    refuse_declaration(user, "attribute list of", element);
}

static void on_error(parser *in, const xmlError *problem)
{
    if (in->error || problem->level < XML_ERR_ERROR) return;
    g_autofree char *message = g_strdup(problem->message ? problem->message : "");
    kit_bad_input(&in->error, "damaged XML: %s", g_strchomp(message));
    blame_line(in, problem->line);
}

static int on_read(void *user, char *buffer, int capacity)
{
    parser *in = user;
    size_t count = in->error ? 0 : MIN((size_t)capacity, text_length(in->rest));
    memcpy(buffer, in->rest.start, count);
    in->rest.start += count;
    return (int)count;
}

bool tiled_parse_xml(map_text text, tiled_document *document, GError **error)
{
    /* The cast covers libxml2's releases, which differ on whether the error is const. */
    const xmlStructuredErrorFunc report = (xmlStructuredErrorFunc)on_error;
    xmlSAXHandler handlers = {.initialized = XML_SAX2_MAGIC,
                              .startElementNs = on_start,
                              .endElementNs = on_end,
                              .characters = on_text,
                              .ignorableWhitespace = on_text,
                              .entityDecl = on_entity,
                              .attributeDecl = on_attribute_list,
                              .serror = report};
    g_autoptr(GString) groups = g_string_new(nullptr);
    parser in = {
        .rest = text_trim(text), .document = document, .groups = groups, .open[0].role = ROLE_ROOT};
    for (const char *c = text.start; c < in.rest.start; c++)
        in.blank_lines += *c == '\n';

    in.xml = xmlCreateIOParserCtxt(&handlers, &in, on_read, nullptr, &in, XML_CHAR_ENCODING_NONE);
    if (!in.xml) return kit_ok(FOVKIT_ERROR_MEMORY, error);
    xmlCtxtUseOptions(in.xml, XML_PARSE_NONET);
    xmlSetStructuredErrorFunc(&in, report); /* or faults of encoding would be printed */
    bool good = xmlParseDocument(in.xml) == 0;
    xmlSetStructuredErrorFunc(nullptr, nullptr);
    xmlFreeDoc(in.xml->myDoc);
    xmlFreeParserCtxt(in.xml);
    if (!in.error) return good || kit_bad_input(error, "damaged XML");
    g_propagate_error(error, in.error);
    return false;
}
