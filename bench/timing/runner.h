/* Running a plan. */
#ifndef KIT_TIMING_RUNNER_H
#define KIT_TIMING_RUNNER_H

#include "timing/trial.h"

/* The first benchmark, timed alone before all the others and again after them. */
typedef struct timing_drift {
    const char *name; /* nullptr if it was not timed twice */
    double first_ns, last_ns;
} timing_drift;

/* The pace for so many cases: a run of few spends longer on each. */
timing_pace timing_pace_for(size_t cases, bool quick);

/* Fills in the plan's entries. A failed check or an interruption is no error. */
bool timing_run(timing_plan *plan, const timing_pace *pace, timing_drift *drift, GError **error);

#endif
