#include "effects/stage.h"

effect_stage *stage_new(fovkit_routine routine, GError **error)
{
    g_autoptr(effect_stage) stage = g_new0(effect_stage, 1);
    stage->call = effect_call_default(routine);
    stage->images = g_ptr_array_new_with_free_func((GDestroyNotify)image_free);
    stage->blocks = g_ptr_array_new_with_free_func(g_free);
    if (!kit_ok(fovkit_context_create(nullptr, &stage->context), error)) return nullptr;
    return g_steal_pointer(&stage);
}

void stage_free(effect_stage *stage)
{
    if (!stage) return;
    fovkit_context_destroy(stage->context);
    g_ptr_array_unref(stage->images);
    g_ptr_array_unref(stage->blocks);
    g_free(stage);
}

fovkit_image stage_keep(effect_stage *stage, fovkit_image *image)
{
    g_ptr_array_add(stage->images, image);
    return *image;
}

static void *stage_block(effect_stage *stage, size_t count, size_t size)
{
    void *block = g_malloc0_n(count, size);
    g_ptr_array_add(stage->blocks, block);
    return block;
}

fovkit_image stage_image(effect_stage *stage, int32_t width, int32_t height, fovkit_format format)
{
    fovkit_image image = {nullptr, width, height, 0, format};
    image.stride = width * image_channels(&image);
    image.pixels = stage_block(stage, image_size(&image), 1);
    return image;
}

fovkit_field stage_field(effect_stage *stage, int32_t width, int32_t height, int32_t channels)
{
    return (fovkit_field){stage_block(stage, (size_t)width * height, channels * sizeof(float)),
                          width, height, width * channels, channels};
}

fovkit_image stage_noise(effect_stage *stage, int32_t side, fovkit_format format,
                         fovkit_noise_def def)
{
    fovkit_image noise = stage_image(stage, side, side, format);
    fovkit_noise(stage->context, &def, &noise);
    return noise;
}
