#include "kernels/jobs.h"

const kernel_job kernel_jobs[] = {
    {"blur", FOVKIT_ROUTINE_BLUR, true, .blur = {1, 1}},
    {"blur-narrow", FOVKIT_ROUTINE_BLUR, .blur = {0.6F, 1}},
    {"blur-wide", FOVKIT_ROUTINE_BLUR, .blur = {2.5F, 1}},
    {"blur-thrice", FOVKIT_ROUTINE_BLUR, .blur = {1, 3}},
    {"box-blur", FOVKIT_ROUTINE_BOX_BLUR, true, .radius = 4},
    {"box-blur-r1", FOVKIT_ROUTINE_BOX_BLUR, .radius = 1},
    {"box-blur-r64", FOVKIT_ROUTINE_BOX_BLUR, .radius = 64},
    {"lerp", FOVKIT_ROUTINE_LERP, true, .amount = 0.3F},
    {"upsample2", FOVKIT_ROUTINE_UPSAMPLE, .factor = 2},
    {"upsample3", FOVKIT_ROUTINE_UPSAMPLE, .factor = 3},
    {"upsample4", FOVKIT_ROUTINE_UPSAMPLE, true, .factor = 4},
    {"downsample", FOVKIT_ROUTINE_DOWNSAMPLE, .plain = true},
    {"composite", FOVKIT_ROUTINE_COMPOSITE, true,
     .composite = {FOVKIT_BLEND_MULTIPLY, {0, 0, 0, 255}}, .format = FOVKIT_FORMAT_RGBA},
    {"composite-tinted", FOVKIT_ROUTINE_COMPOSITE,
     .composite = {FOVKIT_BLEND_MULTIPLY, {20, 45, 110, 255}}, .format = FOVKIT_FORMAT_BGRA},
    {"composite-alpha", FOVKIT_ROUTINE_COMPOSITE,
     .composite = {FOVKIT_BLEND_ALPHA, {200, 180, 150, 230}}, .format = FOVKIT_FORMAT_RGBA},
    {"height-fog", FOVKIT_ROUTINE_HEIGHT_FOG, true, .format = FOVKIT_FORMAT_RGBA},
    {"cloak", FOVKIT_ROUTINE_CLOAK, true, .format = FOVKIT_FORMAT_RGBA},
    {"water", FOVKIT_ROUTINE_WATER, true, .format = FOVKIT_FORMAT_RGBA},
    {"fire", FOVKIT_ROUTINE_FIRE, true, .format = FOVKIT_FORMAT_RGBA},
    {0},
};

fovkit_status kernel_run(fovkit_context *context, const kernel_job *job,
                         const kernel_images *images)
{
    const fovkit_image *source = images->source, *output = images->output;
    if (images->stage) return effect_run(context, &images->stage->call, output);
    switch (job->routine) {
    case FOVKIT_ROUTINE_BLUR:
        return fovkit_blur(context, source, &job->blur, output);
    case FOVKIT_ROUTINE_BOX_BLUR:
        return fovkit_box_blur(context, source, job->radius, output);
    case FOVKIT_ROUTINE_LERP:
        return fovkit_lerp(context, source, images->second, job->amount, output);
    case FOVKIT_ROUTINE_UPSAMPLE:
        return fovkit_upsample(context, source, job->factor, output);
    case FOVKIT_ROUTINE_DOWNSAMPLE:
        return fovkit_downsample(context, source, output);
    default:
        return fovkit_composite(context, output, images->second, &job->composite, output);
    }
}

size_t kernel_bytes(const kernel_job *job, const kernel_images *images)
{
    size_t pixels = (size_t)images->output->width * images->output->height;
    /* Textures aside, which are small. A position or a normal is 12 bytes, and a mask 1. */
    if (job->routine == FOVKIT_ROUTINE_HEIGHT_FOG) return pixels * (4 + 12 + 4);
    if (job->routine == FOVKIT_ROUTINE_CLOAK) return pixels * (4 + 12 + 1 + 4);
    if (job->routine == FOVKIT_ROUTINE_WATER) return pixels * 4;
    bool reads_second =
        job->routine == FOVKIT_ROUTINE_LERP || job->routine == FOVKIT_ROUTINE_COMPOSITE;
    return image_size(images->source) + image_size(images->output) +
           (reads_second ? image_size(images->second) : 0);
}
