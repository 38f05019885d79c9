#include "image/decode.h"

#include <png.h>
#include <string.h>

#include "base/files.h"
#include "image/image.h"

/* Deflate packs at most this many bytes into one. */
constexpr int DEFLATE_MAX_RATIO = 1032;

typedef struct decoder {
    const uint8_t *next, *end;
    /* The compressed bytes that any row could need, and what the current one has left of them. */
    size_t row_budget, budget;
    uint8_t *row;
    const image_sink *sink;
    GError **error;
} decoder;

static void fail(png_structp png, const char *message)
{
    const decoder *state = png_get_error_ptr(png);
    kit_bad_input(state->error, "damaged PNG: %s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp, const char *)
{
}

static void read_bytes(png_structp png, uint8_t *bytes, size_t count)
{
    decoder *state = png_get_io_ptr(png);
    if (count > (size_t)(state->end - state->next)) png_error(png, "the file ends early");
    bool is_pixels = png_get_io_chunk_type(png) == png_get_uint_32((const uint8_t *)"IDAT");
    if (is_pixels && png_get_io_state(png) & PNG_IO_CHUNK_DATA) {
        /* libpng would inflate all of any excess before it complained. */
        if (count > state->budget) png_error(png, "more image data than its size can hold");
        state->budget -= count;
    }
    memcpy(bytes, state->next, count);
    state->next += count;
}

static bool check_size(png_structp png, png_infop info, decoder *state)
{
    uint32_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (width > FOVKIT_MAX_SIDE || height > FOVKIT_MAX_SIDE)
        return kit_bad_input(state->error, "%ux%u is past the limit of %d a side", width, height,
                             FOVKIT_MAX_SIDE);
    uint64_t raw = (uint64_t)png_get_rowbytes(png, info) * height;
    if (raw / DEFLATE_MAX_RATIO > (uint64_t)(state->end - state->next))
        return kit_bad_input(state->error, "the file is too short for the %ux%u that it claims",
                             width, height);
    state->row_budget = png_get_rowbytes(png, info) * 5 / 4 + 3 * (size_t)PNG_IDAT_READ_SIZE;
    return state->sink->begin(state->sink->user, (int32_t)width, (int32_t)height, state->error);
}

/* Each of an interlaced file's seven passes is a small image, spread over the whole. */
static void read_rows(png_structp png, png_infop info, decoder *state)
{
    int32_t width = (int32_t)png_get_image_width(png, info);
    int32_t height = (int32_t)png_get_image_height(png, info);
    bool interlaced = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE;
    image_run run = {state->row, png_get_channels(png, info), png_get_bit_depth(png, info) == 16,
                     .step = 1};
    for (int pass = 0; pass < (interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); pass++) {
        run.x = interlaced ? PNG_PASS_START_COL(pass) : 0;
        run.step = interlaced ? PNG_PASS_COL_OFFSET(pass) : 1;
        run.count = (width - run.x + run.step - 1) / run.step;
        int32_t down = interlaced ? PNG_PASS_ROW_OFFSET(pass) : 1;
        run.y = interlaced ? PNG_PASS_START_ROW(pass) : 0;
        for (; run.count > 0 && run.y < height; run.y += down) {
            state->budget = state->row_budget;
            png_read_row(png, state->row, nullptr);
            state->sink->take(state->sink->user, &run);
        }
    }
}

static bool decode(png_structp png, png_infop info, decoder *state)
{
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_read_fn(png, state, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Text and colour profiles may be compressed too, and say nothing about the samples. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png, info);
    if (!check_size(png, info, state)) return false;
    png_set_benign_errors(png, false);
    png_set_expand(png);
    png_read_update_info(png, info);
    state->row = g_malloc(png_get_rowbytes(png, info));
    read_rows(png, info, state);
    png_read_end(png, nullptr);
    return true;
}

bool image_decode_png(const void *data, size_t size, const image_sink *sink, GError **error)
{
    if (size < 8 || png_sig_cmp(data, 0, 8) != 0) return kit_bad_input(error, "not a PNG file");
    decoder state = {
        .next = data, .end = (const uint8_t *)data + size, .sink = sink, .error = error};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &state, fail, ignore_warning);
    png_infop info = png_create_info_struct(png);
    bool decoded = info ? decode(png, info, &state) : kit_ok(FOVKIT_ERROR_MEMORY, error);
    png_destroy_read_struct(&png, &info, nullptr);
    g_free(state.row);
    return decoded;
}

bool image_decode_png_file(const char *path, const image_sink *sink, GError **error)
{
    g_autoptr(GBytes) bytes = files_read(path, error);
    if (bytes &&
        image_decode_png(g_bytes_get_data(bytes, nullptr), g_bytes_get_size(bytes), sink, error))
        return true;
    files_blame(error, path);
    return false;
}

static bool begin_rgba(void *user, int32_t width, int32_t height, GError **error)
{
    fovkit_image **image = user;
    if (!image_check_pixels(width, height, error)) return false;
    *image = image_new(width, height, FOVKIT_FORMAT_RGBA, error);
    return *image != nullptr;
}

static void take_rgba(void *user, const image_run *run)
{
    const fovkit_image *image = *(fovkit_image **)user;
    const int32_t size = run->wide ? 2 : 1, colour = run->channels > 2 ? size : 0;
    const uint8_t *from = run->samples;
    for (int32_t i = 0; i < run->count; i++, from += run->channels * size) {
        uint8_t *to = image_pixel(image, run->x + i * run->step, run->y);
        for (int channel = 0; channel < 3; channel++)
            to[channel] = from[channel * colour];
        to[3] = run->channels % 2 ? 255 : from[(run->channels - 1) * size];
    }
}

fovkit_image *image_read(const char *path, GError **error)
{
    g_autoptr(fovkit_image) image = nullptr;
    const image_sink sink = {begin_rgba, take_rgba, &image};
    return image_decode_png_file(path, &sink, error) ? g_steal_pointer(&image) : nullptr;
}
