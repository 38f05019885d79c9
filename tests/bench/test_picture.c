/* `fovkit fog`, and the fog's picture in `fovkit bench`. */
#include <string.h>

#include "base/cleanup.h"
#include "command.h"
#include "image/image.h"

static const uint8_t fog_color[] = {0x10, 0x20, 0x30, 0xff};

static bool is_fogged(const char *path, int32_t x, int32_t y)
{
    g_autoptr(fovkit_image) image = image_read(path, nullptr);
    assert_non_null(image);
    return image && memcmp(image_pixel(image, x, y), fog_color, sizeof fog_color) == 0;
}

static void a_film_has_frames_and_an_animation(void **)
{
    write_text("rooms.txt", "@....###.....\n.....###.....\n.....###.....\n");
    command_output(command_run("fog rooms.txt --units 1 --frames 30 --scale 4 --color 102030"));
    assert_false(g_file_test("fog/frame-0030.png", G_FILE_TEST_EXISTS));
    static const char *const paths[] = {"fog/fog.png", "fog/frame-0000.png", "fog/frame-0029.png"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_false(is_fogged(paths[i], 10, 6));
        assert_true(is_fogged(paths[i], 42, 6));
    }
}

static void high_ground_hides_what_is_behind_it(void **)
{
    write_text("ridge.pgm", "P2 13 1 255 0 0 0 0 0 0 0 0 255 255 0 0 0\n");
    command_output(command_run(
        "fog ridge.pgm --levels 4 --units 1 --frames 1 --scale 4 --color 102030 --out one.png"));
    assert_false(is_fogged("one.png", 10, 2));
    assert_true(is_fogged("one.png", 46, 2));
}

static void any_map_and_algorithm_can_be_filmed(void **)
{
    write_text("dot.txt", ".\n");
    for (fovkit_algorithm each = 0; each < FOVKIT_ALGORITHM_COUNT; each++) {
        const char *name = fovkit_algorithm_describe(each)->name;
        command_output(command_run("fog dot.txt --algo %s --frames 3 --out a.png", name));
        command_output(
            command_run("fog maze-32 --algo %s --cone 90 --frames 9 --scale 2 --out a.png", name));
    }
    assert_contains(command_run("fog open-4096x32 --frames 1 --out a.png")->err, "1280x32 cells");
}

static void bad_options_are_named(void **)
{
    write_text("rock.txt", "##\n");
    assert_refused(command_run("fog rock.txt"), "floor");
    assert_refused(command_run("fog open-32 --upsample 5"), "--upsample");
    assert_refused(command_run("fog open-32 --color red"), "--color");
    assert_refused(command_run("fog open-32 --fade 1,-1"), "--fade");
    assert_refused(command_run("fog open-32 --out a.gif"), "PNG");
    assert_refused(command_run("fog open-32 --out rock.txt/film"), "rock.txt");
    assert_refused(command_run("bench --list --moving 10"), "--moving");
    assert_refused(command_run("bench --list --sight 1,2,3"), "--sight");
    assert_false(g_file_test("fog", G_FILE_TEST_EXISTS));
}

static void a_scene_of_ones_own_gets_percentiles(void **)
{
    command_output(command_run("bench --quick --no-study --map rooms-40 --units 9 --moving 0.5 "
                               "--cones 0.3 --doors 4 --upsample 2 --threads 1 --out run "
                               "--filter '^fog/frame(.line)?/auto/custom-rooms-40$'"));
    g_autoptr(json_t) results = json_load_file("run/results.json", 0, nullptr);
    json_t *row = json_array_get(json_object_get(results, "benchmarks"), 0);
    double units, median, p99, worst;
    assert_int_equal(json_unpack(row, "{sF sF sF sF}", "units", &units, "p50_ns", &median, "p99_ns",
                                 &p99, "worst_ns", &worst),
                     0);
    assert_true(units == 9 && 0 < median && median <= p99 && p99 <= worst);
}

static void the_check_passes(void **)
{
    assert_contains(command_output(command_run("check --quick --no-study --suite fog-render")),
                    "fog/render");
}

int main()
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(a_film_has_frames_and_an_animation),
        COMMAND_TEST(high_ground_hides_what_is_behind_it),
        COMMAND_TEST(any_map_and_algorithm_can_be_filmed),
        COMMAND_TEST(bad_options_are_named),
        COMMAND_TEST(a_scene_of_ones_own_gets_percentiles),
        COMMAND_TEST(the_check_passes),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
