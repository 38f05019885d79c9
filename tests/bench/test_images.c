/* Images as maps, and PNG files, still and animated. */
#include <png.h>
#include <string.h>
#include <zlib.h>

#include "bench/maps.h"
#include "image/image.h"

constexpr int WIDTH = 11;
constexpr int HEIGHT = 9;

static void append(png_structp png, uint8_t *bytes, size_t count)
{
    g_byte_array_append(png_get_io_ptr(png), bytes, (unsigned)count);
}

static bool is_dark(int x, int y)
{
    return (x * x + 3 * y) % 5 < 2;
}

/* Black on white. Where there is alpha, the last column is clear; with `keyed`, black is. */
static GByteArray *make_png(int type, int depth, bool interlaced, bool keyed)
{
    GByteArray *bytes = g_byte_array_new();
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, bytes, append, nullptr);
    png_set_IHDR(png, info, WIDTH, HEIGHT, depth, type, interlaced, 0, 0);
    if (type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, (png_color[]){{0, 0, 255}, {0, 255, 0}}, 2);
    if (keyed) png_set_tRNS(png, info, (uint8_t[]){0}, 1, &(png_color_16){});
    png_write_info(png, info);
    png_set_packing(png);

    const int size = depth == 16 ? 2 : 1, pixel = png_get_channels(png, info) * size;
    const int white = type == PNG_COLOR_TYPE_PALETTE ? 1 : (1 << MIN(depth, 8)) - 1;
    for (int y = 0, passes = png_set_interlace_handling(png); y < passes * HEIGHT; y++) {
        uint8_t row[WIDTH * 8];
        for (int x = 0; x < WIDTH; x++) {
            memset(row + x * pixel, is_dark(x, y % HEIGHT) ? 0 : white, pixel);
            if (type & PNG_COLOR_MASK_ALPHA)
                memset(row + (x + 1) * pixel - size, x == WIDTH - 1 ? 0 : 255, size);
        }
        png_write_row(png, row);
    }
    png_write_end(png, nullptr);
    png_destroy_write_struct(&png, &info);
    return bytes;
}

static void check_png(int type, int depth, bool interlaced, bool keyed)
{
    g_autoptr(GByteArray) png = make_png(type, depth, interlaced, keyed);
    g_autoptr(kit_map) map = load_bytes("a.PNG", png->data, png->len);
    g_autoptr(kit_map) inverse = load_bytes("a.png --invert", png->data, png->len);
    g_autoptr(fovkit_image) image = image_read("a.png", nullptr);
    assert_true(image && map->width == WIDTH && map->height == HEIGHT);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            bool clear = keyed ? is_dark(x, y) : type & PNG_COLOR_MASK_ALPHA && x == WIDTH - 1;
            assert_int_equal(map_row(map, y)[x], !clear && is_dark(x, y));
            assert_int_equal(map_row(inverse, y)[x], !clear && !is_dark(x, y));
            assert_int_equal(image_pixel(image, x, y)[1], is_dark(x, y) ? 0 : 255);
            assert_int_equal(image_pixel(image, x, y)[3], clear ? 0 : 255);
        }
}

