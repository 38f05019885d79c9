/* The effects' public calls: turning settings into jobs, and splitting the rows. */
#include <math.h>
#include <string.h>

#include "core/parallel.h"
#include "effects/checks.h"
#include "effects/effect.h"
#include "kernels/overlap.h"

/* Long enough to repay the two rows of noise that a flow's band filters first. */
constexpr int BAND_PIXELS = 1 << 16;
/* Rows that are copied at a time, so that they are still cached when they are drawn on. */
constexpr int COPY_ROWS = 32;

#define VARIANTS_OF(name)                                                       \
    [FOVKIT_VARIANT_REFERENCE] = &name##_reference, FOVKIT_TUNED_ENTRIES(name), \
    FOVKIT_AVX512_ENTRY(name)

static const fovkit_effect *effect_for(const fovkit_context *context, fovkit_routine routine)
{
    static const fovkit_effect *const effects[FOVKIT_ROUTINE_COUNT][FOVKIT_VARIANT_COUNT] = {
        [FOVKIT_ROUTINE_HEIGHT_FOG] = {VARIANTS_OF(fovkit_height_fog)},
        [FOVKIT_ROUTINE_CLOAK] = {VARIANTS_OF(fovkit_cloak)},
        [FOVKIT_ROUTINE_WATER] = {VARIANTS_OF(fovkit_water)},
        [FOVKIT_ROUTINE_FIRE] = {VARIANTS_OF(fovkit_fire)},
    };
    return effects[routine][context->variants[routine]];
}

static fovkit_rect whole_of(const fovkit_image *image)
{
    return (fovkit_rect){0, 0, image->width, image->height};
}

/* The part of an image that lies within `margin` of a rectangle anywhere. */
static fovkit_rect clip(fovkit_rect rect, int32_t margin, const fovkit_image *image)
{
    int64_t x = fovkit_max64((int64_t)rect.x - margin, 0);
    int64_t y = fovkit_max64((int64_t)rect.y - margin, 0);
    int64_t width = fovkit_min64((int64_t)rect.x + rect.width + margin, image->width) - x;
    int64_t height = fovkit_min64((int64_t)rect.y + rect.height + margin, image->height) - y;
    if (width <= 0 || height <= 0) return (fovkit_rect){};
    return (fovkit_rect){(int32_t)x, (int32_t)y, (int32_t)width, (int32_t)height};
}

static void copy_rect(const fovkit_image *from, const fovkit_image *to, fovkit_rect rect)
{
    for (int32_t y = rect.y; y < rect.y + rect.height; y++)
        memcpy(fovkit_image_row(to, y) + 4 * rect.x, fovkit_image_row(from, y) + 4 * rect.x,
               4 * (size_t)rect.width);
}

static void in_memory_order(fovkit_color color, fovkit_format format, int32_t channels[3])
{
    bool swapped = format == FOVKIT_FORMAT_BGRA;
    channels[0] = swapped ? color.b : color.r;
    channels[1] = color.g;
    channels[2] = swapped ? color.r : color.b;
}

static fovkit_sampler plain_sampler(fovkit_edge edge)
{
    return (fovkit_sampler){.edge = edge, .tiling = {1, 1}};
}

/* Drawing */

typedef struct drawing {
    const fovkit_effect *effect;
    fovkit_effect_job job;
    const fovkit_image *backdrop; /* to copy to the output first, or nullptr */
    /* If there are cloaks, the job is drawn for each, and its area bounds them all. */
    const fovkit_cloak_def *cloaks;
    size_t count;
    int32_t first_row;
} drawing;

static fovkit_rect sprite_rect(const fovkit_cloak_def *cloak)
{
    return (fovkit_rect){cloak->at.x, cloak->at.y, cloak->mask.width, cloak->mask.height};
}

static void draw_job(const fovkit_effect *effect, const fovkit_effect_job *job, float *scratch,
                     fovkit_rect band)
{
    fovkit_rect rows = fovkit_rect_intersect(job->area, band);
    if (rows.height > 0) effect->rows(job, scratch, rows.y, rows.y + rows.height);
}

