/* A set of slots, as bits. Walking it in order is what makes updates and events deterministic. */
#ifndef FOVKIT_FOG_MARKS_H
#define FOVKIT_FOG_MARKS_H

#include "core/memory.h"

constexpr uint32_t FOVKIT_NO_SLOT = UINT32_MAX;

typedef struct fovkit_marks {
    fovkit_buffer words;
    uint32_t count;
} fovkit_marks;

/* Makes room for the slots below `slots`. */
static inline bool fovkit_marks_reserve(const fovkit_allocator *allocator, fovkit_marks *marks,
                                        uint32_t slots)
{
    return fovkit_buffer_reserve(allocator, &marks->words, (slots / 64 + 1) * sizeof(uint64_t));
}

static inline void fovkit_marks_add(fovkit_marks *marks, uint32_t slot)
{
    uint64_t *word = (uint64_t *)marks->words.data + slot / 64, bit = UINT64_C(1) << slot % 64;
    marks->count += (*word & bit) == 0;
    *word |= bit;
}

static inline void fovkit_marks_remove(fovkit_marks *marks, uint32_t slot)
{
    uint64_t *word = (uint64_t *)marks->words.data + slot / 64, bit = UINT64_C(1) << slot % 64;
    marks->count -= (*word & bit) != 0;
    *word &= ~bit;
}

/* The first marked slot from `from` on, or FOVKIT_NO_SLOT. */
static inline uint32_t fovkit_marks_next(const fovkit_marks *marks, uint32_t from)
{
    const uint64_t *words = marks->words.data;
    size_t end = marks->count ? marks->words.capacity / sizeof *words : 0;
    uint64_t wanted = UINT64_MAX << from % 64;
    for (uint32_t i = from / 64; i < end; i++, wanted = UINT64_MAX)
        if (words[i] & wanted) return i * 64 + fovkit_lowest_bit(words[i] & wanted);
    return FOVKIT_NO_SLOT;
}

/* Empties the set into a list, in order, and returns the list's length. */
static inline size_t fovkit_marks_take(fovkit_marks *marks, uint32_t *slots)
{
    uint64_t *words = marks->words.data;
    size_t listed = 0, count = marks->count;
    for (uint32_t i = 0; listed < count; words[i++] = 0)
        for (uint64_t bits = words[i]; bits; bits &= bits - 1)
            slots[listed++] = i * 64 + fovkit_lowest_bit(bits);
    marks->count = 0;
    return count;
}

#endif
