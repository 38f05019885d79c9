/* ThreadSanitizer cannot see into OpenMP. A build without it runs every threaded test on these. */
#include <pthread.h>

#include "support/test.h"

typedef struct call {
    pthread_t thread;
    fovkit_task *task;
    void *data;
    int32_t index;
} call;

static void *make_call(void *argument)
{
    const call *job = argument;
    job->task(job->data, job->index);
    return nullptr;
}

void run_on_pthreads(void *, fovkit_task *task, void *data, int32_t count)
{
    call calls[FOVKIT_MAX_THREADS];
    for (int32_t i = 0; i < count; i++) {
        calls[i] = (call){.task = task, .data = data, .index = i};
        assert_int_equal(pthread_create(&calls[i].thread, nullptr, make_call, &calls[i]), 0);
    }
    for (int32_t i = 0; i < count; i++)
        pthread_join(calls[i].thread, nullptr);
}

fovkit_context_def threaded_context_def(int32_t threads)
{
    fovkit_context_def def = fovkit_context_def_default();
    def.threads = threads;
    if (!TESTS_HAVE_OPENMP && threads > 0) def.jobs.run = run_on_pthreads;
    return def;
}
