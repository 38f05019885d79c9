/* The renderer's public calls: its memory and its clock. */
#include <math.h>

#include "fog/renderer.h"

fovkit_renderer_def fovkit_renderer_def_default()
{
    return (fovkit_renderer_def){.upsample = 4,
                                 .spread = 1,
                                 .explored = 112,
                                 .reveal_seconds = 0.25,
                                 .hide_seconds = 0.5,
                                 .composite = fovkit_composite_def_default()};
}

static fovkit_status check_def(const fovkit_fog *fog, const fovkit_renderer_def *def)
{
    if (def->team < 0 || def->team >= fovkit_fog_teams(fog)) return FOVKIT_ERROR_TEAM;
    if (!isfinite(def->spread) || !isfinite(def->reveal_seconds) || !isfinite(def->hide_seconds))
        return FOVKIT_ERROR_NOT_FINITE;
    if (def->upsample < 1 || def->upsample > FOVKIT_MAX_UPSAMPLE || def->spread < 0 ||
        def->spread > FOVKIT_MAX_BLUR_SPREAD || def->reveal_seconds < 0 || def->hide_seconds < 0 ||
        (unsigned)def->composite.blend > FOVKIT_BLEND_ALPHA)
        return FOVKIT_ERROR_SETTING;
    const fovkit_grid *grid = fovkit_fog_grid(fog);
    return fovkit_size_is_valid(fovkit_grid_width(grid) * def->upsample,
                                fovkit_grid_height(grid) * def->upsample)
               ? FOVKIT_OK
               : FOVKIT_ERROR_SIZE;
}

/* An odd number of tiles a row keeps the rows of a tile in different sets of the cache. The slack
 * is for vectors that start at the last pixel. */
static bool make_image(fovkit_renderer *renderer, fovkit_format format, fovkit_image *image)
{
    int32_t factor = renderer->def.upsample;
    *image = (fovkit_image){.width = renderer->width * factor,
                            .height = renderer->height * factor,
                            .stride = (renderer->columns | 1) * FOVKIT_TILE_WIDTH *
                                      fovkit_format_channels(format),
                            .format = format};
    image->pixels =
        fovkit_allocate(&renderer->allocator, image->stride * image->height + FOVKIT_TILE_WIDTH);
    return image->pixels != nullptr;
}

static bool make_bit_rows(fovkit_renderer *renderer, size_t height, fovkit_bit_rows *rows)
{
    rows->stride = (int32_t)fovkit_ceil_div(renderer->width, FOVKIT_STRIP_WIDTH) + 3;
    rows->words = fovkit_allocate(&renderer->allocator, height * rows->stride * sizeof(uint64_t));
    return rows->words != nullptr;
}

static bool make_parts(fovkit_renderer *renderer)
{
    int32_t factor = renderer->def.upsample;
    renderer->columns = (int32_t)fovkit_ceil_div(renderer->width * factor, FOVKIT_TILE_WIDTH);
    renderer->bands = (int32_t)fovkit_ceil_div(renderer->height * factor, FOVKIT_TILE_HEIGHT);
    size_t bands = renderer->bands, columns = renderer->columns;
    const fovkit_allocator *allocator = &renderer->allocator;
    renderer->tiles = fovkit_allocate(allocator, bands * columns * sizeof(fovkit_tile));
    renderer->band_flags = fovkit_allocate(allocator, bands);
    renderer->rects = fovkit_allocate(allocator, bands * ((columns + 1) / 2) * sizeof(fovkit_rect));
    return renderer->tiles && renderer->band_flags && renderer->rects &&
           make_bit_rows(renderer, renderer->height, &renderer->explored) &&
           make_bit_rows(renderer, renderer->height, &renderer->visible) &&
           make_bit_rows(renderer, bands, &renderer->changes) &&
           make_image(renderer, FOVKIT_FORMAT_GRAY, &renderer->target) &&
           make_image(renderer, FOVKIT_FORMAT_GRAY, &renderer->shown);
}

