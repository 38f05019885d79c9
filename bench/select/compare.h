/* Telling a real slowdown from noise, between two runs.
 *
 * Repetitions within a run agree far better than two runs do: memory lands elsewhere, and a
 * neighbour comes and goes. So no test on one benchmark's repetitions will do. The noise is taken
 * from the runs as a whole, and benchmarks of the same code are judged together as well as alone.
 */
#ifndef KIT_SELECT_COMPARE_H
#define KIT_SELECT_COMPARE_H

#include "results/results.h"

/* These have noise of different sorts, and are judged apart. */
typedef enum compare_kind {
    COMPARE_VIEWS,
    COMPARE_IMAGES, /* kernels, fog and all else that streams through memory */
    COMPARE_KINDS
} compare_kind;

typedef struct compare_summary {
    guint common;       /* benchmarks of ours that both runs timed */
    double overall;     /* the median of new time over old */
    double sensitivity; /* the least slowdown of a lone benchmark that counts, as a ratio */
} compare_summary;

typedef struct comparison {
    bool emulated; /* either run was, so no times were compared */
    compare_summary kinds[COMPARE_KINDS];
    /* Lines for people. */
    GPtrArray *slower, *faster;
    GPtrArray *doubtful; /* slower, but within the noise */
    GPtrArray *failures; /* checks that fail now, and did not */
    GPtrArray *notes;
} comparison;

comparison compare_runs(const results *old, const results *now);
void comparison_clear(comparison *found);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(comparison, comparison_clear)

#endif
