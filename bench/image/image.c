#include "image/image.h"

#include <inttypes.h>

bool image_check_pixels(int32_t width, int32_t height, GError **error)
{
    return width * height <= IMAGE_MAX_PIXELS ||
           kit_bad_input(error, "%dx%d is past the limit of %d pixels", width, height,
                         IMAGE_MAX_PIXELS);
}

fovkit_image *image_new(int64_t width, int64_t height, fovkit_format format, GError **error)
{
    if (width < 1 || height < 1 || width > FOVKIT_MAX_SIDE || height > FOVKIT_MAX_SIDE) {
        kit_bad_input(error, "an image is 1 to %d pixels a side, not %" PRId64 "x%" PRId64,
                      FOVKIT_MAX_SIDE, width, height);
        return nullptr;
    }
    fovkit_image image = {.width = (int32_t)width, .height = (int32_t)height, .format = format};
    image.stride = width * image_channels(&image);
    image.pixels = g_try_malloc0_n(height, image.stride);
    if (image.pixels) return g_memdup2(&image, sizeof image);
    kit_bad_input(error, "not enough memory for %dx%d pixels", image.width, image.height);
    return nullptr;
}

void image_free(fovkit_image *image)
{
    if (image) g_free(image->pixels);
    g_free(image);
}
