/* The update: recompute the pending sources, count them, publish, and raise events. */
#include <fovkit/polygon.h>

#include <assert.h>
#include <stdatomic.h>
#include <string.h>

#include "core/parallel.h"
#include "fog/state.h"

/* One thread takes this many sources through every step, while they are in its nearest cache. */
#define SERIAL_BATCH 32
/* Views that are worth waking a thread for, by their rows. */
#define ROWS_A_GRAIN 1024
/* Fewer sources than this are counted and published on the calling thread. */
#define SHARED_COUNTING 256

typedef struct batch {
    fovkit_fog *fog;
    const uint32_t *slots;
    size_t count;
    atomic_int status;
} batch;

static fovkit_view *scratch_of(const fovkit_fog *fog, int32_t worker)
{
    return &((fovkit_scratch *)fog->scratch.data)[worker].view;
}

static fovkit_status compute_rect(fovkit_view *view, fovkit_rect area)
{
    if (!fovkit_window_open(&view->allocator, &view->cells, area)) return FOVKIT_ERROR_MEMORY;
    for (int32_t y = area.y; y < area.y + area.height; y++)
        fovkit_bits_fill(fovkit_window_row(&view->cells, y), 0, area.width - 1);
    return FOVKIT_OK;
}

static fovkit_status keep_outline(const fovkit_view *view, fovkit_outline *outline)
{
    size_t bytes = view->vertex_count * sizeof(fovkit_vertex);
    /* Ample room, since a viewer's polygon changes size with every step. */
    if (bytes > outline->vertices.capacity &&
        !fovkit_buffer_grow(&view->allocator, &outline->vertices, 3 * bytes))
        return FOVKIT_ERROR_MEMORY;
    if (bytes) memcpy(outline->vertices.data, view->vertices.data, bytes);
    outline->eye = view->eye;
    outline->vertex_count = view->vertex_count;
    return FOVKIT_OK;
}

/* The view borrows the imprint's memory. That has room for the whole reach, so it never grows. */
static fovkit_status compute_into(fovkit_worker *worker, const fovkit_grid *grid,
                                  const fovkit_source *source, fovkit_view *view,
                                  fovkit_imprint *imprint)
{
    fovkit_buffer own = view->cells.words;
    view->cells.words =
        (fovkit_buffer){imprint->words, fovkit_window_bytes(64 * source->room.x, source->room.y)};
    fovkit_status status =
        source->def.kind == FOVKIT_SOURCE_RECT
            ? compute_rect(view, source->def.area)
            : fovkit_view_compute_on(worker, grid, &source->def.viewer.view, view);
    assert(view->cells.words.data == imprint->words);
    view->cells.words = own;
    if (status != FOVKIT_OK) return status;
    imprint->rect = view->cells.rect;
    imprint->stride = view->cells.stride;
    uint64_t *margin = imprint->words + (size_t)imprint->stride * imprint->rect.height;
    static const uint64_t zeros[FOVKIT_IMPRINT_MARGIN];
    for (int32_t i = 0; i < imprint->stride; i++)
        memcpy(margin + i * FOVKIT_IMPRINT_MARGIN, zeros, sizeof zeros);
    return FOVKIT_OK;
}

/* Fills the side of a source that is not counted. */
static fovkit_status compute(const fovkit_fog *fog, fovkit_worker *worker, fovkit_source *source)
{
    const fovkit_terrain *terrain = &fog->terrain;
    const fovkit_viewer_def *def = &source->def.viewer;
    fovkit_imprint *imprint = &source->imprints[!source->side];
    imprint->team = (uint8_t)def->team;
    imprint->level =
        def->flying ? FOVKIT_MAX_LEVEL : fovkit_terrain_level(terrain, def->view.origin);
    imprint->patch = fovkit_terrain_patch(terrain, def->view.origin);

    fovkit_view *view = scratch_of(fog, worker->index);
    fovkit_status status =
        compute_into(worker, fovkit_terrain_grid(terrain, imprint->level), source, view, imprint);
    if (status != FOVKIT_OK) return status;
    if (terrain->cover[0] && source->def.kind == FOVKIT_SOURCE_VIEWER)
        fovkit_terrain_conceal(terrain, imprint);
    if (!(def->view.output & FOVKIT_OUTPUT_POLYGON)) return FOVKIT_OK;
    return keep_outline(view, &source->outlines[!source->side]);
}

static void compute_sources(void *data, fovkit_worker *worker, size_t begin, size_t end)
{
    batch *work = data;
    for (size_t i = begin; i < end; i++) {
        fovkit_status status =
            compute(work->fog, worker, fovkit_fog_source(work->fog, work->slots[i]));
        if (status != FOVKIT_OK) atomic_store(&work->status, status);
    }
}

static void count_strips(void *data, fovkit_worker *worker, size_t begin, size_t end)
{
    (void)worker;
    const batch *work = data;
    fovkit_fog_count(work->fog, (fovkit_interval){(int32_t)begin, (int32_t)end - 1}, work->slots,
                     work->count);
}

