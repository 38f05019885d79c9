/* Where the pixels of a frame fall on the fog's image. */
#ifndef FOVKIT_FOG_RENDER_VIEWPORT_H
#define FOVKIT_FOG_RENDER_VIEWPORT_H

#include <fovkit/render.h>

#include "core/numbers.h"
#include "kernels/blend.h"
#include "kernels/taps.h"

/* Places are in 1 / FOVKIT_AXIS_ONE of the image's pixels, from the centre of the first. */
constexpr int64_t FOVKIT_AXIS_ONE = INT64_C(1) << 32;

typedef struct fovkit_axis {
    int32_t begin, end;   /* the frame's pixels whose centres are on the map */
    int64_t origin, step; /* the place of the frame's first pixel, and from one to the next */
    int64_t last;         /* the place of the image's last pixel */
} fovkit_axis;

/* The image's pixel at or before a frame's, and the weight of the next, below FOVKIT_LERP_ONE. */
static inline fovkit_phase fovkit_axis_sample(const fovkit_axis *axis, int32_t pixel)
{
    int64_t place = fovkit_clamp64(axis->origin + pixel * axis->step, 0, axis->last);
    return (fovkit_phase){(int32_t)(place >> 32), (int32_t)(place >> 24 & (FOVKIT_LERP_ONE - 1))};
}

/* A frame, and how the fog goes over it. */
typedef struct fovkit_overlay {
    fovkit_image frame;
    fovkit_tint tint;
    fovkit_axis x, y;
    bool aligned; /* each of the frame's pixels is exactly one of the image's */
} fovkit_overlay;

/* Checks the frame and the viewport, which may be nullptr. */
fovkit_status fovkit_overlay_make(const fovkit_renderer_def *def, const fovkit_image *image,
                                  const fovkit_viewport *viewport, const fovkit_image *frame,
                                  fovkit_overlay *overlay);

/* The samples of a run of the frame's columns, laid out for vectors. While the step is at most
 * FOVKIT_SAMPLES_MAX_STEP, eight columns read within 16 bytes of the image. */
constexpr int FOVKIT_SAMPLES_WIDTH = 64;
constexpr int64_t FOVKIT_SAMPLES_MAX_STEP = 2 * FOVKIT_AXIS_ONE;

typedef struct fovkit_samples {
    uint16_t picks[FOVKIT_SAMPLES_WIDTH];  /* a shuffle that widens the right one of those bytes */
    int16_t weights[FOVKIT_SAMPLES_WIDTH]; /* of the byte after it, out of 32768 */
    int32_t starts[FOVKIT_SAMPLES_WIDTH / 8];
} fovkit_samples;

static inline int32_t fovkit_samples_count(int32_t columns)
{
    return (columns + FOVKIT_SAMPLES_WIDTH - 1) / FOVKIT_SAMPLES_WIDTH;
}

/* Fills the samples for the columns from axis->begin to axis->end. */
void fovkit_samples_make(const fovkit_axis *axis, fovkit_samples *samples);

#endif
