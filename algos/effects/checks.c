#include "effects/checks.h"

#include <math.h>

#include "core/image.h"
#include "kernels/overlap.h"

static bool xy_is_finite(fovkit_xy xy)
{
    return isfinite(xy.x) && isfinite(xy.y);
}

fovkit_status fovkit_check_scene(const fovkit_image *scene, const fovkit_image *output)
{
    fovkit_status status = fovkit_image_check(scene, 4);
    if (status == FOVKIT_OK) status = fovkit_image_check(output, 4);
    if (status != FOVKIT_OK) return status;
    if (scene->format != output->format) return FOVKIT_ERROR_FORMAT;
    if (scene->width != output->width || scene->height != output->height)
        return FOVKIT_ERROR_MISMATCH;
    return fovkit_images_are_same(scene, output) || !fovkit_images_overlap(scene, output)
               ? FOVKIT_OK
               : FOVKIT_ERROR_OVERLAP;
}

fovkit_status fovkit_check_field(const fovkit_field *field, int32_t channels, int32_t width,
                                 int32_t height, const fovkit_image *output)
{
    if (!field->values) return FOVKIT_ERROR_NULL;
    if (!fovkit_size_is_valid(field->width, field->height)) return FOVKIT_ERROR_SIZE;
    if (field->channels != channels) return FOVKIT_ERROR_FORMAT;
    int32_t row = field->width * channels;
    if (field->stride < row && field->stride > -row) return FOVKIT_ERROR_STRIDE;
    if (field->width != width || field->height != height) return FOVKIT_ERROR_MISMATCH;
    /* A float takes the bytes of a colour pixel. */
    fovkit_image bytes = {(uint8_t *)field->values, row, height, 4 * field->stride,
                          FOVKIT_FORMAT_RGBA};
    return fovkit_images_overlap(&bytes, output) ? FOVKIT_ERROR_OVERLAP : FOVKIT_OK;
}

fovkit_status fovkit_check_texture(const fovkit_sampler *sampler, fovkit_xy scroll,
                                   const fovkit_image *output, fovkit_lookup *lookup)
{
    fovkit_status status = fovkit_lookup_make(sampler, scroll, lookup);
    if (status != FOVKIT_OK) return status;
    return fovkit_images_overlap(&sampler->image, output) ? FOVKIT_ERROR_OVERLAP : FOVKIT_OK;
}

fovkit_status fovkit_check_height_fog(const fovkit_surface *surface,
                                      const fovkit_height_fog_def *def, double time,
                                      const fovkit_image *output)
{
    fovkit_status status =
        fovkit_check_field(&surface->points, surface->points.channels == 1 ? 1 : 3, output->width,
                           output->height, output);
    if (status != FOVKIT_OK) return status;
    fovkit_xyz camera = surface->camera;
    bool finite = isfinite(camera.x) && isfinite(camera.y) && isfinite(camera.z) &&
                  xy_is_finite(surface->origin) && xy_is_finite(surface->step) &&
                  isfinite(def->density) && isfinite(def->ceiling) && isfinite(def->strength) &&
                  xy_is_finite(def->noise.tiling) && xy_is_finite(def->noise.offset) &&
                  xy_is_finite(def->speed) && isfinite(time);
    if (!finite) return FOVKIT_ERROR_NOT_FINITE;
    return def->density < 0 ? FOVKIT_ERROR_SETTING : FOVKIT_OK;
}

fovkit_status fovkit_check_cloak(const fovkit_cloak_def *cloak, const fovkit_image *output)
{
    const fovkit_image *mask = &cloak->mask;
    fovkit_status status = fovkit_image_check(mask, 1);
    if (status == FOVKIT_OK)
        status = fovkit_check_field(&cloak->normals, 3, mask->width, mask->height, output);
    if (status != FOVKIT_OK) return status;
    if (fovkit_images_overlap(mask, output)) return FOVKIT_ERROR_OVERLAP;
    if (!xy_is_finite(cloak->warp) || !isfinite(cloak->power) || !isfinite(cloak->depth))
        return FOVKIT_ERROR_NOT_FINITE;
    return cloak->power < 0 ? FOVKIT_ERROR_SETTING : FOVKIT_OK;
}
