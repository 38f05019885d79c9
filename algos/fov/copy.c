/* Copying a view to bytes, with brightness by distance if asked. */
#include <math.h>

#include "core/image.h"
#include "fov/view.h"
#include "grid/bits.h"

/* Brightness depends only on the offset from the viewer, so up to this radius it is drawn once and
 * kept for the next viewer. */
constexpr int KEPT_RADIUS = 255;

typedef struct kept_stamp {
    fovkit_falloff falloff; /* none, if the bytes are not worth keeping */
    fovkit_range range;
    int32_t radius;
    uint8_t bytes[];
} kept_stamp;

/* Every step is exactly rounded, so the bytes are the same on every CPU. */
FOVKIT_INLINE void draw_row(uint8_t *row, int32_t width, float left, float dy, float reach,
                            fovkit_range range, float smoothness)
{
    for (int32_t x = 0; x < width; x++) {
        float dx = fabsf(left + (float)x);
        float distance = range == FOVKIT_RANGE_SQUARE    ? (dx > dy ? dx : dy)
                         : range == FOVKIT_RANGE_DIAMOND ? dx + dy
                                                         : sqrtf(dx * dx + dy * dy);
        float t = distance / reach, dimming = t + smoothness * (t * t * (3 - 2 * t) - t);
        row[x] = (uint8_t)fovkit_clamp((int32_t)(255.5f - 255 * dimming), 1, 255);
    }
}

static void draw(uint8_t *bytes, fovkit_rect rect, const fovkit_eye *eye, fovkit_falloff falloff)
{
    float left = (float)(rect.x - eye->origin.x) - (float)eye->offset.x / FOVKIT_SUBCELLS;
    float top = (float)(rect.y - eye->origin.y) - (float)eye->offset.y / FOVKIT_SUBCELLS;
    float reach = (float)(eye->radius + 1), smoothness = falloff == FOVKIT_FALLOFF_SMOOTH;
    for (int32_t y = 0; y < rect.height; y++, bytes += rect.width) {
        float dy = fabsf(top + (float)y);
        if (eye->range == FOVKIT_RANGE_SQUARE)
            draw_row(bytes, rect.width, left, dy, reach, FOVKIT_RANGE_SQUARE, smoothness);
        else if (eye->range == FOVKIT_RANGE_DIAMOND)
            draw_row(bytes, rect.width, left, dy, reach, FOVKIT_RANGE_DIAMOND, smoothness);
        else
            draw_row(bytes, rect.width, left, dy, reach, FOVKIT_RANGE_CIRCLE, smoothness);
    }
}

static bool find_stamp(fovkit_worker *worker, const fovkit_view *view, fovkit_falloff falloff,
                       fovkit_stamp *stamp)
{
    const fovkit_eye *eye = &view->eye;
    bool keep = eye->radius <= KEPT_RADIUS && (eye->offset.x | eye->offset.y) == 0;
    int32_t side = 2 * eye->radius + 1;
    fovkit_rect rect = {eye->origin.x - eye->radius, eye->origin.y - eye->radius, side, side};
    if (!keep) rect = view->cells.rect;
    size_t size = sizeof(kept_stamp) + (size_t)rect.width * rect.height + FOVKIT_ALIGNMENT;
    kept_stamp *kept = fovkit_worker_reserve(worker, FOVKIT_SLOT_FALLOFF, size);
    if (!kept) return false;
    if (!keep || kept->falloff != falloff || kept->range != eye->range ||
        kept->radius != eye->radius) {
        draw(kept->bytes, rect, eye, falloff);
        *kept = (kept_stamp){keep ? falloff : FOVKIT_FALLOFF_NONE, eye->range, eye->radius};
    }
    *stamp = (fovkit_stamp){kept->bytes, rect.width, {rect.x, rect.y}};
    return true;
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
    bool fades = falloff != FOVKIT_FALLOFF_NONE && view->eye.radius < FOVKIT_RADIUS_CAP;
    fovkit_stamp stamp;
    if (fades && !find_stamp(&context->workers[0], view, falloff, &stamp))
        return FOVKIT_ERROR_MEMORY;
    fovkit_bit_routines_for(context->variants[FOVKIT_ROUTINE_VIEW])
        ->unpack(&view->cells, corner, fades ? &stamp : nullptr, image);
    return FOVKIT_OK;
}
