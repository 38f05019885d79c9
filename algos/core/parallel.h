/* Splitting a loop over a context's threads. This is the only door to OpenMP. */
#ifndef FOVKIT_CORE_PARALLEL_H
#define FOVKIT_CORE_PARALLEL_H

#include "core/context.h"

/* OpenMP, and the thread count to use with it: OpenMP's own if `*threads` is 0, and 1 in a build
 * without it. */
fovkit_jobs fovkit_jobs_default(int32_t *threads);

typedef void fovkit_loop_body(void *data, fovkit_worker *worker, size_t begin, size_t end);

/* Covers 0 to `count` with calls to `body`, in ranges of `grain` items. Each thread begins with its
 * own part of the loop, which is still in its cache from the last time, and then helps the others.
 * With one thread, or no more than one grain, it is a single call on worker 0. Choose a grain that
 * is worth waking a thread for: some ten microseconds of work. */
void fovkit_parallel_for(fovkit_context *context, size_t count, size_t grain,
                         fovkit_loop_body *body, void *data);

#endif
