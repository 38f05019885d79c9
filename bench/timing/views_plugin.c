/* Timing a plugin. Clearing the window counts, as it does for every other algorithm. */
#include <string.h>

#include "check/plugin.h"
#include "check/promises.h"
#include "timing/views.h"

typedef struct plugin_state {
    const view_job *job;
    check_seer *seer;
    uint8_t *seen;
} plugin_state;

static bool set_up(timing_trial *trial, GError **error)
{
    plugin_state *state = trial->state;
    const view_job *job = state->job = trial->of->data;
    if (!timing_site_open(job->site, trial, error)) return false;
    double start = timing_now();
    state->seer = check_seer_new(job->plugin, nullptr, job->site->map);
    timing_count(trial, "table_ns", timing_now() - start);
    state->seen = g_malloc(check_largest_window(job->site->map, job->def.radius));
    return timing_site_count(job->site, trial, job->def.radius, error);
}

void plugin_verdict_free(void *verdict)
{
    g_clear_error(&((plugin_verdict *)verdict)->breach);
    g_free(verdict);
}

static bool keeps_promises(const view_job *job, GError **error)
{
    plugin_verdict *verdict = job->verdict;
    if (!verdict->views && !verdict->breach)
        promises_check(job->plugin, &verdict->views, &verdict->breach);
    return !verdict->breach || kit_failed(error, "%s", verdict->breach->message);
}

static bool check(timing_trial *trial, GError **error)
{
    const plugin_state *state = trial->state;
    const view_job *job = state->job;
    return check_seer_is_sound(state->seer, error) &&
           plugin_check(job->plugin, job->site->map, job->site->viewers, view_job_checked(job),
                        job->def.radius, error) &&
           keeps_promises(job, error);
}

static void run(void *pointer, size_t viewer)
{
    const plugin_state *state = pointer;
    const view_job *job = state->job;
    fovkit_plugin_view view = {.origin = job->site->viewers[viewer], .radius = job->def.radius};
    view.window = check_window(job->site->map, view.origin, view.radius);
    view.seen = memset(state->seen, 0, check_area(view.window));
    job->plugin->foreign->see(&state->seer->foreign, &view);
}

static void tear_down(timing_trial *trial)
{
    plugin_state *state = trial->state;
    check_seer_free(state->seer);
    g_free(state->seen);
}

const timing_steps plugin_steps = {sizeof(plugin_state), set_up, check, nullptr, run, tear_down};
