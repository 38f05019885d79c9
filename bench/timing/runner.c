#include "timing/runner.h"

#include <stdlib.h>

#include "timing/interrupt.h"
#include "timing/progress.h"

timing_pace timing_pace_for(size_t cases, bool quick)
{
    int32_t repetitions = quick ? 5 : 9; /* 9 is what compare.py asks for */
    double share_ns = (quick ? 1e9 : 4e9) / (double)(cases * repetitions);
    return (timing_pace){
        .repetitions = repetitions,
        .repetition_ns = quick ? CLAMP(share_ns, 0.5e6, 5e6) : CLAMP(share_ns, 1.5e6, 25e6),
        .slow_pass_ns = quick ? 10e6 : 20e6,
    };
}

typedef struct member {
    timing_entry *entry;
    timing_trial *trial;
    const timing_entry *timed_by; /* an earlier member that does the same work, or nullptr */
} member;

static const timing_entry *find_same_work(const GArray *members, const timing_case *of)
{
    for (guint i = 0; of->same_work && i < members->len; i++) {
        const timing_entry *earlier = g_array_index(members, member, i).entry;
        if (earlier->of.same_work == of->same_work &&
            g_str_equal(earlier->of.workload, of->workload))
            return earlier;
    }
    return nullptr;
}

static void copy_times(timing_entry *entry, const timing_entry *from)
{
    entry->calls = from->calls;
    g_array_append_vals(entry->times, from->times->data, from->times->len);
    json_object_update_missing(entry->counters, from->counters);
}

/* Leaves in `members` those of the group that may be timed. */
static bool start_group(const GPtrArray *group, const timing_pace *pace, timing_progress *progress,
                        GArray *members, GError **error)
{
    for (guint i = 0; i < group->len && !timing_interrupted; i++) {
        timing_entry *entry = group->pdata[i];
        member started = {entry, timing_trial_start(entry, error),
                          find_same_work(members, &entry->of)};
        if (!started.trial) return false;
        if (timing_trial_check(started.trial)) {
            if (!started.timed_by)
                timing_progress_expect(progress, entry,
                                       timing_trial_calibrate(started.trial, pace));
            g_array_append_val(members, started);
        } else {
            timing_progress_note(progress, entry->name, entry->failure);
            timing_trial_end(started.trial);
        }
        timing_progress_step(progress, entry);
    }
    return true;
}

/* The members take turns, so that whatever disturbs the machine falls on all alike. The round
 * after the last repetition is for the percentiles. */
static void time_group(const GArray *members, const timing_pace *pace, timing_progress *progress)
{
    for (int32_t round = 0; round <= pace->repetitions; round++)
        for (guint i = 0; i < members->len && !timing_interrupted; i++) {
            const member *next = &g_array_index(members, member, i);
            if (next->timed_by) continue;
            if (round < pace->repetitions)
                timing_trial_repeat(next->trial);
            else
                timing_trial_tick(next->trial);
            timing_progress_step(progress, next->entry);
        }
}

/* An interrupted case needs a spread, and must have been through every input. */
static bool is_worth_keeping(const timing_entry *entry)
{
    return entry->times->len >= 3 && entry->times->len * entry->calls >= entry->of.inputs;
}

static bool run_group(const GPtrArray *group, const timing_pace *pace, timing_progress *progress,
                      GError **error)
{
    g_autoptr(GArray) members = g_array_new(false, false, sizeof(member));
    bool started = start_group(group, pace, progress, members, error);
    if (started) time_group(members, pace, progress);
    for (guint i = 0; i < members->len; i++) {
        const member *done = &g_array_index(members, member, i);
        timing_trial_end(done->trial);
        if (done->timed_by) copy_times(done->entry, done->timed_by);
        if (!is_worth_keeping(done->entry)) g_array_set_size(done->entry->times, 0);
    }
    timing_progress_finish_group(progress, group);
    return started;
}

/* The fastest repetition, which a passing disturbance does not move but throttling does. */
static double time_alone(const member *alone, const timing_pace *pace)
{
    GArray *times = g_array_set_size(alone->entry->times, 0);
    for (int32_t i = 0; i < pace->repetitions; i++)
        timing_trial_repeat(alone->trial);
    double fastest = G_MAXDOUBLE;
    for (guint i = 0; i < times->len; i++)
        fastest = MIN(fastest, g_array_index(times, shim_time, i).wall);
    return fastest;
}

/* Steps of the golden ratio, however few, spread evenly over a range. */
static int by_golden_steps(const void *first, const void *second)
{
    constexpr uint32_t STEP = 0x9e3779b9;
    uint32_t a = *(const guint *)first * STEP, b = *(const guint *)second * STEP;
    return (a > b) - (a < b);
}

/* The groups run in a scattered order. So what is done is a fair sample of what is left, for the
 * time to go and for an interrupted run, and drift does not pass for a trend in size or radius. */
static bool run_groups(const timing_plan *plan, const timing_pace *pace, timing_progress *progress,
                       GError **error)
{
    guint count = plan->groups->len;
    g_autofree guint *order = g_new(guint, count);
    for (guint i = 0; i < count; i++)
        order[i] = i;
    qsort(order, count, sizeof *order, by_golden_steps);
    for (guint i = 0; i < count && !timing_interrupted; i++)
        if (!run_group(plan->groups->pdata[order[i]], pace, progress, error)) return false;
    return true;
}

bool timing_run(timing_plan *plan, const timing_pace *pace, timing_drift *drift, GError **error)
{
    g_autoptr(timing_progress) progress = timing_progress_new(plan);
    *drift = (timing_drift){};

    /* A second life of the first case lasts the whole run, so that only the machine can change. */
    timing_entry copy = *(timing_entry *)plan->entries->pdata[0];
    copy.times = g_array_new(false, false, sizeof(shim_time));
    copy.counters = json_object();
    member first = {&copy, timing_trial_start(&copy, error), nullptr};
    bool usable = first.trial && timing_trial_check(first.trial);
    if (usable) {
        timing_pace longer = *pace;
        longer.repetition_ns = MAX(pace->repetition_ns, pace->slow_pass_ns / 2);
        timing_trial_calibrate(first.trial, &longer);
        drift->first_ns = time_alone(&first, pace);
    }
    bool done = first.trial && run_groups(plan, pace, progress, error);
    if (done && usable) {
        drift->last_ns = time_alone(&first, pace);
        if (!timing_interrupted) drift->name = copy.name;
    }

    if (first.trial) timing_trial_end(first.trial);
    g_array_unref(copy.times);
    json_decref(copy.counters);
    g_free(copy.failure);
    return done;
}
