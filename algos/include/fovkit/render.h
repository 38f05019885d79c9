/* The picture of one team's fog: a texture for a GPU, or fog laid over a frame in memory.
 *
 * A renderer keeps an image of the whole map, in which 255 is visible. Each drawing call takes in
 * what the fog has changed, smooths it, and lets `seconds` pass: the time since the last drawing
 * call of any kind. Pass 0 to draw the same moment again, and INFINITY to finish every fade. The
 * first call has nothing to fade from, and shows the fog as it is.
 *
 * Work follows what changed, and is split over the context's threads. A call like an earlier one
 * allocates nothing, and a call that returns an error has changed nothing. One thread at a time may
 * use a renderer, while none changes its fog. A fog may have any number of renderers.
 */
#ifndef FOVKIT_RENDER_H
#define FOVKIT_RENDER_H

#include "fog.h"
#include "kernels.h"

typedef struct fovkit_renderer fovkit_renderer;

typedef struct fovkit_renderer_def {
    int32_t team;     /* default: 0 */
    int32_t upsample; /* pixels a cell in the image, 1 to FOVKIT_MAX_UPSAMPLE. Default: 4 */
    float spread;     /* of the blur, as in fovkit_blur_def. Default: 1 */
    uint8_t explored; /* the brightness of cells seen before. Default: 112 */
    /* Each pixel moves toward its target at a steady rate. These are the seconds that all 255
     * levels take, upward and downward; 0 is at once. Defaults: 0.25 and 0.5 */
    double reveal_seconds, hide_seconds;
    fovkit_composite_def composite; /* the fog's colour, and how it covers a frame */
} fovkit_renderer_def;

FOVKIT_API fovkit_renderer_def fovkit_renderer_def_default(void);

/* `def` may be NULL, for the defaults. No side of the image may exceed FOVKIT_MAX_SIDE, and it
 * takes two bytes a pixel. The renderer may outlive the context, but not the fog. */
FOVKIT_API fovkit_status fovkit_renderer_create(const fovkit_context *context,
                                                const fovkit_fog *fog,
                                                const fovkit_renderer_def *def,
                                                fovkit_renderer **renderer);
FOVKIT_API void fovkit_renderer_destroy(fovkit_renderer *renderer);

/* Changes the settings; the image fades to its new look. Another `upsample` is
 * FOVKIT_ERROR_MISMATCH. */
FOVKIT_API fovkit_status fovkit_renderer_configure(fovkit_renderer *renderer,
                                                   const fovkit_renderer_def *def);

/* Where a frame lies on the map. */
typedef struct fovkit_viewport {
    double x, y; /* of the frame's top left corner, in cells; on the map or not */
    double cell_width, cell_height; /* in the frame's pixels, 1/1024 to 32768 */
} fovkit_viewport;

/* Lays the fog over an RGBA or BGRA frame, in place, sampling the image bilinearly. The frame keeps
 * its alpha, and the pixels whose centres are off the map. A NULL viewport stretches the whole map
 * over the whole frame. */
FOVKIT_API fovkit_status fovkit_renderer_composite(fovkit_context *context,
                                                   fovkit_renderer *renderer, double seconds,
                                                   const fovkit_viewport *viewport,
                                                   const fovkit_image *frame);

/* The pixels to upload. No two rectangles overlap. */
typedef struct fovkit_dirty {
    const fovkit_rect *rects;
    size_t count;
} fovkit_dirty;

/* Textures and their rectangles belong to the renderer: read them before its next drawing call.
 * A stride is a whole number of pixels, and usually longer than a row. */
typedef struct fovkit_texture {
    fovkit_image image;
    fovkit_dirty dirty; /* since the last fovkit_renderer_texture; everything, for a new format */
} fovkit_texture;

/* FOVKIT_FORMAT_GRAY gives the visibility. RGBA and BGRA give the fog's colour, not premultiplied,
 * with an alpha of 255 - visibility, and take four more bytes a pixel. */
FOVKIT_API fovkit_status fovkit_renderer_texture(fovkit_context *context, fovkit_renderer *renderer,
                                                 double seconds, fovkit_format format,
                                                 fovkit_texture *texture);

/* A fade left for a shader to finish, as from + clamp(to - from, -hide, reveal). */
typedef struct fovkit_fade {
    fovkit_image from, to; /* gray: the old fog and the new */
    float reveal, hide;    /* the blend factor, 0 to 1, for pixels that brighten and that darken */
    fovkit_dirty dirty;    /* of both images, since the last fovkit_renderer_fade */
} fovkit_fade;

/* Until sight changes, this touches no pixel and only advances the factors. */
FOVKIT_API fovkit_status fovkit_renderer_fade(fovkit_context *context, fovkit_renderer *renderer,
                                              double seconds, fovkit_fade *fade);

#endif
