/* Generated inputs, on which `fovkit effect` shows an effect when the user brings none. They last
 * as long as the stage, and colour images are RGBA. */
#ifndef KIT_EFFECTS_PROPS_H
#define KIT_EFFECTS_PROPS_H

#include "effects/stage.h"

/* Heights from 0 to 1. */
fovkit_field props_hills(effect_stage *stage, fovkit_point size, uint32_t seed);

/* Sunlit ground, for heights or positions from 0 to 1. */
fovkit_image props_terrain(effect_stage *stage, const fovkit_field *points);

typedef enum props_masonry {
    PROPS_PAVING,
    PROPS_POOL,
    PROPS_DARK_BRICKS
} props_masonry;

/* Straight joints, which show a warp well. They tile. */
fovkit_image props_tiles(effect_stage *stage, fovkit_point size, props_masonry kind, uint32_t seed);

/* The mask of a figure in a hood, on a square. */
fovkit_image props_figure(effect_stage *stage, int32_t side);

/* Normals that round a mask off toward its outline. */
fovkit_field props_inflate(effect_stage *stage, const fovkit_image *mask);

/* It is off centre by as much as noise of this strength moves it back on average. */
fovkit_image props_flame(effect_stage *stage, float strength);

/* Noise that suits the stage's effect. */
fovkit_image props_noise(effect_stage *stage, uint32_t seed);

#endif
