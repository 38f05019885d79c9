/* Transposing a block of 64 by 64 bits, for tuned sources. It is the method that Henry Warren's
 * Hacker's Delight describes: swap the two off-diagonal quarters, then do so within each. */
#ifndef FOVKIT_GRID_TRANSPOSE_H
#define FOVKIT_GRID_TRANSPOSE_H

#include "core/simd.h"

constexpr int FOVKIT_BLOCK_VECTORS = 64 * 8 / FOVKIT_VEC_BYTES;

/* Swaps the high `size` bits of each group of 2 * size in `a` with the low ones in `b`. */
FOVKIT_INLINE void fovkit_transpose_swap(fovkit_vec *a, fovkit_vec *b, int size)
{
    fovkit_vec lows = fovkit_vec_splat64(UINT64_MAX / ((UINT64_C(1) << size) + 1));
    fovkit_vec change =
        fovkit_vec_and(fovkit_vec_xor(fovkit_vec_shift_right_u64(*a, size), *b), lows);
    *a = fovkit_vec_xor(*a, fovkit_vec_shift_left64(change, size));
    *b = fovkit_vec_xor(*b, change);
}

/* Moves words that are `size` apart in one vector into the same lane of two, or back again. */
FOVKIT_INLINE void fovkit_transpose_part(fovkit_vec *a, fovkit_vec *b, [[maybe_unused]] int size)
{
    fovkit_vec first = FOVKIT_SIMD(unpacklo_epi64)(*a, *b);
    fovkit_vec second = FOVKIT_SIMD(unpackhi_epi64)(*a, *b);
#if FOVKIT_VEC_BYTES == 32
    if (size == 2) {
        first = simde_mm256_permute2x128_si256(*a, *b, 0x20);
        second = simde_mm256_permute2x128_si256(*a, *b, 0x31);
    }
#endif
    *a = first;
    *b = second;
}

/* Bit j of word i becomes bit i of word j. */
FOVKIT_INLINE void fovkit_transpose_block(fovkit_vec *block)
{
    FOVKIT_UNROLL
    for (int round = 0; round < 6; round++) {
        int size = 32 >> round, apart = size * 8 / FOVKIT_VEC_BYTES;
        bool within_vector = apart == 0;
        apart += within_vector;
        FOVKIT_UNROLL
        for (int i = 0; i < FOVKIT_BLOCK_VECTORS; i++) {
            if (i & apart) continue;
            if (within_vector) fovkit_transpose_part(&block[i], &block[i + apart], size);
            fovkit_transpose_swap(&block[i], &block[i + apart], size);
            if (within_vector) fovkit_transpose_part(&block[i], &block[i + apart], size);
        }
    }
}

#endif
