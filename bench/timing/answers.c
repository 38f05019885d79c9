/* The right answers to a job of the `fov` suite. */
#include "base/cleanup.h"
#include "check/oracles.h"
#include "timing/views.h"

constexpr int LEAST_CHECKED = 4;
constexpr int MOST_CHECKED = 64;
constexpr int CHECKED_CELLS = 1 << 16;

/* An oracle is slower still than a reference, so it is asked about a few cells of a few views. */
constexpr int ORACLE_VIEWS = 4;
constexpr int ORACLE_CELLS = 32;

struct view_answers {
    char *key;
    fovkit_view *views[MOST_CHECKED];
};

view_answers *view_answers_new()
{
    return g_new0(view_answers, 1);
}

static void forget(view_answers *answers)
{
    g_free(answers->key);
    for (size_t i = 0; i < MOST_CHECKED; i++)
        fovkit_view_destroy(answers->views[i]);
    *answers = (view_answers){};
}

void view_answers_free(void *answers)
{
    forget(answers);
    g_free(answers);
}

size_t view_job_checked(const view_job *job)
{
    size_t fitting = CHECKED_CELLS / check_largest_window(job->site->map, job->def.radius);
    return CLAMP(fitting, LEAST_CHECKED, MOST_CHECKED);
}

static bool compute_answers(const view_job *job, GError **error)
{
    fovkit_context_def settings = fovkit_context_def_default();
    settings.variant = FOVKIT_VARIANT_REFERENCE;
    g_autoptr(fovkit_context) context = nullptr;
    if (!kit_ok(fovkit_context_create(&settings, &context), error)) return false;
    const fovkit_grid *grid = job->site->grid;
    for (size_t i = 0; i < view_job_checked(job); i++) {
        fovkit_view_def def = view_job_def(job, i);
        fovkit_view **view = &job->answers->views[i];
        if (!kit_ok(fovkit_view_create(context, view), error) ||
            !kit_ok(fovkit_view_compute(context, grid, &def, *view), error) ||
            (i < ORACLE_VIEWS && !oracles_confirm(grid, &def, *view, ORACLE_CELLS, error)))
            return check_blame_viewer(def.origin, def.radius, error);
    }
    return true;
}

fovkit_view *const *view_job_answers(const timing_trial *trial, GError **error)
{
    const view_job *job = trial->of->data;
    const fovkit_view_def *def = &job->def;
    g_autofree char *key =
        g_strdup_printf("%s %d %d %d %d %d %g", trial->of->workload, def->algorithm, def->range,
                        def->walls, def->output, def->sealed, def->cone.angle);
    if (g_strcmp0(key, job->answers->key) != 0) {
        forget(job->answers);
        if (!compute_answers(job, error)) return nullptr;
        job->answers->key = g_steal_pointer(&key);
    }
    return job->answers->views;
}
