#include "support/heap.h"

#include <stdlib.h>

#include "support/test.h"

static void *allocate(void *user, size_t size)
{
    test_heap *heap = user;
    if (++heap->calls == heap->fail_at) return nullptr;
    heap->bytes += size;
    return malloc(size);
}

static void release(void *user, void *memory, size_t size)
{
    test_heap *heap = user;
    heap->bytes -= size;
    free(memory);
}

fovkit_context_def heap_context_def(test_heap *heap, int32_t threads)
{
    fovkit_context_def def = threaded_context_def(threads);
    def.allocator = (fovkit_allocator){allocate, release, heap};
    return def;
}