static void draw_cloaks(const drawing *work, fovkit_rect band)
{
    fovkit_effect_job job = work->job;
    for (size_t i = 0; i < work->count; i++) {
        const fovkit_cloak_def *sprite = &work->cloaks[i];
        job.area = clip(sprite_rect(sprite), 0, &job.output);
        job.cloak.sprite = sprite;
        job.cloak.x_warp = fovkit_narrow(sprite->warp.x * job.output.width);
        job.cloak.y_warp = fovkit_narrow(sprite->warp.y * job.output.height);
        in_memory_order(sprite->color, job.output.format, job.cloak.shade);
        for (int32_t c = 0; c < 3; c++)
            job.cloak.shade[c] = (255 - job.cloak.shade[c]) * 257 / 2;
        draw_job(work->effect, &job, nullptr, band);
    }
}

static void draw_band(void *data, fovkit_worker *worker, size_t begin, size_t end)
{
    const drawing *work = data;
    const fovkit_image *output = &work->job.output;
    int32_t last = work->first_row + (int32_t)end;
    int32_t step = work->backdrop ? COPY_ROWS : last;
    for (int32_t y = work->first_row + (int32_t)begin; y < last; y += step) {
        fovkit_rect band = {0, y, output->width, fovkit_min(step, last - y)};
        if (work->backdrop) copy_rect(work->backdrop, output, band);
        if (work->cloaks)
            draw_cloaks(work, band);
        else
            draw_job(work->effect, &work->job, worker->slots[FOVKIT_SLOT_SCRATCH].data, band);
    }
}

static void draw(fovkit_context *context, drawing *work)
{
    if (work->backdrop && fovkit_images_are_same(work->backdrop, &work->job.output))
        work->backdrop = nullptr;
    fovkit_rect touched = work->backdrop ? whole_of(work->backdrop) : work->job.area;
    if (touched.width == 0) return;
    work->first_row = touched.y;
    fovkit_parallel_for(context, touched.height, BAND_PIXELS / touched.width, draw_band, work);
}

/* Height fog */

fovkit_height_fog_def fovkit_height_fog_def_default()
{
    return (fovkit_height_fog_def){.enabled = true,
                                   .color = {200, 212, 226, 255},
                                   .density = 0.1F,
                                   .noise = plain_sampler(FOVKIT_EDGE_WRAP),
                                   .strength = 1,
                                   .speed = {0.02, 0.01}};
}

static fovkit_status add_fog_noise(const fovkit_height_fog_def *def, double time,
                                   fovkit_effect_job *job)
{
    fovkit_height_fog_job *fog = &job->fog;
    fovkit_status status =
        fovkit_check_texture(&def->noise, (fovkit_xy){time * def->speed.x, time * def->speed.y},
                             &job->output, &fog->noise);
    if (status != FOVKIT_OK) return status;
    if (def->strength == 0) fog->noise.texels = nullptr;
    fog->strength = def->strength / 255;
    fog->u_tiling = fovkit_narrow(fog->noise.u.tiling);
    fog->u_offset = fovkit_narrow(fog->noise.u.offset);
    fog->v_tiling = fovkit_narrow(fog->noise.v.tiling);
    fog->v_offset = fovkit_narrow(fog->noise.v.offset);
    return FOVKIT_OK;
}

fovkit_status fovkit_height_fog(fovkit_context *context, const fovkit_image *scene,
                                const fovkit_surface *surface, const fovkit_height_fog_def *def,
                                double time, const fovkit_image *output)
{
    if (!context || !surface || !def) return FOVKIT_ERROR_NULL;
    fovkit_status status = fovkit_check_scene(scene, output);
    if (status == FOVKIT_OK) status = fovkit_check_height_fog(surface, def, time, output);
    if (status != FOVKIT_OK) return status;

    drawing work = {effect_for(context, FOVKIT_ROUTINE_HEIGHT_FOG), .job.output = *output};
    work.job.fog = (fovkit_height_fog_job){.scene = *scene,
                                           .points = surface->points,
                                           .x_origin = fovkit_narrow(surface->origin.x),
                                           .x_step = fovkit_narrow(surface->step.x),
                                           .z_origin = fovkit_narrow(surface->origin.y),
                                           .z_step = fovkit_narrow(surface->step.y),
                                           .camera = surface->camera,
                                           .ceiling = def->ceiling,
                                           .halvings = fovkit_narrow(def->density * 1.442695041)};
    in_memory_order(def->color, output->format, work.job.fog.color);
    for (int32_t c = 0; c < 3; c++)
        work.job.fog.color[c] *= FOVKIT_FINE_ONE;
    if (def->noise.image.pixels) status = add_fog_noise(def, time, &work.job);
    if (status != FOVKIT_OK) return status;
    if (def->enabled && def->density > 0)
        work.job.area = whole_of(output);
    else
        work.backdrop = scene;
    draw(context, &work);
    return FOVKIT_OK;
}

