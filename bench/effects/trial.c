/* The inputs on which the effects are checked and timed. */
#include "effects/stage.h"

/* Rolling ground in perspective, seen from above the ceiling. */
static void set_height_fog(effect_stage *stage, fovkit_image noise)
{
    effect_call *call = &stage->call;
    int32_t width = call->scene.width, height = call->scene.height;
    call->surface = (fovkit_surface){stage_field(stage, width, height, 3), .camera = {0, 12, 0}};
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++) {
            float *point = stage_values(&call->surface.points, x, y);
            point[2] = 12 / (0.1F + (float)y / (float)height);
            point[0] = point[2] * ((float)x / (float)width - 0.5F) * 1.5F;
            point[1] = (float)image_pixel(&call->scene, x, y)[1] / 16 - 12;
        }
    call->fog.noise.image = noise;
    call->fog.noise.tiling = (fovkit_xy){0.02, 0.02};
    call->fog.strength = 2;
}

/* One rippled sprite over the whole scene. */
static void set_cloak(effect_stage *stage)
{
    const fovkit_image *scene = &stage->call.scene;
    fovkit_cloak_def *cloak = stage->call.cloaks;
    cloak->mask = stage_image(stage, scene->width, scene->height, FOVKIT_FORMAT_GRAY);
    cloak->normals = stage_field(stage, scene->width, scene->height, 3);
    for (int32_t y = 0; y < scene->height; y++)
        for (int32_t x = 0; x < scene->width; x++) {
            const uint8_t *pixel = image_pixel(scene, x, y);
            float *normal = stage_values(&cloak->normals, x, y);
            normal[0] = (float)(pixel[0] - 128) / 64;
            normal[1] = (float)(pixel[1] - 128) / 64;
            normal[2] = 0.5F;
            *image_pixel(&cloak->mask, x, y) = (uint8_t)MIN(2 * pixel[2] + 1, 255);
        }
}

effect_stage *stage_for_trial(fovkit_routine routine, const fovkit_image *scene, uint32_t seed,
                              GError **error)
{
    g_autoptr(effect_stage) stage = stage_new(routine, error);
    if (!stage) return nullptr;
    effect_call *call = &stage->call;
    fovkit_point size = scene->width < 256 ? (fovkit_point){32, 32} : (fovkit_point){256, 256};
    fovkit_image texture = stage_noise(stage, size, scene->format, (fovkit_noise_def){seed, 4, 2});
    fovkit_image noise = stage_noise(stage, size, scene->format, (fovkit_noise_def){~seed, 4, 2});
    call->scene = *scene;
    call->time = 86400.25;
    call->water.texture.image = call->fire.flame.image = texture;
    call->water.noise.image = call->fire.noise.image = noise;
    call->water.texture.tiling = (fovkit_xy){4, 3};
    call->area = (fovkit_rect){0, 0, scene->width, scene->height};

    if (!kit_ok(fovkit_water(stage->context, &call->water, 0, scene), error)) return nullptr;
    for (size_t i = 3; i < image_size(scene); i += 4)
        scene->pixels[i] = 255;
    if (routine == FOVKIT_ROUTINE_HEIGHT_FOG) set_height_fog(stage, noise);
    if (routine == FOVKIT_ROUTINE_CLOAK) set_cloak(stage);
    return g_steal_pointer(&stage);
}
