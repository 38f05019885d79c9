/* A cloak, a vector at a time. */
#include <math.h>

#include "effects/curves_simd.h"
#include "effects/effect.h"
#include "effects/sampler_simd.h"

/* What the passes over a run hand on. */
typedef struct cloak_run {
    fovkit_places places;
    float u[FOVKIT_RUN], v[FOVKIT_RUN], rim[FOVKIT_RUN];
    int32_t fresnel[FOVKIT_RUN], weight[FOVKIT_RUN];
} cloak_run;

/* Finds the warp, in pixels, and what needs no other pixel. */
FOVKIT_INLINE void read_sprite(const fovkit_cloak_job *cloak, const float *normals,
                               const uint8_t *mask, cloak_run *run, size_t i, size_t lanes)
{
    fovkit_vecf3 n = fovkit_vecf_load3_part(normals + 3 * i, lanes);
    fovkit_vecf aside = fovkit_vecf_add(fovkit_vecf_mul(n.x, n.x), fovkit_vecf_mul(n.y, n.y));
    fovkit_vecf square = fovkit_vecf_add(aside, fovkit_vecf_mul(n.z, n.z));
    fovkit_vecf length = fovkit_vecf_sqrt(square);
    fovkit_vecf inverse = fovkit_vecf_div(fovkit_vecf_splat(1), length);
    fovkit_vecf_store(run->u + i, fovkit_vecf_scale(fovkit_vecf_mul(n.x, inverse), cloak->x_warp));
    fovkit_vecf_store(run->v + i, fovkit_vecf_scale(fovkit_vecf_mul(n.y, inverse), cloak->y_warp));

    fovkit_vecf z = fovkit_vecf_at_least(n.z, 0);
    fovkit_vecf whole = fovkit_vecf_add(fovkit_vecf_mul(fovkit_vecf_add(z, length), z), aside);
    fovkit_vecf_store(run->rim + i, fovkit_vecf_at_most(fovkit_vecf_div(aside, whole), 1));

    fovkit_vec sound = fovkit_vec_and(fovkit_vecf_less(fovkit_vecf_splat(FLT_MIN), square),
                                      fovkit_vecf_less(square, fovkit_vecf_splat(INFINITY)));
    fovkit_vec levels = fovkit_vec_load_widen32_part(mask + i, lanes);
    fovkit_vec weight = fovkit_vec_shift_right_u16(fovkit_vec_join_u8(levels, levels), 1);
    fovkit_vec_store(run->weight + i, fovkit_vec_and(weight, sound));
}

FOVKIT_INLINE void find_places(const fovkit_lookup *lookup, fovkit_point start, cloak_run *run,
                               size_t i)
{
    fovkit_places_find(
        lookup,
        fovkit_vecf_add(fovkit_vecf_load(run->u + i), fovkit_vecf_count_from(start.x + (int32_t)i)),
        fovkit_vecf_plus(fovkit_vecf_load(run->v + i), (float)start.y), &run->places, i);
}

FOVKIT_INLINE fovkit_vec in_front(fovkit_vec depths, float depth)
{
    return fovkit_vecf_less(fovkit_vecf_from_bits(depths), fovkit_vecf_splat(depth));
}

FOVKIT_INLINE void clear_lanes(void *lanes, fovkit_vec mask)
{
    fovkit_vec_store(lanes, fovkit_vec_and_not(fovkit_vec_load(lanes), mask));
}

FOVKIT_INLINE void spare_front(const fovkit_cloak_job *cloak, const uint8_t *own, float depth,
                               cloak_run *run, size_t i, size_t lanes)
{
    fovkit_quads quads = fovkit_quads_fetch(&cloak->depth, &run->places, i);
    fovkit_vec touches = fovkit_vec_zero();
    FOVKIT_UNROLL
    for (int corner = 0; corner < 4; corner++)
        touches = fovkit_vec_or(touches, in_front(quads.texels[corner / 2][corner % 2], depth));
    clear_lanes(run->u + i, touches);
    clear_lanes(run->v + i, touches);
    clear_lanes(run->weight + i, in_front(fovkit_vec_load_part(own + 4 * i, 4 * lanes), depth));
}

FOVKIT_INLINE void find_fresnel(float power, cloak_run *run, size_t count)
{
    if (fovkit_power_is_small(power)) {
        for (size_t i = 0; i < count; i += FOVKIT_LANES)
            fovkit_vec_store(run->fresnel + i, fovkit_small_power_vec(
                                                   fovkit_vecf_load(run->rim + i), (int32_t)power));
        return;
    }
    for (size_t i = 0; i < count; i += FOVKIT_LANES)
        fovkit_vecf_store(run->rim + i,
                          fovkit_power_halvings_vec(fovkit_vecf_load(run->rim + i), power));
    for (size_t i = 0; i < count; i += FOVKIT_LANES)
        fovkit_vec_store(run->fresnel + i, fovkit_halve_vec(fovkit_vecf_load(run->rim + i)));
}

