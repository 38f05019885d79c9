/* Maps from the Tiled editor. */
#include <glib/gstdio.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#include "bench/maps.h"

#define TMX(body) \
    "<?xml version='1.0'?>\n<map orientation='isometric' width='3' height='1'>\n" body "</map>"
#define LAYER(name, tiles) "<layer name='" name "'><data encoding='csv'>" tiles "</data></layer>\n"
#define TMJ(body) "{\"width\":3, \"height\":1, " body "}"
#define JSON_LAYERS(members) "\"layers\":[{\"type\":\"tilelayer\", \"name\":\"a\", " members "}]"

static const char *const compressions[] = {"", "zlib", "gzip", "zstd"};

static GByteArray *pack(const char *compression, void *data, size_t size)
{
    GByteArray *packed = g_byte_array_set_size(g_byte_array_new(), (unsigned)(size + 1024));
    if (g_str_equal(compression, "zstd"))
        packed->len = (unsigned)ZSTD_compress(packed->data, packed->len, data, size, 1);
    else if (*compression) {
        z_stream z = {.next_in = data,
                      .avail_in = (uInt)size,
                      .next_out = packed->data,
                      .avail_out = packed->len};
        deflateInit2(&z, 1, Z_DEFLATED, MAX_WBITS + (*compression == 'g' ? 16 : 0), 8,
                     Z_DEFAULT_STRATEGY);
        assert_int_equal(deflate(&z, Z_FINISH), Z_STREAM_END);
        packed->len = (unsigned)z.total_out;
        deflateEnd(&z);
    } else
        g_byte_array_append(g_byte_array_set_size(packed, 0), data, (unsigned)size);
    return packed;
}

static char *packed_map(bool json, const char *compression, int width, int height,
                        const GByteArray *packed)
{
    g_autofree char *data = g_base64_encode(packed->data, packed->len);
    return g_strdup_printf(
        json ? "{\"width\":%d, \"height\":%d, " JSON_LAYERS(
                   "\"encoding\":\"base64\", \"compression\":\"%s\", \"data\":\"%s\"") "}"
             : "<map width='%d' height='%d'><layer><data encoding='base64' compression='%s'>\n "
               "%s\n</data></layer></map>",
        width, height, compression, data);
}

static void plain_encodings_agree(void **)
{
    assert_reads("a.tmx", BYTES(TMX(LAYER("a", "\r\n5,0,\r\n2147483650\r\n"))), "#.#");
    assert_reads("a.TMX",
                 BYTES("\xef\xbb\xbf\n\n" TMX(
                     "<layer><data><tile gid='5'/><tile/><tile gid='2'/></data></layer>") "\n\n"),
                 "#.#");
    assert_reads("a.tmj", BYTES(TMJ(JSON_LAYERS("\"data\":[5, 268435456, 4026531842]"))), "#.#");
    assert_reads("a.xml", BYTES(TMX(LAYER("a", "0,0,0"))), "...");
}

/* Sizes either side of, and exactly at, a whole number of the decoder's blocks. */
static void packed_encodings_agree(void **)
{
    constexpr int HEIGHT = 128;
    static uint32_t tiles[129 * HEIGHT];
    static uint8_t walls[COUNT_OF(tiles)];
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(tiles); i++) {
        walls[i] = random_next(&seed) % 2;
        tiles[i] = GUINT32_TO_LE((uint32_t)random_next(&seed) << 28 |
                                 (walls[i] ? (uint32_t)i * 9 + 1 : 0));
    }
    for (int width = 127; width <= 129; width++)
        for (size_t i = 0; i < 2 * COUNT_OF(compressions); i++) {
            g_autoptr(GByteArray) packed =
                pack(compressions[i / 2], tiles, sizeof *tiles * width * HEIGHT);
            g_autofree char *text = packed_map(i % 2, compressions[i / 2], width, HEIGHT, packed);
            g_autoptr(kit_map) map = load_bytes("a.tmx", text, strlen(text));
            assert_int_equal(map->width, width);
            assert_memory_equal(map->walls, walls, map_cells(map));
        }
}

