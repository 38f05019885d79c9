/* The arguments of one call of an effect, and its formula in real numbers, written apart from the
 * library's arithmetic. This needs only libc, so that the library's tests can share it. */
#ifndef KIT_EFFECTS_CALL_H
#define KIT_EFFECTS_CALL_H

#include <fovkit/effects.h>

constexpr int EFFECT_MAX_CLOAKS = 16;

/* The levels by which the library may differ from a formula. */
constexpr int EFFECT_TOLERANCE = 2;

/* Each routine reads only its own members. */
typedef struct effect_call {
    fovkit_routine routine;
    fovkit_image scene; /* for water, only its size counts */
    double time;

    fovkit_surface surface;
    fovkit_height_fog_def fog;

    fovkit_cloak_def cloaks[EFFECT_MAX_CLOAKS];
    size_t cloak_count;
    fovkit_field depth; /* optional */

    fovkit_water_def water;

    fovkit_fire_def fire;
    fovkit_rect area;
} effect_call;

/* The library's defaults, with no images. */
effect_call effect_call_default(fovkit_routine routine);

fovkit_status effect_run(fovkit_context *context, const effect_call *call,
                         const fovkit_image *output);

/* The unrounded bytes of a pixel of the output. They are NaN where a cloak's sample is too near a
 * texel in front to say whether it touches it. */
void effect_formula(const effect_call *call, int32_t x, int32_t y, double pixel[4]);

#endif
