/* What the files of `fovkit effect` share. */
#ifndef KIT_CLI_EFFECT_H
#define KIT_CLI_EFFECT_H

#include "effects/stage.h"

/* The arguments as typed. Each is nullptr if it was left out. */
typedef struct effect_options {
    const char *image;
    char *out, *size, *frames, *fps, *time, *seed;
    char *noise, *noise_tiling, *noise_offset, *strength, *speed, *color;
    char *heights, *positions, *extent, *camera, *density, *ceiling;
    char *mask, *normals, **at, *warp, *power, *depth, *sprite_depth;
    char *tiling, *offset, *edge, *flame, *area, *emission;
} effect_options;

/* Fills in the stage's call, from the user's files and numbers and with props for the rest. */
bool effect_set_up(effect_stage *stage, const effect_options *given, GError **error);

/* Reads an option of two numbers, unless it was left out. */
bool effect_optional_xy(const char *option, const char *text, fovkit_xy *xy, GError **error);

#endif
