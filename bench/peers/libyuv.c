#include "peers/libyuv.h"

#include <libyuv/convert_argb.h>
#include <libyuv/planar_functions.h>
#include <libyuv/scale.h>

#include "image/image.h"

constexpr int BAND_BYTES = 8192;

void peer_libyuv_lerp(const fovkit_image *from, const fovkit_image *to, float amount,
                      const fovkit_image *output)
{
    int share = (int)(amount * 256 + 0.5F);
    InterpolatePlane(from->pixels, (int)from->stride, to->pixels, (int)to->stride, output->pixels,
                     (int)output->stride, output->width, output->height, MIN(share, 255));
}

static void scale(const fovkit_image *source, const fovkit_image *output)
{
    ScalePlane(source->pixels, (int)source->stride, source->width, source->height, output->pixels,
               (int)output->stride, output->width, output->height,
               output->width < source->width ? kFilterBox : kFilterBilinear);
}

void peer_libyuv_scale(const fovkit_image *source, uint8_t *spare, const fovkit_image *output)
{
    fovkit_image doubled = {spare, 2 * source->width, 2 * source->height, 2 * source->width,
                            FOVKIT_FORMAT_GRAY};
    bool twice = output->width == 4 * source->width;
    if (twice) scale(source, &doubled);
    scale(twice ? &doubled : source, output);
}

void peer_libyuv_composite(const fovkit_image *frame, const fovkit_image *fog,
                           const fovkit_image *output)
{
    alignas(64) uint8_t band[4 * FOVKIT_MAX_SIDE];
    int stride = 4 * fog->width, rows = MAX(BAND_BYTES / stride, 1);
    for (int32_t y = 0; y < fog->height; y += rows) {
        int height = MIN(rows, fog->height - y);
        J400ToARGB(image_pixel(fog, 0, y), (int)fog->stride, band, stride, fog->width, height);
        ARGBMultiply(image_pixel(frame, 0, y), (int)frame->stride, band, stride,
                     image_pixel(output, 0, y), (int)output->stride, fog->width, height);
    }
}
