/* Views: what one viewer sees.
 *
 * A view is a window around the viewer, so its time and memory follow the radius and not the map.
 * It keeps no pointer to the grid. Any number of threads may read a view while none computes it.
 */
#ifndef FOVKIT_VIEW_H
#define FOVKIT_VIEW_H

#include "algorithm.h"
#include "grid.h"

typedef struct fovkit_view fovkit_view;

#define FOVKIT_RADIUS_UNLIMITED INT32_MAX

/* Positions between cell centres are counted in this many steps a cell. */
#define FOVKIT_SUBCELLS 256

/* Which cells are in range, by the offset (dx, dy) from the viewer to their centres. */
typedef enum fovkit_range {
    FOVKIT_RANGE_CIRCLE, /* dx² + dy² <= r² */
    FOVKIT_RANGE_ROUND,  /* dx² + dy² <= (r + ½)² */
    FOVKIT_RANGE_SQUARE, /* max(|dx|, |dy|) <= r */
    FOVKIT_RANGE_DIAMOND /* |dx| + |dy| <= r */
} fovkit_range;

/* Which walls are part of the view. They block sight all the same. */
typedef enum fovkit_walls {
    FOVKIT_WALLS_SEEN, /* those that the algorithm sees */
    FOVKIT_WALLS_NONE,
    FOVKIT_WALLS_FACING /* those with seen floor among their neighbours nearer the viewer */
} fovkit_walls;

/* A polygon needs an algorithm with FOVKIT_PROMISE_POLYGON. */
typedef enum fovkit_output {
    FOVKIT_OUTPUT_CELLS = 1,
    FOVKIT_OUTPUT_POLYGON = 2,
    FOVKIT_OUTPUT_BOTH = 3
} fovkit_output;

/* Keeps the cells whose centres lie within angle / 2 of the direction, edges included to within
 * 0.0001 degrees. */
typedef struct fovkit_cone {
    double direction; /* degrees, any finite value: 0 is +x, and 90 is +y (down the map) */
    double angle;     /* degrees from edge to edge, 0 to 360 */
} fovkit_cone;

#define FOVKIT_MIN_RAYS 8
#define FOVKIT_MAX_RAYS 65536
#define FOVKIT_MAX_BISECTIONS 32

/* Settings that only FOVKIT_ALGORITHM_RAYCAST reads. */
typedef struct fovkit_raycast_def {
    /* Round the full circle, starting at +x: FOVKIT_MIN_RAYS to FOVKIT_MAX_RAYS. Default: 360 */
    int32_t rays;
    /* Steps spent on finding each edge between two rays, 0 to FOVKIT_MAX_BISECTIONS. They stop
     * early at about 2^-24 of a turn. Default: 6 */
    int32_t bisections;
    /* Cells, 0 or more; neighbouring rays that differ by more hit different things. Default: 0.5 */
    float threshold;
    /* Cells, 0 or more, by which rays go on into the walls they hit. The cells follow the polygon,
     * so from 0.5 on they can include floor behind a wall. Below 1/256 counts as 0. Default: 0 */
    float wall_depth;
} fovkit_raycast_def;

typedef struct fovkit_view_def {
    fovkit_point origin; /* the viewer's cell, which is always seen and never blocks */
    /* From the cell's centre to the viewer, -128 to 128 in 1/256 of a cell. Anything but (0,0)
     * needs FOVKIT_PROMISE_POLYGON. On a boundary, the viewer stands in an adjoining floor cell. */
    fovkit_point offset;
    int32_t radius;             /* cells; 0 is the viewer's cell alone. Default: unlimited */
    fovkit_algorithm algorithm; /* default: symmetric */
    fovkit_range range;         /* default: circle */
    fovkit_walls walls;         /* default: seen */
    fovkit_output output;       /* default: cells */
    bool sealed;                /* walls that touch only at a corner block sight. Default: no */
    fovkit_cone cone;           /* default: all round */
    fovkit_raycast_def raycast;
} fovkit_view_def;

FOVKIT_API fovkit_view_def fovkit_view_def_default(void);

/* Sets `origin` and `offset` from a position in cells, where cell (3,4) has its centre at
 * (3.5, 4.5). NaN, infinity and positions that no map has are errors. Algorithms without polygons
 * take no offset: for them, set `origin` alone. */
FOVKIT_API fovkit_status fovkit_view_def_set_position(fovkit_view_def *def, double x, double y);

/* Makes a view that sees nothing. It may outlive the context. */
FOVKIT_API fovkit_status fovkit_view_create(const fovkit_context *context, fovkit_view **view);
FOVKIT_API void fovkit_view_destroy(fovkit_view *view);

/* Replaces the view's contents. Memory grows on demand and is kept for the next call. After an
 * error the view sees nothing. */
FOVKIT_API fovkit_status fovkit_view_compute(fovkit_context *context, const fovkit_grid *grid,
                                             const fovkit_view_def *def, fovkit_view *view);

/* Computes views[i] from defs[i], over the context's threads. The views must be distinct. Every
 * one is attempted, and the error of the first that failed is returned. */
FOVKIT_API fovkit_status fovkit_view_compute_batch(fovkit_context *context, const fovkit_grid *grid,
                                                   const fovkit_view_def *defs,
                                                   fovkit_view *const *views, size_t count);

/* Builds the tables and takes the memory that `def` could need anywhere on the grid, at its radius
 * or a smaller one, so that computing it allocates nothing. `view` may be NULL, for queries. */
FOVKIT_API fovkit_status fovkit_view_reserve(fovkit_context *context, const fovkit_grid *grid,
                                             const fovkit_view_def *def, fovkit_view *view);

/* False for any cell off the map. */
FOVKIT_API bool fovkit_view_is_seen(const fovkit_view *view, int32_t x, int32_t y);

/* The number of cells seen. */
FOVKIT_API size_t fovkit_view_count(const fovkit_view *view);

/* A rectangle within the map that holds every seen cell; not always the smallest. */
FOVKIT_API fovkit_rect fovkit_view_bounds(const fovkit_view *view);

/* The cells from (x, y) to (x + length - 1, y). */
typedef struct fovkit_span {
    int32_t x, y, length;
} fovkit_span;

/* Steps to the next run of seen cells, in reading order, or returns false. Start from zeros:
 *
 *     for (fovkit_span span = {0}; fovkit_view_next_span(view, &span);) ...
 */
FOVKIT_API bool fovkit_view_next_span(const fovkit_view *view, fovkit_span *span);

/* Brightness by t = distance / (r + 1), the distance being measured as the range shape does. A
 * radius above 65,537 counts as unlimited, and has no falloff. */
typedef enum fovkit_falloff {
    FOVKIT_FALLOFF_NONE,   /* 255 */
    FOVKIT_FALLOFF_LINEAR, /* 255 (1 - t) */
    FOVKIT_FALLOFF_SMOOTH  /* 255 (1 - 3t² + 2t³) */
} fovkit_falloff;

/* Fills a gray image, a pixel a cell, whose top left pixel is the cell `corner`. Cells not seen
 * become 0, and seen ones at least 1. The image may lie anywhere, on the map or off it. A falloff
 * is drawn in the context's memory, which grows to the size of the largest view copied. */
FOVKIT_API fovkit_status fovkit_view_copy(fovkit_context *context, const fovkit_view *view,
                                          fovkit_point corner, fovkit_falloff falloff,
                                          const fovkit_image *image);

#endif
