/* The rival of the fog's renderer: the best chain of libyuv and OpenCV. It exists if both
 * KIT_HAVE_LIBYUV and KIT_HAVE_OPENCV are defined. */
#ifndef KIT_PEERS_FOG_CHAIN_H
#define KIT_PEERS_FOG_CHAIN_H

#include <fovkit/render.h>

#include "base/error.h"

typedef struct fog_chain fog_chain;

/* For black fog over a map of that many cells. */
fog_chain *fog_chain_new(int32_t width, int32_t height, const fovkit_renderer_def *def,
                         const fovkit_image *frame, GError **error);
void fog_chain_free(fog_chain *chain);

/* The chain's input: the brightness of each cell, with no padding. */
const fovkit_image *fog_chain_cells(const fog_chain *chain);

/* Upsamples, blurs, fades and composites. The viewport must lie within the map, and is moved to
 * whole pixels of the fog's image. */
void fog_chain_draw(fog_chain *chain, double seconds, const fovkit_viewport *viewport);

#endif
