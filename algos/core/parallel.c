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

typedef struct shared_loop {
    fovkit_context *context;
    size_t count, grain;
    fovkit_loop_body *body;
    void *data;
    atomic_size_t next;
} shared_loop;

static void take_ranges(void *data, int32_t index)
{
    shared_loop *loop = data;
    for (;;) {
        size_t begin = atomic_fetch_add_explicit(&loop->next, loop->grain, memory_order_relaxed);
        if (begin >= loop->count) return;
        size_t end = loop->count - begin > loop->grain ? begin + loop->grain : loop->count;
        loop->body(loop->data, &loop->context->workers[index], begin, end);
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
    shared_loop loop = {context, count, grain, body, data, 0};
    context->jobs.run(context->jobs.user, take_ranges, &loop, tasks);
}

typedef struct shares {
    int32_t count;
    fovkit_share_body *body;
    void *data;
    atomic_bool taken[FOVKIT_MAX_THREADS];
} shares;

static void take_shares(void *data, fovkit_worker *worker, size_t begin, size_t end)
{
    shares *all = data;
    for (int32_t share = worker->index; begin < end; begin++) {
        while (atomic_exchange(&all->taken[share], true))
            share = (share + 1) % all->count;
        all->body(all->data, worker, share);
    }
}

void fovkit_parallel_shares(fovkit_context *context, int32_t count, fovkit_share_body *body,
                            void *data)
{
    if (count == 1)
        body(data, &context->workers[0], 0);
    else
        fovkit_parallel_for(context, count, 1, take_shares, &(shares){count, body, .data = data});
}
