/* Filling the imprints of a band's jobs, in crowds where they can be. */
#include <fovkit/polygon.h>

#include <assert.h>
#include <string.h>

#include "fog/update.h"

/* Notes whose imprint it is, and the ground that it looks from. */
FOVKIT_INLINE fovkit_imprint *open_imprint(const fovkit_fog *fog, const fovkit_job *job,
                                           fovkit_point cell)
{
    fovkit_imprint *imprint = &job->imprints[job->side];
    imprint->team = job->team;
    imprint->level = job->flying ? FOVKIT_MAX_LEVEL : fovkit_terrain_level(&fog->terrain, cell);
    imprint->patch = fovkit_terrain_patch(&fog->terrain, cell);
    return imprint;
}

FOVKIT_INLINE void shape_imprint(fovkit_imprint *imprint, fovkit_rect rect, int32_t stride)
{
    static const uint64_t zeros[FOVKIT_IMPRINT_MARGIN];
    imprint->rect = rect;
    imprint->stride = stride;
    uint64_t *margin = imprint->words + (size_t)stride * rect.height;
    for (int32_t i = 0; i < stride; i++)
        memcpy(margin + i * FOVKIT_IMPRINT_MARGIN, zeros, sizeof zeros);
}

static fovkit_status compute_rect(fovkit_view *view, fovkit_rect area)
{
    if (!fovkit_window_open(&view->allocator, &view->cells, area)) return FOVKIT_ERROR_MEMORY;
    for (int32_t y = area.y; y < area.y + area.height; y++)
        fovkit_bits_fill(fovkit_window_row(&view->cells, y), 0, area.width - 1);
    return FOVKIT_OK;
}

static fovkit_status keep_polygon(const fovkit_view *view, fovkit_kept_polygon *kept)
{
    size_t bytes = view->vertex_count * sizeof(fovkit_vertex);
    /* Ample room, since a viewer's polygon changes size with every step. */
    if (bytes > kept->vertices.capacity &&
        !fovkit_buffer_grow(&view->allocator, &kept->vertices, 3 * bytes))
        return FOVKIT_ERROR_MEMORY;
    if (bytes) memcpy(kept->vertices.data, view->vertices.data, bytes);
    kept->eye = view->eye;
    kept->vertex_count = view->vertex_count;
    return FOVKIT_OK;
}

/* A viewer on the edge of a wall stands on the floor beside it, even if its origin is the wall. */
static fovkit_point ground_under(const fovkit_fog *fog, const fovkit_view_def *view)
{
    fovkit_eye eye = {.origin = view->origin, .offset = view->offset};
    const fovkit_grid *walls = fog->terrain.walls;
    if (fovkit_grid_wall(walls, eye.origin.x, eye.origin.y)) fovkit_eye_choose_cell(walls, &eye);
    return fovkit_grid_wall(walls, eye.origin.x, eye.origin.y) ? view->origin : eye.origin;
}

/* The view borrows the imprint's memory. That has room for the whole reach, so it never grows. */
static bool compute_alone(const fovkit_fog *fog, fovkit_worker *worker, const fovkit_job *job)
{
    const fovkit_source *source = fovkit_fog_source(fog, job->slot);
    fovkit_imprint *imprint = open_imprint(fog, job, ground_under(fog, &source->def.viewer.view));
    const fovkit_grid *grid = fovkit_terrain_grid(&fog->terrain, imprint->level);
    fovkit_view *view = fovkit_fog_scratch(fog, worker->index);
    fovkit_buffer own = view->cells.words;
    view->cells.words =
        (fovkit_buffer){imprint->words, fovkit_window_bytes(64 * source->room.x, source->room.y)};
    fovkit_status status =
        source->def.kind == FOVKIT_SOURCE_RECT
            ? compute_rect(view, source->def.area)
            : fovkit_view_compute_on(worker, grid, &source->def.viewer.view, view);
    assert(view->cells.words.data == imprint->words);
    view->cells.words = own;
    if (status != FOVKIT_OK) return false;
    shape_imprint(imprint, view->cells.rect, view->cells.stride);
    if (fog->terrain.cover[0] && source->def.kind == FOVKIT_SOURCE_VIEWER)
        fovkit_terrain_conceal(&fog->terrain, imprint);
    return !job->has_polygon || keep_polygon(view, &source->polygons[job->side]) == FOVKIT_OK;
}

/* False if they must be computed one by one. */
static bool compute_crowd(const fovkit_fog *fog, fovkit_worker *worker, const fovkit_job *jobs,
                          int32_t count)
{
    const fovkit_crowd_caster *caster = fovkit_fog_crowds(worker->context);
    if (jobs->crowd == FOVKIT_ALONE || count < FOVKIT_CROWD_LEAST) return false;
    void *scratch = fovkit_worker_reserve(worker, FOVKIT_SLOT_SCRATCH, caster->scratch_bytes);
    if (!scratch) return false;
    const fovkit_terrain *terrain = &fog->terrain;
    fovkit_crowd_member members[FOVKIT_CROWD_MOST];
    for (int32_t i = 0; i < count; i++) {
        const fovkit_job *job = &jobs[i];
        fovkit_point cell = {job->x, job->y};
        fovkit_imprint *imprint = open_imprint(fog, job, cell);
        fovkit_rect box = fovkit_square_within(cell, job->radius, terrain->map);
        shape_imprint(imprint, box, 1);
        members[i] = (fovkit_crowd_member){fovkit_terrain_grid(terrain, imprint->level),
                                           cell,
                                           job->radius,
                                           job->range,
                                           box,
                                           imprint->words};
    }
    caster->cast(worker->context->tables[jobs->crowd], scratch, members, count);
    for (int32_t i = 0; terrain->cover[0] && i < count; i++)
        fovkit_terrain_conceal(terrain, &jobs[i].imprints[jobs[i].side]);
    return true;
}

/* Jobs are counted a crowd at a time, while their imprints are in the nearest cache. Crowds are
 * taken from the end, so that one that is not full has the smallest radii. */
void fovkit_band_run(fovkit_fog *fog, fovkit_worker *worker, fovkit_band *band)
{
    const fovkit_crowd_caster *caster = fovkit_fog_crowds(worker->context);
    int32_t most = caster ? caster->capacity : 1;
    bool spills = false;
    for (fovkit_job *end = band->jobs + band->job_count, *first; end > band->jobs; end = first) {
        first = end - band->jobs > most ? end - most : band->jobs;
        while (first->crowd != end[-1].crowd)
            first++;
        if (!compute_crowd(fog, worker, first, (int32_t)(end - first)))
            for (fovkit_job *job = first; job < end; job++)
                if (!compute_alone(fog, worker, job)) band->failed = job->failed = true;
        for (fovkit_job *job = first; job < end; job++)
            if (!job->failed && fovkit_job_count(fog, band->columns, job))
                spills = job->spills = true;
    }
    band->spills = spills;
}
