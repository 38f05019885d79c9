/* Computing many views at once: over threads, and the small ones in crowds. */
#include <stdatomic.h>

#include "core/parallel.h"
#include "fov/crowd.h"

/* Viewers wait for a crowd among those whose radii are within this of their own. */
constexpr int RADII_A_QUEUE = 8;
constexpr int QUEUES = FOVKIT_CROWD_RADIUS / RADII_A_QUEUE;

typedef struct batch {
    const fovkit_grid *grid;
    const fovkit_view_def *defs;
    fovkit_view *const *views;
    const fovkit_crowd_caster *crowds; /* nullptr if there are to be none */
    /* The first failure, as its index times 256 plus its status. */
    atomic_uint_least64_t failure;
} batch;

static void note_failure(batch *job, size_t index, fovkit_status status)
{
    uint_least64_t mine = (uint_least64_t)index << 8 | status, first = atomic_load(&job->failure);
    while (mine < first && !atomic_compare_exchange_weak(&job->failure, &first, mine))
        ;
}

static void compute_alone(batch *job, fovkit_worker *worker, size_t i)
{
    fovkit_status status =
        job->views[i] ? fovkit_view_compute_on(worker, job->grid, &job->defs[i], job->views[i])
                      : FOVKIT_ERROR_NULL;
    if (status != FOVKIT_OK) note_failure(job, i, status);
}

/* Viewers of one algorithm that wait for a crowd. */
typedef struct queue {
    int32_t count;
    size_t indices[FOVKIT_CROWD_MOST];
} queue;

/* False if memory ran out. */
static bool compute_crowd(const batch *job, fovkit_worker *worker, const queue *waiting)
{
    void *scratch = fovkit_worker_reserve(worker, FOVKIT_SLOT_SCRATCH, job->crowds->scratch_bytes);
    if (!scratch) return false;
    fovkit_crowd_member members[FOVKIT_CROWD_MOST];
    for (int32_t i = 0; i < waiting->count; i++) {
        const fovkit_view_def *def = &job->defs[waiting->indices[i]];
        fovkit_view *view = job->views[waiting->indices[i]];
        fovkit_rect box =
            fovkit_square_within(def->origin, def->radius, fovkit_grid_rect(job->grid));
        if (!fovkit_window_place(&view->allocator, &view->cells, box)) return false;
        view->eye = (fovkit_eye){def->origin, def->offset, def->radius, def->range};
        view->vertex_count = 0;
        members[i] = (fovkit_crowd_member){job->grid,  def->origin, def->radius,
                                           def->range, box,         view->cells.words.data};
    }
    fovkit_algorithm algorithm = job->defs[waiting->indices[0]].algorithm;
    job->crowds->cast(worker->context->tables[algorithm], scratch, members, waiting->count);
    return true;
}

static void flush(batch *job, fovkit_worker *worker, queue *waiting)
{
    if (waiting->count < FOVKIT_CROWD_LEAST || !compute_crowd(job, worker, waiting))
        for (int32_t i = 0; i < waiting->count; i++)
            compute_alone(job, worker, waiting->indices[i]);
    waiting->count = 0;
}

static void compute_range(void *data, fovkit_worker *worker, size_t begin, size_t end)
{
    batch *job = data;
    queue queues[FOVKIT_CROWD_ALGORITHMS * QUEUES];
    for (int i = 0; i < FOVKIT_CROWD_ALGORITHMS * QUEUES; i++)
        queues[i].count = 0;
    for (size_t i = begin; i < end; i++) {
        const fovkit_view_def *def = &job->defs[i];
        if (!job->crowds || !job->views[i] || !fovkit_crowd_admits(def) ||
            fovkit_view_def_check(job->grid, def) != FOVKIT_OK) {
            compute_alone(job, worker, i);
            continue;
        }
        queue *waiting = &queues[def->algorithm * QUEUES + (def->radius - 1) / RADII_A_QUEUE];
        waiting->indices[waiting->count++] = i;
        if (waiting->count == job->crowds->capacity) flush(job, worker, waiting);
    }
    for (int i = 0; i < FOVKIT_CROWD_ALGORITHMS * QUEUES; i++)
        flush(job, worker, &queues[i]);
}

/* How many views a thread takes at a time, judging by the first. */
static size_t choose_grain(const batch *job, size_t count, int32_t threads)
{
    /* A view takes some ten nanoseconds per cell of radius, and half of that in a crowd. */
    bool crowded = job->crowds && fovkit_crowd_admits(job->defs);
    int32_t reach = fovkit_min(job->defs->radius, fovkit_max(job->grid->width, job->grid->height));
    size_t in_8_microseconds = fovkit_max((crowded ? 1600 : 800) / fovkit_max(reach, 4), 4);
    /* Threads sleep between a game's frames, and take several times that to wake. */
    if (count < 8 * in_8_microseconds) return count;
    if (!crowded) return in_8_microseconds;
    /* Viewers of mixed radii fill their crowds better from a longer range. */
    size_t crowd = job->crowds->capacity;
    return count < 4 * crowd * threads ? crowd : 2 * crowd;
}

fovkit_status fovkit_view_compute_batch(fovkit_context *context, const fovkit_grid *grid,
                                        const fovkit_view_def *defs, fovkit_view *const *views,
                                        size_t count)
{
    if (count == 0) return FOVKIT_OK;
    if (!context || !grid || !defs || !views) return FOVKIT_ERROR_NULL;
    for (size_t i = 0; i < count; i++) {
        if (fovkit_view_prepare(context, defs[i].algorithm) != FOVKIT_ERROR_MEMORY) continue;
        for (size_t j = 0; j < count; j++)
            if (views[j]) fovkit_view_clear(views[j]);
        return FOVKIT_ERROR_MEMORY;
    }
    batch job = {grid, defs, views, nullptr, UINT_LEAST64_MAX};
    if (count >= FOVKIT_CROWD_LEAST)
        job.crowds = fovkit_crowd_caster_for(context->variants[FOVKIT_ROUTINE_VIEW]);
    fovkit_parallel_for(context, count, choose_grain(&job, count, context->threads), compute_range,
                        &job);
    return job.failure == UINT_LEAST64_MAX ? FOVKIT_OK : (fovkit_status)(job.failure & 0xff);
}
