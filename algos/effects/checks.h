/* Checking the effects' arguments. Textures are checked as their lookups are made. */
#ifndef FOVKIT_EFFECTS_CHECKS_H
#define FOVKIT_EFFECTS_CHECKS_H

#include "effects/sampler.h"

/* That the two are alike, and either apart or the very same image. */
fovkit_status fovkit_check_scene(const fovkit_image *scene, const fovkit_image *output);

/* That it is well formed, has these channels and sides, and is clear of the output. */
fovkit_status fovkit_check_field(const fovkit_field *field, int32_t channels, int32_t width,
                                 int32_t height, const fovkit_image *output);

/* fovkit_lookup_make, for a texture that must be clear of the output. */
fovkit_status fovkit_check_texture(const fovkit_sampler *sampler, fovkit_xy scroll,
                                   const fovkit_image *output, fovkit_lookup *lookup);

fovkit_status fovkit_check_height_fog(const fovkit_surface *surface,
                                      const fovkit_height_fog_def *def, double time,
                                      const fovkit_image *output);

fovkit_status fovkit_check_cloak(const fovkit_cloak_def *cloak, const fovkit_image *output);

#endif
