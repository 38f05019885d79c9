/* Maps as text, in the Moving AI format, and as CSV. */
#include <string.h>

#include "bench/maps.h"

#define OCTILE "type octile\nheight 2\nwidth 3\nmap\n"

static void text_has_a_cell_for_each_character(void **)
{
    assert_reads("a.txt", BYTES("#x~\n#\n\n..#\n"), "#../#../.../..#");
    assert_reads("a.txt", BYTES("é#▓\n#🌲#"), ".#./#.#");
    assert_reads("a.txt --walls X▓", BYTES("#▓X\né.▓"), ".##/..#");
    assert_reads("a.txt --invert", BYTES("#."), ".#");
    assert_reads("a.txt", BYTES("."), ".");
    assert_reads("a.txt", BYTES("#"), "#");
    assert_reads("a.txt", BYTES("\xfe\xff\0#\x25\x93"), "#.");
    assert_reads("a.map", BYTES("#.\n.#"), "#./.#");
    assert_reads("a.txt", BYTES(" \n   \n# #\n      \n###\n \n"), ".../#.#/.../###");
}

static void a_single_at_sign_is_the_viewer(void **)
{
    g_autoptr(kit_map) one = load_bytes("a.txt", BYTES("\r\n###\r\né▓@\r\n"));
    assert_true(one->has_viewer && one->viewer.x == 2 && one->viewer.y == 1);
    g_autoptr(kit_map) two = load_bytes("a.txt", BYTES("@.@"));
    assert_false(two->has_viewer);
    g_autoptr(kit_map) wall = load_bytes("a.txt --walls @", BYTES("@.."));
    assert_false(wall->has_viewer);
}

