#include "effects/sampler.h"

#include "core/image.h"

static double within_turn(const fovkit_ruler *axis, double coordinate)
{
    return axis->wraps ? coordinate - floor(coordinate) : coordinate;
}

/* `texels` is how many of them a unit of the coordinate covers. */
static fovkit_ruler ruler_make(int32_t size, bool wraps, int32_t texels)
{
    float end = (float)(wraps ? size : size - 1) * FOVKIT_PLACE_ONE;
    return (fovkit_ruler){size, wraps, (float)texels * FOVKIT_PLACE_ONE, nextafterf(end, 0), 1, 0};
}

static fovkit_ruler ruler_of_uv(int32_t size, bool wraps, double tiling, double offset,
                                double scroll)
{
    fovkit_ruler axis = ruler_make(size, wraps, size);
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
        ruler_of_uv(image->width, wraps, sampler->tiling.x, sampler->offset.x, scroll.x),
        ruler_of_uv(image->height, wraps, sampler->tiling.y, sampler->offset.y, scroll.y)};
    bool finite = isfinite(lookup->u.tiling) && isfinite(lookup->u.offset) &&
                  isfinite(lookup->v.tiling) && isfinite(lookup->v.offset);
    return finite ? FOVKIT_OK : FOVKIT_ERROR_NOT_FINITE;
}

fovkit_lookup fovkit_lookup_by_pixel(const void *texels, int32_t width, int32_t height,
                                     ptrdiff_t stride)
{
    return (fovkit_lookup){texels, (int32_t)stride, 0, ruler_make(width, false, 1),
                           ruler_make(height, false, 1)};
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