static void make_filters(fovkit_renderer *renderer)
{
    const fovkit_renderer_def *def = &renderer->def;
    fovkit_filter_make(def->upsample, def->spread, def->explored, &renderer->filter);
    fovkit_filter_make(1, def->spread, 0, &renderer->cover_filter);
    fovkit_row_tables_make(&renderer->filter, &renderer->tables);
    renderer->revision = 0;
}

fovkit_status fovkit_renderer_create(const fovkit_context *context, const fovkit_fog *fog,
                                     const fovkit_renderer_def *def, fovkit_renderer **renderer)
{
    if (renderer) *renderer = nullptr;
    if (!context || !fog || !renderer) return FOVKIT_ERROR_NULL;
    fovkit_renderer_def chosen = def ? *def : fovkit_renderer_def_default();
    fovkit_status status = check_def(fog, &chosen);
    if (status != FOVKIT_OK) return status;

    fovkit_renderer *made = fovkit_allocate(&context->allocator, sizeof *made);
    if (!made) return FOVKIT_ERROR_MEMORY;
    made->allocator = context->allocator;
    made->def = chosen;
    made->fog = fog;
    made->width = fovkit_grid_width(fovkit_fog_grid(fog));
    made->height = fovkit_grid_height(fovkit_fog_grid(fog));
    made->carry_up = made->carry_down = 0.5;
    if (!make_parts(made)) {
        fovkit_renderer_destroy(made);
        return FOVKIT_ERROR_MEMORY;
    }
    make_filters(made);
    fovkit_renderer_flag_all(made, FOVKIT_TILE_DIRTY);
    *renderer = made;
    return FOVKIT_OK;
}

void fovkit_renderer_destroy(fovkit_renderer *renderer)
{
    if (!renderer) return;
    fovkit_buffer_release(&renderer->allocator, &renderer->samples);
    void *parts[] = {renderer->explored.words, renderer->visible.words, renderer->changes.words,
                     renderer->target.pixels,  renderer->shown.pixels,  renderer->colored.pixels,
                     renderer->tiles,          renderer->band_flags,    renderer->rects,
                     renderer->cover};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        fovkit_release(&renderer->allocator, parts[i]);
    fovkit_release(&renderer->allocator, renderer);
}

fovkit_status fovkit_renderer_configure(fovkit_renderer *renderer, const fovkit_renderer_def *def)
{
    if (!renderer || !def) return FOVKIT_ERROR_NULL;
    fovkit_status status = check_def(renderer->fog, def);
    if (status != FOVKIT_OK) return status;
    fovkit_renderer_def old = renderer->def;
    if (def->upsample != old.upsample) return FOVKIT_ERROR_MISMATCH;

    uint32_t old_color = fovkit_renderer_color(renderer);
    renderer->def = *def;
    if (def->team != old.team || def->spread != old.spread || def->explored != old.explored)
        make_filters(renderer);
    if (renderer->texture_format != FOVKIT_FORMAT_GRAY &&
        fovkit_renderer_color(renderer) != old_color)
        fovkit_renderer_flag_all(renderer, FOVKIT_TILE_DIRTY_TEXTURE);
    return FOVKIT_OK;
}

/* Adds the whole levels that pass in `seconds` to those owed. What is left over is carried to the
 * next frame, so that the frame rate has no bearing on a fade's length. */
static void pass_time(double seconds, double full_swing, double *carry, int32_t *owed)
{
    double levels = seconds >= full_swing ? 255 : *carry + seconds / full_swing * 255;
    if (levels < 255) *carry = levels - floor(levels);
    *owed = fovkit_min(*owed + (int32_t)levels, 255);
}

static fovkit_steps take_owed(fovkit_renderer *renderer)
{
    fovkit_steps steps = renderer->owed;
    renderer->owed = (fovkit_steps){};
    return steps;
}

static fovkit_status check_seconds(double seconds)
{
    return isnan(seconds) ? FOVKIT_ERROR_NOT_FINITE
           : seconds < 0  ? FOVKIT_ERROR_SETTING
                          : FOVKIT_OK;
}

