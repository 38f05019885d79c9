/* Moving cells between bytes and bits, and between rows and columns. */
#ifndef FOVKIT_GRID_BITS_H
#define FOVKIT_GRID_BITS_H

#include "core/isa.h"
#include "grid/window.h"

typedef struct fovkit_bit_routines {
    /* Sets a bit for each byte that is not 0. The rest of the last word is cleared. */
    void (*pack)(const uint8_t *bytes, int32_t count, uint64_t *words);
    /* Fills an image with 255 for a window's set cells and 0 for all else. */
    void (*unpack)(const fovkit_window *window, fovkit_point corner, const fovkit_image *image);
    /* Transposes 64 words in place: bit j of word i becomes bit i of word j. */
    void (*transpose)(uint64_t *block);
} fovkit_bit_routines;

const fovkit_bit_routines *fovkit_bit_routines_for(fovkit_variant variant);

#endif
