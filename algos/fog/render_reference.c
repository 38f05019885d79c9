/* The picture, a pixel at a time over the whole image. This defines its bytes. */
#include <string.h>

#include "fog/renderer.h"

/* Beyond an edge, the edge's cell repeats. */
static fovkit_fog_state state_at(const fovkit_renderer *renderer, int32_t x, int32_t y)
{
    x = fovkit_clamp(x, 0, renderer->width - 1);
    y = fovkit_clamp(y, 0, renderer->height - 1);
    return (fovkit_fog_state)((fovkit_bit_row(&renderer->explored, y)[x >> 6] >> (x & 63) & 1) +
                              (fovkit_bit_row(&renderer->visible, y)[x >> 6] >> (x & 63) & 1));
}

static uint8_t pixel_at(const fovkit_image *image, int32_t x, int32_t y)
{
    return fovkit_image_row(
        image, fovkit_clamp(y, 0, image->height - 1))[fovkit_clamp(x, 0, image->width - 1)];
}

static uint8_t round_sum(int32_t sum)
{
    return (uint8_t)((sum + (1 << (FOVKIT_FILTER_BITS - 1))) >> FOVKIT_FILTER_BITS);
}

static uint8_t filter_cells(const fovkit_renderer *renderer, int32_t x, int32_t y)
{
    const fovkit_filter *filter = &renderer->filter;
    const fovkit_filter_phase *column = &filter->phases[x % filter->factor];
    const fovkit_filter_phase *row = &filter->phases[y % filter->factor];
    int32_t left = fovkit_filter_first(filter, x), top = fovkit_filter_first(filter, y), sum = 0;
    for (int32_t j = 0; j < filter->taps; j++)
        for (int32_t i = 0; i < filter->taps; i++)
            sum += row->down[j] * column->across[state_at(renderer, left + i, top + j)][i];
    return round_sum(sum);
}

static uint8_t filter_cover(const fovkit_renderer *renderer, int32_t x, int32_t y)
{
    const fovkit_filter_phase *blur = &renderer->cover_filter.phases[0];
    int32_t sum = 0;
    for (int32_t j = 0; j < renderer->cover_filter.taps; j++)
        for (int32_t i = 0; i < renderer->cover_filter.taps; i++)
            sum += blur->down[j] * blur->across_bytes[i] *
                   pixel_at(&renderer->cover->image, x + blur->first + i, y + blur->first + j);
    return round_sum(sum);
}

static void filter_image(fovkit_renderer *renderer)
{
    for (int32_t y = 0; y < renderer->target.height; y++) {
        uint8_t *target = fovkit_image_row(&renderer->target, y);
        for (int32_t x = 0; x < renderer->target.width; x++) {
            uint8_t cover = renderer->cover ? filter_cover(renderer, x, y) : 0;
            target[x] = fovkit_cover_pixel(filter_cells(renderer, x, y), cover);
        }
    }
}

static void fade_image(fovkit_renderer *renderer, fovkit_steps steps)
{
    for (int32_t y = 0; y < renderer->shown.height; y++) {
        const uint8_t *target = fovkit_image_row(&renderer->target, y);
        uint8_t *shown = fovkit_image_row(&renderer->shown, y);
        for (int32_t x = 0; x < renderer->shown.width; x++)
            shown[x] = (uint8_t)fovkit_clamp(target[x], shown[x] - steps.down, shown[x] + steps.up);
    }
}

static void color_image(fovkit_renderer *renderer)
{
    for (int32_t y = 0; y < renderer->shown.height; y++) {
        for (int32_t x = 0; x < renderer->shown.width; x++) {
            uint32_t alpha = 255 - pixel_at(&renderer->shown, x, y);
            uint32_t pixel = fovkit_renderer_color(renderer) | alpha << 24;
            memcpy(fovkit_image_row(&renderer->colored, y) + 4 * x, &pixel, sizeof pixel);
        }
    }
}

static uint8_t sample_row(const fovkit_image *image, fovkit_phase x, int32_t y)
{
    return fovkit_lerp_pixel(pixel_at(image, x.first, y), pixel_at(image, x.first + 1, y),
                             x.weight);
}

static void composite(const fovkit_image *shown, const fovkit_overlay *overlay)
{
    for (int32_t y = overlay->y.begin; y < overlay->y.end; y++) {
        fovkit_phase row = fovkit_axis_sample(&overlay->y, y);
        for (int32_t x = overlay->x.begin; x < overlay->x.end; x++) {
            fovkit_phase column = fovkit_axis_sample(&overlay->x, x);
            uint8_t fog = fovkit_lerp_pixel(sample_row(shown, column, row.first),
                                            sample_row(shown, column, row.first + 1), row.weight);
            uint8_t *pixel = fovkit_image_row(&overlay->frame, y) + 4 * x;
            fovkit_tint_pixel(&overlay->tint, pixel, fog, pixel);
        }
    }
}

void fovkit_pass_reference(const fovkit_pass *pass)
{
    fovkit_renderer *renderer = pass->renderer;
    if (pass->filter) filter_image(renderer);
    fade_image(renderer, pass->steps);
    if (pass->color) color_image(renderer);
    if (pass->overlay) composite(&renderer->shown, pass->overlay);

    /* This knows nothing of tiles, so it leaves them all in doubt. */
    memset(renderer->tiles, 0, (size_t)renderer->bands * renderer->columns * sizeof(fovkit_tile));
    fovkit_renderer_flag_all(renderer, FOVKIT_TILE_FADING | FOVKIT_TILE_DIRTY);
}
