/* `fovkit effect`. */
#include <png.h>
#include <string.h>

#include "command.h"
#include "image/image.h"

constexpr int32_t SIDE = 20;

static const char *const effects[] = {"height-fog", "cloak", "water", "fire"};
static const fovkit_color white = {255, 255, 255, 255}, black = {0, 0, 0, 255};

/* A square of one colour on the left half and another on the right. */
static void write_halves(const char *path, int32_t side, fovkit_color left, fovkit_color right)
{
    g_autoptr(fovkit_image) image = image_new(side, side, FOVKIT_FORMAT_RGBA, nullptr);
    for (int32_t i = 0; i < side * side; i++)
        memcpy(image->pixels + 4 * i, i % side < side / 2 ? &left : &right, 4);
    assert_true(image_write(image, path, nullptr));
}

static void write_flat(const char *path, int32_t side, fovkit_color color)
{
    write_halves(path, side, color, color);
}

/* Red is ten times x, and green ten times y. */
static void write_ramps(const char *path)
{
    g_autoptr(fovkit_image) image = image_new(SIDE, SIDE, FOVKIT_FORMAT_RGBA, nullptr);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        fovkit_color color = {(uint8_t)(i % SIDE * 10), (uint8_t)(i / SIDE * 10), 255, 255};
        memcpy(image->pixels + 4 * i, &color, 4);
    }
    assert_true(image_write(image, path, nullptr));
}

static void expect_pixel(const char *path, int32_t x, int32_t y, fovkit_color color)
{
    g_autoptr(fovkit_image) image = image_read(path, nullptr);
    assert_non_null(image);
    assert_memory_equal(image_pixel(image, x, y), &color, 4);
}

static GBytes *picture_of(const char *effect, const char *options)
{
    command_output(command_run("effect %s --size 96x54 --out a.png %s", effect, options));
    char *bytes;
    size_t size;
    assert_true(g_file_get_contents("a.png", &bytes, &size, nullptr));
    return g_bytes_new_take(bytes, size);
}

static bool are_alike(const char *effect, const char *options, const char *others)
{
    g_autoptr(GBytes) one = picture_of(effect, options), other = picture_of(effect, others);
    return g_bytes_equal(one, other);
}

static void each_effect_needs_only_its_name(void **)
{
    static const char *const off[] = {"--density 0", "--warp 0,0 --color ffffff", "--strength 0",
                                      "--area 0,0,0,0"};
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        g_autofree char *line = g_strdup_printf("Wrote %s.png, 640x360\n", effects[i]);
        assert_string_equal(command_output(command_run("effect %s", effects[i])), line);
        assert_true(are_alike(effects[i], "", "--seed 0"));
        assert_false(are_alike(effects[i], "", "--seed 1"));
        assert_false(are_alike(effects[i], "", off[i]));
        assert_false(are_alike(effects[i], "--time -86400", "--time -86400.5"));
        command_output(command_run("effect %s --size 1x1", effects[i]));
        command_output(command_run("effect %s --size 2x700", effects[i]));
    }
}

static void more_frames_make_an_animation_that_moves(void **)
{
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        g_autoptr(GBytes) still = picture_of(effects[i], "");
        g_autoptr(GBytes) film = picture_of(effects[i], "--frames 5 --fps 2");
        size_t size;
        const void *bytes = g_bytes_get_data(film, &size);
        assert_non_null(memmem(bytes, size, "acTL\0\0\0\5", 8));
        assert_true(size > 2 * g_bytes_get_size(still));
    }
}

/* From the ceiling at 20, the ray to black ground is 20 long, and 255 exp(-0.05 * 20) is 94. */
static void fog_takes_heights_or_positions(void **)
{
    static const char fog[] = "--color 000000 --density 0.05 --strength 0 --ceiling 20 "
                              "--extent 20,20,20 --out a.png";
    const fovkit_color dim = {94, 94, 94, 255};
    write_flat("white.png", SIDE, white);
    write_halves("step.png", SIDE, black, white);
    command_output(
        command_run("effect height-fog white.png --heights step.png --camera 3.5,50,4.5 %s", fog));
    expect_pixel("a.png", 3, 4, dim);
    expect_pixel("a.png", 15, 4, white);
    write_halves("points.png", SIDE, (fovkit_color){255, 0, 0, 255},
                 (fovkit_color){0, 255, 0, 255});
    command_output(
        command_run("effect height-fog white.png --positions points.png --camera 20,50,0 %s", fog));
    expect_pixel("a.png", 3, 4, dim);
    expect_pixel("a.png", 15, 4, white);
    assert_contains(command_output(command_run("effect height-fog --heights step.png")), "20x20");
}

static void heights_keep_sixteen_bits(void **)
{
    png_image png = {
        .version = PNG_IMAGE_VERSION, .width = 2, .height = 2, .format = PNG_FORMAT_LINEAR_Y};
    assert_true(
        png_image_write_to_file(&png, "fine.png", 0, (uint16_t[]){10, 200, 10, 200}, 0, nullptr));
    write_flat("white.png", 2, white);
    command_output(command_run("effect height-fog white.png --heights fine.png --strength 0 "
                               "--extent 2,65535,2 --ceiling 100 --color 000000 --out a.png"));
    expect_pixel("a.png", 0, 0, black);
    expect_pixel("a.png", 1, 0, white);
}

