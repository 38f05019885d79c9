/* kernel/<job>/<variant>/<W>x<H>, beside the peers and beside memcpy. */
#include <string.h>

#include "kernels/sample.h"
#include "timing/case.h"

enum {
    SEED = 1
};

static const fovkit_point sizes[] = {{256, 256}, {1024, 1024}, {1920, 1080}};

/* The cases of one job and size work on the same memory, so that its placement favours none. */
typedef struct workbench {
    const kernel_job *job;
    int32_t width, height, users;
    kernel_sample *sample;
} workbench;

typedef struct kernel_case {
    workbench *bench;
    const kernel_rival *rival;
} kernel_case;

typedef struct kernel_state {
    fovkit_context *context;
    const kernel_rival *rival;
    const kernel_sample *sample;
    uint8_t *copied; /* memcpy's source, and then its destination */
    size_t copy_size;
} kernel_state;

static bool set_up(timing_trial *trial, GError **error)
{
    const kernel_case *of = trial->of->data;
    workbench *bench = of->bench;
    if (bench->users++ == 0)
        bench->sample = kernel_sample_new(bench->job, bench->width, bench->height, SEED, error);
    if (!bench->sample) return false;
    *(kernel_state *)trial->state =
        (kernel_state){trial->context, of->rival, .sample = bench->sample};
    timing_count(trial, "bytes", (double)kernel_bytes(bench->job, &bench->sample->images));
    timing_count(trial, "pixels", bench->width * bench->height);
    return true;
}

static bool check(timing_trial *trial, GError **error)
{
    const kernel_state *state = trial->state;
    kernel_errors errors;
    if (!kernel_sample_try(state->sample, state->context, state->rival, &errors, error))
        return false;
    timing_count(trial, "max_error", errors.greatest);
    timing_count(trial, "mean_error", errors.mean);
    if (state->rival) timing_count(trial, "difference", errors.difference);
    if (errors.difference > 0)
        return kit_failed(error, "it is up to %d levels from the reference", errors.difference);
    if (errors.greatest > kernel_tolerance(state->sample->job))
        return kit_failed(error, "it is up to %.2f levels from the formula", errors.greatest);
    return true;
}

static void run(void *data, size_t)
{
    const kernel_state *state = data;
    if (state->rival)
        state->rival->run(state->sample->job, &state->sample->images);
    else
        kernel_run(state->context, state->sample->job, &state->sample->images);
}

static void tear_down(timing_trial *trial)
{
    workbench *bench = ((const kernel_case *)trial->of->data)->bench;
    if (--bench->users == 0) kernel_sample_free(bench->sample);
    g_aligned_free(((kernel_state *)trial->state)->copied);
}

/* The copy reads and writes as many bytes, in all, as the kernel does. */
static bool set_up_copy(timing_trial *trial, GError **error)
{
    if (!set_up(trial, error)) return false;
    kernel_state *state = trial->state;
    state->copy_size = kernel_bytes(state->sample->job, &state->sample->images) / 2;
    state->copied = g_aligned_alloc(2, state->copy_size, 64);
    memset(state->copied, 1, 2 * state->copy_size);
    return true;
}

static void run_copy(void *data, size_t)
{
    const kernel_state *state = data;
    memcpy(state->copied + state->copy_size, state->copied, state->copy_size);
}

static const timing_steps kernel_steps = {
    sizeof(kernel_state), set_up, check, nullptr, run, tear_down};
static const timing_steps copy_steps = {
    sizeof(kernel_state), set_up_copy, nullptr, nullptr, run_copy, tear_down};

static void plan_job(timing_plan *plan, const kernel_job *job, fovkit_point size, bool threaded)
{
    workbench *bench = timing_keep(plan, g_new0(workbench, 1), g_free);
    bench->job = job;
    bench->width = kernel_output_side(job, size.x);
    bench->height = kernel_output_side(job, size.y);
    g_autofree char *workload = g_strdup_printf("%dx%d", bench->width, bench->height);
    kernel_case data = {bench, nullptr};
    timing_case added = {"kernel",
                         job->name,
                         workload,
                         FOVKIT_VARIANT_AUTO,
                         .steps = &kernel_steps,
                         .data = &data,
                         .data_size = sizeof data};
    timing_add(plan, &added);
    if (job->plain) timing_add_variants(plan, &added, job->routine);
    if (job->plain && threaded) timing_add_threads(plan, &added);
    for (data.rival = kernel_rivals; data.rival->name; data.rival++) {
        added.peer = data.rival->name;
        if (data.rival->does(job)) timing_add(plan, &added);
    }
    data.rival = nullptr;
    added.peer = "memcpy";
    added.steps = &copy_steps;
    timing_add(plan, &added);
}

static bool plan_kernels(timing_plan *plan, const timing_request *, GError **)
{
    for (const kernel_job *job = kernel_jobs; job->name; job++)
        /* An effect's reference is slow, so effects leave out the middle size. */
        for (size_t i = 0; i < G_N_ELEMENTS(sizes); i += kernel_is_effect(job) ? 2 : 1)
            plan_job(plan, job, sizes[i], i == G_N_ELEMENTS(sizes) - 1);
    return true;
}

const timing_suite kernel_suite = {"kernel", nullptr, plan_kernels};
