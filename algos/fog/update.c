/* The update: recompute the pending sources, count them, publish, and raise events. */
#include "fog/update.h"

#include "core/parallel.h"

typedef enum update_step {
    RUN_JOBS,
    COUNT_SPILLS,
    PUBLISH,
    SETTLE_DOUBTS,
    PUBLISH_AGAIN
} update_step;

typedef struct shared_step {
    const fovkit_plan *plan;
    update_step step;
    atomic_bool doubt;
} shared_step;

static void count_spills(const fovkit_plan *plan, const fovkit_band *band)
{
    for (const fovkit_band *other = plan->bands; other < plan->bands + plan->band_count; other++)
        for (size_t i = 0; other != band && other->spills && i < other->job_count; i++)
            if (other->jobs[i].spills) fovkit_job_count(plan->fog, band->columns, &other->jobs[i]);
}

static void step_band(shared_step *shared, fovkit_worker *worker, size_t index)
{
    const fovkit_plan *plan = shared->plan;
    fovkit_band *band = &plan->bands[index];
    if (shared->step == RUN_JOBS)
        fovkit_band_run(plan->fog, worker, band);
    else if (shared->step == COUNT_SPILLS)
        count_spills(plan, band);
    else if (shared->step == SETTLE_DOUBTS)
        fovkit_fog_settle_doubts(plan->fog, band->columns);
    else if (fovkit_fog_publish(plan->fog, band->columns, shared->step == PUBLISH_AGAIN))
        shared->doubt = true;
}

static void step_bands(void *data, fovkit_worker *worker, size_t begin, size_t end)
{
    for (size_t band = begin; band < end; band++)
        step_band(data, worker, band);
}

/* Takes every band through a step. Returns whether it found a count in doubt. */
static bool run_step(fovkit_context *context, const fovkit_plan *plan, update_step step)
{
    shared_step shared = {.plan = plan, .step = step};
    fovkit_parallel_for(context, plan->band_count, 1, step_bands, &shared);
    return shared.doubt;
}

/* A job that failed was not counted, so its source goes back to its old side and stays pending. */
static void close_jobs(const fovkit_plan *plan)
{
    fovkit_fog *fog = plan->fog;
    for (const fovkit_job *job = plan->jobs; job < plan->jobs + plan->job_count; job++) {
        fovkit_source *source = fovkit_fog_source(fog, job->slot);
        if (job->failed) {
            source->side ^= 1;
            fovkit_marks_add(&fog->sources.pending, job->slot);
        } else if (job->has_polygon) {
            fovkit_source_set_drawn(fog, source, true);
        }
    }
}

/* Views were checked when they were given, so they can fail only for memory. */
static bool run_jobs(fovkit_context *context, const fovkit_plan *plan)
{
    run_step(context, plan, RUN_JOBS);
    bool failed = false, spills = false;
    for (int32_t band = 0; band < plan->band_count; band++) {
        failed |= plan->bands[band].failed;
        spills |= plan->bands[band].spills;
    }
    if (spills) run_step(context, plan, COUNT_SPILLS);
    if (failed || plan->has_polygons) close_jobs(plan);
    return !failed;
}

static void age_reveals(fovkit_fog *fog)
{
    for (uint32_t slot = fovkit_marks_next(&fog->timed, 0); slot != FOVKIT_NO_SLOT;
         slot = fovkit_marks_next(&fog->timed, slot + 1))
        if (fovkit_fog_source(fog, slot)->def.updates-- == 0) fovkit_source_remove(fog, slot);
}

static void publish(fovkit_context *context, const fovkit_plan *plan)
{
    fovkit_fog *fog = plan->fog;
    fog->revision++;
    /* A count in doubt is too low, so publishing it explores nothing that it should not. */
    if (run_step(context, plan, PUBLISH)) {
        run_step(context, plan, SETTLE_DOUBTS);
        run_step(context, plan, PUBLISH_AGAIN);
    }
    for (int32_t strip = 0; strip < fog->strips; strip++) {
        if (!fog->states[strip].dirty) continue;
        fovkit_targets_notice(fog, strip);
        fovkit_fog_clean(fog, strip);
    }
}

fovkit_status fovkit_fog_update(fovkit_context *context, fovkit_fog *fog, fovkit_fog_report *report)
{
    if (report) *report = (fovkit_fog_report){};
    if (!context || !fog) return FOVKIT_ERROR_NULL;
    if (!fovkit_plan_reserve(context, fog) || !fovkit_targets_reserve_events(fog))
        return FOVKIT_ERROR_MEMORY;
    fog->routines = fovkit_fog_routines(context);

    fovkit_plan plan;
    fovkit_status status = fovkit_plan_make(context, fog, &plan);
    if (!run_jobs(context, &plan)) status = FOVKIT_ERROR_MEMORY;
    if (status != FOVKIT_OK) return status;

    age_reveals(fog);
    publish(context, &plan);
    size_t event_count = fovkit_targets_settle(fog);
    if (report) *report = (fovkit_fog_report){fog->events.data, event_count, plan.job_count};
    return FOVKIT_OK;
}
