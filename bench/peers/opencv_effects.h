/* The effects, composed from OpenCV's calls on one thread. They exist if KIT_HAVE_OPENCV is
 * defined, and take the calls that stage_for_trial makes. */
#ifndef KIT_PEERS_OPENCV_EFFECTS_H
#define KIT_PEERS_OPENCV_EFFECTS_H

#include "effects/call.h"

/* Its buffers are kept from one call to the next. */
FOVKIT_LINKAGE void peer_opencv_effect(const effect_call *call, const fovkit_image *output);

#endif
