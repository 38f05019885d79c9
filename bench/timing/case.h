/* How a suite adds benchmarks.
 *
 * A suite only describes its cases. The harness drops those that --filter leaves out, and then
 * takes the rest a group at a time: it sets each one up and checks it, times them in interleaved
 * repetitions, and tears them down.
 */
#ifndef KIT_TIMING_CASE_H
#define KIT_TIMING_CASE_H

#include <fovkit/context.h>

#include "base/error.h"

typedef struct timing_plan timing_plan;
typedef struct timing_trial timing_trial;

/* The steps of a case. Only `run` is required. */
typedef struct timing_steps {
    size_t state_size; /* the harness provides this much zeroed state */
    /* Makes the inputs. An error ends the whole run. */
    bool (*set_up)(timing_trial *trial, GError **error);
    /* Compares the output with the reference's, and says how it differs with kit_failed. A case of
     * ours that fails is recorded and never timed. A peer is timed whatever this returns. */
    bool (*check)(timing_trial *trial, GError **error);
    /* Comes before each call of `run`, and is not timed. */
    void (*prepare)(void *state, size_t input);
    /* The timed call. `input` counts up from 0, and wraps at the case's `inputs`. */
    void (*run)(void *state, size_t input);
    /* Called whenever `set_up` was, even if that failed. It may still add counters. */
    void (*tear_down)(timing_trial *trial);
} timing_steps;

/* Named <suite>/<job>/<variant or peer>/<workload>, and /threads:N if there are several. */
typedef struct timing_case {
    const char *suite;    /* "kernel" */
    const char *job;      /* "blur", or another form of it: "composite-alpha", "frame+mesh" */
    const char *workload; /* "256x256" */
    fovkit_variant variant;
    const char *peer; /* in place of the variant, for code that is not ours: "opencv", "memcpy" */
    int32_t threads;  /* 0 means 1 */

    const timing_steps *steps;
    const void *data; /* whatever the steps need to know; `data_size` bytes of it are copied */
    size_t data_size;

    /* Cases of one group are alive together. Default: those of the same job and workload. */
    const char *group;
    /* Cases of a workload with the same pointer here make the very same calls, as a peer does that
     * is the rival of several jobs. Each is checked, and the first is timed for them all. */
    const void *same_work;
    /* How many different inputs there are; 0 means 1. However short the timing, all are used. */
    size_t inputs;
    /* How many calls may be prepared before the first of them is run; 0 means 1. */
    size_t ahead;
    /* How many further calls are timed one by one, for p50_ns, p99_ns and worst_ns. */
    size_t ticks;
    /* How many like things one call does; 0 means 1. Times are given for one of them. */
    size_t items;
    bool plugin; /* its variant is named "plugin" */
} timing_case;

/* A case while it is alive. */
struct timing_trial {
    const timing_case *of;
    fovkit_context *context; /* its own, with its variant and threads, and a counting allocator */
    void *state;
};

/* Adds a counter to the case's results, or replaces it. docs/results.md lists the usual names. */
void timing_count(timing_trial *trial, const char *name, double value);

/* The bytes now held through the allocator of the trial's context. */
size_t timing_allocated(const timing_trial *trial);

/* Wall time in nanoseconds, for counters such as the time that a table takes to build. */
double timing_now();

/* Each copies the case, with its strings and data. A name that is there already is ignored. */
void timing_add(timing_plan *plan, const timing_case *added);
/* Once for `auto`, and once for each variant that the routine has on this machine. */
void timing_add_variants(timing_plan *plan, const timing_case *added, fovkit_routine routine);
/* Once for each thread count of the run, 1 included. */
void timing_add_threads(timing_plan *plan, const timing_case *added);

/* Keeps what several cases share until the run ends, and returns it. */
void *timing_keep(timing_plan *plan, void *shared, GDestroyNotify destroy);

/* What the user asked `fovkit bench` for. */
typedef struct timing_request {
    const GPtrArray *maps;       /* of the maps that --map named; empty without it */
    const GArray *sizes, *radii; /* of int32_t; nullptr unless given */
    const GPtrArray *subjects;   /* of check_subject: every algorithm, ours or not */
    bool quick;                  /* may shorten `ticks`, but drops no case */
} timing_request;

/* A suite is one line in timing/suites.c. */
typedef struct timing_suite {
    const char *name;
    /* Options of its own for `fovkit bench`, or nullptr. They are parsed before `plan` is called.
     */
    const GOptionEntry *options;
    /* Adds the cases, and does no heavy work. Bad options are reported here. */
    bool (*plan)(timing_plan *plan, const timing_request *request, GError **error);
} timing_suite;

/* Ends with nullptr. */
extern const timing_suite *const timing_suites[];

#endif
