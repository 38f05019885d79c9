#include <png.h>

#include "base/files.h"
#include "image/image.h"

static void fail(png_structp png, const char *message)
{
    kit_bad_input(png_get_error_ptr(png), "cannot make a PNG: %s", message);
    png_longjmp(png, 1);
}

static void append(png_structp png, uint8_t *bytes, size_t count)
{
    g_string_append_len(png_get_io_ptr(png), (const char *)bytes, (gssize)count);
}

static bool encode(png_structp png, png_infop info, const fovkit_image *image, GString *bytes)
{
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_write_fn(png, bytes, append, nullptr);
    png_set_IHDR(png, info, image->width, image->height, 8,
                 image->format == FOVKIT_FORMAT_GRAY ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* Maps and fog are mostly flat, and the dearer filters gain them little. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB | PNG_FILTER_UP);
    png_write_info(png, info);
    if (image->format == FOVKIT_FORMAT_BGRA) png_set_bgr(png);
    for (int32_t y = 0; y < image->height; y++)
        png_write_row(png, image_pixel(image, 0, y));
    png_write_end(png, nullptr);
    return true;
}

GBytes *image_encode(const fovkit_image *image, GError **error)
{
    g_autoptr(GString) bytes = g_string_new(nullptr);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, fail, nullptr);
    png_infop info = png_create_info_struct(png);
    bool encoded = info ? encode(png, info, image, bytes) : kit_ok(FOVKIT_ERROR_MEMORY, error);
    png_destroy_write_struct(&png, &info);
    return encoded ? g_string_free_to_bytes(g_steal_pointer(&bytes)) : nullptr;
}

bool image_write(const fovkit_image *image, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = image_encode(image, error);
    return bytes && files_write(path, bytes, error);
}
