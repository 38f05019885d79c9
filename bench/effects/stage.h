/* A call of an effect, with the memory of its inputs. */
#ifndef KIT_EFFECTS_STAGE_H
#define KIT_EFFECTS_STAGE_H

#include "effects/call.h"
#include "image/image.h"

typedef struct effect_stage {
    effect_call call;
    fovkit_context *context; /* for making inputs */
    GPtrArray *images, *blocks;
} effect_stage;

effect_stage *stage_new(fovkit_routine routine, GError **error);
void stage_free(effect_stage *stage);

/* What these give lasts as long as the stage. Their sizes are valid ones. */
fovkit_image stage_keep(effect_stage *stage, fovkit_image *image);
fovkit_image stage_image(effect_stage *stage, int32_t width, int32_t height, fovkit_format format);
fovkit_field stage_field(effect_stage *stage, int32_t width, int32_t height, int32_t channels);
fovkit_image stage_noise(effect_stage *stage, fovkit_point size, fovkit_format format,
                         fovkit_noise_def def);

/* The first 1 or 3 channels of a PNG, from 0 to 1, with all 16 bits if it has them. */
bool stage_read_field(effect_stage *stage, const char *path, int32_t channels, fovkit_field *field,
                      GError **error);

/* The values of a field from stage_field, which are there to be written. */
static inline float *stage_values(const fovkit_field *field, int32_t x, int32_t y)
{
    return (float *)field->values + y * field->stride + x * field->channels;
}

/* Smooth seeded inputs for checking and timing, which make the effect work on every pixel of an
 * opaque RGBA scene. The scene is painted here. */
effect_stage *stage_for_trial(fovkit_routine routine, const fovkit_image *scene, uint32_t seed,
                              GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(effect_stage, stage_free)

#endif
