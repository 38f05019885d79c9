/* The beams of a large view, and the quadrants that they run in. */
#ifndef FOVKIT_FOV_ENGINE_BEAMS_H
#define FOVKIT_FOV_ENGINE_BEAMS_H

#include "fov/engine/engine.h"

/* In a quadrant, "line" and "cell" are those of its plane: y and x, or x and y. */
typedef struct fovkit_side {
    const fovkit_plane *plane;
    const uint8_t *walls; /* the viewer's line */
    ptrdiff_t wall_step;  /* bytes from one depth to the next */
    uint64_t *canvas;     /* the viewer's line, in the first strip */
    int64_t step;         /* lines from one depth to the next: 1 or -1 */
    ptrdiff_t strip;      /* words from one strip of the canvas to the next */
    int64_t line, centre; /* the viewer */
    int64_t first, last;  /* the columns of the view's box */
    int64_t reach;        /* the last depth within that box */
    int64_t deepest;      /* the last depth that light got to */
} fovkit_side;

typedef struct fovkit_side_beam {
    int64_t low, high, depth;
    fovkit_side *in;
} fovkit_side_beam;

typedef struct fovkit_beam_queue {
    fovkit_side_beam *ring;
    size_t mask, head, tail;
} fovkit_beam_queue;

/* Follows the queue's beams, and all that they pass on, painting what they see. */
void FOVKIT_TUNED(fovkit_beams_follow)(const fovkit_sight *sight, fovkit_beam_queue queue,
                                       fovkit_rule rule);

#endif
