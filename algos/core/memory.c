#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

/* Kept just before each aligned block: what the allocator gave. */
typedef struct block_header {
    void *start;
    size_t size;
} block_header;

static void *system_allocate(void *, size_t size)
{
    return malloc(size);
}

static void system_release(void *, void *memory, size_t)
{
    free(memory);
}

fovkit_allocator fovkit_allocator_default()
{
    return (fovkit_allocator){system_allocate, system_release, nullptr};
}

void *fovkit_allocate(const fovkit_allocator *allocator, size_t size)
{
    size_t total;
    if (ckd_add(&total, size, sizeof(block_header) + FOVKIT_ALIGNMENT)) return nullptr;
    uint8_t *start = allocator->allocate(allocator->user, total);
    if (!start) return nullptr;
    uint8_t *block = start + sizeof(block_header);
    block += -(uintptr_t)block % FOVKIT_ALIGNMENT;
    ((block_header *)block)[-1] = (block_header){start, total};
    return memset(block, 0, size);
}

void fovkit_release(const fovkit_allocator *allocator, void *memory)
{
    if (!memory) return;
    block_header header = ((block_header *)memory)[-1];
    allocator->release(allocator->user, header.start, header.size);
}

bool fovkit_buffer_grow(const fovkit_allocator *allocator, fovkit_buffer *buffer, size_t size)
{
    size_t ample = buffer->capacity + buffer->capacity / 2;
    size_t capacity = size > ample ? size : ample;
    void *data = fovkit_allocate(allocator, capacity);
    if (!data) return false;
    if (buffer->data) memcpy(data, buffer->data, buffer->capacity);
    fovkit_release(allocator, buffer->data);
    *buffer = (fovkit_buffer){data, capacity};
    return true;
}

void fovkit_buffer_release(const fovkit_allocator *allocator, fovkit_buffer *buffer)
{
    fovkit_release(allocator, buffer->data);
    *buffer = (fovkit_buffer){};
}
