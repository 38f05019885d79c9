/* The effects in double precision, with libm's exp and pow. */
#include <math.h>

#include "effects/call.h"

static double mix(double from, double to, double amount)
{
    return from + (to - from) * amount;
}

static int32_t texel_index(double index, int32_t size, fovkit_edge edge)
{
    if (edge == FOVKIT_EDGE_WRAP) index -= floor(index / size) * size;
    return index < 0 ? 0 : index >= size ? size - 1 : (int32_t)index;
}

/* Bilinear, where texel centres are at whole numbers. */
static void filter(const fovkit_image *image, fovkit_edge edge, double x, double y, double texel[4])
{
    double left = floor(x), top = floor(y);
    const uint8_t *upper = image->pixels + texel_index(top, image->height, edge) * image->stride;
    const uint8_t *lower =
        image->pixels + texel_index(top + 1, image->height, edge) * image->stride;
    int32_t a = 4 * texel_index(left, image->width, edge);
    int32_t b = 4 * texel_index(left + 1, image->width, edge);
    for (int32_t c = 0; c < 4; c++)
        texel[c] = mix(mix(upper[a + c], upper[b + c], x - left),
                       mix(lower[a + c], lower[b + c], x - left), y - top);
}

static void sample(const fovkit_sampler *sampler, fovkit_xy uv, fovkit_xy shift, double texel[4])
{
    double u = uv.x * sampler->tiling.x + sampler->offset.x + shift.x;
    double v = uv.y * sampler->tiling.y + sampler->offset.y + shift.y;
    filter(&sampler->image, sampler->edge, u * sampler->image.width - 0.5,
           v * sampler->image.height - 0.5, texel);
}

/* Its red and its alpha, from 0 to 1. */
static fovkit_xy sample_noise(const fovkit_sampler *noise, fovkit_xy uv, fovkit_xy speed,
                              double time)
{
    double texel[4];
    sample(noise, uv, (fovkit_xy){time * speed.x, time * speed.y}, texel);
    return (fovkit_xy){texel[noise->image.format == FOVKIT_FORMAT_BGRA ? 2 : 0] / 255,
                       texel[3] / 255};
}

static double channel_of(fovkit_color color, fovkit_format format, int32_t c)
{
    return c == 1 ? color.g : (c == 0) == (format == FOVKIT_FORMAT_RGBA) ? color.r : color.b;
}

static const float *field_at(const fovkit_field *field, int32_t x, int32_t y)
{
    return field->values + y * field->stride + x * field->channels;
}

static void height_fog(const effect_call *call, int32_t x, int32_t y, double pixel[4])
{
    const fovkit_height_fog_def *fog = &call->fog;
    const fovkit_surface *surface = &call->surface;
    const float *values = field_at(&surface->points, x, y);
    double p[3] = {surface->origin.x + x * surface->step.x, values[0],
                   surface->origin.y + y * surface->step.y};
    for (int32_t i = 0; i < 3 && surface->points.channels == 3; i++)
        p[i] = values[i];
    double lift = 0;
    if (fog->noise.image.pixels)
        lift = sample_noise(&fog->noise, (fovkit_xy){p[0], p[2]}, fog->speed, call->time).x *
               fog->strength;
    double dx = p[0] + lift - surface->camera.x, dy = p[1] + lift - surface->camera.y;
    double dz = p[2] + lift - surface->camera.z;
    double low = fmin(p[1] + lift, surface->camera.y), high = fmax(p[1] + lift, surface->camera.y);
    double under = low >= fog->ceiling    ? 0
                   : high <= fog->ceiling ? 1
                                          : (fog->ceiling - low) / (high - low);
    double clear = exp(-fog->density * under * sqrt(dx * dx + dy * dy + dz * dz));
    for (int32_t c = 0; c < 3 && fog->enabled; c++)
        pixel[c] = mix(channel_of(fog->color, call->scene.format, c), pixel[c], clear);
}

