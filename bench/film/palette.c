#include "film/palette.h"

#include "draw/layout.h"

film_palette *palette_new()
{
    return g_new0(film_palette, 1);
}

void palette_add_ramp(film_palette *palette, fovkit_color from, fovkit_color to, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        palette->colors[palette->count++] = draw_mix(from, to, (uint8_t)(255 * i / (count - 1)));
}

static uint8_t nearest(film_palette *palette, const uint8_t *pixel)
{
    uint8_t *known = &palette->nearest[pixel[0] << 16 | pixel[1] << 8 | pixel[2]];
    if (*known) return *known - 1;
    for (int32_t i = 0, least = INT32_MAX; i < palette->count; i++) {
        fovkit_color color = palette->colors[i];
        int32_t r = color.r - pixel[0], g = color.g - pixel[1], b = color.b - pixel[2];
        if (r * r + g * g + b * b >= least) continue;
        least = r * r + g * g + b * b;
        *known = (uint8_t)(i + 1);
    }
    return *known - 1;
}

fovkit_image *palette_apply(film_palette *palette, const fovkit_image *image, GError **error)
{
    fovkit_image *indexed = image_new(image->width, image->height, FOVKIT_FORMAT_GRAY, error);
    for (int32_t y = 0; indexed && y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++)
            *image_pixel(indexed, x, y) = nearest(palette, image_pixel(image, x, y));
    return indexed;
}
