/* Kernels on 8-bit images: blur, blend and resample.
 *
 * Images may have any width, stride and alignment. Only the pixels of the output are written,
 * never the padding between its rows, and a call that fails writes nothing. Beyond an edge, the
 * edge's pixel repeats. A result is within one level of the real-number formula, and a flat image
 * stays exactly flat.
 *
 * Where a call works in place, the output may be the very image of an input: the same pixels and
 * stride. Any other sharing of bytes with an input is FOVKIT_ERROR_OVERLAP; separate rectangles of
 * one atlas share none. Sizes that do not fit each other are FOVKIT_ERROR_MISMATCH.
 *
 * Large images are split over the context's threads. Scratch memory stays in the context, so a
 * call like an earlier one allocates nothing.
 */
#ifndef FOVKIT_KERNELS_H
#define FOVKIT_KERNELS_H

#include "context.h"

#define FOVKIT_MAX_BLUR_SPREAD 4
#define FOVKIT_MAX_BLUR_PASSES 64
#define FOVKIT_MAX_BOX_RADIUS 127
#define FOVKIT_MAX_UPSAMPLE 4

typedef struct fovkit_blur_def {
    /* Pixels between taps, from 0 (no blur) to FOVKIT_MAX_BLUR_SPREAD; default 1. A tap between
     * two pixels reads both, linearly. Above 1 the taps skip pixels: more passes look smoother. */
    float spread;
    /* How often to blur, from 0 to FOVKIT_MAX_BLUR_PASSES; default 1. Each pass rounds to bytes. */
    int32_t passes;
} fovkit_blur_def;

FOVKIT_API fovkit_blur_def fovkit_blur_def_default(void);

/* Blurs a gray image along both axes with the weights .0205 .0855 .232 .324 .232 .0855 .0205.
 * `def` may be NULL, for the defaults. Works in place. That, or a second pass, takes scratch memory
 * of the image's size. */
FOVKIT_API fovkit_status fovkit_blur(fovkit_context *context, const fovkit_image *source,
                                     const fovkit_blur_def *def, const fovkit_image *output);

/* The mean of the square of 2 * radius + 1 pixels a side round each pixel of a gray image, at a
 * cost that does not depend on the radius, which is 0 to FOVKIT_MAX_BOX_RADIUS. Works in place,
 * with scratch memory of the image's size. */
FOVKIT_API fovkit_status fovkit_box_blur(fovkit_context *context, const fovkit_image *source,
                                         int32_t radius, const fovkit_image *output);

/* from + (to - from) * amount, on images of any one format. The amount is clamped to 0 to 1, and
 * those ends give the inputs exactly. Works in place, on either input. */
FOVKIT_API fovkit_status fovkit_lerp(fovkit_context *context, const fovkit_image *from,
                                     const fovkit_image *to, float amount,
                                     const fovkit_image *output);

/* Enlarges a gray image bilinearly, with pixel centres aligned. The factor is 1 to
 * FOVKIT_MAX_UPSAMPLE, and the output's sides are the source's times it. */
FOVKIT_API fovkit_status fovkit_upsample(fovkit_context *context, const fovkit_image *source,
                                         int32_t factor, const fovkit_image *output);

/* The mean of each 2x2 block of a gray image. The output's sides are half the source's, rounded
 * up. */
FOVKIT_API fovkit_status fovkit_downsample(fovkit_context *context, const fovkit_image *source,
                                           const fovkit_image *output);

/* How fog covers a frame. Visibility and channels count from 0 to 1 here. */
typedef enum fovkit_blend {
    /* frame * lerp(color, white, visibility). The colour's alpha is not used. */
    FOVKIT_BLEND_MULTIPLY,
    /* lerp(frame, color, color.a * (1 - visibility)) */
    FOVKIT_BLEND_ALPHA
} fovkit_blend;

typedef struct fovkit_composite_def {
    fovkit_blend blend; /* default: FOVKIT_BLEND_MULTIPLY */
    fovkit_color color; /* of the fog, whatever the frame's channel order; default: opaque black */
} fovkit_composite_def;

FOVKIT_API fovkit_composite_def fovkit_composite_def_default(void);

/* Lays fog over an RGBA or BGRA frame. `fog` is a gray image of the frame's size, in which 255 is
 * visible and leaves the pixel as it was. The frame's alpha is kept. `def` may be NULL, for the
 * defaults. Works in place, on the frame. */
FOVKIT_API fovkit_status fovkit_composite(fovkit_context *context, const fovkit_image *frame,
                                          const fovkit_image *fog, const fovkit_composite_def *def,
                                          const fovkit_image *output);

#endif
