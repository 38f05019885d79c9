/* Writing results.json, as docs/results.md describes it. */
#ifndef KIT_TIMING_OUTPUT_H
#define KIT_TIMING_OUTPUT_H

#include "timing/runner.h"

/* The whole file. `facts` holds what only the command knows of context.fovkit. */
json_t *timing_results(const timing_plan *plan, const timing_drift *drift, json_t *facts);

/* Replaces the file in one step. */
bool timing_results_save(const json_t *root, const char *path, GError **error);

/* How many entries have been timed, and how many have failed their check. */
size_t timing_measured(const timing_plan *plan);
size_t timing_failed(const timing_plan *plan);

#endif
