#include "peers/fog_chain.h"

#include <math.h>

#include "kernels/formula.h"
#include "peers/libyuv.h"
#include "peers/opencv.h"

struct fog_chain {
    fovkit_renderer_def def;
    fovkit_image frame;
    fovkit_image *cells, *spare, *enlarged, *blurred, *shown, *zoomed;
    float weights[FORMULA_MAX_WEIGHTS];
    int32_t taps;
};

static bool make_gray(fovkit_image **image, int32_t width, int32_t height, GError **error)
{
    *image = image_new(width, height, FOVKIT_FORMAT_GRAY, error);
    return *image != nullptr;
}

fog_chain *fog_chain_new(int32_t width, int32_t height, const fovkit_renderer_def *def,
                         const fovkit_image *frame, GError **error)
{
    fog_chain *chain = g_new0(fog_chain, 1);
    chain->def = *def;
    chain->frame = *frame;
    chain->taps = formula_blur_weights(def->spread, chain->weights);
    int32_t across = width * def->upsample, down = height * def->upsample;
    if (make_gray(&chain->cells, width, height, error) &&
        make_gray(&chain->spare, MAX(2 * width, frame->width), MAX(2 * height, frame->height),
                  error) &&
        make_gray(&chain->enlarged, across, down, error) &&
        make_gray(&chain->blurred, across, down, error) &&
        make_gray(&chain->shown, across, down, error) &&
        make_gray(&chain->zoomed, frame->width, frame->height, error))
        return chain;
    fog_chain_free(chain);
    return nullptr;
}

void fog_chain_free(fog_chain *chain)
{
    if (!chain) return;
    fovkit_image *images[] = {chain->cells,   chain->spare, chain->enlarged,
                              chain->blurred, chain->shown, chain->zoomed};
    for (size_t i = 0; i < G_N_ELEMENTS(images); i++)
        image_free(images[i]);
    g_free(chain);
}

const fovkit_image *fog_chain_cells(const fog_chain *chain)
{
    return chain->cells;
}

/* The part of the fog's image under the frame, at the frame's size. */
static fovkit_image crop(const fog_chain *chain, const fovkit_viewport *viewport)
{
    double factor = chain->def.upsample;
    fovkit_image part = *chain->shown;
    part.pixels =
        image_pixel(&part, (int32_t)(viewport->x * factor), (int32_t)(viewport->y * factor));
    part.width = (int32_t)ceil(chain->frame.width * factor / viewport->cell_width);
    part.height = (int32_t)ceil(chain->frame.height * factor / viewport->cell_height);
    if (part.width == chain->frame.width && part.height == chain->frame.height) return part;
    peer_libyuv_scale(&part, chain->spare->pixels, chain->zoomed);
    return *chain->zoomed;
}

void fog_chain_draw(fog_chain *chain, double seconds, const fovkit_viewport *viewport)
{
    const fovkit_image *enlarged = chain->def.upsample > 1 ? chain->enlarged : chain->cells;
    if (chain->def.upsample > 1) peer_libyuv_scale(chain->cells, chain->spare->pixels, enlarged);
    peer_opencv_filter(enlarged, chain->weights, chain->taps, chain->blurred);
    peer_libyuv_lerp(chain->shown, chain->blurred,
                     (float)fmin(seconds / chain->def.reveal_seconds, 1), chain->shown);
    fovkit_image fog = crop(chain, viewport);
    peer_libyuv_composite(&chain->frame, &fog, &chain->frame);
}