static void how_a_file_was_saved_changes_nothing(void **)
{
    static const char *const files[][2] = {
        {"a.TXT", "#..\n.#."},
        {"a.MAP", "TYPE OCTILE\nHEIGHT 2\nWIDTH 3\nMAP\n@..\n.T."},
        {"a.CSV", "1,0,0\n0,1,0"},
        {"a.PBM", "P1\n3 2\n100\n010"},
    };
    static const char *const endings[] = {"\n", "\r\n", "\r", "\r\r\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        for (size_t j = 0; j < COUNT_OF(endings); j++)
            for (int padded = 0; padded < 2; padded++) {
                g_autoptr(GString) text = g_string_new(files[i][1]);
                if (padded) g_string_append(g_string_prepend(text, "\xef\xbb\xbf\n\n"), "\n\n\n");
                g_string_replace(text, "\n", endings[j], 0);
                assert_reads(files[i][0], text->str, text->len, "#../.#.");
            }
    assert_reads("a.tsv",
                 BYTES("\xff\xfe"
                       "1\0\t\0"
                       "0\0"),
                 "#.");
}

static void bad_text_is_refused(void **)
{
    assert_unread("a.txt", BYTES("\xfe\xff\0#\0\0\0#"), "UTF-16");
    assert_unread("a.txt", BYTES(""), "empty");
    assert_unread("a.txt", BYTES("\n \n"), "blank");
    assert_unread("a.txt", BYTES("##\n#\xb2\n"), "line 2: not UTF-8");
    assert_unread("a.txt", BYTES("#\0#"), "line 1: not UTF-8");
}

static void a_side_may_reach_the_limit_but_not_pass_it(void **)
{
    static const char *const shapes[][2] = {
        {"a.txt", "#"}, {"a.txt", "#\n"}, {"a.csv", "0,"}, {"a.csv", "0\n"}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        g_autoptr(GString) text = g_string_new(nullptr);
        for (int n = 0; n < FOVKIT_MAX_SIDE; n++)
            g_string_append(text, shapes[i][1]);
        g_autoptr(kit_map) map = load_bytes(shapes[i][0], text->str, text->len);
        assert_int_equal(map_cells(map), FOVKIT_MAX_SIDE);
        g_string_append(text, shapes[i][1]);
        assert_unread(shapes[i][0], text->str, text->len, "limit of 32768");
    }
}

static void moving_ai_terrain_blocks_sight(void **)
{
    assert_reads("a.map", BYTES(OCTILE "@OT\nGSW\n"), "###/...");
    assert_reads("a.txt --walls W", BYTES(OCTILE "@OT\nGSW\n"), ".../..#");
    assert_reads("a.map", BYTES("type octile\nwidth 2\nheight\t1\nmap\n.@ \n"), ".#");
}

static void corner_heights_become_levels(void **)
{
    g_autoptr(kit_map) map =
        load_bytes("a.map", BYTES("type octile-corner\nheight 3\nwidth 4\nmap\n"
                                  "2233\n2233\n1333\ntgOG\nGGTG\nOOOG\n"));
    assert_walls(map, "#.#/..#");
    assert_memory_equal(map->levels, "\2\2\3\1\2\3", 6);
    assert_int_equal(map->level_count, 4);
}

static void bad_moving_ai_names_the_line(void **)
{
    assert_unread("a.map", BYTES(OCTILE "...\n"), "line 5: the file ends after 1 of its 2 rows");
    assert_unread("a.map", BYTES(OCTILE "...\n.."), "line 6: the row has 2 cells");
    assert_unread("a.map", BYTES(OCTILE "...\n...\n...\n"), "line 7: more rows");
    assert_unread("a.map", BYTES("type oct"), "line 1: unknown type");
    assert_unread("a.map", BYTES("type octile\nheight 2\n"), "within its header");
    assert_unread("a.map", BYTES("type octile\nheight 2\nmap\n"), "no width");
    assert_unread("a.map", BYTES("# Arena\n" OCTILE "...\n...\n"), "line 1: a Moving AI header");
    assert_unread("a.map", BYTES("type octile\nheight 32769\n"), "line 2: the height");
    assert_unread("a.map", BYTES("type octile\nheight 32768\nwidth 32768\nmap\n"), "0 of its");
    assert_unread("a.map", BYTES("type octile-corner\nheight 1\nwidth 1\nmap\n1\nG"), "no cells");
    assert_unread("a.map", BYTES("type octile-corner\nheight 2\nwidth 2\nmap\n1G\n"),
                  "height from");
}

static void csv_takes_every_usual_form(void **)
{
    static const char *const forms[] = {
        "7,0,0\n0,-3,0\n",
        "7;0;0\n0;1;0",
        "7\t\t0\n\t1\t0",
        "7,0,0,\n0,1,0,\n",
        "7,0,0,\n0,1,0",
        "7,,\n,1,0",
        " 7 , 0 , 0\n0, 1, 0",
        "\"7\",\"0\",\"\"\n0,1,0",
        "0.5,0.0,-0\n0e0,1e-3,0.",
        "0,5;0,0;0\n0;1,0;0",
        "0,-1,-1\n-1,5,",
        "Level 1,,\n,,\n7,0,0\n0,1,0",
        "sep=;\nA;B;C\n7;0;0\n0;1;0",
        "Crypt, east wing\n7\t0\t0\n0\t1\t0",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_reads("a.csv", forms[i], strlen(forms[i]), "#../.#.");
    assert_reads("a.txt", BYTES("1\t0\n0\t1"), "#./.#");
    assert_reads("a.tsv", BYTES("\t\n0\t1\n\t\n"), "../.#/..");
    assert_reads("a.csv", BYTES("1\n\n0\n1"), "#/././#");
    assert_reads("a.csv --wall-tiles 0,4-5", BYTES("0,3,5,-1,-2147483644"), "#.#.#");
}

static void bad_csv_names_the_line(void **)
{
    assert_unread("a.csv", BYTES("1,0\n0,x\n"), "line 2: 'x', in column 2");
    assert_unread("a.csv", BYTES("1,O\n0,1\n"), "line 1: 'O'");
    assert_unread("a.csv", BYTES("1,0\n0,nan\n"), "line 2: 'nan'");
    assert_unread("a.csv", BYTES("1,0\n0,-\n"), "line 2: '-'");
    assert_unread("a.csv", BYTES("1,0,1\n0,1"), "line 2: the row has 2 cells");
    assert_unread("a.csv", BYTES("1,0\n\n0,1"), "line 3: a blank line");
    assert_unread("a.csv", BYTES("#,.\n.,#"), "no line holds numbers");
    assert_unread("a.csv", BYTES("4,9\n7,7"), "--wall-tiles");
}

int main()
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(text_has_a_cell_for_each_character),
        COMMAND_TEST(a_single_at_sign_is_the_viewer),
        COMMAND_TEST(how_a_file_was_saved_changes_nothing),
        COMMAND_TEST(bad_text_is_refused),
        COMMAND_TEST(a_side_may_reach_the_limit_but_not_pass_it),
        COMMAND_TEST(moving_ai_terrain_blocks_sight),
        COMMAND_TEST(corner_heights_become_levels),
        COMMAND_TEST(bad_moving_ai_names_the_line),
        COMMAND_TEST(csv_takes_every_usual_form),
        COMMAND_TEST(bad_csv_names_the_line),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
