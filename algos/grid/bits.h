/* Moving cells between bytes and bits, and between rows and columns. */
#ifndef FOVKIT_GRID_BITS_H
#define FOVKIT_GRID_BITS_H

#include "core/isa.h"
#include "grid/window.h"

/* A brightness for each cell of a window. A vector's width past any of them can be read. */
typedef struct fovkit_stamp {
    const uint8_t *bytes;
    ptrdiff_t stride;
    fovkit_point corner; /* the cell of the first byte */
} fovkit_stamp;

static inline const uint8_t *fovkit_stamp_at(const fovkit_stamp *stamp, int32_t x, int32_t y)
{
    return stamp->bytes + (y - stamp->corner.y) * stamp->stride + (x - stamp->corner.x);
}

typedef struct fovkit_bit_routines {
    /* Sets a bit for each byte that is not 0. The rest of the last word is cleared. */
    void (*pack)(const uint8_t *bytes, int32_t count, uint64_t *words);
    /* Fills an image with 0, but for a window's set cells: those get the stamp, or else 255. */
    void (*unpack)(const fovkit_window *window, fovkit_point corner, const fovkit_stamp *stamp,
                   const fovkit_image *image);
    /* Transposes 64 words in place: bit j of word i becomes bit i of word j. */
    void (*transpose)(uint64_t *block);
} fovkit_bit_routines;

FOVKIT_DECLARE_TUNED(fovkit_bit_routines, fovkit_bits);

const fovkit_bit_routines *fovkit_bit_routines_for(fovkit_variant variant);

#endif