/* What every drawing call starts with, and the last thing in it that can fail. */
static fovkit_status begin_frame(fovkit_context *context, fovkit_renderer *renderer, double seconds)
{
    fovkit_status status = fovkit_renderer_read(context, renderer);
    if (status != FOVKIT_OK) return status;
    /* Time that a shader has shown already was spent on the way to the old target. */
    if (renderer->stale && (renderer->owed.up || renderer->owed.down))
        fovkit_pass_run(context, &(fovkit_pass){renderer, .steps = take_owed(renderer)});

    if (!renderer->started) seconds = INFINITY;
    renderer->started = true;
    pass_time(seconds, renderer->def.reveal_seconds, &renderer->carry_up, &renderer->owed.up);
    pass_time(seconds, renderer->def.hide_seconds, &renderer->carry_down, &renderer->owed.down);
    return FOVKIT_OK;
}

fovkit_status fovkit_renderer_composite(fovkit_context *context, fovkit_renderer *renderer,
                                        double seconds, const fovkit_viewport *viewport,
                                        const fovkit_image *frame)
{
    if (!context || !renderer) return FOVKIT_ERROR_NULL;
    fovkit_overlay overlay;
    fovkit_status status = check_seconds(seconds);
    if (status == FOVKIT_OK)
        status = fovkit_overlay_make(&renderer->def, &renderer->shown, viewport, frame, &overlay);
    if (status == FOVKIT_OK) status = fovkit_pass_reserve(context, renderer, frame->width);
    if (status == FOVKIT_OK) status = begin_frame(context, renderer, seconds);
    if (status != FOVKIT_OK) return status;
    fovkit_pass_run(context, &(fovkit_pass){renderer, renderer->stale, take_owed(renderer),
                                            .overlay = &overlay});
    return FOVKIT_OK;
}

fovkit_status fovkit_renderer_texture(fovkit_context *context, fovkit_renderer *renderer,
                                      double seconds, fovkit_format format, fovkit_texture *texture)
{
    if (!context || !renderer || !texture) return FOVKIT_ERROR_NULL;
    if ((unsigned)format > FOVKIT_FORMAT_BGRA) return FOVKIT_ERROR_FORMAT;
    fovkit_status status = check_seconds(seconds);
    if (status != FOVKIT_OK) return status;
    bool color = format != FOVKIT_FORMAT_GRAY;
    if (color && !renderer->colored.pixels && !make_image(renderer, format, &renderer->colored))
        return FOVKIT_ERROR_MEMORY;
    status = begin_frame(context, renderer, seconds);
    if (status != FOVKIT_OK) return status;

    if (format != renderer->texture_format)
        fovkit_renderer_flag_all(renderer, FOVKIT_TILE_DIRTY_TEXTURE);
    renderer->texture_format = renderer->colored.format = format;
    fovkit_pass_run(context,
                    &(fovkit_pass){renderer, renderer->stale, take_owed(renderer), .color = color});
    *texture = (fovkit_texture){color ? renderer->colored : renderer->shown,
                                fovkit_renderer_take_dirty(renderer, FOVKIT_TILE_DIRTY_TEXTURE)};
    return FOVKIT_OK;
}

fovkit_status fovkit_renderer_fade(fovkit_context *context, fovkit_renderer *renderer,
                                   double seconds, fovkit_fade *fade)
{
    if (!context || !renderer || !fade) return FOVKIT_ERROR_NULL;
    fovkit_status status = check_seconds(seconds);
    if (status == FOVKIT_OK) status = begin_frame(context, renderer, seconds);
    if (status != FOVKIT_OK) return status;
    if (renderer->stale) fovkit_pass_run(context, &(fovkit_pass){renderer, .filter = true});
    *fade = (fovkit_fade){renderer->shown, renderer->target, (float)renderer->owed.up / 255,
                          (float)renderer->owed.down / 255,
                          fovkit_renderer_take_dirty(renderer, FOVKIT_TILE_DIRTY_FADE)};
    return FOVKIT_OK;
}
