/* `fovkit view` and `fovkit list`. */
#include <string.h>

#include "base/cleanup.h"
#include "bench/command.h"
#include "image/image.h"

static void assert_prints(const char *map, const char *options, const char *expected)
{
    write_text("a.txt", map);
    assert_string_equal(command_output(command_run("view a.txt %s", options)), expected);
}

static void assert_json(const json_t *root, const char *key, const char *expected)
{
    g_autoptr(json_t) value = json_loads(expected, JSON_DECODE_ANY, nullptr);
    if (!json_equal(json_object_get(root, key), value))
        fail_msg("%s is %s", key, json_dumps(json_object_get(root, key), JSON_ENCODE_ANY));
}

#define JUNCTION "#####@#\n.......\n#######\n"
#define FIELD ".....\n.....\n..@..\n"

static void text_and_masks_show_the_view(void **)
{
    assert_prints(JUNCTION, "", "    #@#\n   ....\n  #####\n");
    assert_prints(JUNCTION, "--at 0,1 --algo line --variant reference --format mask",
                  "1110000\n1111111\n1110000\n");
    assert_prints(JUNCTION, "--radius 1 --crop", "#@#\n . \n");
    assert_prints(JUNCTION, "--radius 0 --crop --format mask", "0000010\n0000000\n0000000\n");
    assert_prints(".", "", "@\n");
}

static void every_option_reaches_the_library(void **)
{
    assert_prints(FIELD, "--radius 2 --range round", " ... \n.....\n..@..\n");
    assert_prints(FIELD, "--radius 1 --range square", "     \n ... \n .@. \n");
    assert_prints(FIELD, "--cone 270,90", ".....\n ... \n  @  \n");
    assert_prints(JUNCTION, "--show-walls none", "     @ \n   ....\n       \n");
    assert_prints("@#\n#.", "--sealed", "@#\n# \n");
    assert_prints("@...", "--radius 3 --falloff linear", "@752\n");
    assert_prints("@.#.", "--target 2,0 --target 3,0 --target -1,0",
                  "2,0 seen\n3,0 hidden\n-1,0 hidden\n");
    assert_prints("..@..", "--radius 1 --since 1,0", "-.@+ \n");
    assert_prints("P2 4 1 1 0 0 1 0", "--levels 2 --by-level --at 0,0 --format mask", "1110\n");
}

static void json_has_the_polygon_and_the_fan(void **)
{
    write_text("a.txt", "..#.");
    g_autoptr(json_t) root =
        json_loads(command_output(command_run(
                       "view a.txt --algo mesh --at 0.25,0.5 --target 3,0 --format json")),
                   0, nullptr);
    assert_json(root, "position", "[0.25, 0.5]");
    assert_json(root, "radius", "null");
    assert_json(root, "spans", "[[0, 0, 3]]");
    assert_json(root, "targets", "[{\"cell\": [3, 0], \"seen\": false}]");
    assert_int_equal(json_array_size(json_object_get(root, "polygon")), 4);
    assert_int_equal(json_array_size(json_object_get(root, "fan")), 4);

    g_autoptr(json_t) rays =
        json_loads(command_output(command_run(
                       "view a.txt --algo raycast --at 4.0,1.0 --rays 16 --bisections 2 "
                       "--edge-threshold 3 --wall-depth 0.25 --format json")),
                   0, nullptr);
    assert_json(rays, "origin", "[3, 0]");
    assert_json(rays, "raycast",
                "{\"rays\": 16, \"bisections\": 2, \"threshold\": 3.0, \"wall_depth\": 0.25}");
}

static fovkit_image *picture(const char *options)
{
    command_output(command_run("view a.txt --out a.png %s", options));
    fovkit_image *image = image_read("a.png", nullptr);
    assert_non_null(image);
    return image;
}

static void pictures_light_what_is_seen(void **)
{
    static const char *const styles[] = {"cells", "polygon", "fan", "fog", "mask"};
    write_text("a.txt", "@...#....");
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        g_autofree char *options = g_strdup_printf("--algo mesh --scale 20 --style %s", styles[i]);
        g_autoptr(fovkit_image) image = picture(options);
        assert_true(image->width == 180 && image->height == 20);
        assert_true(image_pixel(image, 45, 10)[1] > 200 && image_pixel(image, 165, 10)[1] < 50);

        g_autofree char *svg = nullptr;
        command_output(command_run("view a.txt --out a.SVG %s", options));
        assert_true(g_file_get_contents("a.SVG", &svg, nullptr, nullptr));
        assert_contains(svg, "viewBox=\"0 0 9 1\"");
        assert_int_equal(strstr(svg, "<polygon") != nullptr, i < 3);
    }
}

