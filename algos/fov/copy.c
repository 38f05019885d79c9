/* Copying a view to bytes, with brightness by distance if asked. */
#include <math.h>

#include "core/image.h"
#include "fov/view.h"
#include "grid/bits.h"

static uint8_t brightness(const fovkit_eye *eye, fovkit_falloff falloff, int32_t x, int32_t y)
{
    float dx = fabsf((float)(x - eye->origin.x) - (float)eye->offset.x / FOVKIT_SUBCELLS);
    float dy = fabsf((float)(y - eye->origin.y) - (float)eye->offset.y / FOVKIT_SUBCELLS);
    float distance = eye->range == FOVKIT_RANGE_SQUARE    ? (dx > dy ? dx : dy)
                     : eye->range == FOVKIT_RANGE_DIAMOND ? dx + dy
                                                          : sqrtf(dx * dx + dy * dy);
    float t = distance / (float)(eye->radius + 1);
    float dimming = falloff == FOVKIT_FALLOFF_SMOOTH ? t * t * (3 - 2 * t) : t;
    return (uint8_t)fovkit_clamp((int32_t)(255.5f - 255 * dimming), 1, 255);
}

fovkit_status fovkit_view_copy(fovkit_context *context, const fovkit_view *view,
                               fovkit_point corner, fovkit_falloff falloff,
                               const fovkit_image *image)
{
    fovkit_status status = context && view ? fovkit_image_check(image, 1) : FOVKIT_ERROR_NULL;
    if (status != FOVKIT_OK) return status;
    if ((unsigned)falloff > FOVKIT_FALLOFF_SMOOTH) return FOVKIT_ERROR_SETTING;
    /* Any image further off than this misses the map just as well. */
    corner.x = fovkit_clamp(corner.x, -FOVKIT_MAX_SIDE, FOVKIT_MAX_SIDE);
    corner.y = fovkit_clamp(corner.y, -FOVKIT_MAX_SIDE, FOVKIT_MAX_SIDE);
    fovkit_bit_routines_for(context->variants[FOVKIT_ROUTINE_VIEW])
        ->unpack(&view->cells, corner, image);
    if (falloff == FOVKIT_FALLOFF_NONE || view->eye.radius == FOVKIT_RADIUS_CAP) return FOVKIT_OK;
    for (int32_t y = 0; y < image->height; y++) {
        uint8_t *row = fovkit_image_row(image, y);
        for (int32_t x = 0; x < image->width; x++)
            if (row[x]) row[x] = brightness(&view->eye, falloff, corner.x + x, corner.y + y);
    }
    return FOVKIT_OK;
}