/* Whether any pixel within `reach` of a point, across and down, is in front. */
static bool near_front(const fovkit_field *depths, float depth, fovkit_xy at, double reach)
{
    double x = fmin(fmax(at.x, 0), depths->width - 1), y = fmin(fmax(at.y, 0), depths->height - 1);
    for (int32_t j = (int32_t)y - 1; j <= (int32_t)y + 2; j++)
        for (int32_t i = (int32_t)x - 1; i <= (int32_t)x + 2; i++)
            if (i >= 0 && j >= 0 && i < depths->width && j < depths->height &&
                fabs(i - x) < reach && fabs(j - y) < reach && *field_at(depths, i, j) < depth)
                return true;
    return false;
}

static void cloak(const effect_call *call, const fovkit_cloak_def *sprite, int32_t x, int32_t y,
                  double pixel[4])
{
    int64_t i = (int64_t)x - sprite->at.x, j = (int64_t)y - sprite->at.y;
    if (i < 0 || j < 0 || i >= sprite->mask.width || j >= sprite->mask.height) return;
    const fovkit_field *depths = call->depth.values ? &call->depth : nullptr;
    if (depths && *field_at(depths, x, y) < sprite->depth) return;
    const float *n = field_at(&sprite->normals, (int32_t)i, (int32_t)j);
    double length = sqrt((double)n[0] * n[0] + (double)n[1] * n[1] + (double)n[2] * n[2]);
    if (length == 0) return;

    fovkit_xy at = {x + n[0] / length * sprite->warp.x * call->scene.width,
                    y + n[1] / length * sprite->warp.y * call->scene.height};
    double mask = sprite->mask.pixels[j * sprite->mask.stride + i] / 255.0, warped[4];
    if (depths && near_front(depths, sprite->depth, at, 0.99))
        at = (fovkit_xy){x, y};
    else if (depths && near_front(depths, sprite->depth, at, 1.01))
        mask = NAN;
    filter(&call->scene, FOVKIT_EDGE_CLAMP, at.x, at.y, warped);
    double fresnel = pow(1 - fmin(fmax(n[2] / length, 0), 1), sprite->power);
    for (int32_t c = 0; c < 3; c++) {
        double tint = mix(1, channel_of(sprite->color, call->scene.format, c) / 255, fresnel);
        pixel[c] = mix(pixel[c], warped[c] * tint, mask);
    }
}

static void water(const effect_call *call, int32_t x, int32_t y, double pixel[4])
{
    const fovkit_water_def *def = &call->water;
    fovkit_xy uv = {(x + 0.5) / call->scene.width, (y + 0.5) / call->scene.height};
    double shift = sample_noise(&def->noise, uv, def->speed, call->time).x * def->strength;
    sample(&def->texture, uv, (fovkit_xy){shift, shift}, pixel);
}

static void fire(const effect_call *call, int32_t x, int32_t y, double pixel[4])
{
    const fovkit_fire_def *def = &call->fire;
    fovkit_rect area = call->area;
    fovkit_xy uv = {(x + 0.5 - area.x) / area.width, (y + 0.5 - area.y) / area.height};
    if (!(uv.x > 0 && uv.x < 1 && uv.y > 0 && uv.y < 1)) return;
    fovkit_xy noise = sample_noise(&def->noise, uv, (fovkit_xy){0, def->speed}, call->time);
    double shift = noise.x * def->strength, flame[4];
    sample(&def->flame, uv, (fovkit_xy){shift, shift}, flame);
    for (int32_t c = 0; c < 3; c++)
        pixel[c] = mix(pixel[c], fmin(flame[c] * def->emission, 255), flame[3] / 255 * noise.y);
}

void effect_formula(const effect_call *call, int32_t x, int32_t y, double pixel[4])
{
    if (call->routine == FOVKIT_ROUTINE_WATER) {
        water(call, x, y, pixel);
        return;
    }
    for (int32_t c = 0; c < 4; c++)
        pixel[c] = call->scene.pixels[y * call->scene.stride + 4 * x + c];
    if (call->routine == FOVKIT_ROUTINE_HEIGHT_FOG) height_fog(call, x, y, pixel);
    if (call->routine == FOVKIT_ROUTINE_FIRE) fire(call, x, y, pixel);
    for (size_t i = 0; call->routine == FOVKIT_ROUTINE_CLOAK && i < call->cloak_count; i++)
        cloak(call, &call->cloaks[i], x, y, pixel);
}
