#include "timing/trial.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "timing/interrupt.h"

typedef struct live_trial {
    timing_trial trial; /* first, so that the steps' pointer leads back here */
    timing_entry *entry;
    atomic_size_t allocated;
    size_t next_input;
    size_t warm_up_calls;
} live_trial;

double timing_now()
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* What two readings of the clock show with nothing between them. Some clocks tick more slowly
 * than they can be read, so this is a mean; the fastest batch is the one least disturbed. */
static double clock_cost()
{
    constexpr int BATCHES = 16;
    constexpr int READINGS = 256;
    static double cost = INFINITY;
    if (isfinite(cost)) return cost;
    for (int batch = 0; batch < BATCHES; batch++) {
        double sum = 0;
        for (int i = 0; i < READINGS; i++) {
            double start = timing_now();
            sum += timing_now() - start;
        }
        cost = fmin(cost, sum / READINGS);
    }
    return cost;
}

static void *counted_allocate(void *user, size_t size)
{
    void *memory = malloc(size);
    if (memory) ((live_trial *)user)->allocated += size;
    return memory;
}

static void counted_release(void *user, void *memory, size_t size)
{
    ((live_trial *)user)->allocated -= size;
    free(memory);
}

size_t timing_allocated(const timing_trial *trial)
{
    return ((const live_trial *)trial)->allocated;
}

void timing_count(timing_trial *trial, const char *name, double value)
{
    json_object_set_new(((live_trial *)trial)->entry->counters, name,
                        value == rint(value) && fabs(value) < 1e15 ? json_integer((json_int_t)value)
                                                                   : json_real(value));
}

timing_trial *timing_trial_start(timing_entry *entry, GError **error)
{
    const timing_case *of = &entry->of;
    live_trial *live = g_new0(live_trial, 1);
    live->entry = entry;
    live->trial.of = of;

    fovkit_context_def def = fovkit_context_def_default();
    def.allocator = (fovkit_allocator){counted_allocate, counted_release, live};
    def.variant = of->variant;
    def.threads = of->threads;
    if (kit_ok(fovkit_context_create(&def, &live->trial.context), error)) {
        live->trial.state = g_malloc0(of->steps->state_size);
        if (!of->steps->set_up || of->steps->set_up(&live->trial, error)) return &live->trial;
    }
    g_prefix_error(error, "%s: ", entry->name);
    timing_trial_end(&live->trial);
    return nullptr;
}

void timing_trial_end(timing_trial *trial)
{
    const timing_case *of = trial->of;
    if (of->inputs > 1) timing_count(trial, "inputs", (double)of->inputs);
    if (of->peer)
        timing_count(trial, "peer", 1);
    else if (!of->plugin)
        timing_count(trial, "memory_bytes", (double)timing_allocated(trial));
    if (trial->context && of->steps->tear_down) of->steps->tear_down(trial);
    fovkit_context_destroy(trial->context);
    g_free(trial->state);
    g_free(trial);
}

bool timing_trial_check(timing_trial *trial)
{
    g_autoptr(GError) error = nullptr;
    if (!trial->of->steps->check) return true;
    bool passed = trial->of->steps->check(trial, &error);
    if (trial->of->peer) timing_count(trial, "differs", !passed);
    if (passed || trial->of->peer) return true;
    ((live_trial *)trial)->entry->failure = g_strdup(error ? error->message : "wrong output");
    return false;
}

/* Goes on through the inputs from `input`, and returns the one after the last. */
static size_t call(void (*step)(void *, size_t), const timing_trial *trial, size_t input,
                   size_t calls)
{
    void *state = trial->state;
    size_t inputs = trial->of->inputs;
    for (; calls > 0 && !timing_interrupted; calls--) {
        step(state, input);
        if (++input == inputs) input = 0;
    }
    return input;
}

static double run_plain(void *user, size_t calls)
{
    live_trial *live = user;
    live->next_input = call(live->trial.of->steps->run, &live->trial, live->next_input, calls);
    return 0;
}

/* Returns the time of the calls, without that of their preparation or of reading the clock. */
static double run_clocked(void *user, size_t calls)
{
    live_trial *live = user;
    const timing_case *of = live->trial.of;
    double overhead = clock_cost(), total = 0;
    while (calls > 0) {
        size_t stretch = of->steps->prepare ? MIN(calls, of->ahead) : calls;
        if (of->steps->prepare) call(of->steps->prepare, &live->trial, live->next_input, stretch);
        double start = timing_now();
        run_plain(live, stretch);
        total += timing_now() - start - overhead;
        calls -= stretch;
    }
    return fmax(total, 1);
}

/* The time of a call, and whatever prepares it, to within a few tens of per cent. */
static double estimate_call(live_trial *live, double enough_ns)
{
    run_clocked(live, 1); /* takes the page faults */
    for (size_t calls = 1;; calls *= 2) {
        double start = timing_now();
        run_clocked(live, calls);
        double elapsed = timing_now() - start;
        if (elapsed >= enough_ns || timing_interrupted) return fmax(elapsed, 1) / (double)calls;
    }
}

/* The other cases of a group have had the caches since this one's last turn. A large map is back
 * after one pass over its viewers, and a large image only after several. Slow passes get none,
 * since they hardly wait for memory. */
static size_t warm_up_calls(double call_ns, size_t inputs, const timing_pace *pace)
{
    double most = inputs > 1 ? 1 : 6,
           affordable = pace->slow_pass_ns / 4 / call_ns / (double)inputs;
    size_t passes = (size_t)fmin(most, affordable);
    return MAX(passes * inputs, (size_t)(pace->repetition_ns / 8 / call_ns));
}

double timing_trial_calibrate(timing_trial *trial, const timing_pace *pace)
{
    live_trial *live = (live_trial *)trial;
    size_t inputs = trial->of->inputs;
    double call_ns = estimate_call(live, pace->repetition_ns / 4);
    double pass_ns = call_ns * (double)inputs;
    if (inputs > 1 && pass_ns > fmax(pace->slow_pass_ns, pace->repetition_ns)) {
        live->entry->calls = (inputs + pace->repetitions - 1) / pace->repetitions;
        timing_count(trial, "sliced", 1);
    } else {
        live->entry->calls = inputs * (size_t)ceil(pace->repetition_ns / pass_ns);
        live->warm_up_calls = warm_up_calls(call_ns, inputs, pace);
    }
    return call_ns * (double)(live->entry->calls * pace->repetitions + trial->of->ticks);
}

void timing_trial_repeat(timing_trial *trial)
{
    live_trial *live = (live_trial *)trial;
    bool manual = trial->of->steps->prepare != nullptr;
    shim_job job = {manual ? run_clocked : run_plain, live, live->entry->calls, manual};
    job.body(live, live->warm_up_calls);
    shim_time time = shim_run(&job);
    time.wall /= (double)trial->of->items;
    time.cpu /= (double)trial->of->items;
    if (!timing_interrupted) g_array_append_val(live->entry->times, time);
}

void timing_trial_tick(timing_trial *trial)
{
    size_t count = trial->of->ticks;
    if (count == 0) return;
    double *times = g_new(double, count);
    run_clocked(trial, ((live_trial *)trial)->warm_up_calls);
    for (size_t i = 0; i < count; i++)
        times[i] = run_clocked(trial, 1);
    if (!timing_interrupted) {
        timing_count(trial, "p50_ns", rint(timing_quantile(times, count, 0.5)));
        timing_count(trial, "p99_ns", rint(timing_quantile(times, count, 0.99)));
        timing_count(trial, "worst_ns", rint(timing_quantile(times, count, 1)));
    }
    g_free(times);
}