static void data_must_match_its_size(void **)
{
    static uint32_t zeros[256 * 256];
    for (size_t i = 0; i < COUNT_OF(compressions); i++) {
        g_autoptr(GByteArray) packed = pack(compressions[i], zeros, sizeof zeros);
        g_autofree char *bomb = packed_map(false, compressions[i], 2, 2, packed);
        assert_unread("a.tmx", bomb, strlen(bomb), "more than its 4 tiles");
        g_autofree char *hollow = packed_map(true, compressions[i], 4096, 4096, packed);
        assert_unread("a.tmj", hollow, strlen(hollow), "holds 65536 tiles");
        packed->len -= 2;
        g_autofree char *cut = packed_map(false, compressions[i], 256, 256, packed);
        assert_unread("a.tmx", cut, strlen(cut), i ? "ends early" : "holds 65535 tiles");
    }
    assert_unread("a.tmx", BYTES(TMX(LAYER("a", "1,0"))), "layer 'a': the data holds 2 tiles");
    assert_unread("a.tmx", BYTES(TMX(LAYER("a", "1,x,0"))), "tile 2 is 'x'");
    assert_unread("a.tmx", BYTES(TMX(LAYER("a", "1,4294967296,0"))), "tile 2");
    assert_unread("a.tmj", BYTES(TMJ(JSON_LAYERS("\"data\":[1,-1,0]"))), "data[1]");
    assert_unread("a.tmj", BYTES(TMJ(JSON_LAYERS("\"width\":1, \"data\":[1]"))), "the map is 3x1");
    assert_unread("a.tmx", BYTES("<map width='8192' height='8192'/>"), "limit");
    assert_unread("a.tmx", BYTES("<map width='99999999999' height='1'/>"), "limit");
    assert_unread("a.tmx", BYTES("<map width='-1' height='1'/>"), "no cells");
}

static void layers_are_chosen_by_name_path_or_place(void **)
{
#define LAYERS                                                                                     \
    TMX(LAYER("R&amp;D", "1,0,0") "<group name='g'>" LAYER("w", "0,1,0") "<group name='h'>" LAYER( \
        "w", "0,0,1") "</group></group><objectgroup name='o'/>" LAYER("z", "1,1,0"))
    assert_unread("a.tmx", BYTES(LAYERS), "--layer: #1 'R&D', #2 'g/w', #3 'g/h/w', #4 'z'");
    assert_unread("a.tmx --layer w", BYTES(LAYERS), "more than one tile layer is called 'w'");
    assert_unread("a.tmx --layer o", BYTES(LAYERS), "no tile layer is called 'o'");
    assert_reads("a.tmx --layer R&D", BYTES(LAYERS), "#..");
    assert_reads("a.tmx --layer g/h/w", BYTES(LAYERS), "..#");
    assert_reads("a.tmx --layer '#2'", BYTES(LAYERS), ".#.");
    assert_reads(
        "a.json --layer a",
        BYTES(TMJ("\"layers\":[{\"type\":\"group\", " JSON_LAYERS("\"data\":[0,0,1]") "}]")),
        "..#");
    assert_unread("a.tmx", BYTES(TMX("<objectgroup/>")), "no tile layer");
}

static void infinite_maps_cover_their_chunks(void **)
{
#define INFINITE(x)                                                                              \
    "<map infinite='1' width='99' height='99'><layer><data encoding='csv'><chunk x='-2' y='-1' " \
    "width='2' height='1'>1,0</chunk><chunk x='" x                                               \
    "' y='0' width='1' height='2'>0,1</chunk></data></layer></map>"
    g_autoptr(kit_map) map = load_bytes("a.tmx", BYTES(INFINITE("1")));
    assert_walls(map, "#.../..../...#");
    assert_true(map->corner.x == -2 && map->corner.y == -1);
    assert_unread("a.tmx", BYTES(INFINITE("2147483647")), "limit");
    assert_reads(
        "a.tmj",
        BYTES(TMJ("\"infinite\":true, " JSON_LAYERS(
            "\"chunks\":[{\"x\":-16, \"y\":4, \"width\":1, \"height\":2, \"data\":[0,3]}]"))),
        "./#");
}

