/* Whether two checked images share memory. */
#ifndef FOVKIT_KERNELS_OVERLAP_H
#define FOVKIT_KERNELS_OVERLAP_H

#include <fovkit/base.h>

/* The same pixels, in the same places. */
bool fovkit_images_are_same(const fovkit_image *a, const fovkit_image *b);

/* Whether any byte is in a pixel of both. Rows that merely interleave do not overlap. */
bool fovkit_images_overlap(const fovkit_image *a, const fovkit_image *b);

#endif
