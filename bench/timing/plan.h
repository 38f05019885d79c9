/* The cases of a run, and what has been measured of each. */
#ifndef KIT_TIMING_PLAN_H
#define KIT_TIMING_PLAN_H

#include <jansson.h>

#include "shim/shim.h"
#include "timing/case.h"

typedef struct timing_entry {
    timing_case of; /* its strings and data belong to the plan */
    const char *name;
    size_t calls;     /* in each repetition */
    GArray *times;    /* of shim_time, one for each repetition */
    json_t *counters; /* an object of numbers */
    char *failure;    /* why it failed its check, or nullptr */
} timing_entry;

struct timing_plan {
    GPtrArray *entries; /* of timing_entry, in the order of their adding */
    GPtrArray *groups;  /* of arrays of the same entries */
    json_t *maps;       /* context.fovkit.maps, which suites fill as they make their maps */

    GRegex *filter;
    GArray *threads;
    GHashTable *names, *groups_by_name, *sites;
    uint32_t seed; /* of generated maps and of viewers */
    GStringChunk *strings;
    GArray *kept;
};

/* `filter` may be nullptr, for every case. `threads` holds int32_t. */
timing_plan *timing_plan_new(const char *filter, GArray *threads, uint32_t seed, GError **error);
void timing_plan_free(timing_plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(timing_plan, timing_plan_free)

/* The value below which that share of the values lie. Sorts them. */
double timing_quantile(double *values, size_t count, double share);

#endif
