/* The inside of a context, and its workers. */
#ifndef FOVKIT_CORE_CONTEXT_H
#define FOVKIT_CORE_CONTEXT_H

#include <fovkit/algorithm.h>
#include <fovkit/context.h>

#include "core/memory.h"

/* A worker's buffers. */
typedef enum fovkit_slot {
    /* Free for any innermost routine; the contents mean nothing between calls. */
    FOVKIT_SLOT_SCRATCH,
    FOVKIT_SLOT_SCRATCH_2,
    FOVKIT_SLOT_SCRATCH_3,
    /* Each of these belongs to one module, which keeps something in it between calls. */
    FOVKIT_SLOT_EXTENTS,
    FOVKIT_SLOT_CANVAS,
    FOVKIT_SLOT_FALLOFF,
    FOVKIT_SLOT_RAYCAST,
    FOVKIT_SLOT_COUNT
} fovkit_slot;

/* What one thread works with. The calling thread is worker 0. */
typedef struct fovkit_worker {
    alignas(FOVKIT_ALIGNMENT) const fovkit_context *context;
    int32_t index;
    fovkit_buffer slots[FOVKIT_SLOT_COUNT];
} fovkit_worker;

struct fovkit_context {
    fovkit_allocator allocator;
    fovkit_jobs jobs;
    fovkit_variant variants[FOVKIT_ROUTINE_COUNT]; /* never FOVKIT_VARIANT_AUTO */
    /* One block an algorithm, built on first use by the calling thread and read-only after. */
    void *tables[FOVKIT_ALGORITHM_COUNT];
    int32_t threads;
    fovkit_worker workers[];
};

/* One of a worker's buffers, with room for `size` bytes (above 0), or nullptr. */
static inline void *fovkit_worker_reserve(fovkit_worker *worker, fovkit_slot slot, size_t size)
{
    fovkit_buffer *buffer = &worker->slots[slot];
    return fovkit_buffer_reserve(&worker->context->allocator, buffer, size) ? buffer->data
                                                                            : nullptr;
}

/* Makes that room in every worker. */
fovkit_status fovkit_context_reserve(fovkit_context *context, fovkit_slot slot, size_t size);

#endif
