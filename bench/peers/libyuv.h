/* libyuv's routes to our kernels' results. They exist if KIT_HAVE_LIBYUV is defined. */
#ifndef KIT_PEERS_LIBYUV_H
#define KIT_PEERS_LIBYUV_H

#include <fovkit/base.h>

/* InterpolatePlane, on gray images. Works in place. */
void peer_libyuv_lerp(const fovkit_image *from, const fovkit_image *to, float amount,
                      const fovkit_image *output);

/* ScalePlane: bilinear to enlarge, and by area to shrink. libyuv has a fast path for doubling
 * alone, so a factor of 4 goes through `spare`, which holds a quarter of the output's bytes. */
void peer_libyuv_scale(const fovkit_image *source, uint8_t *spare, const fovkit_image *output);

/* Multiplies by black fog, with J400ToARGB and ARGBMultiply in bands that stay in the first-level
 * cache. Works in place. */
void peer_libyuv_composite(const fovkit_image *frame, const fovkit_image *fog,
                           const fovkit_image *output);

#endif