static void wall_tiles_are_named_by_id_or_property(void **)
{
#define TILE(id, value) \
    "<tile id='" id "'><properties><property name='solid' value='" value "'/></properties></tile>"
#define SOLID "{\"name\":\"solid\", \"value\":true}"
#define GROUND                                                                                   \
    TMX("<tileset firstgid='1'>" TILE("0", "false")                                              \
            TILE("1", "true") "</tileset><tileset firstgid='70000' source='sets/b.tsj'/>" LAYER( \
                "a", "1,2147483650,70004"))
    assert_unread("a.tmx", BYTES(GROUND), "every cell is a wall");
    assert_unread("a.tmx", BYTES(GROUND), "--wall-tiles");
    assert_reads("a.tmx --wall-tiles 2", BYTES(GROUND), ".#.");
    assert_reads("a.tmx --wall-tiles 1,70000-70009", BYTES(GROUND), "#.#");
    assert_unread("a.tmx --wall-property solid", BYTES(GROUND), "b.tsj: no such file");

    static const char *const tilesets[] = {
        "\xef\xbb\xbf<tileset>" TILE("4", "1") "</tileset>",
        "{\"tilewidth\":8, \"tiles\":[{\"id\":4, \"properties\":[" SOLID "]}]}",
        "{\"tilewidth\":8, \"tileproperties\":{\"4\":{\"solid\":\"yes\"}}}",
    };
    assert_int_equal(g_mkdir("sets", 0700), 0);
    for (size_t i = 0; i < COUNT_OF(tilesets); i++) {
        write_text("sets/b.tsj", tilesets[i]);
        assert_reads("a.tmx --wall-property solid", BYTES(GROUND), ".##");
    }
    assert_unread("a.tmx --wall-property Solid", BYTES(GROUND), "known: solid");
}

static void other_files_are_refused_by_name(void **)
{
    assert_unread("a.tmx", BYTES("<map orientation='hexagonal'/>"), "hexagonal");
    assert_unread("a.tmj", BYTES("{\"orientation\":\"staggered\", \"layers\":[]}"), "staggered");
    assert_unread("a.tmx", BYTES("<tileset/>"), "tileset, not a map");
    assert_unread("a.json", BYTES("[1]"), "not a Tiled map");
    assert_unread("a.tmx", BYTES("\n<map>\n<layer>"), "line 3: damaged XML");
    assert_unread("a.tmj", BYTES("{\n\"layers\":["), "line 2: damaged JSON");
    assert_unread("a.tmx", BYTES(TMX("<layer><data encoding='base64' compression='lz4'/></layer>")),
                  "line 3: unknown compression");
}

static void xml_expands_and_loads_nothing(void **)
{
#define WITH_DTD(dtd, tiles) \
    "<!DOCTYPE map " dtd "><map width='3' height='1'>" LAYER("a", tiles) "</map>"
    write_text("tiles", "1,0,1");
    write_text("map.dtd", "<!ENTITY t '1,0,1'>");
    assert_unread("a.tmx", BYTES(WITH_DTD("[<!ENTITY t '1,0,1'>]", "&t;")),
                  "entity 't' is refused");
    assert_unread("a.tmx", BYTES(WITH_DTD("[<!ENTITY t SYSTEM 'tiles'>]", "&t;")), "is refused");
    assert_unread("a.tmx", BYTES(WITH_DTD("[<!ENTITY % p SYSTEM 'map.dtd'>%p;]", "&t;")),
                  "is refused");
    assert_unread("a.tmx", BYTES(WITH_DTD("SYSTEM 'map.dtd'", "&t;")), "not defined");
    assert_unread("a.tmx", BYTES(WITH_DTD("[<!ATTLIST layer name (a|b) 'a'>]", "1,0,1")),
                  "is refused");
    assert_reads("a.tmx", BYTES(WITH_DTD("SYSTEM 'map.dtd'", "0,1,0")), ".#.");

    g_autoptr(GString) deep = g_string_new("<map>");
    for (int i = 0; i < 1000; i++)
        g_string_append(deep, "<group>");
    assert_unread("a.tmx", deep->str, deep->len, "deep");
}

int main()
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(plain_encodings_agree),
        COMMAND_TEST(packed_encodings_agree),
        COMMAND_TEST(data_must_match_its_size),
        COMMAND_TEST(layers_are_chosen_by_name_path_or_place),
        COMMAND_TEST(infinite_maps_cover_their_chunks),
        COMMAND_TEST(wall_tiles_are_named_by_id_or_property),
        COMMAND_TEST(other_files_are_refused_by_name),
        COMMAND_TEST(xml_expands_and_loads_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
