/* Results with times of a test's own choosing, so that it knows what the answer must be. */
#ifndef TESTS_BENCH_INVENTED_H
#define TESTS_BENCH_INVENTED_H

#include "base/cleanup.h"
#include "bench/command.h"

/* The path of results that `fovkit bench` 0.1.0 wrote. Every later release must open them. */
char *golden_path();

/* Those results, with their facts and study. */
json_t *golden_results();

/* The same, with no benchmarks. Its `auto` is avx2 for views, and its one map is caves-64. */
json_t *invented_results();

json_t *invented_facts(json_t *root);

/* Adds five repetitions within 1% of the time. Returns the last row, whose counters are read. */
json_t *invent(json_t *root, double nanoseconds, const char *format, ...) G_GNUC_PRINTF(3, 4);

void invent_failure(json_t *root, const char *name);

/* Multiplies the times of the benchmarks whose names match. */
void scale_times(json_t *root, const char *pattern, double factor);

void save_results(const json_t *root, const char *path);

#endif
