#include "fog/render_viewport.h"

#include <math.h>

#include "core/image.h"

constexpr double SMALLEST_CELL = 1.0 / 1024;
/* In cells. From here no frame reaches the map, and no place overflows. */
constexpr int FARTHEST_CORNER = 1 << 26;

static fovkit_status check_viewport(const fovkit_viewport *viewport)
{
    if (!isfinite(viewport->x) || !isfinite(viewport->y) || !isfinite(viewport->cell_width) ||
        !isfinite(viewport->cell_height))
        return FOVKIT_ERROR_NOT_FINITE;
    return fmin(viewport->cell_width, viewport->cell_height) >= SMALLEST_CELL &&
                   fmax(viewport->cell_width, viewport->cell_height) <= FOVKIT_MAX_SIDE
               ? FOVKIT_OK
               : FOVKIT_ERROR_SETTING;
}

/* How many of the frame's pixels lie before a place. */
static int32_t count_before(int64_t place, int64_t origin, int64_t step, int32_t frame_side)
{
    return (int32_t)fovkit_clamp64(fovkit_ceil_div(place - origin, step), 0, frame_side);
}

/* `corner` and `step` are in pixels of the image. */
static fovkit_axis make_axis(double corner, double step, int32_t image_side, int32_t frame_side)
{
    int64_t half = FOVKIT_AXIS_ONE / 2;
    fovkit_axis axis = {.step = llround(step * FOVKIT_AXIS_ONE),
                        .last = (image_side - 1) * FOVKIT_AXIS_ONE};
    int64_t origin = llround((corner + step / 2) * FOVKIT_AXIS_ONE) - half;
    axis.begin = count_before(-half, origin, axis.step, frame_side);
    axis.end = count_before(axis.last + half, origin, axis.step, frame_side);
    /* So that samples round to the nearest weight. */
    axis.origin = origin + half / FOVKIT_LERP_ONE;
    return axis;
}

static fovkit_axis place_axis(double corner, double cell, int32_t upsample, int32_t image_side,
                              int32_t frame_side)
{
    corner = fovkit_clamp_real(corner, -FARTHEST_CORNER, FARTHEST_CORNER);
    return make_axis(corner * upsample, upsample / cell, image_side, frame_side);
}

static bool is_aligned(const fovkit_axis *axis)
{
    return axis->step == FOVKIT_AXIS_ONE &&
           (uint32_t)axis->origin < FOVKIT_AXIS_ONE / FOVKIT_LERP_ONE;
}

fovkit_status fovkit_overlay_make(const fovkit_renderer_def *def, const fovkit_image *image,
                                  const fovkit_viewport *viewport, const fovkit_image *frame,
                                  fovkit_overlay *overlay)
{
    fovkit_status status = fovkit_image_check(frame, 4);
    if (status == FOVKIT_OK && viewport) status = check_viewport(viewport);
    if (status != FOVKIT_OK) return status;
    overlay->frame = *frame;
    overlay->tint = fovkit_tint_make(def->composite.blend, def->composite.color, frame->format);
    if (viewport) {
        overlay->x = place_axis(viewport->x, viewport->cell_width, def->upsample, image->width,
                                frame->width);
        overlay->y = place_axis(viewport->y, viewport->cell_height, def->upsample, image->height,
                                frame->height);
    } else {
        overlay->x = make_axis(0, (double)image->width / frame->width, image->width, frame->width);
        overlay->y =
            make_axis(0, (double)image->height / frame->height, image->height, frame->height);
    }
    overlay->aligned = is_aligned(&overlay->x) && is_aligned(&overlay->y);
    return FOVKIT_OK;
}

void fovkit_samples_make(const fovkit_axis *axis, fovkit_samples *samples)
{
    for (int32_t left = axis->begin; left < axis->end; left += FOVKIT_SAMPLES_WIDTH, samples++) {
        for (int32_t i = 0; i < FOVKIT_SAMPLES_WIDTH; i++) {
            fovkit_phase sample = fovkit_axis_sample(axis, left + i);
            if (i % 8 == 0) samples->starts[i / 8] = sample.first;
            samples->picks[i] = (uint16_t)(0x8000 | (sample.first - samples->starts[i / 8]));
            samples->weights[i] = (int16_t)(sample.weight * (32768 / FOVKIT_LERP_ONE));
        }
    }
}
