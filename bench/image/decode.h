/* Decoding an image row by row, so that a reader keeps only what it wants of each pixel. */
#ifndef KIT_IMAGE_DECODE_H
#define KIT_IMAGE_DECODE_H

#include "base/error.h"

/* `count` pixels that belong at x, x + step, x + 2 step... of row y. */
typedef struct image_run {
    const uint8_t *samples;
    int32_t channels; /* 1 grey, 2 grey and alpha, 3 RGB, 4 RGBA */
    bool wide;        /* two bytes a sample, the high one first */
    int32_t x, y, step, count;
} image_run;

typedef struct image_sink {
    /* Gets a size of at most FOVKIT_MAX_SIDE a side, which the file is long enough to back. */
    bool (*begin)(void *user, int32_t width, int32_t height, GError **error);
    void (*take)(void *user, const image_run *run);
    void *user;
} image_sink;

/* Samples come as stored, with palettes and transparency expanded and no gamma applied. */
typedef bool image_decoder(const void *data, size_t size, const image_sink *sink, GError **error);
image_decoder image_decode_png, image_decode_netpbm;

/* The error names the file. */
bool image_decode_png_file(const char *path, const image_sink *sink, GError **error);

#endif
