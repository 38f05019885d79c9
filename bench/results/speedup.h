/* How many times faster we are than each rival, beside the project's targets. */
#ifndef KIT_RESULTS_SPEEDUP_H
#define KIT_RESULTS_SPEEDUP_H

#include <stdio.h>

#include "results/results.h"

typedef struct speedup {
    char *ours;  /* "shadow+copy", "blur sse41" or "render units8" */
    char *rival; /* "libtcod" */
    const char *suite;
    bool over_peer;         /* and not over other code of ours */
    spread_mean mean;       /* of the ratios, over the workloads that both were timed on */
    double least, most;     /* of those ratios */
    const benchmark *worst; /* ours, where the ratio was least */
    double target;          /* for the mean; 0 if there is none */
} speedup;

/* An array of speedup, which points into `run`. It is empty for an emulated run. */
GPtrArray *speedups_find(const results *run);

/* Prints them as a table, if there are any. */
void speedups_print(const results *run, FILE *stream);

#endif
