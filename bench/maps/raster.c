/* Maps from images, a pixel a cell: dark pixels are walls, or brightness is height. */
#include "image/decode.h"
#include "maps/lines.h"

constexpr int DEFAULT_THRESHOLD = 128;
constexpr int WHITE = UINT16_MAX;

typedef struct raster {
    const map_options *options;
    kit_map *map;
    uint16_t *heights; /* with --levels */
    uint16_t lowest, highest;
    uint16_t grey[FOVKIT_MAX_SIDE]; /* of one run */
    uint8_t opaque[FOVKIT_MAX_SIDE];
} raster;

static bool begin(void *user, int32_t width, int32_t height, GError **error)
{
    raster *image = user;
    image->map = map_new(width, height, error);
    if (!image->map || !image->options->levels) return image->map != nullptr;
    image->heights = g_try_new0(uint16_t, map_cells(image->map));
    return image->heights || kit_ok(FOVKIT_ERROR_MEMORY, error);
}

/* Brightness has the weights of ITU-R BT.601. The caller passes constants, and so gets a loop
 * without tests for each kind of pixel. */
static inline void unpack_as(raster *image, const image_run *run, int channels, int size)
{
    const uint8_t *restrict samples = run->samples;
    for (int32_t i = 0, count = run->count; i < count; i++) {
        const uint8_t *pixel = samples + i * channels * size;
        uint32_t colour[3];
        for (int c = 0; c < 3; c++) {
            const uint8_t *sample = channels > 2 ? pixel + c * size : pixel;
            colour[c] = (uint32_t)sample[0] << 8 | sample[size - 1];
        }
        image->grey[i] =
            (uint16_t)((19595 * colour[0] + 38470 * colour[1] + 7471 * colour[2]) >> 16);
        image->opaque[i] = channels % 2 || pixel[(channels - 1) * size] >= 128;
    }
}

static void unpack(raster *image, const image_run *run)
{
    if (run->wide)
        unpack_as(image, run, run->channels, 2);
    else if (run->channels == 1)
        unpack_as(image, run, 1, 1);
    else if (run->channels == 3)
        unpack_as(image, run, 3, 1);
    else if (run->channels == 4)
        unpack_as(image, run, 4, 1);
    else
        unpack_as(image, run, 2, 1);
}

static int32_t threshold_of(const map_options *options)
{
    return options->threshold ? options->threshold : DEFAULT_THRESHOLD;
}

static void take_walls(const raster *image, const image_run *run)
{
    const uint16_t limit = (uint16_t)(threshold_of(image->options) << 8);
    const bool invert = image->options->invert;
    uint8_t *restrict walls = map_row(image->map, run->y) + run->x;
    for (int32_t i = 0, count = run->count, step = run->step; i < count; i++)
        walls[i * step] = image->opaque[i] & ((image->grey[i] < limit) != invert);
}

static void take_heights(raster *image, const image_run *run)
{
    uint16_t *heights = image->heights + (size_t)run->y * image->map->width + run->x;
    for (int32_t i = 0; i < run->count; i++) {
        if (!image->opaque[i]) continue;
        uint16_t height = image->options->invert ? WHITE - image->grey[i] : image->grey[i];
        heights[i * run->step] = height;
        image->lowest = MIN(image->lowest, height);
        image->highest = MAX(image->highest, height);
    }
}

static void take(void *user, const image_run *run)
{
    raster *image = user;
    unpack(image, run);
    if (image->heights) take_heights(image, run);
    if (!image->heights || image->options->threshold) take_walls(image, run);
}

/* Equal bands from the image's lowest point to its highest, since few use all of their range. */
static bool cut_levels(const raster *image, GError **error)
{
    kit_map *map = image->map;
    map->levels = map_new_plane(map, error);
    if (!map->levels) return false;
    map->level_count = image->options->levels;
    uint8_t level_at[WHITE + 1] = {};
    for (int32_t height = image->lowest; height <= image->highest; height++)
        level_at[height] = (uint8_t)((height - image->lowest) * map->level_count /
                                     (image->highest - image->lowest + 1));
    for (size_t i = 0, count = map_cells(map); i < count; i++)
        map->levels[i] = level_at[image->heights[i]];
    return true;
}

static bool finish(const raster *image, GError **error)
{
    const map_options *options = image->options;
    if (options->levels && !options->threshold)
        image->map->rule = g_strdup("none, in a heightmap without --threshold");
    else
        image->map->rule = g_strdup_printf(options->invert ? "pixels of brightness %d or more"
                                                           : "pixels darker than %d",
                                           threshold_of(options));
    if (options->levels) return cut_levels(image, error);
    if (options->threshold || options->invert || !map_is_solid(image->map)) return true;
    return map_needs_option(error,
                            "every cell is a wall, as every pixel is darker than %d; "
                            "use --threshold, --invert or, for a heightmap, --levels",
                            DEFAULT_THRESHOLD);
}

static kit_map *read_image(const map_file *file, image_decoder *decode, GError **error)
{
    raster image = {.options = file->options, .lowest = WHITE};
    const image_sink sink = {begin, take, &image};
    bool good =
        decode(file->text.start, text_length(file->text), &sink, error) && finish(&image, error);
    g_free(image.heights);
    if (good) return image.map;
    map_free(image.map);
    return nullptr;
}

kit_map *map_read_png(const map_file *file, GError **error)
{
    return read_image(file, image_decode_png, error);
}

kit_map *map_read_netpbm(const map_file *file, GError **error)
{
    return read_image(file, image_decode_netpbm, error);
}