/* Green is up, so these normals look 5 pixels up. */
static void a_cloak_takes_a_mask_normals_and_depth(void **)
{
    static const char cloak[] = "effect cloak ramps.png --normals up.png --warp 0,0.25 "
                                "--color ffff00 --power 0 --at 2,10 --at 12,10 --out a.png";
    write_ramps("ramps.png");
    write_flat("up.png", 6, (fovkit_color){128, 255, 128, 255});
    write_halves("gray.png", 6, white, black);
    write_halves("alpha.png", 6, black, (fovkit_color){255, 255, 255, 0});
    for (int i = 0; i < 2; i++) {
        command_output(command_run("%s --mask %s", cloak, i ? "gray.png" : "alpha.png"));
        expect_pixel("a.png", 3, 12, (fovkit_color){30, 70, 0, 255});
        expect_pixel("a.png", 13, 12, (fovkit_color){130, 70, 0, 255});
        expect_pixel("a.png", 6, 12, (fovkit_color){60, 120, 255, 255});
    }
    write_halves("depth.png", SIDE, black, white);
    command_output(command_run("%s --depth depth.png", cloak));
    expect_pixel("a.png", 3, 12, (fovkit_color){30, 120, 255, 255});
    expect_pixel("a.png", 16, 12, (fovkit_color){160, 70, 0, 255});
    command_output(command_run("%s --speed 0,-0.1 --time 2", cloak));
    expect_pixel("a.png", 3, 7, (fovkit_color){30, 20, 0, 255});
}

static void water_and_fire_take_textures(void **)
{
    write_ramps("ramps.png");
    write_flat("noise.png", 3, (fovkit_color){51, 0, 0, 255});
    command_output(command_run("effect water ramps.png --noise noise.png --strength 0.5"));
    expect_pixel("water.png", 3, 19, (fovkit_color){50, 10, 255, 255});
    command_output(command_run("effect water ramps.png --strength 0 --size 40x20 --tiling 2,1 "
                               "--offset -0.5,0 --edge clamp"));
    expect_pixel("water.png", 3, 2, (fovkit_color){0, 20, 255, 255});
    expect_pixel("water.png", 25, 2, (fovkit_color){150, 20, 255, 255});

    write_flat("flame.png", 5, (fovkit_color){200, 20, 0, 51});
    command_output(command_run(
        "effect fire ramps.png --flame flame.png --noise noise.png --emission 2.5 --area 4,4,3,3"));
    expect_pixel("fire.png", 5, 5, (fovkit_color){91, 50, 204, 255});
    expect_pixel("fire.png", 7, 5, (fovkit_color){70, 50, 255, 255});
}

static void bad_input_is_named_and_loses_nothing(void **)
{
    static const char *const cases[][2] = {
        {"", "height-fog, cloak, water or fire"},
        {"smoke", "water"},
        {"water none.png", "none.png"},
        {"water text.png", "not a PNG"},
        {"water big.png big.png", "unexpected"},
        {"water --density 1", "water takes no --density"},
        {"water --out a.gif", ".png"},
        {"water --out none/a.png", "none/a.png"},
        {"water --size 0x9", "--size"},
        {"water --size 9", "WxH"},
        {"water --size 20000x20000", "limit"},
        {"water --frames 0", "--frames"},
        {"water --frames 9999", "at most 4660"},
        {"water --time nan", "--time"},
        {"water --time 1e300 --speed 1e300,0", "NaN"},
        {"water --edge mirror", "clamp"},
        {"water --strength 1e39", "--strength"},
        {"water big.png --out big.png", "would replace"},
        {"fire --flame big.png --out ./big.png", "would replace"},
        {"fire --emission -1", "--emission"},
        {"fire --area 0,0,-1,1", "--area"},
        {"fire big.png --size 9x9", "--size"},
        {"height-fog --density -1", "--density"},
        {"height-fog --ceiling inf", "--ceiling"},
        {"height-fog --color mist", "--color"},
        {"height-fog --heights text.png", "text.png"},
        {"height-fog big.png --heights small.png", "small.png is 4x4, but the scene is 20x20"},
        {"height-fog --heights big.png --positions big.png", "not both"},
        {"cloak --power -1", "--power"},
        {"cloak --at 1.5,2", "--at"},
        {"cloak --sprite-depth 1", "--depth"},
        {"cloak --mask big.png --normals small.png", "the mask is 20x20"},
    };
    write_flat("big.png", SIDE, white);
    write_flat("small.png", 4, white);
    write_text("text.png", "not a picture\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(command_run("effect %s", cases[i][0]), cases[i][1]);
    g_autoptr(GString) crowd = g_string_new("effect cloak");
    for (int i = 0; i < 17; i++)
        g_string_append(crowd, " --at 0,0");
    assert_refused(command_run("%s", crowd->str), "16 times");
    expect_pixel("big.png", 0, 0, white);
    assert_false(g_file_test("water.png", G_FILE_TEST_EXISTS));
}

static void the_help_says_which_effect_takes_what(void **)
{
    const char *help = command_output(command_run("effect --help"));
    assert_contains(help, "water, fire: repeats of the texture");
    assert_contains(help, "Examples:\n  fovkit effect fire\n");
}

int main()
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(each_effect_needs_only_its_name),
        COMMAND_TEST(more_frames_make_an_animation_that_moves),
        COMMAND_TEST(fog_takes_heights_or_positions),
        COMMAND_TEST(heights_keep_sixteen_bits),
        COMMAND_TEST(a_cloak_takes_a_mask_normals_and_depth),
        COMMAND_TEST(water_and_fire_take_textures),
        COMMAND_TEST(bad_input_is_named_and_loses_nothing),
        COMMAND_TEST(the_help_says_which_effect_takes_what),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
