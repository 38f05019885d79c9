/* How the harness checks and times a game. */
#ifndef KIT_TIMING_GAME_STEPS_H
#define KIT_TIMING_GAME_STEPS_H

#include "timing/case.h"
#include "timing/game.h"

/* The `data` of a case. */
typedef struct game_case {
    game_def game;
    /* The renderer whose pictures the case must give. The update is always the reference's. */
    fovkit_variant standard;
    /* From "<job>/<workload>" to a checksum of those pictures, so that they are drawn once. */
    GHashTable *checksums;
} game_case;

/* These time the render alone, and the update and the render together. */
extern const timing_steps game_render_steps, game_frame_steps;

#endif