static void every_kind_of_png_reads_alike(void **)
{
    static const struct {
        int type, least_depth, most_depth;
    } kinds[] = {{PNG_COLOR_TYPE_GRAY, 1, 16},
                 {PNG_COLOR_TYPE_PALETTE, 1, 8},
                 {PNG_COLOR_TYPE_RGB, 8, 16},
                 {PNG_COLOR_TYPE_GA, 8, 16},
                 {PNG_COLOR_TYPE_RGBA, 8, 16}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        for (int depth = kinds[i].least_depth; depth <= kinds[i].most_depth; depth *= 2)
            for (int form = 0; form < (kinds[i].type & PNG_COLOR_MASK_ALPHA ? 2 : 4); form++)
                check_png(kinds[i].type, depth, form & 1, form & 2);
}

static void set_checksum(uint8_t *chunk)
{
    uint32_t size = png_get_uint_32(chunk);
    png_save_uint_32(chunk + 8 + size, (uint32_t)crc32(0, chunk + 4, size + 4));
}

static void assert_unread_as(GByteArray *png, uint32_t width, uint32_t height, const char *cause)
{
    png_save_uint_32(png->data + 16, width);
    png_save_uint_32(png->data + 20, height);
    set_checksum(png->data + 8);
    assert_unread("a.png", png->data, png->len, cause);
}

static void bad_png_is_refused(void **)
{
    g_autoptr(GByteArray) png = make_png(PNG_COLOR_TYPE_GRAY, 8, false, false);
    for (size_t size = 1; size < png->len; size++)
        assert_unread("a.png", png->data, size, "PNG");
    assert_unread_as(png, 32769, 1, "limit");
    assert_unread_as(png, 32768, 32768, "too short");
    assert_unread_as(png, WIDTH, HEIGHT + 1, "Not enough image data");
    assert_unread_as(png, WIDTH, HEIGHT - 1, "Too much image data");
}

static void excess_png_data_is_not_inflated(void **)
{
    constexpr int SIDE = 512;
    g_autoptr(fovkit_image) noise = image_new(SIDE, SIDE, FOVKIT_FORMAT_GRAY, nullptr);
    uint64_t seed = 1;
    for (int i = 0; i < SIDE * SIDE; i++)
        noise->pixels[i] = (uint8_t)random_next(&seed);
    g_autoptr(GByteArray) png = g_bytes_unref_to_array(image_encode(noise, nullptr));
    map_free(load_bytes("a.png", png->data, png->len));
    assert_unread_as(png, SIDE, SIDE * 3 / 4, "more image data than its size can hold");
}

static void netpbm_reads_plain_and_raw(void **)
{
    assert_reads("a.pbm", BYTES("P1 # c\n3 2 1 0 0\n011"), "#../.##");
    assert_reads("a.pbm", BYTES("P4\n9 2\n\x80\xff\x40\x00"), "#.......#/.#.......");
    assert_reads("a.pgm", BYTES("P2\n# c\n3 1\n15\n7 8 15\n"), "#..");
    assert_reads("a.pgm", BYTES("P5 3 1 255\n\n\x80\x7f"), "#.#");
    assert_reads("a.pgm", BYTES("P5\r\n2 1\r\n255\r\n\xff\x00"), ".#");
    assert_reads("a.pgm", BYTES("P5 2 1 1000\n\x01\xf0\x01\xff"), "#.");
    assert_reads("a", BYTES("P6 2 1 255\n\xff\0\0\0\xff\0"), "#.");
    assert_reads("a.pgm --threshold 201", BYTES("P2 3 1 255 0 200 201"), "##.");
    assert_reads("a.pgm --threshold 201 --invert", BYTES("P2 3 1 255 0 200 201"), "..#");
}

static void bad_netpbm_is_refused(void **)
{
    assert_unread("a.pgm", BYTES("GIF89a"), "P1 to P6");
    assert_unread("a.pgm", BYTES("P5 32768 32768 255\n.."), "too short");
    assert_unread("a.pgm", BYTES("P5\n99999999999999999999 1 255\n"), "line 2: a side");
    assert_unread("a.pgm", BYTES("P5 1 1 0\n."), "greatest value");
    assert_unread("a.pgm", BYTES("P2 2 1 9\n1 10"), "pixel 1,0 is 10");
    assert_unread("a.pgm", BYTES("P2 2 1 9\n1\nx"), "line 3: a pixel");
    assert_unread("a.pgm", BYTES("P2 2 1 9\n1 9 1"), "more pixels");
    assert_unread("a.pgm", BYTES("P2 2 1 255\n0 100"), "every cell is a wall");
}

static void a_heightmap_is_cut_into_equal_bands(void **)
{
#define SLOPE BYTES("P2 6 1 65535 1000 1001 1002 1003 1004 1005")
    g_autoptr(kit_map) map = load_bytes("a.pgm --levels 3", SLOPE);
    assert_walls(map, "......");
    assert_memory_equal(map->levels, "\0\0\1\1\2\2", 6);
    g_autoptr(kit_map) inverse = load_bytes("a.pgm --levels 2 --invert", SLOPE);
    assert_memory_equal(inverse->levels, "\1\1\1\0\0\0", 6);
    assert_reads("a.pgm --levels 2 --threshold 9", BYTES("P2 2 1 255 8 9"), "#.");
}

static void a_written_image_reads_back(void **)
{
    uint8_t pixels[] = {1, 2, 3, 4, 99, 5, 6, 7, 8};
    const fovkit_image bottom_up = {pixels + 5, 1, 2, -5, FOVKIT_FORMAT_BGRA};
    assert_true(image_write(&bottom_up, "a.png", nullptr));
    g_autoptr(fovkit_image) image = image_read("a.png", nullptr);
    assert_memory_equal(image->pixels, "\7\6\5\10\3\2\1\4", 8);
    assert_false(image_write(&bottom_up, "absent/a.png", nullptr));
}

static void an_animation_stores_what_changed(void **)
{
    g_autoptr(fovkit_image) frame = image_new(8, 6, FOVKIT_FORMAT_RGBA, nullptr);
    g_autoptr(image_animation) animation = image_animation_new(25);
    assert_true(image_animation_add(animation, frame, nullptr));
    image_pixel(frame, 5, 1)[3] = image_pixel(frame, 2, 3)[0] = 9;
    assert_true(image_animation_add(animation, frame, nullptr));
    assert_true(image_animation_add(animation, frame, nullptr));
    g_autoptr(GBytes) bytes = image_animation_encode(animation, nullptr);

    g_autoptr(GString) story = g_string_new(nullptr);
    const uint8_t *start = g_bytes_get_data(bytes, nullptr), *end = start + g_bytes_get_size(bytes);
    for (const uint8_t *chunk = start + 8; chunk < end; chunk += 12 + png_get_uint_32(chunk)) {
        uint32_t size = png_get_uint_32(chunk);
        assert_int_equal(png_get_uint_32(chunk + 8 + size), crc32(0, chunk + 4, size + 4));
        g_string_append_printf(story, " %.4s", chunk + 4);
        int numbers = chunk[4] == 'I' ? 0 : chunk[5] == 'c' && chunk[4] == 'f' ? 5 : 1;
        for (int i = 0; i < numbers; i++)
            g_string_append_printf(story, " %u", png_get_uint_32(chunk + 8 + 4 * i));
    }
    assert_string_equal(story->str, " IHDR acTL 3 fcTL 0 8 6 0 0 IDAT fcTL 1 4 3 2 1 fdAT 2"
                                    " fcTL 3 1 1 0 0 fdAT 4 IEND");
    assert_true(image_animation_write(animation, "a.png", nullptr));
    g_autoptr(fovkit_image) first = image_read("a.png", nullptr);
    assert_true(first && first->width == 8 && image_pixel(first, 2, 3)[0] == 0);
    frame->height = 5;
    assert_false(image_animation_add(animation, frame, nullptr));
}

int main()
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(every_kind_of_png_reads_alike),
        COMMAND_TEST(bad_png_is_refused),
        COMMAND_TEST(excess_png_data_is_not_inflated),
        COMMAND_TEST(netpbm_reads_plain_and_raw),
        COMMAND_TEST(bad_netpbm_is_refused),
        COMMAND_TEST(a_heightmap_is_cut_into_equal_bands),
        COMMAND_TEST(a_written_image_reads_back),
        COMMAND_TEST(an_animation_stores_what_changed),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
