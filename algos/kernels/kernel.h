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
    /* The bytes of scratch that it needs, or nullptr for none. */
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

/* One over the box's area, and a shade more, so that a whole quotient never comes out below itself.
 * The largest sum is below 2^24, so it is exact as a float. */
static inline float fovkit_box_scale(int32_t radius)
{
    return (1 + 0x1p-22F) / (float)((2 * radius + 1) * (2 * radius + 1));
}

/* Half the box's area. A sum starts from it, to round to nearest. */
static inline int32_t fovkit_box_bias(int32_t radius)
{
    return 2 * radius * (radius + 1);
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

/* How many of the rows from `begin` up to `end` follow each other without padding in all three
 * images, and so can be taken as one. */
static inline int32_t fovkit_unbroken_rows(const fovkit_kernel_job *job, int32_t begin, int32_t end)
{
    const fovkit_image *images[] = {&job->source, &job->second, &job->output};
    for (int32_t i = 0; i < 3; i++)
        if (images[i]->stride != images[i]->width * fovkit_format_channels(images[i]->format))
            return 1;
    return end - begin;
}

#endif
