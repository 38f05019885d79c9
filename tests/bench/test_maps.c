/* Generators, viewers, folders and `fovkit map`. */
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

#include "bench/maps.h"

static kit_map *generate(const char *kind, int side, uint32_t seed)
{
    g_autofree char *name = g_strdup_printf("%s-%d", kind, side);
    kit_map *map = map_generate(name, seed, nullptr);
    assert_non_null(map);
    assert_string_equal(map->name, name);
    return map;
}

static double wall_share(const kit_map *map)
{
    return (double)map_wall_count(map) / (double)map_cells(map);
}

static double edge_share(const kit_map *map)
{
    size_t edges = 0;
    for (size_t i = 1; i < map_cells(map); i++)
        edges += map->walls[i] != map->walls[i - 1];
    return (double)edges / (double)map_cells(map);
}

static void generators_keep_their_character_and_follow_the_seed(void **)
{
    for (const map_generator *kind = map_generators; kind->name; kind++) {
        g_autoptr(kit_map) small = generate(kind->name, 256, 1),
                           again = generate(kind->name, 256, 1);
        g_autoptr(kit_map) other = generate(kind->name, 256, 2),
                           large = generate(kind->name, 768, 1);
        assert_memory_equal(small->walls, again->walls, map_cells(small));
        if (map_wall_count(small))
            assert_memory_not_equal(small->walls, other->walls, map_cells(small));
        assert_true(fabs(wall_share(small) - wall_share(large)) < 0.03);
        assert_true(fabs(edge_share(small) - edge_share(large)) < 0.01);
    }
    g_autoptr(kit_map) dense = generate("noise35", 256, 0);
    assert_true(fabs(wall_share(dense) - 0.35) < 0.01);
}

static void flood(kit_map *map, int32_t x, int32_t y)
{
    if (map_row(map, y)[x]) return;
    assert_true(x > 0 && y > 0 && x < map->width - 1 && y < map->height - 1);
    map_row(map, y)[x] = 1;
    for (int step = -1; step <= 1; step += 2) {
        flood(map, x + step, y);
        flood(map, x, y + step);
    }
}

static void rooms_and_mazes_are_closed_and_connected(void **)
{
    for (int side = 32; side < 70; side++) {
        g_autoptr(kit_map) map = generate(side % 3 ? "maze" : "rooms", side, side);
        fovkit_point start = map_default_viewer(map);
        assert_false(map_row(map, start.y)[start.x]);
        flood(map, start.x, start.y);
        assert_int_equal(map_wall_count(map), map_cells(map));
    }
}

static void viewers_are_spread_evenly_over_the_floor(void **)
{
    g_autoptr(kit_map) map = load_bytes("a.txt", BYTES("###\n.#.\n###\n#..\n###"));
    g_autofree fovkit_point *viewers = map_viewers(map, 7, 4000, nullptr);
    int visits[15] = {};
    for (int i = 0; i < 4000; i++)
        visits[viewers[i].y * 3 + viewers[i].x]++;
    for (int i = 0; i < 15; i++)
        assert_in_range(visits[i], map->walls[i] ? 0 : 900, map->walls[i] ? 0 : 1100);
    g_autoptr(kit_map) solid = load_bytes("a.txt", BYTES("##"));
    assert_null(map_viewers(solid, 7, 1, nullptr));
}

static void a_folder_gives_its_maps_under_distinct_names(void **)
{
    assert_int_equal(g_mkdir_with_parents("maps/deeper", 0700), 0);
    write_text("maps/README.txt", "# Our maps");
    write_text("maps/.hidden.txt", "#");
    write_text("maps/notes.md", "#");
    write_text("maps/tiles.json", "{\"tilewidth\": 8}");
    write_text("maps/ground.csv", "1,2");
    char *folder[] = {"maps", nullptr};
    assert_null(map_load_all(folder, nullptr, nullptr));

    write_text("maps/cave.TXT", "#.");
    write_text("maps/cave.csv", "0,1");
    write_text("maps/deeper/pit.txt", "..");
    g_autoptr(GPtrArray) maps =
        map_load_all((char *[]){"maps", "maps/cave.csv", "open-32", nullptr}, nullptr, nullptr);
    static const char *const names[] = {"cave", "cave-2", "pit", "open-32"};
    assert_int_equal(maps->len, COUNT_OF(names));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(((kit_map *)maps->pdata[i])->name, names[i]);

    write_text("maps/cut.map", "type octile\n");
    assert_null(map_load_all(folder, nullptr, nullptr));
}

static void the_command_says_what_it_understood(void **)
{
    write_text("a b.csv", "x,y\n0,-1\n-1,-1\n");
    const command_result *result = command_run("map 'a b.csv' --layer top");
    assert_string_equal(command_output(result),
                        "name    a b\nformat  CSV\nsize    2x2\nwalls   1 of 4 cells (25.0%)\n"
                        "rule    any number but -1\n\n#.\n..\n");
    assert_contains(result->err, "skipped the title or header");
    assert_contains(result->err, "--layer does not apply");
    assert_string_equal(command_output(command_run("map 'a b.csv' --format mask")), "10\n00\n");
}

static void converted_maps_read_back(void **)
{
    g_autofree char *mask = g_strdup(command_output(command_run("map caves-40x33 --format mask")));
    command_output(command_run("map caves-40x33 --out a.png"));
    command_output(command_run("map a.png --out a.txt"));
    assert_string_equal(command_output(command_run("map a.txt --format mask")), mask);
    assert_string_not_equal(
        command_output(command_run("map caves-40x33 --map-seed 1 --format mask")), mask);
}

static void our_own_maps_load(void **)
{
    g_autofree char *data = g_build_filename(g_getenv("FOVKIT_SOURCE"), "data", nullptr);
    g_autoptr(GPtrArray) maps = map_load_all((char *[]){data, nullptr}, nullptr, nullptr);
    assert_true(maps && maps->len >= 4);
}

static void bad_usage_is_refused(void **)
{
    assert_refused(command_run("map absent.txt"), "absent.txt: No such file");
    assert_refused(command_run("map ."), "folder");
    assert_refused(command_run("map cave-64"), "known: open, pillars");
    assert_refused(command_run("map caves"), "caves-256");
    assert_refused(command_run("map caves-64x"), "caves-256");
    assert_refused(command_run("map caves-99999999999999999999"), "32 to 4096");
    assert_refused(command_run("map caves9-64"), "no density");
    assert_refused(command_run("map noise100-64"), "percentage");
    assert_refused(command_run("map open-32 --wall-tiles 5-3"), "--wall-tiles");
    assert_refused(command_run("map open-32 --levels 17"), "--levels");
    assert_refused(command_run("map open-32 --out a.gif"), ".txt, .png or .svg");
}

int main()
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(generators_keep_their_character_and_follow_the_seed),
        COMMAND_TEST(rooms_and_mazes_are_closed_and_connected),
        COMMAND_TEST(viewers_are_spread_evenly_over_the_floor),
        COMMAND_TEST(a_folder_gives_its_maps_under_distinct_names),
        COMMAND_TEST(the_command_says_what_it_understood),
        COMMAND_TEST(converted_maps_read_back),
        COMMAND_TEST(our_own_maps_load),
        COMMAND_TEST(bad_usage_is_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
