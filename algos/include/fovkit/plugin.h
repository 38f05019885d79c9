/* Your own algorithm in `fovkit check --plugin FILE.so` and `fovkit bench --plugin FILE.so`.
 *
 * A plugin is a shared library that defines fovkit_plugin_describe. It need not link libfovkit.
 * Its functions are called from one thread.
 */
#ifndef FOVKIT_PLUGIN_H
#define FOVKIT_PLUGIN_H

#include "algorithm.h"

#define FOVKIT_PLUGIN_VERSION 1

/* It stays valid and unchanged from `open` to `close`. */
typedef struct fovkit_plugin_map {
    int32_t width, height;
    const uint8_t *walls; /* row by row, `width` bytes apart: 1 is a wall and 0 floor */
    void *state;          /* the plugin's own; NULL until `open` sets it */
} fovkit_plugin_map;

typedef struct fovkit_plugin_view {
    fovkit_point origin; /* on the map, and perhaps on a wall */
    int32_t radius;      /* 0 to 2 * FOVKIT_MAX_SIDE */
    fovkit_rect window;  /* the part of the map within the square of that radius */
    uint8_t *seen;       /* the window, row by row and window.width bytes apart; all 0 on entry */
} fovkit_plugin_view;

/* Sets each cell that is seen, the origin among them, to anything but 0. The caller ignores those
 * beyond the circle dx² + dy² <= r², so they may be skipped. */
typedef void fovkit_plugin_see(const fovkit_plugin_map *map, const fovkit_plugin_view *view);

typedef struct fovkit_plugin {
    uint32_t version;    /* FOVKIT_PLUGIN_VERSION */
    uint32_t promises;   /* fovkit_promise bits, but for the polygon; each is checked */
    const char *name;    /* lower-case letters, digits and hyphens */
    const char *summary; /* one line */
    fovkit_plugin_see *see;

    /* The rest may be NULL. */
    fovkit_plugin_see *reference; /* a plain form, whose cells `see` must equal */
    const char *same_as;          /* an algorithm of fovkit's, whose cells `see` must equal */
    /* Builds what the algorithm needs for a map, outside the timing. False means failure. */
    bool (*open)(fovkit_plugin_map *map);
    void (*close)(fovkit_plugin_map *map);
} fovkit_plugin;

/* The plugin defines this. What it returns lasts as long as the plugin is loaded. */
FOVKIT_API const fovkit_plugin *fovkit_plugin_describe(void);

#endif
