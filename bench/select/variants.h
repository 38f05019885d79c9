/* Which variant each routine should run on a platform. */
#ifndef KIT_SELECT_VARIANTS_H
#define KIT_SELECT_VARIANTS_H

#include "results/results.h"

/* A variant must beat the one that `auto` would take by this factor, or noise would choose. */
constexpr double VARIANTS_MARGIN = 1.05;

/* A bit for each variant that needs no instructions beyond those of `widest`. */
uint32_t variants_within(fovkit_variant widest);

/* The variant that a benchmark ran, with `auto` resolved. FOVKIT_VARIANT_AUTO if it is not ours. */
fovkit_variant variants_ran(const results *run, const benchmark *of, fovkit_routine routine);

/* Whether a benchmark times that routine, which is any but the view. */
bool variants_exercises(const benchmark *of, fovkit_routine routine);

/* A bit for each variant that failed a check of the routine; for views, of that algorithm. */
uint32_t variants_failed(const results *run, fovkit_routine routine, const char *algorithm);

typedef struct variants_pick {
    fovkit_variant variant;  /* FOVKIT_VARIANT_AUTO if there is no reason to name one */
    const benchmark *timing; /* of that variant on its largest workload, or nullptr */
} variants_pick;

/* The fastest allowed variant of any routine but the view. If none was timed, the widest. */
variants_pick variants_choose(const results *run, fovkit_routine routine, uint32_t allowed);

#endif
