/* Timing our own views, and the calls that go with them. */
#include "timing/views.h"

#include <string.h>

#include "base/cleanup.h"

typedef struct view_state {
    fovkit_context *context;
    const view_job *job;
    const fovkit_grid *grid;
    const fovkit_point *viewers;
    fovkit_view_def def;
    fovkit_view *view;
    fovkit_status status; /* of the last call */

    fovkit_image image; /* +copy */

    fovkit_point *targets; /* +sees */
    bool seen;

    size_t batch; /* +batch */
    fovkit_view_def *defs;
    fovkit_view **views;
} view_state;

/* Steps of the golden angle, so that cones point every way. */
static double direction_of(size_t viewer)
{
    return (double)viewer * 137.508;
}

fovkit_view_def view_job_def(const view_job *job, size_t viewer)
{
    fovkit_view_def def = job->def;
    def.origin = job->site->viewers[viewer];
    if (def.cone.angle < 360) def.cone.direction = direction_of(viewer);
    return def;
}

static bool reserve(timing_trial *trial, GError **error)
{
    view_state *state = trial->state;
    size_t bare = timing_allocated(trial);
    double start = timing_now();
    if (!kit_ok(fovkit_view_reserve(state->context, state->grid, &state->def, nullptr), error))
        return false;
    timing_count(trial, "table_ns", timing_now() - start);
    size_t with_tables = timing_allocated(trial);
    timing_count(trial, "table_bytes", (double)(with_tables - bare));
    if (!kit_ok(fovkit_view_create(state->context, &state->view), error) ||
        !kit_ok(fovkit_view_reserve(state->context, state->grid, &state->def, state->view), error))
        return false;
    timing_count(trial, "view_bytes", (double)(timing_allocated(trial) - with_tables));
    return true;
}

static bool set_up_view(timing_trial *trial, GError **error)
{
    const view_job *job = trial->of->data;
    if (!timing_site_open(job->site, trial, error)) return false;
    *(view_state *)trial->state = (view_state){
        .context = trial->context,
        .job = job,
        .grid = job->site->grid,
        .viewers = job->site->viewers,
        .def = view_job_def(job, 0),
    };
    return timing_site_count(job->site, trial, job->def.radius, error) && reserve(trial, error);
}

static void tear_down(timing_trial *trial)
{
    const view_job *job = trial->of->data;
    view_state *state = trial->state;
    timing_count(trial, "memory_bytes", (double)(timing_allocated(trial) + job->site->grid_bytes));
    for (size_t i = 0; i < state->batch; i++)
        fovkit_view_destroy(state->views[i]);
    g_free(state->views);
    g_free(state->defs);
    g_free(state->targets);
    g_free(state->image.pixels);
    fovkit_view_destroy(state->view);
}

typedef bool view_judge(view_state *state, size_t viewer, const fovkit_view *answer,
                        GError **error);

/* Makes the very calls that will be timed, and has each checked viewer's result judged. */
static bool check_calls(timing_trial *trial, view_judge *judge, GError **error)
{
    view_state *state = trial->state;
    fovkit_view *const *answers = view_job_answers(trial, error);
    if (!answers) return false;
    for (size_t i = 0; i < view_job_checked(state->job); i++) {
        if (i % trial->of->items == 0) trial->of->steps->run(state, i / trial->of->items);
        if (!kit_ok(state->status, error) || !judge(state, i, answers[i], error))
            return check_blame_viewer(state->viewers[i], state->def.radius, error);
    }
    return true;
}

static void run_view(void *pointer, size_t viewer)
{
    view_state *state = pointer;
    state->def.origin = state->viewers[viewer];
    state->status = fovkit_view_compute(state->context, state->grid, &state->def, state->view);
}

static void run_cone(void *pointer, size_t viewer)
{
    ((view_state *)pointer)->def.cone.direction = direction_of(viewer);
    run_view(pointer, viewer);
}

static bool judge_view(view_state *state, size_t viewer, const fovkit_view *answer, GError **error)
{
    return check_views_equal(state->batch ? state->views[viewer % state->batch] : state->view,
                             answer, error);
}

static bool check_view(timing_trial *trial, GError **error)
{
    return check_calls(trial, judge_view, error);
}

const timing_steps view_steps = {sizeof(view_state), set_up_view, check_view, nullptr,
                                 run_view,           tear_down};
const timing_steps cone_steps = {sizeof(view_state), set_up_view, check_view, nullptr,
                                 run_cone,           tear_down};

