/* What the public calls, the reference kernels and the tuned ones agree on. */
#ifndef FOVKIT_KERNELS_KERNEL_H
#define FOVKIT_KERNELS_KERNEL_H

#include "core/image.h"
#include "core/isa.h"
#include "kernels/blend.h"
#include "kernels/blur_filter.h"

/* Checked arguments. Only lerp and composite ever get an output that is also an input. */
typedef struct fovkit_kernel_job {
    fovkit_image source, output;
    fovkit_image second; /* lerp's `to`, or composite's fog */
    union {
        fovkit_blur_filter filter; /* blur: a reach above 0 */
        int32_t radius;            /* box blur: above 0 */
        int32_t weight;            /* lerp: above 0 and below FOVKIT_LERP_ONE */
        int32_t factor;            /* upsample: above 1 */
        fovkit_tint tint;          /* composite */
    };
} fovkit_kernel_job;

typedef struct fovkit_kernel {
    /* Makes the output's rows from `begin` up to `end`. */
    void (*rows)(const fovkit_kernel_job *job, void *scratch, int32_t begin, int32_t end);
    /* The bytes of scratch that it needs, or NULL for none. */
    size_t (*scratch_size)(const fovkit_kernel_job *job);
} fovkit_kernel;

extern const fovkit_kernel fovkit_blur_reference, fovkit_box_blur_reference, fovkit_lerp_reference,
    fovkit_upsample_reference, fovkit_downsample_reference, fovkit_composite_reference;

FOVKIT_DECLARE_TUNED(fovkit_kernel, fovkit_blur);
FOVKIT_DECLARE_TUNED(fovkit_kernel, fovkit_box_blur);
FOVKIT_DECLARE_TUNED(fovkit_kernel, fovkit_lerp);
FOVKIT_DECLARE_TUNED(fovkit_kernel, fovkit_upsample);
FOVKIT_DECLARE_TUNED(fovkit_kernel, fovkit_downsample);
FOVKIT_DECLARE_TUNED(fovkit_kernel, fovkit_composite);

/* One over the box's area. The largest sum is below 2^24, so it is exact as a float. */
static inline float fovkit_box_scale(int32_t radius)
{
    return 1.0F / (float)((2 * radius + 1) * (2 * radius + 1));
}

/* One over the sum of an enlarged pixel's four weights, for fovkit_mul_q15. */
static inline int32_t fovkit_upsample_scale(int32_t factor)
{
    return 32768 / (4 * factor * factor);
}

/* Row y, or the nearest row that the image has. */
static inline const uint8_t *fovkit_clamped_row(const fovkit_image *image, int32_t y)
{
    return fovkit_image_row(image, fovkit_clamp(y, 0, image->height - 1));
}

#endif
