/* All memory comes through here, from the caller's allocator. */
#ifndef FOVKIT_CORE_MEMORY_H
#define FOVKIT_CORE_MEMORY_H

#include <fovkit/context.h>

#include <stdckdint.h>

#include "core/compiler.h"

/* Every block starts on a cache line. */
constexpr int FOVKIT_ALIGNMENT = 64;

/* malloc and free. */
fovkit_allocator fovkit_allocator_default();

/* The size of an array whose length the caller chose. If that overflows, one that cannot be had. */
static inline size_t fovkit_array_bytes(size_t count, size_t each)
{
    size_t bytes;
    return ckd_mul(&bytes, count, each) ? SIZE_MAX : bytes;
}

/* Zeroed memory, or nullptr. */
void *fovkit_allocate(const fovkit_allocator *allocator, size_t size);

/* Accepts nullptr. The allocator may lie within the block. */
void fovkit_release(const fovkit_allocator *allocator, void *memory);

/* Memory that grows on demand and is kept. All zeros is an empty buffer. */
typedef struct fovkit_buffer {
    void *data;
    size_t capacity; /* bytes */
} fovkit_buffer;

bool fovkit_buffer_grow(const fovkit_allocator *allocator, fovkit_buffer *buffer, size_t size);

/* Makes room for `size` bytes, keeping the contents and zeroing what is new. On failure it returns
 * false and the buffer is as it was. */
static inline bool fovkit_buffer_reserve(const fovkit_allocator *allocator, fovkit_buffer *buffer,
                                         size_t size)
{
    return FOVKIT_LIKELY(size <= buffer->capacity) || fovkit_buffer_grow(allocator, buffer, size);
}

void fovkit_buffer_release(const fovkit_allocator *allocator, fovkit_buffer *buffer);

#endif
