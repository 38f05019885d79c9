/* The life of one case: set up, checked, calibrated, timed and torn down. */
#ifndef KIT_TIMING_TRIAL_H
#define KIT_TIMING_TRIAL_H

#include "timing/plan.h"

/* How long to time for. */
typedef struct timing_pace {
    int32_t repetitions;
    double repetition_ns; /* the least that one should last */
    double slow_pass_ns;  /* repetitions share a pass over the inputs that takes longer */
} timing_pace;

/* Sets the entry up, or returns nullptr. */
timing_trial *timing_trial_start(timing_entry *entry, GError **error);
void timing_trial_end(timing_trial *trial);

/* Whether the case may be timed. If not, the entry says why. */
bool timing_trial_check(timing_trial *trial);

/* Warms the case up, and settles how many calls a repetition makes. Returns about how many
 * nanoseconds all the repetitions will take. */
double timing_trial_calibrate(timing_trial *trial, const timing_pace *pace);

/* Adds one repetition to the entry, unless the run is interrupted during it. */
void timing_trial_repeat(timing_trial *trial);

/* Times the case's `ticks` one by one. */
void timing_trial_tick(timing_trial *trial);

#endif
