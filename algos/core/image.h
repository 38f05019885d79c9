/* Checking and addressing the caller's images. */
#ifndef FOVKIT_CORE_IMAGE_H
#define FOVKIT_CORE_IMAGE_H

#include <fovkit/base.h>

#include <stdckdint.h>

static inline bool fovkit_size_is_valid(int32_t width, int32_t height)
{
    return width >= 1 && height >= 1 && width <= FOVKIT_MAX_SIDE && height <= FOVKIT_MAX_SIDE;
}

static inline int32_t fovkit_format_channels(fovkit_format format)
{
    return format == FOVKIT_FORMAT_GRAY ? 1 : 4;
}

/* Whether rows of so many bytes can lie that far apart, without overlapping or overflowing. */
static inline bool fovkit_stride_is_valid(ptrdiff_t stride, ptrdiff_t row_bytes, int32_t rows)
{
    ptrdiff_t span;
    return (stride >= row_bytes || stride <= -row_bytes) && !ckd_mul(&span, stride, rows + 1);
}

/* Whether the image is well formed and has that many channels, 1 or 4. */
static inline fovkit_status fovkit_image_check(const fovkit_image *image, int32_t channels)
{
    if (!image || !image->pixels) return FOVKIT_ERROR_NULL;
    if (!fovkit_size_is_valid(image->width, image->height)) return FOVKIT_ERROR_SIZE;
    if ((unsigned)image->format > FOVKIT_FORMAT_BGRA ||
        fovkit_format_channels(image->format) != channels)
        return FOVKIT_ERROR_FORMAT;
    ptrdiff_t row = (ptrdiff_t)image->width * channels;
    return fovkit_stride_is_valid(image->stride, row, image->height) ? FOVKIT_OK
                                                                     : FOVKIT_ERROR_STRIDE;
}

static inline uint8_t *fovkit_image_row(const fovkit_image *image, int32_t y)
{
    return image->pixels + y * image->stride;
}

#endif
