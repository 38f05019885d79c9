/* Animated PNG, which libpng does not write. Each frame is encoded as a still, and its IDAT chunks
 * are moved into the animation behind a frame control chunk. */
#include <png.h>
#include <string.h>
#include <zlib.h>

#include "base/files.h"
#include "image/image.h"

constexpr int CHUNK_OVERHEAD = 12;                 /* length, type and checksum */
constexpr int HEAD_SIZE = 8 + CHUNK_OVERHEAD + 13; /* the signature and IHDR */

struct image_animation {
    uint16_t frames_per_second;
    uint32_t frames, sequence;
    uint8_t head[HEAD_SIZE];
    uint8_t palette[256][3];
    size_t palette_count;
    GString *body;
    fovkit_image *shown; /* the last frame */
};

image_animation *image_animation_new(uint16_t frames_per_second)
{
    image_animation animation = {.frames_per_second = frames_per_second,
                                 .body = g_string_new(nullptr)};
    return g_memdup2(&animation, sizeof animation);
}

void image_animation_free(image_animation *animation)
{
    if (!animation) return;
    g_string_free(animation->body, true);
    image_free(animation->shown);
    g_free(animation);
}

void image_animation_set_palette(image_animation *animation, const fovkit_color *colors,
                                 size_t count)
{
    animation->palette_count = count;
    for (size_t i = 0; i < count; i++)
        memcpy(animation->palette[i], &colors[i], sizeof animation->palette[i]);
}

static void append_number(GString *bytes, uint32_t number)
{
    number = GUINT32_TO_BE(number);
    g_string_append_len(bytes, (const char *)&number, sizeof number);
}

/* A chunk's data here is some 32-bit numbers, then some bytes. */
static void append_chunk(GString *bytes, const char *type, const uint32_t *numbers, size_t count,
                         const uint8_t *data, size_t size)
{
    append_number(bytes, (uint32_t)(4 * count + size));
    size_t start = bytes->len;
    g_string_append(bytes, type);
    for (size_t i = 0; i < count; i++)
        append_number(bytes, numbers[i]);
    g_string_append_len(bytes, (const char *)data, (gssize)size);
    append_number(bytes, (uint32_t)crc32_z(0, (uint8_t *)bytes->str + start, bytes->len - start));
}

/* Copies the frame over the last, and returns a rectangle of at least a pixel round the change. */
static fovkit_rect take_changes(const fovkit_image *shown, const fovkit_image *frame)
{
    const int32_t size = image_channels(frame), length = frame->width * size;
    int32_t left = length, right = 0, top = frame->height, bottom = 0;
    for (int32_t y = 0; y < frame->height; y++) {
        uint8_t *old = image_pixel(shown, 0, y);
        const uint8_t *row = image_pixel(frame, 0, y);
        if (memcmp(old, row, length) == 0) continue;
        int32_t first = 0, last = length - 1;
        while (first < left && old[first] == row[first])
            first++;
        while (last > right && old[last] == row[last])
            last--;
        left = first, right = last, top = MIN(top, y), bottom = y;
        memcpy(old, row, length);
    }
    if (top > bottom) return (fovkit_rect){0, 0, 1, 1};
    return (fovkit_rect){left / size, top, right / size - left / size + 1, bottom - top + 1};
}

static void append_frame(image_animation *animation, fovkit_rect area, GBytes *still)
{
    /* The delay is a fraction of two 16-bit numbers. The two zeros keep the frame on the canvas,
     * and let it replace the pixels under it. */
    const uint32_t control[] = {animation->sequence++,
                                area.width,
                                area.height,
                                area.x,
                                area.y,
                                1U << 16 | animation->frames_per_second};
    append_chunk(animation->body, "fcTL", control, G_N_ELEMENTS(control), (uint8_t[2]){}, 2);

    const uint8_t *chunk = g_bytes_get_data(still, nullptr);
    bool first = animation->frames++ == 0;
    if (first) memcpy(animation->head, chunk, HEAD_SIZE);
    for (chunk += HEAD_SIZE; memcmp(chunk + 4, "IDAT", 4) == 0;) {
        uint32_t size = png_get_uint_32(chunk);
        append_chunk(animation->body, first ? "IDAT" : "fdAT", &animation->sequence, !first,
                     chunk + 8, size);
        animation->sequence += !first;
        chunk += CHUNK_OVERHEAD + size;
    }
}

bool image_animation_add(image_animation *animation, const fovkit_image *frame, GError **error)
{
    if (!animation->shown)
        animation->shown = image_new(frame->width, frame->height, frame->format, error);
    const fovkit_image *shown = animation->shown;
    if (!shown) return false;
    if (frame->width != shown->width || frame->height != shown->height ||
        frame->format != shown->format)
        return kit_bad_input(error, "the frames of an animation differ in size or format");

    fovkit_rect area = take_changes(shown, frame);
    if (animation->frames == 0) area = (fovkit_rect){0, 0, frame->width, frame->height};
    const fovkit_image part = {image_pixel(frame, area.x, area.y), area.width, area.height,
                               frame->stride, frame->format};
    g_autoptr(GBytes) still = image_encode(&part, error);
    if (still) append_frame(animation, area, still);
    return still != nullptr;
}

/* Gray and indexed pixels are stored alike, so only the header tells them apart. */
static GString *start_file(const image_animation *animation)
{
    const char *head = (const char *)animation->head;
    if (animation->palette_count == 0) return g_string_new_len(head, HEAD_SIZE);
    GString *bytes = g_string_new_len(head, 8);
    const uint32_t size[] = {animation->shown->width, animation->shown->height};
    append_chunk(bytes, "IHDR", size, 2, (uint8_t[5]){8, PNG_COLOR_TYPE_PALETTE}, 5);
    append_chunk(bytes, "PLTE", nullptr, 0, animation->palette[0], 3 * animation->palette_count);
    return bytes;
}

GBytes *image_animation_encode(const image_animation *animation, GError **error)
{
    if (animation->frames == 0) {
        kit_bad_input(error, "an animation needs a frame");
        return nullptr;
    }
    GString *bytes = start_file(animation);
    const uint32_t frames_and_plays[] = {animation->frames, 0};
    append_chunk(bytes, "acTL", frames_and_plays, 2, nullptr, 0);
    g_string_append_len(bytes, animation->body->str, (gssize)animation->body->len);
    append_chunk(bytes, "IEND", nullptr, 0, nullptr, 0);
    return g_string_free_to_bytes(bytes);
}

bool image_animation_write(const image_animation *animation, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = image_animation_encode(animation, error);
    return bytes && files_write(path, bytes, error);
}
