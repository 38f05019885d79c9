/* The effects, a pixel at a time. These define the answer, rounding included. */
#include <math.h>

#include "effects/effect.h"
#include "kernels/blend.h"

static uint8_t round_fine(int32_t fine)
{
    return (uint8_t)fovkit_mul_q15(fine, 32768 / FOVKIT_FINE_ONE);
}

/* Moves a channel toward a fine colour. */
static uint8_t cover(uint8_t under, int32_t fine, int32_t weight)
{
    int32_t from = under * FOVKIT_FINE_ONE;
    return round_fine(from + fovkit_mul_q15(fine - from, weight));
}

typedef void pixel_shader(const fovkit_effect_job *job, int32_t x, int32_t y, uint8_t *pixel);

static void shade_rows(const fovkit_effect_job *job, pixel_shader *shade, int32_t begin,
                       int32_t end)
{
    for (int32_t y = begin; y < end; y++)
        for (int32_t x = job->area.x; x < job->area.x + job->area.width; x++)
            shade(job, x, y, fovkit_image_row(&job->output, y) + 4 * x);
}

/* Height fog */

static fovkit_xyz point_of(const fovkit_height_fog_job *fog, int32_t x, int32_t y)
{
    const float *values = fovkit_field_at(&fog->points, x, y);
    if (fog->points.channels == 3) return (fovkit_xyz){values[0], values[1], values[2]};
    return (fovkit_xyz){(float)x * fog->x_step + fog->x_origin, values[0],
                        (float)y * fog->z_step + fog->z_origin};
}

static float lift_of(const fovkit_height_fog_job *fog, fovkit_xyz point)
{
    if (!fog->noise.texels) return 0;
    fovkit_quad quad = fovkit_lookup_quad(&fog->noise, point.x * fog->u_tiling + fog->u_offset,
                                          point.z * fog->v_tiling + fog->v_offset);
    return fovkit_quad_level(&quad, fog->noise.red) * fog->strength;
}

/* The part of a segment that is under the ceiling, from how far under it each end is. With both
 * ends on one side this is 1 or 0 whatever the slope, so a level ray is no special case. */
static float part_under(float one, float other)
{
    return (fovkit_at_least(one, 0) + fovkit_at_least(other, 0)) /
           (fabsf(one) + fovkit_at_least(fabsf(other), FLT_MIN));
}

static void shade_height_fog(const fovkit_effect_job *job, int32_t x, int32_t y, uint8_t *pixel)
{
    const fovkit_height_fog_job *fog = &job->fog;
    fovkit_xyz point = point_of(fog, x, y), camera = fog->camera;
    float lift = lift_of(fog, point);
    float dx = point.x - camera.x + lift, dy = point.y - camera.y + lift;
    float dz = point.z - camera.z + lift;
    float under = part_under(fog->ceiling - point.y - lift, fog->ceiling - camera.y);
    float length = sqrtf(dx * dx + dy * dy + dz * dz) * under;
    int32_t weight = FOVKIT_FULL_WEIGHT - fovkit_halve(length * fog->halvings);
    const uint8_t *scene = fovkit_image_row(&fog->scene, y) + 4 * x;
    for (int32_t c = 0; c < FOVKIT_ALPHA; c++)
        pixel[c] = cover(scene[c], fog->color[c], weight);
    pixel[FOVKIT_ALPHA] = scene[FOVKIT_ALPHA];
}

/* Cloak */

static bool is_in_front(const fovkit_cloak_job *cloak, const uint8_t *texel)
{
    float depth;
    memcpy(&depth, texel, sizeof depth);
    return depth < cloak->sprite->depth;
}

static bool touches_front(const fovkit_cloak_job *cloak, float u, float v)
{
    fovkit_quad quad = fovkit_lookup_quad(&cloak->depth, u, v);
    for (int32_t i = 0; i < 4; i++)
        if (is_in_front(cloak, quad.texels[i / 2][i % 2])) return true;
    return false;
}

