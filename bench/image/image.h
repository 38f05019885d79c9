/* Pictures in memory, and PNG files of them. Errors name the file, and files are written whole or
 * not at all. */
#ifndef KIT_IMAGE_IMAGE_H
#define KIT_IMAGE_IMAGE_H

#include "base/error.h"

/* The most pixels that image_read takes. */
constexpr int IMAGE_MAX_PIXELS = 8192 * 8192;

/* Fails past that limit. Each side is at most FOVKIT_MAX_SIDE. */
bool image_check_pixels(int32_t width, int32_t height, GError **error);

/* An image of zeros with no padding between its rows. Free it with image_free or g_autoptr. */
fovkit_image *image_new(int64_t width, int64_t height, fovkit_format format, GError **error);
void image_free(fovkit_image *image);

static inline int32_t image_channels(const fovkit_image *image)
{
    return image->format == FOVKIT_FORMAT_GRAY ? 1 : 4;
}

static inline uint8_t *image_pixel(const fovkit_image *image, int32_t x, int32_t y)
{
    return image->pixels + y * image->stride + (ptrdiff_t)x * image_channels(image);
}

/* The bytes of an image from image_new. */
static inline size_t image_size(const fovkit_image *image)
{
    return (size_t)image->stride * image->height;
}

/* Reads a PNG of any colour type and depth, as a new RGBA image. */
fovkit_image *image_read(const char *path, GError **error);

/* Any image, whatever its format and stride, as the bytes of a PNG file. */
GBytes *image_encode(const fovkit_image *image, GError **error);
bool image_write(const fovkit_image *image, const char *path, GError **error);

/* An animated PNG that loops for ever. Browsers and GitHub play it, and a viewer that cannot shows
 * the first frame. Frames are compressed as they come, and only where they changed. */
typedef struct image_animation image_animation;

image_animation *image_animation_new(uint16_t frames_per_second);
void image_animation_free(image_animation *animation);

/* Makes the animation's frames, which must be gray, into indices of up to 256 opaque colours. */
void image_animation_set_palette(image_animation *animation, const fovkit_color *colors,
                                 size_t count);

/* Every frame has the size and format of the first. */
bool image_animation_add(image_animation *animation, const fovkit_image *frame, GError **error);

GBytes *image_animation_encode(const image_animation *animation, GError **error);
bool image_animation_write(const image_animation *animation, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fovkit_image, image_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(image_animation, image_animation_free)

#endif
