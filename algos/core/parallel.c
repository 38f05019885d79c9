#include "core/parallel.h"

#include <stdatomic.h>

#include "core/numbers.h"

#ifdef _OPENMP
#include <omp.h>

static void run_on_openmp(void *, fovkit_task *task, void *data, int32_t count)
{
#pragma omp parallel for num_threads(count) schedule(static, 1)
    for (int32_t i = 0; i < count; i++)
        task(data, i);
}

fovkit_jobs fovkit_jobs_default(int32_t *threads)
{
    if (*threads == 0) *threads = fovkit_clamp(omp_get_max_threads(), 1, FOVKIT_MAX_THREADS);
    return (fovkit_jobs){run_on_openmp, nullptr};
}
#else
fovkit_jobs fovkit_jobs_default(int32_t *threads)
{
    *threads = 1;
    return (fovkit_jobs){};
}
#endif

/* The ranges of a loop are dealt out in stretches, one for each task. */
typedef struct stretch {
    alignas(FOVKIT_ALIGNMENT) atomic_size_t next; /* a cache line of its own */
    size_t end;
} stretch;

typedef struct shared_loop {
    fovkit_context *context;
    size_t count, grain;
    fovkit_loop_body *body;
    void *data;
    int32_t tasks;
    stretch *stretches;
} shared_loop;

static void take_ranges(void *data, int32_t task)
{
    const shared_loop *loop = data;
    for (int32_t i = 0; i < loop->tasks; i++) {
        stretch *from = &loop->stretches[(task + i) % loop->tasks];
        for (;;) {
            size_t range = atomic_fetch_add_explicit(&from->next, 1, memory_order_relaxed);
            if (range >= from->end) break;
            size_t begin = range * loop->grain;
            size_t end = loop->count - begin > loop->grain ? begin + loop->grain : loop->count;
            loop->body(loop->data, &loop->context->workers[task], begin, end);
        }
    }
}

void fovkit_parallel_for(fovkit_context *context, size_t count, size_t grain,
                         fovkit_loop_body *body, void *data)
{
    if (count == 0) return;
    if (context->threads == 1 || count <= grain) {
        body(data, &context->workers[0], 0, count);
        return;
    }
    size_t ranges = (count + grain - 1) / grain;
    int32_t tasks = ranges < (size_t)context->threads ? (int32_t)ranges : context->threads;
    stretch stretches[FOVKIT_MAX_THREADS];
    for (int32_t task = 0; task < tasks; task++) {
        atomic_init(&stretches[task].next, ranges * task / tasks);
        stretches[task].end = ranges * (task + 1) / tasks;
    }
    shared_loop loop = {context, count, grain, body, data, tasks, stretches};
    context->jobs.run(context->jobs.user, take_ranges, &loop, tasks);
}
