/* What the public calls, the reference effects and the tuned ones agree on. */
#ifndef FOVKIT_EFFECTS_EFFECT_H
#define FOVKIT_EFFECTS_EFFECT_H

#include "core/image.h"
#include "core/isa.h"
#include "core/numbers.h"
#include "effects/curves.h"
#include "effects/sampler.h"

/* From a fine alpha times a level of noise to a weight. */
constexpr float FOVKIT_FIRE_WEIGHT = (float)FOVKIT_FULL_WEIGHT / (FOVKIT_FINE_WHITE * 255.0F);

/* In every job a strength is for one level of noise, and a colour is fine and in memory order. */

typedef struct fovkit_height_fog_job {
    fovkit_image scene;
    fovkit_field points;
    float x_origin, x_step, z_origin, z_step;
    fovkit_xyz camera;
    float ceiling, halvings; /* the density, in halvings a unit of length */
    int32_t color[3];
    fovkit_lookup noise; /* its texels are nullptr if there is none */
    float strength, u_tiling, u_offset, v_tiling, v_offset;
} fovkit_height_fog_job;

/* One cloak, over what the output already holds. */
typedef struct fovkit_cloak_job {
    const fovkit_cloak_def *sprite;
    fovkit_lookup scene, depth; /* the depth's texels are floats, or nullptr */
    float x_warp, y_warp;       /* in pixels */
    int32_t shade[3];           /* white less the colour, as a weight */
} fovkit_cloak_job;

/* Water and fire: a texture that scrolling noise displaces. */
typedef struct fovkit_flow_job {
    fovkit_lookup texture, noise;
    float strength;
    fovkit_rect frame; /* over which uv runs from 0 to 1 */
    /* The coordinates of each column that is drawn, padded to whole vectors. */
    const float *texture_u, *noise_u;
    /* Fire's emission, and the colour from which it saturates. */
    int32_t gain_whole, gain_fraction, gain_limit;
} fovkit_flow_job;

typedef struct fovkit_effect_job {
    fovkit_image output;
    fovkit_rect area; /* the pixels to draw */
    union {
        fovkit_height_fog_job fog;
        fovkit_cloak_job cloak;
        fovkit_flow_job flow;
    };
} fovkit_effect_job;

/* A flow's scratch is this many rows of floats. */
constexpr int FOVKIT_FLOW_ROWS = 4;

typedef struct fovkit_effect {
    /* Draws the area's part of the output's rows from `begin` up to `end`. */
    void (*rows)(const fovkit_effect_job *job, float *scratch, int32_t begin, int32_t end);
} fovkit_effect;

extern const fovkit_effect fovkit_height_fog_reference, fovkit_cloak_reference,
    fovkit_water_reference, fovkit_fire_reference;

FOVKIT_DECLARE_TUNED(fovkit_effect, fovkit_height_fog);
FOVKIT_DECLARE_TUNED(fovkit_effect, fovkit_cloak);
FOVKIT_DECLARE_TUNED(fovkit_effect, fovkit_water);
FOVKIT_DECLARE_TUNED(fovkit_effect, fovkit_fire);

/* Rounded up to the lanes of the widest vector. */
static inline size_t fovkit_padded_width(int32_t width)
{
    return ((size_t)width + 15) / 16 * 16;
}

static inline const float *fovkit_field_at(const fovkit_field *field, int32_t x, int32_t y)
{
    return field->values + y * field->stride + x * field->channels;
}

static inline const uint8_t *fovkit_lookup_at(const fovkit_lookup *lookup, int32_t x, int32_t y)
{
    return lookup->texels + y * lookup->stride + 4 * x;
}

static inline float fovkit_flow_v(const fovkit_flow_job *flow, const fovkit_lookup *lookup,
                                  int32_t y)
{
    return fovkit_ruler_coordinate(&lookup->v, (int64_t)y - flow->frame.y, flow->frame.height);
}

#endif