FOVKIT_INLINE fovkit_vec darken(fovkit_vec fine, int32_t shades, fovkit_vec fresnel)
{
    fovkit_vec loss = fovkit_vec_mul_q15(fovkit_vec_splat32(shades), fresnel);
    return fovkit_vec_sub16(fine, fovkit_vec_mul_q15(fine, loss));
}

FOVKIT_INLINE void draw(const fovkit_cloak_job *cloak, const cloak_run *run, const float *normals,
                        uint8_t *output, size_t i, size_t lanes)
{
    fovkit_prefetch_next_run(normals, 3 * sizeof *normals, i);
    fovkit_quads quads = fovkit_quads_fetch(&cloak->scene, &run->places, i);
    fovkit_vec fresnel = fovkit_vec_load(run->fresnel + i);
    fovkit_vec even = darken(fovkit_quads_fine(&quads, 0), cloak->shade[0] | cloak->shade[2] << 16,
                             fovkit_weight_for_both(fresnel));
    fovkit_vec odd = darken(fovkit_quads_fine(&quads, 1), cloak->shade[1], fresnel);
    fovkit_vec pixels = fovkit_cover_vec(fovkit_vec_load_part(output + 4 * i, 4 * lanes), even, odd,
                                         fovkit_vec_load(run->weight + i));
    fovkit_vec_store_part(output + 4 * i, pixels, 4 * lanes);
}

FOVKIT_INLINE bool is_blank(const uint8_t *mask, size_t count)
{
    uint8_t any = 0;
    for (size_t i = 0; i < count; i++)
        any |= mask[i];
    return any == 0;
}

/* The scene as far below a pixel as the warp reaches. Rows above that are in the cache by now, but
 * samples jump between rows too wildly for the CPU to fetch this one unasked. */
FOVKIT_INLINE const uint8_t *lowest_sample(const fovkit_cloak_job *cloak, fovkit_point pixel)
{
    float y = (float)pixel.y + fabsf(cloak->y_warp) + 2;
    return fovkit_lookup_at(&cloak->scene, pixel.x,
                            fovkit_ruler_place(&cloak->scene.v, y) >> FOVKIT_PLACE_BITS);
}

FOVKIT_INLINE void cloak_pixels(const fovkit_cloak_job *cloak, const fovkit_cloak_def *sprite,
                                fovkit_point start, size_t count, uint8_t *output)
{
    cloak_run run;
    fovkit_point within = {start.x - sprite->at.x, start.y - sprite->at.y};
    const float *normals = fovkit_field_at(&sprite->normals, within.x, within.y);
    const uint8_t *mask = fovkit_image_row(&sprite->mask, within.y) + within.x;
    if (is_blank(mask, count)) return;
    FOVKIT_EACH_VECTOR(count, read_sprite, cloak, normals, mask, &run);
    if (cloak->depth.texels) {
        for (size_t i = 0; i < count; i += FOVKIT_LANES)
            find_places(&cloak->depth, start, &run, i);
        const uint8_t *own = fovkit_lookup_at(&cloak->depth, start.x, start.y);
        FOVKIT_EACH_VECTOR(count, spare_front, cloak, own, sprite->depth, &run);
    }
    find_fresnel(sprite->power, &run, count);
    const uint8_t *lowest = lowest_sample(cloak, start);
    for (size_t i = 0; i < count; i += FOVKIT_LANES) {
        fovkit_prefetch_next_run(lowest, 4, i);
        fovkit_prefetch_next_run(output, 4, i);
        find_places(&cloak->scene, start, &run, i);
    }
    FOVKIT_EACH_VECTOR(count, draw, cloak, &run, normals, output);
}

static void cloak_rows(const fovkit_effect_job *job, float *, int32_t begin, int32_t end)
{
    const fovkit_cloak_job cloak = job->cloak;
    const fovkit_cloak_def sprite = *cloak.sprite;
    int32_t right = job->area.x + job->area.width;
    for (int32_t y = begin; y < end; y++)
        for (int32_t x = job->area.x; x < right; x += FOVKIT_RUN)
            cloak_pixels(&cloak, &sprite, (fovkit_point){x, y}, fovkit_min(right - x, FOVKIT_RUN),
                         fovkit_image_row(&job->output, y) + 4 * x);
}

const fovkit_effect FOVKIT_TUNED(fovkit_cloak) = {cloak_rows};