static void change_sides(fovkit_fog *fog, uint32_t slot)
{
    fovkit_source *source = fovkit_fog_source(fog, slot);
    if (source->drawn) fovkit_source_set_drawn(fog, source, false);
    source->side ^= 1;
    fovkit_roster_place(&fog->sources, slot, fovkit_source_reach(fog, &source->def));
    if (source->def.viewer.view.output & FOVKIT_OUTPUT_POLYGON)
        fovkit_source_set_drawn(fog, source, true);
    fovkit_marks_remove(&fog->sources.pending, slot);
}

/* Any worker may be given any source, so all get its memory at once and later ticks need none. */
static fovkit_status reserve_for(fovkit_context *context, fovkit_fog *fog, fovkit_source *source)
{
    const fovkit_view_def *def = &source->def.viewer.view;
    fovkit_status status = FOVKIT_OK;
    for (int32_t i = 0; i < context->threads && status == FOVKIT_OK; i++)
        status = fovkit_view_reserve(context, fog->terrain.walls, def, scratch_of(fog, i));
    source->reserved = status == FOVKIT_OK;
    return status;
}

static fovkit_status run_batch(fovkit_context *context, fovkit_fog *fog, const uint32_t *slots,
                               size_t count)
{
    size_t rows = 0;
    for (size_t i = 0; i < count; i++) {
        fovkit_source *source = fovkit_fog_source(fog, slots[i]);
        fovkit_algorithm algorithm = source->def.viewer.view.algorithm;
        fovkit_status status = FOVKIT_OK;
        if (!source->reserved)
            status = reserve_for(context, fog, source);
        else if (!context->tables[algorithm])
            status = fovkit_view_prepare(context, algorithm);
        if (status != FOVKIT_OK) return status;
        rows += source->room.y;
    }
    batch work = {fog, slots, count, FOVKIT_OK};
    fovkit_parallel_for(context, count, ROWS_A_GRAIN * count / (rows + 1) + 1, compute_sources,
                        &work);
    if (work.status != FOVKIT_OK) return work.status;
    int32_t bands = count < SHARED_COUNTING ? 1 : context->threads;
    fovkit_parallel_for(context, fog->strips, (fog->strips + bands - 1) / bands, count_strips,
                        &work);
    for (size_t i = 0; i < count; i++)
        change_sides(fog, slots[i]);
    return FOVKIT_OK;
}

static bool reserve(const fovkit_context *context, fovkit_fog *fog)
{
    if (!fovkit_buffer_reserve(&fog->allocator, &fog->scratch,
                               context->threads * sizeof(fovkit_scratch)))
        return false;
    for (int32_t i = 0; i < context->threads; i++)
        scratch_of(fog, i)->allocator = fog->allocator;
    return fovkit_buffer_reserve(&fog->allocator, &fog->batch,
                                 fog->sources.slots * sizeof(uint32_t)) &&
           fovkit_targets_reserve_events(fog);
}

static void age_reveals(fovkit_fog *fog)
{
    for (uint32_t slot = fovkit_marks_next(&fog->timed, 0); slot != FOVKIT_NO_SLOT;
         slot = fovkit_marks_next(&fog->timed, slot + 1))
        if (fovkit_fog_source(fog, slot)->def.updates-- == 0) fovkit_source_remove(fog, slot);
}

static void publish_strips(void *data, fovkit_worker *worker, size_t begin, size_t end)
{
    (void)worker;
    fovkit_fog *fog = data;
    for (int32_t strip = (int32_t)begin; strip < (int32_t)end; strip++)
        if (fog->dirty_teams[strip]) fovkit_fog_publish(fog, strip);
}

fovkit_status fovkit_fog_update(fovkit_context *context, fovkit_fog *fog, fovkit_fog_report *report)
{
    if (report) *report = (fovkit_fog_report){0};
    if (!context || !fog) return FOVKIT_ERROR_NULL;
    if (!reserve(context, fog)) return FOVKIT_ERROR_MEMORY;
    fog->routines = fovkit_fog_routines(context);

    uint32_t *slots = fog->batch.data;
    size_t recomputed = fovkit_marks_list(&fog->sources.pending, slots);
    size_t limit = context->threads == 1 ? SERIAL_BATCH : recomputed;
    for (size_t done = 0; done < recomputed; done += limit) {
        size_t count = recomputed - done < limit ? recomputed - done : limit;
        fovkit_status status = run_batch(context, fog, slots + done, count);
        if (status != FOVKIT_OK) return status;
    }

    age_reveals(fog);
    fog->revision++;
    int32_t bands = recomputed < SHARED_COUNTING ? 1 : context->threads;
    fovkit_parallel_for(context, fog->strips, (fog->strips + bands - 1) / bands, publish_strips,
                        fog);
    for (int32_t strip = 0; strip < fog->strips; strip++) {
        if (!fog->dirty_teams[strip]) continue;
        fovkit_targets_notice(fog, strip);
        fovkit_fog_clean(fog, strip);
    }
    size_t event_count = fovkit_targets_settle(fog);
    if (report) *report = (fovkit_fog_report){fog->events.data, event_count, recomputed};
    return FOVKIT_OK;
}