static void shade_cloak(const fovkit_effect_job *job, int32_t x, int32_t y, uint8_t *pixel)
{
    const fovkit_cloak_job *cloak = &job->cloak;
    const fovkit_cloak_def *sprite = cloak->sprite;
    const float *n = fovkit_field_at(&sprite->normals, x - sprite->at.x, y - sprite->at.y);
    float aside = n[0] * n[0] + n[1] * n[1], square = aside + n[2] * n[2];
    if (!(square > FLT_MIN && square < INFINITY)) return;
    if (cloak->depth.texels && is_in_front(cloak, fovkit_lookup_at(&cloak->depth, x, y))) return;

    float length = sqrtf(square), inverse = 1 / length;
    float u = n[0] * inverse * cloak->x_warp + (float)x;
    float v = n[1] * inverse * cloak->y_warp + (float)y;
    if (cloak->depth.texels && touches_front(cloak, u, v)) u = (float)x, v = (float)y;
    fovkit_quad quad = fovkit_lookup_quad(&cloak->scene, u, v);

    /* 1 - z / length, in a form that does not cancel where the normal faces the viewer. */
    float z = fovkit_at_least(n[2], 0);
    float rim = fovkit_at_most(aside / ((z + length) * z + aside), 1);
    int32_t fresnel = fovkit_power(rim, sprite->power);
    int32_t mask = fovkit_image_row(&sprite->mask, y - sprite->at.y)[x - sprite->at.x];
    for (int32_t c = 0; c < FOVKIT_ALPHA; c++) {
        int32_t fine = fovkit_quad_fine(&quad, c);
        fine -= fovkit_mul_q15(fine, fovkit_mul_q15(cloak->shade[c], fresnel));
        pixel[c] = cover(pixel[c], fine, mask * 257 / 2);
    }
}

/* Water and fire */

typedef struct flow_sample {
    int32_t fine[4];
    float noise_alpha;
} flow_sample;

static flow_sample sample_flow(const fovkit_effect_job *job, int32_t x, int32_t y)
{
    const fovkit_flow_job *flow = &job->flow;
    fovkit_quad noise = fovkit_lookup_quad(&flow->noise, flow->noise_u[x - job->area.x],
                                           fovkit_flow_v(flow, &flow->noise, y));
    float shift = fovkit_quad_level(&noise, flow->noise.red) * flow->strength;
    fovkit_quad texture =
        fovkit_lookup_quad(&flow->texture, flow->texture_u[x - job->area.x] + shift,
                           fovkit_flow_v(flow, &flow->texture, y) + shift);
    flow_sample sample = {.noise_alpha = fovkit_quad_level(&noise, FOVKIT_ALPHA)};
    for (int32_t c = 0; c < 4; c++)
        sample.fine[c] = fovkit_quad_fine(&texture, c);
    return sample;
}

static void shade_water(const fovkit_effect_job *job, int32_t x, int32_t y, uint8_t *pixel)
{
    flow_sample sample = sample_flow(job, x, y);
    for (int32_t c = 0; c < 4; c++)
        pixel[c] = round_fine(sample.fine[c]);
}

static void shade_fire(const fovkit_effect_job *job, int32_t x, int32_t y, uint8_t *pixel)
{
    const fovkit_flow_job *flow = &job->flow;
    flow_sample sample = sample_flow(job, x, y);
    int32_t weight =
        (int32_t)((float)sample.fine[FOVKIT_ALPHA] * sample.noise_alpha * FOVKIT_FIRE_WEIGHT);
    for (int32_t c = 0; c < FOVKIT_ALPHA; c++) {
        int32_t fine = fovkit_min(sample.fine[c], flow->gain_limit);
        fine = fine * flow->gain_whole + fovkit_mul_q15(fine, flow->gain_fraction);
        pixel[c] = cover(pixel[c], fovkit_min(fine, FOVKIT_FINE_WHITE), weight);
    }
}

static void height_fog_rows(const fovkit_effect_job *job, float *, int32_t begin, int32_t end)
{
    shade_rows(job, shade_height_fog, begin, end);
}

static void cloak_rows(const fovkit_effect_job *job, float *, int32_t begin, int32_t end)
{
    shade_rows(job, shade_cloak, begin, end);
}

static void water_rows(const fovkit_effect_job *job, float *, int32_t begin, int32_t end)
{
    shade_rows(job, shade_water, begin, end);
}

static void fire_rows(const fovkit_effect_job *job, float *, int32_t begin, int32_t end)
{
    shade_rows(job, shade_fire, begin, end);
}

const fovkit_effect fovkit_height_fog_reference = {height_fog_rows};
const fovkit_effect fovkit_cloak_reference = {cloak_rows};
const fovkit_effect fovkit_water_reference = {water_rows};
const fovkit_effect fovkit_fire_reference = {fire_rows};
