/* An allocator that counts, and fails on demand. */
#ifndef TESTS_SUPPORT_HEAP_H
#define TESTS_SUPPORT_HEAP_H

#include <fovkit/context.h>
#include <stdatomic.h>

typedef struct test_heap {
    atomic_size_t calls; /* allocations asked for so far */
    atomic_size_t bytes; /* held now */
    size_t fail_at;      /* the call that fails, counted from 1; 0 for none */
} test_heap;

/* A definition whose memory comes from `heap`. */
fovkit_context_def heap_context_def(test_heap *heap, int32_t threads);

#endif
