/* Water and fire, a vector at a time.
 *
 * Their noise lies square to the output. So a row of it is filtered across once, and serves every
 * row of the output that falls between it and its neighbours.
 */
#include "effects/effect.h"
#include "effects/sampler_simd.h"

/* A row of the noise, at each column of the area. */
typedef struct noise_row {
    int32_t index; /* or -1 */
    float *red, *alpha;
} noise_row;

/* The noise along a row of the output. */
typedef struct noise_band {
    noise_row top, bottom;
    float fraction;
} noise_band;

FOVKIT_INLINE void filter_row(const fovkit_effect_job *job, bool fire, int32_t index,
                              noise_row *row)
{
    if (row->index == index) return;
    row->index = index;
    fovkit_lookup noise = job->flow.noise;
    noise.texels += index * noise.stride;
    noise.stride = 0;
    noise.v.size = 2;
    const float *u = job->flow.noise_u;
    fovkit_places places;
    for (int32_t x = 0; x < job->area.width; x += FOVKIT_RUN) {
        size_t count = fovkit_min(job->area.width - x, FOVKIT_RUN);
        for (size_t i = 0; i < count; i += FOVKIT_LANES)
            fovkit_places_set(&noise, fovkit_ruler_place_vec(&noise.u, fovkit_vecf_load(u + x + i)),
                              fovkit_vec_zero(), &places, i);
        for (size_t i = 0; i < count; i += FOVKIT_LANES) {
            fovkit_quads quads = fovkit_quads_fetch(&noise, &places, i);
            fovkit_vecf_store(row->red + x + i, fovkit_quads_row_level(&quads, 0, noise.red));
            if (fire)
                fovkit_vecf_store(row->alpha + x + i,
                                  fovkit_quads_row_level(&quads, 0, FOVKIT_ALPHA));
        }
    }
}

FOVKIT_INLINE void move_band(const fovkit_effect_job *job, bool fire, int32_t y, noise_band *band)
{
    const fovkit_lookup *noise = &job->flow.noise;
    int32_t place = fovkit_ruler_place(&noise->v, fovkit_flow_v(&job->flow, noise, y));
    int32_t top = place >> FOVKIT_PLACE_BITS, bottom = fovkit_ruler_next(&noise->v, place);
    if (band->bottom.index == top || band->top.index == bottom)
        *band = (noise_band){band->bottom, band->top, 0};
    filter_row(job, fire, top, &band->top);
    filter_row(job, fire, bottom, &band->bottom);
    band->fraction = fovkit_place_fraction(place);
}

FOVKIT_INLINE fovkit_vecf between(const float *top, const float *bottom, float fraction)
{
    return fovkit_mix_levels_vec(fovkit_vecf_load(top), fovkit_vecf_load(bottom),
                                 fovkit_vecf_splat(fraction));
}

FOVKIT_INLINE void draw_water(const fovkit_flow_job *flow, const fovkit_places *places,
                              uint8_t *output, size_t i, size_t lanes)
{
    fovkit_quads quads = fovkit_quads_fetch(&flow->texture, places, i);
    fovkit_vec_store_part(
        output + 4 * i,
        fovkit_fine_round_vec(fovkit_quads_fine(&quads, 0), fovkit_quads_fine(&quads, 1)),
        4 * lanes);
}

FOVKIT_INLINE fovkit_vec emit(const fovkit_flow_job *flow, fovkit_vec fine)
{
    fine = fovkit_vec_min_i16(fine, fovkit_vec_splat16(flow->gain_limit));
    fine = fovkit_vec_add16(fovkit_vec_mul16(fine, fovkit_vec_splat16(flow->gain_whole)),
                            fovkit_vec_mul_q15(fine, fovkit_vec_splat16(flow->gain_fraction)));
    return fovkit_vec_min_i16(fine, fovkit_vec_splat16(FOVKIT_FINE_WHITE));
}

FOVKIT_INLINE void draw_fire(const fovkit_flow_job *flow, const fovkit_places *places,
                             const noise_band *band, int32_t x, uint8_t *output, size_t i,
                             size_t lanes)
{
    fovkit_quads quads = fovkit_quads_fetch(&flow->texture, places, i);
    fovkit_vec even = fovkit_quads_fine(&quads, 0), odd = fovkit_quads_fine(&quads, 1);
    fovkit_vecf alpha = fovkit_vecf_mul(
        fovkit_vecf_from_i32(fovkit_vec_shift_right_u32(odd, 16)),
        between(band->top.alpha + x + i, band->bottom.alpha + x + i, band->fraction));
    fovkit_vec pixels = fovkit_cover_vec(
        fovkit_vec_load_part(output + 4 * i, 4 * lanes), emit(flow, even), emit(flow, odd),
        fovkit_vecf_to_i32(fovkit_vecf_scale(alpha, FOVKIT_FIRE_WEIGHT)));
    fovkit_vec_store_part(output + 4 * i, pixels, 4 * lanes);
}

FOVKIT_INLINE void flow_rows(const fovkit_effect_job *job, bool fire, float *scratch, int32_t begin,
                             int32_t end)
{
    const fovkit_flow_job flow = job->flow;
    size_t padded = fovkit_padded_width(job->area.width);
    noise_band band = {
        {-1, scratch, scratch + 2 * padded}, {-1, scratch + padded, scratch + 3 * padded}, 0};
    fovkit_places places;
    for (int32_t y = begin; y < end; y++) {
        move_band(job, fire, y, &band);
        float v = fovkit_flow_v(&job->flow, &job->flow.texture, y);
        for (int32_t x = 0; x < job->area.width; x += FOVKIT_RUN) {
            size_t count = fovkit_min(job->area.width - x, FOVKIT_RUN);
            for (size_t i = 0; i < count; i += FOVKIT_LANES) {
                fovkit_vecf shift = fovkit_vecf_scale(
                    between(band.top.red + x + i, band.bottom.red + x + i, band.fraction),
                    flow.strength);
                fovkit_places_find(&flow.texture,
                                   fovkit_vecf_add(fovkit_vecf_load(flow.texture_u + x + i), shift),
                                   fovkit_vecf_plus(shift, v), &places, i);
            }
            uint8_t *output = fovkit_image_row(&job->output, y) + 4 * (job->area.x + x);
            if (fire)
                FOVKIT_EACH_VECTOR(count, draw_fire, &flow, &places, &band, x, output);
            else
                FOVKIT_EACH_VECTOR(count, draw_water, &flow, &places, output);
        }
    }
}

static void water_rows(const fovkit_effect_job *job, float *scratch, int32_t begin, int32_t end)
{
    flow_rows(job, false, scratch, begin, end);
}

static void fire_rows(const fovkit_effect_job *job, float *scratch, int32_t begin, int32_t end)
{
    flow_rows(job, true, scratch, begin, end);
}

const fovkit_effect FOVKIT_TUNED(fovkit_water) = {water_rows};
const fovkit_effect FOVKIT_TUNED(fovkit_fire) = {fire_rows};
