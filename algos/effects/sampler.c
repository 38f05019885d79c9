#include "effects/sampler.h"

#include <math.h>

#include "core/image.h"
#include "effects/curves.h"
#include "kernels/blend.h"

static double within_turn(const fovkit_ruler *axis, double coordinate)
{
    return axis->wraps ? coordinate - floor(coordinate) : coordinate;
}

/* `texels` is how many of them a unit of the coordinate covers. */
static fovkit_ruler axis_make(int32_t size, bool wraps, int32_t texels)
{
    float end = (float)(wraps ? size : size - 1) * FOVKIT_PLACE_ONE;
    return (fovkit_ruler){size, wraps, (float)texels * FOVKIT_PLACE_ONE, nextafterf(end, 0), 1, 0};
}

static fovkit_ruler axis_of_uv(int32_t size, bool wraps, double tiling, double offset,
                               double scroll)
{
    fovkit_ruler axis = axis_make(size, wraps, size);
    axis.tiling = tiling;
    axis.offset = within_turn(&axis, offset) + within_turn(&axis, scroll) - 0.5 / size;
    return axis;
}

fovkit_status fovkit_span_check(int32_t height, ptrdiff_t stride)
{
    ptrdiff_t most = INT32_MAX / height;
    return stride <= most && stride >= -most ? FOVKIT_OK : FOVKIT_ERROR_SPAN;
}

fovkit_status fovkit_lookup_make(const fovkit_sampler *sampler, fovkit_xy scroll,
                                 fovkit_lookup *lookup)
{
    const fovkit_image *image = &sampler->image;
    fovkit_status status = fovkit_image_check(image, 4);
    if (status == FOVKIT_OK) status = fovkit_span_check(image->height, image->stride);
    if (status != FOVKIT_OK) return status;
    if ((unsigned)sampler->edge > FOVKIT_EDGE_CLAMP) return FOVKIT_ERROR_SETTING;
    bool wraps = sampler->edge == FOVKIT_EDGE_WRAP;
    *lookup = (fovkit_lookup){
        image->pixels, (int32_t)image->stride, image->format == FOVKIT_FORMAT_BGRA ? 2 : 0,
        axis_of_uv(image->width, wraps, sampler->tiling.x, sampler->offset.x, scroll.x),
        axis_of_uv(image->height, wraps, sampler->tiling.y, sampler->offset.y, scroll.y)};
    bool finite = isfinite(lookup->u.tiling) && isfinite(lookup->u.offset) &&
                  isfinite(lookup->v.tiling) && isfinite(lookup->v.offset);
    return finite ? FOVKIT_OK : FOVKIT_ERROR_NOT_FINITE;
}

fovkit_lookup fovkit_lookup_by_pixel(const void *texels, int32_t width, int32_t height,
                                     ptrdiff_t stride)
{
    return (fovkit_lookup){texels, (int32_t)stride, 0, axis_make(width, false, 1),
                           axis_make(height, false, 1)};
}

float fovkit_narrow(double value)
{
    return value > FLT_MAX ? FLT_MAX : value < -FLT_MAX ? -FLT_MAX : (float)value;
}

float fovkit_ruler_coordinate(const fovkit_ruler *axis, int64_t index, int32_t count)
{
    double uv = ((double)index + 0.5) / count;
    return fovkit_narrow(within_turn(axis, uv * axis->tiling + axis->offset));
}

int32_t fovkit_ruler_place(const fovkit_ruler *axis, float coordinate)
{
    float inside = axis->wraps ? coordinate - floorf(coordinate) : fovkit_at_least(coordinate, 0);
    return (int32_t)fovkit_at_most(inside * axis->scale, axis->limit);
}

fovkit_quad fovkit_lookup_quad(const fovkit_lookup *lookup, float u, float v)
{
    int32_t x = fovkit_ruler_place(&lookup->u, u), y = fovkit_ruler_place(&lookup->v, v);
    const uint8_t *top = lookup->texels + (y >> FOVKIT_PLACE_BITS) * lookup->stride;
    const uint8_t *bottom = lookup->texels + fovkit_ruler_next(&lookup->v, y) * lookup->stride;
    int32_t left = 4 * (x >> FOVKIT_PLACE_BITS), right = 4 * fovkit_ruler_next(&lookup->u, x);
    return (fovkit_quad){{{top + left, top + right}, {bottom + left, bottom + right}}, x, y};
}

static int32_t mix_fine(int32_t from, int32_t to, int32_t place)
{
    return from + fovkit_mul_q15(to - from, place & (FOVKIT_PLACE_ONE - 1));
}

int32_t fovkit_quad_fine(const fovkit_quad *quad, int32_t channel)
{
    int32_t rows[2];
    for (int32_t i = 0; i < 2; i++)
        rows[i] = mix_fine(quad->texels[i][0][channel] * FOVKIT_FINE_ONE,
                           quad->texels[i][1][channel] * FOVKIT_FINE_ONE, quad->x);
    return mix_fine(rows[0], rows[1], quad->y);
}

static float mix_levels(float from, float to, int32_t place)
{
    return from + (to - from) * fovkit_place_fraction(place);
}

float fovkit_quad_level(const fovkit_quad *quad, int32_t channel)
{
    float rows[2];
    for (int32_t i = 0; i < 2; i++)
        rows[i] = mix_levels(quad->texels[i][0][channel], quad->texels[i][1][channel], quad->x);
    return mix_levels(rows[0], rows[1], quad->y);
}
