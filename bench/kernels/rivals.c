/* Which peer does which job, and how. */
#include "kernels/formula.h"
#include "peers/libyuv.h"
#include "peers/opencv.h"
#include "peers/opencv_effects.h"

#ifdef KIT_HAVE_OPENCV
static bool opencv_does(const kernel_job *job)
{
    return job->routine != FOVKIT_ROUTINE_LERP && job->routine != FOVKIT_ROUTINE_COMPOSITE;
}

static void opencv_blur(const fovkit_blur_def *def, const kernel_images *images)
{
    float weights[FORMULA_MAX_WEIGHTS];
    int32_t count = formula_blur_weights(def->spread, weights);
    const fovkit_image *from = images->source;
    for (int32_t left = def->passes; left > 0; left--) {
        const fovkit_image *to = left % 2 == 1 ? images->output : images->second;
        peer_opencv_filter(from, weights, count, to);
        from = to;
    }
}

static void opencv_run(const kernel_job *job, const kernel_images *images)
{
    if (images->stage)
        peer_opencv_effect(&images->stage->call, images->output);
    else if (job->routine == FOVKIT_ROUTINE_BLUR)
        opencv_blur(&job->blur, images);
    else if (job->routine == FOVKIT_ROUTINE_BOX_BLUR)
        peer_opencv_box_blur(images->source, job->radius, images->output);
    else
        peer_opencv_resize(images->source, images->output);
}
#endif

#ifdef KIT_HAVE_LIBYUV
static bool libyuv_does(const kernel_job *job)
{
    if (kernel_is_effect(job)) return false;
    if (job->routine == FOVKIT_ROUTINE_COMPOSITE) return job->plain;
    return job->routine != FOVKIT_ROUTINE_BLUR && job->routine != FOVKIT_ROUTINE_BOX_BLUR;
}

static void libyuv_run(const kernel_job *job, const kernel_images *images)
{
    if (job->routine == FOVKIT_ROUTINE_LERP)
        peer_libyuv_lerp(images->source, images->second, job->amount, images->output);
    else if (job->routine == FOVKIT_ROUTINE_COMPOSITE)
        peer_libyuv_composite(images->output, images->second, images->output);
    else
        peer_libyuv_scale(images->source, images->second->pixels, images->output);
}
#endif

const kernel_rival kernel_rivals[] = {
#ifdef KIT_HAVE_OPENCV
    {"opencv", opencv_does, opencv_run},
#endif
#ifdef KIT_HAVE_LIBYUV
    {"libyuv", libyuv_does, libyuv_run},
#endif
    {0},
};
