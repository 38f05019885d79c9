/* Height fog, a vector at a time. */
#include <math.h>

#include "effects/curves_simd.h"
#include "effects/effect.h"
#include "effects/sampler_simd.h"

/* What the passes over a run hand on. */
typedef struct fog_run {
    fovkit_places places;
    float x[FOVKIT_RUN], y[FOVKIT_RUN], z[FOVKIT_RUN], noise[FOVKIT_RUN], halvings[FOVKIT_RUN];
    int32_t clear[FOVKIT_RUN];
} fog_run;

FOVKIT_INLINE void keep_points(const fovkit_height_fog_job *fog, fovkit_vecf3 point, fog_run *run,
                               size_t i)
{
    fovkit_vecf_store(run->x + i, point.x);
    fovkit_vecf_store(run->y + i, point.y);
    fovkit_vecf_store(run->z + i, point.z);
    if (!fog->noise.texels) return;
    fovkit_places_find(&fog->noise,
                       fovkit_vecf_plus(fovkit_vecf_scale(point.x, fog->u_tiling), fog->u_offset),
                       fovkit_vecf_plus(fovkit_vecf_scale(point.z, fog->v_tiling), fog->v_offset),
                       &run->places, i);
}

FOVKIT_INLINE void read_positions(const fovkit_height_fog_job *fog, const float *values,
                                  fog_run *run, size_t i, size_t lanes)
{
    keep_points(fog, fovkit_vecf_load3_part(values + 3 * i, lanes), run, i);
}

FOVKIT_INLINE void read_heights(const fovkit_height_fog_job *fog, const float *values,
                                fovkit_point start, fog_run *run, size_t i, size_t lanes)
{
    fovkit_vecf columns = fovkit_vecf_count_from(start.x + (int32_t)i);
    fovkit_vecf3 point = {fovkit_vecf_plus(fovkit_vecf_scale(columns, fog->x_step), fog->x_origin),
                          fovkit_vecf_load_part(values + i, lanes),
                          fovkit_vecf_splat((float)start.y * fog->z_step + fog->z_origin)};
    keep_points(fog, point, run, i);
}

FOVKIT_INLINE void read_noise(const fovkit_height_fog_job *fog, int32_t red, fog_run *run,
                              size_t count)
{
    for (size_t i = 0; i < count; i += FOVKIT_LANES) {
        fovkit_quads quads = fovkit_quads_fetch(&fog->noise, &run->places, i);
        fovkit_vecf_store(run->noise + i, fovkit_quads_level(&quads, red));
    }
}

FOVKIT_INLINE fovkit_vecf squared_offset(fovkit_vecf point, float camera, fovkit_vecf lift)
{
    fovkit_vecf offset = fovkit_vecf_add(fovkit_vecf_plus(point, -camera), lift);
    return fovkit_vecf_mul(offset, offset);
}

FOVKIT_INLINE void measure(const fovkit_height_fog_job *fog, fog_run *run, size_t i)
{
    fovkit_vecf lift = fovkit_vecf_scale(fovkit_vecf_load(run->noise + i), fog->strength);
    fovkit_vecf y = fovkit_vecf_load(run->y + i);
    fovkit_vecf square = fovkit_vecf_add(
        fovkit_vecf_add(squared_offset(fovkit_vecf_load(run->x + i), fog->camera.x, lift),
                        squared_offset(y, fog->camera.y, lift)),
        squared_offset(fovkit_vecf_load(run->z + i), fog->camera.z, lift));
    float camera = fog->ceiling - fog->camera.y;
    fovkit_vecf point = fovkit_vecf_sub(fovkit_vecf_sub(fovkit_vecf_splat(fog->ceiling), y), lift);
    fovkit_vecf under = fovkit_vecf_div(
        fovkit_vecf_plus(fovkit_vecf_at_least(point, 0), fovkit_at_least(camera, 0)),
        fovkit_vecf_plus(fovkit_vecf_abs(point), fovkit_at_least(fabsf(camera), FLT_MIN)));
    fovkit_vecf_store(
        run->halvings + i,
        fovkit_vecf_scale(fovkit_vecf_mul(fovkit_vecf_sqrt(square), under), fog->halvings));
}

FOVKIT_INLINE void veil(const fovkit_height_fog_job *fog, const fog_run *run, const uint8_t *scene,
                        uint8_t *output, size_t i, size_t lanes)
{
    fovkit_vec weight =
        fovkit_vec_sub32(fovkit_vec_splat32(FOVKIT_FULL_WEIGHT), fovkit_vec_load(run->clear + i));
    fovkit_vec pixels = fovkit_cover_vec(fovkit_vec_load_part(scene + 4 * i, 4 * lanes),
                                         fovkit_vec_splat32(fog->color[0] | fog->color[2] << 16),
                                         fovkit_vec_splat32(fog->color[1]), weight);
    fovkit_vec_store_part(output + 4 * i, pixels, 4 * lanes);
}

FOVKIT_INLINE void fog_pixels(const fovkit_height_fog_job *fog, fovkit_point start, size_t count,
                              fog_run *run, uint8_t *output)
{
    const float *values = fovkit_field_at(&fog->points, start.x, start.y);
    const uint8_t *scene = fovkit_image_row(&fog->scene, start.y) + 4 * start.x;
    if (fog->points.channels == 3)
        FOVKIT_EACH_VECTOR(count, read_positions, fog, values, run);
    else
        FOVKIT_EACH_VECTOR(count, read_heights, fog, values, start, run);
    /* A constant channel saves the shifts. */
    if (fog->noise.texels && fog->noise.red == 0) read_noise(fog, 0, run, count);
    if (fog->noise.texels && fog->noise.red == 2) read_noise(fog, 2, run, count);
    for (size_t i = 0; i < count; i += FOVKIT_LANES) {
        if (fog->points.channels == 3) fovkit_prefetch_next_run(values, 3 * sizeof *values, i);
        measure(fog, run, i);
    }
    for (size_t i = 0; i < count; i += FOVKIT_LANES) {
        fovkit_prefetch_next_run(scene, 4, i);
        fovkit_prefetch_next_run(output, 4, i);
        fovkit_vec_store(run->clear + i, fovkit_halve_vec(fovkit_vecf_load(run->halvings + i)));
    }
    FOVKIT_EACH_VECTOR(count, veil, fog, run, scene, output);
}

static void height_fog_rows(const fovkit_effect_job *job, float *, int32_t begin, int32_t end)
{
    const fovkit_height_fog_job fog = job->fog;
    fog_run run;
    memset(run.noise, 0, sizeof run.noise);
    for (int32_t y = begin; y < end; y++)
        for (int32_t x = 0; x < job->area.width; x += FOVKIT_RUN)
            fog_pixels(&fog, (fovkit_point){x, y}, fovkit_min(job->area.width - x, FOVKIT_RUN),
                       &run, fovkit_image_row(&job->output, y) + 4 * x);
}

const fovkit_effect FOVKIT_TUNED(fovkit_height_fog) = {height_fog_rows};