static void a_mask_is_anti_aliased_unless_told_not_to_be(void **)
{
    write_text("a.txt", FIELD);
    g_autoptr(fovkit_image) soft = picture("--algo mesh --cone 315,90 --style mask --scale 1");
    assert_in_range(image_pixel(soft, 3, 2)[0], 126, 129);
    g_autoptr(fovkit_image) hard =
        picture("--algo mesh --cone 315,90 --style mask --scale 1 --no-antialias");
    assert_int_equal(image_pixel(hard, 3, 2)[0] % 255, 0);
}

static void bad_usage_is_refused(void **)
{
    static const char *const cases[][2] = {
        {"--at 32,0", "off the map"},
        {"--at -1,0", "off the map"},
        {"--at 1e30,0", "off the map"},
        {"--since 0,99", "off the map"},
        {"--at 3", "--at"},
        {"--at nan,1 --algo mesh", "finite"},
        {"--at 1.25,1.5", "mesh or raycast"},
        {"--target 1.5,1", "whole"},
        {"--radius -1", "--radius"},
        {"--algo shade", "known: line, shadow"},
        {"--variant mmx", "known: auto"},
        {"--range oval", "known: circle"},
        {"--cone 0,361", "0 to 360"},
        {"--cone inf,90", "finite"},
        {"--rays 90", "--algo raycast"},
        {"--algo raycast --rays 1", "--rays"},
        {"--by-level", "heights"},
        {"--style fog", "--out"},
        {"--style fan --out a.png", "mesh or raycast"},
        {"--out a.jpg", ".png or .svg"},
        {"--out no/a.png", "no/a.png: cannot be written: No such file"},
        {"--bogus", "unknown option --bogus; see 'fovkit view --help'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(command_run("view open-32 %s", cases[i][0]), cases[i][1]);
}

static void the_map_is_never_written_over(void **)
{
    command_output(command_run("map caves-32 --out level.png"));
    static const char *const commands[] = {"view", "map", "fog"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_refused(command_run("%s level.png --out ./level.png", commands[i]), "being read");
}

static void a_drawing_with_no_known_wall_gets_a_note(void **)
{
    write_text("crosses.txt", "XXX\nX@.\n");
    write_text("field.txt", "...\n.@.\n");
    assert_contains(command_run("view crosses.txt")->err, "--walls names them");
    assert_string_equal(command_run("view crosses.txt --walls X")->err, "");
    assert_string_equal(command_output(command_run("view field.txt --radius unlimited")),
                        "...\n.@.\n");
    assert_string_equal(command_run("view field.txt")->err, "");
}

static void every_command_has_help_with_an_example(void **)
{
    g_auto(GStrv) lines = g_strsplit(command_output(command_run("help")), "\n  ", -1);
    assert_true(g_strv_length(lines) > 9);
    for (char **line = lines + 1; *line; line++) {
        g_autofree char *example =
            g_strconcat("Examples:\n  fovkit ", g_strdelimit(*line, " ", '\0'), nullptr);
        assert_contains(command_output(command_run("help %s", *line)), example);
    }
}

static void list_names_every_algorithm_with_its_promises(void **)
{
    const char *list = command_output(command_run("list"));
    for (fovkit_algorithm algorithm = 0; algorithm < FOVKIT_ALGORITHM_COUNT; algorithm++) {
        const fovkit_algorithm_info *info = fovkit_algorithm_describe(algorithm);
        assert_contains(list, info->summary);
        g_auto(GStrv) lines = g_strsplit(strstr(list, info->summary), "\n", 3);
        for (unsigned promise = 1; promise < 1U << FOVKIT_PROMISE_COUNT; promise <<= 1)
            assert_int_equal(strstr(lines[1], fovkit_promise_name(promise)) != nullptr,
                             (info->promises & promise) != 0);
    }
    assert_contains(list, "blur");
    assert_contains(list, "portable");
    assert_contains(list, "pillars");
}

int main()
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(text_and_masks_show_the_view),
        COMMAND_TEST(every_option_reaches_the_library),
        COMMAND_TEST(json_has_the_polygon_and_the_fan),
        COMMAND_TEST(pictures_light_what_is_seen),
        COMMAND_TEST(a_mask_is_anti_aliased_unless_told_not_to_be),
        COMMAND_TEST(bad_usage_is_refused),
        COMMAND_TEST(the_map_is_never_written_over),
        COMMAND_TEST(a_drawing_with_no_known_wall_gets_a_note),
        COMMAND_TEST(every_command_has_help_with_an_example),
        COMMAND_TEST(list_names_every_algorithm_with_its_promises),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