/* The image is the viewer's window, which is what libtcod fills too. */
static bool set_up_copy(timing_trial *trial, GError **error)
{
    view_state *state = trial->state;
    if (!set_up_view(trial, error)) return false;
    state->image.pixels = g_malloc(check_largest_window(state->job->site->map, state->def.radius));
    return true;
}

static void run_copy(void *pointer, size_t viewer)
{
    view_state *state = pointer;
    run_view(state, viewer);
    fovkit_rect window = check_window(state->job->site->map, state->def.origin, state->def.radius);
    state->image.stride = state->image.width = window.width;
    state->image.height = window.height;
    state->status =
        fovkit_view_copy(state->context, state->view, (fovkit_point){window.x, window.y},
                         state->job->falloff, &state->image);
}

static bool judge_copy(view_state *state, size_t viewer, const fovkit_view *answer, GError **error)
{
    fovkit_rect window =
        check_window(state->job->site->map, state->viewers[viewer], state->def.radius);
    fovkit_context_def settings = fovkit_context_def_default();
    settings.variant = FOVKIT_VARIANT_REFERENCE;
    g_autoptr(fovkit_context) reference = nullptr;
    if (!kit_ok(fovkit_context_create(&settings, &reference), error)) return false;
    fovkit_image expected = state->image;
    expected.pixels = g_malloc(check_area(window));
    fovkit_status status = fovkit_view_copy(reference, answer, (fovkit_point){window.x, window.y},
                                            state->job->falloff, &expected);
    bool same = status == FOVKIT_OK &&
                memcmp(expected.pixels, state->image.pixels, check_area(window)) == 0;
    g_free(expected.pixels);
    return same || kit_failed(error, "the image is not the reference's");
}

static bool check_copy(timing_trial *trial, GError **error)
{
    return check_calls(trial, judge_copy, error);
}

const timing_steps copy_steps = {sizeof(view_state), set_up_copy, check_copy, nullptr,
                                 run_copy,           tear_down};

/* Targets are spread evenly over the cells in range, since any other is refused at once. */
static bool set_up_sees(timing_trial *trial, GError **error)
{
    view_state *state = trial->state;
    if (!set_up_view(trial, error)) return false;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    state->targets = g_new(fovkit_point, TIMING_VIEWERS);
    for (size_t i = 0; i < TIMING_VIEWERS; i++) {
        fovkit_point viewer = state->viewers[i], *target = &state->targets[i];
        fovkit_rect window = check_window(state->job->site->map, viewer, state->def.radius);
        do {
            target->x = window.x + g_rand_int_range(random, 0, window.width);
            target->y = window.y + g_rand_int_range(random, 0, window.height);
        } while (!check_in_range(viewer, state->def.radius, *target));
    }
    return true;
}

static void run_sees(void *pointer, size_t viewer)
{
    view_state *state = pointer;
    state->def.origin = state->viewers[viewer];
    state->status = fovkit_query_sees(state->context, state->grid, &state->def,
                                      state->targets[viewer], &state->seen);
}

static bool judge_sees(view_state *state, size_t viewer, const fovkit_view *answer, GError **error)
{
    fovkit_point target = state->targets[viewer];
    return state->seen == fovkit_view_is_seen(answer, target.x, target.y) ||
           check_wrong_cell(target, state->seen, "the reference's view", error);
}

static bool check_query(timing_trial *trial, GError **error)
{
    return check_calls(trial, judge_sees, error);
}

const timing_steps sees_steps = {sizeof(view_state), set_up_sees, check_query, nullptr,
                                 run_sees,           tear_down};

static bool set_up_batch(timing_trial *trial, GError **error)
{
    view_state *state = trial->state;
    if (!set_up_view(trial, error)) return false;
    state->defs = g_new(fovkit_view_def, TIMING_VIEWERS);
    for (size_t i = 0; i < TIMING_VIEWERS; i++)
        state->defs[i] = view_job_def(state->job, i);
    state->batch = trial->of->items;
    state->views = g_new0(fovkit_view *, state->batch);
    for (size_t i = 0; i < state->batch; i++)
        if (!kit_ok(fovkit_view_create(state->context, &state->views[i]), error)) return false;
    return true;
}

static void run_batch(void *pointer, size_t batch)
{
    view_state *state = pointer;
    state->status =
        fovkit_view_compute_batch(state->context, state->grid, state->defs + batch * state->batch,
                                  state->views, state->batch);
}

const timing_steps batch_steps = {sizeof(view_state), set_up_batch, check_view, nullptr,
                                  run_batch,          tear_down};
