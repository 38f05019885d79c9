/* OpenCV's filters on gray images, with clamped edges, on one thread and with its SIMD on.
 * They exist if KIT_HAVE_OPENCV is defined. No output may be an input. */
#ifndef KIT_PEERS_OPENCV_H
#define KIT_PEERS_OPENCV_H

#include <fovkit/base.h>

/* sepFilter2D, with the same `count` weights along both axes. */
FOVKIT_LINKAGE void peer_opencv_filter(const fovkit_image *source, const float *weights,
                                       int32_t count, const fovkit_image *output);

FOVKIT_LINKAGE void peer_opencv_box_blur(const fovkit_image *source, int32_t radius,
                                         const fovkit_image *output);

/* resize: bilinear to enlarge, and by area to shrink. */
FOVKIT_LINKAGE void peer_opencv_resize(const fovkit_image *source, const fovkit_image *output);

#endif