/* Cloaks */

fovkit_cloak_def fovkit_cloak_def_default()
{
    return (fovkit_cloak_def){.warp = {0.02, 0.02}, .power = 2, .color = {90, 170, 255, 255}};
}

/* The smallest rectangle round the pixels that the cloaks cover, or round those that they read. */
static fovkit_rect bounds_of(const drawing *work, bool read)
{
    const fovkit_image *scene = &work->job.output;
    int32_t left = scene->width, top = scene->height, right = 0, bottom = 0;
    for (size_t i = 0; i < work->count; i++) {
        const fovkit_cloak_def *cloak = &work->cloaks[i];
        fovkit_rect rect = clip(sprite_rect(cloak), 0, scene);
        if (rect.width == 0) continue;
        double warp = fmax(fabs(cloak->warp.x) * scene->width, fabs(cloak->warp.y) * scene->height);
        if (read) rect = clip(rect, (int32_t)fmin(warp, FOVKIT_MAX_SIDE) + 2, scene);
        left = fovkit_min(left, rect.x);
        top = fovkit_min(top, rect.y);
        right = fovkit_max(right, rect.x + rect.width);
        bottom = fovkit_max(bottom, rect.y + rect.height);
    }
    return right > 0 ? (fovkit_rect){left, top, right - left, bottom - top} : (fovkit_rect){};
}

static fovkit_status check_cloaking(const fovkit_image *scene, const fovkit_field *depth,
                                    const fovkit_cloak_def *cloaks, size_t count,
                                    const fovkit_image *output)
{
    fovkit_status status = fovkit_check_scene(scene, output);
    if (status == FOVKIT_OK) status = fovkit_span_check(scene->height, scene->stride);
    if (status == FOVKIT_OK && depth)
        status = fovkit_check_field(depth, 1, scene->width, scene->height, output);
    if (status == FOVKIT_OK && depth) status = fovkit_span_check(depth->height, 4 * depth->stride);
    for (size_t i = 0; i < count && status == FOVKIT_OK; i++)
        status = fovkit_check_cloak(&cloaks[i], output);
    return status;
}

fovkit_status fovkit_cloak(fovkit_context *context, const fovkit_image *scene,
                           const fovkit_field *depth, const fovkit_cloak_def *cloaks, size_t count,
                           const fovkit_image *output)
{
    if (!context || (!cloaks && count > 0)) return FOVKIT_ERROR_NULL;
    fovkit_status status = check_cloaking(scene, depth, cloaks, count, output);
    if (status != FOVKIT_OK) return status;

    drawing work = {effect_for(context, FOVKIT_ROUTINE_CLOAK), .job.output = *output,
                    .backdrop = scene, .cloaks = cloaks, .count = count};
    work.job.area = bounds_of(&work, false);
    fovkit_image untouched = *scene;
    if (fovkit_images_are_same(scene, output)) {
        untouched.stride = 4 * scene->width;
        untouched.pixels = fovkit_worker_reserve(context->workers, FOVKIT_SLOT_SCRATCH_2,
                                                 (size_t)untouched.stride * scene->height);
        if (!untouched.pixels) return FOVKIT_ERROR_MEMORY;
        copy_rect(scene, &untouched, bounds_of(&work, true));
    }
    work.job.cloak =
        (fovkit_cloak_job){.scene = fovkit_lookup_by_pixel(untouched.pixels, scene->width,
                                                           scene->height, untouched.stride)};
    if (depth)
        work.job.cloak.depth =
            fovkit_lookup_by_pixel(depth->values, depth->width, depth->height, 4 * depth->stride);
    draw(context, &work);
    return FOVKIT_OK;
}

/* Water and fire */

static fovkit_status start_flow(const fovkit_sampler *texture, const fovkit_sampler *noise,
                                fovkit_xy scroll, float strength, fovkit_effect_job *job)
{
    fovkit_flow_job *flow = &job->flow;
    *flow = (fovkit_flow_job){.strength = strength / 255, .frame = whole_of(&job->output)};
    fovkit_status status =
        fovkit_check_texture(texture, (fovkit_xy){}, &job->output, &flow->texture);
    if (status == FOVKIT_OK)
        status = fovkit_check_texture(noise, scroll, &job->output, &flow->noise);
    if (status != FOVKIT_OK) return status;
    if (texture->image.format != job->output.format) return FOVKIT_ERROR_FORMAT;
    return isfinite(strength) ? FOVKIT_OK : FOVKIT_ERROR_NOT_FINITE;
}

