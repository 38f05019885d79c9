/* The cost of a view in any setting, from timings in others.
 *
 * A view's time is close to a sum of work: so much a call, a row, a span, a wall and a cell. The
 * prices differ by algorithm, and change where one switches method or leaves the cache, so they are
 * fitted anew for each setting, to the timings most like it. This is William Cleveland's locally
 * weighted regression, with prices that cannot be negative so that it extrapolates sanely.
 */
#ifndef KIT_SELECT_MODEL_H
#define KIT_SELECT_MODEL_H

#include "select/setting.h"

/* From the most trusted to the least. */
typedef enum model_basis {
    MODEL_MEASURED,
    MODEL_INTERPOLATED,
    MODEL_EXTRAPOLATED
} model_basis;

typedef struct model_estimate {
    spread time;                     /* of a view, in nanoseconds */
    double slow_ns;                  /* the 99th percentile of single views */
    double shared_bytes, view_bytes; /* the grid and tables; and each view */
    model_basis basis;
} model_estimate;

/* `timings` are benchmarks of one job and variant, at least one. `usual` are those of the job's
 * most timed variant, which lends its shape to a variant that was timed in fewer settings. */
model_estimate model_estimate_view(const results *run, const GPtrArray *timings,
                                   const GPtrArray *usual, const setting *wanted);

#endif
