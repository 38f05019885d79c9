/* An engine's own allocator and job system, plugged into a context. With them the library needs
 * neither malloc nor OpenMP, and may be built with -Dopenmp=disabled. */
#include <fovkit/fovkit.h>
#include <pthread.h>
#include <stdatomic.h>

#include "must.h"

enum {
    THREADS = 4,
    SIDE = 256,
    GUARDS = 1000
};

/* The allocator keeps the books. Any of the job system's threads may call it. */

static void *allocate(void *user, size_t size)
{
    void *memory = malloc(size);
    if (memory) atomic_fetch_add((atomic_size_t *)user, size);
    return memory;
}

static void release(void *user, void *memory, size_t size)
{
    atomic_fetch_sub((atomic_size_t *)user, size);
    free(memory);
}

/* The job system is a pool of threads that take tasks by number. */

typedef struct job_pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pthread_t threads[THREADS];
    fovkit_task *task;
    void *data;
    int32_t waiting, unfinished, total;
    bool closing;
} job_pool;

static void *serve(void *user)
{
    job_pool *pool = user;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (pool->waiting == 0) {
            pthread_cond_wait(&pool->changed, &pool->lock);
            continue;
        }
        int32_t index = --pool->waiting;
        pthread_mutex_unlock(&pool->lock);
        pool->task(pool->data, index);
        pthread_mutex_lock(&pool->lock);
        if (--pool->unfinished == 0) pthread_cond_broadcast(&pool->changed);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* All that the library asks for: run `count` tasks, and return when they are done. */
static void run_tasks(void *user, fovkit_task *task, void *data, int32_t count)
{
    job_pool *pool = user;
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->data = data;
    pool->waiting = pool->unfinished = count;
    pool->total += count;
    pthread_cond_broadcast(&pool->changed);
    while (pool->unfinished > 0)
        pthread_cond_wait(&pool->changed, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

static void close_pool(job_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < THREADS; i++)
        pthread_join(pool->threads[i], NULL);
}

/* The game: how many cells a thousand guards see, all computed in one call. */
static size_t keep_watch(fovkit_context *context)
{
    fovkit_grid *grid;
    MUST(fovkit_grid_create(context, SIDE, SIDE, &grid));
    for (int32_t cell = 0; cell < SIDE * SIDE; cell += 23)
        MUST(fovkit_grid_set_wall(grid, cell % SIDE, cell / SIDE, true));
    static fovkit_view_def defs[GUARDS];
    static fovkit_view *views[GUARDS];
    for (int32_t i = 0; i < GUARDS; i++) {
        defs[i] = fovkit_view_def_default();
        defs[i].origin = (fovkit_point){i * 37 % SIDE, i * SIDE / GUARDS};
        defs[i].radius = 40;
        MUST(fovkit_view_create(context, &views[i]));
    }
    MUST(fovkit_view_compute_batch(context, grid, defs, views, GUARDS));
    size_t seen = 0;
    for (int32_t i = 0; i < GUARDS; i++) {
        seen += fovkit_view_count(views[i]);
        fovkit_view_destroy(views[i]);
    }
    fovkit_grid_destroy(grid);
    return seen;
}

int main(void)
{
    static atomic_size_t bytes;
    static job_pool pool = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    for (int i = 0; i < THREADS; i++)
        if (pthread_create(&pool.threads[i], NULL, serve, &pool) != 0) return EXIT_FAILURE;

    fovkit_context_def def = fovkit_context_def_default();
    def.allocator = (fovkit_allocator){allocate, release, &bytes};
    def.jobs = (fovkit_jobs){run_tasks, &pool};
    def.threads = THREADS;
    fovkit_context *context;
    MUST(fovkit_context_create(&def, &context));
    size_t seen = keep_watch(context);
    printf("%zu cells seen, in %d tasks\n", seen, (int)pool.total);
    fovkit_context_destroy(context);
    printf("%zu bytes still held\n", atomic_load(&bytes));
    close_pool(&pool);
}
