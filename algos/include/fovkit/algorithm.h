/* The visibility algorithms, and what each one promises. */
#ifndef FOVKIT_ALGORITHM_H
#define FOVKIT_ALGORITHM_H

#include "base.h"

/* Saved fog stores these values, so they never change. */
typedef enum fovkit_algorithm {
    FOVKIT_ALGORITHM_LINE,
    FOVKIT_ALGORITHM_SHADOW,
    FOVKIT_ALGORITHM_SYMMETRIC,
    FOVKIT_ALGORITHM_PERMISSIVE,
    FOVKIT_ALGORITHM_MESH,
    FOVKIT_ALGORITHM_RAYCAST,
    FOVKIT_ALGORITHM_DISC,
    FOVKIT_ALGORITHM_COUNT
} fovkit_algorithm;

/* What holds on every map, under the default options. */
typedef enum fovkit_promise {
    /* Floor A sees floor B exactly when B sees A. */
    FOVKIT_PROMISE_SYMMETRIC = 1 << 0,
    /* Nothing is sampled: mirroring or transposing the map does the same to the view, and a
     * larger radius never changes the cells inside a smaller one. */
    FOVKIT_PROMISE_EXACT = 1 << 1,
    /* Nothing outside a closed room is seen from within it. */
    FOVKIT_PROMISE_NO_LEAKS = 1 << 2,
    /* The side walls of a rectangular room or corridor are seen whole from anywhere in it. */
    FOVKIT_PROMISE_NO_WALL_GAPS = 1 << 3,
    /* Walls that touch at a corner block sight, whether `sealed` is set or not. */
    FOVKIT_PROMISE_SEALED = 1 << 4,
    /* It gives a polygon, and takes viewers between cell centres. */
    FOVKIT_PROMISE_POLYGON = 1 << 5
} fovkit_promise;

#define FOVKIT_PROMISE_COUNT 6

typedef struct fovkit_algorithm_info {
    const char *name;    /* as on the command line */
    const char *summary; /* one line */
    uint32_t promises;   /* fovkit_promise bits */
    bool baseline;       /* there to be measured against, not to be used */
    /* Up to this radius, tuned variants work from tables in a time that no map changes. Beyond it
     * they can be several times slower. 0 if there is no such step. */
    int32_t table_radius;
} fovkit_algorithm_info;

/* Static facts about an algorithm, or NULL for a value out of range. */
FOVKIT_API const fovkit_algorithm_info *fovkit_algorithm_describe(fovkit_algorithm algorithm);

/* The algorithm of that name, or FOVKIT_ERROR_ALGORITHM. */
FOVKIT_API fovkit_status fovkit_algorithm_find(const char *name, fovkit_algorithm *algorithm);

/* A static name, such as "no-wall-gaps", or NULL unless `promise` is one promise. */
FOVKIT_API const char *fovkit_promise_name(fovkit_promise promise);

#endif
