#include "effects/stage.h"

#include "image/decode.h"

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

fovkit_image stage_noise(effect_stage *stage, fovkit_point size, fovkit_format format,
                         fovkit_noise_def def)
{
    fovkit_image noise = stage_image(stage, size.x, size.y, format);
    fovkit_noise(stage->context, &def, &noise);
    return noise;
}

typedef struct field_reader {
    effect_stage *stage;
    int32_t channels;
    fovkit_field *field;
} field_reader;

static bool begin_field(void *user, int32_t width, int32_t height, GError **error)
{
    const field_reader *reader = user;
    if (!image_check_pixels(width, height, error)) return false;
    *reader->field = stage_field(reader->stage, width, height, reader->channels);
    return true;
}

static void take_field(void *user, const image_run *run)
{
    const fovkit_field *field = ((const field_reader *)user)->field;
    const int32_t size = run->wide ? 2 : 1;
    for (int32_t i = 0; i < run->count; i++)
        for (int32_t c = 0; c < field->channels; c++) {
            const uint8_t *sample =
                run->samples + (i * run->channels + (run->channels > 2 ? c : 0)) * size;
            stage_values(field, run->x + i * run->step, run->y)[c] =
                (float)(sample[0] << 8 | sample[size - 1]) / UINT16_MAX;
        }
}

bool stage_read_field(effect_stage *stage, const char *path, int32_t channels, fovkit_field *field,
                      GError **error)
{
    field_reader reader = {stage, channels, field};
    return image_decode_png_file(path, &(image_sink){begin_field, take_field, &reader}, error);
}