static fovkit_status draw_flow(fovkit_context *context, drawing *work)
{
    fovkit_flow_job *flow = &work->job.flow;
    fovkit_rect area = work->job.area = clip(flow->frame, 0, &work->job.output);
    if (area.width > 0) {
        size_t padded = fovkit_padded_width(area.width), bytes = padded * sizeof(float);
        float *columns = fovkit_worker_reserve(context->workers, FOVKIT_SLOT_SCRATCH_2, 2 * bytes);
        if (!columns || fovkit_context_reserve(context, FOVKIT_SLOT_SCRATCH,
                                               FOVKIT_FLOW_ROWS * bytes) != FOVKIT_OK)
            return FOVKIT_ERROR_MEMORY;
        for (size_t i = 0; i < padded; i++) {
            int64_t x = (int64_t)i + area.x - flow->frame.x;
            columns[i] = fovkit_ruler_coordinate(&flow->texture.u, x, flow->frame.width);
            columns[padded + i] = fovkit_ruler_coordinate(&flow->noise.u, x, flow->frame.width);
        }
        flow->texture_u = columns;
        flow->noise_u = columns + padded;
    }
    draw(context, work);
    return FOVKIT_OK;
}

fovkit_water_def fovkit_water_def_default()
{
    return (fovkit_water_def){
        plain_sampler(FOVKIT_EDGE_WRAP), plain_sampler(FOVKIT_EDGE_WRAP), 0.05F, {0.05, 0.03}};
}

fovkit_status fovkit_water(fovkit_context *context, const fovkit_water_def *def, double time,
                           const fovkit_image *output)
{
    if (!context || !def) return FOVKIT_ERROR_NULL;
    fovkit_status status = fovkit_image_check(output, 4);
    if (status != FOVKIT_OK) return status;
    drawing work = {effect_for(context, FOVKIT_ROUTINE_WATER), .job.output = *output};
    status =
        start_flow(&def->texture, &def->noise,
                   (fovkit_xy){time * def->speed.x, time * def->speed.y}, def->strength, &work.job);
    return status == FOVKIT_OK ? draw_flow(context, &work) : status;
}

fovkit_fire_def fovkit_fire_def_default()
{
    return (fovkit_fire_def){plain_sampler(FOVKIT_EDGE_CLAMP), plain_sampler(FOVKIT_EDGE_WRAP),
                             0.15F, 1.5F, 0.5};
}

/* Stopping the colour at its limit first keeps the product within 16 bits. */
static void set_gain(fovkit_flow_job *flow, double emission)
{
    double gain = fmin(emission, FOVKIT_FINE_WHITE);
    flow->gain_whole = (int32_t)gain;
    flow->gain_fraction = (int32_t)((gain - flow->gain_whole) * 32768);
    flow->gain_limit = (int32_t)ceil(FOVKIT_FINE_WHITE / fmax(gain, 1));
}

fovkit_status fovkit_fire(fovkit_context *context, const fovkit_image *scene,
                          const fovkit_rect *area, const fovkit_fire_def *def, double time,
                          const fovkit_image *output)
{
    if (!context || !def) return FOVKIT_ERROR_NULL;
    fovkit_status status = fovkit_check_scene(scene, output);
    if (status != FOVKIT_OK) return status;
    drawing work = {effect_for(context, FOVKIT_ROUTINE_FIRE), .job.output = *output,
                    .backdrop = scene};
    /* Reading further down the noise moves its pattern up. */
    status = start_flow(&def->flame, &def->noise, (fovkit_xy){0, time * def->speed}, def->strength,
                        &work.job);
    if (status != FOVKIT_OK) return status;
    if (!isfinite(def->emission)) return FOVKIT_ERROR_NOT_FINITE;
    if (def->emission < 0) return FOVKIT_ERROR_SETTING;
    if (area && (area->width < 0 || area->height < 0)) return FOVKIT_ERROR_SIZE;
    if (area) work.job.flow.frame = *area;
    set_gain(&work.job.flow, def->emission);
    return draw_flow(context, &work);
}
